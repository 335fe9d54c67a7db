//! Reads any listing as a flow graph, and has `ilkit-flow` nest it.
//!
//! Cycles with several ways in become a dispatch loop: a `match` on a variable, inside a `loop`.

use ilkit_diagnostic::Span;
use ilkit_flow::{
    self as flow, Body, Condition, Formula, Graph, Label, Node, NodeKind, Regions, Structure,
};
use rustc_hash::FxHashMap;

use super::fold::Folder;
use super::layout::{END, Layout};
use super::{Raiser, shapes};
use crate::Result;
use crate::listing::{Action, Construct, Instruction};
use crate::model::{
    Arm, Binding, Block, BlockKind, Connective, Expr, ExprKind, Loop, LoopKind, Pattern, Statement,
    diverges,
};

/// `lines` are not empty.
pub(super) fn nest(
    raiser: &mut Raiser,
    lines: &[Instruction],
    layout: &Layout,
    mut folder: Folder,
) -> Result<Block> {
    let steps = Steps::new(lines, layout);
    let (graph, members) = steps.basic_blocks();
    let nodes = members.iter().map(|members| BasicBlock::new(lines, members, &mut folder));
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    let kinds: Vec<NodeKind> = nodes.iter().map(BasicBlock::kind).collect();
    let structure = flow::structure(&graph, &kinds, &Regions::default())
        .expect("there are no regions to enter");
    let span = lines[0].span;
    let mut builder = Builder {
        raiser,
        structure: &structure,
        nodes,
        span,
        labels: FxHashMap::default(),
        pieces: FxHashMap::default(),
        innermost_loop: None,
    };
    let body = builder.block(structure.root())?;
    if lines.iter().any(|line| line.hints.opens == Some(Construct::Unsafe)) {
        return Ok(vec![Expr::new(ExprKind::Block(BlockKind::Unsafe, body), span).statement()]);
    }
    Ok(body)
}

/// The graph of single lines, in which the node past the last line is the function's end.
struct Steps(Graph);

impl Steps {
    fn new(lines: &[Instruction], layout: &Layout) -> Self {
        let node =
            |position: usize| Node::new(if position == END { lines.len() } else { position });
        let only_way_on = |position: usize| match &lines.get(position)?.action {
            Action::Label(_) => Some(layout.following[position]),
            action if !action.is_transfer() => None,
            action => action
                .condition()
                .is_none_or(|it| it.as_literal() == Some("true"))
                .then(|| layout.destinations[position]),
        };
        let arrivals = thread_jumps(lines.len(), only_way_on);
        let arrive = |position: usize| node(arrivals.get(position).copied().unwrap_or(END));
        let successors = |position: usize| match (&lines[position].action, only_way_on(position)) {
            (_, Some(next)) => vec![next],
            (Action::Run(statement), _) if diverges(std::slice::from_ref(statement)) => Vec::new(),
            (action, _) if action.is_transfer() => {
                vec![layout.destinations[position], layout.following[position]]
            }
            _ => vec![layout.following[position]],
        };
        let edges = (0..lines.len())
            .flat_map(|from| successors(from).into_iter().map(move |to| (node(from), arrive(to))));
        Self(Graph::new(lines.len() + 1, arrive(layout.first_in(layout.entry, 0)), edges))
    }

    /// The graph of basic blocks, and the lines of each.
    fn basic_blocks(&self) -> (Graph, Vec<Vec<usize>>) {
        let steps = &self.0;
        let mut reachable = steps.reverse_postorder();
        reachable.sort_unstable();
        let mut ways_in = vec![0; steps.node_count()];
        let mut leads = vec![false; steps.node_count()];
        leads[steps.entry().index()] = true;
        for &from in &reachable {
            for to in steps.successors(from) {
                ways_in[to.index()] += 1;
                leads[to.index()] |= ways_in[to.index()] > 1 || steps.successors(from).len() > 1;
            }
        }
        reachable.retain(|line| leads[line.index()]);
        let block_of = |line: &Node| Node::new(reachable.partition_point(|leader| leader < line));
        let (mut edges, mut members) = (Vec::new(), Vec::new());
        for leader in &reachable {
            let mut chain = vec![leader.index()];
            let mut last = *leader;
            while let &[next] = steps.successors(last)
                && !leads[next.index()]
            {
                chain.push(next.index());
                last = next;
            }
            edges.extend(steps.successors(last).iter().map(|to| (block_of(leader), block_of(to))));
            members.push(chain);
        }
        (Graph::new(reachable.len(), block_of(&steps.entry()), edges), members)
    }
}

