//! Tokens to a tree, by recursive descent.
//!
//! Only types are ever parsed twice. They hold no expressions, and brackets are matched ahead, so
//! parsing takes linear time. After an error the parser says nothing until the next statement or
//! member, which keeps one slip from giving many messages.

mod creation;
mod expression;
mod lambda;
mod member;
mod pattern;
mod primary;
mod query;
mod signature;
mod statement;
mod types;
mod unit;

use bumpalo::Bump;
use ilkit_diagnostic::{Diagnostic, FileId, Span};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::lexer::Tokens;
use super::token::{Kind, Token};
use super::tree::{CompilationUnit, Ident};
use super::{MAX_CHAIN, MAX_NESTING};
use crate::constant::Constant;

/// What one level of nesting adds to the depth of the tree, where a link of a chain adds 1.
const LEVEL: usize = MAX_CHAIN / MAX_NESTING;

pub(super) fn parse<'a>(
    arena: &'a Bump,
    file: FileId,
    text: &'a str,
    Tokens { tokens, values, symbols }: Tokens<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> CompilationUnit<'a> {
    let is_in_file = |error: &&Diagnostic| error.span().is_some_and(|span| span.file == file);
    let errors = diagnostics.iter().filter(is_in_file).filter(|found| found.is_error());
    let mut lexical_errors: Vec<u32> =
        errors.filter_map(|error| Some(error.span()?.start)).collect();
    lexical_errors.sort_unstable();
    let mut parser = Parser {
        arena,
        file,
        text,
        tokens: &tokens,
        values: &values,
        diagnostics,
        lexical_errors,
        at: 0,
        mode: Mode::Reporting,
        resumed_at: 0,
        depth: 0,
        deepest: 0,
        not_type_lists: FxHashSet::default(),
        pending_colons: 0,
        is_in_query: false,
        mentions_field: false,
    };
    parser.compilation_unit(arena.alloc_slice_copy(&symbols))
}

struct Parser<'a, 't> {
    arena: &'a Bump,
    file: FileId,
    text: &'a str,
    tokens: &'t [Token<'a>],
    values: &'t [Constant<'a>],
    diagnostics: &'t mut Vec<Diagnostic>,
    /// The offsets of the lexer's errors, in order.
    lexical_errors: Vec<u32>,
    at: usize,
    mode: Mode,
    /// The offset of the statement or member that is being parsed.
    resumed_at: u32,
    depth: usize,
    /// The greatest depth within the innermost [`Parser::nested`].
    deepest: usize,
    /// The `<` and `(` tokens that proved to start no list of types.
    not_type_lists: FxHashSet<usize>,
    /// How many `?` of the current expression still wait for their `:`.
    pending_colons: usize,
    is_in_query: bool,
    mentions_field: bool,
}

/// What an error does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Reporting,
    /// Nothing, since it may follow from the last.
    Recovering,
    /// It ends the attempt.
    Attempting,
    AttemptFailed,
    /// Nothing: the rest of the file was skipped.
    Abandoned,
}

