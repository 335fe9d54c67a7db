//! Builds the statements that a plan describes, innermost first.

use std::collections::LinkedList;
use std::mem::take;

use super::plan::{Placement, Plan};
use super::skeleton::{Ending, Skeleton};
use super::{Body, Case, Condition, Label, LoopKind, Statement, Structure};
use crate::Node;

pub(super) fn assemble(skeleton: Skeleton, plan: &Plan) -> Structure {
    let count = skeleton.graph.node_count();
    let mut assembler = Assembler {
        skeleton: &skeleton,
        plan,
        bodies: vec![Vec::new()],
        built: vec![Sequence::default(); count],
        is_broken_out_of: vec![false; count * 2],
        is_continued: vec![false; count],
    };
    for &node in plan.order.iter().rev() {
        assembler.built[node.index()] = assembler.node(node);
    }
    let whole = take(&mut assembler.built[skeleton.graph.entry().index()]);
    let root = assembler.seal(whole);
    Structure { bodies: assembler.bodies, formulas: skeleton.formulas, root }
}

const EMPTY: Body = Body(0);

impl Label {
    fn of_loop(header: Node) -> Self {
        Self(header.index() as u32 * 2)
    }

    /// For the block that ends just before `node`, or the piece of a tangle that starts with it.
    fn leading_to(node: Node) -> Self {
        Self(node.index() as u32 * 2 + 1)
    }
}

/// Statements that may yet grow at either end. The default is empty.
#[derive(Clone, Default)]
struct Sequence {
    /// Linked, so that joining two takes constant time.
    statements: LinkedList<Statement>,
    /// Whether control never reaches the end.
    diverges: bool,
    node_count: usize,
}

impl Sequence {
    fn jump(statement: Statement) -> Self {
        Self { statements: [statement].into(), diverges: true, node_count: 0 }
    }

    fn then(mut self, mut rest: Self) -> Self {
        self.statements.append(&mut rest.statements);
        Self { diverges: rest.diverges, node_count: self.node_count + rest.node_count, ..self }
    }
}

struct Assembler<'a> {
    skeleton: &'a Skeleton<'a>,
    plan: &'a Plan,
    bodies: Vec<Vec<Statement>>,
    /// The statements of each node and all that is placed by it, until they are used.
    built: Vec<Sequence>,
    /// By label.
    is_broken_out_of: Vec<bool>,
    /// By header.
    is_continued: Vec<bool>,
}

