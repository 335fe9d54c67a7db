//! Writes the model as Rust.
//!
//! `prettyplease` lays out each function and constant. It would respace macro bodies and drop
//! comments, so text that was kept as written goes through it as a placeholder.

mod attributes;
mod bodies;
mod outline;
mod placeholders;

use std::fmt::Write;

use ilkit_diagnostic::{Diagnostic, Span};
use proc_macro2::TokenStream;

use crate::Result;
use crate::limit::{DEEPEST, first_too_deep, too_deep};
use crate::model::{Function, Head, Initializer, Item, ItemKind, Member, Module};
use bodies::Printer;
pub(crate) use bodies::operand;

const INDENT: &str = "    ";

/// From this many levels in, the formatter breaks lines alike.
const DEEPEST_WRAPPING: usize = 16;

/// Brackets that are added count as levels too.
const DEEPEST_WRITTEN: usize = 4 * DEEPEST;

pub(crate) fn module(module: &Module) -> Result<String> {
    outline::check(&module.items)?;
    let mut out = String::new();
    write_items(&mut out, &module.items, 0)?;
    Ok(out)
}

fn write_items(out: &mut String, items: &[Item], depth: usize) -> Result<()> {
    let is_short =
        |item: &Item| matches!(item.kind, ItemKind::Constant { value: Initializer::Text(_), .. });
    for (position, item) in items.iter().enumerate() {
        let is_run = position > 0
            && is_short(&items[position - 1])
            && is_short(item)
            && item.head.preamble.is_empty();
        if position > 0 && !is_run {
            out.push('\n');
        }
        write_item(out, item, depth)?;
    }
    Ok(())
}

fn write_item(out: &mut String, item: &Item, depth: usize) -> Result<()> {
    let indent = INDENT.repeat(depth);
    write_lines(out, &item.head.preamble);
    match &item.kind {
        ItemKind::Text(text) => write_lines(out, text),
        ItemKind::Type(members) => {
            write_lines(out, &type_declaration(&item.head, members, &indent))
        }
        ItemKind::Group(members) if members.is_empty() => {
            write_lines(out, &format!("{indent}{} {{}}", item.head.keywords));
        }
        ItemKind::Group(members) => {
            write_lines(out, &format!("{indent}{} {{", item.head.keywords));
            write_items(out, members, depth + 1)?;
            write_lines(out, &format!("{indent}}}"));
        }
        ItemKind::Function(function) => {
            let mut printer = Printer::with_placeholders(signature(&item.head, function));
            printer.block(&function.body);
            lay_out(out, printer, item, depth)?;
        }
        ItemKind::Constant { ty, value } => {
            let start = format!("{} {}: {ty} = ", item.head.keywords, item.head.name);
            let mut printer = Printer::with_placeholders(start);
            match value {
                // Tables are laid out; a short value may hold a macro, and stays as it is.
                Initializer::Text(text) if text.contains('!') => printer.verbatim(text),
                Initializer::Text(text) => printer.text(text),
                Initializer::Body(body) => printer.unbraced(body),
            }
            printer.text(";");
            lay_out(out, printer, item, depth)?;
        }
    }
    Ok(())
}

fn write_lines(out: &mut String, text: &str) {
    if !text.is_empty() {
        out.push_str(text);
        out.push('\n');
    }
}

pub(crate) fn signature(head: &Head, function: &Function) -> String {
    let mut text = format!("{} {}{}(", head.keywords, head.name, head.generics);
    for parameter in &function.parameters {
        let _ = match &parameter.ty {
            Some(ty) => write!(text, "{}: {ty},", parameter.pattern.tight()),
            None => write!(text, "{},", parameter.pattern),
        };
    }
    let output = function.output.as_ref().map(|ty| format!("-> {ty}")).unwrap_or_default();
    format!("{text}) {output} {} ", head.where_clause)
}

