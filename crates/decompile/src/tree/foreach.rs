//! `foreach`, over an enumerator, an array of any rank, a string or a span.

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::guards::{as_try_finally, take_body};
use super::jumps::replace_jump;
use super::{Tree, apply};
use crate::Result;
use crate::context::Context;
use crate::ir::*;
use crate::unit::Unit;

pub(super) fn find(unit: &mut Unit, function: &mut Function) -> Result<()> {
    if !unit.cx.input.options.keeps_raw_loops {
        let is_wanted =
            |it: &Stmt| matches!(it, Stmt::Loop { .. } | Stmt::Try { .. } | Stmt::Guarded { .. });
        apply(unit, function, is_wanted, &[over_enumerator, over_indices, over_dimensions]);
    }
    Ok(())
}

fn over_enumerator(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let cx = tree.cx;
    let (start, store, repeated) = match &list[index] {
        Stmt::Guarded { guard: Guard::Using, resource, body } => (index, resource, &body[..]),
        other => {
            let store = list[index.checked_sub(1)?].as_expr()?;
            let (enumerator, _) = store.as_store()?;
            let is_disposable =
                cx.is_castable_in(tree.within, store.ty, cx.core_type("System", "IDisposable"))
                    || cx.is_byref_like(store.ty)
                        && cx.find_method(store.ty, "Dispose", &[]).is_some();
            let body = match as_try_finally(other) {
                Some((body, finally))
                    if !cx.is_sealed(store.ty) && disposes_if_it_can(cx, finally, enumerator) =>
                {
                    body
                }
                None if cx.is_sealed(store.ty) => std::slice::from_ref(other),
                _ => return None,
            };
            (index - 1, store, Some(body).filter(|_| !is_disposable)?)
        }
    };
    let (enumerator, source) = store.as_store()?;
    let [Stmt::Loop { label, head, body }] = repeated else { return None };
    let (Head::While(condition), Kind::Call(getter)) = (&**head, &source.kind) else { return None };
    let is_on_enumerator = |node: &Expr, name| {
        cx.receiver_of(node, name).and_then(Expr::as_var_or_address) == Some(enumerator)
    };
    let enumerator_type = store.ty;
    let is_current = |node: &Expr| match node.kind {
        Kind::Property(target) if is_on_enumerator(node, "get_Current") => {
            cx.method(target.method).owner == enumerator_type
                || !cx.declares(enumerator_type, "Current")
        }
        _ => false,
    };
    let is_source = cx.call_named(source, "GetEnumerator")?.len() == 1
        && cx.signature(getter.method).has_this
        && source.ty == store.ty;
    let is_base = !getter.is_virtual
        && cx.method(getter.method).is_virtual()
        && source.args.first()?.as_var().is_some_and(|it| {
            tree.variables[it].origin == Origin::This
                && cx.method(getter.method).owner != tree.variables[it].ty
        });
    if !is_source
        || is_base
        || !is_on_enumerator(condition, "MoveNext")
        || count_mentions(body, enumerator) != 1
        || start < index && !tree.is_confined(enumerator, &list[start..=index])
    {
        return None;
    }
    let (label, source) = (*label, source.clone());
    let repeated = match &mut list[index] {
        Stmt::Try { body, .. } | Stmt::Guarded { body, .. } => &mut body[0],
        other => other,
    };
    let Stmt::Loop { body, .. } = repeated else { return None };
    let item = take_item(tree, body, is_current)?;
    let body = take_body(repeated);
    list.splice(
        start..=index,
        [Stmt::Loop { label, head: Box::new(Head::Foreach { item, source }), body }],
    );
    Some(start + 1)
}

