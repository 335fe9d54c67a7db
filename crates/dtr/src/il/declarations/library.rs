//! The support library: the part of `std` that programs may use, written in Rust.
//!
//! Its files are cut into declarations by their layout alone, which is `rustfmt`'s: an item ends at
//! the first line that is indented as its own first line is, and ends in `}` or `;`.

use std::sync::LazyLock;

use memchr::memmem::Finder;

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
            self.add_laid_out(&Text::Borrowed(file), ScopeId::LIBRARY);
        }
    }

    pub(super) fn add_laid_out(&mut self, source: &Text, scope: ScopeId) {
        for item in items(source, 0) {
            let (kind, name) = classify(item);
            if !matches!(kind, Kind::Trait | Kind::Impl) {
                self.add_standard(Declaration::new(
                    kind,
                    part(source, name),
                    part(source, item),
                    scope,
                ));
                continue;
            }
            let (header, members) = item.split_at(item.find('{').expect("a group has braces"));
            let (name, subject) =
                if kind == Kind::Impl { implemented(header) } else { (name, None) };
            let owner = self.add_standard(Declaration {
                subject: subject.map(|subject| part(source, subject)),
                unread_members: part(source, &members[1..members.len() - 1]),
                ..Declaration::new(kind, part(source, name), part(source, header), scope)
            });
            // Those of an `impl` of a trait are never looked up by name, so they can wait.
            if kind == Kind::Trait || name.is_empty() {
                self.read_members(owner);
            }
        }
    }

    pub(super) fn read_members(&mut self, owner: DeclarationId) {
        let source = std::mem::take(&mut self.all[owner.0 as usize].unread_members);
        for member in items(&source, INDENT) {
            let (kind, name) = classify(member);
            let declaration = Declaration::new(
                kind,
                part(&source, name),
                part(&source, member),
                self[owner].scope,
            );
            self.add_standard(Declaration { owner: Some(owner), ..declaration });
        }
    }

    fn add_standard(&mut self, declaration: Declaration) -> DeclarationId {
        self.add(declaration).expect("the library defines no name twice")
    }
}

/// A slice of `source`, which is copied only if `source` is not static.
fn part(source: &Text, slice: &str) -> Text {
    match source {
        Text::Borrowed(source) if !slice.is_empty() => {
            Text::Borrowed(&source[slice.as_ptr().addr() - source.as_ptr().addr()..][..slice.len()])
        }
        _ => Text::Owned(slice.to_owned()),
    }
}

/// The items that start `indent` spaces in, each with its attributes but not its comments.
fn items(source: &str, indent: usize) -> impl Iterator<Item = &str> {
    static CLOSERS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["\n}", "\n    }"].map(Finder::new));
    let closer = &CLOSERS[indent / INDENT];
    let (bytes, mut offset) = (source.as_bytes(), 0);
    std::iter::from_fn(move || {
        let mut start = None;
        loop {
            let line = &bytes[offset..offset + memchr::memchr(b'\n', &bytes[offset..])?];
            let line_start = offset;
            offset += line.len() + 1;
            if line.get(indent).is_none_or(|first| b" /\r".contains(first)) {
                continue;
            }
            let (start, line) = (*start.get_or_insert(line_start + indent), line.trim_ascii_end());
            match line.last() {
                Some(b'}' | b';') => return Some(&source[start..line_start + line.len()]),
                Some(b'{') => offset += closer.find(&bytes[offset - 1..])?,
                _ => {}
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
