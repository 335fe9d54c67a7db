//! `x += y`, `x++`, and assignments whose value is used.

use ilkit_types::Type;

use super::Body;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{Width, fits, is_float, is_small, widens};
use crate::typing::elements_in;

/// `x = x + y` becomes `x += y`.
pub(super) fn update(body: &mut Body, _: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    make_update(body.cx, next)?;
    next.args[0].args.iter().for_each(|operand| forget(&mut body.usage, operand));
    Some(())
}

fn forget(usage: &mut Usage, dropped: &Expr) {
    dropped.walk(&mut |node| node.as_var().into_iter().for_each(|var| usage[var].drop_read()));
}

pub(crate) fn make_update(cx: &Context, assignment: &mut Expr) -> Option<()> {
    let (Kind::Assign, [place, value]) = (&assignment.kind, &mut assignment.args[..]) else {
        return None;
    };
    let old = old_value(cx, place.ty, value, |old| is_same_place(cx, place, old))?;
    *old = Expr::leaf(Kind::Subject, place.ty);
    assignment.kind = Kind::Update(Yields::New);
    Some(())
}

/// `t = x; x = t + 1;` becomes `t = x++;`.
pub(super) fn post_increment(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let cx = body.cx;
    if next.kind != Kind::Assign || !is_step(cx, &next.args[1]) {
        return None;
    }
    let (var, read) = done.last()?.as_store()?;
    let [place, value] = &mut next.args[..] else { return None };
    if !body.is_single(var) || body.variables[var].ty != place.ty || !is_same_place(cx, place, read)
    {
        return None;
    }
    let is_stack = body.is_stack(var);
    let old = old_value(cx, place.ty, value, |old| old.is_var(var) || is_stack && old == place)?;
    if old.is_var(var) {
        body.usage[var].drop_read();
    }
    *old = Expr::leaf(Kind::Subject, place.ty);
    place.args.iter().for_each(|operand| forget(&mut body.usage, operand));
    done.pop();
    next.kind = Kind::Update(Yields::Old);
    *next = body.variables.store(var, next.take());
    Some(())
}

/// `x = t; f(t);` becomes `f(x = t);`, where that is all that `t` is for.
pub(super) fn use_assignment(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let [.., first, assignment] = &done[..] else { return None };
    let (var, value) = first.as_store()?;
    let (Kind::Assign, [place, assigned]) = (&assignment.kind, &assignment.args[..]) else {
        return None;
    };
    if !assigned.is_var(var)
        || !body.is_single(var)
        || body.usage[var].loads != 2
        || place.ty != assigned.ty
    {
        return None;
    }
    let is_update = || value.any(|node| is_same_place(body.cx, place, node));
    if !(body.is_stack(var) || matches!(value.kind, Kind::Delegate(_)) || is_update()) {
        return None;
    }
    let Found { parent, index } =
        find_early(next, assignment, body.variables, |node| node.is_var(var))?;
    if parent.kind == Kind::Address {
        return None;
    }
    parent.args[index] = done.pop()?;
    body.variables[var].origin = Origin::Stack;
    body.usage[var].drop_read();
    Some(())
}

/// Whether the new value of an update is one more or one less than the old.
pub(crate) fn is_step(cx: &Context, value: &Expr) -> bool {
    match value.kind {
        Kind::Convert(..) | Kind::Cast(_) => is_step(cx, &value.args[0]),
        Kind::Binary(Arithmetic { operator: Operator::Add | Operator::Subtract, .. }) => {
            let amount =
                cx.pointee(value.ty).and_then(|target| elements_in(cx, &value.args[1], target));
            let amount = amount.as_ref().unwrap_or(&value.args[1]);
            amount.kind == Kind::Int(1) || amount.kind == Kind::Float(1f64.to_bits())
        }
        Kind::Call(target) => {
            matches!(cx.method_name(target.method), "op_Increment" | "op_Decrement")
        }
        _ => false,
    }
}

