//! A function as a graph, for [`ilkit_flow`]'s analyses.

use cranelift_entity::EntityRef;
use ilkit_flow::{Graph, Node};

use super::{Block, Exit, Function};

impl Function {
    /// The jumps between blocks, and the ways from protected blocks to their pads.
    pub(crate) fn graph(&self) -> Graph {
        let edges = self.blocks.iter().flat_map(|(block, data)| {
            let entered = match data.exit {
                Exit::EnterTry(_, clause) => Some(clause),
                _ => None,
            };
            let pads = entered.into_iter().chain(data.protector).map(|it| self.clauses[it].pad);
            let successors = data.exit.targets().iter().copied().chain(pads);
            successors.map(move |successor| (block.into(), successor.into()))
        });
        Graph::new(self.blocks.len(), Function::ENTRY.into(), edges)
    }

    /// The reachable blocks, each after all that dominate it.
    pub(crate) fn reverse_postorder(&self) -> Vec<Block> {
        self.graph().reverse_postorder().into_iter().map(Block::from).collect()
    }
}

impl From<Block> for Node {
    fn from(block: Block) -> Node {
        Node::new(block.index())
    }
}

impl From<Node> for Block {
    fn from(node: Node) -> Block {
        Block::new(node.index())
    }
}
