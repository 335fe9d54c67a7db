//! Exception clauses (ECMA-335 I.12.4.2).
//!
//! Each has a pad, where the unwinder lands. A `catch` pad either starts its handler or goes on
//! unwinding. A `finally` is emitted once, and a variable tells it where to go when it ends.

use ilkit_metadata::{AssemblyId, Handler};
use ilkit_verify::RegionKind;
use rustc_hash::FxHashMap;

use super::{Body, Emitter, Frame, Importer, Returning};
use crate::failure::Result;
use crate::ir::*;
use crate::library::Helper;

pub(super) struct Handlers {
    /// What protects the body as a whole.
    outer: Option<Clause>,
    /// By the number of the IL clause. Empty in a filter, which its method's clauses do not cover.
    states: Vec<State>,
}

struct State {
    clause: Clause,
    exception: Variable,
    cleanup: Option<Cleanup>,
}

/// A `finally` or `fault` handler.
struct Cleanup {
    /// Its start, and the block that picks one of the `exits` by the `selector`.
    entry: Block,
    end: Block,
    selector: Variable,
    exits: Vec<Block>,
    /// The exit that leads on towards each target of a `leave`.
    exit_for: FxHashMap<usize, usize>,
}

impl Handlers {
    pub(super) fn inside(outer: Option<Clause>) -> Self {
        Self { outer, states: Vec::new() }
    }
}

impl<'r, 'f> Importer<'r, 'f> {
    /// A filter runs before the frames above its method are left, so it is a function of its own.
    pub(super) fn translate_filter(
        mut emitter: Emitter<'r, 'f>,
        body: &'r Body,
        offset: u32,
    ) -> Result<()> {
        let parameters = emitter.parameters(vec![Kind::I64, Kind::I64]);
        emitter.function.results = vec![Kind::I32];
        // An exception that leaves a filter makes it decline.
        let entry = emitter.block;
        let pad = emitter.new_block();
        let protected = emitter.new_block();
        let clause = emitter.function.clauses.push(ClauseData {
            catches: Catches::Everything,
            outer: None,
            pad,
        });
        emitter.block = pad;
        emitter.push_integer(Kind::I32, 0);
        Returning::of_filter().emit(&mut emitter)?;
        emitter.function.blocks[entry].exit = Exit::EnterTry(protected, clause);
        emitter.function.blocks[protected].protector = Some(clause);
        emitter.block = protected;

        let frame = Frame::for_filter(&mut emitter, body, parameters[1])?;
        let mut importer = Importer::new(emitter, body, frame, Returning::of_filter());
        let start = body.index_of(offset);
        importer.push_exception(parameters[0]);
        importer.jump(Some(start), start)?;
        importer.translate_pending();
        Ok(())
    }

    pub(super) fn declare_clauses(&mut self) -> Result<()> {
        let clauses = &self.body.analysis.clauses;
        for clause in clauses {
            let catches = match clause.kind {
                Handler::Catch(token) => Catches::Class(
                    self.emitter.runtime.class(self.emitter.resolve_type(token)?)?,
                    self.wrapping(),
                ),
                Handler::Filter(offset) => Catches::Filtered(self.emitter.method, offset),
                Handler::Finally | Handler::Fault => Catches::Nothing,
            };
            let function = &mut *self.emitter.function;
            let pad = function.blocks.push(BlockData { is_cold: true, ..BlockData::default() });
            let clause = function.clauses.push(ClauseData { catches, outer: None, pad });
            self.handlers.states.push(State {
                clause,
                exception: function.variables.push(Kind::I64),
                cleanup: None,
            });
        }
        for (number, il) in clauses.iter().enumerate() {
            let start = self.body.index_of(il.protected.start);
            let outer =
                self.clause_or_outer(self.protectors(start).skip_while(|&it| it != number).nth(1));
            let function = &mut *self.emitter.function;
            let clause = &mut function.clauses[self.handlers.states[number].clause];
            clause.outer = outer;
            function.blocks[clause.pad].protector = outer;
        }
        Ok(())
    }

