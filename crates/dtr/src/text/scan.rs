//! Finds punctuation in Rust text without being fooled by quotes and brackets.

use std::borrow::Cow;
use std::ops::Range;

/// The offset and value of each byte that is outside all literals and brackets, `<>` among them.
pub(super) fn top_level(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let bytes = text.as_bytes();
    let mut next = 0;
    let mut brackets = 0usize;
    let mut angles = 0usize;
    std::iter::from_fn(move || {
        loop {
            let (offset, byte) = (next, *bytes.get(next)?);
            next += 1;
            match byte {
                b'"' | b'\'' => next = literal_end(text, offset),
                b'(' | b'[' | b'{' => brackets += 1,
                b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
                _ if brackets > 0 => {}
                b'<' => angles += 1,
                b'>' if angles > 0 && bytes[offset - 1] != b'-' => angles -= 1,
                _ if angles > 0 => {}
                _ => return Some((offset, byte)),
            }
        }
    })
}

/// The offset after the literal whose quote is at `start`. A lifetime is just its apostrophe.
fn literal_end(text: &str, start: usize) -> usize {
    let (before, rest) = (&text[..start], &text[start + 1..]);
    let quote = text.as_bytes()[start];
    if quote == b'\'' && !rest.starts_with('\\') && rest.chars().nth(1) != Some('\'') {
        return start + 1;
    }
    if quote == b'"' && is_raw_prefix(before) {
        let closer = format!("\"{}", &before[before.trim_end_matches('#').len()..]);
        return rest.find(&closer).map_or(text.len(), |offset| start + 1 + offset + closer.len());
    }
    let mut bytes = rest.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            _ if byte == quote => return start + offset + 2,
            _ => {}
        }
    }
    text.len()
}

fn is_raw_prefix(before: &str) -> bool {
    before.trim_end_matches('#').ends_with('r')
}

/// The parts between commas, trimmed. A comma at the end adds no part.
pub(super) fn split_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = top_level(text).filter(|&(_, byte)| byte == b',').map(|(offset, _)| offset);
    let parts = ends
        .chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    parts.filter(|part| !part.is_empty())
}

/// The trimmed text before and after the first `separator`.
pub(super) fn split_at<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let is_there = |offset: usize| text.as_bytes()[offset..].starts_with(separator.as_bytes());
    let (offset, _) = top_level(text).find(|&(offset, _)| is_there(offset))?;
    Some((text[..offset].trim(), text[offset + separator.len()..].trim()))
}

/// The trimmed text before and after the first colon that is no part of `::`.
pub(super) fn split_colon(text: &str) -> Option<(&str, &str)> {
    let is_lone =
        |offset: usize| !text[..offset].ends_with(':') && !text[offset + 1..].starts_with(':');
    let (offset, _) = top_level(text).find(|&(offset, byte)| byte == b':' && is_lone(offset))?;
    Some((text[..offset].trim(), text[offset + 1..].trim()))
}

/// What is between `open` and `close`, trimmed.
pub(super) fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.strip_prefix(open)?.strip_suffix(close)?.trim())
}

pub(super) fn quote(text: &str) -> String {
    proc_macro2::Literal::string(text).to_string()
}

pub(super) fn unquote(literal: &str) -> Option<String> {
    syn::parse_str::<syn::LitStr>(literal).ok().map(|literal| literal.value())
}

/// What other readers of DTR take for syntax even inside a string, and how to write it there.
const FRAGILE: [(&str, &str); 8] = [
    ("$", "\\x24"),
    ("'", "\\x27"),
    ("\\\"", "\\x22"),
    ("-()", "\\x2d()"),
    ("scope:", "scope\\x3a"),
    ("input:", "input\\x3a"),
    ("assign:", "assign\\x3a"),
    ("id:", "id\\x3a"),
];

/// Escapes what is fragile in the strings of `line`.
pub(super) fn protect(line: &str) -> Cow<'_, str> {
    rewrite_strings(line, FRAGILE)
}

/// Undoes [`protect`].
pub(super) fn unprotect(line: &str) -> Cow<'_, str> {
    if line.contains("\\x") {
        rewrite_strings(line, FRAGILE.map(|(plain, escaped)| (escaped, plain)))
    } else {
        line.into()
    }
}

fn rewrite_strings<'a>(line: &'a str, replacements: [(&str, &str); FRAGILE.len()]) -> Cow<'a, str> {
    let (mut out, mut copied) = (String::new(), 0);
    for Range { start: mut offset, end } in strings(line) {
        while offset < end {
            let rest = &line.as_bytes()[offset..end];
            if let Some((from, to)) =
                replacements.iter().find(|(from, _)| rest.starts_with(from.as_bytes()))
            {
                out.extend([&line[copied..offset], to]);
                offset += from.len();
                copied = offset;
            } else {
                offset += if rest[0] == b'\\' { 2 } else { 1 };
            }
        }
    }
    if copied == 0 { line.into() } else { (out + &line[copied..]).into() }
}

/// The insides of the strings that can hold escapes.
fn strings(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let start =
                next + line[next..].bytes().position(|byte| matches!(byte, b'"' | b'\''))?;
            next = literal_end(line, start);
            if line[start..].starts_with('"') && !is_raw_prefix(&line[..start]) {
                return Some(start + 1..next - 1);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_literals_and_brackets_separate_nothing() {
        let text = r##"',', "a, \"b", r#"",""#, Map::<A, fn() -> B>::new, &'a [1, 2], x,"##;
        let expected =
            ["','", r#""a, \"b""#, r##"r#"",""#"##, "Map::<A, fn() -> B>::new", "&'a [1, 2]", "x"];
        assert_eq!(split_commas(text).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn protection_touches_only_strings_and_is_undone() {
        let line = r#"scope: 1, "it's $5, scope: \"x\" \\x24", '$', r"$""#;
        let protected = protect(line);
        assert_eq!(protected, r#"scope: 1, "it\x27s \x245, scope\x3a \x22x\x22 \\x24", '$', r"$""#);
        assert_eq!(unprotect(&protected), line);
    }
}
