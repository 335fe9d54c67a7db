//! Names without their namespaces, and text that is safe to show on a line.

use ilkit_types::{Method, Type, Universe};

/// A control character could end the line, or command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Drops the namespaces and arities from IL's name for a type:
/// ``System.Collections.Generic.List`1<int32>`` becomes `List<int32>`.
pub fn shorten(name: &str) -> String {
    let is_in_name =
        |character: char| character.is_alphanumeric() || matches!(character, '_' | '.' | '`');
    let words = name.split_inclusive(|character| !is_in_name(character)).map(|piece| {
        let (word, rest) =
            piece.split_at(piece.trim_end_matches(|character| !is_in_name(character)).len());
        let last = word.rsplit('.').next().filter(|last| !last.is_empty()).unwrap_or(word);
        [last.split('`').next().unwrap_or(last), rest]
    });
    printable(&words.flatten().collect::<String>())
}

/// `List<int32>`
pub fn type_name(types: &Universe, ty: Type) -> String {
    shorten(&types.type_name(ty))
}

pub(crate) fn member_name(types: &Universe, owner: Type, name: &str) -> String {
    match types.is_global(owner) {
        true => printable(name),
        false => format!("{}::{}", type_name(types, owner), printable(name)),
    }
}

/// `List<int32>::ConvertAll<string>`
pub fn method_name(types: &Universe, method: Method) -> String {
    let info = types.method(method);
    let name = member_name(types, info.owner, types.method_name(method));
    let arguments: Vec<_> = info.arguments.iter().map(|&ty| type_name(types, ty)).collect();
    if arguments.is_empty() { name } else { format!("{name}<{}>", arguments.join(", ")) }
}

/// `(int32, string)`
pub fn parameter_list(types: &Universe, method: Method) -> String {
    let names: Vec<_> =
        types.signature(method).parameters.iter().map(|&ty| type_name(types, ty)).collect();
    format!("({})", names.join(", "))
}

/// Whether a user who writes `Area`, `Circle::Area`, `Circle.Area` or `Area(int32)` may mean this method.
///
/// `Main` also means top-level statements, and a local function goes by its name in the source.
pub fn is_named(types: &Universe, method: Method, wanted: &str) -> bool {
    let (wanted, parameters) = wanted.split_at(wanted.find('(').unwrap_or(wanted.len()));
    let has_parameters =
        || parameter_list(types, method).replace(' ', "") == parameters.replace(' ', "");
    let own = types.method_name(method);
    let local_function = own.split_once(">g__").and_then(|(_, rest)| rest.split('|').next());
    let written = local_function.unwrap_or(if own == "<Main>$" { "Main" } else { own });
    let has_name =
        [own, written].into_iter().filter_map(|name| wanted.strip_suffix(name)).any(|before| {
            let Some(owner) = before.strip_suffix("::").or(before.strip_suffix('.')) else {
                return before.is_empty();
            };
            let full = types.type_name(types.method(method).owner).replace('/', ".");
            let plain = full.split(['`', '<']).next().unwrap_or(&full);
            let outer = plain.strip_suffix(&owner.replace('/', "."));
            outer.is_some_and(|outer| outer.is_empty() || outer.ends_with('.'))
        });
    has_name && (parameters.is_empty() || has_parameters())
}

/// A string in quotes, with escapes, cut short after `longest` units.
pub fn quote(units: &[u16], longest: usize) -> String {
    let shown = String::from_utf16_lossy(&units[..units.len().min(longest)]);
    let escaped = shown.escape_debug().to_string().replace("\\'", "'");
    format!("\"{escaped}\"{}", if units.len() > longest { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_their_namespaces_and_arities() {
        let name = "System.Collections.Generic.Dictionary`2/Enumerator<string,My.Point[...]>&";
        assert_eq!(shorten(name), "Dictionary/Enumerator<string,Point[...]>&");
        assert_eq!(shorten("native int\u{1b}"), "native int\u{FFFD}");
    }

    #[test]
    fn strings_are_escaped_and_cut_short() {
        let units: Vec<u16> = "it's\n\"long\"".encode_utf16().collect();
        assert_eq!(quote(&units, 6), r#""it's\n\""…"#);
    }
}
