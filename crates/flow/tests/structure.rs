//! The structurer: the shapes that it finds, and that it never changes a path.

use std::fmt::Write;

use ilkit_flow::{
    Body, Condition, Formula, Graph, Label, LoopKind, Node, NodeKind, RegionId, Regions,
    SideEntrance, Statement, Structure, structure,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Debug)]
struct Program {
    graph: Graph,
    kinds: Vec<NodeKind>,
    regions: Regions,
}

impl Program {
    fn new(nodes: Vec<(NodeKind, Vec<usize>)>) -> Self {
        let edges = nodes.iter().enumerate().flat_map(|(from, (_, targets))| {
            targets.iter().map(move |&to| (Node::new(from), Node::new(to)))
        });
        let graph = Graph::new(nodes.len(), Node::new(0), edges);
        let kinds = nodes.iter().map(|&(kind, _)| kind).collect();
        Self { graph, kinds, regions: Regions::default() }
    }

    /// Nodes stand between commas, each as its successors. `?` marks a bare test.
    fn parse(text: &str) -> Self {
        let node = |text: &str| {
            let kind = if text.contains('?') { NodeKind::Test } else { NodeKind::Statements };
            (kind, text.split([' ', '?']).filter_map(|word| word.parse().ok()).collect())
        };
        Self::new(text.split(',').map(node).collect())
    }

    fn nested(&self) -> Structure {
        structure(&self.graph, &self.kinds, &self.regions).unwrap()
    }

    fn shown(&self) -> String {
        let nested = self.nested();
        show(&nested, nested.root())
    }
}

fn show(nested: &Structure, body: Body) -> String {
    let braced = |body| format!("{{{}}}", show(nested, body));
    let statement = |statement: &Statement| match statement {
        Statement::Node(node) => node.index().to_string(),
        &Statement::If { condition, then, otherwise } => {
            let mut text = format!("if {} {}", show_condition(nested, condition), braced(then));
            if !nested.statements(otherwise).is_empty() {
                write!(text, " else {}", braced(otherwise)).unwrap();
            }
            text
        }
        Statement::Switch { cases, .. } => cases.iter().fold("switch".to_owned(), |text, case| {
            format!("{text} {:?}{}", case.successors, braced(case.body))
        }),
        &Statement::Loop { kind, body, .. } => match kind {
            LoopKind::TestFirst(test) => {
                format!("while {} {}", show_condition(nested, test), braced(body))
            }
            LoopKind::TestLast(test) => {
                format!("do {} while {}", braced(body), show_condition(nested, test))
            }
            LoopKind::Endless => format!("loop {}", braced(body)),
        },
        Statement::Block { body, .. } => format!("block {}", braced(*body)),
        Statement::Protected { parts } => parts
            .iter()
            .fold("try".to_owned(), |text, &(_, body)| format!("{text} {}", braced(body))),
        Statement::Tangle { entry, pieces } => {
            pieces.iter().fold(format!("tangle {}", braced(*entry)), |text, &(_, body)| {
                format!("{text} {}", braced(body))
            })
        }
        Statement::Break(_) => "break".to_owned(),
        Statement::Continue(_) => "continue".to_owned(),
        Statement::Goto(_) => "goto".to_owned(),
    };
    nested.statements(body).iter().map(statement).collect::<Vec<_>>().join(" ")
}

fn show_condition(nested: &Structure, condition: Condition) -> String {
    let show = |condition| show_condition(nested, condition);
    match nested.formula(condition) {
        Formula::Holds(node) => node.index().to_string(),
        Formula::Fails(node) => format!("!{}", node.index()),
        Formula::And(left, right) => format!("({} && {})", show(left), show(right)),
        Formula::Or(left, right) => format!("({} || {})", show(left), show(right)),
    }
}

