//! Array initialisers, and the spans that compilers make of constants and of arguments.

use std::rc::Rc;

use ilkit_metadata::Primitive;
use ilkit_types::{Field, Member, Type, TypeKind};

use super::Body;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::number_from;

/// `t = new T[2]; t[0] = x;` becomes `t = new T[2] { x, default };`.
pub(super) fn add_element(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let (Kind::Assign, [place, value]) = (&next.kind, &next.args[..]) else { return None };
    let (Kind::Element, [array, index]) = (&place.kind, &place.args[..]) else { return None };
    let (var, made) = done.last()?.as_store()?;
    let index = usize::try_from(index.as_int()?).ok()?;
    if !array.is_var(var)
        || !body.is_stack(var)
        || value.mentions(var)
        || body.cx.element(made.ty) != Some(place.ty)
    {
        return None;
    }
    let (lengths, filled) = match &made.kind {
        Kind::NewArray => (lengths_of(body.cx, made)?, 0),
        Kind::ArrayOf(lengths) => (Rc::clone(lengths), made.args.len()),
        _ => return None,
    };
    let [length] = lengths[..] else { return None };
    // Compilers leave out the zeros, but an array that is mostly those had no initialiser.
    let is_dense = filled > 0 || length <= 2 * (body.usage[var].loads - 1);
    if index < filled || index >= length as usize || !is_dense {
        return None;
    }
    let mut store = done.pop()?;
    let made = &mut store.args[1];
    made.kind = Kind::ArrayOf(lengths);
    made.args.truncate(filled);
    made.args.resize(index, Expr::leaf(Kind::Default, place.ty));
    made.args.push(next.args[1].take());
    body.usage[var].drop_read();
    *next = store;
    Some(())
}

/// Those of an array that an initialiser could make: with elements, and no lower bounds.
fn lengths_of(cx: &Context, new_array: &Expr) -> Option<Rc<Vec<u32>>> {
    let rank = match *cx.kind(new_array.ty) {
        TypeKind::Vector(_) => 1,
        TypeKind::Array { rank: rank @ 2.., .. } => rank as usize,
        _ => return None,
    };
    let length = |length: &Expr| u32::try_from(length.as_int()?).ok().filter(|&it| it > 0);
    let lengths: Vec<u32> = new_array.args.iter().map(length).collect::<Option<_>>()?;
    (lengths.len() == rank).then(|| Rc::new(lengths))
}

/// `t = new T[n]; InitializeArray(t, data);` becomes `t = new T[n] { .. };`.
pub(super) fn fill_from_data(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let cx = body.cx;
    let [array, handle] = cx.call_to(next, "RuntimeHelpers", "InitializeArray")? else {
        return None;
    };
    let (var, made) = done.last()?.as_store()?;
    let (Kind::Handle(Member::Field(field)), Kind::NewArray, true) =
        (&handle.kind, &made.kind, array.is_var(var))
    else {
        return None;
    };
    let lengths = lengths_of(cx, made)?;
    let count =
        lengths.iter().try_fold(1usize, |count, &length| count.checked_mul(length as usize))?;
    let elements = constants(cx, *field, cx.element(made.ty)?, count)?;
    *next = body.variables.store(var, Expr::new(Kind::ArrayOf(lengths), made.ty, elements));
    body.usage[var].drop_read();
    done.pop();
    Some(())
}

/// The first values in a field's initial bytes.
fn constants(cx: &Context, field: Field, ty: Type, count: usize) -> Option<Vec<Expr>> {
    let number = cx.number(ty)?;
    let size = number.fixed_size()?;
    let bytes = cx.field_data(field)?.get(..count.checked_mul(size)?)?;
    bytes.chunks(size).map(|bytes| number_from(bytes, number, ty)).collect()
}

