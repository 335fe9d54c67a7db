//! The expression that chooses between two values: `?:`, `&&`, `||`, `??` or `?.`.

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::Body;
use crate::context::Context;
use crate::ir::*;
use crate::typing::is_plain_receiver;

/// Like [`conditional`], and knows the operators that test for null.
pub(super) fn choose(
    body: &Body,
    condition: Expr,
    mut then: Expr,
    mut otherwise: Expr,
    ty: Type,
) -> Expr {
    let found = presence_test(body.cx, &condition).and_then(|(var, holds_if_present)| {
        let (present, absent) = if holds_if_present {
            (&mut then, &mut otherwise)
        } else {
            (&mut otherwise, &mut then)
        };
        coalesce(body, var, present, absent, ty)
            .or_else(|| access_or(body, var, present, absent, ty))
    });
    found
        .or_else(|| user_logic(body.cx, &condition, &then, &mut otherwise))
        .unwrap_or_else(|| conditional(condition, then, otherwise, ty))
}

/// The variable that a condition tests for null, and whether it holds when that has a value.
pub(super) fn presence_test(cx: &Context, condition: &Expr) -> Option<(Var, bool)> {
    if condition.kind == Kind::Not {
        return presence_test(cx, &condition.args[0]).map(|(var, holds)| (var, !holds));
    }
    if let Some([receiver]) = cx.call_to(condition, "Nullable`1", "get_HasValue") {
        return Some((
            receiver.as_var_or_address().filter(|_| receiver.kind == Kind::Address)?,
            true,
        ));
    }
    let tested =
        |comparison, holds| Some((condition.as_null_test(comparison)?.unboxed().as_var()?, holds));
    tested(Comparison::NotEqual, true).or_else(|| tested(Comparison::Equal, false))
}

fn is_value_of(cx: &Context, value: &Expr, var: Var) -> bool {
    matches!(cx.call_to(value, "Nullable`1", "GetValueOrDefault"), Some([it]) if it.as_var_or_address() == Some(var))
}

fn coalesce(body: &Body, var: Var, present: &Expr, absent: &mut Expr, ty: Type) -> Option<Expr> {
    let is_same = present.is_var(var) && (present.ty == ty || body.cx.is_reference_type(ty));
    let is_unwrapped = is_value_of(body.cx, present, var) && present.ty == ty;
    (is_same || is_unwrapped)
        .then(|| Expr::new(Kind::Coalesce, ty, [body.variables.load(var), absent.take()]))
}

/// `t != null ? t.X : null` becomes `t?.X`, and with another default `t?.X ?? y`.
fn access_or(
    body: &Body,
    var: Var,
    present: &mut Expr,
    absent: &mut Expr,
    ty: Type,
) -> Option<Expr> {
    let cx = body.cx;
    let is_nullable = cx.nullable_underlying(ty).is_some();
    let is_wrapped = is_nullable && matches!(present.kind, Kind::New(_)) && present.args.len() == 1;
    let access = if is_wrapped { &mut present.args[0] } else { present };
    if cx.is_reference_type(access.ty) || is_nullable {
        let is_exact = !is_wrapped || cx.nullable_underlying(ty) == Some(access.ty);
        let ty = if is_nullable { ty } else { access.ty };
        return if_not_null(body, var, (absent.is_zero() && is_exact).then_some(access)?, ty);
    }
    if !body.is_stack(var) || access.ty != ty || !cx.is_value_type(ty) || cx.is_byref_like(ty) {
        return None;
    }
    let nullable = cx.instantiate(cx.core_type("System", "Nullable`1"), &[ty]);
    Some(Expr::new(Kind::Coalesce, ty, [if_not_null(body, var, access, nullable)?, absent.take()]))
}

/// `var?.rest`, if `access` is `var.rest`.
pub(super) fn if_not_null(body: &Body, var: Var, access: &mut Expr, ty: Type) -> Option<Expr> {
    if access.count_mentions(var) != 1
        || access.ty == body.cx.by_ref_to(body.cx.referent(access.ty).unwrap_or(Type::VOID))
    {
        return None;
    }
    let root = root_of(body, access, var)?;
    *root = Expr::leaf(Kind::Subject, root.ty);
    Some(Expr::new(Kind::IfNotNull, ty, [body.variables.load(var), access.take()]))
}

/// The start of a chain of members and elements, if that is the variable's value.
fn root_of<'e>(body: &Body, link: &'e mut Expr, var: Var) -> Option<&'e mut Expr> {
    let cx = body.cx;
    let is_link = match link.kind {
        Kind::Call(target) | Kind::Property(target) => {
            cx.signature(target.method).has_this && !cx.method_name(target.method).starts_with('<')
        }
        Kind::Field(_) | Kind::Length | Kind::IfNotNull => true,
        Kind::Element => cx.element(link.args[0].ty) == Some(link.ty),
        _ => false,
    };
    if !is_link || link.args.is_empty() || !is_plain_receiver(cx, body.within, link) {
        return None;
    }
    let mut receiver = &mut link.args[0];
    if receiver.kind == Kind::Address {
        receiver = &mut receiver.args[0];
    }
    let is_root =
        receiver.is_var(var) && cx.is_reference_type(receiver.ty) || is_value_of(cx, receiver, var);
    // `(a?.B).C` is not `a?.B.C`.
    if is_root {
        Some(receiver)
    } else if receiver.kind == Kind::IfNotNull {
        None
    } else {
        root_of(body, receiver, var)
    }
}

/// `false(t) ? t : t & y` becomes `t && y`, for a type with those operators.
fn user_logic(cx: &Context, condition: &Expr, then: &Expr, otherwise: &mut Expr) -> Option<Expr> {
    let (test, kept, combined) = match condition.kind {
        Kind::Not => (&condition.args[0], &*otherwise, then),
        _ => (condition, then, &*otherwise),
    };
    let pairs = [("op_False", "op_BitwiseAnd", Kind::And), ("op_True", "op_BitwiseOr", Kind::Or)];
    pairs.into_iter().find_map(|(tester, combiner, kind)| {
        let ([tested], [left, _]) =
            (cx.call_named(test, tester)?, cx.call_named(combined, combiner)?)
        else {
            return None;
        };
        (tested.as_var().is_some() && tested == kept && left == kept)
            .then(|| Expr::new(kind, combined.ty, combined.args.clone()))
    })
}