    /// The numbers of the clauses that protect an instruction, in the order that they are tried.
    fn protectors(&self, index: usize) -> impl Iterator<Item = usize> + use<'r> {
        let tries = self
            .body
            .analysis
            .regions_around(index)
            .filter(|region| region.kind == RegionKind::Try);
        tries.flat_map(|region| region.clauses.iter().copied())
    }

    fn clause_or_outer(&self, number: Option<usize>) -> Option<Clause> {
        let state = number.and_then(|number| self.handlers.states.get(number));
        state.map(|state| state.clause).or(self.handlers.outer)
    }

    pub(super) fn protector_at(&self, index: usize) -> Option<Clause> {
        self.clause_or_outer(self.protectors(index).next())
    }

    /// Gives a way to `block`, the start of instruction `to`, that enters each `try` in between.
    pub(super) fn enter_regions(
        &mut self,
        from: Option<usize>,
        to: usize,
        mut block: Block,
    ) -> Block {
        let regions = self.body.analysis.regions_around(to);
        let entered =
            regions.take_while(|region| from.is_none_or(|from| !region.range.contains(&from)));
        for region in entered.filter(|region| region.kind == RegionKind::Try) {
            let clause = self.handlers.states[region.clauses[0]].clause;
            block = self
                .emitter
                .function
                .blocks
                .push(BlockData { exit: Exit::EnterTry(block, clause), ..BlockData::default() });
        }
        block
    }

    pub(super) fn emit_pads(&mut self) -> Result<()> {
        for (number, il) in self.body.analysis.clauses.iter().enumerate() {
            let protected = self.body.index_of(il.protected.start);
            let handler = self.body.index_of(il.handler.start);
            let State { clause, exception: saved, .. } = self.handlers.states[number];
            if !self.body.analysis.is_reachable(handler) {
                continue;
            }
            self.set_site(handler);
            let emitter = &mut self.emitter;
            emitter.block = emitter.function.clauses[clause].pad;
            emitter.stack.clear();
            let exception = emitter.define(Kind::I64, Expression::Exception);
            let catcher = emitter.define(Kind::I64, Expression::Catcher);
            emitter.set(saved, exception);
            if matches!(il.kind, Handler::Finally | Handler::Fault) {
                let entry = self.edge(Some(protected), handler)?;
                self.handlers.states[number].cleanup =
                    Some(self.cleanup_pad(entry, saved, catcher));
            } else {
                let caught = emitter.split(catcher);
                emitter.throw_with(Helper::Resume, &[exception, catcher]);
                emitter.block = caught;
                self.push_exception(exception);
                self.jump(Some(protected), handler)?;
            }
        }
        Ok(())
    }

    fn cleanup_pad(&mut self, entry: Block, exception: Variable, catcher: Value) -> Cleanup {
        let emitter = &mut self.emitter;
        let catcher = emitter.variable_with(catcher);
        let first_exit = emitter.zero(Kind::I32);
        let selector = emitter.variable_with(first_exit);
        emitter.exit(Exit::Jump(entry));

        let (end, resume) = (emitter.new_block(), emitter.new_block());
        emitter.function.blocks[end].is_cold = false;
        emitter.block = resume;
        let arguments = [emitter.get(exception), emitter.get(catcher)];
        emitter.throw_with(Helper::Resume, &arguments);
        Cleanup { entry, end, selector, exits: vec![resume], exit_for: FxHashMap::default() }
    }

    /// Ends the `finally` handlers, now that all their exits are known.
    pub(super) fn emit_finally_exits(&mut self) {
        for cleanup in self.handlers.states.iter().filter_map(|state| state.cleanup.as_ref()) {
            self.emitter.block = cleanup.end;
            let selector = self.emitter.get(cleanup.selector);
            self.emitter.exit(match cleanup.exits[..] {
                [resume] => Exit::Jump(resume),
                [resume, only] => Exit::Branch(selector, [only, resume]),
                _ => Exit::Switch(selector, cleanup.exits.clone()),
            });
        }
    }

    /// `leave`: runs each `finally` on the way.
    pub(super) fn leave(&mut self, from: usize, to: usize) -> Result<()> {
        self.emitter.stack.clear();
        let analysis = &self.body.analysis;
        let left = analysis.regions_around(from).take_while(|region| !region.range.contains(&to));
        for number in
            left.filter(|region| region.kind == RegionKind::Try).map(|region| region.clauses[0])
        {
            let cleanup = self.handlers.states[number].cleanup.as_mut();
            let Some(cleanup) =
                cleanup.filter(|_| analysis.clauses[number].kind == Handler::Finally)
            else {
                continue;
            };
            let (emitter, next) = (&mut self.emitter, cleanup.exits.len());
            let exit = *cleanup.exit_for.entry(to).or_insert(next);
            let selector = emitter.integer(Kind::I32, exit as i64);
            emitter.set(cleanup.selector, selector);
            emitter.exit(Exit::Jump(cleanup.entry));
            if exit != next {
                return Ok(());
            }
            emitter.block = cleanup.end;
            emitter.block = emitter.new_block();
            cleanup.exits.push(emitter.block);
        }
        self.jump(Some(from), to)
    }

    /// `endfinally`
    pub(super) fn end_finally(&mut self, index: usize) -> Result<()> {
        let region = self.body.analysis.regions_around(index).next();
        let cleanup =
            region.and_then(|region| self.handlers.states[region.clauses[0]].cleanup.as_ref());
        let end = cleanup
            .ok_or_else(|| self.emitter.invalid("`endfinally` is outside any `finally`"))?
            .end;
        self.emitter.exit(Exit::Jump(end));
        Ok(())
    }

    /// `rethrow`
    pub(super) fn rethrow(&mut self, index: usize) -> Result<()> {
        let mut regions = self.body.analysis.regions_around(index);
        let handler = regions.find(|region| region.kind == RegionKind::Catch);
        let state = handler.and_then(|region| self.handlers.states.get(region.clauses[0]));
        let state =
            state.ok_or_else(|| self.emitter.invalid("`rethrow` is outside any `catch`"))?;
        let exception = self.emitter.get(state.exception);
        self.emitter.throw_with(Helper::Rethrow, &[exception]);
        Ok(())
    }

    fn push_exception(&mut self, exception: Value) {
        let unwrap = Callee::Direct(self.emitter.runtime.helper(Helper::Unwrap));
        let seen = match self.wrapping() {
            Wrapping::Wrapped => exception,
            Wrapping::Bare => self.emitter.call_for(Kind::I64, unwrap, &[exception]),
        };
        self.emitter.push(seen);
    }

    /// What the assembly's `RuntimeCompatibilityAttribute` asks for. Its one property comes last.
    fn wrapping(&self) -> Wrapping {
        let types = self.emitter.types;
        let module = self.emitter.module();
        let namespace = "System.Runtime.CompilerServices";
        let name = "RuntimeCompatibilityAttribute";
        let mut values = types.attribute_values(module, AssemblyId(1).into(), namespace, name);
        match values.any(|value| value.ends_with(b"WrapNonExceptionThrows\x01")) {
            true => Wrapping::Wrapped,
            false => Wrapping::Bare,
        }
    }
}
