//! Names as C# can write them.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_general_category::{GeneralCategory, get_general_category};

/// In order.
const KEYWORDS: &[&str] = &[
    "__arglist",
    "__makeref",
    "__reftype",
    "__refvalue",
    "abstract",
    "as",
    "base",
    "bool",
    "break",
    "byte",
    "case",
    "catch",
    "char",
    "checked",
    "class",
    "const",
    "continue",
    "decimal",
    "default",
    "delegate",
    "do",
    "double",
    "else",
    "enum",
    "event",
    "explicit",
    "extern",
    "false",
    "finally",
    "fixed",
    "float",
    "for",
    "foreach",
    "goto",
    "if",
    "implicit",
    "in",
    "int",
    "interface",
    "internal",
    "is",
    "lock",
    "long",
    "namespace",
    "new",
    "null",
    "object",
    "operator",
    "out",
    "override",
    "params",
    "private",
    "protected",
    "public",
    "readonly",
    "ref",
    "return",
    "sbyte",
    "sealed",
    "short",
    "sizeof",
    "stackalloc",
    "static",
    "string",
    "struct",
    "switch",
    "this",
    "throw",
    "true",
    "try",
    "typeof",
    "uint",
    "ulong",
    "unchecked",
    "unsafe",
    "ushort",
    "using",
    "virtual",
    "void",
    "volatile",
    "while",
];

/// Those that C# takes for names in most places, but not in all.
const CONTEXTUAL: &[&str] =
    &["await", "extension", "field", "file", "record", "required", "scoped", "when"];

pub(crate) fn is_keyword(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase() || first == '_')
        && (KEYWORDS.binary_search(&name).is_ok() || CONTEXTUAL.contains(&name))
}

/// A name that compiles. What compilers make, such as `<Main>b__0`, has `_` for each mark; any
/// other character that C# would refuse is spelt by its number, so that two names stay apart.
pub(crate) fn identifier(name: &str) -> Cow<'_, str> {
    let is_simple = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if name.bytes().all(is_simple) && name.starts_with(|first: char| !first.is_ascii_digit()) {
        return if is_keyword(name) { format!("@{name}").into() } else { name.into() };
    }
    let is_generated = name.contains('<');
    let mut text =
        String::from(if name.starts_with(char::is_numeric) || name.is_empty() { "_" } else { "" });
    for character in name.chars() {
        match character {
            '_' => text.push('_'),
            _ if is_letter_or_digit(character) => text.push(character),
            _ if is_generated => text.push('_'),
            _ => _ = write!(text, "_{:04X}", u32::from(character)),
        }
    }
    text.into()
}

fn is_letter_or_digit(character: char) -> bool {
    use GeneralCategory::*;
    let category = get_general_category(character);
    character.len_utf16() == 1
        && matches!(
            category,
            UppercaseLetter
                | LowercaseLetter
                | TitlecaseLetter
                | ModifierLetter
                | OtherLetter
                | DecimalNumber
        )
}

/// The name in the source of a variable that has become a field: `count` or `<count>5__2`.
pub(crate) fn source_name(field: &str) -> Option<&str> {
    let name = match field.strip_prefix('<') {
        Some(rest) => rest.split_once('>')?.0,
        None => field,
    };
    (!name.is_empty() && !name.contains(['$', '<'])).then_some(name)
}

/// A type's name without the count of its generic parameters.
pub(crate) fn without_arity(name: &str) -> &str {
    match name.rsplit_once('`') {
        Some((stem, arity)) if arity.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}
