//! The graph that is actually nested: short-circuit tests are joined, and regions are sealed.
//!
//! Each protected region gets a *gate*, a new node that leads to its parts. Edges that enter the
//! region end at the gate, and edges that leave it start there. So the inside of a region is a
//! dead end that its gate dominates, and no loop or branch can straddle its border.

use std::cmp::Reverse;

use super::{Condition, Formula, NodeKind};
use crate::forest::Forest;
use crate::{Graph, Node, RegionId, Regions, SideEntrance};

/// How a node ends.
#[derive(Clone, Debug)]
pub(super) enum Ending {
    Leave,
    Jump(Node),
    Branch(Condition, [Node; 2]),
    /// Each distinct target, with the positions at which it is a successor.
    Switch(Vec<(Node, Vec<usize>)>),
    Gate(Vec<(RegionId, Node)>),
}

impl Ending {
    fn targets_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Self::Leave => Vec::new(),
            Self::Jump(target) => vec![target],
            Self::Branch(_, targets) => targets.iter_mut().collect(),
            Self::Switch(cases) => cases.iter_mut().map(|(target, _)| target).collect(),
            Self::Gate(parts) => parts.iter_mut().map(|(_, entry)| entry).collect(),
        }
    }
}

pub(super) struct Skeleton<'a> {
    pub(super) graph: Graph,
    pub(super) endings: Vec<Ending>,
    pub(super) formulas: Vec<Formula>,
    /// The nodes at which a protected region or a handler starts.
    starts_part: Vec<bool>,
    /// Where each node stood in the caller's numbering, which is taken for the source order.
    pub(super) positions: Vec<Node>,
    kinds: &'a [NodeKind],
}

impl<'a> Skeleton<'a> {
    pub(super) fn new(
        graph: &Graph,
        kinds: &'a [NodeKind],
        regions: &Regions,
    ) -> Result<Self, SideEntrance> {
        let mut tests = Tests { formulas: Vec::new(), endings: Vec::new() };
        for node in graph.nodes() {
            tests.add(node, kinds[node.index()], graph.successors(node));
        }
        tests.join_all(graph, kinds, regions);
        let Tests { formulas, mut endings } = tests;

        let positions: Vec<Node> =
            graph.nodes().chain(regions.iter().map(|region| regions.entry(region))).collect();
        let mut sealer = Sealer {
            regions,
            forest: regions.forest(),
            first_gate: graph.node_count(),
            edges: Vec::new(),
            starts_part: vec![false; positions.len()],
        };
        let entry = sealer.seal(graph.entry(), &mut endings)?;
        let Sealer { mut edges, starts_part, .. } = sealer;
        // Searching later nodes first makes the reverse postorder follow the source order.
        edges.sort_by_key(|&(_, to)| Reverse(positions[to.index()]));
        let graph = Graph::new(positions.len(), entry, edges);
        Ok(Self { graph, endings, formulas, starts_part, positions, kinds })
    }

    /// Whether the edge between these two stands for one out of a region.
    pub(super) fn leaves_region(&self, from: Node, to: Node) -> bool {
        matches!(self.endings[from.index()], Ending::Gate(_)) && !self.starts_part[to.index()]
    }

    pub(super) fn has_statements(&self, node: Node) -> bool {
        self.kinds.get(node.index()).is_some_and(|&kind| kind != NodeKind::Test)
    }
}

struct Tests {
    formulas: Vec<Formula>,
    endings: Vec<Ending>,
}

impl Tests {
    fn add(&mut self, node: Node, kind: NodeKind, successors: &[Node]) {
        let ending = match (kind, successors) {
            (_, []) => Ending::Leave,
            (NodeKind::Statements | NodeKind::Test, &[target]) => Ending::Jump(target),
            (NodeKind::Statements | NodeKind::Test, &[holds, fails]) => {
                Ending::Branch(self.condition(Formula::Holds(node)), [holds, fails])
            }
            _ => {
                let mut positions: Vec<usize> = (0..successors.len()).collect();
                positions.sort_by_key(|&position| successors[position]);
                let cases = positions.chunk_by(|&a, &b| successors[a] == successors[b]);
                Ending::Switch(cases.map(|case| (successors[case[0]], case.to_vec())).collect())
            }
        };
        self.endings.push(ending);
    }

