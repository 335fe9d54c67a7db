//! Gives each loose variable its `let`.

use std::mem::take;

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::Loose;
use crate::listing::raise::shapes;
use crate::model::names::is_temporary;
use crate::model::visit::{Access, Accesses, Visitor, contains, walk_expression};
use crate::model::{Binding, Block, Expr, ExprKind, Operator, Pattern, Statement, diverges};

/// With `fills`, a variable that may be used before it is assigned gets a value to start with.
pub(super) fn place(
    body: &mut Block,
    loose: &FxHashMap<String, Loose>,
    fills: bool,
    warnings: &mut Vec<Diagnostic>,
) {
    let mut survey = Survey {
        loose,
        path: Vec::new(),
        block_count: 0,
        loop_depth: 0,
        found: FxHashMap::default(),
    };
    survey.block(body);
    let mut found: Vec<(String, Mentions)> = survey.found.into_iter().collect();
    found.sort_by(|(a, first), (b, second)| (first.span, a).cmp(&(second.span, b)));
    for (name, mentions) in found.iter().filter(|(_, mentions)| mentions.starts_unset) {
        let message = format!("`{name}` is used before it has a value, so it starts at 0");
        warnings.push(Diagnostic::warning(message).at(mentions.span));
    }
    let mut placer =
        Placer { loose, fills, block_count: 0, waiting: FxHashMap::default(), unread: Vec::new() };
    for (name, mentions) in found {
        if mentions.reads == 0 && is_temporary(&name) {
            placer.unread.push(name);
        } else {
            let deepest = mentions.path.last().expect("the body holds every mention").position;
            placer.waiting.entry(deepest).or_default().push((name, mentions));
        }
    }
    placer.unread.sort_unstable();
    placer.block(body);
}

/// A statement: the number of its block in the order of the walk, and its place there.
type Position = (usize, usize);

#[derive(Clone, Copy)]
struct Step {
    position: Position,
    /// How many loops are around it.
    loop_depth: usize,
}

struct Mentions {
    /// The statements around the first mention, down to the last block that holds every mention.
    path: Vec<Step>,
    span: Span,
    starts_unset: bool,
    reads: usize,
    /// The statements around the first read.
    first_read: Option<Vec<Step>>,
    writes: usize,
    /// The most loops around any write.
    loop_depth: usize,
    /// A value of the type that it is first given.
    zero: Option<&'static str>,
}

impl Mentions {
    /// Whether the statement at the end of `path` reads the variable.
    fn is_read_at_once(&self) -> bool {
        let last = self.path.len() - 1;
        self.first_read
            .as_ref()
            .and_then(|read| read.get(last))
            .is_some_and(|step| step.position == self.path[last].position)
    }
}

struct Survey<'a> {
    loose: &'a FxHashMap<String, Loose>,
    path: Vec<Step>,
    block_count: usize,
    loop_depth: usize,
    found: FxHashMap<String, Mentions>,
}

impl Survey<'_> {
    fn note(&mut self, name: &str, access: Access, span: Span) {
        if !self.loose.contains_key(name)
            || (access == Access::Call && !self.found.contains_key(name))
        {
            return;
        }
        let mentions = self.found.entry(name.to_owned()).or_insert_with(|| Mentions {
            path: self.path.clone(),
            span,
            starts_unset: access != Access::Assign,
            reads: 0,
            first_read: None,
            writes: 0,
            loop_depth: 0,
            zero: None,
        });
        let shared =
            mentions.path.iter().zip(&self.path).take_while(|(a, b)| a.position.0 == b.position.0);
        mentions.path.truncate(shared.count());
        if access != Access::Assign {
            mentions.reads += 1;
            mentions.first_read.get_or_insert_with(|| self.path.clone());
        }
        if access >= Access::Update {
            mentions.writes += 1;
            mentions.loop_depth = mentions.loop_depth.max(self.loop_depth);
        }
    }
}

impl Visitor for Survey<'_> {
    fn block(&mut self, block: &mut Block) {
        self.block_count += 1;
        let number = self.block_count;
        for (index, statement) in block.iter_mut().enumerate() {
            self.path.push(Step { position: (number, index), loop_depth: self.loop_depth });
            self.statement(statement);
            self.path.pop();
            if let Some((name, value)) = statement.as_assignment()
                && let Some(mentions) = self.found.get_mut(name)
            {
                mentions.zero = mentions.zero.or_else(|| zero_like(value));
            }
        }
    }

    fn expression(&mut self, expr: &mut Expr, access: Access) {
        let is_loop = usize::from(matches!(expr.kind, ExprKind::Loop(_)));
        self.loop_depth += is_loop;
        walk_expression(self, expr, access);
        self.loop_depth -= is_loop;
    }

    fn mention(&mut self, expr: &mut Expr, access: Access) {
        self.note(expr.as_name().unwrap_or_default(), access, expr.span);
    }

    fn word(&mut self, word: &str, _: Access) {
        if let Some(span) = self.found.get(word).map(|mentions| mentions.span) {
            self.note(word, Access::Read, span);
        }
    }
}

