//! The forest of natural loops, found inside out as in Tarjan's "Testing Flow Graph Reducibility"
//! (1974).

use std::fmt;

use crate::forest::Forest;
use crate::groups::Groups;
use crate::{Dominators, Graph, Node};

/// A loop of a [`Loops`]. Prints as `loop3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);

impl LoopId {
    /// The loop's place in [`Loops::iter`], for tables on the side.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for LoopId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loop{}", self.0)
    }
}

/// The natural loops of a graph: one for each node that dominates one of its predecessors.
///
/// A cycle that can be entered at two nodes is no natural loop.
#[derive(Clone, Debug)]
pub struct Loops {
    nest: Nest,
    latches: Groups<Node>,
    forest: Forest,
    /// Keyed by the preorder number of each node's innermost loop.
    members: Groups<Node>,
}

impl Loops {
    /// Finds the loops. `dominators` are those of `graph`.
    pub fn new(graph: &Graph, dominators: &Dominators) -> Self {
        let (nest, latches) = Nest::find(graph, dominators);
        let count = nest.headers.len();
        let parents = nest.parents.iter().map(|parent| parent.map(LoopId::index));
        let forest = Forest::new(count, parents.enumerate().rev());
        let members = dominators.top_down().iter().filter_map(|&node| {
            let innermost = nest.innermost[node.index()]?;
            Some((forest.ancestry.subtree(innermost.index()).start, node))
        });
        let members = Groups::new(count, members);
        Self { latches: Groups::new(count, latches.into_iter()), nest, forest, members }
    }

    /// Every loop, inner ones before those that hold them.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = LoopId> + ExactSizeIterator + use<> {
        (0..self.nest.headers.len() as u32).map(LoopId)
    }

    /// The one node by which the loop is entered.
    pub fn header(&self, id: LoopId) -> Node {
        self.nest.headers[id.index()]
    }

    /// The source of each edge that leads back to the header.
    pub fn latches(&self, id: LoopId) -> &[Node] {
        self.latches.get(id.index())
    }

    /// The smallest other loop that holds this one.
    pub fn parent(&self, id: LoopId) -> Option<LoopId> {
        self.nest.parents[id.index()]
    }

    /// The smallest loop that holds `node`.
    pub fn innermost(&self, node: Node) -> Option<LoopId> {
        self.nest.innermost[node.index()]
    }

    /// Whether `node` is in the loop, or in a loop inside it.
    pub fn contains(&self, id: LoopId, node: Node) -> bool {
        self.innermost(node)
            .is_some_and(|inner| self.forest.ancestry.encloses(id.index(), inner.index()))
    }

    /// The largest loop that holds `from` but not `to`, which an edge between them would leave.
    /// `from` is the source of an edge to `to`, or its immediate dominator.
    pub(crate) fn outermost_left(&self, from: Node, to: Node) -> Option<LoopId> {
        let inner = self.innermost(from).filter(|&inner| !self.contains(inner, to))?;
        let around = self
            .innermost(to)
            .and_then(|id| if self.contains(id, from) { Some(id) } else { self.parent(id) });
        Some(LoopId(self.forest.child_toward(around.map(LoopId::index), inner.index()) as u32))
    }

    /// The nodes of the loop: the header, the rest of its own, then those of inner loops.
    pub fn nodes(&self, id: LoopId) -> &[Node] {
        self.members.spanning(self.forest.ancestry.subtree(id.index()))
    }
}

#[derive(Clone, Debug)]
struct Nest {
    headers: Vec<Node>,
    parents: Vec<Option<LoopId>>,
    innermost: Vec<Option<LoopId>>,
}

impl Nest {
    /// Walks back from each header's latches, stepping over the loops already found. Also returns
    /// the latches, by loop.
    fn find(graph: &Graph, dominators: &Dominators) -> (Self, Vec<(usize, Node)>) {
        let innermost = vec![None; graph.node_count()];
        let mut nest = Self { headers: Vec::new(), parents: Vec::new(), innermost };
        let mut latches = Vec::new();
        let mut enclosing = Vec::new();
        let mut pending = Vec::new();
        for &header in dominators.top_down().iter().rev() {
            let predecessors = graph.predecessors(header).iter();
            pending.extend(predecessors.filter(|&&node| dominators.dominates(header, node)));
            if pending.is_empty() {
                continue;
            }
            let id = LoopId(nest.headers.len() as u32);
            latches.extend(pending.iter().map(|&latch| (id.index(), latch)));
            nest.headers.push(header);
            nest.parents.push(None);
            nest.innermost[header.index()] = Some(id);
            enclosing.push(id);
            while let Some(node) = pending.pop() {
                if let Some(entered_by) = nest.absorb(node, id, &mut enclosing) {
                    let predecessors = graph.predecessors(entered_by).iter();
                    pending.extend(predecessors.filter(|&&node| dominators.is_reachable(node)));
                }
            }
        }
        (nest, latches)
    }

    /// Puts `node`, or the outermost loop around it, into `id`. Returns the node to walk back
    /// from, unless it was in `id` already.
    fn absorb(&mut self, node: Node, id: LoopId, enclosing: &mut [LoopId]) -> Option<Node> {
        let Some(mut outermost) = self.innermost[node.index()] else {
            self.innermost[node.index()] = Some(id);
            return Some(node);
        };
        // Union-find with path halving.
        while enclosing[outermost.index()] != outermost {
            enclosing[outermost.index()] = enclosing[enclosing[outermost.index()].index()];
            outermost = enclosing[outermost.index()];
        }
        if outermost == id {
            return None;
        }
        enclosing[outermost.index()] = id;
        self.parents[outermost.index()] = Some(id);
        Some(self.headers[outermost.index()])
    }
}
