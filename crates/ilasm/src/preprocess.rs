//! `#include`, `#define`, `#undef`, `#ifdef`, `#ifndef`, `#else` and `#endif`.
//!
//! The result lists the stretches of source that the parser is to read, in order. The body of a
//! macro is the stretch between the quotes of its `#define`, unless escapes or `+` call for a copy.

use ilkit_diagnostic::{Diagnostic, FileId, Sources, Span, decode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::lexer::{Kind, Lexer, Segment, Token};
use crate::literal::unquote;
use crate::{Loader, Options};

/// How deep includes and macros may nest.
const DEEPEST: usize = 64;
/// How much text includes and macros may add, counting each use as at least [`SMALLEST_USE`].
const MOST_ADDED: usize = 1 << 30;
const SMALLEST_USE: usize = 256;

const DIRECTIVES: [&str; 7] =
    ["#include", "#define", "#undef", "#ifdef", "#ifndef", "#else", "#endif"];

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// The live text of `files`, or the first fault in their directives.
pub(crate) fn preprocess(
    sources: &mut Sources,
    files: &[FileId],
    options: &Options,
    loader: &mut dyn Loader,
) -> Result<Vec<Span>> {
    let predefined = options.defines.iter().map(String::as_str).chain([ilkit_keywords::OWN_MACRO]);
    let mut preprocessor = Preprocessor {
        sources,
        loader,
        macros: predefined.map(|name| (name.to_owned(), None)).collect(),
        has_bodies: false,
        included: FxHashMap::default(),
        conditions: Vec::new(),
        live: Vec::new(),
        added: 0,
    };
    for &file in files {
        preprocessor.expand(whole(preprocessor.sources, file), 0)?;
    }
    match preprocessor.conditions.last() {
        Some(open) => Err(error(open.span, "this condition has no `#endif`")),
        None => Ok(preprocessor.live),
    }
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    loader: &'a mut dyn Loader,
    macros: FxHashMap<String, Option<Span>>,
    /// Whether any macro has had a body, so that any word may be a use of one.
    has_bodies: bool,
    /// By the including file and the name as written.
    included: FxHashMap<(FileId, String), FileId>,
    conditions: Vec<Condition>,
    live: Vec<Span>,
    added: usize,
}

struct Condition {
    span: Span,
    /// Whether the text here is live, outer conditions considered.
    is_live: bool,
    /// Whether the text after `#else` is; `None` once there.
    otherwise: Option<bool>,
}

/// Text that the preprocessor acts on and the parser never sees.
enum Event {
    Include(String),
    /// With the strings that the body is joined from.
    Define(String, Vec<Span>),
    Undefine(String),
    If(bool),
    Else,
    EndIf,
    Macro(Span),
}

impl Preprocessor<'_> {
    fn expand(&mut self, mut rest: Span, depth: usize) -> Result<()> {
        let last_directive = last_directive(self.sources.text(rest.file), rest);
        while (self.has_bodies || last_directive >= Some(rest.start))
            && let Some((event, span)) = self.next_event(rest)?
        {
            self.keep(Span { end: span.start, ..rest });
            rest.start = span.end;
            if let Some(inner) = self.apply(event, span)? {
                self.added += inner.range().len().max(SMALLEST_USE);
                if depth == DEEPEST {
                    let message = format!("includes and macros nest more than {DEEPEST} deep");
                    return Err(error(span, message));
                } else if self.added > MOST_ADDED {
                    return Err(error(span, "includes and macros expand to more than 1 GiB"));
                }
                self.expand(inner, depth + 1)?;
            }
        }
        self.keep(rest);
        Ok(())
    }

    fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_live)
    }

    fn keep(&mut self, text: Span) {
        if self.is_live() {
            self.live.push(text);
        }
    }

    fn next_event(&self, text: Span) -> Result<Option<(Event, Span)>> {
        let mut lexer = Lexer::new(Segment::of(self.sources, text), &[]);
        let mut previous = "";
        loop {
            let token = lexer.next_token();
            match token.kind {
                Kind::End => return Ok(None),
                // `FF` in a byte list is not the macro of that name.
                Kind::Mark if token.text == "(" && matches!(previous, "=" | "bytearray") => {
                    _ = lexer.hex_bytes()
                }
                Kind::Word => {
                    if let Some(event) = self.event_at(token, &mut lexer)? {
                        return Ok(Some(event));
                    }
                }
                _ => {}
            }
            previous = token.text;
        }
    }

    fn event_at(&self, word: Token, lexer: &mut Lexer) -> Result<Option<(Event, Span)>> {
        let mut span = word.span;
        let mut operand = |kind, what| {
            let token = lexer.next_token();
            if token.kind != kind {
                return Err(error(word.span, format!("`{}` needs {what}", word.text)));
            }
            span = span.to(token.span);
            Ok(token.text)
        };
        let event = match word.text {
            "#ifdef" => Event::If(self.macros.contains_key(operand(Kind::Word, "a name")?)),
            "#ifndef" => Event::If(!self.macros.contains_key(operand(Kind::Word, "a name")?)),
            "#else" => Event::Else,
            "#endif" => Event::EndIf,
            _ if !self.is_live() => return Ok(None),
            "#include" => {
                // A backslash here separates folders, and is no escape.
                let quoted = operand(Kind::String, "a file name in double quotes")?;
                Event::Include(quoted[1..quoted.len() - 1].to_owned())
            }
            "#undef" => Event::Undefine(operand(Kind::Word, "a name")?.to_owned()),
            "#define" => {
                let name = operand(Kind::Word, "a name")?.to_owned();
                let parts = joined_strings(lexer);
                span = parts.last().map_or(span, |&last| span.to(last));
                Event::Define(name, parts)
            }
            name => match self.macros.get(name) {
                Some(&Some(body)) => Event::Macro(body),
                _ => return Ok(None),
            },
        };
        Ok(Some((event, span)))
    }

    /// Gives the text that takes the event's place, if any does.
    fn apply(&mut self, event: Event, span: Span) -> Result<Option<Span>> {
        match event {
            Event::Macro(body) => return Ok(Some(body)),
            Event::Include(name) => return self.include(name, span).map(Some),
            Event::Define(name, parts) => {
                let body = self.body(&name, &parts);
                self.has_bodies |= body.is_some();
                self.macros.insert(name, body);
            }
            Event::Undefine(name) => _ = self.macros.remove(&name),
            Event::If(holds) => {
                let is_live = self.is_live() && holds;
                let otherwise = self.is_live() && !holds;
                self.conditions.push(Condition { span, is_live, otherwise: Some(otherwise) });
            }
            Event::Else => {
                let stray = || error(span, "this `#else` has no `#ifdef` of its own");
                let condition = self.conditions.last_mut().ok_or_else(stray)?;
                condition.is_live = condition.otherwise.take().ok_or_else(stray)?;
            }
            Event::EndIf => {
                self.conditions
                    .pop()
                    .ok_or_else(|| error(span, "this `#endif` has no `#ifdef`"))?;
            }
        }
        Ok(None)
    }

    fn body(&mut self, name: &str, strings: &[Span]) -> Option<Span> {
        let text = |string: &Span| &self.sources.text(string.file)[string.range()];
        match strings {
            [] => None,
            [only] if !text(only).contains('\\') => {
                Some(Span { start: only.start + 1, end: only.end - 1, ..*only })
            }
            _ => {
                let bytes: Vec<u8> =
                    strings.iter().flat_map(|string| unquote(text(string)).into_owned()).collect();
                let body = String::from_utf8_lossy(&bytes).into_owned();
                let file = self.sources.add(format!("<macro {name}>"), body);
                Some(whole(self.sources, file))
            }
        }
    }

    fn include(&mut self, name: String, span: Span) -> Result<Span> {
        let key = (span.file, name);
        if let Some(&file) = self.included.get(&key) {
            return Ok(whole(self.sources, file));
        }
        let failed = |cause: String| error(span, format!("cannot include `{}`: {cause}", key.1));
        let loaded = self.loader.load(&key.1, self.sources.name(span.file));
        let loaded = loaded.map_err(|cause| failed(cause.to_string()))?;
        let text = decode(loaded.bytes).map_err(|cause| failed(cause.to_string()))?;
        let file = self.sources.add(loaded.name, text);
        self.included.insert(key, file);
        Ok(whole(self.sources, file))
    }
}