fn zero_like(value: &Expr) -> Option<&'static str> {
    match &value.kind {
        ExprKind::Literal(text) if text.parse::<i128>().is_ok() => Some("0"),
        ExprKind::Literal(text) if text.parse::<f64>().is_ok() => Some("0.0"),
        ExprKind::Literal(text) if text.parse::<bool>().is_ok() => Some("false"),
        ExprKind::Literal(text) if text.starts_with('"') => Some("\"\""),
        ExprKind::Apply(Operator::Binary(operator), _) if operator.is_comparison() => Some("false"),
        ExprKind::Apply(Operator::Binary(_), operands) => operands.iter().find_map(zero_like),
        _ => None,
    }
}

struct Placer<'a> {
    loose: &'a FxHashMap<String, Loose>,
    fills: bool,
    block_count: usize,
    /// The variables to declare at each statement.
    waiting: FxHashMap<Position, Vec<(String, Mentions)>>,
    /// Temporaries that need no variable at all, in order.
    unread: Vec<String>,
}

impl Placer<'_> {
    /// Declares a variable in `statement`, or at the end of `before`, or leaves it to an outer block.
    fn declare(
        &mut self,
        name: String,
        mut mentions: Mentions,
        statement: &mut Statement,
        before: &mut Block,
    ) {
        let here = mentions.path[mentions.path.len() - 1];
        let is_initialized = !mentions.is_read_at_once() && always_assigns(statement, &name);
        if !is_initialized && here.loop_depth > 0 {
            // Its value may last from one turn to the next.
            mentions.path.retain(|step| step.loop_depth == 0);
            mentions.first_read = Some(mentions.path.clone());
            let outside = mentions.path[mentions.path.len() - 1].position;
            return self.waiting.entry(outside).or_default().push((name, mentions));
        }
        let Loose { ty, is_mut } = &self.loose[&name];
        let (value, absorbed) = match statement {
            Statement::Expr { expr, .. } if is_initialized => {
                take_initial_value(expr, &name).unzip()
            }
            _ => (None, None),
        };
        let is_filled = !is_initialized && (self.fills || mentions.starts_unset);
        let is_rewritten = mentions.writes + usize::from(is_filled) > absorbed.unwrap_or(1)
            || mentions.loop_depth > here.loop_depth;
        let binding = Binding { name, is_mut: *is_mut || is_rewritten, ..Binding::default() };
        let pattern = Pattern::Binding(binding).with_type(ty.clone());
        let span = mentions.span;
        match value {
            Some(value) => *statement = Statement::declare(pattern, value),
            None => {
                let value = is_filled.then(|| {
                    match mentions.zero.or(mentions.starts_unset.then_some("0")) {
                        Some(zero) => Expr::literal(zero, span),
                        None => Expr::call("Default::default", [], span),
                    }
                });
                before.push(Statement::Let { pattern, value, otherwise: None, span });
            }
        }
    }
}

impl Visitor for Placer<'_> {
    fn block(&mut self, block: &mut Block) {
        self.block_count += 1;
        let number = self.block_count;
        for (index, mut statement) in take(block).into_iter().enumerate() {
            self.statement(&mut statement);
            for (name, mentions) in self.waiting.remove(&(number, index)).unwrap_or_default() {
                self.declare(name, mentions, &mut statement, block);
            }
            let is_unread = |(name, _): (&str, _)| {
                self.unread.binary_search_by(|it| it.as_str().cmp(name)).is_ok()
            };
            if statement.as_assignment().is_some_and(is_unread) {
                block.extend(
                    statement
                        .into_assigned_value()
                        .map(|expr| Statement::Expr { expr, has_semicolon: true }),
                );
            } else {
                block.push(statement);
            }
        }
    }
}

/// Whether `statement` gives `name` a value on every path through it.
fn always_assigns(statement: &mut Statement, name: &str) -> bool {
    if statement.assigns(name) {
        return true;
    }
    let Statement::Expr { expr, .. } = statement else { return false };
    let branches = shapes::branches(expr);
    !branches.is_empty()
        && branches
            .into_iter()
            .all(|branch| diverges(branch) || branch.iter_mut().any(|it| always_assigns(it, name)))
}

/// The value that `expr` assigns to `name`, if it does nothing else with it, and in how many places.
fn take_initial_value(expr: &mut Expr, name: &str) -> Option<(Expr, usize)> {
    let mut writes = 0;
    Accesses(|used: &str, _| writes += usize::from(used == name)).expression(expr, Access::Read);
    if let ExprKind::Assign { value, .. } = &mut expr.kind {
        return (writes == 1).then(|| (value.take(), 1));
    }
    if !shapes::ends_by_assigning(expr, name) {
        return None;
    }
    let mut value = shapes::yielding(expr.clone(), name).into_assigned_value()?;
    (!contains(&mut value, |inner| inner.as_name() == Some(name))).then_some((value, writes))
}
