//! A directed graph with an entry, and its depth-first orders.

use std::fmt;

use crate::groups::Groups;

/// A node of a [`Graph`]. Prints as `n7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);

impl Node {
    /// The node with this index.
    pub fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("a graph has fewer than 2^32 nodes"))
    }

    /// The node's index, for tables on the side.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n{}", self.0)
    }
}

/// A control-flow graph. Edges may repeat, and nodes may be unreachable.
#[derive(Clone, Debug)]
pub struct Graph {
    node_count: usize,
    entry: Node,
    successors: Groups<Node>,
    predecessors: Groups<Node>,
}

/// One step of a depth-first search.
pub(crate) enum Visit {
    Enter { node: Node, parent: Option<Node> },
    Leave(Node),
}

impl Graph {
    /// A graph of the nodes below `node_count`, with edges given as `(from, to)`.
    ///
    /// # Panics
    /// If `entry` or an edge names a node that is not there.
    pub fn new(
        node_count: usize,
        entry: Node,
        edges: impl IntoIterator<Item = (Node, Node)>,
    ) -> Self {
        let edges: Vec<_> = edges.into_iter().collect();
        assert!(entry.index() < node_count, "the entry {entry:?} is not in the graph");
        let forward = edges.iter().map(|&(from, to)| (from.index(), to));
        let backward = edges.iter().map(|&(from, to)| (to.index(), from));
        Self {
            node_count,
            entry,
            successors: Groups::new(node_count, forward),
            predecessors: Groups::new(node_count, backward),
        }
    }

    /// How many nodes there are, reachable or not.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// Every node, by index.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + Clone + use<> {
        (0..self.node_count).map(Node::new)
    }

    /// Every edge, as `(from, to)`.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node)> {
        self.nodes().flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    /// Where control starts.
    pub fn entry(&self) -> Node {
        self.entry
    }

    /// The targets of the edges from `node`, in the order given.
    pub fn successors(&self, node: Node) -> &[Node] {
        self.successors.get(node.index())
    }

    /// The sources of the edges to `node`, in the order given, unreachable ones included.
    pub fn predecessors(&self, node: Node) -> &[Node] {
        self.predecessors.get(node.index())
    }

    /// The reachable nodes, each before its successors except along edges that close a cycle.
    pub fn reverse_postorder(&self) -> Vec<Node> {
        let mut order = Vec::with_capacity(self.node_count);
        self.depth_first(|visit| {
            if let Visit::Leave(node) = visit {
                order.push(node);
            }
        });
        order.reverse();
        order
    }

    pub(crate) fn depth_first(&self, mut visit: impl FnMut(Visit)) {
        let mut is_seen = vec![false; self.node_count];
        is_seen[self.entry.index()] = true;
        visit(Visit::Enter { node: self.entry, parent: None });
        let mut path = vec![(self.entry, self.successors(self.entry).iter())];
        while let Some((current, untried)) = path.last_mut() {
            if let Some(&node) = untried.find(|node| !is_seen[node.index()]) {
                is_seen[node.index()] = true;
                visit(Visit::Enter { node, parent: Some(*current) });
                path.push((node, self.successors(node).iter()));
            } else {
                visit(Visit::Leave(*current));
                path.pop();
            }
        }
    }
}
