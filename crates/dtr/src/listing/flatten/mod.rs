//! From a tree to instructions: one operation to a line, with temporaries between them.

mod control;
mod loops;
mod variables;

use std::mem::take;

use ilkit_diagnostic::{Diagnostic, Span};

use super::order::{EarlierOperands, Role, collect_slots, is_inline, is_operand_as};
use super::{Action, AttemptStep, Hints, Instruction, ScopeId};
use crate::Result;
use crate::model::visit::contains;
use crate::model::{
    BinaryOp, Block, BlockKind, Closure, Expr, ExprKind, Function, LoopKind, Operator, Pattern,
    Statement, names,
};
use variables::Variables;

/// Takes the body out of `function`, and gives each of its variables a name of its own.
pub(crate) fn flatten(function: &mut Function) -> Result<Vec<Instruction>> {
    let variables = Variables::of(function);
    let mut flattener = Flattener {
        lines: Vec::new(),
        scope: 0,
        last_scope: 0,
        variables,
        targets: Vec::new(),
        error: None,
    };
    flattener.returning(take(&mut function.body), function.output.is_some());
    flattener.error.map_or(Ok(flattener.lines), Err)
}

struct Flattener {
    lines: Vec<Instruction>,
    scope: ScopeId,
    last_scope: ScopeId,
    variables: Variables,
    /// What a `break` or `continue` here could mean, innermost last.
    targets: Vec<loops::Target>,
    error: Option<Box<Diagnostic>>,
}

impl Flattener {
    /// A line's id is its position, from 1.
    fn next_id(&self) -> u32 {
        self.lines.len() as u32 + 1
    }

    fn emit(&mut self, action: Action, span: Span) {
        self.emit_hinted(action, Hints::default(), span);
    }

    fn emit_hinted(&mut self, action: Action, hints: Hints, span: Span) {
        self.lines.push(Instruction {
            id: Some(self.next_id()),
            action,
            scope: self.scope,
            hints,
            span,
        });
    }

    fn run(&mut self, statement: Statement, span: Span) {
        self.emit(Action::Run(statement), span);
    }

    fn temporary(&mut self, purpose: &str, span: Span) -> Expr {
        Expr::name(self.variables.temporary(purpose), span)
    }

    /// Stores the result of one instruction's worth of work.
    fn store(&mut self, target: &Expr, operation: Expr) {
        let span = operation.span;
        self.run(target.clone().assign(None, operation), span);
    }

    fn spill(&mut self, purpose: &str, operation: Expr) -> Expr {
        let temporary = self.temporary(purpose, operation.span);
        self.store(&temporary, operation);
        temporary
    }

    /// The body of a function or a closure.
    fn returning(&mut self, mut body: Block, has_value: bool) {
        let value = if has_value { take_value(&mut body) } else { None };
        self.statements(body);
        if let Some(value) = value {
            let (span, value) = (value.span, self.operand(value, Role::Value));
            self.run(Expr::new(ExprKind::Return(Some(Box::new(value))), span).statement(), span);
        } else if let Some(Instruction {
            action: Action::Run(Statement::Expr { expr, .. }),
            hints,
            ..
        }) = self.lines.last_mut()
            && matches!(expr.kind, ExprKind::Return(_))
        {
            // Without this, the last `return` stands for the body's value.
            hints.semicolon = Some(true);
        }
    }

    /// Statements whose value goes to `result`, if there is one.
    fn yielding(&mut self, mut body: Block, result: Option<&Expr>) {
        let value = result.and_then(|result| Some((result, take_value(&mut body)?)));
        self.statements(body);
        if let Some((result, value)) = value {
            let operation = self.operation(value);
            self.store(result, operation);
        }
    }

    fn statements(&mut self, body: Block) {
        for statement in body {
            match statement {
                Statement::Let {
                    pattern, value: Some(value), otherwise: Some(otherwise), ..
                } => {
                    self.let_else(pattern, value, otherwise);
                }
                Statement::Let { pattern, value, otherwise, span } => {
                    let value = value.map(|value| self.bound_value(&pattern, value));
                    self.variables.note_type(&pattern, value.as_ref());
                    self.run(Statement::Let { pattern, value, otherwise, span }, span);
                }
                Statement::Expr { expr, has_semicolon } => self.effect(expr, has_semicolon),
                Statement::Item(ref item) => {
                    let span = item.span;
                    self.run(statement, span);
                }
                Statement::Attributes(_, span) => self.run(statement, span),
            }
        }
    }