/// A span over constants in the image, as C# writes it.
pub(crate) fn span_literal(cx: &Context, node: &mut Expr) -> Option<()> {
    if !matches!(node.kind, Kind::New(_) | Kind::Call(_)) || !cx.is_span(node.ty) {
        return None;
    }
    let element = *cx.type_arguments(node.ty).first()?;
    let size = cx.number(element).and_then(Primitive::fixed_size);
    let (field, count) = match &node.args[..] {
        [Expr { kind: Kind::Handle(Member::Field(field)), .. }] => {
            let holder = cx.field_type(*field);
            let bytes = holder.primitive().and_then(Primitive::fixed_size);
            (*field, bytes.or_else(|| Some(cx.class_layout(holder)?.class_size as usize))? / size?)
        }
        [Expr { kind: Kind::Address, args, .. }, count] => {
            let Kind::Field(field) = args[0].kind else { return None };
            (field, usize::try_from(count.as_int()?).ok()?)
        }
        _ => return None,
    };
    let is_read_only = cx.is_system(node.ty, "ReadOnlySpan`1");
    *node = Expr::new(
        Kind::Collection,
        node.ty,
        constants(cx, field, element, count).filter(|_| is_read_only)?,
    );
    Some(())
}

/// `t = stackalloc byte[4 * n]; p = t;` becomes `p = stackalloc int[n];`, and likewise for a span.
pub(super) fn type_allocation(
    body: &mut Body,
    done: &mut Vec<Expr>,
    next: &mut Expr,
) -> Option<()> {
    let cx = body.cx;
    let (var, value) = done.last()?.as_store()?;
    if value.kind != Kind::StackAlloc(Type::UINT8)
        || !cx.is_pointer(value.ty)
        || !body.is_stack(var)
        || body.usage[var].reads() != 1
    {
        return None;
    }
    let count_of = |element| {
        let mut count = crate::typing::elements_in(cx, &value.args[0], element)?;
        if matches!(count.kind, Kind::Convert(..)) && count.args[0].ty == Type::INT32 {
            count.become_operand(0);
        }
        Some(count)
    };
    if let Some((pointer, _)) = next.as_store().filter(|(_, source)| source.is_var(var)) {
        let is_declaration =
            body.usage[pointer].stores == 1 && body.variables[pointer].origin == Origin::Local;
        let element = cx.pointee(next.ty).filter(|_| is_declaration)?;
        next.args[1] = Expr::new(Kind::StackAlloc(element), next.ty, [count_of(element)?]);
    } else {
        let is_span = |it: &Expr| match (&it.kind, &it.args[..]) {
            (Kind::New(_), [start, _]) => start.is_var(var) && cx.is_system(it.ty, "Span`1"),
            _ => false,
        };
        let Found { parent, index } = find_early(next, &value.args[0], body.variables, is_span)?;
        let span = &mut parent.args[index];
        let element = *cx.type_arguments(span.ty).first()?;
        let (count, length) = (count_of(element)?, &span.args[1]);
        let is_same = count == *length && length.as_var().is_some()
            || count.as_int().is_some_and(|it| length.as_int() == Some(it));
        *span = Expr::new(Kind::StackAlloc(element), span.ty, [is_same.then(|| length.clone())?]);
        count.as_var().into_iter().for_each(|length| body.usage[length].drop_read());
    }
    done.pop();
    Some(())
}

