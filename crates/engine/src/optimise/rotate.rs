//! Moves each loop's test from its top to its bottom, so that an iteration takes one branch.

use cranelift_entity::SecondaryMap;
use ilkit_flow::{Dominators, Graph, LoopId, Loops};
use rustc_hash::FxHashMap;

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
    pass_values_in_variables(function, chosen.iter().map(|&id| loops.header(id).into()));
    // All ways in are redirected first, as one loop's test may be the way into another.
    let copies: Vec<Block> =
        chosen.iter().map(|&id| redirect_entries(function, &graph, &loops, id)).collect();
    for (id, copy) in chosen.into_iter().zip(copies) {
        function.blocks[copy] = copy_of(function, loops.header(id).into());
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

/// Sends the ways into a loop to a new, empty block.
fn redirect_entries(function: &mut Function, graph: &Graph, loops: &Loops, id: LoopId) -> Block {
    let header = loops.header(id);
    let copy = function.blocks.push(BlockData::default());
    for &entry in graph.predecessors(header).iter().filter(|&&node| !loops.contains(id, node)) {
        let targets = function.blocks[entry.into()].exit.targets_mut().iter_mut();
        targets.filter(|target| **target == header.into()).for_each(|target| *target = copy);
    }
    copy
}

/// Makes other blocks get the values of `headers` through variables, which a copy can set too.
fn pass_values_in_variables(function: &mut Function, headers: impl Iterator<Item = Block>) {
    let mut homes: SecondaryMap<Value, Option<(Block, Site)>> = SecondaryMap::new();
    for header in headers {
        for statement in &function.blocks[header].statements {
            for &value in statement.action.results() {
                homes[value] = Some((header, statement.site));
            }
        }
    }
    let mut carriers: SecondaryMap<Value, Option<Variable>> = SecondaryMap::new();
    for block in function.reverse_postorder() {
        let Function { blocks, values, variables, .. } = function;
        let mut reads = Vec::new();
        blocks[block].for_each_operand(|value| {
            let Some((_, site)) = homes[*value].filter(|&(home, _)| home != block) else { return };
            let kind = values[*value];
            let carrier = *carriers[*value].get_or_insert_with(|| variables.push(kind));
            *value = values.push(kind);
            reads.push(Statement { action: Action::Let(*value, Expression::Get(carrier)), site });
        });
        blocks[block].statements.splice(..0, reads);
    }
    for (value, &carrier) in carriers.iter() {
        if let Some((carrier, (block, site))) = carrier.zip(homes[value]) {
            Builder { function, block, site }.set(carrier, value);
        }
    }
}

fn copy_of(function: &mut Function, block: Block) -> BlockData {
    let mut copy = function.blocks[block].clone();
    let mut renamed = FxHashMap::default();
    for value in copy.statements.iter_mut().flat_map(|statement| statement.action.results_mut()) {
        let new = function.values.push(function.values[*value]);
        renamed.insert(std::mem::replace(value, new), new);
    }
    copy.for_each_operand(|value| *value = renamed.get(value).copied().unwrap_or(*value));
    copy
}
