//! Control-flow graphs: their dominators, their loops, and the way from gotos back to nested
//! statements ([`structure`]).
//!
//! This crate knows no language: a node is a number. Everything takes near-linear time, and
//! nothing recurses on the size of the graph.
//!
//! ```
//! use ilkit_flow::{Dominators, Graph, Loops, Node};
//!
//! let [entry, test, body, exit] = [0, 1, 2, 3].map(Node::new);
//! let graph = Graph::new(4, entry, [(entry, test), (test, body), (test, exit), (body, test)]);
//! let dominators = Dominators::new(&graph);
//! assert_eq!(dominators.immediate(exit), Some(test));
//!
//! let loops = Loops::new(&graph, &dominators);
//! let only = loops.innermost(body).unwrap();
//! assert_eq!((loops.header(only), loops.latches(only)), (test, &[body][..]));
//! ```

mod dominators;
mod forest;
mod graph;
mod groups;
mod loops;
mod regions;
mod structure;

pub use dominators::Dominators;
pub use graph::{Graph, Node};
pub use loops::{LoopId, Loops};
pub use regions::{RegionId, Regions, SideEntrance};
pub use structure::{
    Body, Case, Condition, Formula, Label, LoopKind, NodeKind, Statement, Structure, structure,
};