/// `if (e is IDisposable d) d.Dispose();`
fn disposes_if_it_can(cx: &Context, finally: &[Stmt], enumerator: Var) -> bool {
    let [statement] = finally else { return false };
    let (test, call) = match (statement.as_plain_if(), statement.as_expr()) {
        (Some((test @ Expr { kind: Kind::Match(_), .. }, [Stmt::Expr(call)])), _) => (test, call),
        (_, Some(Expr { kind: Kind::IfNotNull, args, .. }))
            if matches!(args[0].kind, Kind::As(_)) =>
        {
            (&args[0], &args[1])
        }
        _ => return false,
    };
    let is_receiver = |it: &Expr| {
        it.kind == Kind::Subject || it.as_var().is_some_and(|var| test.kind == Kind::Match(var))
    };
    test.args[0].is_var(enumerator)
        && matches!(cx.call_to(call, "IDisposable", "Dispose"), Some([it]) if is_receiver(it))
}

/// The counter, the first value and the limit of `for (i = first; i < limit; i++)`.
fn as_count<'s>(
    tree: &Tree,
    statement: &'s Stmt,
    wanted: Comparison,
) -> Option<(Var, &'s Expr, &'s Expr)> {
    let Stmt::Loop { head, .. } = statement else { return None };
    let Head::For { start, condition: Some(condition), step } = &**head else { return None };
    let ([start], [step]) = (&start[..], &step[..]) else { return None };
    let (counter, first) = start.as_store()?;
    let (Kind::Compare(comparison, _), [counted, limit]) = (&condition.kind, &condition.args[..])
    else {
        return None;
    };
    let is_increment = matches!(step.kind, Kind::Update(_))
        && step.args[0].is_var(counter)
        && matches!(step.args[1].kind, Kind::Binary(Arithmetic { operator: Operator::Add, .. }))
        && step.args[1].args[1].as_int() == Some(1);
    let is_hidden = tree.variables.is_temporary(counter)
        && tree.usage[counter] == Uses { loads: 3, stores: 2, addresses: 0, updates: 1 };
    (*comparison == wanted
        && counted.is_var(counter)
        && is_increment
        && is_hidden
        && counted.ty == Type::INT32)
        .then_some((counter, first, limit))
}

/// `a = x; for (i = 0; i < a.Length; i++) { item = a[i]; .. }`
fn over_indices(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let (cx, start) = (tree.cx, index.checked_sub(1)?);
    let (counter, first, limit) = as_count(tree, &list[index], Comparison::Less)?;
    let (copy, source) = list[start].as_store()?;
    let ty = tree.variables[copy].ty;
    let is_length = limit.kind == Kind::Length
        || (ty == Type::STRING || cx.is_span(ty)) && cx.call_named(limit, "get_Length").is_some();
    let is_hidden = tree.variables.is_temporary(copy) && tree.usage[copy].total() == 3;
    if !first.is_zero()
        || !is_length
        || limit.args.first()?.as_var_or_address() != Some(copy)
        || !is_hidden
    {
        return None;
    }
    let is_element = |node: &Expr| {
        let access = if node.kind == Kind::Deref && cx.is_span(ty) { &node.args[0] } else { node };
        let is_access = access.kind == Kind::Element && cx.element(ty) == Some(access.ty)
            || matches!(access.kind, Kind::Property(_));
        let [owner, at] = &access.args[..] else { return false };
        is_access
            && cx.referent(node.ty).is_none()
            && owner.as_var_or_address() == Some(copy)
            && at.is_var(counter)
    };
    let source = if source.ty == ty { source.clone() } else { source.clone().cast(ty) };
    let Stmt::Loop { head, body, .. } = &mut list[index] else { return None };
    **head = Head::Foreach { item: take_item(tree, body, is_element)?, source };
    list.remove(start);
    Some(index)
}