#[test]
fn shapes_come_back_as_written() {
    for (graph, expected) in [
        ("1 2, 3, 3,", "0 if 0 {1} else {2} 3"),
        ("2, 2, ?1 3,", "0 while 2 {1} 3"),
        ("1, 1 2,", "0 do {1} while 1 2"),
        ("1, 3 2, 1,", "0 loop {1 if 1 {break} 2} 3"),
        ("?2 1, ?2 4, ?3 4, 4,", "if ((0 || 1) && 2) {3} 4"),
        ("?1 3, ?2 3, 0,", "while (0 && 1) {2} 3"),
        ("?1 4, 2 3, , 0,", "while 0 {1 if 1 {2} 3} 4"),
        ("?1 5, 2, ?3 4, 5 2, 0,", "while 0 {1 while 2 {3 if 3 {break}} 4} 5"),
        ("1 2 1 3, 3, 3,", "0 switch [0, 2]{1} [1]{2} [3]{} 3"),
        ("1 3, 2 3, 4, 4,", "0 block {if 0 {1 if 1 {2 break}} 3} 4"),
        ("1 2, 2, 1 3,", "0 tangle {if 0 {goto} goto} {2 if 2 {goto} 3} {1 goto}"),
    ] {
        assert_eq!(Program::parse(graph).shown(), expected, "{graph}");
    }
}

#[test]
fn a_region_stays_whole_inside_its_loop() {
    let mut program = Program::parse("?1 5, 2 4, 5, 4, 0,");
    let protected = program.regions.protect(None, Node::new(1));
    program.regions.place(Node::new(2), protected);
    program.regions.handle(protected, Node::new(3));
    assert_eq!(program.shown(), "while 0 {try {1 if 1 {2 break}} {3} 4} 5");
}

#[test]
fn an_edge_into_the_middle_of_a_region_is_refused() {
    let mut program = Program::parse("1 2, 2,");
    let protected = program.regions.protect(None, Node::new(1));
    program.regions.place(Node::new(2), protected);
    let refusal = structure(&program.graph, &program.kinds, &program.regions).unwrap_err();
    assert_eq!(refusal, SideEntrance { from: Some(Node::new(0)), to: Node::new(2) });
}

#[test]
fn depth_costs_no_stack() {
    let depth = 50_000;
    let headers = (0..depth).map(|node| vec![node + 1, 2 * depth]);
    let latches = (0..depth).map(|node| vec![depth - 1 - node, depth + node + 1]);
    let nodes = headers.chain(latches).chain([vec![]]);
    let nested =
        Program::new(nodes.map(|targets| (NodeKind::Statements, targets)).collect()).nested();
    assert!(matches!(nested.statements(nested.root()).last(), Some(Statement::Node(_))));
}

/// Makes a run's choices, and records what it does.
struct Run<'a> {
    program: &'a Program,
    choices: std::slice::Iter<'a, usize>,
    events: Vec<(&'static str, Node, Option<RegionId>)>,
    region: Option<RegionId>,
}

/// Why statements did not run to their end.
enum Stop {
    Ended,
    Break(Label),
    Continue(Label),
    Goto(Label),
}