/// A struct or an enum, without its own preamble.
pub(crate) fn type_declaration(head: &Head, members: &[Member], indent: &str) -> String {
    let spaced = |text: &str| if text.is_empty() { String::new() } else { format!("{text} ") };
    let start = format!("{indent}{} {}{}", head.keywords, head.name, head.generics);
    let is_struct = head.has_keyword("struct");
    let is_tuple = is_struct && members.first().is_none_or(|member| member.head.name == "0");
    let member = |Member { head, ty, discriminant }: &Member| {
        let visibility = spaced(&head.keywords);
        let value = discriminant.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        match (is_tuple, is_struct, ty.starts_with('{')) {
            (true, ..) => format!("{visibility}{ty}"),
            (_, true, _) => format!("{visibility}{}: {ty}", head.name),
            (_, _, true) => format!("{} {ty}{value}", head.name),
            _ => format!("{}{ty}{value}", head.name),
        }
    };
    let mut lines = String::new();
    for each in members {
        write_lines(&mut lines, &each.head.preamble);
        write_lines(&mut lines, &format!("{indent}{INDENT}{},", member(each)));
    }
    if !is_tuple {
        return format!("{start} {}{{\n{lines}{indent}}}", spaced(&head.where_clause));
    }
    let fields = match members {
        [] => String::new(),
        _ if members.iter().any(|each| !each.head.preamble.is_empty()) => {
            format!("(\n{lines}{indent})")
        }
        _ => format!("({})", members.iter().map(member).collect::<Vec<_>>().join(", ")),
    };
    format!("{};", format!("{start}{fields} {}", head.where_clause).trim_end())
}

/// Formats one item as if it stood `depth` levels in, and puts back what its placeholders stand for.
fn lay_out(out: &mut String, printer: Printer, item: &Item, depth: usize) -> Result<()> {
    let (text, mut placeholders) = printer.finish();
    let text = attributes::hide_unusual(text, &mut placeholders);
    let wrapping = depth.min(DEEPEST_WRAPPING);
    let innermost = if item.head.has_keyword("default") { "impl M {" } else { "mod m {" };
    let opener = |level| if level < wrapping { "mod m {" } else { innermost };
    let openers: String = (1..=wrapping).map(opener).collect();
    let file = parse(&format!("{openers}{text}{}", "}".repeat(wrapping)), |_| item.span)?;
    if !is_printable(&file) {
        return Err(invalid(item.span).into());
    }
    let formatted = prettyplease::unparse(&file);
    let lines: Vec<&str> = formatted.split_inclusive('\n').collect();
    let margin = INDENT.repeat(depth - wrapping);
    for line in &lines[wrapping..lines.len() - wrapping] {
        match margin.as_str() {
            "" => placeholders.restore(out, line)?,
            _ => placeholders.restore(out, &format!("{margin}{line}"))?,
        }
    }
    Ok(())
}

/// `place_of` gives the source of what is at an offset of `text`, or at its end.
fn parse(text: &str, place_of: impl Fn(Option<usize>) -> Span) -> Result<syn::File> {
    let place = |span: proc_macro2::Span| {
        let range = span.byte_range();
        place_of((range != (0..0)).then_some(range.start))
    };
    let tokens = text.parse::<TokenStream>().map_err(|error| invalid(place(error.span())))?;
    if text.len() > DEEPEST_WRITTEN
        && let Some(span) = first_too_deep(tokens.clone(), DEEPEST_WRITTEN)
    {
        return Err(too_deep(place(span)).into());
    }
    let explain = |error: syn::Error| invalid(place(error.span())).with_note(error.to_string());
    Ok(syn::parse2(tokens).map_err(explain)?)
}

fn invalid(span: Span) -> Diagnostic {
    Diagnostic::error("this does not come out as valid Rust").at(span)
}

/// `prettyplease` panics on the odd items that `syn` accepts without understanding.
fn is_printable(file: &syn::File) -> bool {
    let mut items = &file.items;
    while let [syn::Item::Mod(syn::ItemMod { content: Some((_, inner)), .. })] = &items[..] {
        items = inner;
    }
    !items.iter().any(|item| matches!(item, syn::Item::Verbatim(_)))
}
