//! Moves each loop's test from its top to its bottom, so that an iteration takes one branch.

use ilkit_flow::{Dominators, LoopId, Loops};

use super::copies::{copies_of, pass_values_in_variables, redirect_entries};
use crate::ir::*;
use crate::runtime::Runtime;

/// The most statements that are worth having twice.
const LARGEST_TEST: usize = 40;

/// `while (c) { body }` becomes `if (c) { do { body } while (c) }`.
pub(super) fn rotate_loops(function: &mut Function, _: &Runtime) {
    let graph = function.graph();
    let loops = Loops::new(&graph, &Dominators::new(&graph));
    let chosen: Vec<LoopId> =
        loops.iter().filter(|&id| tests_first(function, &loops, id)).collect();
    if chosen.is_empty() {
        return;
    }
    let headers: Vec<Vec<Block>> = chosen.iter().map(|&id| vec![loops.header(id).into()]).collect();
    pass_values_in_variables(function, &headers);
    // All ways in are redirected first, as one loop's test may be the way into another.
    let copies: Vec<Block> =
        chosen.iter().map(|&id| redirect_entries(function, &graph, &loops, id)).collect();
    for (id, copy) in chosen.into_iter().zip(copies) {
        function.blocks[copy] = copies_of(function, &[loops.header(id).into()]).remove(0);
    }
}

fn tests_first(function: &Function, loops: &Loops, id: LoopId) -> bool {
    let leaves = |block: Block| {
        let exit = &function.blocks[block].exit;
        let is_outside = |&target: &Block| !loops.contains(id, target.into());
        matches!(exit, Exit::Branch(..)) && exit.targets().iter().any(is_outside)
    };
    let header = Block::from(loops.header(id));
    let is_pad = function.clauses.values().any(|clause| clause.pad == header);
    let tests_last = loops.latches(id).iter().all(|&latch| leaves(latch.into()));
    leaves(header)
        && !tests_last
        && !is_pad
        && function.blocks[header].statements.len() <= LARGEST_TEST
}
