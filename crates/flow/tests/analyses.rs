//! Dominators and loops against their definitions, on random graphs.

use ilkit_flow::{Dominators, Graph, Loops, Node};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn graphs() -> impl Strategy<Value = Graph> {
    (1..14usize).prop_flat_map(|count| {
        let node = || (0..count).prop_map(Node::new);
        prop::collection::vec((node(), node()), 0..count * 3)
            .prop_map(move |edges| Graph::new(count, Node::new(0), edges))
    })
}

fn reaches(graph: &Graph, from: Node, to: Node, avoiding: Option<Node>) -> bool {
    let (mut seen, mut pending) = (Vec::new(), vec![from]);
    while let Some(node) = pending.pop() {
        if Some(node) != avoiding && !seen.contains(&node) {
            seen.push(node);
            pending.extend(graph.successors(node));
        }
    }
    seen.contains(&to)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dominator_cuts_a_node_off_from_the_entry(graph in graphs()) {
        let dominators = Dominators::new(&graph);
        for node in graph.nodes() {
            let is_reachable = reaches(&graph, graph.entry(), node, None);
            prop_assert_eq!(dominators.is_reachable(node), is_reachable);
            for cut in graph.nodes() {
                let is_cut_off = is_reachable && !reaches(&graph, graph.entry(), node, Some(cut));
                prop_assert_eq!(dominators.dominates(cut, node), is_cut_off);
            }
        }
    }

    #[test]
    fn a_loop_is_its_header_and_all_that_reaches_a_latch_without_it(graph in graphs()) {
        let dominators = Dominators::new(&graph);
        let loops = Loops::new(&graph, &dominators);
        let is_header = |&node: &Node| {
            graph.predecessors(node).iter().any(|&from| dominators.dominates(node, from))
        };
        prop_assert_eq!(loops.iter().len(), graph.nodes().filter(is_header).count());
        for id in loops.iter() {
            let header = loops.header(id);
            prop_assert_eq!(loops.nodes(id)[0], header);
            prop_assert!(loops.parent(id).is_none_or(|parent| parent > id));
            for node in graph.nodes().filter(|&node| dominators.is_reachable(node)) {
                let leads_back = |&latch: &Node| reaches(&graph, node, latch, Some(header));
                let is_inside = node == header || loops.latches(id).iter().any(leads_back);
                prop_assert_eq!(loops.contains(id, node), is_inside);
                prop_assert_eq!(loops.nodes(id).contains(&node), is_inside);
            }
        }
    }
}

#[test]
fn depth_costs_no_stack() {
    let count = 200_000;
    let down = (1..count).map(|node| (node - 1, node));
    let back = (0..count / 2).map(|node| (count - 1 - node, node));
    let edges = down.chain(back).map(|(from, to)| (Node::new(from), Node::new(to)));
    let graph = Graph::new(count, Node::new(0), edges);
    let loops = Loops::new(&graph, &Dominators::new(&graph));
    assert_eq!(loops.iter().len(), count / 2);
    assert_eq!(graph.reverse_postorder().len(), count);
}
