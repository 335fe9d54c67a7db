//! Keeps locals on the evaluation stack, where Roslyn would.
//!
//! `stloc x; ...; ldloc x` needs neither instruction if the stack is as deep at both, and control
//! neither enters nor leaves what lies between. A load that is not the last becomes `dup`. The
//! stretches of two such locals must nest, and the shorter wins if they do not.

use std::ops::RangeInclusive;

use ilkit_metadata::Opcode;

use super::{Access, CodeBuilder, Op, Purpose, Step};
use crate::Shape;

/// A longer stretch is not tried, which keeps this pass linear.
const LONGEST_STRETCH: usize = 1000;

/// From one access of a local to the load that comes next.
struct Stretch {
    local: usize,
    start: usize,
    end: usize,
    /// How many values lie under the local.
    depth: u32,
}

/// Gives whether each local still needs a slot, and the greatest depth of the stack.
pub(super) fn keep_locals_on_stack(code: &mut CodeBuilder<'_>, shape: Shape) -> (Vec<bool>, u32) {
    let needs_slot = |&(ty, purpose): &(super::LocalType<'_>, Purpose<'_>)| match purpose {
        Purpose::Named(_) | Purpose::Statement => shape == Shape::Debug || ty.is_pinned,
        Purpose::Expression => false,
        Purpose::Scratch => true,
    };
    let mut has_slot: Vec<bool> = code.locals.iter().map(needs_slot).collect();
    let mut stretches = stretches(&code.steps, &mut has_slot);
    stretches.retain(|stretch| !has_slot[stretch.local]);
    let mut is_read_later = vec![false; code.steps.len()];
    if !stretches.is_empty() {
        stretches.sort_by_key(|stretch| (stretch.end - stretch.start, stretch.end));
        let mut ties = control_ties(code);
        for stretch in stretches {
            if has_slot[stretch.local] || !is_self_contained(&stretch, &code.steps, &ties) {
                has_slot[stretch.local] = true;
                continue;
            }
            is_read_later[stretch.start] = true;
            ties[stretch.start] = *ties[stretch.start].start()..=stretch.end;
            ties[stretch.end] = stretch.start..=*ties[stretch.end].end();
        }
    }
    let max_stack = rewrite(&mut code.steps, &has_slot, &is_read_later);
    (has_slot, max_stack)
}

/// Marks the locals whose address is taken, or that are used at the wrong depth.
fn stretches(steps: &[Step<'_>], has_slot: &mut [bool]) -> Vec<Stretch> {
    let mut found = Vec::new();
    // The depth where each local was declared, and its latest access.
    let mut state: Vec<(u32, Option<usize>)> = vec![(0, None); has_slot.len()];
    for (position, step) in steps.iter().enumerate() {
        match step.op {
            Op::Declare(local) => state[local.0 as usize].0 = step.depth,
            Op::Local(access, local) => {
                let index = local.0 as usize;
                let (depth, previous) = state[index];
                state[index].1 = Some(position);
                let is_over_copy = previous.is_some_and(|previous| {
                    previous + 1 == position
                        && matches!(steps[previous].op, Op::Local(Access::Load, _))
                });
                match (access, previous) {
                    (Access::Load, Some(start)) if step.floor == depth || is_over_copy => {
                        found.push(Stretch { local: index, start, end: position, depth });
                    }
                    (Access::Store | Access::Tee, _) if step.floor == depth => {}
                    _ => has_slot[index] = true,
                }
            }
            _ => {}
        }
    }
    found
}

/// For each step, the steps that must be in any stretch that it is in.
fn control_ties(code: &CodeBuilder<'_>) -> Vec<RangeInclusive<usize>> {
    const EVERYTHING: RangeInclusive<usize> = 0..=usize::MAX;
    let labels = code.label_positions();
    let mut ties: Vec<_> = (0..code.steps.len()).map(|position| position..=position).collect();
    for (position, step) in code.steps.iter().enumerate() {
        if let Op::Edge(_)
        | Op::Switch(_)
        | Op::Plain(Opcode::Ret | Opcode::Localloc)
        | Op::Jump(Opcode::Leave, _) = step.op
        {
            ties[position] = EVERYTHING;
        }
        for label in step.op.targets() {
            let target = labels[label.0 as usize];
            if target < position {
                (ties[target], ties[position]) = (EVERYTHING, EVERYTHING);
            } else {
                ties[position] = *ties[position].start()..=target.max(*ties[position].end());
                ties[target] = position.min(*ties[target].start())..=*ties[target].end();
            }
        }
    }
    ties
}

fn is_self_contained(
    stretch: &Stretch,
    steps: &[Step<'_>],
    ties: &[RangeInclusive<usize>],
) -> bool {
    let mut inside = stretch.start + 1..stretch.end;
    inside.len() <= LONGEST_STRETCH
        && inside.all(|position| {
            let tie = &ties[position];
            *tie.start() > stretch.start
                && *tie.end() < stretch.end
                && steps[position].floor >= stretch.depth
        })
}

fn rewrite(steps: &mut [Step<'_>], has_slot: &[bool], is_read_later: &[bool]) -> u32 {
    let (mut kept, mut max_stack) = (0, 0);
    for position in 0..steps.len() {
        if let Op::Local(access, local) = steps[position].op
            && !has_slot[local.0 as usize]
        {
            let is_needed = is_read_later[position];
            kept = kept + u32::from(is_needed) - u32::from(access == Access::Load);
            steps[position].op = match (access, is_needed) {
                (Access::Load | Access::Tee, true) => Op::Plain(Opcode::Dup),
                (Access::Store, false) => drop_value(&mut steps[..position]),
                _ => Op::Removed,
            };
        }
        let step = &steps[position];
        let copy = matches!(step.op, Op::Local(Access::Tee, _) | Op::Argument(Access::Tee, _));
        max_stack = max_stack.max(step.depth.max(step.floor + 1) + kept + u32::from(copy));
    }
    max_stack
}

/// What takes the place of a store that nothing reads.
fn drop_value<'a>(before: &mut [Step<'a>]) -> Op<'a> {
    use Op::*;
    let Some((last, before)) = before.split_last_mut() else { return Plain(Opcode::Pop) };
    match last.op {
        Int32(_) | Int64(_) | Float32(_) | Float64(_) | Token(Opcode::Ldstr, _) => {}
        Plain(Opcode::Ldnull | Opcode::Dup)
        | Local(Access::Load, _)
        | Argument(Access::Load, _) => {}
        Plain(Opcode::ConvI8 | Opcode::ConvU8) => {
            last.op = drop_value(before);
            return Removed;
        }
        _ => return Plain(Opcode::Pop),
    }
    last.op = Removed;
    Removed
}
