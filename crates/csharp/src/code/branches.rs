//! Drops the code that cannot be reached and, in a release, the branches that Roslyn would.

use bumpalo::Bump;
use ilkit_metadata::{Flow, Opcode};

use super::{CodeBuilder, HandlerKind, Label, Op};
use crate::Shape;

/// Each round may give the next more to do, but a few are enough for any code that people write.
const MOST_ROUNDS: usize = 8;

pub(super) fn simplify<'a>(code: &mut CodeBuilder<'a>, arena: &'a Bump, shape: Shape) {
    let positions = code.label_positions();
    let mut pass = Pass { code, positions };
    pass.drop_unreachable();
    if shape == Shape::Debug || pass.positions.is_empty() {
        return;
    }
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = pass.forward_labels(arena);
        if has_changed {
            pass.drop_unreachable();
        }
        if pass.improve_branches() {
            pass.drop_unreachable();
            has_changed = true;
        }
        if !has_changed {
            break;
        }
    }
}

struct Pass<'c, 'a> {
    code: &'c mut CodeBuilder<'a>,
    positions: Vec<usize>,
}

impl<'a> Pass<'_, 'a> {
    fn position(&self, label: Label) -> usize {
        self.positions[label.0 as usize]
    }

    fn drop_unreachable(&mut self) {
        let mut is_reached = vec![false; self.code.steps.len()];
        let mut handlers: Vec<(usize, Label)> = Vec::new();
        for clause in &self.code.clauses {
            let start = self.position(clause.protected.0);
            handlers.push((start, clause.handler.0));
            if let HandlerKind::Filter(filter) = clause.kind {
                handlers.push((start, filter));
            }
        }
        handlers.sort_by_key(|&(start, _)| start);

        let mut pending = vec![0];
        while let Some(start) = pending.pop() {
            for (position, step) in self.code.steps.iter().enumerate().skip(start) {
                if std::mem::replace(&mut is_reached[position], true) {
                    break;
                }
                pending.extend(step.op.targets().iter().map(|&label| self.position(label)));
                match step.op {
                    Op::Jump(..) => break,
                    Op::Plain(opcode) if opcode.flow() == Flow::Exit => break,
                    Op::Edge(_) => {
                        let first = handlers.partition_point(|&(start, _)| start < position);
                        let own =
                            handlers[first..].iter().take_while(|&&(start, _)| start == position);
                        pending.extend(own.map(|&(_, handler)| self.position(handler)));
                    }
                    _ => {}
                }
            }
        }
        let positions = &self.positions;
        self.code.clauses.retain(|clause| is_reached[positions[clause.protected.0.0 as usize]]);
        // A filter that always throws must still have its `endfilter`, which is just before the handler.
        for clause in
            self.code.clauses.iter().filter(|it| matches!(it.kind, HandlerKind::Filter(_)))
        {
            is_reached[self.position(clause.handler.0) - 1] = true;
        }
        for (step, is_reached) in self.code.steps.iter_mut().zip(is_reached) {
            if !is_reached && (step.op.is_instruction() || matches!(step.op, Op::Point(_))) {
                step.op = Op::Removed;
            }
        }
    }

    /// For each step, the first from there on that is an instruction or an edge.
    fn landings(&self) -> Vec<usize> {
        let steps = &self.code.steps;
        let mut landings = vec![steps.len(); steps.len() + 1];
        for (position, step) in steps.iter().enumerate().rev() {
            let stops = step.op.is_instruction() || matches!(step.op, Op::Edge(_));
            landings[position] = if stops { position } else { landings[position + 1] };
        }
        landings
    }

    fn jump_at(&self, position: usize) -> Option<(Opcode, Label)> {
        match self.code.steps.get(position)?.op {
            Op::Jump(opcode, label) => Some((opcode, label)),
            _ => None,
        }
    }

    /// Points each branch to a jump at where that jump goes.
    fn forward_labels(&mut self, arena: &'a Bump) -> bool {
        let landings = self.landings();
        // Jumps mostly go forwards, so from the end each label finds the next one done.
        let mut beyond: Vec<Option<Label>> = vec![None; self.positions.len()];
        let mut is_conditional_target = vec![false; self.positions.len()];
        for (position, step) in self.code.steps.iter().enumerate().rev() {
            if let Op::Mark(label) = step.op
                && let Some((Opcode::Br, next)) = self.jump_at(landings[position])
            {
                let last = beyond[next.0 as usize].unwrap_or(next);
                let is_same_place = landings[self.position(last)] == landings[position];
                beyond[label.0 as usize] = (!is_same_place).then_some(last);
            }
        }
        let forwarded = |label: Label| beyond[label.0 as usize].unwrap_or(label);
        for step in self.code.steps.iter().filter(|step| !matches!(step.op, Op::Jump(..))) {
            for &label in step.op.targets() {
                is_conditional_target[forwarded(label).0 as usize] = true;
            }
        }

        let mut has_changed = false;
        for position in 0..self.code.steps.len() {
            let old = self.code.steps[position].op;
            let new = match old {
                Op::Jump(opcode, label) => {
                    let label = forwarded(label);
                    match self.jump_at(landings[self.position(label)]) {
                        Some((Opcode::Leave, next)) if !is_conditional_target[label.0 as usize] => {
                            Op::Jump(Opcode::Leave, next)
                        }
                        _ => Op::Jump(opcode, label),
                    }
                }
                Op::Branch(opcode, opposite, label) => {
                    Op::Branch(opcode, opposite, forwarded(label))
                }
                Op::Switch(labels) => Op::Switch(
                    arena.alloc_slice_fill_iter(labels.iter().map(|&label| forwarded(label))),
                ),
                _ => continue,
            };
            has_changed |= old.targets() != new.targets();
            self.code.steps[position].op = new;
        }
        has_changed
    }

    fn improve_branches(&mut self) -> bool {
        let landings = self.landings();
        let mut is_target = vec![false; landings.len()];
        for label in self.code.steps.iter().flat_map(|step| step.op.targets()) {
            is_target[landings[self.position(*label)]] = true;
        }
        let mut has_changed = false;
        for position in 0..self.code.steps.len() {
            let (op, next) = (self.code.steps[position].op, landings[position + 1]);
            let (Op::Jump(_, label) | Op::Branch(_, _, label)) = op else { continue };
            let target = landings[self.position(label)];
            let next_jump = self
                .jump_at(next)
                .map(|(opcode, label)| (opcode, label, landings[self.position(label)]));
            let returns = || {
                matches!(
                    self.code.steps.get(target).map(|step| step.op),
                    Some(Op::Plain(Opcode::Ret))
                )
            };
            self.code.steps[position].op = match (op, next_jump) {
                (Op::Jump(opcode, _), Some((same, _, place)))
                    if (same, place) == (opcode, target) =>
                {
                    Op::Removed
                }
                (Op::Jump(Opcode::Br, _), _) if target == next => Op::Removed,
                (Op::Jump(Opcode::Br, _), _) if returns() => Op::Plain(Opcode::Ret),
                (Op::Branch(opcode, opposite, _), Some((Opcode::Br, beyond, _)))
                    if target == landings[next + 1] && !is_target[next] =>
                {
                    self.code.steps[next].op = Op::Removed;
                    Op::Branch(opposite, opcode, beyond)
                }
                (Op::Branch(opcode, ..), _) if target == next => {
                    Op::Pops(opcode.pops().unwrap_or(0))
                }
                _ => continue,
            };
            has_changed = true;
        }
        has_changed
    }
}
