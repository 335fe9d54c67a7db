//! The integers that must be known before the program runs: lengths and discriminants.

use ilkit_diagnostic::Span;

use super::declarations::Kind;
use super::program::{Env, Program};
use super::typed::{Callee, Node, Op};
use super::types::{Head, Ty};
use super::{Result, check, unsupported};
use crate::model::{BinaryOp, Expr, UnaryOp};

impl Program {
    /// The length of an array, as a type.
    pub(super) fn length(&mut self, length: &Expr, env: &Env) -> Result<Ty> {
        if let Some(parameter) = length.as_name().and_then(|name| env.get(name)) {
            return Ok(parameter.clone());
        }
        Ok(Head::Length(self.constant(length, &Ty::named("usize"), env)? as u64).ty())
    }

    pub(super) fn constant(&mut self, expr: &Expr, ty: &Ty, env: &Env) -> Result<i128> {
        if let Some(value) = expr.as_literal().and_then(|text| text.parse::<u32>().ok()) {
            return Ok(value.into());
        }
        let node = self.nested(env.span, |this| check::lone_expression(this, expr, ty, env))?;
        let what = "a length or a discriminant that takes more than arithmetic on constants";
        Ok(self.evaluate(&node, env.span)?.ok_or_else(|| unsupported(what, env.span))?)
    }

    /// The value of an integer expression, if it is arithmetic on constants that does not overflow.
    pub(super) fn evaluate(&mut self, node: &Node, span: Span) -> Result<Option<i128>> {
        let Some(Head::Integer(integer)) = node.ty.head() else { return Ok(None) };
        let mut operands = Vec::new();
        for child in &node.children {
            let Some(operand) = self.evaluate(child, span)? else { return Ok(None) };
            operands.push(operand);
        }
        let value = match (&node.op, &operands[..]) {
            (&Op::Integer { magnitude, is_negative }, _) => {
                i128::try_from(magnitude).ok().map(|it| if is_negative { -it } else { it })
            }
            (Op::Global(callee), _)
                if self.declarations[callee.declaration].kind == Kind::Constant =>
            {
                self.value_of_constant(callee, span)?
            }
            (Op::Cast, &[value]) => Some(value),
            (Op::Unary(UnaryOp::Negate), &[value]) => value.checked_neg(),
            (&Op::Binary(operator), &[left, right]) => apply(operator, left, right),
            _ => None,
        };
        Ok(value.filter(|value| integer.holds(value.unsigned_abs(), *value < 0)))
    }

    fn value_of_constant(&mut self, constant: &Callee, span: Span) -> Result<Option<i128>> {
        let constant = self.select(constant, span)?;
        if let Some(&known) = self.constants.get(&constant) {
            return Ok(known);
        }
        let value = self.nested(span, |this| {
            let body = this.body(&constant, span)?;
            this.evaluate(&body.value, span)
        })?;
        self.constants.insert(constant, value);
        Ok(value)
    }
}

fn apply(operator: BinaryOp, left: i128, right: i128) -> Option<i128> {
    let power = || 2i128.checked_pow(right.try_into().ok()?);
    match operator {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Subtract => left.checked_sub(right),
        BinaryOp::Multiply => left.checked_mul(right),
        BinaryOp::Divide => left.checked_div(right),
        BinaryOp::Remainder => left.checked_rem(right),
        BinaryOp::BitAnd => Some(left & right),
        BinaryOp::BitOr => Some(left | right),
        BinaryOp::BitXor => Some(left ^ right),
        BinaryOp::ShiftLeft => left.checked_mul(power()?),
        BinaryOp::ShiftRight => Some(left.div_euclid(power()?)),
        _ => None,
    }
}
