//! Finds a graph's loops, and nests them with its protected regions.

use ilkit_flow::{Dominators, Graph, LoopId, Loops, Node};

use crate::chart::{Block, Chart, Edge, EdgeKind, Group, GroupKind, Region};

/// What a loop's kind is told from.
pub(crate) struct LoopShape {
    pub header: usize,
    /// The last of the blocks that lead back to the header.
    pub latch: usize,
    pub test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    First,
    Last,
    Never,
}

/// A group that has no parent yet.
struct Gathered {
    kind: GroupKind,
    label: String,
    /// Whether each block is in it.
    members: Vec<bool>,
}

pub(crate) fn nest(
    title: String,
    mut blocks: Vec<Block>,
    mut edges: Vec<Edge>,
    regions: Vec<Region>,
    name_loop: impl Fn(&LoopShape) -> &'static str,
) -> Chart {
    let count = blocks.len();
    if count == 0 {
        return Chart { title, blocks, edges, groups: Vec::new() };
    }
    let graph = Graph::new(
        count,
        Node::new(0),
        edges.iter().map(|edge| (Node::new(edge.from), Node::new(edge.to))),
    );
    let loops = Loops::new(&graph, &Dominators::new(&graph));
    for (position, block) in blocks.iter_mut().enumerate() {
        block.order = count + position;
    }
    for (order, node) in graph.reverse_postorder().into_iter().enumerate() {
        blocks[node.index()].order = order;
    }
    for edge in &mut edges {
        let (from, to) = (Node::new(edge.from), Node::new(edge.to));
        edge.is_back = loops
            .innermost(to)
            .is_some_and(|id| loops.header(id) == to && loops.contains(id, from));
    }

    let gather = |region: &Region| Gathered {
        kind: region.kind,
        label: region.label.clone(),
        members: (0..count).map(|block| region.blocks.contains(&block)).collect(),
    };
    let mut gathered: Vec<Gathered> = regions.iter().map(gather).collect();
    let mut families = vec![Vec::new(); regions.len()];
    regions.iter().for_each(|region| families[region.family].push(region));
    for id in loops.iter() {
        let mut members = vec![false; count];
        loops.nodes(id).iter().for_each(|node| members[node.index()] = true);
        for inner in loops.iter().filter(|&inner| loops.parent(inner) == Some(id)) {
            let inner = &gathered[regions.len() + inner.index()].members;
            members.iter_mut().zip(inner).for_each(|(own, inner)| *own |= inner);
        }
        take_in_regions(&mut members, &families);
        let label = name_loop(&shape(&graph, &loops, id, &edges)).to_owned();
        gathered.push(Gathered { kind: GroupKind::Loop, label, members });
    }
    let groups = into_tree(gathered, &mut blocks, &mut edges);
    Chart { title, blocks, edges, groups }
}

/// A `try` that starts in a loop is drawn in it whole, even the parts that never go round again.
fn take_in_regions(members: &mut [bool], families: &[Vec<&Region>]) {
    let first = members.iter().position(|&is_in| is_in);
    let Some((mut first, mut last)) = first.zip(members.iter().rposition(|&is_in| is_in)) else {
        return;
    };
    for parts in families {
        let starts_inside = |part: &&Region| {
            part.kind == GroupKind::Try && members.get(part.blocks.start) == Some(&true)
        };
        let holds_the_loop = |part: &&Region| part.blocks.start <= first && last < part.blocks.end;
        if parts.iter().any(starts_inside) && !parts.iter().any(holds_the_loop) {
            for part in parts.iter().filter(|part| !part.blocks.is_empty()) {
                members[part.blocks.clone()].fill(true);
                (first, last) = (first.min(part.blocks.start), last.max(part.blocks.end - 1));
            }
        }
    }
}

fn shape(graph: &Graph, loops: &Loops, id: LoopId, edges: &[Edge]) -> LoopShape {
    let header = loops.header(id);
    let latch = loops.latches(id).iter().copied().max().unwrap_or(header);
    let is_test = |node: Node| {
        edges.iter().any(|edge| edge.from == node.index() && edge.kind == EdgeKind::True)
    };
    let exits = |node: Node| {
        is_test(node) && graph.successors(node).iter().any(|&next| !loops.contains(id, next))
    };
    // Compilers put the test of a `while` after its body, and jump to it.
    let test = if latch < header && is_test(header) {
        Test::First
    } else if exits(latch) {
        Test::Last
    } else if exits(header) {
        Test::First
    } else {
        Test::Never
    };
    LoopShape { header: header.index(), latch: latch.index(), test }
}

/// Each block and group goes in the smallest group that has it.
fn into_tree(gathered: Vec<Gathered>, blocks: &mut [Block], edges: &mut [Edge]) -> Vec<Group> {
    let mut order: Vec<usize> = (0..gathered.len()).collect();
    order.sort_by_cached_key(|&index| {
        let Gathered { kind, members, .. } = &gathered[index];
        (members.iter().filter(|&&is_in| is_in).count(), *kind != GroupKind::Loop)
    });
    let smallest_with = |block: usize, from: usize| {
        (from..order.len()).find(|&group| gathered[order[group]].members[block])
    };
    for (position, block) in blocks.iter_mut().enumerate() {
        block.group = smallest_with(position, 0);
    }
    for edge in edges {
        if let EdgeKind::Exception(region) = &mut edge.kind {
            *region =
                order.iter().position(|index| index == region).expect("every region is a group");
        }
    }
    let group = |(position, &index): (usize, &usize)| {
        let Gathered { kind, label, members } = &gathered[index];
        let first = members.iter().position(|&is_in| is_in);
        let parent = first.and_then(|block| smallest_with(block, position + 1));
        Group { kind: *kind, label: label.clone(), parent }
    };
    order.iter().enumerate().map(group).collect()
}