/// For each line, the first that does something when control arrives there.
fn thread_jumps(count: usize, only_way_on: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
    let mut arrivals: Vec<Option<usize>> = vec![None; count];
    for start in 0..count {
        let (mut passed, mut position) = (Vec::new(), start);
        // A line that has been passed stands for itself, which ends a cycle of jumps.
        while arrivals.get(position) == Some(&None)
            && let Some(next) = only_way_on(position)
        {
            arrivals[position] = Some(position);
            passed.push(position);
            position = next;
        }
        let arrival = arrivals.get(position).copied().flatten().unwrap_or(position);
        passed.into_iter().for_each(|line| arrivals[line] = Some(arrival));
    }
    (0..).zip(arrivals).map(|(position, arrival)| arrival.unwrap_or(position)).collect()
}

struct BasicBlock {
    statements: Block,
    test: Option<Expr>,
}

impl BasicBlock {
    fn new(lines: &[Instruction], members: &[usize], folder: &mut Folder) -> Result<Self> {
        let (mut sequence, mut test) = (folder.begin(), None);
        for &position in members {
            let Some(line) = lines.get(position) else {
                let span = lines[lines.len() - 1].span;
                folder.push(
                    &mut sequence,
                    Expr::new(ExprKind::Return(None), span).statement(),
                    position,
                    span,
                )?;
                break;
            };
            match line.action.condition() {
                Some(condition) if condition.as_literal() == Some("true") => {}
                Some(condition) => test = Some(folder.head(&mut sequence, condition)),
                None => folder.run(&mut sequence, line, position)?,
            }
        }
        Ok(Self { statements: folder.finish(sequence), test })
    }

    /// A pattern's names would not be in scope if it were joined to other tests.
    fn kind(&self) -> NodeKind {
        let is_plain =
            self.test.as_ref().is_some_and(|test| !matches!(test.kind, ExprKind::Matches(..)));
        if is_plain && self.statements.is_empty() { NodeKind::Test } else { NodeKind::Statements }
    }
}

struct Builder<'a, 'b> {
    raiser: &'a mut Raiser<'b>,
    structure: &'a Structure,
    nodes: Vec<BasicBlock>,
    span: Span,
    /// The Rust labels that jumps have asked for.
    labels: FxHashMap<Label, String>,
    /// For each piece of a tangle, the label of its dispatch loop and its number.
    pieces: FxHashMap<Label, (String, usize)>,
    innermost_loop: Option<Label>,
}

impl Builder<'_, '_> {
    fn block(&mut self, body: Body) -> Result<Block> {
        self.raiser.descend(self.span)?;
        let mut block = Vec::new();
        for statement in self.structure.statements(body) {
            let kind = match *statement {
                flow::Statement::Node(node) => {
                    block.append(&mut self.nodes[node.index()].statements);
                    continue;
                }
                flow::Statement::If { condition, then, otherwise } => {
                    block.push(self.choice(condition, then, otherwise)?);
                    continue;
                }
                flow::Statement::Loop { label, kind, body } => self.repeat(label, kind, body)?,
                flow::Statement::Block { label, body } => {
                    let name = self.raiser.labels.fresh("skip");
                    self.labels.insert(label, name.clone());
                    ExprKind::Block(BlockKind::Labelled(name), self.block(body)?)
                }
                flow::Statement::Tangle { entry, ref pieces } => {
                    self.dispatch(&mut block, entry, pieces)?
                }
                flow::Statement::Break(label) => ExprKind::Break(self.label(label), None),
                flow::Statement::Continue(label) => ExprKind::Continue(self.label(label)),
                flow::Statement::Goto(piece) => {
                    let (label, number) = self.pieces[&piece].clone();
                    block.push(
                        Expr::name(state_of(&label), self.span)
                            .assign(None, Expr::literal(number, self.span)),
                    );
                    ExprKind::Continue(Some(label))
                }
                flow::Statement::Switch { .. } | flow::Statement::Protected { .. } => {
                    unreachable!("DTR has only two-way branches")
                }
            };
            block.push(Expr::new(kind, self.span).statement());
        }
        self.raiser.depth -= 1;
        Ok(block)
    }

