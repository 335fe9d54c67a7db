//! Small changes of shape, each towards what a person would more likely have written.

#![expect(clippy::ptr_arg, reason = "all rules have one signature")]

use std::rc::Rc;

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::guards::as_try_finally;
use super::{Tree, apply};
use crate::Result;
use crate::graph::absorb;
use crate::ir::*;
use crate::unit::Unit;

/// How many nodes an `if` may have, to become a `?:`.
const LARGEST_CONDITIONAL: usize = 16;

pub(super) fn tidy(unit: &mut Unit, function: &mut Function) -> Result<()> {
    let is_wanted = |it: &Stmt| {
        matches!(it, Stmt::Try { .. } | Stmt::Switch { .. } | Stmt::If { .. } | Stmt::Loop { .. })
            || it.as_store().is_some_and(|it| it.1.as_var().is_some())
    };
    apply(
        unit,
        function,
        is_wanted,
        &[
            merge_tries,
            drop_unused_exception,
            drop_idle_cases,
            switch_expression,
            assign_conditional,
            lead_with_positive,
            forward_copy,
            test_first,
        ],
    );
    while absorb_into_base_call(unit, &mut function.body).is_some() {}
    end_with_else(&mut function.body);
    rewrite_exprs(&mut function.body, &mut |node| {
        if let Kind::Lambda(lambda) = &mut node.kind {
            return_conditional(lambda);
            end_with_else(&mut lambda.body);
        }
    });
    Ok(())
}

/// No statement can come before `base(..)`, so what its arguments need goes into them.
fn absorb_into_base_call(unit: &Unit, body: &mut Vec<Stmt>) -> Option<()> {
    let is_constructor = unit.cx.is_named(unit.method, ".ctor");
    let index = body
        .iter()
        .take_while(|_| is_constructor)
        .position(|it| unit.cx.is_constructor_call(it))?;
    let usage = Usage::of(body);
    let [.., previous, Stmt::Expr(call)] = &mut body[..=index] else { return None };
    match previous {
        Stmt::Expr(store) => absorb(store, call, &unit.variables, &usage)?,
        _ => match as_conditional_store(previous, &unit.variables) {
            Some(store) => absorb(&store, call, &unit.variables, &usage)?,
            None => absorb_throw(previous, call, &unit.variables)?,
        },
    }
    body.remove(index - 1);
    Some(())
}

/// `try { try { .. } catch { .. } } finally { .. }` is one statement.
fn merge_tries(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let ([Stmt::Try { finally: None, .. }], _) = as_try_finally(&list[index])? else { return None };
    let Stmt::Try { body, catches, .. } = &mut list[index] else { return None };
    let Stmt::Try { body: inner, catches: handlers, .. } = body.pop()? else { return None };
    (*body, *catches) = (inner, handlers);
    Some(index)
}

fn drop_unused_exception(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::Try { catches, .. } = &mut list[index] else { return None };
    catches
        .iter_mut()
        .for_each(|catch| _ = catch.exception.take_if(|var| tree.usage[*var].total() == 0));
    None
}

/// With its copies gone, an endless loop may start with its test.
fn test_first(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::Loop { label, head, body } = &mut list[index] else { return None };
    let (exit, then) = body.first()?.as_plain_if()?;
    if **head == Head::Endless && then == [Stmt::Break(*label)] {
        **head = Head::While(exit.clone().negated());
        body.remove(0);
    }
    None
}

/// A default that does nothing need not be written.
fn drop_idle_cases(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::Switch { cases, .. } = &mut list[index] else { return None };
    cases.pop_if(|last| last.patterns == [Pattern::Default] && last.body.is_empty());
    None
}

