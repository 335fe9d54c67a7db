//! Interpolated strings, from the calls on their handler.

use std::rc::Rc;

use ilkit_types::Type;

use super::Body;
use crate::context::Context;
use crate::ir::*;

const HANDLER: &str = "DefaultInterpolatedStringHandler";

/// `h = new Handler(..); h.AppendFormatted(x);` becomes `h = $"{x}";`, which is C# too.
pub(super) fn add_part(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let cx = body.cx;
    let (handler, made) = done.last()?.as_store()?;
    let is_new = matches!(made.kind, Kind::New(_))
        && made.args.len() == 2
        && made.args.iter().all(Expr::is_constant);
    if !(is_new || made.kind == Kind::Interpolated) || !cx.is_system(made.ty, HANDLER) {
        return None;
    }
    let part = part_of(cx, next, handler)?;
    *next = done.pop()?;
    let made = &mut next.args[1];
    if is_new {
        *made = Expr::leaf(Kind::Interpolated, made.ty);
    }
    made.args.push(part);
    body.usage[handler].drop_read();
    Some(())
}

/// `h = new Handler(.., b); h.AppendFormatted(x); b.Append(ref h);` becomes `b.Append($"{x}");`.
pub(super) fn append_to_builder(
    body: &mut Body,
    done: &mut Vec<Expr>,
    next: &mut Expr,
) -> Option<()> {
    let cx = body.cx;
    let [builder, address] = cx
        .call_to(next, "StringBuilder", "Append")
        .or_else(|| cx.call_to(next, "StringBuilder", "AppendLine"))?
    else {
        return None;
    };
    let handler = address.as_var_or_address().filter(|_| address.kind == Kind::Address)?;
    let mut parts: Vec<Expr> =
        done.iter().rev().map_while(|call| part_of(cx, call, handler)).collect();
    let start = done.len().checked_sub(parts.len() + 1)?;
    let (_, made) = done[start]
        .as_store()
        .filter(|&(var, made)| var == handler && matches!(made.kind, Kind::New(_)))?;
    let var = builder.as_var().filter(|_| made.args.len() == 3 && made.args[2] == *builder)?;
    // With only constants it would be a plain string.
    let has_hole =
        parts.iter().any(|part| matches!(part.kind, Kind::Hole(..)) && !part.args[0].is_constant());
    if !has_hole || parts.iter().any(|part| part.mentions(var)) {
        return None;
    }
    parts.reverse();
    next.args[1] = Expr::new(Kind::Interpolated, next.args[1].ty, parts);
    done.truncate(start);
    body.usage[var].drop_read();
    Some(())
}

/// The text or the hole that a call adds to a handler.
fn part_of(cx: &Context, call: &Expr, handler: Var) -> Option<Expr> {
    let (Kind::Call(target), [receiver, operands @ ..]) = (&call.kind, &call.args[..]) else {
        return None;
    };
    if receiver.as_var_or_address() != Some(handler)
        || operands.iter().any(|it| it.mentions(handler))
    {
        return None;
    }
    match (cx.method_name(target.method), operands) {
        ("AppendLiteral", [text @ Expr { kind: Kind::Text(_), .. }]) => Some(text.clone()),
        ("AppendFormatted", [value, options @ ..]) => Some(Expr::new(
            hole(options)?,
            cx.signature(target.method).parameters[0],
            [value.clone()],
        )),
        _ => None,
    }
}

fn hole(options: &[Expr]) -> Option<Kind> {
    let (mut width, mut format) = (None, None);
    for option in options {
        match &option.kind {
            &Kind::Int(columns) => width = Some(columns as i32),
            Kind::Text(text) if can_be_format(text) => format = Some(Rc::new(text.to_vec())),
            Kind::Null => {}
            _ => return None,
        }
    }
    Some(Kind::Hole(width, format))
}

fn can_be_format(text: &[u16]) -> bool {
    let is_blank = |&unit: &u16| char::from_u32(unit.into()).is_none_or(char::is_whitespace);
    !text.last().is_none_or(is_blank)
        && !text.iter().any(|&unit| matches!(u8::try_from(unit), Ok(b'{' | b'}')))
}

/// `($"..").ToStringAndClear()` is the string itself.
pub(super) fn finish(cx: &Context, call: &mut Expr) {
    if let Some([Expr { kind: Kind::Address, args, .. }]) =
        cx.call_to(call, HANDLER, "ToStringAndClear")
        && args[0].kind == Kind::Interpolated
    {
        *call = Expr { ty: Type::STRING, ..call.args[0].args[0].take() };
    }
}