impl Assembler<'_> {
    fn node(&mut self, node: Node) -> Sequence {
        let is_header = self.plan.facts[node.index()].is_header;
        let has_statements = self.skeleton.has_statements(node);
        let mut rest = self.ending(node);
        let mut first_test = None;
        if is_header && !has_statements {
            first_test = self.loop_test(node, rest.statements.front());
            if first_test.is_some() {
                rest.statements.pop_front();
            }
        }
        let mut whole = self.follow(rest, Placement::After(node));
        whole.node_count += 1;
        if has_statements {
            whole.statements.push_front(Statement::Node(node));
        }
        if is_header {
            let repeated = self.repeat(node, first_test, whole);
            whole = self.follow(repeated, Placement::AfterLoop(node));
        }
        whole
    }

    fn ending(&mut self, node: Node) -> Sequence {
        match &self.skeleton.endings[node.index()] {
            Ending::Leave => Sequence { diverges: true, ..Sequence::default() },
            Ending::Jump(target) => self.edge(node, *target),
            &Ending::Branch(condition, [holds, fails]) => {
                let (then, otherwise) = (self.edge(node, holds), self.edge(node, fails));
                let positions = &self.skeleton.positions;
                if positions[holds.index()] <= positions[fails.index()] {
                    self.branch(condition, then, otherwise)
                } else {
                    self.branch(!condition, otherwise, then)
                }
            }
            Ending::Switch(cases) => {
                let arms = cases.iter().map(|&(target, _)| self.edge(node, target)).collect();
                self.choice(arms, |bodies| {
                    let cases = cases.iter().zip(bodies).map(|((_, successors), body)| Case {
                        successors: successors.clone(),
                        body,
                    });
                    Statement::Switch { node, cases: cases.collect() }
                })
            }
            Ending::Gate(parts) => {
                let arms = parts.iter().map(|&(_, entry)| self.edge(node, entry)).collect();
                self.choice(arms, |bodies| Statement::Protected {
                    parts: parts.iter().map(|&(region, _)| region).zip(bodies).collect(),
                })
            }
        }
    }

    /// What stands in place of an edge: its target, nothing, or a jump.
    fn edge(&mut self, from: Node, to: Node) -> Sequence {
        let facts = &self.plan.facts;
        let around = facts[from.index()].around_branch;
        let target = facts[to.index()];
        let leads_back = self.plan.dominators.dominates(to, from);
        if target.placement == Placement::Inline && !leads_back {
            return take(&mut self.built[to.index()]);
        }
        if around.next == Some(to) {
            return Sequence::default();
        }
        let precedes_target = |header: &Node| facts[header.index()].after_loop == Some(to);
        let label = match (around.innermost_loop.filter(precedes_target), target.placement) {
            (Some(header), _) => Label::of_loop(header),
            _ if leads_back => {
                self.is_continued[to.index()] = true;
                return Sequence::jump(Statement::Continue(Label::of_loop(to)));
            }
            _ if target.is_tangled => {
                return Sequence::jump(Statement::Goto(Label::leading_to(to)));
            }
            (None, placement @ Placement::AfterLoop(header))
                if precedes_target(&header) && self.plan.followers(placement).0.is_empty() =>
            {
                Label::of_loop(header)
            }
            _ => Label::leading_to(to),
        };
        self.is_broken_out_of[label.0 as usize] = true;
        Sequence::jump(Statement::Break(label))
    }

    /// An arm that never ends needs no `else`: the other arm follows it, which keeps nesting low.
    fn branch(&mut self, condition: Condition, then: Sequence, otherwise: Sequence) -> Sequence {
        let is_swapped = match (then.diverges, otherwise.diverges) {
            (true, true) => otherwise.node_count < then.node_count,
            (false, false) => then.statements.is_empty(),
            (_, only_otherwise) => only_otherwise,
        };
        let (condition, then, otherwise) =
            if is_swapped { (!condition, otherwise, then) } else { (condition, then, otherwise) };
        let (otherwise, after) = if then.diverges {
            (Sequence::default(), otherwise)
        } else {
            (otherwise, Sequence::default())
        };
        let statement =
            |bodies: Vec<Body>| Statement::If { condition, then: bodies[0], otherwise: bodies[1] };
        self.choice(vec![then, otherwise], statement).then(after)
    }

    /// A statement that ends whenever one of its arms does.
    fn choice(
        &mut self,
        arms: Vec<Sequence>,
        statement: impl FnOnce(Vec<Body>) -> Statement,
    ) -> Sequence {
        let diverges = arms.iter().all(|arm| arm.diverges);
        let node_count = arms.iter().map(|arm| arm.node_count).sum();
        let bodies = arms.into_iter().map(|arm| self.seal(arm)).collect();
        Sequence { statements: [statement(bodies)].into(), diverges, node_count }
    }

    /// Appends the nodes that have this placement.
    fn follow(&mut self, mut sequence: Sequence, placement: Placement) -> Sequence {
        let (pieces, rest) = self.plan.followers(placement);
        if !pieces.is_empty() {
            let built = pieces.iter().map(|piece| take(&mut self.built[piece.index()]));
            let arms = [sequence].into_iter().chain(built).collect();
            sequence = self.choice(arms, |bodies| {
                let labels = pieces.iter().map(|&piece| Label::leading_to(piece));
                let pieces = labels.zip(bodies[1..].iter().copied()).collect();
                Statement::Tangle { entry: bodies[0], pieces }
            });
        }
        for &follower in rest {
            let label = Label::leading_to(follower);
            if self.is_broken_out_of[label.0 as usize] {
                sequence =
                    self.choice(vec![sequence], |body| Statement::Block { label, body: body[0] });
            }
            sequence = sequence.then(take(&mut self.built[follower.index()]));
        }
        sequence
    }

    fn repeat(
        &mut self,
        header: Node,
        first_test: Option<Condition>,
        mut body: Sequence,
    ) -> Sequence {
        let last_test = self.loop_test(header, body.statements.back());
        let kind = match (first_test, last_test) {
            (Some(test), _) => LoopKind::TestFirst(test),
            (None, Some(test)) if !self.is_continued[header.index()] => {
                body.statements.pop_back();
                LoopKind::TestLast(test)
            }
            _ => LoopKind::Endless,
        };
        let label = Label::of_loop(header);
        let repeated =
            self.choice(vec![body], |body| Statement::Loop { label, kind, body: body[0] });
        Sequence { diverges: !self.is_broken_out_of[label.0 as usize], ..repeated }
    }

    /// If `statement` does nothing but leave this loop on a condition, the condition for going on.
    fn loop_test(&self, header: Node, statement: Option<&Statement>) -> Option<Condition> {
        let &Statement::If { condition, then, otherwise: EMPTY } = statement? else { return None };
        (self.bodies[then.0 as usize] == [Statement::Break(Label::of_loop(header))])
            .then_some(!condition)
    }

    fn seal(&mut self, sequence: Sequence) -> Body {
        if sequence.statements.is_empty() {
            return EMPTY;
        }
        self.bodies.push(sequence.statements.into_iter().collect());
        Body(self.bodies.len() as u32 - 1)
    }
}