    /// A pattern may bind parts of a place without reading the whole.
    fn bound_value(&mut self, pattern: &Pattern, value: Expr) -> Expr {
        let is_indexed = matches!(value.as_apply(), Some((Operator::Index, _)));
        if is_indexed && pattern.split_type().0.as_variable().is_none() {
            self.operand(value, Role::Place)
        } else {
            self.operation(value)
        }
    }

    /// An expression whose value is not wanted.
    fn effect(&mut self, mut expr: Expr, has_semicolon: bool) {
        let span = expr.span;
        let is_left_with_value = may_be_left_with_value(&mut expr);
        match expr.kind {
            ExprKind::Assign { place, operator, value } => {
                self.assignment(*place, operator, *value, span)
            }
            ExprKind::Break(label, value) => self.leave(label, value.map(|value| *value), span),
            ExprKind::Continue(label) => self.repeat(label, span),
            ExprKind::Return(value) => {
                let value = value.map(|value| Box::new(self.operand(*value, Role::Value)));
                self.run(Expr::new(ExprKind::Return(value), span).statement(), span);
            }
            ExprKind::If { .. } | ExprKind::Match(..) | ExprKind::Loop(_) | ExprKind::Block(..)
                if !is_left_with_value =>
            {
                self.construct(
                    expr,
                    None,
                    Hints { semicolon: has_semicolon.then_some(true), ..Hints::default() },
                );
            }
            _ => {
                let expr = self.operation(expr);
                self.run(Statement::Expr { expr, has_semicolon }, span);
            }
        }
    }

    /// The value comes first, as in Rust.
    fn assignment(&mut self, place: Expr, operator: Option<BinaryOp>, value: Expr, span: Span) {
        let (place, value) = if operator.is_none() && is_operand_as(&place, Role::Place) {
            let value = self.operation(value);
            // `a = a + b` must not be taken for `a += b`.
            match value.as_apply() {
                Some((Operator::Binary(_), [left, _])) if left.is_same_as(&place) => {
                    (place, self.spill("TEMP", value))
                }
                _ => (place, value),
            }
        } else if is_destructuring(&place) {
            (place, self.operation(value))
        } else {
            let mut both = vec![value, place];
            self.operands(&mut both, |position| [Role::Value, Role::Place][position]);
            (both.remove(1), both.remove(0))
        };
        self.run(place.assign(operator, value), span);
    }

    /// Reduces `expr` to an operand, or to one operation on operands.
    fn operation(&mut self, expr: Expr) -> Expr {
        self.operation_as(expr, Role::Value)
    }

