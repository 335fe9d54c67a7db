//! What the passes that reshape loops share: second copies of blocks, and new ways in.

use cranelift_entity::SecondaryMap;
use ilkit_flow::{Graph, LoopId, Loops};
use rustc_hash::FxHashMap;

use crate::ir::*;

/// Makes other blocks get the values of each group through variables, which a copy can set too.
pub(super) fn pass_values_in_variables(function: &mut Function, groups: &[Vec<Block>]) {
    let mut group_of: SecondaryMap<Block, Option<usize>> = SecondaryMap::new();
    let mut homes: SecondaryMap<Value, Option<(Block, Site)>> = SecondaryMap::new();
    for (group, blocks) in groups.iter().enumerate() {
        for &block in blocks {
            group_of[block] = Some(group);
            for statement in &function.blocks[block].statements {
                for &value in statement.action.results() {
                    homes[value] = Some((block, statement.site));
                }
            }
        }
    }
    let mut carriers: SecondaryMap<Value, Option<Variable>> = SecondaryMap::new();
    for block in function.reverse_postorder() {
        let Function { blocks, values, variables, .. } = function;
        let mut reads = Vec::new();
        blocks[block].for_each_operand(|value| {
            let Some((_, site)) =
                homes[*value].filter(|&(home, _)| group_of[home] != group_of[block])
            else {
                return;
            };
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

/// Lets no value outlive its block. The quick register allocator takes time for each that does, in
/// every block that it visits meanwhile.
pub(crate) fn confine_values(function: &mut Function) {
    let groups: Vec<Vec<Block>> = function.blocks.keys().map(|block| vec![block]).collect();
    pass_values_in_variables(function, &groups);
}

/// The blocks with values of their own. They still lead where the originals do.
pub(super) fn copies_of(function: &mut Function, blocks: &[Block]) -> Vec<BlockData> {
    let mut copies: Vec<BlockData> =
        blocks.iter().map(|&block| function.blocks[block].clone()).collect();
    let mut renamed = FxHashMap::default();
    let statements = copies.iter_mut().flat_map(|copy| &mut copy.statements);
    for value in statements.flat_map(|statement| statement.action.results_mut()) {
        let new = function.values.push(function.values[*value]);
        renamed.insert(std::mem::replace(value, new), new);
    }
    for copy in &mut copies {
        copy.for_each_operand(|value| *value = renamed.get(value).copied().unwrap_or(*value));
    }
    copies
}

/// Sends the ways into a loop to a new, empty block.
pub(super) fn redirect_entries(
    function: &mut Function,
    graph: &Graph,
    loops: &Loops,
    id: LoopId,
) -> Block {
    let header = loops.header(id);
    let copy = function.blocks.push(BlockData::default());
    for &entry in graph.predecessors(header).iter().filter(|&&node| !loops.contains(id, node)) {
        let targets = function.blocks[entry.into()].exit.targets_mut().iter_mut();
        targets.filter(|target| **target == header.into()).for_each(|target| *target = copy);
    }
    copy
}
