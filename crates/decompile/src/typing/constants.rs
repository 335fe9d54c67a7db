//! Constant expressions, which C# works out as it compiles, and refuses if they would throw.

use crate::context::Context;
use crate::ir::*;
use crate::numbers::{is_float, limits, value_in};

/// Makes an operand no constant, if C# would refuse the node or give it another value than .NET does.
pub(super) fn defer_to_run_time(cx: &Context, node: &mut Expr) {
    let is_whole = || cx.number(node.ty).is_some_and(|it| !is_float(it));
    let index = match node.kind {
        Kind::Binary(Arithmetic { operator: Operator::Divide | Operator::Remainder, .. }) => {
            (is_whole()
                && match folded(cx, &node.args[1]) {
                    Some(-1) => {
                        folded(cx, &node.args[0]) == cx.number(node.ty).map(|it| limits(it).0)
                    }
                    divisor => divisor == Some(0),
                })
            .then_some(1)
        }
        Kind::Cast(_) if cx.number(node.args[0].ty).is_some_and(is_float) => {
            (is_whole() && is_constant(&node.args[0])).then_some(0)
        }
        Kind::Binary(Arithmetic { overflow: Overflow::Throws, .. })
        | Kind::Cast(Overflow::Throws) => overflows(cx, node).then_some(0),
        Kind::NewArray | Kind::StackAlloc(_) => {
            node.args.iter().position(|it| folded(cx, it).is_some_and(|it| it < 0))
        }
        _ => None,
    };
    let operation = matches!(node.kind, Kind::Binary(_)).then_some(node.ty);
    if let Some(operand) = index.map(|index| &mut node.args[index]) {
        // As a constant it could be left for C# to convert.
        operand.ty = operation.filter(|_| operand.as_int().is_some()).unwrap_or(operand.ty);
        *operand = Expr::new(
            Kind::Helper(Helper::BitCast, Some((operand.ty, operand.ty))),
            operand.ty,
            [operand.take()],
        );
    }
}

fn is_constant(expr: &Expr) -> bool {
    match expr.kind {
        Kind::Binary(_) | Kind::Cast(_) | Kind::Negate | Kind::Complement => {
            expr.args.iter().rev().all(is_constant)
        }
        _ => expr.is_constant(),
    }
}

/// Whether it is a constant that C# would refuse, as out of range, unless told not to check.
pub(crate) fn overflows(cx: &Context, expr: &Expr) -> bool {
    let range = cx.number(expr.ty).filter(|&it| !is_float(it)).map(limits);
    folded(cx, expr)
        .zip(range)
        .is_some_and(|(value, (least, greatest))| value < least || value > greatest)
}

/// The value of a constant expression, before it is cut to its type.
fn folded(cx: &Context, expr: &Expr) -> Option<i128> {
    let operand = |index: usize| {
        let operand = &expr.args[index];
        Some(value_in(
            cx.number(operand.ty).filter(|&it| !is_float(it))?,
            folded(cx, operand)? as i64,
        ))
    };
    match expr.kind {
        Kind::Int(bits) => Some(value_in(cx.number(expr.ty)?, bits)),

        Kind::Cast(_) if matches!(expr.args[0].kind, Kind::Float(_)) => folded(cx, &expr.args[0]),
        Kind::Cast(_) => operand(0),
        Kind::Negate => Some(-operand(0)?),
        Kind::Complement => Some(value_in(cx.number(expr.ty)?, !operand(0)? as i64)),
        Kind::SizeOf(ty) => Some(cx.number(ty)?.fixed_size()? as i128),
        Kind::Binary(arithmetic) => {
            let (right, left) = (operand(1)?, operand(0)?);
            match arithmetic.operator {
                Operator::Add => Some(left + right),
                Operator::Subtract => Some(left - right),
                Operator::Multiply => Some(left.saturating_mul(right)),
                Operator::Divide => left.checked_div(right),
                Operator::Remainder => left.checked_rem(right),
                Operator::And => Some(left & right),
                Operator::Or => Some(left | right),
                Operator::Xor => Some(left ^ right),
                Operator::ShiftLeft | Operator::ShiftRight => {
                    let number = cx.number(expr.ty)?;
                    let count = right & (8 * number.fixed_size().unwrap_or(8) as i128 - 1);
                    let shifted = if arithmetic.operator == Operator::ShiftLeft {
                        left << count
                    } else {
                        left >> count
                    };
                    Some(value_in(number, shifted as i64))
                }
            }
        }
        _ => None,
    }
}
