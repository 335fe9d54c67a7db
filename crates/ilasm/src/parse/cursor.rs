//! Moving through tokens: looking, taking, complaining, and finding a place to go on from.

use ilkit_diagnostic::{Diagnostic, Span, closest, explain_stray_character};
use ilkit_keywords::{Flags, Phrases};
use ilkit_metadata::Opcode;

use super::{Parser, Result, Stop};
use crate::lexer::{Kind, Lexer, Token};

/// How deep classes, scopes, types and values may nest, all counted together.
const DEEPEST: u32 = 256;

/// A place to come back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    previous: Span,
}

/// Flags as they were written.
#[derive(Clone, Copy, Default)]
pub(super) struct WrittenFlags {
    pub(super) bits: u32,
    /// Given as `flags(n)`, so not to be repaired.
    pub(super) are_exact: bool,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn advance(&mut self) -> Token<'a> {
        let taken = self.token;
        self.previous = taken.span;
        self.lexer.read_into(&mut self.token);
        taken
    }

    /// Takes all from the current token's start up to `length` bytes on, unread.
    #[inline]
    pub(super) fn skip(&mut self, length: usize) {
        self.token.span.end = self.token.span.start + length as u32;
        self.lexer.move_to(self.token.span.end);
        self.advance();
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token<'a> {
        let mut ahead = self.lexer;
        ahead.next_token()
    }

    pub(super) fn checkpoint(&self) -> Checkpoint<'a> {
        Checkpoint { lexer: self.lexer, token: self.token, previous: self.previous }
    }

    pub(super) fn rewind(&mut self, to: Checkpoint<'a>) {
        (self.lexer, self.token, self.previous) = (to.lexer, to.token, to.previous);
    }

    /// From the start of `first` to the end of the last token taken.
    pub(super) fn since(&self, first: Span) -> Span {
        first.to(self.previous)
    }

    #[inline]
    pub(super) fn at(&self, text: &str) -> bool {
        self.token.text == text
    }

    #[inline]
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.at(text);
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline]
    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Takes all the tokens of a phrase such as `nested public` or `[in]`, or none.
    #[inline(always)]
    pub(super) fn eat_phrase(&mut self, phrase: &str) -> bool {
        // Most tries fail, and two bytes are enough to tell.
        let (wanted, found) = (phrase.as_bytes(), self.token.text.as_bytes());
        let last = found.len().wrapping_sub(1);
        wanted.first() == found.first()
            && wanted.get(last) == found.last()
            && self.eat_whole(phrase)
    }

    fn eat_whole(&mut self, phrase: &str) -> bool {
        if self.eat(phrase) {
            return true;
        }
        let start = self.checkpoint();
        let mut rest = phrase;
        while !rest.is_empty() {
            let after = rest.strip_prefix(self.token.text).filter(|after| {
                let is_word_cut = after.starts_with(|next: char| next.is_ascii_alphanumeric());
                self.token.kind == Kind::Mark || self.token.kind != Kind::End && !is_word_cut
            });
            let Some(after) = after else {
                self.rewind(start);
                return false;
            };
            self.advance();
            rest = after.trim_ascii_start();
        }
        true
    }

    /// Takes the first of the phrases that is there, and gives its value.
    #[inline]
    pub(super) fn eat_any<T: Copy>(&mut self, phrases: Phrases<T>) -> Option<T> {
        phrases.0.iter().find(|(phrase, _)| self.eat_phrase(phrase)).map(|&(_, value)| value)
    }

    /// Takes one flag word, or `flags(n)`, if that comes next.
    pub(super) fn eat_flag(&mut self, table: Flags, flags: &mut WrittenFlags) -> Result<bool> {
        if let Some(flag) = table.0.iter().find(|flag| self.eat_phrase(flag.phrase)) {
            flags.bits = flag.apply(flags.bits);
        } else if self.eat_phrase("flags(") {
            *flags = WrittenFlags { bits: self.uint32()?, are_exact: true };
            self.expect(")")?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn flags(&mut self, table: Flags) -> Result<u32> {
        let mut flags = WrittenFlags::default();
        while self.eat_flag(table, &mut flags)? {}
        Ok(flags.bits)
    }

    /// `( inner )`
    pub(super) fn parenthesised<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect("(")?;
        let value = inner(self)?;
        self.expect(")")?;
        Ok(value)
    }

    /// `[ inner ]`
    pub(super) fn bracketed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("[")?;
        let value = inner(self)?;
        self.expect("]")?;
        Ok(value)
    }

    /// `inner`, if `introducer` comes next.
    pub(super) fn after<T>(
        &mut self,
        introducer: &str,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.eat(introducer).then(|| inner(self)).transpose()
    }

    /// Items with commas between them, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.at(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// `{ item ... }`, going on after an item that is wrong.
    pub(super) fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let open = self.token.span;
        self.expect("{")?;
        self.nested(|parser| {
            while !parser.eat("}") {
                if parser.token.kind == Kind::End {
                    return Err(parser.error(open, "this `{` is never closed"));
                }
                parser.recovering(&mut item);
            }
            Ok(())
        })
    }

    /// Parses one item or, if it is wrong, skips to where the next seems to start.
    pub(super) fn recovering(&mut self, item: impl FnOnce(&mut Self) -> Result<()>) {
        let start = self.token.span;
        self.item_start = start;
        if self.eat(";") || item(self).is_ok() {
            return;
        }
        let mut depth = 0usize;
        while self.token.kind != Kind::End {
            let has_moved = self.token.span != start;
            if depth == 0
                && has_moved
                && (self.at("}") || self.at_start_of_item() || self.at_misspelt_mnemonic())
            {
                return;
            }
            match self.advance().text {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    pub(super) fn at_start_of_item(&self) -> bool {
        let is_likely = match self.token.kind {
            Kind::Directive => !matches!(self.token.text, ".ctor" | ".cctor"),
            Kind::Word => ilkit_keywords::opcode(self.token.text).is_some() || self.at_label(),
            _ => false,
        };
        is_likely && self.lexer.starts_line(self.token)
    }

    fn at_misspelt_mnemonic(&self) -> bool {
        let mnemonics = Opcode::ALL.iter().map(|opcode| opcode.mnemonic());
        self.token.kind == Kind::Word
            && self.lexer.starts_line(self.token)
            && closest(self.token.text, mnemonics).is_some()
    }

    /// Whether the current token is not the item's own, but the start of whatever follows it.
    fn is_past_item(&self) -> bool {
        let closes_block = self.at("}") && self.lexer.starts_line(self.token);
        self.token.span != self.item_start && (closes_block || self.at_start_of_item())
    }

    #[inline]
    pub(super) fn at_label(&self) -> bool {
        matches!(self.token.kind, Kind::Word | Kind::Quoted) && self.lexer.is_before_colon()
    }

    /// Runs `inner` one level deeper.
    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.depth;
        let value = self.deepen().and_then(|()| inner(self));
        self.depth = outer;
        value
    }

    /// Counts one more level, until the enclosing [`Self::nested`] ends.
    pub(super) fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            let stop = self.error(self.token.span, format!("this nests more than {DEEPEST} deep"));
            self.give_up();
            return Err(stop);
        }
        Ok(())
    }

    /// Moves to the end of the text, where nothing more is reported.
    fn give_up(&mut self) {
        self.lexer.skip_all();
        self.advance();
        self.has_given_up = true;
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.has_given_up {
            return Stop;
        }
        if !diagnostic.is_error() {
            self.unit.diagnostics.extend(crate::ration(diagnostic, &mut self.warnings));
            return Stop;
        }
        self.unit.diagnostics.push(diagnostic);
        self.errors += 1;
        if self.errors == crate::MOST_ERRORS {
            self.unit.diagnostics.push(Diagnostic::error("too many errors to go on"));
            self.give_up();
        }
        Stop
    }

    pub(super) fn report_all(&mut self, diagnostics: Vec<Diagnostic>) {
        for diagnostic in diagnostics {
            self.report(diagnostic);
        }
    }

    #[cold]
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> Stop {
        self.report(Diagnostic::error(message).at(span))
    }

    #[cold]
    pub(super) fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning(message).at(span));
    }

    /// Reports that the current token is not `what`.
    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Stop {
        self.expected_among(what, [""; 0])
    }

    /// The same, suggesting one of `words` if the token is spelt nearly like it.
    #[cold]
    pub(super) fn expected_among<S: AsRef<str>>(
        &mut self,
        what: &str,
        words: impl IntoIterator<Item = S>,
    ) -> Stop {
        let Token { kind, text, span } = self.token;
        let opening = |length| Span { end: span.start + length, ..span };
        let error = match kind {
            Kind::Unclosed if text.starts_with('/') => {
                Diagnostic::error("this comment is never closed").at(opening(2))
            }
            Kind::Unclosed => {
                Diagnostic::error("this quote is not closed on its line").at(opening(1))
            }
            Kind::Stray => {
                let error = Diagnostic::error(format!("IL has no use for {text:?}")).at(span);
                let help = text.chars().next().and_then(explain_stray_character);
                Diagnostic { help: help.map(str::to_owned), ..error }
            }
            Kind::End => {
                Diagnostic::error(format!("expected {what}, but the text ends")).at(self.previous)
            }
            // What is missing belongs to the line that stopped short.
            _ if self.is_past_item() => {
                Diagnostic::error(format!("expected {what} after this")).at(self.previous)
            }
            _ => Diagnostic::error(format!("expected {what}, found `{text:.60}`"))
                .at(span)
                .suggesting(text, words),
        };
        let stop = self.report(error);
        if kind == Kind::End || kind == Kind::Unclosed && text.starts_with('/') || text == "\0" {
            self.give_up();
        }
        stop
    }
}
