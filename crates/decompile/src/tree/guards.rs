//! `using`, `lock` and `fixed`.

use ilkit_metadata::Comparison;

use super::jumps::is_jump;
use super::{Tree, apply};
use crate::context::Context;
use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

pub(super) fn find(unit: &mut Unit, function: &mut Function) -> Result<()> {
    apply(unit, function, |it| matches!(it, Stmt::Try { .. }), &[lift_last_jump, lock, using]);
    if !unit
        .variables
        .ids()
        .any(|var| unit.variables[var].is_pinned || unit.cx.is_pointer(unit.variables[var].ty))
    {
        return Ok(());
    }
    apply(unit, function, |it| pinned_by(it).is_some(), &[fixed]);
    let mut is_left = false;
    rewrite_lists(&mut function.body, &mut |list| {
        list.retain(|statement| statement.as_expr().is_none_or(|it| it.kind != Kind::Unpin));
        is_left |= list.iter().any(|statement| pinned_by(statement).is_some());
    });
    walk_exprs(&function.body, &mut |node| {
        is_left |= node.as_store().is_some_and(|(var, _)| unit.variables[var].is_pinned)
    });
    if is_left { Err(Failure::new("no `fixed` statement can hold what it pins")) } else { Ok(()) }
}

/// The body and the `finally` block of a `try` with no `catch`.
pub(super) fn as_try_finally(statement: &Stmt) -> Option<(&[Stmt], &[Stmt])> {
    match statement {
        Stmt::Try { body, catches, finally: Some(finally) } if catches.is_empty() => {
            Some((body, finally))
        }
        _ => None,
    }
}

pub(super) fn take_body(statement: &mut Stmt) -> Vec<Stmt> {
    match statement {
        Stmt::Try { body, .. } | Stmt::Guarded { body, .. } | Stmt::Loop { body, .. } => {
            std::mem::take(body)
        }
        _ => Vec::new(),
    }
}

/// `try { loop; jump; } finally { .. }` has the jump after it, so that the loop may be a `foreach`.
fn lift_last_jump(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let ([Stmt::Loop { .. }, jump], _) = as_try_finally(&list[index])? else { return None };
    if !is_jump(jump) {
        return None;
    }
    let Stmt::Try { body, .. } = &mut list[index] else { return None };
    let jump = body.pop()?;
    list.insert(index + 1, jump);
    Some(index)
}

/// `o = x; taken = false; try { Monitor.Enter(o, ref taken); .. } finally { if (taken) Monitor.Exit(o); }`
fn lock(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let (cx, start) = (tree.cx, index.checked_sub(2)?);
    let (body, [finally]) = as_try_finally(&list[index])? else { return None };
    let (object, value) = list[start].as_store()?;
    let (taken, initial) = list[start + 1].as_store()?;
    let [entered, flag] = cx.call_to(body.first()?.as_expr()?, "Monitor", "Enter")? else {
        return None;
    };
    let (condition, [exit]) = finally.as_plain_if()? else { return None };
    let [exited] = cx.call_to(exit.as_expr()?, "Monitor", "Exit")? else { return None };
    let is_shape = entered.is_var(object)
        && exited.is_var(object)
        && initial.is_zero()
        && flag.as_var_or_address() == Some(taken)
        && condition.is_var(taken);
    let is_own = |var| tree.usage[var].total() == 3 && tree.variables[var].origin == Origin::Local;
    // C# has another meaning for `lock` on this one class.
    if !is_shape || !is_own(object) || !is_own(taken) || cx.is_system(value.ty, "Lock") {
        return None;
    }
    let resource = value.clone();
    let body = take_body(&mut list[index]).split_off(1);
    list.splice(start..=index, [Stmt::Guarded { guard: Guard::Lock, resource, body }]);
    Some(start + 1)
}

