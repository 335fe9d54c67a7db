//! Small rewrites that make a statement what a person would write. Each keeps its meaning.

use std::mem::take;

use ilkit_diagnostic::Span;

use crate::model::names::is_temporary;
use crate::model::visit::{Access, Visitor, contains, walk_expression};
use crate::model::{
    BinaryOp, Block, BlockKind, Connective, Expr, ExprKind, Loop, LoopKind, Operator, Statement,
    UnaryOp, diverges,
};

/// The blocks of which exactly one ends `expr`, if it is that kind of expression.
pub(super) fn branches(expr: &mut Expr) -> Vec<&mut Block> {
    match &mut expr.kind {
        ExprKind::If { then, otherwise: Some(otherwise), .. } => vec![then, otherwise],
        ExprKind::Match(_, arms) => arms.iter_mut().map(|arm| &mut arm.body).collect(),
        ExprKind::Block(BlockKind::Labelled(_), _) => Vec::new(),
        ExprKind::Block(_, body) => vec![body],
        _ => Vec::new(),
    }
}

/// Whether the last thing that `expr` does, on every path that ends, is to assign to `name`.
pub(super) fn ends_by_assigning(expr: &mut Expr, name: &str) -> bool {
    let ends_so = |branch: &mut Block| {
        if diverges(branch) || branch.last().is_some_and(|last| last.assigns(name)) {
            return true;
        }
        match branch.last_mut() {
            Some(Statement::Expr { expr, has_semicolon: false }) => ends_by_assigning(expr, name),
            _ => false,
        }
    };
    let branches = branches(expr);
    !branches.is_empty() && branches.into_iter().all(ends_so)
}

/// Makes what `block` last assigns to `name` its value.
pub(super) fn yield_last(block: &mut Block, name: &str) {
    if let Some(value) =
        block.pop_if(|last| last.assigns(name)).and_then(Statement::into_assigned_value)
    {
        block.push(value.tail());
    } else if let Some(Statement::Expr { expr, has_semicolon: false }) = block.last_mut() {
        branches(expr).into_iter().for_each(|branch| yield_last(branch, name));
    }
}

/// `if c { t = a } else { t = b }` becomes `t = if c { a } else { b }`, for a temporary.
pub(super) fn valued_statement(mut expr: Expr) -> Statement {
    let assigned = branches(&mut expr)
        .iter()
        .find_map(|branch| Some(branch.last()?.as_assignment()?.0.to_owned()));
    match assigned {
        Some(name) if is_temporary(&name) && ends_by_assigning(&mut expr, &name) => {
            yielding(expr, &name)
        }
        _ => expr.statement(),
    }
}

/// `name = expr`, where the branches of `expr` assigned to `name`.
pub(super) fn yielding(mut expr: Expr, name: &str) -> Statement {
    match &mut expr.kind {
        ExprKind::If { then: body, otherwise: None, .. } | ExprKind::Block(_, body) => {
            yield_last(body, name)
        }
        _ => branches(&mut expr).into_iter().for_each(|branch| yield_last(branch, name)),
    }
    Expr::name(name, expr.span).assign(None, expr)
}

pub(super) fn into_expression(mut block: Block, span: Span) -> Expr {
    match &mut block[..] {
        [Statement::Expr { expr, has_semicolon: false }] => expr.take(),
        _ => Expr::block(block, span),
    }
}

/// Only equality has an exact opposite: with a NaN, `a < b` and `a >= b` both fail.
pub(super) fn negated(mut condition: Expr) -> Expr {
    use BinaryOp::*;
    match &mut condition.kind {
        ExprKind::Apply(Operator::Unary(UnaryOp::Not), operands) => return operands.remove(0),
        ExprKind::Apply(Operator::Binary(operator), operands) => {
            let is_integer = |operand: &Expr| {
                operand.as_literal().is_some_and(|text| text.parse::<u128>().is_ok())
            };
            let is_ordered = operands.iter().any(is_integer);
            *operator = match *operator {
                Equal => NotEqual,
                NotEqual => Equal,
                Less if is_ordered => GreaterOrEqual,
                LessOrEqual if is_ordered => Greater,
                Greater if is_ordered => LessOrEqual,
                GreaterOrEqual if is_ordered => Less,
                _ => return condition.prefixed(UnaryOp::Not),
            };
        }
        _ => return condition.prefixed(UnaryOp::Not),
    }
    condition
}

