//! The views of Rust and DTR.

use ilkit_diagnostic::{FileId, Sources, Span};
use ilkit_dtr::{Listed, Listing, Origin, Target, Transfer, translate};
use ilkit_graph::Chart;
use serde::Serialize;

use super::{CodeLine, Focus, Function, Graph, Raised, Views};
use crate::Language;

/// DTR text, taken apart so that its inputs can be edited.
#[derive(Serialize)]
pub(super) struct Blocks {
    text: String,
    functions: Vec<Vec<Block>>,
}

#[derive(Serialize)]
struct Block {
    id: Option<u32>,
    name: String,
    inputs: String,
    /// The line of the text that has the inputs, and the characters that they take there, from 1.
    inputs_at: Option<[u32; 3]>,
    target: Option<String>,
    scope: u32,
    /// The scope that it may jump into, and the keyword for that.
    enters: Option<u32>,
    opens: Option<&'static str>,
    line: Option<u32>,
}

/// DTR text, and the source that it stands for, which may be itself.
struct Lowered<'s> {
    sources: &'s Sources,
    file: FileId,
    origins: Option<Vec<Origin>>,
}

pub(crate) fn raise(text: String) -> Result<String, String> {
    let mut sources = Sources::default();
    let file = sources.add(Language::Dtr.file_name(), text);
    let translation = translate(&sources, file, ilkit_dtr::Language::Dtr, Target::Rust);
    translation.text.ok_or_else(|| {
        translation.diagnostics.last().map(|error| error.message.clone()).unwrap_or_default()
    })
}

pub(super) fn fill(
    views: &mut Views,
    sources: &mut Sources,
    draft: FileId,
    language: Language,
    focus: Focus,
) {
    let (file, origins) = if language == Language::Rs {
        let translation = translate(sources, draft, ilkit_dtr::Language::Rust, Target::Dtr);
        let Some(text) = translation.text else { return };
        (sources.add(Language::Dtr.file_name(), text), Some(translation.origins))
    } else {
        (draft, None)
    };
    let Ok(listings) = ilkit_dtr::listings(sources, file) else { return };
    let lowered = Lowered { sources, file, origins };
    let text = sources.text(file);
    views.functions =
        (0..).zip(&listings).map(|(key, listing)| lowered.function(key, listing)).collect();
    views.graph = focus
        .among(&views.functions)
        .map(|key| Graph::new(key, Language::Dtr, Chart::of_function(&listings[key as usize])));
    views.raised = raise(text.to_owned()).ok().map(|text| Raised { language: Language::Rs, text });
    views.dtr = (language == Language::Rs).then(|| lowered.code_lines(&listings));
    let blocks =
        |listing: &Listing| listing.lines.iter().map(|line| lowered.block(listing, line)).collect();
    views.blocks =
        Some(Blocks { text: text.to_owned(), functions: listings.iter().map(blocks).collect() });
}

impl Lowered<'_> {
    fn line_of(&self, span: Span) -> u32 {
        self.sources.line(span.file, span.start)
    }

    fn source_line(&self, listed: &Listed) -> Option<u32> {
        let own = self.line_of(listed.span);
        let Some(origins) = &self.origins else { return Some(own) };
        let found = origins.binary_search_by_key(&own, |origin| origin.line).ok()?;
        Some(self.line_of(origins[found].span))
    }

    fn function(&self, key: u32, listing: &Listing) -> Function {
        let lines = (0..)
            .zip(&listing.lines)
            .filter_map(|(position, line)| Some((position, self.source_line(line)?)));
        Function { key, name: listing.name.clone(), lines: lines.collect() }
    }

    fn code_lines(&self, listings: &[Listing]) -> Vec<CodeLine> {
        let mut lines: Vec<_> = self.sources.text(self.file).lines().map(CodeLine::plain).collect();
        for (function, listing) in (0..).zip(listings) {
            for (position, listed) in (0..).zip(&listing.lines) {
                if let Some(line) = lines.get_mut(self.line_of(listed.span) as usize - 1) {
                    line.at = Some((function, position));
                    line.line = self.source_line(listed);
                }
            }
        }
        lines
    }

    fn block(&self, listing: &Listing, listed: &Listed) -> Block {
        let inputs_at = listed.inputs_span.map(|span| {
            let [start, end] =
                [span.start, span.end].map(|offset| self.sources.position(span.file, offset));
            [start.line, start.column, end.column]
        });
        let (Transfer::Next(taken) | Transfer::Fork { taken, .. }) = listed.transfer;
        Block {
            id: listed.id,
            name: listed.name.clone(),
            inputs: listed.inputs.clone(),
            inputs_at,
            target: listed.target.clone(),
            scope: listed.scope,
            enters: taken.filter(|_| listed.name == "jump").map(|next| listing.lines[next].scope),
            opens: listed.opens,
            line: self.source_line(listed),
        }
    }
}
