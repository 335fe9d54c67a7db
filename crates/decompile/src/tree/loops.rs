//! The heads of loops: assignments in a `while`, and the start and the step of a `for`.

#![expect(clippy::ptr_arg, reason = "all rules have one signature")]

use super::jumps::can_be_step;
use super::{Tree, apply};
use crate::Result;
use crate::graph::absorb;
use crate::ir::*;
use crate::unit::Unit;

pub(super) fn find(unit: &mut Unit, function: &mut Function) -> Result<()> {
    apply(
        unit,
        function,
        |it| matches!(it, Stmt::Loop { .. }),
        &[test_assignment, take_step, take_start],
    );
    Ok(())
}

/// `while (true) { x = f(); if (x == null) break; ..` becomes `while ((x = f()) != null) { ..`.
fn test_assignment(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::Loop { label, head, body } = &mut list[index] else { return None };
    let [Stmt::Expr(store), test, ..] = &body[..] else { return None };
    let (exit, then) = test.as_plain_if()?;
    let is_open = matches!(**head, Head::Endless | Head::For { condition: None, .. });
    if !is_open
        || then != [Stmt::Break(*label)]
        || body.len() == 2 && **head == Head::Endless && !exit.mentions(store.as_store()?.0)
    {
        return None;
    }
    let mut test = Expr::effect(Kind::Test, [exit.clone().negated()]);
    absorb(store, &mut test, tree.variables, &tree.usage)?;
    match &mut **head {
        Head::For { condition, .. } => *condition = test.args.pop(),
        other => *other = Head::While(test.args.pop()?),
    }
    body.drain(..2);
    Some(index)
}

/// The variable that a statement updates, or assigns something worked out from it.
fn advanced(step: &Expr) -> Option<Var> {
    match step.kind {
        Kind::Update(_) => step.args[0].as_var(),
        _ => step.as_store().filter(|(var, value)| value.mentions(*var)).map(|(var, _)| var),
    }
}

/// `i = a; while (i < b) { ..; i++; }` becomes `i = a; for (; i < b; i++) { .. }`.
fn take_step(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let (before, rest) = list.split_at_mut(index);
    let Stmt::Loop { label, head, body } = &mut rest[0] else { return None };
    let mut endless = Expr::bool(true);
    let condition = match &mut **head {
        Head::While(condition) => condition,
        Head::Endless => &mut endless,
        _ => return None,
    };
    let started: Vec<Var> =
        before.iter().rev().map_while(Stmt::as_store).take(3).map(|(var, _)| var).collect();
    let is_step = |statement: &&Stmt| {
        let var = statement.as_expr().filter(|_| can_be_step(statement)).and_then(advanced);
        var.is_some_and(|var| {
            started.contains(&var) && (condition.is_constant() || condition.mentions(var))
        })
    };
    let length = body.iter().rev().take_while(is_step).count();
    let (inside, steps) = body.split_at(body.len() - length);
    let counters = || steps.iter().filter_map(|step| advanced(step.as_expr()?));
    let uses_body = |step: &Stmt| {
        let inner = Usage::of(inside);
        let is_made_inside =
            |var: Var| inner[var].stores > 0 && inner[var].stores == tree.usage[var].stores;
        step.as_expr().is_some_and(|it| it.any(|node| node.as_var().is_some_and(is_made_inside)))
    };
    if length == 0 || contains(body, &Stmt::Continue(*label)) || steps.iter().any(uses_body) {
        return None;
    }
    // The variable of a `for` is gone after it, so one that is used later suggests a `while`.
    let mentions = |var| count_mentions(body, var) + condition.count_mentions(var) + 1;
    let is_counting = steps.iter().all(|it| {
        it.as_expr().is_some_and(|it| {
            matches!(it.kind, Kind::Update(_)) && crate::graph::is_step(tree.cx, &it.args[1])
        })
    });
    let is_own = |var| mentions(var) == tree.usage[var].total();
    let is_plain_count =
        is_counting && !inside.is_empty() && started.first() == counters().next().as_ref();
    let is_for = match condition.is_constant() {
        true => is_counting && counters().all(is_own),
        false => is_plain_count || counters().all(is_own),
    };
    if !is_for {
        return None;
    }
    let step = body
        .drain(body.len() - length..)
        .filter_map(|statement| statement.as_expr().cloned())
        .collect();
    **head = Head::For {
        start: Vec::new(),
        condition: Some(condition.take()).filter(|it| !it.is_constant()),
        step,
    };
    Some(index)
}

/// `i = a; for (; ..; i++)` becomes `for (i = a; ..; i++)`.
fn take_start(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let [.., previous, Stmt::Loop { head, .. }] = &mut list[..=index] else { return None };
    let Head::For { start, step, .. } = &mut **head else { return None };
    let (var, _) = previous.as_store().filter(|_| can_be_step(previous))?;
    let store = previous.as_expr()?;
    let is_stepped = step.iter().any(|step| step.takes_place() && step.args[0].is_var(var));
    if !is_stepped || start.iter().any(|other| other.ty != store.ty || other.args[0].is_var(var)) {
        return None;
    }
    start.insert(0, store.clone());
    list.remove(index - 1);
    Some(index - 1)
}