/// The strings of `"a" + "b"`, if that comes next.
fn joined_strings(lexer: &mut Lexer) -> Vec<Span> {
    let mut strings = Vec::new();
    loop {
        let token = lexer.next_token();
        if token.kind != Kind::String {
            return strings;
        }
        strings.push(token.span);
        if lexer.next_token().text != "+" {
            return strings;
        }
    }
}

/// A quick look that spares most large inputs a second pass of the lexer.
fn last_directive(text: &str, within: Span) -> Option<u32> {
    const CHUNK_SIZE: usize = 2 << 20;
    let text = &text[within.range()];
    let last_in = |(number, chunk): (usize, &[u8])| {
        let mut marks = memchr::memrchr_iter(b'#', chunk).map(|at| number * CHUNK_SIZE + at);
        marks.find(|&at| DIRECTIVES.iter().any(|directive| text[at..].starts_with(directive)))
    };
    let last = match text.as_bytes() {
        small if small.len() <= CHUNK_SIZE => last_in((0, small)),
        large => large.par_chunks(CHUNK_SIZE).enumerate().filter_map(last_in).max(),
    };
    last.map(|at| within.start + at as u32)
}

fn whole(sources: &Sources, file: FileId) -> Span {
    Span::new(file, 0..sources.text(file).len())
}

fn error(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(message).at(span))
}
