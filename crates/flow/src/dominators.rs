//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression
//! ("A Fast Algorithm for Finding Dominators in a Flowgraph", 1979).

use crate::forest::Ancestry;
use crate::graph::{Graph, Node, Visit};

/// Which nodes lie on every path from the entry to which others.
#[derive(Clone, Debug)]
pub struct Dominators {
    preorder: Vec<Node>,
    immediate: Vec<Option<Node>>,
    ancestry: Ancestry,
}

impl Dominators {
    /// Finds the dominators of every reachable node.
    pub fn new(graph: &Graph) -> Self {
        let search = Search::new(graph);
        let mut immediate = vec![None; graph.node_count()];
        for (node, dominator) in search.nodes.iter().zip(search.immediate_dominators(graph)).skip(1)
        {
            immediate[node.index()] = Some(search.nodes[dominator]);
        }
        let top_down = search
            .nodes
            .iter()
            .map(|node| (node.index(), immediate[node.index()].map(Node::index)));
        let ancestry = Ancestry::new(graph.node_count(), top_down);
        Self { preorder: search.nodes, immediate, ancestry }
    }

    /// The nearest dominator other than the node itself. The entry and unreachable nodes have none.
    pub fn immediate(&self, node: Node) -> Option<Node> {
        self.immediate[node.index()]
    }

    /// Whether every path to `node` passes `dominator`. A reachable node dominates itself; an
    /// unreachable one neither dominates nor is dominated.
    pub fn dominates(&self, dominator: Node, node: Node) -> bool {
        self.ancestry.encloses(dominator.index(), node.index())
    }

    /// Whether any path leads from the entry to `node`.
    pub fn is_reachable(&self, node: Node) -> bool {
        self.dominates(node, node)
    }

    /// The reachable nodes, each after all that dominate it.
    pub fn top_down(&self) -> &[Node] {
        &self.preorder
    }
}

/// A depth-first spanning tree. The algorithm names nodes by their preorder numbers in it.
struct Search {
    nodes: Vec<Node>,
    numbers: Vec<Option<u32>>,
    parents: Vec<usize>,
}

impl Search {
    fn new(graph: &Graph) -> Self {
        let count = graph.node_count();
        let mut nodes = Vec::with_capacity(count);
        let mut parents = Vec::with_capacity(count);
        let mut numbers = vec![None; count];
        graph.depth_first(|visit| {
            if let Visit::Enter { node, parent } = visit {
                numbers[node.index()] = Some(nodes.len() as u32);
                nodes.push(node);
                parents
                    .push(parent.and_then(|parent| numbers[parent.index()]).unwrap_or(0) as usize);
            }
        });
        Self { nodes, numbers, parents }
    }

    fn immediate_dominators(&self, graph: &Graph) -> Vec<usize> {
        let count = self.nodes.len();
        let mut forest = LinkedForest::new(&self.parents);
        let mut dominators = vec![0; count];
        // Linked lists of the nodes that wait on each semidominator. The entry never waits, so
        // its number ends a list.
        let mut first_waiting = vec![0; count];
        let mut next_waiting = vec![0; count];
        for node in (0..count).rev() {
            let mut waiting = first_waiting[node];
            while waiting != 0 {
                let best = forest.least_above(waiting, node);
                dominators[waiting] = if forest.semi[best] < node { best } else { node };
                waiting = next_waiting[waiting];
            }
            for predecessor in graph.predecessors(self.nodes[node]) {
                if let Some(predecessor) = self.numbers[predecessor.index()] {
                    let best = forest.least_above(predecessor as usize, node);
                    forest.semi[node] = forest.semi[node].min(forest.semi[best]);
                }
            }
            next_waiting[node] = std::mem::replace(&mut first_waiting[forest.semi[node]], node);
        }
        for node in 1..count {
            if dominators[node] != forest.semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The paper's link-eval forest. Nodes numbered above the current one count as linked.
struct LinkedForest {
    semi: Vec<usize>,
    ancestors: Vec<usize>,
    least: Vec<usize>,
    path: Vec<usize>,
}

impl LinkedForest {
    fn new(parents: &[usize]) -> Self {
        let own: Vec<usize> = (0..parents.len()).collect();
        Self { semi: own.clone(), ancestors: parents.to_vec(), least: own, path: Vec::new() }
    }

    /// Among `node` and its linked ancestors, the one with the least semidominator.
    fn least_above(&mut self, node: usize, current: usize) -> usize {
        let mut top = node;
        while self.ancestors[top] > current {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            if self.semi[self.least[top]] < self.semi[self.least[below]] {
                self.least[below] = self.least[top];
            }
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.least[node]
    }
}