    fn condition(&mut self, formula: Formula) -> Condition {
        self.formulas.push(formula);
        Condition { formula: self.formulas.len() as u32 - 1, is_negated: false }
    }

    /// Joins each test to the one before it, where that is its only way in and the two share a
    /// way out.
    fn join_all(&mut self, graph: &Graph, kinds: &[NodeKind], regions: &Regions) {
        let mut ways_in: Vec<usize> =
            graph.nodes().map(|node| graph.predecessors(node).len()).collect();
        let entries = regions.iter().map(|region| regions.entry(region)).chain([graph.entry()]);
        for entry in entries.clone() {
            ways_in[entry.index()] += 1;
        }
        for first in postorder(graph, entries) {
            while let Some(shared) = self.join(first, |second| {
                ways_in[second.index()] == 1
                    && kinds[second.index()] == NodeKind::Test
                    && regions.innermost(second) == regions.innermost(first)
            }) {
                ways_in[shared.index()] -= 1;
            }
        }
    }

    /// Returns the successor that the two tests shared.
    fn join(&mut self, first: Node, may_follow: impl Fn(Node) -> bool) -> Option<Node> {
        let Ending::Branch(condition, [holds, fails]) = self.endings[first.index()] else {
            return None;
        };
        for (goes_on, second, shared) in [(condition, holds, fails), (!condition, fails, holds)] {
            let Ending::Branch(test, targets) = self.endings[second.index()] else { continue };
            let (succeeds, success) = match targets {
                _ if !may_follow(second) => continue,
                [success, other] if other == shared => (test, success),
                [other, success] if other == shared => (!test, success),
                _ => continue,
            };
            let both = self.condition(Formula::And(goes_on, succeeds));
            self.endings[first.index()] = Ending::Branch(both, [success, shared]);
            self.endings[second.index()] = Ending::Leave;
            return Some(shared);
        }
        None
    }
}

/// The nodes that any of `entries` reaches, each after its successors except around a cycle.
fn postorder(graph: &Graph, entries: impl Iterator<Item = Node>) -> impl Iterator<Item = Node> {
    let root = Node::new(graph.node_count());
    let edges = graph.edges().chain(entries.map(|entry| (root, entry)));
    Graph::new(root.index() + 1, root, edges).reverse_postorder().into_iter().skip(1).rev()
}

struct Sealer<'a> {
    regions: &'a Regions,
    forest: Forest,
    first_gate: usize,
    edges: Vec<(Node, Node)>,
    starts_part: Vec<bool>,
}

impl Sealer<'_> {
    /// Adds the gates to `endings`, and routes every edge through them. Returns the new entry.
    fn seal(&mut self, entry: Node, endings: &mut Vec<Ending>) -> Result<Node, SideEntrance> {
        for (from, ending) in (0..).map(Node::new).zip(endings.iter_mut()) {
            for target in ending.targets_mut() {
                let (left, to) = self.route(self.regions.innermost(from), Some(from), *target)?;
                self.edges.push((left.unwrap_or(from), to));
                *target = to;
            }
        }
        let mut parts = vec![Vec::new(); self.regions.iter().len()];
        for region in self.regions.iter() {
            let protected = self.regions.protected(region);
            let (_, start) = self.route(Some(region), None, self.regions.entry(region))?;
            self.edges.push((self.gate(protected), start));
            self.starts_part[start.index()] = true;
            parts[protected.index()].push((region, start));
        }
        endings.extend(parts.into_iter().map(Ending::Gate));
        Ok(self.route(None, None, entry)?.1)
    }

    /// The gate by which a step from the region `source` leaves, if any, and where it then ends.
    fn route(
        &self,
        source: Option<RegionId>,
        from: Option<Node>,
        to: Node,
    ) -> Result<(Option<Node>, Node), SideEntrance> {
        let crossing =
            self.regions.crossing(&self.forest, source, to).ok_or(SideEntrance { from, to })?;
        let gate = |region| self.gate(region);
        Ok((crossing.left.map(gate), crossing.entered.map_or(to, gate)))
    }

    fn gate(&self, region: RegionId) -> Node {
        Node::new(self.first_gate + region.index())
    }
}
