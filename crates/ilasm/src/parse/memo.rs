//! Remembers what references were parsed as, by their text.
//!
//! Most of a large text is the same few thousand references, written out in full again and again.
//! Finding the rest of a line in a table is several times quicker than parsing it.

use rustc_hash::FxHashMap;

use super::{Parser, Result};
use crate::lexer::Kind;
use crate::symbols::SymbolId;

/// What a text is parsed as. One text can be several things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    Type,
    Field,
    Method,
    MethodOfObject,
}

#[derive(Default)]
pub(super) struct Memo<'a> {
    /// By the text from the reference's start to the end of its line.
    entries: FxHashMap<(Reading, &'a [u8]), Entry>,
    /// Changes whenever `!T` or `.this` may come to mean something else.
    context: u32,
    /// Whether the reference at hand has used one of those.
    uses_context: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    symbol: SymbolId,
    length: u32,
    context: Option<u32>,
}

impl Memo<'_> {
    pub(super) fn change_context(&mut self) {
        self.context += 1;
    }

    pub(super) fn use_context(&mut self) {
        self.uses_context = true;
    }
}

impl<'a> Parser<'a> {
    /// What `parse` gives here, which must be the same for the same `reading`.
    #[inline]
    pub(super) fn remembering(
        &mut self,
        reading: Reading,
        parse: impl FnOnce(&mut Self) -> Result<SymbolId>,
    ) -> Result<SymbolId> {
        // An alias can change the meaning of any word.
        let line = self.lexer.rest_of_line(self.token).filter(|_| self.aliases.is_empty());
        let Some(line) = line else { return parse(self) };
        let start = self.checkpoint();
        if let Some(&entry) = self.memo.entries.get(&(reading, line))
            && entry.context.is_none_or(|context| context == self.memo.context)
        {
            self.skip(entry.length as usize);
            if self.ends_any_reference() {
                return Ok(entry.symbol);
            }
            self.rewind(start);
        }

        let (first, said) = (self.token.span, self.unit.diagnostics.len());
        self.memo.uses_context = false;
        let symbol = parse(self)?;
        let length = self.previous.end.wrapping_sub(first.start);
        let is_on_line = self.previous.file == first.file && length as usize <= line.len();
        if is_on_line && self.ends_any_reference() && self.unit.diagnostics.len() == said {
            let context = self.memo.uses_context.then_some(self.memo.context);
            self.memo.entries.insert((reading, line), Entry { symbol, length, context });
        }
        Ok(symbol)
    }

    /// Whether the current token could not be one more part of the reference before it.
    #[inline]
    fn ends_any_reference(&self) -> bool {
        match self.token.kind {
            Kind::Word => self.at_label() || self.opcode().is_some(),
            Kind::Directive => self.token.span.start != self.previous.end,
            _ => self.at("}") || self.at("="),
        }
    }
}