/// `a = x; n = a.GetUpperBound(0); .. for (i = a.GetLowerBound(0); i <= n; i++) for (..) { item = a[i, j]; .. }`
fn over_dimensions(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let cx = tree.cx;
    let (_, first, _) = as_count(tree, &list[index], Comparison::LessOrEqual)?;
    let copy = cx.call_to(first, "Array", "GetLowerBound")?.first()?.as_var()?;
    let ilkit_types::TypeKind::Array { rank, .. } = *cx.kind(tree.variables[copy].ty) else {
        return None;
    };
    let start = index.checked_sub(rank as usize + 1)?;
    let (_, source) = list[start]
        .as_store()
        .filter(|&(var, source)| var == copy && source.ty == tree.variables[copy].ty)?;
    let mut counters = Vec::new();
    let mut labels = Vec::new();
    let mut level = &list[index..=index];
    for (dimension, bound) in (0..).zip(&list[start + 1..index]) {
        let is_bound = |call, name| match cx.call_to(call, "Array", name) {
            Some([array, at]) => array.is_var(copy) && at.as_int() == Some(dimension),
            _ => false,
        };
        let [repeated @ Stmt::Loop { label, body, .. }] = level else { return None };
        let (counter, first, limit) = as_count(tree, repeated, Comparison::LessOrEqual)?;
        let (last, upper) = bound.as_store()?;
        if !is_bound(first, "GetLowerBound")
            || !is_bound(upper, "GetUpperBound")
            || !limit.is_var(last)
            || tree.usage[last].total() != 2
        {
            return None;
        }
        counters.push(counter);
        labels.push(*label);
        level = body;
    }
    let (label, innermost) = (*labels.first()?, *labels.last()?);
    let skips_row = |pair: &[Label]| {
        contains(level, &Stmt::Continue(pair[0])) || contains(level, &Stmt::Break(pair[1]))
    };
    if tree.usage[copy].total() != 2 * rank + 2 || labels.windows(2).any(skips_row) {
        return None;
    }
    let is_element = |node: &Expr| {
        node.kind == Kind::Element
            && node.args[0].is_var(copy)
            && node.args[1..].iter().map(Expr::as_var).eq(counters.iter().copied().map(Some))
    };
    let (source, mut body) = (source.clone(), level.to_vec());
    let item = take_item(tree, &mut body, is_element)?;
    replace_jump(&mut body, &Stmt::Continue(innermost), &Stmt::Continue(label));
    list.splice(
        start..=index,
        [Stmt::Loop { label, head: Box::new(Head::Foreach { item, source }), body }],
    );
    Some(start + 1)
}

/// Takes the reading of the item from the start of a body, and gives the variable in its place.
fn take_item(
    tree: &mut Tree,
    body: &mut Vec<Stmt>,
    is_item: impl Fn(&Expr) -> bool,
) -> Option<Var> {
    let is_prologue = |it: &Stmt| {
        it.is_scope() || it.as_store().is_some_and(|(_, made)| tree.cx.is_closure(made.ty))
    };
    let first = body.iter().position(|statement| !is_prologue(statement))?;
    if let Some((var, value)) = body[first].as_store() {
        let variable = &tree.variables[var];
        let is_cast = matches!(value.kind, Kind::Cast(_))
            && value.args[0].ty == Type::OBJECT
            && is_item(&value.args[0]);
        // A closure that is made outside the loop shares one variable between all turns.
        let is_fresh = !variable.is_exposed
            || body[..first]
                .iter()
                .any(|it| it.as_expr().is_some_and(|it| it.kind == Kind::Scope(var)));
        if (is_cast || is_item(value))
            && value.ty == variable.ty
            && is_fresh
            && tree.cx.referent(value.ty).is_none()
            && tree.is_confined(var, body)
            && tree.can_be_read_only(var, body)
        {
            body.remove(first);
            return Some(var);
        }
    }
    let is_expression = matches!(body[first], Stmt::Expr(_));
    let user = body[first].first_expr_mut()?;
    let mut item = None;
    user.walk(&mut |node| item = item.or(is_item(node).then_some(node)));
    let item = item.filter(|item| tree.cx.referent(item.ty).is_none())?.clone();
    let var = tree.variables.add(Origin::Local, item.ty);
    if *user == item {
        *user = tree.variables.load(var);
        body.drain(first..first + usize::from(is_expression));
        return Some(var);
    }
    let Found { parent, index } = find_early(user, &item, tree.variables, is_item)?;
    if parent.kind == Kind::Address && item.is_place() && tree.cx.number(item.ty).is_none() {
        return None;
    }
    parent.args[index] = tree.variables.load(var);
    Some(var)
}
