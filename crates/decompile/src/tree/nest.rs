//! Has `flow` nest the blocks of a graph, and makes statements of the result.

use ilkit_flow::{self as flow, Formula, LoopKind, Node, NodeKind, Statement, Structure};
use ilkit_types::Type;
use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

pub(super) fn plan(graph: &Graph) -> Result<Structure> {
    let blocks = graph.blocks.iter().enumerate();
    let edges = blocks.flat_map(|(from, block)| {
        block.targets.iter().map(move |&to| (Node::new(from), Node::new(to)))
    });
    let kind = |block: &Block| match block.sole_condition() {
        Some(_) => NodeKind::Test,
        None if block.is_switch() => NodeKind::Switch,
        None => NodeKind::Statements,
    };
    let kinds: Vec<NodeKind> = graph.blocks.iter().map(kind).collect();
    let mut regions = flow::Regions::default();
    let mut ids = Vec::<flow::RegionId>::new();
    for region in &graph.regions {
        ids.push(match region.kind {
            RegionKind::Try => {
                regions.protect(region.parent.map(|parent| ids[parent]), Node::new(region.entry))
            }
            _ => regions.handle(ids[region.protected], Node::new(region.entry)),
        });
    }
    for (id, block) in graph.blocks.iter().enumerate() {
        block.region.into_iter().for_each(|region| regions.place(Node::new(id), ids[region]));
    }
    let nodes = flow::Graph::new(graph.blocks.len(), Node::new(0), edges);
    flow::structure(&nodes, &kinds, &regions)
        .map_err(|_| Failure::new("a jump enters the middle of a `try`"))
}

/// Nested statements, with the block that follows each label's statement, where that is plain.
pub(super) struct Nested {
    pub(super) body: Vec<Stmt>,
    pub(super) followers: FxHashMap<Label, BlockId>,
}

pub(super) fn nest(unit: &mut Unit, graph: Graph, plan: &Structure) -> Result<Nested> {
    let mut nester = Nester {
        unit,
        graph,
        plan,
        labels: FxHashMap::default(),
        followers: FxHashMap::default(),
        handler: None,
    };
    Ok(Nested { body: nester.body(plan.root())?, followers: nester.followers })
}

/// Each target of a switch with what leads to it, in the order of the code.
pub(super) fn cases_of(block: &Block) -> Vec<(BlockId, Vec<Pattern>)> {
    let mut pairs: Vec<(BlockId, &Pattern)> =
        block.targets.iter().copied().zip(&block.cases).collect();
    pairs.sort_by_key(|&(target, _)| target);
    let case = |group: &[(BlockId, &Pattern)]| {
        (group[0].0, group.iter().map(|pair| pair.1.clone()).collect())
    };
    pairs.chunk_by(|one, other| one.0 == other.0).map(case).collect()
}

struct Nester<'n, 'u> {
    unit: &'n mut Unit<'u>,
    graph: Graph,
    plan: &'n Structure,
    labels: FxHashMap<flow::Label, Label>,
    followers: FxHashMap<Label, BlockId>,
    /// The block that is the whole of the `finally` or `fault` in hand.
    handler: Option<Label>,
}

impl Nester<'_, '_> {
    fn label(&mut self, label: flow::Label) -> Label {
        *self.labels.entry(label).or_insert_with(|| self.unit.new_label())
    }