/// Whether a statement is `var.Dispose();` as `using` calls it.
fn disposes(cx: &Context, statement: &Stmt, var: Var) -> bool {
    let Some(call @ Expr { kind: Kind::Call(target), args, .. }) = statement.as_expr() else {
        return false;
    };
    let is_own_method =
        cx.is_byref_like(cx.method(target.method).owner) && cx.is_named(target.method, "Dispose");
    (cx.call_to(call, "IDisposable", "Dispose").is_some() || is_own_method)
        && matches!(&args[..], [receiver] if receiver.unboxed().as_var_or_address() == Some(var))
}

/// `r = x; try { .. } finally { if (r != null) r.Dispose(); }`
fn using(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let (cx, start) = (tree.cx, index.checked_sub(1)?);
    let (_, [finally]) = as_try_finally(&list[index])? else { return None };
    let (var, value) = list[start].as_store()?;
    let ty = tree.variables[var].ty;
    let is_shape = match finally.as_plain_if() {
        Some((condition, [call])) => {
            condition.as_null_test(Comparison::NotEqual).is_some_and(|it| it.unboxed().is_var(var))
                && disposes(cx, call, var)
        }
        // A call on a box would dispose of a copy.
        _ => {
            cx.is_value_type(ty)
                && disposes(cx, finally, var)
                && finally.as_expr()?.args[0].kind == Kind::Address
        }
    };
    let is_disposable = cx.is_byref_like(ty)
        || cx.missing_for(ty).is_some()
        || cx.is_castable_in(tree.within, ty, cx.core_type("System", "IDisposable"));
    let is_raw =
        cx.input.options.keeps_raw_loops && cx.call_named(value, "GetEnumerator").is_some();
    let whole = &list[start..=index];
    if !is_shape
        || !is_disposable
        || is_raw
        || !tree.is_confined(var, whole)
        || !tree.can_be_read_only(var, whole)
    {
        return None;
    }
    let body = take_body(&mut list[index]);
    let Stmt::Expr(mut resource) = list.remove(start) else { return None };
    if count_mentions(&body, var) == 0
        && resource.args[1].ty == ty
        && tree.variables.is_temporary(var)
    {
        resource.become_operand(1);
    }
    list[start] = Stmt::Guarded { guard: Guard::Using, resource, body };
    Some(start + 1)
}

fn pinned_by(statement: &Stmt) -> Option<Var> {
    statement.as_store().filter(|(_, value)| value.kind == Kind::Pin).map(|(var, _)| var)
}

/// Everything from a pin to the last use of its pointer, or its release, is the body.
fn fixed(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let pointer = pinned_by(&list[index])?;
    let is_release = |statement: &Stmt| {
        statement.as_expr().is_some_and(|it| it.kind == Kind::Unpin && it.mentions(pointer))
    };
    let code = list.iter().rposition(|statement| !matches!(statement, Stmt::Function(..)))? + 1;
    let mut end =
        list[index..code].iter().position(is_release).map_or(code, |length| index + length);
    // Two that are released in the order of their pins still have to nest.
    while let Some(inner) = list[index + 1..end]
        .iter()
        .filter_map(pinned_by)
        .find(|&it| count_mentions(&list[end..code], it) > 0)
    {
        end = list[..code]
            .iter()
            .rposition(|it| count_mentions(std::slice::from_ref(it), inner) > 0)?
            + 1;
    }
    let has_label = list[index..end].iter().any(|statement| matches!(statement, Stmt::Label(..)));
    if Usage::of(&list[index..end])[pointer] != tree.usage[pointer] || has_label {
        return None;
    }
    let mut body: Vec<Stmt> = list.drain(index + 1..end).collect();
    let mut inner = 0;
    while inner < body.len() {
        inner = fixed(tree, &mut body, inner).unwrap_or(inner + 1);
    }
    let resource = list[index].as_expr()?.clone();
    list[index] = Stmt::Guarded { guard: Guard::Fixed, resource, body };
    Some(index + 1)
}
