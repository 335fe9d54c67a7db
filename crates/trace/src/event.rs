//! What a trace is made of, before it is text or JSON.

use std::ops::Range;

use ilkit_engine::Stream;
use ilkit_listing::{DebugInfo, Listing};
use ilkit_metadata::MethodDefId;

/// A method, with what each of its instructions is shown as.
pub(crate) struct Shown {
    pub listing: Listing,
    /// Its row, if it is in the program's own assembly.
    pub row: Option<MethodDefId>,
    /// Then its lines of source are shown only by their numbers.
    pub is_of_il_text: bool,
    pub offsets: Vec<u32>,
    /// For each instruction: the file's name and the line's text, if it has a place.
    pub sources: Vec<Option<std::rc::Rc<(String, String)>>>,
}

impl Shown {
    pub(crate) fn new(
        listing: Listing,
        offsets: Vec<u32>,
        debug: Option<(&DebugInfo, MethodDefId)>,
    ) -> Self {
        let mut last = None;
        let source = |line: &ilkit_listing::Line| {
            let (place, (debug, _)) = line.place.zip(debug)?;
            last.take_if(|(earlier, _)| *earlier != place);
            let make = || {
                (debug.file_name(place).to_owned(), debug.line_text(place).trim().to_owned()).into()
            };
            Some(std::rc::Rc::clone(&last.get_or_insert_with(|| (place, make())).1))
        };
        let sources = listing.lines.iter().map(source).collect();
        let is_of_il_text = debug.is_some_and(|(debug, _)| debug.is_of_il_text());
        Self { listing, is_of_il_text, row: debug.map(|(_, row)| row), offsets, sources }
    }
}

/// Values as text, in one buffer that is used again and again.
#[derive(Default)]
pub(crate) struct Slots {
    pub text: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    /// A variable's position in its listing; for the stack, nothing.
    pub position: usize,
    pub ty: Range<usize>,
    pub value: Range<usize>,
}

impl Slots {
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
    }

    /// Each entry's position, type and value.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.entries.iter().map(|entry| {
            (entry.position, &self.text[entry.ty.clone()], &self.text[entry.value.clone()])
        })
    }
}

/// An object that is new or has changed.
#[derive(Clone, PartialEq)]
pub(crate) struct Object {
    pub id: usize,
    pub ty: String,
    /// The name and value of each field or element.
    pub parts: Vec<(String, String)>,
}

/// An instruction that has run.
#[derive(Clone, Copy)]
pub(crate) struct Done<'e> {
    pub method: &'e Shown,
    pub index: usize,
    /// From the bottom up.
    pub stack: &'e Slots,
    pub changed: &'e Slots,
    pub objects: &'e [Object],
}

pub(crate) enum Event<'e> {
    /// With all its variables.
    Call(&'e Shown, &'e Slots, &'e [Object]),
    Step(Done<'e>),
    /// The state once a call that was stepped into is over.
    Resume(Done<'e>),
    Return(Option<&'e str>),
    Throw(&'e str),
    /// The start of a `catch`, `filter`, `finally` or `fault` block.
    Handler(&'static str, Done<'e>),
    Output(Stream, &'e str),
    Limit(u64),
}

/// Appends an event to the trace. `depth` is the number of calls that it is within.
pub(crate) trait Writer {
    fn write(&mut self, out: &mut Vec<u8>, depth: usize, event: &Event<'_>);
}
