//! DTR's own names for types. A Rust type that has one of these names is written `r#List`.

use crate::model::names::is_word_character;

/// Each name, with what it means in Rust.
const NAMES: [(&str, &str); 10] = [
    ("Integer", "i128"),
    ("BigInteger", "i128"),
    ("Float", "f64"),
    ("Boolean", "bool"),
    ("ByteStringSmall", "BytesN<32>"),
    ("ByteStringLarge", "BytesN<64>"),
    ("List", "Vec"),
    ("Dictionary", "Map"),
    ("Tuple", "Tuple"),
    ("idk", "&[_]"),
];

/// Each word of `ty`, which may be empty, with the character after it.
fn pieces(ty: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_separator = |character| !is_word_character(character);
    ty.split_inclusive(is_separator)
        .map(move |piece| piece.split_at(piece.trim_end_matches(is_separator).len()))
}

fn meaning(word: &str) -> Option<&'static str> {
    NAMES.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning)
}

pub(super) fn to_dtr(ty: &str) -> String {
    pieces(ty).flat_map(|(word, after)| [meaning(word).map_or("", |_| "r#"), word, after]).collect()
}

pub(super) fn to_rust(ty: &str) -> String {
    let mut out = String::with_capacity(ty.len());
    // What closes each `<` that is open. `Tuple<A, B>` is `(A, B,)`.
    let mut closers = Vec::new();
    for (word, after) in pieces(ty) {
        let is_raw = out.ends_with("r#");
        match meaning(word) {
            Some(_) if is_raw => out.replace_range(out.len() - 2.., word),
            Some("Tuple") if after == "<" => {
                out.push('(');
                closers.push(",)");
                continue;
            }
            meaning => out.push_str(meaning.unwrap_or(word)),
        }
        closers.extend((after == "<").then_some(">"));
        let closer = if after == ">" && !out.ends_with('-') { closers.pop() } else { None };
        out.push_str(closer.unwrap_or(after));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dtr_names_become_rust() {
        assert_eq!(
            to_rust("&Dictionary<Address, Tuple<Integer, List<Float>>>"),
            "&Map<Address, (i128, Vec<f64>,)>"
        );
    }

    #[test]
    fn rust_types_of_the_same_names_survive() {
        let ty = "Box<dyn Fn(List<Tuple<u8>>) -> num::Integer>";
        assert_eq!(to_rust(&to_dtr(ty)), ty);
    }
}