impl Run<'_> {
    fn record(&mut self, what: &'static str, node: Node) -> Result<usize, Stop> {
        let choice = *self.choices.next().ok_or(Stop::Ended)?;
        self.events.push((what, node, self.region));
        choice.checked_rem(self.program.graph.successors(node).len()).ok_or(Stop::Ended)
    }

    fn graph(&mut self, mut node: Node) -> Result<(), Stop> {
        loop {
            self.region = self.program.regions.innermost(node);
            let kind = self.program.kinds[node.index()];
            let targets = self.program.graph.successors(node);
            if kind != NodeKind::Test {
                self.record("run", node)?;
            }
            let chooses = kind == NodeKind::Switch || targets.len() > 1;
            node = targets[if chooses { self.record("choose", node)? } else { 0 }];
        }
    }

    fn body(&mut self, nested: &Structure, body: Body) -> Result<(), Stop> {
        nested.statements(body).iter().try_for_each(|statement| self.statement(nested, statement))
    }

    fn statement(&mut self, nested: &Structure, statement: &Statement) -> Result<(), Stop> {
        match statement {
            Statement::Node(node) => self.record("run", *node).map(drop),
            &Statement::If { condition, then, otherwise } => {
                let holds = self.holds(nested, condition)?;
                self.body(nested, if holds { then } else { otherwise })
            }
            Statement::Switch { node, cases } => {
                let chosen = self.record("choose", *node)?;
                let case = cases.iter().find(|case| case.successors.contains(&chosen)).unwrap();
                self.body(nested, case.body)
            }
            &Statement::Loop { label, kind, body } => self.repeat(nested, label, kind, body),
            &Statement::Block { label, body } => match self.body(nested, body) {
                Err(Stop::Break(left)) if left == label => Ok(()),
                other => other,
            },
            Statement::Protected { parts } => {
                let outer = self.region.replace(parts[0].0);
                let outcome = self.body(nested, parts[0].1);
                self.region = outer;
                outcome
            }
            Statement::Tangle { entry, pieces } => {
                let mut outcome = self.body(nested, *entry);
                while let Err(Stop::Goto(target)) = outcome
                    && let Some(&(_, piece)) = pieces.iter().find(|(label, _)| *label == target)
                {
                    outcome = self.body(nested, piece);
                }
                outcome
            }
            Statement::Break(label) => Err(Stop::Break(*label)),
            Statement::Continue(label) => Err(Stop::Continue(*label)),
            Statement::Goto(label) => Err(Stop::Goto(*label)),
        }
    }

    fn repeat(
        &mut self,
        nested: &Structure,
        label: Label,
        kind: LoopKind,
        body: Body,
    ) -> Result<(), Stop> {
        loop {
            if let LoopKind::TestFirst(test) = kind
                && !self.holds(nested, test)?
            {
                return Ok(());
            }
            match self.body(nested, body) {
                Err(Stop::Break(left)) if left == label => return Ok(()),
                Err(Stop::Continue(again)) if again == label => {}
                other => other?,
            }
            if let LoopKind::TestLast(test) = kind
                && !self.holds(nested, test)?
            {
                return Ok(());
            }
        }
    }

    fn holds(&mut self, nested: &Structure, condition: Condition) -> Result<bool, Stop> {
        Ok(match nested.formula(condition) {
            Formula::Holds(node) => self.record("choose", node)? == 0,
            Formula::Fails(node) => self.record("choose", node)? != 0,
            Formula::And(left, right) => self.holds(nested, left)? && self.holds(nested, right)?,
            Formula::Or(left, right) => self.holds(nested, left)? || self.holds(nested, right)?,
        })
    }
}

/// Any graph, with nested ranges of its nodes protected. An edge that would enter a range in the
/// middle enters at its start.
fn programs() -> impl Strategy<Value = Program> {
    (1..16usize).prop_flat_map(|count| {
        let targets = move |size| prop::collection::vec(0..count, size);
        let node = prop_oneof![
            5 => (Just(NodeKind::Statements), targets(1..3)),
            1 => (Just(NodeKind::Statements), targets(0..1)),
            4 => (Just(NodeKind::Test), targets(2..3)),
            1 => (Just(NodeKind::Switch), targets(1..5)),
        ];
        let borders = prop::collection::vec(0..count, 0..6);
        (prop::collection::vec(node, count), borders)
            .prop_map(|(nodes, borders)| protect(nodes, borders))
    })
}

fn protect(mut nodes: Vec<(NodeKind, Vec<usize>)>, mut borders: Vec<usize>) -> Program {
    borders.sort_unstable();
    let (starts, ends) = borders.split_at(borders.len() / 2);
    let mut regions = Regions::default();
    let mut parent = None;
    for (&start, &end) in starts.iter().zip(ends.iter().rev()) {
        let region = regions.protect(parent, Node::new(start));
        parent = Some(region);
        for (node, (_, targets)) in nodes.iter_mut().enumerate() {
            if (start..=end).contains(&node) {
                regions.place(Node::new(node), region);
            } else {
                targets
                    .iter_mut()
                    .filter(|to| (start..=end).contains(to))
                    .for_each(|to| *to = start);
            }
        }
    }
    Program { regions, ..Program::new(nodes) }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_path_is_kept(program in programs(), choices in prop::collection::vec(0..12usize, 200)) {
        let nested = program.nested();
        for choices in choices.chunks(40) {
            let start = || Run { program: &program, choices: choices.iter(), events: Vec::new(), region: None };
            let (mut before, mut after) = (start(), start());
            prop_assert!(matches!(before.graph(program.graph.entry()), Err(Stop::Ended)));
            prop_assert!(matches!(after.body(&nested, nested.root()), Err(Stop::Ended)));
            prop_assert_eq!(before.events, after.events);
        }
    }
}
