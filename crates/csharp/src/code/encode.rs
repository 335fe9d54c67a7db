//! Gives locals their slots and branches their sizes, and writes the bytes.

use std::ops::Range;

use ilkit_diagnostic::Span;
use ilkit_metadata::{Opcode, ShortBranch, far_branches};
use rustc_hash::FxHashMap;

use super::{Access, CodeBuilder, HandlerKind, Label, LocalType, Op, Purpose, Symbol};
use crate::Shape;

/// A method's body, but for its tokens.
#[derive(Default)]
pub(crate) struct Code<'a> {
    pub bytes: Vec<u8>,
    /// Where in the bytes each token goes.
    pub tokens: Vec<(u32, Symbol<'a>)>,
    pub max_stack: u16,
    pub locals: Vec<LocalType<'a>>,
    pub has_localloc: bool,
    pub clauses: Vec<EncodedClause<'a>>,
    pub points: Vec<(u32, Option<Span>)>,
    /// In the order of declaration.
    pub scopes: Vec<LocalScope<'a>>,
}

pub(crate) struct EncodedClause<'a> {
    pub protected: Range<u32>,
    pub kind: HandlerKind<'a, u32>,
    pub handler: Range<u32>,
}

/// Where a slot has a name.
pub(crate) struct LocalScope<'a> {
    pub name: &'a str,
    pub slot: u16,
    pub code: Range<u32>,
}

pub(super) fn encode<'a>(
    builder: &CodeBuilder<'a>,
    has_slot: &[bool],
    max_stack: u32,
    shape: Shape,
) -> Option<Code<'a>> {
    let (slots, locals) = assign_slots(builder, has_slot, shape)?;
    let mut encoder = Encoder {
        builder,
        slots,
        code: Code { max_stack: max_stack.try_into().ok()?, locals, ..Code::default() },
        offsets: vec![0; builder.labels.len()],
        is_long: vec![false; builder.steps.len()],
        branches: Vec::new(),
    };
    encoder.write_steps();
    if encoder.lengthen_far_branches() {
        encoder.write_steps();
    }
    encoder.patch_branches();
    let offset = |label: Label| encoder.offsets[label.0 as usize];
    let clauses = builder.clauses.iter().map(|clause| EncodedClause {
        protected: offset(clause.protected.0)..offset(clause.protected.1),
        kind: match clause.kind {
            HandlerKind::Catch(ty) => HandlerKind::Catch(ty),
            HandlerKind::Filter(start) => HandlerKind::Filter(offset(start)),
            HandlerKind::Finally => HandlerKind::Finally,
            HandlerKind::Fault => HandlerKind::Fault,
        },
        handler: offset(clause.handler.0)..offset(clause.handler.1),
    });
    Some(Code { clauses: clauses.collect(), ..encoder.code })
}

type Slots<'a> = (Vec<Option<u16>>, Vec<LocalType<'a>>);

fn assign_slots<'a>(
    builder: &CodeBuilder<'a>,
    has_slot: &[bool],
    shape: Shape,
) -> Option<Slots<'a>> {
    let (mut slots, mut types) = (vec![None; has_slot.len()], Vec::new());
    let mut free: FxHashMap<LocalType<'a>, Vec<u16>> = FxHashMap::default();
    for step in &builder.steps {
        let (Op::Declare(local) | Op::Free(local)) = step.op else { continue };
        let index = local.0 as usize;
        let (ty, purpose) = builder.locals[index];
        let is_shared = match purpose {
            Purpose::Named(_) => false,
            Purpose::Statement => shape == Shape::Release,
            Purpose::Expression | Purpose::Scratch => true,
        };
        match (step.op, slots[index]) {
            (Op::Declare(_), _) if has_slot[index] => {
                let reused = free.get_mut(&ty).filter(|_| is_shared).and_then(Vec::pop);
                let fresh = u16::try_from(types.len()).ok().filter(|&slot| slot < u16::MAX - 1);
                slots[index] = Some(reused.or(fresh)?);
                types.extend(reused.is_none().then_some(ty));
            }
            (Op::Free(_), Some(slot)) if is_shared => free.entry(ty).or_default().push(slot),
            _ => {}
        }
    }
    Some((slots, types))
}

struct Encoder<'b, 'a> {
    builder: &'b CodeBuilder<'a>,
    slots: Vec<Option<u16>>,
    code: Code<'a>,
    /// Of each label.
    offsets: Vec<u32>,
    /// By step.
    is_long: Vec<bool>,
    /// The step of each branch, and the offset of its end.
    branches: Vec<(usize, usize)>,
}