impl<'a> Parser<'a, '_> {
    fn token_at(&self, index: usize) -> &Token<'a> {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn token(&self) -> &Token<'a> {
        &self.tokens[self.at]
    }

    fn kind(&self) -> Kind {
        self.token().kind
    }

    fn ahead(&self, distance: usize) -> Kind {
        self.token_at(self.at + distance).kind
    }

    fn is(&self, kind: Kind) -> bool {
        self.kind() == kind
    }

    fn is_word(&self, word: &str) -> bool {
        self.token().is_word(word)
    }

    /// The index of the token after the bracket that closes the one at `open`.
    fn after_brackets(&self, open: usize) -> Option<usize> {
        let token = self.token_at(open);
        let is_closed =
            matches!(token.kind, Kind::OpenParen | Kind::OpenBracket) && token.link != 0;
        is_closed.then_some(token.link as usize + 1)
    }

    fn span(&self) -> Span {
        Span { file: self.file, start: self.token().start, end: self.token().end }
    }

    /// From `start` to the end of the last token consumed.
    fn since(&self, start: Span) -> Span {
        Span { end: self.tokens[self.at.saturating_sub(1)].end.max(start.start), ..start }
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.at += usize::from(!self.is(Kind::End));
        span
    }

    // Not `at += usize::from(is_there)`: rustc 1.95 drops that comparison when it also branches on it.
    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.is(kind);
        if is_there {
            self.at += 1;
        }
        is_there
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let is_there = self.is_word(word);
        if is_there {
            self.at += 1;
        }
        is_there
    }

    fn expect(&mut self, kind: Kind) {
        if self.eat(kind) {
            return;
        }
        let code = match kind {
            Kind::Semicolon => "CS1002",
            Kind::CloseParen => "CS1026",
            Kind::CloseBrace => "CS1513",
            Kind::OpenBrace => "CS1514",
            Kind::In => "CS1515",
            _ => "CS1003",
        };
        self.missing(code, kind.description());
    }

    fn ident(&mut self) -> Ident<'a> {
        if self.is(Kind::Identifier) {
            return Ident { text: self.token().name, span: self.bump() };
        }
        let is_keyword = self.kind().is_keyword() && !self.starts_line();
        self.missing("CS1001", "a name");
        Ident { text: "", span: if is_keyword { self.bump() } else { self.span() } }
    }

    fn alloc<T>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// Items for as long as `next` gives them.
    fn many<T: Copy>(&mut self, mut next: impl FnMut(&mut Self) -> Option<T>) -> &'a [T] {
        let items: SmallVec<[T; 4]> = std::iter::from_fn(|| next(self)).collect();
        self.slice(&items)
    }

    /// One or more items with commas between.
    fn separated<T: Copy>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> &'a [T] {
        let mut is_first = true;
        self.many(|this| {
            (std::mem::take(&mut is_first) || this.eat(Kind::Comma)).then(|| item(this))
        })
    }

    /// Any number of items in brackets, with commas between.
    fn bracketed<T: Copy>(&mut self, open: Kind, item: impl FnMut(&mut Self) -> T) -> &'a [T] {
        let (opener, close) = (self.at, closer(open));
        self.expect(open);
        let items =
            if self.is(close) || self.is(Kind::Semicolon) { &[] } else { self.separated(item) };
        self.close_list(opener, close);
        items
    }

    /// Like [`Self::bracketed`], but a comma may come last.
    fn listed<T: Copy>(&mut self, open: Kind, mut item: impl FnMut(&mut Self) -> T) -> &'a [T] {
        let opener = self.at;
        let close = closer(open);
        let mut has_more = true;
        self.expect(open);
        let items = self.many(|this| {
            let found = (has_more && !this.is(close)).then(|| item(this));
            has_more = this.eat(Kind::Comma);
            found
        });
        self.close_list(opener, close);
        items
    }

    fn close_list(&mut self, opener: usize, close: Kind) {
        if !self.is(close) && (self.starts_expression(self.at) || self.is(Kind::Equal)) {
            self.missing("CS1003", "`,`");
        }
        self.close(opener, close);
    }

    /// Expects the bracket that closes the one at `opener`, and goes on from there.
    fn close(&mut self, opener: usize, close: Kind) {
        if self.eat(close) {
            return;
        }
        self.expect(close);
        if self.mode == Mode::AttemptFailed {
            return;
        }
        let mut depth = 0usize;
        let is_open_brace = self.tokens[opener].kind == Kind::OpenBrace;
        let end = self.after_brackets(opener).or_else(|| {
            let distance = self.tokens[self.at..].iter().position(|token| {
                depth += usize::from(token.kind == Kind::OpenBrace);
                depth = depth.wrapping_sub(usize::from(token.kind == Kind::CloseBrace));
                !is_open_brace || depth == usize::MAX || token.kind == Kind::Semicolon
            })?;
            (self.ahead(distance) == close).then_some(self.at + distance + 1)
        });
        self.at = self.at.max(end.unwrap_or(0));
    }

    /// What `inner` parses, in round brackets.
    fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let opener = self.at;
        self.expect(Kind::OpenParen);
        let node = inner(self);
        self.close(opener, Kind::CloseParen);
        node
    }

    fn starts_line(&self) -> bool {
        let previous_end = self.at.checked_sub(1).map_or(0, |index| self.tokens[index].end);
        self.text[previous_end as usize..self.token().start as usize].contains(['\n', '\r'])
    }

    /// Reports that something should come next: at the end of the line if the line ends here.
    fn missing(&mut self, code: &'static str, what: &str) {
        if self.fails_silently() {
            return;
        }
        let found = self.span();
        let span = match self.at > 0 && self.starts_line() {
            true => {
                let end = self.tokens[self.at - 1].end;
                Span { start: end, end, ..found }
            }
            false => found,
        };
        let message = format!("expected {what}, found {}", self.found());
        self.diagnostics.push(Diagnostic::error(message).with_code(code).at(span));
    }

    /// Reports that the next token cannot be here.
    fn unexpected(&mut self, code: &'static str, what: &str) {
        if !self.fails_silently() {
            let message = format!("expected {what}, found {}", self.found());
            self.diagnostics.push(Diagnostic::error(message).with_code(code).at(self.span()));
        }
    }

    fn found(&self) -> String {
        match self.kind() {
            Kind::Identifier => format!("`{}`", self.token().name),
            kind => kind.description().to_owned(),
        }
    }

    fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        if !self.fails_silently() {
            self.diagnostics.push(Diagnostic::error(message).with_code(code).at(span));
        }
    }

    fn unsupported(&mut self, span: Span, construct: &str) {
        if !self.fails_silently() {
            let message = format!("ilkit does not support {construct}");
            self.diagnostics.push(Diagnostic::error(message).at(span));
        }
    }

    /// Notes an error, and says whether to keep quiet about it.
    fn fails_silently(&mut self) -> bool {
        match self.mode {
            Mode::Reporting => self.mode = Mode::Recovering,
            Mode::Attempting => self.mode = Mode::AttemptFailed,
            _ => return true,
        }
        let earlier = self.lexical_errors.partition_point(|&offset| offset < self.resumed_at);
        let follows_lexical_error =
            self.lexical_errors.get(earlier).is_some_and(|&offset| offset <= self.token().end);
        self.mode == Mode::AttemptFailed || follows_lexical_error
    }

    /// Marks the start of a statement or member, where errors count again if it looks like one.
    fn resume(&mut self) {
        if self.mode == Mode::Recovering {
            let previous = self.tokens[self.at.saturating_sub(1)].kind;
            let is_fresh = matches!(previous, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace)
                || self.kind().is_keyword()
                || self.is(Kind::Identifier);
            if !is_fresh || !self.starts_line() {
                return;
            }
            self.mode = Mode::Reporting;
        }
        self.resumed_at = self.token().start;
    }

    /// What `parse` gives if it meets no error; otherwise nothing is consumed.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let at = self.at;
        let mode = self.mode;
        let deepest = self.deepest;
        self.mode = Mode::Attempting;
        let node = parse(self).filter(|_| self.mode == Mode::Attempting);
        self.mode = mode;
        if node.is_none() {
            (self.at, self.deepest) = (at, deepest);
        }
        node
    }

    /// Parses a child of the current node, which adds `cost` to the depth.
    fn nested<T>(&mut self, cost: usize, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += cost;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.link();
        let node = parse(self);
        self.depth -= cost;
        self.deepest = self.deepest.max(outer);
        node
    }

    /// Notes that all that was parsed at this level has become the child of a new node.
    fn link(&mut self) {
        self.deepest += 1;
        if self.deepest <= MAX_CHAIN + 8 * LEVEL || self.mode == Mode::Abandoned {
            return;
        }
        if matches!(self.mode, Mode::Attempting | Mode::AttemptFailed) {
            self.mode = Mode::AttemptFailed;
        } else {
            let message = format!(
                "this code nests more than {MAX_NESTING} deep, or chains more than {MAX_CHAIN} parts"
            );
            self.diagnostics.push(Diagnostic::error(message).with_code("CS8078").at(self.span()));
            self.mode = Mode::Abandoned;
        }
        self.at = self.tokens.len() - 1;
    }
}

fn closer(open: Kind) -> Kind {
    match open {
        Kind::OpenParen => Kind::CloseParen,
        Kind::OpenBracket => Kind::CloseBracket,
        Kind::Less => Kind::Greater,
        _ => Kind::CloseBrace,
    }
}
