//! Pinned locals, as the two ends of a `fixed` statement: `p = Pin(x)` and `Unpin(p)`.

use ilkit_types::Type;

use super::Body;
use crate::context::Context;
use crate::ir::*;

fn has_pins(body: &Body) -> bool {
    body.variables.ids_from(body.first_own).any(|var| body.variables[var].is_pinned)
}

pub(super) fn find_ends(body: &mut Body) {
    if !has_pins(body) {
        return;
    }
    for statement in body.graph.blocks.iter_mut().flat_map(|block| &mut block.statements) {
        if statement
            .as_store()
            .is_some_and(|(var, value)| body.variables[var].is_pinned && value.is_zero())
        {
            *statement = Expr::effect(Kind::Unpin, [statement.args[0].take()]);
        }
    }
}

pub(super) fn find(body: &mut Body) {
    if !has_pins(body) {
        return;
    }
    for id in 0..body.graph.blocks.len() {
        let mut index = 0;
        while index < body.graph.blocks[id].statements.len() {
            hoist_conditional_pin(body, id, index);
            let stored = body.graph.blocks[id].statements[index].as_store();
            if let Some((pinned, _)) = stored.filter(|&(var, _)| body.variables[var].is_pinned) {
                pin(body, pinned, id, index);
            }
            index += 1;
        }
    }
}

/// `q = s == null ? null : (p = ref s.GetPinnableReference());` becomes `p = Pin(s); q = p;`.
fn hoist_conditional_pin(body: &mut Body, id: BlockId, index: usize) -> Option<()> {
    let statements = &mut body.graph.blocks[id].statements;
    let value =
        statements[index].args.get_mut(1).filter(|value| value.kind == Kind::Conditional)?;
    let (_, address) = pointer_or_null(value)?;
    let (pinned, reference) =
        address.as_store().filter(|&(var, _)| body.variables[var].is_pinned)?;
    let [object] = body.cx.call_named(reference, "GetPinnableReference")? else { return None };
    let [tested, null] = &value.args[0].args[..] else { return None };
    let is_null_test = tested == object && null.kind == Kind::Null;
    let pin =
        Expr::new(Kind::Pin, body.variables[pinned].ty, [is_null_test.then(|| object.clone())?]);
    *value = body.variables.load(pinned);
    statements.insert(index, body.variables.store(pinned, pin));
    Some(())
}

/// The condition and the address of `condition ? null : address`, either way round.
fn pointer_or_null(value: &Expr) -> Option<(&Expr, &Expr)> {
    let (Kind::Conditional, [condition, one, other]) = (&value.kind, &value.args[..]) else {
        return None;
    };
    let address = if one.is_zero() { other } else { other.is_zero().then_some(one)? };
    Some((condition, if let Kind::Convert(..) = address.kind { &address.args[0] } else { address }))
}

/// The array of `a == null || a.Length == 0 ? null : &a[0]`.
fn start_of_array<'e>(cx: &Context, value: &'e Expr) -> Option<&'e Expr> {
    let (condition, address) = pointer_or_null(value)?;
    let (Kind::Address, [Expr { kind: Kind::Element, args, .. }]) =
        (&address.kind, &address.args[..])
    else {
        return None;
    };
    let (array, indices) = args.split_first()?;
    let tests_length =
        |it: &Expr| it.kind == Kind::Length || cx.call_to(it, "Array", "get_Length").is_some();
    let is_emptiness = matches!(&condition.args[..], [null, empty]
        if null.args.get(1).is_some_and(|it| it.kind == Kind::Null) && empty.any(tests_length));
    (is_emptiness && indices.iter().all(Expr::is_zero) && array.is_place()).then_some(array)
}

/// Turns the store at `index` into the head of a `fixed` statement.
fn pin(body: &mut Body, pinned: Var, id: BlockId, index: usize) {
    let cx = body.cx;
    let ty = body.variables[pinned].ty;
    let target = cx.referent(ty).or(cx.element(ty)).or((ty == Type::STRING).then_some(Type::CHAR));
    let Some(pointer_type) = target.map(|target| cx.pointer_to(target)) else { return };
    let pointer = body.variables.add(Origin::Local, pointer_type);
    let load = body.variables.load(pointer);
    let is_address = cx.referent(ty).is_some();
    let is_pinned = |node: &Expr| node.is_var(pinned);
    let mut value = body.graph.blocks[id].statements.remove(index).args[1].take();
    body.graph.rewrite(&mut |node| {
        let is_start = match node.kind {
            Kind::Var(_) => is_address && is_pinned(node),
            Kind::Convert(..) => node.args[0] == load && node.ty == pointer_type,
            Kind::Conditional => start_of_array(cx, node).is_some_and(is_pinned),
            // Mono's way to the first character of a string.
            Kind::Binary(Arithmetic { operator: Operator::Add, .. }) => {
                node.args[0].args.first().is_some_and(is_pinned)
                    && cx
                        .call_to(&node.args[1], "RuntimeHelpers", "get_OffsetToStringData")
                        .is_some()
            }
            _ => false,
        };
        if is_start {
            node.clone_from(&load);
        } else if node.kind == Kind::Unpin && is_pinned(&node.args[0]) {
            node.args[0].clone_from(&load);
        }
    });
    let is_still_used = body.graph.statements().any(|statement| statement.mentions(pinned));
    let statements = &mut body.graph.blocks[id].statements;
    let mut head = Vec::new();
    if is_still_used {
        body.variables[pinned].is_pinned = false;
        head.push(
            body.variables
                .store(pinned, std::mem::replace(&mut value, body.variables.load(pinned))),
        );
    }
    let source = match value.kind {
        Kind::Pin => value.args[0].take(),
        _ => start_of_array(cx, &value).cloned().unwrap_or(value),
    };
    head.push(body.variables.store(pointer, Expr::new(Kind::Pin, pointer_type, [source])));
    let at = index + head.len() - 1;
    statements.splice(index..index, head);
    adopt_copy(body, pointer, id, at);
}

/// `p = Pin(x); q = p;` becomes `q = Pin(x);`, if `q` never changes.
fn adopt_copy(body: &mut Body, pointer: Var, id: BlockId, index: usize) -> Option<()> {
    let (copy, value) = body.graph.blocks[id].statements.get(index + 1)?.as_store()?;
    let (uses, variable) = (body.graph.usage()[copy], &body.variables[copy]);
    if !value.is_var(pointer)
        || uses.stores != 1
        || uses.addresses != 0
        || variable.origin != Origin::Local
        || variable.ty != value.ty
    {
        return None;
    }
    body.graph.blocks[id].statements.remove(index + 1);
    body.graph.rewrite(&mut |node| {
        if node.is_var(pointer) {
            node.kind = Kind::Var(copy);
        }
    });
    Some(())
}
