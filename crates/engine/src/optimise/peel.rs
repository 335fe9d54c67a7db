//! Gives an inner loop's first turn code of its own. What does not change from turn to turn is
//! then done there already, and [`super::duplicates`] drops it from the loop. That hoists checks
//! and loads without changing which fails first.

use cranelift_entity::EntitySet;
use ilkit_flow::{Dominators, LoopId, Loops};
use rustc_hash::FxHashMap;

use super::copies::{copies_of, pass_values_in_variables, redirect_entries};
use crate::ir::*;
use crate::runtime::Runtime;

/// The most statements that are worth having twice.
const LARGEST_LOOP: usize = 400;

/// `do { body } while (c)` becomes `body; if (c) do { body } while (c)`.
pub(super) fn peel_loops(function: &mut Function, _: &Runtime) {
    let graph = function.graph();
    let loops = Loops::new(&graph, &Dominators::new(&graph));
    let blocks_of = |id| loops.nodes(id).iter().map(|&node| Block::from(node)).collect::<Vec<_>>();
    let is_innermost = |id| loops.nodes(id).iter().all(|&node| loops.innermost(node) == Some(id));
    let chosen: Vec<LoopId> =
        loops.iter().filter(|&id| is_innermost(id) && gains(function, &blocks_of(id))).collect();
    if chosen.is_empty() {
        return;
    }
    let groups: Vec<Vec<Block>> = chosen.iter().map(|&id| blocks_of(id)).collect();
    pass_values_in_variables(function, &groups);
    let entries: Vec<Block> =
        chosen.iter().map(|&id| redirect_entries(function, &graph, &loops, id)).collect();

    for ((id, blocks), entry) in chosen.into_iter().zip(groups).zip(entries) {
        let header = Block::from(loops.header(id));
        let mut place_of = |block| {
            if block == header { entry } else { function.blocks.push(BlockData::default()) }
        };
        let places: FxHashMap<Block, Block> =
            blocks.iter().map(|&block| (block, place_of(block))).collect();
        for (block, mut copy) in blocks.iter().zip(copies_of(function, &blocks)) {
            for target in copy.exit.targets_mut().iter_mut().filter(|target| **target != header) {
                *target = places.get(target).copied().unwrap_or(*target);
            }
            function.blocks[places[block]] = copy;
        }
    }
}

/// Whether the loop is small, has no handler of its own, and reads a constant from something that it does not change.
fn gains(function: &Function, blocks: &[Block]) -> bool {
    let actions =
        || blocks.iter().flat_map(|&block| &function.blocks[block].statements).map(|it| &it.action);
    let (mut assigned, mut changing) = (EntitySet::new(), EntitySet::new());
    for action in actions() {
        if let Action::Set(variable, _) = *action {
            assigned.insert(variable);
        }
    }
    for action in actions() {
        if !matches!(*action, Action::Let(_, Expression::Get(variable)) if !assigned.contains(variable))
        {
            changing.extend(action.results().iter().copied());
        }
    }
    let is_invariant = |action: &Action| match *action {
        Action::Let(_, Expression::LoadConstant(address, _)) => {
            matches!(address.base, Base::Pointer(pointer) if !changing.contains(pointer))
        }
        _ => false,
    };
    let has_handler = function.clauses.values().any(|clause| blocks.contains(&clause.pad))
        || blocks.iter().any(|&block| matches!(function.blocks[block].exit, Exit::EnterTry(..)));
    !has_handler && actions().count() <= LARGEST_LOOP && actions().any(is_invariant)
}