    fn operation_as(&mut self, mut expr: Expr, role: Role) -> Expr {
        let span = expr.span;
        match expr.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Path(_) => expr,
            ExprKind::Apply(Operator::Try, mut operands) => self.attempt(operands.remove(0), span),
            ExprKind::Apply(ref operator, ref mut operands) => {
                self.operands(operands, |position| role.of_operand(operator, position));
                expr
            }
            ExprKind::Matches(pattern, value) => {
                Expr { span, ..self.operand(*value, Role::Place).matches(*pattern) }
            }
            ExprKind::Logical(connective, left, right) => self.logical(connective, *left, *right),
            ExprKind::Closure(closure) => self.closure(*closure, span),
            _ => {
                let result = self.temporary("VALUE", span);
                let hints =
                    Hints { yields: result.as_name().map(str::to_owned), ..Hints::default() };
                self.construct(expr, Some(&result), hints);
                result
            }
        }
    }

    fn operand(&mut self, expr: Expr, role: Role) -> Expr {
        let operation = self.operation_as(expr, role);
        if is_operand_as(&operation, role) { operation } else { self.spill("TEMP", operation) }
    }

    /// Reduces each to an operand, and copies those that a later one may change.
    fn operands(&mut self, operands: &mut [Expr], role: impl Fn(usize) -> Role) {
        let needs_work =
            |(position, operand): (usize, &Expr)| !is_operand_as(operand, role(position));
        let mut is_disturbed = Vec::new();
        if let Some(last @ 1..) = operands.iter().enumerate().rposition(needs_work) {
            is_disturbed.resize(last, false);
            let mut earlier = EarlierOperands::default();
            for (position, operand) in operands[..=last].iter_mut().enumerate() {
                earlier
                    .disturbed_by(operand, position)
                    .into_iter()
                    .for_each(|it| is_disturbed[it] = true);
                if let Some((operator, inner)) = operand.as_apply()
                    && !is_inline(operator, inner, role(position))
                {
                    continue;
                }
                let mut slots = Vec::new();
                collect_slots(operand, role(position), &mut slots);
                slots.iter().for_each(|slot| earlier.add(position, slot));
            }
        }
        for (position, operand) in operands.iter_mut().enumerate() {
            *operand = self.operand(operand.take(), role(position));
            if is_disturbed.get(position) == Some(&true) {
                self.copy(operand);
            }
        }
    }

    fn copy(&mut self, operand: &mut Expr) {
        match &mut operand.kind {
            ExprKind::Apply(Operator::Named(_) | Operator::Attributes(_), inner) => {
                self.copy(&mut inner[0])
            }
            _ => *operand = self.spill("TEMP", operand.take()),
        }
    }

    /// `value?`
    fn attempt(&mut self, value: Expr, span: Span) -> Expr {
        let value = self.operand(value, Role::Value);
        let take_step = |this: &mut Self, step, purpose| {
            let target = this.temporary(purpose, span);
            this.emit(Action::Attempt { step, value: value.clone(), target: target.clone() }, span);
            target
        };
        let has_failed = take_step(self, AttemptStep::IsFailure, "CONDITION");
        let scope = self.jump_to_new_scope(Some(has_failed), Hints::default(), span);
        self.within(scope, |this| {
            let failure = take_step(this, AttemptStep::Failure, "TEMP");
            this.run(Expr::new(ExprKind::Return(Some(Box::new(failure))), span).statement(), span);
        });
        take_step(self, AttemptStep::Success, "TEMP")
    }

    fn closure(&mut self, mut closure: Closure, span: Span) -> Expr {
        let target = self.temporary("CLOSURE", span);
        let scope = self.new_scope();
        let body = take(&mut closure.body);
        self.emit(Action::Closure { target: target.clone(), closure, scope }, span);
        let outer_targets = take(&mut self.targets);
        self.within(scope, |this| this.returning(body, true));
        self.targets = outer_targets;
        target
    }
}

/// Takes the last expression of `body`, unless it is of a kind that is always `()`.
fn take_value(body: &mut Block) -> Option<Expr> {
    let has_value = |statement: &mut Statement| match statement {
        Statement::Expr { expr, has_semicolon: false } => match &expr.kind {
            ExprKind::If { otherwise, .. } => otherwise.is_some(),
            ExprKind::Loop(repeated) => matches!(repeated.kind, LoopKind::Endless),
            ExprKind::Apply(Operator::Macro(name), _) => {
                !names::is_print_macro(name) && !names::is_panic_macro(name)
            }
            _ => true,
        },
        _ => false,
    };
    match body.pop_if(has_value)? {
        Statement::Expr { expr, .. } => Some(expr),
        _ => None,
    }
}

/// The value of a `break` needs somewhere to go, even if nothing uses it.
fn may_be_left_with_value(expr: &mut Expr) -> bool {
    let can_be_left = match &expr.kind {
        ExprKind::Loop(repeated) => matches!(repeated.kind, LoopKind::Endless),
        kind => matches!(kind, ExprKind::Block(BlockKind::Labelled(_), _)),
    };
    can_be_left && contains(expr, |inner| matches!(inner.kind, ExprKind::Break(_, Some(_))))
}

/// `(a, b) = ..` and its like stay whole, since their parts are places.
fn is_destructuring(place: &Expr) -> bool {
    matches!(
        place.as_apply(),
        Some((Operator::Tuple | Operator::Array | Operator::Call | Operator::Struct { .. }, _))
    )
}
