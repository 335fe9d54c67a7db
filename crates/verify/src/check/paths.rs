//! Follows every path, and merges stacks where paths meet (ECMA-335 III.1.8.1.3).
//!
//! A block is visited again only when its entry state has widened. As .NET allows, a backward
//! branch may carry values.

use std::cmp::Reverse;

use ilkit_metadata::{Flow, Handler};
use ilkit_types::Type;
use smallvec::SmallVec;

use super::{Checker, Prefixes, values};
use crate::analysis::Step;
use crate::layout::targets;
use crate::regions::RegionKind;
use crate::stack::{Slot, StackId};
use crate::{Code, Finding, StackType, Verdict};

impl Checker<'_> {
    pub(super) fn follow_paths(&mut self) {
        let settled = self.analysis.findings.len();
        let mut has_repeated = false;
        self.go_to(0, StackId::EMPTY);
        while let Some(Reverse(start)) = self.analysis.pending.pop() {
            let entry = &mut self.analysis.steps[start].entry;
            has_repeated |= entry.was_visited;
            (entry.is_pending, entry.was_visited) = (false, true);
            self.visit(start);
        }
        // What was found on the way may have been about types that have since widened.
        if has_repeated && self.analysis.findings.len() > settled {
            self.analysis.findings.truncate(settled);
            for start in 0..self.analysis.steps.len() {
                if self.analysis.steps[start].entry.was_visited {
                    self.visit(start);
                }
            }
        }
    }

    /// Runs from `start` until control stops or comes to a target.
    fn visit(&mut self, start: usize) {
        self.index = start;
        self.stack = self.analysis.steps[start].before.unwrap_or(StackId::EMPTY);
        self.is_this_raw = self.analysis.steps[start].entry.is_this_raw;
        self.prefixes = Prefixes::default();
        self.enter_protected_regions();
        loop {
            let instruction = *self.instruction();
            self.analysis.steps[self.index].before = Some(self.stack);
            if self.step(instruction).is_err() {
                return;
            }
            let flow = instruction.opcode.flow();
            if matches!(flow, Flow::Jump | Flow::Fork) {
                for target in targets(&instruction, self.body.code) {
                    self.go_to_offset(target, self.stack);
                }
            }
            match self.analysis.steps.get(self.index + 1) {
                Some(_) if matches!(flow, Flow::Jump | Flow::Exit) => return,
                Some(next) if next.is_target => return self.go_to(self.index + 1, self.stack),
                Some(_) => self.index += 1,
                None => return,
            }
        }
    }

    /// A handler can be reached once its `try` can.
    fn enter_protected_regions(&mut self) {
        let (start, regions) = (self.index, self.regions);
        let starting = regions.around(start).take_while(|region| region.range.start == start);
        for region in starting.filter(|region| region.kind == RegionKind::Try) {
            if self.depth() > 0 {
                let found = values(self.depth());
                let message =
                    format!("starts a `try` block, which needs an empty stack, but found {found}");
                self.refuse_stack(Code::TryNonEmptyStack, message);
            }
            for &clause in &region.clauses {
                self.enter_handler(clause);
            }
        }
    }

    fn enter_handler(&mut self, clause: usize) {
        let clause = &self.body.clauses[clause];
        let caught = match clause.kind {
            Handler::Finally | Handler::Fault => {
                return self.go_to_offset(clause.handler.start, StackId::EMPTY);
            }
            Handler::Filter(_) => Type::OBJECT,
            Handler::Catch(token) => self.caught_type(token, clause.handler.start),
        };
        let stack = self.analysis.stacks.push(StackId::EMPTY, StackType::Object(caught).into());
        self.analysis.max_depth = self.analysis.max_depth.max(1);
        if self.body.max_stack == 0 {
            let message =
                "the handler starts with the exception on the stack, but `.maxstack` is 0";
            self.analysis.findings.push(Finding::refusal(
                Code::StackOverflow,
                clause.handler.start,
                message,
            ));
        }
        if let Handler::Filter(start) = clause.kind {
            self.go_to_offset(start, stack);
        }
        self.go_to_offset(clause.handler.start, stack);
    }

    fn go_to_offset(&mut self, offset: u32, stack: StackId) {
        // A bad target was refused with the layout.
        if let Some(to) = self.analysis.index_of(offset).filter(|&to| self.analysis.is_target(to)) {
            self.go_to(to, stack);
        }
    }

    fn go_to(&mut self, to: usize, stack: StackId) {
        let known = self.analysis.steps[to].before;
        let merged = known.map_or(stack, |known| self.merge(to, known, stack));
        let source = self.instruction().offset;
        let Step { before, entry, .. } = &mut self.analysis.steps[to];
        if known.is_none() {
            entry.first_source = source;
        }
        if known != Some(merged) || (self.is_this_raw && !entry.is_this_raw) {
            *before = Some(merged);
            entry.is_this_raw |= self.is_this_raw;
            if !std::mem::replace(&mut entry.is_pending, true) {
                self.analysis.pending.push(Reverse(to));
            }
        }
    }

    /// The stack that covers both. It is `known` itself if that needs no widening.
    fn merge(&mut self, at: usize, known: StackId, arriving: StackId) -> StackId {
        let depths = [known, arriving].map(|stack| self.analysis.stacks.depth(stack));
        if depths[0] != depths[1] {
            self.report_meeting(at, Verdict::Refused, Code::PathStackDepth, depths.map(values));
            return known;
        }
        let mut merged = SmallVec::<[Slot; 8]>::new();
        let mut has_widened = false;
        let (mut rest, mut other_rest) = (known, arriving);
        while rest != other_rest {
            let (old, new);
            (old, rest) = self.analysis.stacks.pop(rest);
            (new, other_rest) = self.analysis.stacks.pop(other_rest);
            let (ty, verdict) = self.merge_types(old.ty, new.ty);
            if let Some(verdict) = verdict {
                let brought = [old, new].map(|slot| format!("`{}`", self.name(slot.ty)));
                self.report_meeting(at, verdict, Code::PathStackUnexpected, brought);
            }
            let slot = Slot { ty, facts: old.facts.merge(new.facts) };
            has_widened |= slot != old;
            merged.push(slot);
        }
        match has_widened {
            true => {
                merged.into_iter().rfold(rest, |below, slot| self.analysis.stacks.push(below, slot))
            }
            false => known,
        }
    }

    fn merge_types(&self, known: StackType, arriving: StackType) -> (StackType, Option<Verdict>) {
        use StackType::*;
        match (known, arriving) {
            _ if known == arriving => (known, None),
            (Unknown, _) | (_, Unknown) => (known, None),
            (Parameter(_), _) | (_, Parameter(_)) => (known, Some(Verdict::Unknown)),
            (Int32 | NativeInt, Int32 | NativeInt) => (NativeInt, None),
            (Int32 | NativeInt | Int64, Int32 | NativeInt | Int64) => {
                (Int64, Some(Verdict::Tolerated))
            }
            (Float32 | Float64, Float32 | Float64) => (Float64, None),
            (Null, object @ Object(_)) | (object @ Object(_), Null) => (object, None),
            (Object(a), Object(b)) => (Object(self.common_supertype(a, b)), None),
            (ByRef(a), ByRef(b)) => {
                (known, (!self.is_same_place(a, b)).then_some(Verdict::Unverifiable))
            }
            (address @ ByRef(_), NativeInt) | (NativeInt, address @ ByRef(_)) => {
                (address, Some(Verdict::Unverifiable))
            }
            (address @ ByRef(_), Int32 | Int64 | Null)
            | (Int32 | Int64 | Null, address @ ByRef(_)) => (address, Some(Verdict::Tolerated)),
            (NativeInt, Null) | (Null, NativeInt) => (NativeInt, Some(Verdict::Tolerated)),
            (Value(a), Value(b)) => (known, self.verdict_on_other_value(a, b)),
            _ => (known, Some(Verdict::Refused)),
        }
    }

    /// The closest class that both are, or else an interface of both.
    fn common_supertype(&self, known: Type, arriving: Type) -> Type {
        let universe = self.universe;
        let covers = |wide, narrow| universe.is_castable_in(self.method, narrow, wide);
        if covers(known, arriving) || universe.missing_for(known).is_some() {
            return known;
        }
        if covers(arriving, known) || universe.missing_for(arriving).is_some() {
            return arriving;
        }
        let elements = [known, arriving].map(|array| self.vector_element(array));
        if let [Some(a), Some(b)] = elements
            && universe.is_reference_type(a)
            && universe.is_reference_type(b)
        {
            return universe.vector_of(self.common_supertype(a, b));
        }
        let classes = universe.ancestry(known).filter(|&class| class != Type::OBJECT);
        let mut candidates = classes.chain(universe.interfaces(known).iter().copied());
        candidates.find(|&candidate| covers(candidate, arriving)).unwrap_or(Type::OBJECT)
    }

    fn report_meeting(&mut self, at: usize, verdict: Verdict, code: Code, brought: [String; 2]) {
        if verdict == Verdict::Unverifiable && self.is_said(code) {
            return;
        }
        let [first, second] = &brought;
        let message = format!("paths meet here with {first} and with {second} on the stack");
        let sources = [self.analysis.steps[at].entry.first_source, self.instruction().offset];
        let related =
            sources.into_iter().zip(brought.map(|what| format!("this path brings {what}")));
        let finding =
            Finding::new(verdict, code, Some(self.analysis.instructions[at].offset), message);
        self.analysis.findings.push(Finding { related: related.collect(), ..finding });
    }
}
