//! Folds each statement into the next, where the two were one in the source.

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::conditions::is_cache;
use super::{Body, arrays, assignments, initializers, interpolation};
use crate::context::Context;
use crate::ir::*;
use crate::lift::compare;
use crate::numbers::fits;

/// Tries to make one statement of the last of `done` and `next`, or to simplify them otherwise.
type Rule = fn(&mut Body, &mut Vec<Expr>, &mut Expr) -> Option<()>;

const RULES: &[Rule] = &[
    arrays::fill_from_data, // Before the only other use of the array takes it.
    inline_temporary,
    assignments::post_increment,
    assignments::update,
    assignments::use_assignment,
    initializers::add_entry,
    arrays::type_allocation,
    arrays::add_element,
    arrays::span_of_arguments,
    arrays::list_of_elements,
    interpolation::add_part,
    interpolation::append_to_builder,
    match_type,
];

pub(super) fn inline(body: &mut Body) {
    body.recount();
    for id in 0..body.graph.blocks.len() {
        let statements = std::mem::take(&mut body.graph.blocks[id].statements);
        append(body, id, statements);
    }
}

/// Adds statements to the end of a block, and tells whether any rule applied.
pub(super) fn append(body: &mut Body, id: BlockId, statements: Vec<Expr>) -> bool {
    let mut done = std::mem::take(&mut body.graph.blocks[id].statements);
    done.reserve(statements.len());
    let mut has_changed = false;
    for mut next in statements {
        while RULES.iter().any(|rule| rule(body, &mut done, &mut next).is_some()) {
            has_changed = true;
        }
        if !drop_dead_store(body, &mut next) {
            done.push(next);
        }
    }
    body.graph.blocks[id].statements = done;
    has_changed
}

/// Leaves only the value of a store that nothing reads, and tells whether that can go too.
fn drop_dead_store(body: &mut Body, statement: &mut Expr) -> bool {
    let Some((var, value)) = statement.as_store() else { return false };
    let is_unread = var.index() >= body.first_own
        && body.variables.is_temporary(var)
        && body.usage[var].reads() == 0;
    if !is_unread {
        return false;
    }
    let is_cache =
        matches!(value.kind, Kind::Field(_)) && body.is_stack(var) && is_cache(body, value);
    if value.is_zero()
        || value.as_var().is_some()
        || is_cache
        || value.ty == Type::BOOL && is_pure(value, body.variables)
    {
        return true;
    }
    if let (Kind::Int(_), Type::BOOL) = (&value.kind, body.variables[var].ty) {
        return true;
    }
    if matches!(value.kind, Kind::Update(_))
        || body.is_stack(var) && matches!(value.kind, Kind::Call(_) | Kind::New(_))
    {
        statement.become_operand(1);
    }
    false
}

/// `t = x; f(t);` becomes `f(x);`.
fn inline_temporary(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let (var, value) = done.last()?.as_store()?;
    let uses = body.usage[var];
    if !body.is_single(var) || uses.reads() != 1 {
        return None;
    }
    let is_condition = next.kind == Kind::Test && body.variables[var].ty == Type::BOOL;
    if is_checked_early(body, var, value, next) {
        return None;
    }
    let is_field_read = uses.addresses == 1 && only_calls_on_field(body.cx, next, var);
    let Found { parent, index } =
        find_early(next, value, body.variables, |it| it.as_var_or_address() == Some(var))?;
    let is_address = parent.args[index].kind == Kind::Address;
    let is_wanted = match is_address {
        false => is_condition || reads_better_inline(body, var, value, parent),
        true => index == 0 && (is_field_read || can_be_receiver(body, value, parent)),
    };
    if !is_wanted || must_be_stored(body, value, parent) || value.is_too_deep() {
        return None;
    }
    let ty = body.variables[var].ty;
    let value = as_stored(body, done.pop()?.args.pop()?, ty);
    let value = if is_address && value.ty != ty { value.cast(ty) } else { value };
    if let Some(source) = value.as_var().filter(|_| is_address) {
        let uses = &mut body.usage[source];
        (uses.loads, uses.addresses) = (uses.loads.saturating_sub(1), uses.addresses + 1);
    }
    let operand = &mut parent.args[index];
    *(if is_address { &mut operand.args[0] } else { operand }) = value;
    body.usage[var] = Uses::default();
    refresh(body, parent);
    Some(())
}

/// In `t = &x; *t = f();`, taking the address may throw before `f` runs. In `x = f();` it would not.
fn is_checked_early(body: &Body, var: Var, value: &Expr, next: &Expr) -> bool {
    let (Kind::Assign, [place, stored]) = (&next.kind, &next.args[..]) else { return false };
    value.kind == Kind::Address
        && place.kind == Kind::Deref
        && place.args[0].is_var(var)
        && !is_pure(stored, body.variables)
        && !is_pure(value, body.variables)
}

/// `stackalloc` and `fixed` give their pointers only to a variable.
fn must_be_stored(body: &Body, value: &Expr, user: &Expr) -> bool {
    let is_pinned = |node: &Expr| node.as_var().is_some_and(|var| body.variables[var].is_pinned);
    matches!(value.kind, Kind::StackAlloc(_)) && body.cx.is_pointer(value.ty)
        || value.kind == Kind::Conditional && user.as_store().is_none() && value.any(is_pinned)
}

