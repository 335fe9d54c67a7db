//! Finds items by their layout alone, which is `rustfmt`'s: an item ends at the first line that is
//! indented as its own first line is, and ends in `}` or `;`.

const INDENT: &str = "    ";

#[derive(Default)]
pub(crate) struct Item {
    /// A variant of the compiler's `Kind`.
    pub(crate) kind: &'static str,
    /// For an `impl`, the name of its trait, or nothing.
    pub(crate) name: String,
    /// Without the body of a function, or the members of a trait or an `impl`.
    pub(crate) text: String,
    pub(crate) body: String,
    /// For an `impl`, how its type starts, unless that is a parameter.
    pub(crate) subject: String,
    pub(crate) members: Vec<Item>,
}

/// The items that start at the margin of `lines`.
pub(crate) fn split(lines: &[&str]) -> Vec<Item> {
    let is_code = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//");
    let lines: Vec<&str> = lines.iter().copied().filter(is_code).collect();
    let ends_item = |line: &&str| !line.starts_with(' ') && line.ends_with(['}', ';']);
    lines.split_inclusive(ends_item).map(read).collect()
}

fn read(lines: &[&str]) -> Item {
    let first = lines.iter().find(|line| !line.starts_with('#')).expect("attributes have an item");
    let mut words = words(first);
    let kind = match words.next() {
        Some("fn") => "Function",
        Some("const") => "Constant",
        Some("type") => "Alias",
        Some("struct" | "enum") => "Type",
        Some("trait") => "Trait",
        Some("impl") => "Impl",
        _ => panic!("the library can have no such item: {first}"),
    };
    let name = words.next().unwrap_or_default().to_owned();
    let item = Item { kind, name, text: unindented(lines), ..Item::default() };
    let opening = lines.iter().position(|it| !it.starts_with([' ', '#']) && it.contains('{'));
    let Some(opening) = opening.filter(|_| matches!(kind, "Function" | "Trait" | "Impl")) else {
        return item;
    };
    let head = unindented(&lines[..=opening]);
    let head = head.trim_end_matches(['{', '}']);
    let inside = lines.get(opening + 1..lines.len() - 1).unwrap_or_default();
    if kind == "Function" {
        return Item {
            text: format!("{head};"),
            body: format!("{{{}}}", unindented(inside)),
            ..item
        };
    }
    let members: Vec<&str> = inside.iter().map(|line| &line[INDENT.len()..]).collect();
    let group = Item { text: format!("{head}{{}}"), members: split(&members), ..item };
    if kind == "Trait" {
        return group;
    }
    let (name, subject) = implemented(head);
    Item { name: name.to_owned(), subject: subject.to_owned(), ..group }
}

fn unindented(lines: &[&str]) -> String {
    lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it != '_' && !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The trait of an `impl`, and how its type starts unless that is a parameter, which is one letter.
fn implemented(head: &str) -> (&str, &str) {
    let mut depth = 0;
    let mut previous = ' ';
    let rest = head["impl".len()..].trim_start_matches(|character| {
        let was_inside = depth > 0;
        depth += i32::from(character == '<') - i32::from(character == '>' && previous != '-');
        previous = character;
        was_inside || depth > 0
    });
    let (interface, subject) = rest.split_once("for ").unwrap_or(("", rest));
    let subject = subject.trim_start();
    let start = if subject.starts_with(['&', '[', '(']) {
        Some(&subject[..1])
    } else {
        words(subject).next().filter(|word| word.len() > 1)
    };
    (words(interface).next().unwrap_or_default(), start.unwrap_or_default())
}