impl<'a> Encoder<'_, 'a> {
    fn offset(&self) -> u32 {
        self.code.bytes.len() as u32
    }

    fn write(&mut self, opcode: Opcode, operand: &[u8]) {
        opcode.encode(&mut self.code.bytes);
        self.code.bytes.extend_from_slice(operand);
    }

    fn write_steps(&mut self) {
        self.code.bytes.clear();
        self.code.tokens.clear();
        self.code.points.clear();
        self.code.scopes.clear();
        self.branches.clear();
        for (position, step) in self.builder.steps.iter().enumerate() {
            self.write_step(position, step.op);
        }
        let end = self.offset();
        self.code.points.pop_if(|(offset, _)| *offset == end);
        self.code.scopes.iter_mut().for_each(|scope| scope.code.end = scope.code.end.min(end));
    }

    fn write_step(&mut self, position: usize, op: Op<'a>) {
        use Opcode::*;
        let offset = self.offset();
        match op {
            Op::Plain(opcode) => {
                self.code.has_localloc |= opcode == Localloc;
                self.write(opcode, &[]);
            }
            Op::Pops(count) => (0..count).for_each(|_| self.write(Pop, &[])),
            Op::Int32(value) => self.write_shortest(LdcI4, value),
            Op::Int64(value) => self.write(LdcI8, &value.to_le_bytes()),
            Op::Float32(value) => self.write(LdcR4, &value.to_le_bytes()),
            Op::Float64(value) => self.write(LdcR8, &value.to_le_bytes()),
            Op::Token(opcode, symbol) => {
                self.code.tokens.push((offset + opcode.size() as u32, symbol));
                self.write(opcode, &[0; 4]);
            }
            Op::Argument(access, index) => self.write_access(access, index, [Ldarg, Ldarga, Starg]),
            Op::Local(access, local) => {
                let slot =
                    self.slots[local.0 as usize].expect("a local that is accessed has a slot");
                self.write_access(access, slot, [Ldloc, Ldloca, Stloc]);
            }
            Op::Jump(opcode, _) | Op::Branch(opcode, ..) => {
                match self.is_long[position] {
                    true => self.write(opcode, &[0; 4]),
                    false => self.write(opcode.short_branch(), &[0]),
                }
                self.branches.push((position, self.code.bytes.len()));
            }
            Op::Switch(labels) => {
                self.write(Switch, &(labels.len() as u32).to_le_bytes());
                self.code.bytes.extend(std::iter::repeat_n(0, 4 * labels.len()));
                self.is_long[position] = true;
                self.branches.push((position, self.code.bytes.len()));
            }
            Op::Mark(label) | Op::Edge(label) => self.offsets[label.0 as usize] = offset,
            Op::Point(span) => {
                self.code.points.pop_if(|(previous, _)| *previous == offset);
                self.code.points.push((offset, span));
            }
            Op::Declare(local) | Op::Free(local) => {
                let index = local.0 as usize;
                let (Some(slot), Purpose::Named(name)) =
                    (self.slots[index], self.builder.locals[index].1)
                else {
                    return;
                };
                let scopes = &mut self.code.scopes;
                if let Op::Declare(_) = op {
                    scopes.push(LocalScope { name, slot, code: offset..u32::MAX });
                } else if let Ok(found) = scopes.binary_search_by_key(&slot, |scope| scope.slot) {
                    scopes[found].code.end = offset;
                }
            }
            Op::Removed => {}
        }
    }

    fn write_shortest(&mut self, opcode: Opcode, operand: i32) {
        let opcode = opcode.shortest_for(operand);
        self.write(opcode, &operand.to_le_bytes()[..opcode.operand_kind().size()]);
    }

    fn write_access(&mut self, access: Access, index: u16, [load, address, store]: [Opcode; 3]) {
        if access == Access::Tee {
            self.write(Opcode::Dup, &[]);
        }
        let opcode = match access {
            Access::Load => load,
            Access::Address => address,
            Access::Store | Access::Tee => store,
        };
        self.write_shortest(opcode, index.into());
    }

    /// Says whether there were any.
    fn lengthen_far_branches(&mut self) -> bool {
        let short = self.branches.iter().filter(|&&(position, _)| !self.is_long[position]);
        let (positions, branches): (Vec<usize>, Vec<_>) = short
            .map(|&(position, end)| {
                let target = self.builder.steps[position].op.targets()[0];
                (position, ShortBranch { end: end as u32, target: self.offsets[target.0 as usize] })
            })
            .unzip();
        let far = far_branches(&branches);
        far.iter().for_each(|&branch| self.is_long[positions[branch]] = true);
        !far.is_empty()
    }

    fn patch_branches(&mut self) {
        for &(position, end) in &self.branches {
            let targets = self.builder.steps[position].op.targets();
            let width = if self.is_long[position] { 4 } else { 1 };
            let operands = self.code.bytes[end - width * targets.len()..end].chunks_mut(width);
            for (label, operand) in targets.iter().zip(operands) {
                let distance = self.offsets[label.0 as usize] as i32 - end as i32;
                operand.copy_from_slice(&distance.to_le_bytes()[..width]);
            }
        }
    }
}
