//! Walks the reachable code of a body, and carries the stack along its branches.

use std::ops::ControlFlow;

use ilkit_metadata::{Comparison, Signedness};
use ilkit_verify::StackType;
use rustc_hash::FxHashMap;

use super::emitter::Operand;
use super::handlers::Handlers;
use super::handover::Handover;
use super::steps::Cells;
use super::{Body, Emitter, Frame, Returning};
use crate::class::Layout;
use crate::failure::Result;
use crate::ir::*;

pub(super) struct Importer<'r, 'f> {
    pub(super) emitter: Emitter<'r, 'f>,
    pub(super) body: &'r Body,
    pub(super) frame: Frame<'r>,
    pub(super) returning: Returning<'r>,
    pub(super) handlers: Handlers,
    pub(super) handover: Handover,
    pub(super) cells: Cells,
    /// By the index of their first instruction.
    targets: FxHashMap<usize, Target<'r>>,
    pending: Vec<usize>,
    /// The call that the body is inlined at.
    caller: Option<Site>,
}

/// A place that is branched to.
struct Target<'r> {
    block: Block,
    /// How each value on the stack gets there, from the bottom up.
    carriers: Vec<Carrier<'r>>,
}

#[derive(Clone, Copy)]
enum Carrier<'r> {
    Variable(Variable),
    /// It stays in its slot.
    Struct(&'r Layout),
}

pub(super) fn kind_of(ty: StackType) -> Option<Kind> {
    match ty {
        StackType::Int32 => Some(Kind::I32),
        StackType::Float32 => Some(Kind::F32),
        StackType::Float64 => Some(Kind::F64),
        StackType::Int64 | StackType::NativeInt | StackType::ByRef(_) => Some(Kind::I64),
        StackType::Null | StackType::Object(_) => Some(Kind::I64),
        StackType::Value(_) | StackType::Parameter(_) | StackType::Unknown => None,
    }
}

impl<'r, 'f> Importer<'r, 'f> {
    pub(super) fn new(
        emitter: Emitter<'r, 'f>,
        body: &'r Body,
        frame: Frame<'r>,
        returning: Returning<'r>,
    ) -> Self {
        let caller = emitter.function.sites[emitter.site].caller;
        let handlers = Handlers::inside(emitter.function.blocks[emitter.block].protector);
        Self {
            emitter,
            body,
            frame,
            returning,
            handlers,
            handover: Handover::default(),
            cells: Cells::default(),
            targets: FxHashMap::default(),
            pending: Vec::new(),
            caller,
        }
    }

    pub(super) fn translate_body(mut self, start: usize) -> Result<()> {
        self.declare_clauses()?;
        self.jump(None, start)?;
        self.emit_pads()?;
        self.translate_pending();
        self.emit_finally_exits();
        Ok(())
    }

    pub(super) fn translate_pending(&mut self) {
        while let Some(start) = self.pending.pop() {
            let Target { block, ref carriers } = self.targets[&start];
            self.cells.forget();
            let emitter = &mut self.emitter;
            emitter.block = block;
            emitter.stack.clear();
            for &carrier in carriers {
                match carrier {
                    Carrier::Variable(variable) => {
                        let value = emitter.get(variable);
                        emitter.push(value);
                    }
                    Carrier::Struct(layout) => _ = emitter.push_struct(layout),
                }
            }
            // What cannot be translated throws when it is reached, so the rest can still run.
            if let Err(failure) = self.translate_from(start) {
                self.emitter.fail(failure);
            }
        }
    }

    fn translate_from(&mut self, mut index: usize) -> Result<()> {
        loop {
            self.set_site(index);
            self.report_step(index)?;
            let ControlFlow::Continue(next) = self.instruction(index)? else { return Ok(()) };
            if self.body.analysis.is_target(next) {
                return self.jump(Some(index), next);
            }
            index = next;
        }
    }

    pub(super) fn set_site(&mut self, index: usize) {
        let offset = self.body.analysis.instructions[index].offset;
        let site = SiteData { method: self.emitter.method, offset, caller: self.caller };
        self.emitter.site = self.emitter.function.sites.push(site);
    }

    /// Ends the block with a jump to an instruction.
    pub(super) fn jump(&mut self, from: Option<usize>, to: usize) -> Result<()> {
        let block = self.edge(from, to)?;
        self.emitter.exit(Exit::Jump(block));
        Ok(())
    }

    /// Ends the block with a branch, and goes on where it is not taken.
    pub(super) fn branch(
        &mut self,
        from: usize,
        condition: Value,
        offset: u32,
        is_taken_if: bool,
    ) -> Result<()> {
        let taken = self.edge(Some(from), self.body.index_of(offset))?;
        let rest = self.emitter.new_block();
        self.emitter
            .exit(Exit::Branch(condition, if is_taken_if { [taken, rest] } else { [rest, taken] }));
        self.emitter.block = rest;
        Ok(())
    }

    pub(super) fn switch(&mut self, from: usize, offsets: impl Iterator<Item = u32>) -> Result<()> {
        let mut index = self.emitter.pop_value()?;
        let mut targets = offsets
            .map(|offset| self.edge(Some(from), self.body.index_of(offset)))
            .collect::<Result<Vec<_>>>()?;
        let emitter = &mut self.emitter;
        let rest = emitter.new_block();
        if emitter.kind(index) == Kind::I64 {
            let count = emitter.integer(Kind::I64, targets.len() as i64);
            let is_beyond =
                emitter.compare(Comparison::GreaterOrEqual, Signedness::Unsigned, index, count);
            emitter.skip_to_if(is_beyond, rest);
        }
        index = emitter.resize(index, Kind::I32)?;
        targets.push(rest);
        emitter.exit(Exit::Switch(index, targets));
        emitter.block = rest;
        Ok(())
    }

    /// An [edge](Self::edge) that stays in this code.
    pub(super) fn direct_edge(&mut self, from: Option<usize>, to: usize) -> Result<Block> {
        if !self.targets.contains_key(&to) {
            let target = self.new_target(to);
            self.targets.insert(to, target);
            self.pending.push(to);
        }
        let (target, emitter) = (&self.targets[&to], &mut self.emitter);
        for (depth, &carrier) in target.carriers.iter().enumerate() {
            if let Carrier::Variable(variable) = carrier {
                let value = emitter
                    .fit(emitter.stack[depth], emitter.function.variables[variable].into())?;
                emitter.set(variable, value);
            }
        }
        Ok(self.enter_regions(from, to, target.block))
    }

    fn new_target(&mut self, index: usize) -> Target<'r> {
        let protector = self.protector_at(index);
        let stack = self.emitter.stack.clone();
        let function = &mut *self.emitter.function;
        // The analysis knows the widest kind that any path brings.
        let merged = stack.iter().rev().zip(self.body.analysis.stack(index));
        let mut carriers: Vec<Carrier<'r>> = merged
            .map(|(&operand, ty)| match operand {
                Operand::Struct(_, layout) => Carrier::Struct(layout),
                Operand::Scalar(value) => Carrier::Variable(
                    function.variables.push(kind_of(ty).unwrap_or(function.values[value])),
                ),
            })
            .collect();
        carriers.reverse();
        Target {
            block: function.blocks.push(BlockData { protector, ..BlockData::default() }),
            carriers,
        }
    }
}