    fn body(&mut self, body: flow::Body) -> Result<Vec<Stmt>> {
        let statements = self.plan.statements(body);
        let mut list = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            self.add(statement, &mut list)?;
            if let Statement::Block { label, .. } | Statement::Loop { label, .. } = *statement
                && let Some(next) =
                    statements.get(index + 1).and_then(|next| self.first_block(next))
            {
                let label = self.label(label);
                self.followers.insert(label, next);
            }
        }
        Ok(list)
    }

    fn first_block(&self, statement: &Statement) -> Option<BlockId> {
        let mut condition = match *statement {
            Statement::Node(node) => return Some(node.index()),
            Statement::Block { body, .. } => {
                return self.first_block(self.plan.statements(body).first()?);
            }
            Statement::If { condition, .. } => condition,
            _ => return None,
        };
        loop {
            match self.plan.formula(condition) {
                Formula::Holds(node) | Formula::Fails(node) => return Some(node.index()),
                Formula::And(first, _) | Formula::Or(first, _) => condition = first,
            }
        }
    }

    fn add(&mut self, statement: &Statement, list: &mut Vec<Stmt>) -> Result<()> {
        let made = match *statement {
            Statement::Node(node) => {
                let block = &mut self.graph.blocks[node.index()];
                let tests = usize::from(block.targets.len() > 1 || block.is_switch());
                let statements = block.statements.drain(..block.statements.len() - tests);
                list.extend(statements.map(|statement| match self.handler {
                    Some(handler) if statement.kind == Kind::EndHandler => Stmt::Break(handler),
                    _ => Stmt::Expr(statement),
                }));
                return Ok(());
            }
            Statement::If { condition, then, otherwise } => Stmt::If {
                condition: self.condition(condition),
                then: self.body(then)?,
                otherwise: self.body(otherwise)?,
            },
            Statement::Switch { node, ref cases } => self.switch(node.index(), cases)?,
            Statement::Loop { label, kind, body } => {
                let body = self.body(body)?;
                let head = match kind {
                    LoopKind::TestFirst(condition) => Head::While(self.condition(condition)),
                    LoopKind::TestLast(condition) => Head::DoWhile(self.condition(condition)),
                    LoopKind::Endless => Head::Endless,
                };
                Stmt::Loop { label: self.label(label), head: Box::new(head), body }
            }
            Statement::Block { label, body } => {
                Stmt::Block { label: self.label(label), body: self.body(body)? }
            }
            Statement::Protected { ref parts } => self.protected(parts, list)?,
            Statement::Tangle { entry, ref pieces } => {
                let (label, mut body) = (self.unit.new_label(), self.body(entry)?);
                for &(start, piece) in pieces {
                    body.extend((!diverges(&body)).then_some(Stmt::Break(label)));
                    body.push(Stmt::Label(self.label(start), Direction::Any));
                    body.extend(self.body(piece)?);
                }
                Stmt::Block { label, body }
            }
            Statement::Break(label) => Stmt::Break(self.label(label)),
            Statement::Continue(label) => Stmt::Continue(self.label(label)),
            Statement::Goto(label) => Stmt::Goto(self.label(label)),
        };
        list.push(made);
        Ok(())
    }

    fn condition(&mut self, condition: flow::Condition) -> Expr {
        match self.plan.formula(condition) {
            Formula::Holds(node) => self.graph.blocks[node.index()].take_test(),
            Formula::Fails(node) => self.graph.blocks[node.index()].take_test().negated(),
            Formula::And(first, second) => self.condition(first).and(self.condition(second)),
            Formula::Or(first, second) => self.condition(first).or(self.condition(second)),
        }
    }

    fn switch(&mut self, id: BlockId, arms: &[flow::Case]) -> Result<Stmt> {
        let patterns = std::mem::take(&mut self.graph.blocks[id].cases);
        let mut cases = Vec::new();
        for arm in arms {
            let mut patterns: Vec<Pattern> =
                arm.successors.iter().map(|&it| patterns[it].clone()).collect();
            if patterns.contains(&Pattern::Default) {
                patterns = vec![Pattern::Default];
            }
            cases.push(Case { patterns, body: self.body(arm.body)? });
        }
        cases.sort_by_key(|case| case.patterns[0] == Pattern::Default);
        Ok(Stmt::Switch {
            label: self.unit.new_label(),
            value: self.graph.blocks[id].take_test(),
            cases,
        })
    }

    fn protected(
        &mut self,
        parts: &[(flow::RegionId, flow::Body)],
        before: &mut Vec<Stmt>,
    ) -> Result<Stmt> {
        let mut body = Vec::new();
        let mut catches = Vec::new();
        let mut finally = None;
        let mut filter = None;
        for &(region, part) in parts {
            match self.graph.regions[region.index()].kind {
                RegionKind::Try => body = self.body(part)?,
                RegionKind::Filter => {
                    let condition = as_condition(self.body(part)?);
                    filter =
                        Some(condition.ok_or_else(|| {
                            Failure::new("a filter does more than C# allows in one")
                        })?);
                }
                RegionKind::Catch(ty, exception) => catches.push(Catch {
                    ty,
                    exception: Some(exception),
                    filter: filter.take(),
                    body: self.body(part)?,
                }),
                RegionKind::Finally => finally = Some(self.handler(part)?),
                // C# has no `fault`. A filter can note the exception and let it go on.
                RegionKind::Fault => {
                    let variables = &mut self.unit.variables;
                    let flag = variables.add(Origin::Local, Type::BOOL);
                    variables[flag].name = Some("faulted".to_owned());
                    before.push(Stmt::Expr(variables.store(flag, Expr::bool(false))));
                    let filter = Some(variables.store(flag, Expr::bool(true)).negated());
                    let rethrow = vec![Stmt::Expr(Expr::effect(Kind::Throw, []))];
                    catches.push(Catch {
                        ty: Type::OBJECT,
                        exception: None,
                        filter,
                        body: rethrow,
                    });
                    finally = Some(vec![Stmt::when(variables.load(flag), self.handler(part)?)]);
                }
            }
        }
        Ok(Stmt::Try { body, catches, finally })
    }

    fn handler(&mut self, part: flow::Body) -> Result<Vec<Stmt>> {
        let label = self.unit.new_label();
        let outer = self.handler.replace(label);
        let body = self.body(part)?;
        self.handler = outer;
        Ok(vec![Stmt::Block { label, body }])
    }
}

/// Statements as a condition, which is the test that they end with or else true.
fn as_condition(statements: Vec<Stmt>) -> Option<Expr> {
    let part = |statement| match statement {
        Stmt::Expr(mut test) if test.kind == Kind::Test => test.args.pop(),
        Stmt::Expr(expr) if expr.ty != Type::VOID => {
            Some(Expr::new(Kind::Effect, Type::BOOL, [expr]))
        }
        Stmt::If { condition, then, otherwise } => {
            Some(conditional(condition, as_condition(then)?, as_condition(otherwise)?, Type::BOOL))
        }
        _ => None,
    };
    let parts: Vec<Expr> = statements.into_iter().map(part).collect::<Option<_>>()?;
    Some(parts.into_iter().reduce(Expr::and).unwrap_or_else(|| Expr::bool(true)))
}