/// Runs `otherwise`, which diverges, unless `condition` holds.
pub(super) fn unless(condition: Expr, otherwise: Block) -> Statement {
    match condition.kind {
        ExprKind::Matches(pattern, value) => Statement::Let {
            pattern: *pattern,
            value: Some(*value),
            otherwise: Some(otherwise),
            span: condition.span,
        },
        _ => negated(condition).choose(otherwise, None).statement(),
    }
}

/// A loop that runs `before`, and then ends unless `condition` holds.
pub(super) fn tested_loop(
    label: Option<String>,
    mut before: Block,
    condition: Expr,
    body: Block,
) -> Expr {
    let span = condition.span;
    let (kind, body) = if before.is_empty() {
        (LoopKind::While(condition), body)
    } else {
        before.push(unless(
            condition,
            vec![Expr::new(ExprKind::Break(None, None), span).statement()],
        ));
        before.extend(body);
        (LoopKind::Endless, before)
    };
    Expr::new(ExprKind::Loop(Box::new(Loop { label, kind, body })), span)
}

/// Rewrites what DTR can say of conditions and Rust cannot.
pub(super) fn settle_conditions(body: &mut Block) {
    Conditions { may_bind: false }.block(body);
}

struct Conditions {
    /// Whether the next expression is a condition, or a link of one.
    may_bind: bool,
}

impl Visitor for Conditions {
    fn expression(&mut self, expr: &mut Expr, access: Access) {
        let may_bind = take(&mut self.may_bind);
        match &mut expr.kind {
            ExprKind::Matches(..) if !may_bind => {
                *expr = as_boolean(expr.take());
                return self.expression(expr, access);
            }
            ExprKind::Logical(Connective::And, left, right) if may_bind => {
                self.condition(left);
                return self.condition(right);
            }
            ExprKind::Match(value, arms) => {
                self.expression(value, Access::Read);
                for arm in arms {
                    arm.guard.iter_mut().for_each(|guard| self.condition(guard));
                    self.block(&mut arm.body);
                }
                return;
            }
            ExprKind::If { .. } => self.may_bind = true,
            ExprKind::Loop(repeated) => self.may_bind = matches!(repeated.kind, LoopKind::While(_)),
            ExprKind::Apply(
                Operator::Binary(operator @ (BinaryOp::StrictAnd | BinaryOp::StrictOr)),
                operands,
            ) => {
                let connective =
                    if *operator == BinaryOp::StrictAnd { Connective::And } else { Connective::Or };
                let is_skippable = !contains(&mut operands[1], may_have_effect);
                if is_skippable {
                    *expr = operands[0].take().logical(connective, operands[1].take());
                }
            }
            _ => {}
        }
        walk_expression(self, expr, access);
    }
}

impl Conditions {
    fn condition(&mut self, condition: &mut Expr) {
        self.may_bind = true;
        self.expression(condition, Access::Read);
    }
}

/// `if let .. { true } else { false }`
pub(super) fn as_boolean(test: Expr) -> Expr {
    let [yes, no] = [true, false].map(|value| vec![Expr::literal(value, test.span).tail()]);
    test.choose(yes, Some(no))
}

/// Whether skipping this one operation could be noticed, if only by the lack of a panic.
fn may_have_effect(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Path(_) | ExprKind::Logical(..) => {
            false
        }
        ExprKind::Apply(Operator::Binary(operator), _) => {
            !operator.is_comparison()
                && !matches!(operator, BinaryOp::StrictAnd | BinaryOp::StrictOr)
        }
        ExprKind::Apply(Operator::Unary(operator), _) => *operator == UnaryOp::Negate,
        ExprKind::Apply(operator, _) => !matches!(operator, Operator::Field(_) | Operator::Cast(_)),
        _ => true,
    }
}
