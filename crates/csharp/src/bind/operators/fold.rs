//! Operators on constants (ECMA-334 12.23).

use std::cmp::Ordering;

use ilkit_diagnostic::Span;

use crate::bind::{Binder, Overflow};
use crate::bound::{BinaryOp, Expr, UnaryOp};
use crate::constant::{Constant, Decimal};
use crate::symbols::{Known, Type};

enum Fault {
    Overflow,
    DivisionByZero,
}

impl<'a> Binder<'a> {
    pub(super) fn fold_unary(
        &self,
        op: UnaryOp,
        operand: Expr<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let known = operand.ty.known()?;
        let value = match (op, operand.constant()?) {
            (UnaryOp::Plus, value) => value,
            (UnaryOp::Not, Constant::Bool(value)) => Constant::Bool(!value),
            (UnaryOp::Minus, Constant::F32(value)) => Constant::F32(-value),
            (UnaryOp::Minus, Constant::F64(value)) => Constant::F64(-value),
            (UnaryOp::Minus, Constant::Decimal(value)) => Constant::Decimal(-value),
            (UnaryOp::Minus, value) => {
                return self.folded_integer(Ok(-value.integer()?), operand.ty, span);
            }
            (_, _) if known == Known::UIntPtr => return None,
            (_, value) => Constant::wrapped(!value.integer()?, known)?,
        };
        Some(self.at(span).constant(value, operand.ty))
    }

    pub(super) fn fold_binary(
        &self,
        op: BinaryOp,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let (build, ty) = (self.at(span), left.ty);
        let (a, b) = (left.constant()?, right.constant()?);
        if op.is_comparison() {
            return Some(build.bool(holds(op, order(a, b))));
        }
        let value = match (a, b) {
            (Constant::Bool(a), Constant::Bool(b)) => {
                Constant::Bool(bitwise(op, a.into(), b.into()) != 0)
            }
            (Constant::F32(a), Constant::F32(b)) => {
                Constant::F32(float(op, a.into(), b.into()) as f32)
            }
            (Constant::F64(a), Constant::F64(b)) => Constant::F64(float(op, a, b)),
            (Constant::Decimal(a), Constant::Decimal(b)) => match decimal(op, a, b) {
                Ok(value) => Constant::Decimal(value),
                Err(fault) => return Some(self.report_fault(&fault, span)),
            },
            _ if op.is_shift() => shift(op, a.integer()?, b.integer()?, ty.known()?)?,
            _ => return self.folded_integer(integer(op, a.integer()?, b.integer()?), ty, span),
        };
        Some(build.constant(value, ty))
    }

    fn folded_integer(
        &self,
        exact: Result<i128, Fault>,
        ty: Type<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let known = ty.known()?;
        let value = match exact {
            Ok(exact) if self.env.overflow == Overflow::Unchecked && known.size().is_some() => {
                Constant::wrapped(exact, known)
            }
            Ok(exact) => Constant::fitted(exact, known),
            Err(fault) => return Some(self.report_fault(&fault, span)),
        };
        match value {
            Some(value) => Some(self.at(span).constant(value, ty)),
            // A native integer may be wide enough for it.
            None => known.size().map(|_| self.report_fault(&Fault::Overflow, span)),
        }
    }

    fn report_fault(&self, fault: &Fault, span: Span) -> Expr<'a> {
        match fault {
            Fault::Overflow => self.fail("CS0220", span, "this constant overflows its type"),
            Fault::DivisionByZero => self.fail("CS0020", span, "this divides by zero"),
        }
    }
}

fn order(a: Constant<'_>, b: Constant<'_>) -> Option<Ordering> {
    match (a, b) {
        (Constant::Decimal(a), Constant::Decimal(b)) => Some(a.cmp(&b)),
        (Constant::F32(_) | Constant::F64(_), _) => a.float()?.partial_cmp(&b.float()?),
        _ if a == b => Some(Ordering::Equal),
        _ => Some(a.integer()?.cmp(&b.integer()?)),
    }
}

fn holds(op: BinaryOp, order: Option<Ordering>) -> bool {
    order.map_or(op == BinaryOp::NotEqual, |order| match op {
        BinaryOp::Equal => order.is_eq(),
        BinaryOp::Less => order.is_lt(),
        BinaryOp::LessOrEqual => order.is_le(),
        BinaryOp::Greater => order.is_gt(),
        BinaryOp::GreaterOrEqual => order.is_ge(),
        _ => order.is_ne(),
    })
}

fn bitwise(op: BinaryOp, a: i128, b: i128) -> i128 {
    match op {
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        _ => a ^ b,
    }
}

fn integer(op: BinaryOp, a: i128, b: i128) -> Result<i128, Fault> {
    Ok(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        // Two large `ulong`s wrap to a negative number, which has the right low bits and fits no `ulong`.
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b).ok_or(Fault::DivisionByZero)?,
        BinaryOp::Remainder => a.checked_rem(b).ok_or(Fault::DivisionByZero)?,
        _ => bitwise(op, a, b),
    })
}

fn shift<'a>(op: BinaryOp, value: i128, count: i128, known: Known) -> Option<Constant<'a>> {
    let width = known.size()? as i128 * 8;
    let count = count & (width - 1);
    let shifted = match op {
        BinaryOp::ShiftLeft => value << count,
        BinaryOp::ShiftRight => value >> count,
        _ => (value & ((1 << width) - 1)) >> count,
    };
    Constant::wrapped(shifted, known)
}

fn float(op: BinaryOp, a: f64, b: f64) -> f64 {
    let value = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        _ => a % b,
    };
    // .NET's NaN has its sign set, and the processor that compiles should make no difference.
    if value.is_nan() { f64::NAN.copysign(-1.0) } else { value }
}

fn decimal(op: BinaryOp, a: Decimal, b: Decimal) -> Result<Decimal, Fault> {
    let (value, least_scale) = match op {
        BinaryOp::Add => (a.checked_add(b), a.scale().max(b.scale())),
        BinaryOp::Subtract => (a.checked_sub(b), a.scale().max(b.scale())),
        BinaryOp::Multiply => (a.checked_mul(b), a.scale() + b.scale()),
        _ if b.is_zero() => return Err(Fault::DivisionByZero),
        BinaryOp::Divide => (
            a.checked_div(b).map(|quotient| quotient.normalize()),
            a.scale().saturating_sub(b.scale()),
        ),
        _ => (a.checked_rem(b), a.scale()),
    };
    let mut value = value.ok_or(Fault::Overflow)?;
    // .NET keeps trailing zeros, and they show when the number is printed.
    value.rescale(value.scale().max(least_scale.min(Decimal::MAX_SCALE)));
    Ok(value)
}