/// A switch whose every case returns a value, or assigns one to the same variable, or throws.
fn switch_expression(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::Switch { value, cases, .. } = &list[index] else { return None };
    let lone = |case: &Case| {
        if let [Stmt::Expr(only)] = &case.body[..] { Some(only.clone()) } else { None }
    };
    let mut arms: Vec<Expr> = cases.iter().map(lone).collect::<Option<_>>()?;
    let mut model = arms.iter().find(|arm| arm.kind != Kind::Throw)?.clone();
    let is_result = match model.kind {
        Kind::Return => model.args.len() == 1,
        _ => model.as_store().is_some(),
    };
    let is_like = |arm: &Expr| match arm.kind {
        Kind::Throw => arm.args.len() == 1,
        _ => {
            arm.kind == model.kind
                && arm.args[..arm.args.len() - 1] == model.args[..model.args.len() - 1]
        }
    };
    if !is_result
        || cases.last()?.patterns != [Pattern::Default]
        || !arms.iter().all(|arm| !arm.args.is_empty() && is_like(arm))
    {
        return None;
    }
    let is_value = |arm: &Expr| {
        let value = &arm.args[arm.args.len() - 1];
        tree.cx.referent(value.ty).is_none()
            && !matches!(value.kind, Kind::StackAlloc(_))
            && !tree.cx.is_pointer(value.ty)
    };
    if !arms.iter().all(is_value) || tree.cx.is_pointer(model.ty) {
        return None;
    }
    arms.iter_mut()
        .filter(|arm| arm.kind != Kind::Throw)
        .for_each(|arm| arm.become_operand(arm.args.len() - 1));
    let patterns = Rc::new(cases.iter().map(|case| case.patterns.clone()).collect());
    arms.insert(0, value.clone());
    // For a `return` this is void, and `typing` gives it the type of the function.
    *model.args.last_mut()? = Expr::new(Kind::Switch(patterns), model.ty, arms);
    list[index] = Stmt::Expr(model);
    Some(index + 1)
}

/// `if (c) throw e; f(a);` becomes `f(c ? throw e : a);`, and a test for null becomes `??`.
fn absorb_throw(check: &Stmt, call: &mut Expr, variables: &Variables) -> Option<()> {
    let (condition, [Stmt::Expr(throw)]) = check.as_plain_if()? else { return None };
    if throw.kind != Kind::Throw || throw.args.is_empty() {
        return None;
    }
    let tested = condition.as_null_test(Comparison::Equal).filter(|it| it.as_var().is_some());
    if let Some(Found { parent, index }) =
        tested.and_then(|value| find_early(call, throw, variables, |it| it == value))
        && parent.kind != Kind::Address
    {
        let value = parent.args[index].take();
        parent.args[index] = Expr::new(Kind::Coalesce, value.ty, [value, throw.clone()]);
        return Some(());
    }
    let first = call.args.get_mut(1)?;
    *first =
        Expr::new(Kind::Conditional, first.ty, [condition.clone(), throw.clone(), first.take()]);
    Some(())
}

/// `if (c) x = a; else x = b;` as `x = c ? a : b`.
fn as_conditional_store(statement: &Stmt, variables: &Variables) -> Option<Expr> {
    let Stmt::If { condition, then, otherwise } = statement else {
        return statement.as_expr().filter(|it| it.as_store().is_some()).cloned();
    };
    let ([then], [otherwise]) = (&then[..], &otherwise[..]) else { return None };
    let then = as_conditional_store(then, variables)?;
    let otherwise = as_conditional_store(otherwise, variables)?;
    let ((var, then), (other, otherwise)) = (then.as_store()?, otherwise.as_store()?);
    let is_value = |value: &Expr| !matches!(value.kind, Kind::StackAlloc(_) | Kind::Pin);
    let choose =
        || conditional(condition.clone(), then.clone(), otherwise.clone(), variables[var].ty);
    (var == other && is_value(then) && is_value(otherwise)).then(|| variables.store(var, choose()))
}

fn assign_conditional(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::If { then, otherwise, .. } = &list[index] else { return None };
    let is_simple = |arm: &[Stmt]| match arm {
        [only] => only.as_store().is_some_and(|(_, value)| value.kind != Kind::Conditional),
        _ => false,
    };
    let store = (is_simple(then) && is_simple(otherwise))
        .then(|| as_conditional_store(&list[index], tree.variables))??;
    list[index] = Stmt::Expr(Some(store).filter(|store| store.size() <= LARGEST_CONDITIONAL)?);
    Some(index + 1)
}

