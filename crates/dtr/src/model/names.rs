//! What can be told from a name alone.

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(crate) fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

/// The identifiers, keywords and numbers in `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_word_character)
}

/// Whether a name in a pattern that can fail is taken for a constant or a variant.
pub(crate) fn is_capitalized(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Whether it starts a path, and can never name a variable.
pub(crate) fn is_path_keyword(name: &str) -> bool {
    matches!(name, "Self" | "super" | "crate")
}

/// Whether it is the kind of name that translators give to intermediate values, such as `TEMP_3`.
pub(crate) fn is_temporary(name: &str) -> bool {
    let is_shouted = || name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    name == "Thing_to_return" || (without_number(name, "_").is_some() && is_shouted())
}

/// The name in Rust of a variable that DTR tells from its namesakes by a suffix, such as `i__2`.
pub(crate) fn without_suffix(name: &str) -> &str {
    without_number(name, "__").unwrap_or(name)
}

fn without_number<'a>(name: &'a str, separator: &str) -> Option<&'a str> {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    stem.strip_suffix(separator)
        .filter(|base| stem.len() < name.len() && !matches!(*base, "" | "_"))
}

pub(crate) fn is_print_macro(name: &str) -> bool {
    matches!(name, "println" | "print" | "eprintln" | "eprint" | "log")
}

pub(crate) fn is_panic_macro(name: &str) -> bool {
    matches!(name, "panic" | "unreachable" | "todo" | "unimplemented")
}

/// Whether it is a well-known macro that evaluates all its arguments.
pub(crate) fn is_list_macro(name: &str) -> bool {
    matches!(name, "vec" | "format" | "write" | "writeln")
        || is_print_macro(name)
        || is_panic_macro(name)
}

/// For an assertion, how many of its arguments are evaluated whether or not it fails.
pub(crate) fn assertion_arity(name: &str) -> Option<usize> {
    match name {
        "assert" => Some(1),
        "assert_eq" | "assert_ne" => Some(2),
        _ => None,
    }
}

/// Which argument of a well-known macro is its format string.
pub(crate) fn format_position(path: &str) -> Option<usize> {
    match path.rsplit(':').next()? {
        "vec" => None,
        "write" | "writeln" | "log" => Some(1),
        name => assertion_arity(name).or(Some(0)),
    }
}

/// Where the source of a format string names variables.
pub(crate) fn captures(literal: &str) -> Vec<Range<usize>> {
    let (mut found, mut next) = (Vec::new(), 0);
    while let Some(start) = literal[next..].find('{').map(|offset| next + offset + 1) {
        let rest = &literal[start..];
        next = start + usize::from(rest.starts_with('{'));
        if next > start || literal[..start].ends_with("\\u{") {
            continue;
        }
        let hole = &rest[..rest.find('}').unwrap_or(0)];
        next += hole.len();
        let counts = hole.match_indices('$').map(|(end, _)| {
            let word = hole[..end].trim_end_matches(is_word_character).len();
            // A `0` before the name is a flag.
            word + usize::from(hole[word..].starts_with('0'))..end
        });
        let names = std::iter::once(0..hole.find(':').unwrap_or(hole.len())).chain(counts);
        found.extend(
            names
                .filter(|it| is_identifier(&hole[it.clone()]))
                .map(|it| start + it.start..start + it.end),
        );
    }
    found
}

pub(crate) const INTEGER_TYPES: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// The names in scope at some point of a walk, each with a `T`.
pub(crate) struct Scopes<T> {
    bound: FxHashMap<String, Vec<T>>,
    order: Vec<String>,
    marks: Vec<usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Self { bound: FxHashMap::default(), order: Vec::new(), marks: Vec::new() }
    }
}

impl<T> Scopes<T> {
    pub(crate) fn enter(&mut self) {
        self.marks.push(self.order.len());
    }

    pub(crate) fn leave(&mut self) {
        for name in self.order.drain(self.marks.pop().unwrap_or(0)..) {
            self.bound.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub(crate) fn bind(&mut self, name: &str, value: T) {
        self.bound.entry(name.to_owned()).or_default().push(value);
        self.order.push(name.to_owned());
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.all(name).last()
    }

    /// Every binding of `name` in scope, the shadowed ones first.
    pub(crate) fn all(&self, name: &str) -> &[T] {
        self.bound.get(name).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::captures;

    #[test]
    fn only_arguments_and_counts_are_captured() {
        let literal = r#""{a} {{b}} {0:x} {c:>0d$.e$?} \u{f0} {{{g}}} {:1$}""#;
        let names: Vec<&str> = captures(literal).into_iter().map(|it| &literal[it]).collect();
        assert_eq!(names, ["a", "c", "d", "e", "g"]);
    }
}
