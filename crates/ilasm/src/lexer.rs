//! Cuts text into tokens (ECMA-335 II.5).
//!
//! No word is reserved here: what a word means depends on where the parser meets it. A token is
//! only a slice of the text, and `literal` works out its value when that is wanted.

use ilkit_diagnostic::{FileId, Sources, Span};
use ilkit_keywords::{continues_word, starts_word};

/// A stretch of source that holds whole tokens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<'a> {
    pub(crate) file: FileId,
    /// The file's text, up to the end of the segment.
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl<'a> Segment<'a> {
    pub(crate) fn of(sources: &'a Sources, span: Span) -> Self {
        let text = &sources.text(span.file)[..span.end as usize];
        Self { file: span.file, text, start: span.start as usize }
    }

    pub(crate) fn len(&self) -> usize {
        self.text.len() - self.start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword, mnemonic or name, dots included: `ldc.i4.0`, `System.Console`, `#line`.
    Word,
    /// A word that starts with a dot: `.class`, `.ctor`.
    Directive,
    /// A name in single quotes.
    Quoted,
    /// A string in double quotes.
    String,
    Number,
    /// `::`, `...`, or one ASCII punctuation mark.
    Mark,
    /// A quote or comment with no end.
    Unclosed,
    /// A character that IL has no use for.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    /// As written, quotes included.
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

/// A place in the text. Copy it to look ahead or to come back.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    at: usize,
    later: &'a [Segment<'a>],
    /// How many bytes at the end of the last of `later` are another lexer's.
    cut_off: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(first: Segment<'a>, later: &'a [Segment<'a>]) -> Self {
        Self { file: first.file, text: first.text, at: first.start, later, cut_off: 0 }
    }

    /// Splits the text in two, at the first place after `distance` bytes that `find` approves.
    pub(crate) fn split(
        self,
        mut distance: usize,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> Option<(Self, Self)> {
        let current = Segment { file: self.file, text: self.text, start: self.at };
        for (index, &segment) in [current].iter().chain(self.later).enumerate() {
            let from = segment.start + distance;
            if let Some(found) = segment.text.as_bytes().get(from..).and_then(&find) {
                let start = from + found;
                let (before, after) = self.later.split_at(index);
                let text = if index == 0 { &self.text[..start] } else { self.text };
                let first =
                    Self { text, later: before, cut_off: segment.text.len() - start, ..self };
                return Some((first, Self::new(Segment { start, ..segment }, after)));
            }
            distance = distance.saturating_sub(segment.len());
        }
        None
    }

    /// Reads the next token in place, which spares the parser a copy of each.
    #[inline(never)]
    pub(crate) fn read_into(&mut self, token: &mut Token<'a>) {
        match self.usual_token() {
            Some((kind, start, end)) => {
                self.at = end;
                *token = self.token(kind, start);
            }
            None => self.read_any_into(token),
        }
    }

    pub(crate) fn next_token(&mut self) -> Token<'a> {
        let mut token = self.token(Kind::End, self.at);
        self.read_into(&mut token);
        token
    }

    /// Nine tokens in ten are an ASCII word or a lone mark, after a line break and some spaces at
    /// most. This finds those with few branches and no call.
    #[inline(always)]
    fn usual_token(&self) -> Option<(Kind, usize, usize)> {
        let text = self.text.as_bytes();
        let start = self.at + usize::from(*text.get(self.at)? == b'\n');
        let start = start + leading_spaces(text.get(start..)?);
        let (&first, rest) = text.get(start..)?.split_first()?;
        if starts_word(first) {
            let length = word_length(rest);
            return rest.get(length)?.is_ascii().then_some((Kind::Word, start, start + 1 + length));
        }
        let is_lone = matches!(first, b'(' | b')' | b',' | b'<' | b'>' | b'[' | b']' | b'!' | b'&');
        is_lone.then_some((Kind::Mark, start, start + 1))
    }

    #[inline(never)]
    fn read_any_into(&mut self, token: &mut Token<'a>) {
        *token = self.read();
    }

    #[inline(always)]
    fn read(&mut self) -> Token<'a> {
        let Some(first) = self.skip_blanks() else { return self.token(Kind::End, self.at) };
        let start = self.at;
        self.at += 1;
        let kind = match (first, self.peek(0)) {
            _ if starts_word(first) => self.word(Kind::Word),
            (b'.', b'.') if self.peek(1) == b'.' => self.take(2, Kind::Mark),
            (b'0'..=b'9', _) | (b'-' | b'.', b'0'..=b'9') => self.number(),
            (b'.', next) if starts_word(next) || !next.is_ascii() => self.word(Kind::Directive),
            (b':', b':') => self.take(1, Kind::Mark),
            (b'\'', _) => self.quoted(first, Kind::Quoted),
            (b'"', _) => self.quoted(first, Kind::String),
            // A comment that ends was skipped as a blank.
            (b'/', b'*') => self.take(self.text.len() - self.at, Kind::Unclosed),
            _ if first.is_ascii_punctuation() => Kind::Mark,
            _ => self.beyond_ascii(start),
        };
        self.token(kind, start)
    }

    /// Reads the digits of a byte list, where `1E` and `0B` are neither numbers nor words.
    pub(crate) fn hex_bytes(&mut self) -> Vec<u8> {
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        let mut bytes = Vec::new();
        while let Some(high) = self.skip_blanks().and_then(digit) {
            let low = digit(self.peek(1));
            bytes.push(low.map_or(high, |low| high << 4 | low));
            self.at += if low.is_some() { 2 } else { 1 };
        }
        bytes
    }

    /// Whether a single colon comes next, which makes a label of the token just read.
    #[inline]
    pub(crate) fn is_before_colon(&self) -> bool {
        let mut rest = &self.text.as_bytes()[self.at..];
        while let [b' ' | b'\t', ..] = rest {
            rest = &rest[leading_spaces(rest).max(1)..];
        }
        matches!(rest, [b':', ..]) && !matches!(rest, [_, b':', ..])
    }

    /// Whether `token`, which was just read, is the first on its line.
    pub(crate) fn starts_line(&self, token: Token<'a>) -> bool {
        let before = self.text[..token.span.start as usize].trim_end_matches(is_inline_blank);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    /// How many lines end between an earlier token and the one just read, if they share a file.
    pub(crate) fn line_breaks_between(&self, earlier: Span, latest: Span) -> u32 {
        let between = self.text.as_bytes().get(earlier.start as usize..latest.start as usize);
        let between = between.filter(|_| earlier.file == latest.file).unwrap_or_default();
        memchr::memchr_iter(b'\n', between).count() as u32
    }

    /// The line from the start of `token`, which was just read, unless it is very long.
    #[inline]
    pub(crate) fn rest_of_line(&self, token: Token<'a>) -> Option<&'a [u8]> {
        const LONGEST: usize = 2048;
        let rest = &self.text.as_bytes()[token.span.start as usize..];
        Some(&rest[..memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST)])?])
    }

    pub(crate) fn left_in_segment(&self) -> usize {
        self.text.len() - self.at
    }

    /// Moves within the current segment.
    #[inline]
    pub(crate) fn move_to(&mut self, offset: u32) {
        self.at = offset as usize;
    }

    /// Moves past the colon that [`Self::is_before_colon`] has found, if no blank is in between.
    #[inline]
    pub(crate) fn eat_touching_colon(&mut self) -> bool {
        let touches = self.peek(0) == b':';
        if touches {
            self.at += 1;
        }
        touches
    }

    /// Leaves nothing more to read.
    pub(crate) fn skip_all(&mut self) {
        (self.at, self.later) = (self.text.len(), &[]);
    }

    #[inline(always)]
    fn token(&self, kind: Kind, start: usize) -> Token<'a> {
        Token { kind, text: &self.text[start..self.at], span: Span::new(self.file, start..self.at) }
    }

    /// The byte `ahead` bytes on, or 0 past the end of the segment.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn take(&mut self, length: usize, kind: Kind) -> Kind {
        self.at += length;
        kind
    }

    /// Moves past white space and comments, and gives the byte there.
    fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let length = match *rest {
                [b' ', ..] => leading_spaces(rest).max(1),
                [b'\t'..=b'\r', ..] => 1,
                [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', ref comment @ ..] => match memchr::memmem::find(comment, b"*/") {
                    Some(length) => length + 4,
                    None => return Some(b'/'),
                },
                [byte, ..] if byte.is_ascii() => return Some(byte),
                [byte, ..] => match self.text[self.at..].chars().next() {
                    Some(blank) if is_inline_blank(blank) => blank.len_utf8(),
                    _ => return Some(byte),
                },
                [] => {
                    self.enter_next_segment()?;
                    0
                }
            };
            self.at += length;
        }
    }

    #[cold]
    fn enter_next_segment(&mut self) -> Option<()> {
        let (next, later) = self.later.split_first()?;
        let end = next.text.len() - if later.is_empty() { self.cut_off } else { 0 };
        *self = Self { file: next.file, text: &next.text[..end], at: next.start, later, ..*self };
        Some(())
    }

    fn word(&mut self, kind: Kind) -> Kind {
        loop {
            self.at += word_length(&self.text.as_bytes()[self.at..]);
            if self.peek(0).is_ascii() {
                return kind;
            }
            match self.text[self.at..].chars().next() {
                Some(letter) if letter.is_alphanumeric() => self.at += letter.len_utf8(),
                _ => return kind,
            }
        }
    }

    /// Takes any letters too, so that `12ab` is one bad number and not a number and a name.
    fn number(&mut self) -> Kind {
        let mut is_hex = false;
        loop {
            let previous = self.text.as_bytes()[self.at - 1];
            match self.peek(0) {
                b'x' | b'X' => is_hex = true,
                b'.' if self.peek(1) != b'.' => {}
                b'+' | b'-' if !is_hex && matches!(previous, b'e' | b'E') => {}
                byte if byte.is_ascii_alphanumeric() => {}
                _ => return Kind::Number,
            }
            self.at += 1;
        }
    }

    fn quoted(&mut self, quote: u8, kind: Kind) -> Kind {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let length = memchr::memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len());
            self.at += match rest[length..] {
                [b'\\', b'\r', b'\n', ..] => length + 3,
                [b'\\', _, ..] => length + 2,
                [byte, ..] if byte == quote => return self.take(length + 1, kind),
                _ => return self.take(length, Kind::Unclosed),
            };
        }
    }

    /// Mono's assembler takes letters of any script in names.
    fn beyond_ascii(&mut self, start: usize) -> Kind {
        self.at = self.text.ceil_char_boundary(self.at);
        if self.text[start..].starts_with(char::is_alphabetic) {
            self.word(Kind::Word)
        } else {
            Kind::Stray
        }
    }
}

/// At most eight, and none near the end of the text.
#[inline(always)]
fn leading_spaces(bytes: &[u8]) -> usize {
    let others = |&eight| u64::from_le_bytes(eight) ^ u64::from_le_bytes([b' '; 8]);
    match bytes.first_chunk() {
        Some(eight) => others(eight).trailing_zeros() as usize / 8,
        None => 0,
    }
}

/// Tests sixteen bytes at once, with vector instructions. A plain loop would end on a branch that
/// the processor cannot foresee.
#[inline(always)]
fn word_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((sixteen, after)) = rest.split_first_chunk::<16>() {
        let mut ends = [0; 16];
        for (end, &byte) in ends.iter_mut().zip(sixteen) {
            *end = u8::from(!continues_word(byte));
        }
        match u128::from_le_bytes(ends) {
            0 => rest = after,
            ends => return bytes.len() - rest.len() + ends.trailing_zeros() as usize / 8,
        }
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| continues_word(byte)).count()
}

/// Includes the invisible characters that come with text pasted from a web page.
fn is_inline_blank(character: char) -> bool {
    match character {
        '\n' | '\r' => false,
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => true,
        _ => character.is_whitespace(),
    }
}