/// `if (!c) a; else b;` becomes `if (c) b; else a;`, unless `b` goes on a chain of tests.
fn lead_with_positive(_: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    let Stmt::If { condition, then, otherwise } = &mut list[index] else { return None };
    let is_chain = |arm: &[Stmt]| matches!(arm, [Stmt::If { .. }]);
    let is_negative = condition.kind == Kind::Not
        && (!is_chain(otherwise) || matches!(condition.args[0].kind, Kind::Match(_)));
    if !otherwise.is_empty()
        && (is_negative || is_chain(then) && !is_chain(otherwise) && otherwise.len() == 1)
    {
        *condition = condition.take().negated();
        std::mem::swap(then, otherwise);
    }
    None
}

/// `t = x; .. t ..` becomes `.. x ..`, if neither changes meanwhile.
fn forward_copy(tree: &mut Tree, list: &mut Vec<Stmt>, index: usize) -> Option<usize> {
    /// In statements. Each copy reads all of its life, and thousands of lives may overlap.
    const LONGEST_LIFE: usize = 200;

    let (copy, value) = list[index].as_store()?;
    let (source, uses) = (value.as_var()?, tree.usage[copy]);
    let is_plain = tree.variables.is_temporary(copy)
        && uses.stores == 1
        && uses.addresses == 0
        && value.ty == tree.variables[copy].ty;
    if !is_plain
        || tree.variables[source].is_exposed
        || uses.loads == 0
        || tree.cx.referent(value.ty).is_some()
    {
        return None;
    }
    let mut mentions = 0;
    let is_last = |statement: &Stmt| {
        mentions += count_mentions(std::slice::from_ref(statement), copy);
        mentions >= uses.total()
    };
    let last = index + list[index..].iter().take(LONGEST_LIFE).position(is_last)?;
    let (life, value) = (&list[index + 1..=last], value.clone());
    let inside = Usage::of(life);
    let is_steady =
        inside[source].stores + inside[source].addresses == 0 && inside[copy].loads == uses.loads;
    if !is_steady || life.iter().any(|statement| matches!(statement, Stmt::Label(..))) {
        return None;
    }
    rewrite_exprs(&mut list[index + 1..=last], &mut |node| {
        if node.is_var(copy) {
            node.clone_from(&value);
        }
    });
    tree.usage[source].loads += uses.loads - 1;
    list.remove(index);
    Some(index)
}

/// `x => { if (c) return a; return b; }` becomes `x => c ? a : b`.
fn return_conditional(lambda: &mut Function) -> Option<()> {
    let result = |statement: &Stmt| {
        statement.as_expr().filter(|it| it.kind == Kind::Return)?.args.first().cloned()
    };
    let [test, last] = &lambda.body[..] else { return None };
    let (condition, [first]) = test.as_plain_if()? else { return None };
    let value = conditional(condition.clone(), result(first)?, result(last)?, lambda.result);
    lambda.body = vec![Stmt::Expr(Expr::effect(Kind::Return, [value]))];
    Some(())
}

/// At the end of a function, `if (c) { a; return; } b;` becomes `if (c) a; else b;`.
fn end_with_else(body: &mut Vec<Stmt>) -> Option<()> {
    let exit = Stmt::Expr(Expr::new(Kind::Return, Type::VOID, []));
    let leaves = |statement: &Stmt| {
        statement
            .as_plain_if()
            .is_some_and(|(_, then)| then.len() > 1 && then.last() == Some(&exit))
    };
    while let Some(index) = body.iter().rposition(leaves) {
        let is_short = |it: &Stmt| matches!(it, Stmt::Expr(_) | Stmt::If { .. }) && !it.is_scope();
        let then_length = body[index].as_plain_if()?.1.len();
        if body.len() - index - 1 > then_length || !body[index + 1..].iter().all(is_short) {
            return None;
        }
        let rest = body.split_off(index + 1);
        let Stmt::If { then, otherwise, .. } = &mut body[index] else { return None };
        then.pop();
        *otherwise = rest;
    }
    Some(())
}