/// A local that a person may have declared stays, unless it only hands a value on.
fn reads_better_inline(body: &Body, var: Var, value: &Expr, user: &Expr) -> bool {
    use Kind::*;
    let is_struct = body.cx.is_value_type(value.ty);
    if body.cx.is_closure(value.ty) && matches!(value.kind, New(_)) {
        return false;
    }
    body.is_stack(var)
        || matches!(user.kind, Test | Return | Yield)
        || user.as_store().is_some()
        || matches!(value.kind, Var(_) | Delegate(_) | Update(_) | Assign | Default | Switch(_))
        || matches!(value.kind, Initialize | With) && is_struct
        || matches!(user.kind, Is(_) | As(_) | Match(_))
}

/// Whether a statement has `var.number.M()`, which takes addresses and changes nothing.
fn only_calls_on_field(cx: &Context, statement: &Expr, var: Var) -> bool {
    statement.any(|node| match (&node.kind, node.args.first()) {
        (Kind::Call(target), Some(Expr { kind: Kind::Address, args, .. }))
            if cx.signature(target.method).has_this =>
        {
            args[0].as_var().is_none()
                && holder_of(&args[0]) == Some(var)
                && cx.number(args[0].ty).is_some()
        }
        _ => false,
    })
}

/// Whether a value that was copied to a temporary can take the call or the read itself.
fn can_be_receiver(body: &Body, value: &Expr, user: &Expr) -> bool {
    match user.kind {
        Kind::Call(target) | Kind::Property(target)
            if body.cx.signature(target.method).has_this =>
        {
            let is_setter = user.kind == Kind::Property(target)
                && body.cx.signature(target.method).returns == Type::VOID;
            let is_read_only = match value.kind {
                Kind::Field(field) => body.cx.is_read_only(body.within, field),
                _ => false,
            };
            !is_setter
                && (!value.is_place()
                    || is_read_only
                    || body.cx.keeps_receiver(value.ty, target.method))
        }
        _ => false,
    }
}

/// The value that a variable of this type has after `value` is stored in it.
pub(super) fn as_stored(body: &Body, value: Expr, ty: Type) -> Expr {
    let cx = body.cx;
    match value.kind {
        _ if value.ty == ty || (value.ty, ty) == (Type::BOOL, Type::INT32) => value,
        Kind::Int(bits) if cx.number(ty).is_some_and(|number| fits(number, bits)) => {
            Expr::int(bits, ty)
        }
        _ if cx.is_reference_type(ty) && cx.is_reference_type(value.ty) => value,
        _ => value.cast(ty),
    }
}

/// Simplifies a node that has just got a new operand.
fn refresh(body: &mut Body, node: &mut Expr) {
    match node.kind {
        Kind::Deref if node.args[0].kind == Kind::Address && node.args[0].args[0].ty == node.ty => {
            *node = node.args[0].args[0].take();
        }
        Kind::Compare(comparison, sign) => {
            *node = compare(body.cx, comparison, sign, node.args[0].take(), node.args[1].take());
        }
        Kind::Not if node.args[0].ty == Type::BOOL => *node = node.args[0].take().negated(),
        Kind::Assign => _ = assignments::update(body, &mut Vec::new(), node),
        Kind::Call(_) => interpolation::finish(body.cx, node),
        _ => {}
    }
}

/// `x = o as T; if (x != null)` becomes `if (o is T x)`.
fn match_type(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let (var, value) = done.last()?.as_store()?;
    let variable = &body.variables[var];
    let is_own =
        matches!(variable.origin, Origin::Local | Origin::Stack) && body.usage[var].stores == 1;
    if next.kind != Kind::Test || value.kind != Kind::As(variable.ty) || !is_own {
        return None;
    }
    let tests = |comparison| {
        next.args[0].as_null_test(comparison).is_some_and(|it| it.unboxed().is_var(var))
    };
    let holds = tests(Comparison::NotEqual);
    let fails = tests(Comparison::Equal);
    // What is then only passed on is the left side of `?.` or `??`.
    let is_passed_on = body.is_stack(var) && body.usage[var].loads == 2;
    if !(holds || fails) || is_passed_on {
        return None;
    }
    let matched = Expr::new(Kind::Match(var), Type::BOOL, done.pop()?.args.pop()?.args);
    next.args[0] = if holds { matched } else { matched.negated() };
    Some(())
}

/// `x = v; f(x);` becomes `f(x = v);`, for where only an expression will do. A temporary that has
/// no other use goes away.
pub(crate) fn absorb(
    store: &Expr,
    next: &mut Expr,
    variables: &Variables,
    usage: &Usage,
) -> Option<()> {
    let (var, value) = store.as_store()?;
    if matches!(value.kind, Kind::StackAlloc(_) | Kind::Pin) {
        return None;
    }
    let is_load = |node: &Expr| node.is_var(var);
    let Found { parent, index } = find_early(next, store, variables, is_load)?;
    if parent.kind == Kind::Address {
        return None;
    }
    let is_only_use = usage[var] == Uses { loads: 1, stores: 1, ..Uses::default() }
        && variables.is_temporary(var);
    parent.args[index] =
        if is_only_use && value.ty == store.ty { value.clone() } else { store.clone() };
    Some(())
}
