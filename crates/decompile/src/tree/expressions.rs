//! The expressions that C# writes otherwise than it compiles them.

use ilkit_metadata::Primitive;
use ilkit_types::Type;

use crate::Result;
use crate::context::Context;
use crate::graph::{make_update, span_literal};
use crate::ir::*;
use crate::unit::Unit;

pub(super) fn polish(unit: &mut Unit, function: &mut Function) -> Result<()> {
    let cx = unit.cx;
    rewrite_exprs(&mut function.body, &mut |node| match node.kind {
        Kind::Call(_) => _ = concatenate(cx, node).or_else(|| span_literal(cx, node)),
        Kind::New(_) => _ = span_literal(cx, node).or_else(|| read_only_list(cx, node)),
        Kind::Assign => _ = append(cx, node).or_else(|| make_update(cx, node)),
        _ => {}
    });
    Ok(())
}

/// `string.Concat(a, b)` becomes `a + b`, if all are strings.
fn concatenate(cx: &Context, call: &mut Expr) -> Option<()> {
    let operands = match cx.call_to(call, "String", "Concat")? {
        [array] => is_whole_array(array).then_some(&array.args[..])?,
        operands => operands,
    };
    let text = |operand: &Expr| {
        let converted = cx
            .call_to(operand, "String", "op_Implicit")
            .or_else(|| cx.call_to(operand, "MemoryExtensions", "AsSpan"));
        let operand = if let Some([string]) = converted { string } else { operand };
        match operand.kind {
            // Mono leaves it to `Concat` to call `ToString`, which for a number has no effects.
            Kind::Box(ty) if ty.primitive().is_some() => Some(Expr { ty, ..operand.clone() }),
            _ => (operand.ty == Type::STRING).then(|| operand.clone()),
        }
    };
    let mut operands: Vec<Expr> = operands.iter().map(text).collect::<Option<_>>()?;
    if operands.len() < 2
        || operands[..2].iter().all(|it| it.ty != Type::STRING)
        || operands.iter().all(Expr::is_constant)
    {
        return None;
    }
    for index in 0..operands.len() {
        let has_string = index > 1 || operands[1 - index].ty == Type::STRING;
        if let Some(value) = stringified(cx, &mut operands[index]).filter(|_| has_string) {
            operands[index] = value.take();
        }
    }
    *call = Expr::new(Kind::Concat, Type::STRING, operands);
    Some(())
}

/// The `x` of `x.ToString()`, if `"" + x` does the same.
fn stringified<'e>(cx: &Context, text: &'e mut Expr) -> Option<&'e mut Expr> {
    let is_optional = text.kind == Kind::IfNotNull;
    let call = if is_optional { &text.args[1] } else { &*text };
    let [receiver] = cx.call_named(call, "ToString")? else { return None };
    let Kind::Call(target) = call.kind else { return None };
    let value = if is_optional {
        &text.args[0]
    } else {
        receiver.args.first().filter(|_| receiver.kind == Kind::Address)?
    };
    let has_operator = cx
        .ancestry(value.ty)
        .any(|ty| cx.declares(ty, "op_Addition") || cx.declares(ty, "op_Implicit"));
    let is_plain = match value.ty.primitive() {
        _ if is_optional => {
            receiver.kind == Kind::Subject
                && cx.method(target.method).owner == Type::OBJECT
                && !has_operator
                && value.ty != Type::STRING
        }
        Some(primitive) => {
            primitive != Primitive::String && cx.method(target.method).owner == value.ty
        }
        None => cx.is_enum(value.ty) || cx.is_system(value.ty, "Decimal"),
    };
    is_plain.then(|| if is_optional { &mut text.args[0] } else { &mut text.args[0].args[0] })
}

/// `s = s + a + b` becomes `s += a + b`.
fn append(cx: &Context, assignment: &mut Expr) -> Option<()> {
    let value = &assignment.args[1];
    let is_text = |operand: &Expr| operand.ty == Type::STRING;
    if value.kind != Kind::Concat || value.args.len() > 2 && !value.args[1..3].iter().any(is_text) {
        return (value.kind == Kind::Concat).then_some(());
    }
    make_update(cx, assignment)?;
    let operands = &mut assignment.args[1].args;
    if operands.len() > 2 {
        let rest = Expr::new(Kind::Concat, Type::STRING, operands.split_off(1));
        operands.push(rest);
    }
    Some(())
}

/// For `[a, b]` as an interface, Roslyn wraps the elements in a class of its own.
fn read_only_list(cx: &Context, made: &mut Expr) -> Option<()> {
    let [content] = &mut made.args[..] else { return None };
    let elements = match cx.name_of(made.ty).1 {
        "<>z__ReadOnlyArray`1" if is_whole_array(content) && content.args.len() > 1 => {
            content.take().args
        }
        "<>z__ReadOnlySingleElementList`1" => vec![content.take()],
        _ => return None,
    };
    let list = cx.instantiate(
        cx.core_type("System.Collections.Generic", "IReadOnlyList`1"),
        cx.type_arguments(made.ty),
    );
    *made = Expr::new(Kind::Collection, list, elements);
    Some(())
}

/// Whether it makes a vector, and gives every element.
fn is_whole_array(array: &Expr) -> bool {
    matches!(&array.kind, Kind::ArrayOf(lengths) if lengths[..] == [array.args.len() as u32])
}
