//! Writes the support library's Unicode tables, from the `std` that builds this crate.

/// Each gives one table.
pub(crate) fn functions() -> String {
    let tables = [
        ("alphabetic", boundaries(char::is_alphabetic)),
        ("numeric", boundaries(char::is_numeric)),
        ("uppercase", boundaries(char::is_uppercase)),
        ("lowercase", boundaries(char::is_lowercase)),
        ("whitespace", boundaries(char::is_whitespace)),
        ("escaped", boundaries(|character| character.escape_debug().len() > 1)),
        ("to_uppercase", mappings(|character| character.to_uppercase().collect())),
        ("to_lowercase", mappings(|character| character.to_lowercase().collect())),
    ];
    let function = |(name, table)| format!("fn {name}_table() -> &str {{\n    {table:?}\n}}\n");
    tables.map(function).concat()
}

fn beyond_ascii() -> impl Iterator<Item = char> {
    '\u{80}'..=char::MAX
}

/// Each character at which the property starts or stops holding.
fn boundaries(holds: fn(char) -> bool) -> String {
    let mut held = false;
    beyond_ascii()
        .filter(|&character| std::mem::replace(&mut held, holds(character)) != held)
        .collect()
}

/// Each character that changes, then what it becomes, then a comma.
fn mappings(map: fn(char) -> String) -> String {
    let changed =
        beyond_ascii().map(|from| (from, map(from))).filter(|(from, to)| !to.chars().eq([*from]));
    changed.map(|(from, to)| format!("{from}{to},")).collect()
}
