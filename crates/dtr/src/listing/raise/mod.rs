//! From instructions to a tree.
//!
//! Where a listing's scopes nest as blocks do, they become the blocks ([`scopes`]), so every value
//! is dropped where the source dropped it. Any other listing is a graph for `ilkit-flow` to nest
//! ([`graph`]). Either way, temporaries fold into expressions as statements are built ([`fold`]).

mod declare;
mod fold;
mod for_loops;
mod graph;
mod labels;
mod layout;
mod matches;
mod rename;
mod scopes;
mod shapes;
mod usage;

use ilkit_diagnostic::{Diagnostic, Span};

use super::{Action, AttemptStep, Instruction, ScopeId};
use crate::Result;
use crate::limit;
use crate::model::{Block, Expr, ExprKind, Function, Operator, Statement, mutability};
use fold::Folder;
use labels::Labels;
pub(crate) use layout::{END, Layout};

/// What a file leaves unsaid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    /// It is only instructions, in which any name starts at 0.
    pub(crate) is_bare: bool,
    /// It may leave `mut` off a parameter that needs it.
    pub(crate) omits_mut: bool,
}

/// Makes `lines` the body of `function`.
pub(crate) fn raise(
    function: &mut Function,
    lines: Vec<Instruction>,
    conventions: Conventions,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let mut raiser =
        Raiser { labels: Labels::avoiding(&lines), warnings, depth: 0, has_dispatch: false };
    function.body = raiser.body(lines, 0)?;
    let has_dispatch = raiser.has_dispatch;
    labels::label_crossings(&mut function.body, &mut raiser.labels);
    shapes::settle_conditions(&mut function.body);
    let undeclared = declare::declare(function, conventions, has_dispatch, warnings);
    // Needs every variable declared.
    mutability::add_missing(function);
    // Last, since the other passes rely on each variable having a name of its own.
    rename::restore_names(function, undeclared);
    Ok(())
}

/// What the bodies of a function and of its closures share.
struct Raiser<'a> {
    labels: Labels,
    warnings: &'a mut Vec<Diagnostic>,
    /// How many scopes and closures enclose what is being raised.
    depth: usize,
    has_dispatch: bool,
}

impl Raiser<'_> {
    fn descend(&mut self, span: Span) -> Result<()> {
        self.depth += 1;
        if self.depth > limit::DEEPEST { Err(limit::too_deep(span).into()) } else { Ok(()) }
    }

    /// The body of a function or a closure, which starts in the scope `entry`.
    fn body(&mut self, lines: Vec<Instruction>, entry: ScopeId) -> Result<Block> {
        let mut lines = join_attempts(self.join_closures(lines)?)?;
        let ends_in_value =
            lines.last().is_some_and(|line| line.hints.semicolon.is_none() && line.scope == entry);
        let layout = Layout::new(&lines, entry)?;
        let usage = usage::Usage::new(&mut lines);
        let depth = self.depth;
        let warning_count = self.warnings.len();
        let is_closure = entry != 0;
        let mut body = match scopes::nest(
            self,
            &mut lines,
            &layout,
            Folder::new(usage.clone(), is_closure),
        )? {
            Some(body) => body,
            None => {
                self.depth = depth;
                self.warnings.truncate(warning_count);
                graph::nest(self, &lines, &layout, Folder::new(usage, is_closure))?
            }
        };
        if ends_in_value
            && let Some(Statement::Expr {
                expr: Expr { kind: ExprKind::Return(value), .. }, ..
            }) = body.last_mut()
        {
            let value = value.take();
            body.pop();
            body.extend(value.map(|value| value.tail()));
        }
        Ok(body)
    }

    /// Makes each closure, with its lines, one instruction.
    fn join_closures(&mut self, lines: Vec<Instruction>) -> Result<Vec<Instruction>> {
        let mut joined = Vec::with_capacity(lines.len());
        let mut lines = lines.into_iter().peekable();
        while let Some(mut line) = lines.next() {
            if let Action::Closure { target, mut closure, scope } = line.action {
                let inner = std::iter::from_fn(|| lines.next_if(|inner| inner.scope != line.scope))
                    .collect();
                self.descend(line.span)?;
                closure.body = self.body(inner, scope)?;
                self.depth -= 1;
                line.action = Action::Run(
                    target.assign(None, Expr::new(ExprKind::Closure(Box::new(closure)), line.span)),
                );
            }
            joined.push(line);
        }
        Ok(joined)
    }
}

/// Makes the five lines of each `?` one instruction.
fn join_attempts(lines: Vec<Instruction>) -> Result<Vec<Instruction>> {
    let mut joined = Vec::with_capacity(lines.len());
    let mut lines = lines.into_iter();
    while let Some(mut line) = lines.next() {
        if let Action::Attempt { .. } = line.action {
            let rest: Vec<Instruction> = lines.by_ref().take(4).collect();
            line.action = Action::Run(attempt(&line, &rest).ok_or_else(|| {
                let note = "Rust can only say `is_failure`, a jump, `failure`, its `return` and \
                            `success` together and in that order";
                Diagnostic::error("this is part of a `?`, but the rest of it has changed")
                    .at(line.span)
                    .with_note(note)
            })?);
        }
        joined.push(line);
    }
    Ok(joined)
}

fn attempt(test: &Instruction, rest: &[Instruction]) -> Option<Statement> {
    let [jump, failure, exit, success] = rest else { return None };
    let Action::Attempt { step: AttemptStep::IsFailure, value, target: has_failed } = &test.action
    else {
        return None;
    };
    let step = |line: &'_ Instruction, expected| match &line.action {
        Action::Attempt { step, value: same, target }
            if *step == expected && same.is_same_as(value) =>
        {
            Some(target.clone())
        }
        _ => None,
    };
    let residual = step(failure, AttemptStep::Failure)?;
    let result = step(success, AttemptStep::Success)?;
    let Action::Jump { condition: Some(condition), scope } = &jump.action else { return None };
    let Action::Run(Statement::Expr {
        expr: Expr { kind: ExprKind::Return(Some(returned)), .. },
        ..
    }) = &exit.action
    else {
        return None;
    };
    let is_whole = condition.is_same_as(has_failed)
        && returned.is_same_as(&residual)
        && [jump.scope, failure.scope, exit.scope, success.scope]
            == [test.scope, *scope, *scope, test.scope];
    is_whole.then(|| result.assign(None, value.clone().then(Operator::Try)))
}