    fn label(&mut self, label: Label) -> Option<String> {
        let is_needed = self.innermost_loop != Some(label);
        is_needed.then(|| {
            self.labels.entry(label).or_insert_with(|| self.raiser.labels.fresh("outer")).clone()
        })
    }

    fn condition(&mut self, condition: Condition) -> Result<Expr> {
        let mut test =
            |node: Node| self.nodes[node.index()].test.take().expect("each test is used once");
        let (connective, left, right) = match self.structure.formula(condition) {
            Formula::Holds(node) => return Ok(test(node)),
            Formula::Fails(node) => return Ok(shapes::negated(test(node))),
            Formula::And(left, right) => (Connective::And, left, right),
            Formula::Or(left, right) => (Connective::Or, left, right),
        };
        self.raiser.descend(self.span)?;
        let both = self.condition(left)?.logical(connective, self.condition(right)?);
        self.raiser.depth -= 1;
        Ok(both)
    }

    fn choice(&mut self, condition: Condition, then: Body, otherwise: Body) -> Result<Statement> {
        let is_negated = matches!(self.structure.formula(condition), Formula::Fails(_));
        let condition = self.condition(if is_negated { !condition } else { condition })?;
        let (then, otherwise) = (self.block(then)?, self.block(otherwise)?);
        let binds = matches!(condition.kind, ExprKind::Matches(..));
        let choice = match (is_negated, otherwise.is_empty()) {
            (true, true) if diverges(&then) => return Ok(shapes::unless(condition, then)),
            (true, true) if !binds => shapes::negated(condition).choose(then, None),
            (true, _) => condition.choose(otherwise, Some(then)),
            (false, has_no_else) => condition.choose(then, (!has_no_else).then_some(otherwise)),
        };
        Ok(shapes::valued_statement(choice))
    }

    fn repeat(&mut self, label: Label, kind: flow::LoopKind, body: Body) -> Result<ExprKind> {
        let outer = self.innermost_loop.replace(label);
        let mut body = self.block(body)?;
        self.innermost_loop = outer;
        let kind = match kind {
            flow::LoopKind::TestFirst(test) => LoopKind::While(self.condition(test)?),
            flow::LoopKind::TestLast(test) => {
                let leave = Expr::new(ExprKind::Break(None, None), self.span).statement();
                body.push(self.condition(!test)?.choose(vec![leave], None).statement());
                LoopKind::Endless
            }
            flow::LoopKind::Endless => LoopKind::Endless,
        };
        Ok(ExprKind::Loop(Box::new(Loop { label: self.labels.remove(&label), kind, body })))
    }

    /// Declares the state in `block`, and returns the loop.
    fn dispatch(
        &mut self,
        block: &mut Block,
        entry: Body,
        pieces: &[(Label, Body)],
    ) -> Result<ExprKind> {
        let (label, span) = (self.raiser.labels.fresh("dispatch"), self.span);
        self.raiser.has_dispatch = true;
        self.pieces.extend(
            (1..).zip(pieces).map(|(number, &(piece, _))| (piece, (label.clone(), number))),
        );
        let outer = self.innermost_loop.take();
        let mut arms = Vec::new();
        for (number, body) in
            [entry].into_iter().chain(pieces.iter().map(|&(_, body)| body)).enumerate()
        {
            let mut body = self.block(body)?;
            if !diverges(&body) {
                body.push(Expr::new(ExprKind::Break(None, None), span).statement());
            }
            let pattern = if number < pieces.len() {
                Pattern::Constant(number.to_string())
            } else {
                Pattern::Wildcard
            };
            arms.push(Arm { attributes: String::new(), pattern, guard: None, body });
        }
        self.innermost_loop = outer;
        let state = Binding { name: state_of(&label), is_mut: true, ..Binding::default() };
        let body = vec![
            Expr::new(ExprKind::Match(Box::new(Expr::name(&state.name, span)), arms), span)
                .statement(),
        ];
        block.push(Statement::declare(Pattern::Binding(state), Expr::literal(0, span)));
        Ok(ExprKind::Loop(Box::new(Loop { label: Some(label), kind: LoopKind::Endless, body })))
    }
}

/// The variable that says which piece a dispatch loop runs next.
fn state_of(label: &str) -> String {
    format!("{}_state", label.trim_start_matches('\''))
}
