//! Tidies the graph.

use cranelift_entity::SecondaryMap;

use crate::ir::*;
use crate::runtime::Runtime;

/// Empties unreachable blocks, and joins each block to the one that it alone jumps to.
pub(super) fn merge_blocks(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut ways_in: SecondaryMap<Block, u32> = SecondaryMap::new();
    let mut is_reachable: SecondaryMap<Block, bool> = SecondaryMap::new();
    for &block in &order {
        is_reachable[block] = true;
        for &target in function.blocks[block].exit.targets() {
            ways_in[target] += 1;
        }
    }
    for (_, data) in function.blocks.iter_mut().filter(|&(block, _)| !is_reachable[block]) {
        *data = BlockData::default();
    }
    for block in order {
        while let Exit::Jump(next) = function.blocks[block].exit
            && ways_in[next] == 1
            && function.blocks[next].protector == function.blocks[block].protector
        {
            let next = std::mem::take(&mut function.blocks[next]);
            let data = &mut function.blocks[block];
            data.statements.extend(next.statements);
            data.exit = next.exit;
            data.is_cold |= next.is_cold && block != Function::ENTRY;
        }
    }
}