/// Roslyn puts the arguments for `params ReadOnlySpan<T>` in an inline array, one by one.
pub(super) fn span_of_arguments(
    body: &mut Body,
    done: &mut Vec<Expr>,
    next: &mut Expr,
) -> Option<()> {
    let cx = body.cx;
    let (buffer, _) = element_store(cx, done.last()?)?;
    let count = done
        .iter()
        .rev()
        .take_while(|it| element_store(cx, it).is_some_and(|it| it.0 == buffer))
        .count();
    let start = done.len().checked_sub(count + 1)?;
    let is_cleared =
        done[start].as_store().is_some_and(|(var, value)| var == buffer && value.is_zero());
    let is_in_order = (0..)
        .zip(&done[start + 1..])
        .all(|(index, it)| element_store(cx, it) == Some((buffer, index)));
    if !is_cleared || !is_in_order {
        return None;
    }
    let values = done[start + 1..].iter().map(|store| store.args[1].clone());
    let mut collection = Expr::new(Kind::Collection, Type::OBJECT, values.collect::<Vec<_>>());
    let is_span = |node: &Expr| {
        let args = cx
            .call_named(node, "InlineArrayAsReadOnlySpan")
            .or_else(|| cx.call_named(node, "InlineArrayAsSpan"));
        let Some([array, length]) = args else { return false };
        array.as_var_or_address() == Some(buffer) && length.as_int() == Some(count as i64)
    };
    let Found { parent, index } = find_early(next, &collection, body.variables, is_span)?;
    // In a variable it would live no longer than its block, which need not be the block that it had.
    if parent.kind == Kind::Assign {
        return None;
    }
    collection.ty = parent.args[index].ty;
    parent.args[index] = collection;
    done.truncate(start);
    Some(())
}

/// The buffer and the index of `InlineArrayElementRef(ref buffer, index) = value`.
fn element_store(cx: &Context, statement: &Expr) -> Option<(Var, i64)> {
    let (Kind::Assign, [Expr { kind: Kind::Deref, args, .. }, _]) =
        (&statement.kind, &statement.args[..])
    else {
        return None;
    };
    let [buffer, index] = cx.call_named(&args[0], "InlineArrayElementRef")? else { return None };
    Some((buffer.as_var_or_address()?, index.as_int()?))
}

/// For `[a, b]` as a `List<T>`, Roslyn sets the count and then fills the list's span.
pub(super) fn list_of_elements(
    body: &mut Body,
    done: &mut Vec<Expr>,
    next: &mut Expr,
) -> Option<()> {
    let cx = body.cx;
    let span_store = |statement: &Expr| {
        let (Kind::Assign, [Expr { kind: Kind::Deref, args, .. }, _]) =
            (&statement.kind, &statement.args[..])
        else {
            return None;
        };
        let [span, index] = cx.call_to(&args[0], "Span`1", "get_Item")? else { return None };
        Some((span.clone(), usize::try_from(index.as_int()?).ok()?))
    };
    let (span, last) = span_store(next)?;
    // A lone element has had the span moved into its statement.
    let named = span.as_var_or_address();
    let first_store = done.len().checked_sub(last)?;
    let start = first_store.checked_sub(3 + usize::from(named.is_some()))?;
    let ((count, length), (list, made)) = (done[start].as_store()?, done[start + 1].as_store()?);
    let source = match named {
        Some(var) => {
            done[start + 3]
                .as_store()
                .filter(|it| it.0 == var && body.usage[var].reads() as usize == last + 1)?
                .1
        }
        None => span.args.first().filter(|_| last == 0)?,
    };
    let are = |operands: &[Expr], vars: &[Var]| {
        operands.iter().map(Expr::as_var).eq(vars.iter().copied().map(Some))
    };
    let is_shape =
        are(cx.call_to(&done[start + 2], "CollectionsMarshal", "SetCount")?, &[list, count])
            && are(cx.call_to(source, "CollectionsMarshal", "AsSpan")?, &[list])
            && matches!(made.kind, Kind::New(_))
            && are(&made.args, &[count])
            && length.as_int() == Some(last as i64 + 1)
            && body.usage[count].reads() == 2
            && body.is_single(list);
    let stores = || done[first_store..].iter().chain([&*next]);
    let is_in_order = stores().enumerate().all(|(index, it)| {
        span_store(it) == Some((span.clone(), index)) && !it.args[1].mentions(list)
    });
    if !is_shape || !is_in_order {
        return None;
    }
    let elements: Vec<Expr> = stores().map(|store| store.args[1].clone()).collect();
    *next = body.variables.store(list, Expr::new(Kind::Collection, made.ty, elements));
    done.truncate(start);
    (0..2).for_each(|_| body.usage[list].drop_read());
    Some(())
}
