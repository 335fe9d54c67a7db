//! What a trace is made of, before it is text or JSON.

use std::ops::Range;
use std::rc::Rc;

use ilkit_engine::Stream;
use ilkit_listing::{DebugInfo, Listing};
use ilkit_metadata::MethodDefId;
use ilkit_verify::Analysis;

/// A method, with what each of its instructions is shown as.
pub(crate) struct Shown {
    pub listing: Listing,
    /// Its row, if it is in the program's own assembly.
    pub row: Option<MethodDefId>,
    /// Then its lines of source are shown only by their numbers.
    pub is_of_il_text: bool,
    offsets: Vec<u32>,
    /// For each instruction that has a place. Those of one statement share it.
    sources: Vec<Option<Rc<SourceLine>>>,
}

/// A line of the program's source.
pub(crate) struct SourceLine {
    pub file: String,
    pub number: u32,
    pub text: String,
}

impl Shown {
    pub(crate) fn new(
        listing: Listing,
        analysis: &Analysis,
        debug: Option<(&DebugInfo, MethodDefId)>,
    ) -> Self {
        let (debug, row) = debug.unzip();
        let mut sources = Vec::new();
        for lines in listing.lines.chunk_by(|a, b| a.place == b.place) {
            let source = lines[0].place.zip(debug).map(|(place, debug)| {
                Rc::new(SourceLine {
                    file: debug.file_name(place).to_owned(),
                    number: place.line,
                    text: debug.line_text(place).trim().to_owned(),
                })
            });
            sources.extend(std::iter::repeat_n(source, lines.len()));
        }
        Self {
            listing,
            row,
            is_of_il_text: debug.is_some_and(DebugInfo::is_of_il_text),
            offsets: analysis.instructions.iter().map(|instruction| instruction.offset).collect(),
            sources,
        }
    }

    pub(crate) fn variable_name(&self, position: usize) -> &str {
        &self.listing.variables[position].name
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

impl Done<'_> {
    pub(crate) fn offset(&self) -> u32 {
        self.method.offsets[self.index]
    }

    pub(crate) fn instruction(&self) -> &str {
        &self.method.listing.lines[self.index].text
    }

    pub(crate) fn source(&self) -> Option<&SourceLine> {
        self.method.sources[self.index].as_deref()
    }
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
