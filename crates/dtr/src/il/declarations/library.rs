//! The support library: the part of `std` that programs may use, written in Rust.
//!
//! Its files are cut into declarations by their layout alone, which is `rustfmt`'s: an item ends at
//! the first line that is indented as its own first line is, and ends in `}` or `;`.

use super::{Declaration, DeclarationId, Declarations, Kind, ScopeId, Text};
use crate::model::names;

macro_rules! support_files {
    ($($name:literal)*) => { [$(include_str!(concat!("../../../support/", $name, ".rs")),)*] };
}

/// Written by the build script.
const UNICODE_TABLES: &str = include_str!(concat!(env!("OUT_DIR"), "/unicode.rs"));

const FILES: [&str; 26] = support_files! {
    "host" "traits" "operators" "compare" "limits" "integers" "wide" "floats" "option"
    "result" "ranges" "iterator" "adapters" "slices" "sequences" "vec" "chars" "str"
    "string" "format" "format_lists" "format_floats" "boxes" "queues" "maps" "io"
};

const INDENT: usize = 4;

impl Declarations {
    pub(super) fn add_library(&mut self) {
        for file in FILES.into_iter().chain([UNICODE_TABLES]) {
            self.add_laid_out(file, ScopeId::LIBRARY, Text::Borrowed);
        }
    }

    /// Adds the items of `source`. `keep` makes a part of it outlive it.
    pub(super) fn add_laid_out<'a>(
        &mut self,
        source: &'a str,
        scope: ScopeId,
        keep: impl Fn(&'a str) -> Text,
    ) {
        let mut add =
            |declaration| self.add(declaration).expect("the library defines no name twice");
        for item in items(source, 0) {
            let (kind, name) = classify(item);
            if !matches!(kind, Kind::Trait | Kind::Impl) {
                add(Declaration::new(kind, keep(name), keep(item), scope));
                continue;
            }
            let (header, members) = item.split_at(item.find('{').expect("a group has braces"));
            let (name, subject) =
                if kind == Kind::Impl { implemented(header) } else { (name, None) };
            let owner: DeclarationId = add(Declaration {
                subject: subject.map(&keep),
                ..Declaration::new(kind, keep(name), keep(header), scope)
            });
            for member in items(&members[1..members.len() - 1], INDENT) {
                let (kind, name) = classify(member);
                add(Declaration {
                    owner: Some(owner),
                    ..Declaration::new(kind, keep(name), keep(member), scope)
                });
            }
        }
    }
}

/// The items that start `indent` spaces in, each with its attributes but not its comments.
fn items(source: &str, indent: usize) -> impl Iterator<Item = &str> {
    let mut line_ends = memchr::memchr_iter(b'\n', source.as_bytes());
    let mut offset = 0;
    std::iter::from_fn(move || {
        let mut start = None;
        loop {
            let line_start = offset;
            offset = line_ends.next()? + 1;
            let line = &source[line_start..offset];
            if line
                .as_bytes()
                .get(indent)
                .is_none_or(|first| matches!(first, b' ' | b'/' | b'\n' | b'\r'))
            {
                continue;
            }
            let (start, line) = (*start.get_or_insert(line_start + indent), line.trim_ascii_end());
            if line.ends_with(['}', ';']) {
                return Some(&source[start..line_start + line.len()]);
            }
        }
    })
}

fn classify(mut item: &str) -> (Kind, &str) {
    while item.starts_with('#') {
        item = item.split_once('\n').map_or("", |(_, rest)| rest.trim_ascii_start());
    }
    let mut words = names::words(item);
    let kind = match words.next() {
        Some("fn") => Kind::Function,
        Some("const") => Kind::Constant,
        Some("type") => Kind::Alias,
        Some("struct" | "enum") => Kind::Type,
        Some("trait") => Kind::Trait,
        Some("impl") => Kind::Impl,
        _ => unreachable!("the library has no such item: {item}"),
    };
    (kind, words.next().unwrap_or_default())
}

/// The trait of an `impl`, and how its type starts unless that is a parameter, which is one letter.
fn implemented(header: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let mut previous = ' ';
    let rest = header["impl".len()..].trim_start_matches(|character| {
        let was_inside = depth > 0;
        depth += i32::from(character == '<') - i32::from(character == '>' && previous != '-');
        previous = character;
        was_inside || depth > 0
    });
    let (interface, subject) = rest.split_once("for ").unwrap_or(("", rest));
    let name =
        interface.split('<').next().and_then(|path| names::words(path).last()).unwrap_or_default();
    let subject = subject.trim_start();
    let start = if subject.starts_with(['&', '[', '(']) {
        Some(&subject[..1])
    } else {
        names::words(subject).next().filter(|it| it.len() > 1)
    };
    (name, start)
}
