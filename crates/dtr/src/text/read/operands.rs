//! Operands and patterns. The common ones are read here, and the rest are left to `syn`.

use ilkit_diagnostic::Span;

use crate::Result;
use crate::model::names::{is_identifier, is_path_keyword};
use crate::model::{Expr, Operator, Pattern, UnaryOp};
use crate::rust::read::{Reader, Refutability};
use crate::text::{TYPE_MARK, scan, types};

/// More links than this in a plain operand go the slow way, which limits their number.
const LONGEST_PLAIN: usize = 200;

pub(super) fn operand(text: &str, span: Span) -> Result<Expr> {
    plain_operand(text, span).map_or_else(|| Reader::within(text, span).whole_expression(), Ok)
}

/// An operand of a macro, which may have a name.
pub(super) fn argument(text: &str, span: Span) -> Result<Expr> {
    plain_operand(text, span).map_or_else(|| Reader::within(text, span).whole_argument(), Ok)
}

/// A number, a path or a field of a name, perhaps borrowed.
fn plain_operand(text: &str, span: Span) -> Option<Expr> {
    if text.is_empty() || text.len() > LONGEST_PLAIN {
        return None;
    }
    if is_digits(text) || matches!(text, "true" | "false") {
        return Some(Expr::literal(text, span));
    }
    if let Some(inner) = text.strip_prefix('&') {
        return Some(plain_operand(inner, span)?.prefixed(UnaryOp::Borrow));
    }
    let mut links = text.split('.');
    let root = match links.next()? {
        keyword if is_path_keyword(keyword) => return None,
        name if is_identifier(name) && name != "_" => Expr::name(name, span),
        path if path.split("::").all(is_identifier) => Expr::path(path, span),
        _ => return None,
    };
    links.try_fold(root, |base, field| {
        (is_identifier(field) || is_digits(field))
            .then(|| base.then(Operator::Field(field.to_owned())))
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A pattern, perhaps with a type.
pub(super) fn pattern(text: &str, refutability: Refutability, span: Span) -> Result<Pattern> {
    let (text, ty) = split_type(text, span)?;
    let pattern = match text {
        "_" => Pattern::Wildcard,
        "true" | "false" => Pattern::Constant(text.to_owned()),
        _ if is_identifier(text) && !refutability.takes_for_constant(text) => Pattern::name(text),
        _ => Reader::within(text, span).whole_pattern(refutability).or_else(|error| {
            Reader::within(&with_commas(text), span).whole_pattern(refutability).or(Err(error))
        })?,
    };
    Ok(pattern.with_type(ty))
}

/// The pattern of a parameter, which may have attributes.
pub(super) fn parameter_pattern(text: &str, span: Span) -> Result<Pattern> {
    if !text.starts_with('#') {
        return pattern(text, Refutability::Irrefutable, span);
    }
    let (text, ty) = split_type(text, span)?;
    Ok(Pattern::Verbatim(text.to_owned()).with_type(ty))
}

fn split_type(text: &str, span: Span) -> Result<(&str, Option<String>)> {
    let Some((text, ty)) = scan::split_at(text, TYPE_MARK) else { return Ok((text, None)) };
    Ok((text, Some(rust_type(ty, span)?)))
}

/// Other tools separate the parts of a pattern with spaces: `(Some(a) b)`.
fn with_commas(text: &str) -> String {
    let mut joined = String::new();
    for part in text.split_whitespace() {
        let is_separate = joined.ends_with(|last: char| !"([{,&@|:".contains(last))
            && !joined.ends_with("mut")
            && !joined.ends_with("ref")
            && !part.starts_with([')', ']', '}', '{', '@', '|']);
        joined.extend([if is_separate { ", " } else { " " }, part]);
    }
    joined
}

pub(super) fn rust_type(text: &str, span: Span) -> Result<String> {
    let ty = types::to_rust(text);
    if !is_identifier(ty.trim_start_matches('&')) {
        Reader::within(&ty, span).parse::<syn::Type>()?;
    }
    Ok(ty)
}
