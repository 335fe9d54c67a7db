//! Where each node stands, and what control falls into when its statements end.

use super::skeleton::{Ending, Skeleton};
use crate::groups::Groups;
use crate::{Dominators, Loops, Node};

/// Where the statements of a node stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    /// In place of the only edge that leads to it from above.
    Inline,
    /// After the branch that ends this other node.
    After(Node),
    /// After the loop with this header.
    AfterLoop(Node),
}

impl Placement {
    fn key(self) -> Option<usize> {
        match self {
            Self::Inline => None,
            Self::After(node) => Some(node.index() * 2),
            Self::AfterLoop(header) => Some(header.index() * 2 + 1),
        }
    }
}

/// What lies around some statements.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// What their end falls into.
    pub(super) next: Option<Node>,
    /// The header of the innermost loop statement that holds them.
    pub(super) innermost_loop: Option<Node>,
}

/// What is settled about one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub(super) placement: Placement,
    pub(super) is_header: bool,
    /// Whether it is a piece of a tangle.
    pub(super) is_tangled: bool,
    pub(super) around_branch: Surroundings,
    /// For a header, what the end of its loop falls into.
    pub(super) after_loop: Option<Node>,
}

pub(super) struct Plan {
    pub(super) dominators: Dominators,
    /// The reachable nodes, each after the one that it is placed by.
    pub(super) order: Vec<Node>,
    pub(super) facts: Vec<Facts>,
    followers: Groups<Node>,
}

impl Plan {
    pub(super) fn new(skeleton: &Skeleton) -> Self {
        let dominators = Dominators::new(&skeleton.graph);
        let loops = Loops::new(&skeleton.graph, &dominators);
        let order = skeleton.graph.reverse_postorder();
        let placements = placements(skeleton, &dominators, &loops);
        let keyed = order.iter().filter_map(|&node| Some((placements[node.index()].key()?, node)));
        let followers = Groups::new(placements.len() * 2, keyed);
        let facts = skeleton.graph.nodes().zip(&placements).map(|(node, &placement)| Facts {
            placement,
            is_header: loops.innermost(node).is_some_and(|id| loops.header(id) == node),
            is_tangled: false,
            around_branch: Surroundings::default(),
            after_loop: None,
        });
        let mut plan = Self { facts: facts.collect(), dominators, order, followers };
        plan.find_tangles(skeleton);
        plan.find_continuations();
        plan
    }

    /// The nodes that have this placement, in order: the pieces of a tangle, and the rest.
    pub(super) fn followers(&self, placement: Placement) -> (&[Node], &[Node]) {
        let all = placement.key().map_or(&[][..], |key| self.followers.get(key));
        all.split_at(all.partition_point(|node| self.facts[node.index()].is_tangled))
    }

    /// An edge that leads back to a node that does not dominate its source tangles that node with
    /// all that share its placement, as far as the one that the edge comes from.
    fn find_tangles(&mut self, skeleton: &Skeleton) {
        let mut ranks = vec![0; self.facts.len()];
        for (rank, node) in self.order.iter().enumerate() {
            ranks[node.index()] = rank;
        }
        let mut last_source = vec![0; self.facts.len() * 2];
        for (from, to) in skeleton.graph.edges() {
            if ranks[from.index()] > ranks[to.index()]
                && !self.dominators.dominates(to, from)
                && let Some(key) = self.facts[to.index()].placement.key()
            {
                last_source[key] = last_source[key].max(ranks[from.index()]);
            }
        }
        for (facts, rank) in self.facts.iter_mut().zip(ranks) {
            facts.is_tangled = facts.placement.key().is_some_and(|key| rank <= last_source[key]);
        }
    }

    fn find_continuations(&mut self) {
        let mut surroundings = vec![Surroundings::default(); self.facts.len()];
        for &node in &self.order {
            let mut facts = self.facts[node.index()];
            let mut around = match (facts.placement, self.dominators.immediate(node)) {
                (Placement::Inline, Some(above)) => self.facts[above.index()].around_branch,
                _ => surroundings[node.index()],
            };
            if facts.is_header {
                facts.after_loop =
                    self.chain(Placement::AfterLoop(node), around, &mut surroundings).next;
                around = Surroundings { next: Some(node), innermost_loop: Some(node) };
            }
            facts.around_branch = self.chain(Placement::After(node), around, &mut surroundings);
            self.facts[node.index()] = facts;
        }
    }

    /// Makes each node with this placement fall into the next, and the last into what follows
    /// them all. Returns the surroundings of the statements before them.
    fn chain(
        &self,
        placement: Placement,
        mut around: Surroundings,
        surroundings: &mut [Surroundings],
    ) -> Surroundings {
        let (pieces, rest) = self.followers(placement);
        for &follower in rest.iter().rev() {
            surroundings[follower.index()] = around;
            around.next = Some(follower);
        }
        for piece in pieces {
            surroundings[piece.index()] = around;
        }
        around
    }
}

fn placements(skeleton: &Skeleton, dominators: &Dominators, loops: &Loops) -> Vec<Placement> {
    let graph = &skeleton.graph;
    let mut placements = vec![Placement::Inline; graph.node_count()];
    for node in graph.nodes() {
        let Some(above) = dominators.immediate(node) else { continue };
        let ways_in = graph
            .predecessors(node)
            .iter()
            .filter(|&&from| dominators.is_reachable(from) && !dominators.dominates(node, from));
        if skeleton.leaves_region(above, node) || ways_in.count() > 1 {
            placements[node.index()] = match loops.outermost_left(above, node) {
                Some(left) => Placement::AfterLoop(loops.header(left)),
                None => Placement::After(above),
            };
        }
    }
    for (id, exit) in loops.iter().zip(main_exits(skeleton, loops)) {
        if let Some(exit) = exit
            && placements[exit.index()] == Placement::Inline
            && !dominators.dominates(exit, loops.header(id))
        {
            placements[exit.index()] = Placement::AfterLoop(loops.header(id));
        }
    }
    placements
}

/// For each loop, the exit that a person would write after it. Best is one that leaves no other
/// loop, then that of a test at its start or end, then the last in the source. Others stay inside.
fn main_exits(skeleton: &Skeleton, loops: &Loops) -> impl Iterator<Item = Option<Node>> {
    let mut best = vec![None; loops.iter().len()];
    for (from, to) in skeleton.graph.edges() {
        let Some(id) = loops.innermost(from).filter(|&id| !loops.contains(id, to)) else {
            continue;
        };
        let header = loops.header(id);
        // Compilers put the test of a `while` after its body, and jump to it. That is then the exit.
        let leaves = |targets: &[Node]| targets.iter().any(|&target| !loops.contains(id, target));
        if skeleton.positions[from.index()] < skeleton.positions[header.index()]
            && matches!(&skeleton.endings[header.index()], Ending::Branch(_, targets) if leaves(targets))
        {
            continue;
        }
        let is_loop_test = match &skeleton.endings[from.index()] {
            Ending::Gate(_) => continue,
            Ending::Branch(_, targets) => {
                targets.contains(&header) || (from == header && !skeleton.has_statements(from))
            }
            _ => false,
        };
        let leaves_no_other = loops.parent(id).is_none_or(|parent| loops.contains(parent, to));
        let merit = (leaves_no_other, is_loop_test, skeleton.positions[to.index()]);
        best[id.index()] = best[id.index()].max(Some((merit, to)));
    }
    best.into_iter().map(|best| best.map(|(_, exit)| exit))
}