/// Whether the one is written and the other read, with nothing between that could tell.
fn is_same_place(cx: &Context, written: &Expr, read: &Expr) -> bool {
    let is_same_kind = match (&written.kind, &read.kind) {
        (Kind::Property(setter), Kind::Property(getter)) => {
            let key = |it: &Target| {
                let owner = cx.accessor(it.method).map(|accessor| cx.accessed_name(accessor));
                (
                    owner,
                    cx.method(it.method).owner,
                    it.constrained,
                    it.is_virtual && cx.method(it.method).is_virtual(),
                )
            };
            key(setter) == key(getter)
        }
        _ => written.is_place() && written.kind == read.kind,
    };
    let has_effect = |node: &Expr| {
        use Kind::*;
        !node.is_constant()
            && !matches!(
                node.kind,
                Var(_) | Field(_) | Element | Deref | Address | Binary(_) | Convert(..) | Length
            )
    };
    is_same_kind
        && written.ty == read.ty
        && written.args == read.args
        && !read.args.iter().any(|it| it.any(has_effect))
}

/// The operand of `value` that is the old value, if C# has a compound assignment that computes it.
fn old_value<'e>(
    cx: &Context,
    ty: Type,
    value: &'e mut Expr,
    is_old: impl Fn(&Expr) -> bool,
) -> Option<&'e mut Expr> {
    let number = cx.number(ty);
    let is_narrowed = matches!(value.kind, Kind::Convert(_, Overflow::Wraps))
        && value.ty == ty
        && number.is_some_and(is_small);
    let is_delegate = matches!(value.kind, Kind::Cast(_)) && value.ty == ty && cx.is_delegate(ty);
    let operation = if is_narrowed || is_delegate { &mut value.args[0] } else { value };
    if !is_old(operation.args.first()?) {
        return None;
    }
    let is_compound = match (&operation.kind, number) {
        (Kind::Call(target), _) if is_delegate => {
            let joins = ["Combine", "Remove"]
                .iter()
                .any(|name| cx.is_method(target.method, "Delegate", name));
            joins && operation.args.len() == 2 && operation.args[1].ty == ty
        }
        (Kind::Call(target), None) => {
            let signature = cx.signature(target.method);
            let symbol = crate::operators::of(cx, target.method).filter(|it| it.is_compound());
            symbol.is_some() && signature.returns == ty && signature.parameters[0] == ty
        }
        (Kind::Concat, _) => ty == Type::STRING,
        (Kind::Binary(Arithmetic { overflow: Overflow::Throws, .. }), _) => false,
        (Kind::Binary(_), None) => {
            operation.ty == ty
                && cx
                    .pointee(ty)
                    .is_some_and(|it| elements_in(cx, &operation.args[1], it).is_some())
        }
        (&Kind::Binary(Arithmetic { operator, .. }), Some(number)) => {
            let right = &operation.args[1];
            let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
            let is_signless =
                !matches!(operator, Operator::Divide | Operator::Remainder | Operator::ShiftRight);
            let is_alike = cx
                .number(operation.ty)
                .is_some_and(|it| Width::of(it) == Width::of(number) && !is_float(it));
            if is_narrowed {
                let is_narrow = |it: &Expr| it.ty.primitive().is_some_and(|it| widens(it, number));
                let right_fits =
                    right.as_int().map_or_else(|| is_narrow(right), |bits| fits(number, bits));
                let takes_number = ty != Type::CHAR
                    || right.as_int() == Some(1)
                        && matches!(operator, Operator::Add | Operator::Subtract);
                operation.ty == Type::INT32
                    && ty != Type::BOOL
                    && takes_number
                    && (is_shift || right_fits)
            } else if is_signless
                && is_alike
                && ty.primitive().is_some()
                && !is_small(number)
                && !is_float(number)
            {
                operation.ty = ty;
                true
            } else {
                operation.ty == ty
            }
        }
        _ => false,
    };
    is_compound.then(|| &mut operation.args[0])
}
