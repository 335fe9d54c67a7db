//! Remembers what references were parsed as, by their text.
//!
//! Most of a large text is the same few thousand references, written out in full again and again.
//! Finding the rest of a line in a table is several times quicker than parsing it.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Parser, Result};
use crate::lexer::Kind;
use crate::pool::spread;
use crate::symbols::SymbolId;

/// What a text is parsed as. One text can be several things.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Type,
    Field,
    Method,
    MethodOfObject,
}

pub(super) struct Memo<'a> {
    entries: HashTable<Entry<'a>>,
    /// Changes whenever `!T` or `.this` may come to mean something else.
    context: NonZeroU32,
    /// Whether the reference at hand has used one of those.
    uses_context: bool,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    key: Key<'a>,
    symbol: SymbolId,
    /// How much of the line the reference takes.
    length: u16,
    context: Option<NonZeroU32>,
}

#[derive(Clone, Copy, PartialEq)]
struct Key<'a> {
    hash: u32,
    reading: Reading,
    /// The text from the reference's start to the end of its line.
    line: &'a [u8],
}

impl<'a> Memo<'a> {
    /// With room for what a disassembly of `size` bytes is likely to name.
    pub(super) fn for_text(size: usize) -> Self {
        let entries = HashTable::with_capacity(size / 768);
        Self { entries, context: NonZeroU32::MIN, uses_context: false }
    }

    #[inline]
    fn find(&self, key: Key) -> Option<Entry<'a>> {
        let entry = self.entries.find(spread(key.hash), |entry| entry.key == key)?;
        entry.context.is_none_or(|context| context == self.context).then_some(*entry)
    }

    fn remember(&mut self, key: Key<'a>, symbol: SymbolId, length: u16) {
        let context = self.uses_context.then_some(self.context);
        let rehash = |entry: &Entry| spread(entry.key.hash);
        let place = self.entries.entry(spread(key.hash), |entry| entry.key == key, rehash);
        place.insert(Entry { key, symbol, length, context });
    }

    pub(super) fn change_context(&mut self) {
        self.context = self.context.saturating_add(1);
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
        let key = Key { hash: FxBuildHasher.hash_one(line) as u32, reading, line };
        if let Some(entry) = self.memo.find(key) {
            let start = self.checkpoint();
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
            self.memo.remember(key, symbol, length as u16);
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
