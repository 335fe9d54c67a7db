//! Character and string literals: regular, verbatim, raw and UTF-8 (ECMA-334 6.4.5.5, 6.4.5.6).

use std::ops::Range;

use super::{Lexer, is_newline, is_space};
use crate::constant::Constant;
use crate::syntax::token::Kind;

/// How a string is delimited, which decides what is special within it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Regular,
    Verbatim,
    Raw { quotes: usize, is_multiline: bool },
}

/// What ended a run of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The closing quotes, which are not yet consumed.
    Quote,
    Brace,
    Unterminated,
}

impl<'a> Lexer<'a, '_> {
    pub(super) fn character(&mut self) {
        let start = self.at;
        self.at += 1;
        let mut units = Vec::new();
        while let Some(next) = self.peek().filter(|&next| next != '\'' && !is_newline(next)) {
            self.text_character(next, Quoting::Regular, &mut units);
        }
        if !self.eat("'") {
            self.error("CS1010", start, "this character literal is not closed on its line");
        } else if units.is_empty() {
            self.error("CS1011", start, "a character literal cannot be empty");
        } else if units.len() > 1 {
            let message = "a character literal holds one character; a string takes double quotes";
            self.error("CS1012", start, message);
        }
        self.push_value(Kind::Literal, start, Constant::Char(units.first().copied().unwrap_or(0)));
    }

    pub(super) fn string(&mut self) {
        let start = self.at;
        let is_verbatim = self.eat("@");
        let quoting = self.opening_quotes(is_verbatim);
        let (content, mut units) = (self.at, Vec::new());
        let stop = self.text_run(quoting, 0, &mut units);
        if let (Quoting::Raw { is_multiline: true, .. }, Stop::Quote) = (quoting, stop) {
            let layout = self.raw_layout(content);
            units = self.dedent(content..self.at, &layout);
        }
        self.closing_quotes(start, quoting, stop);
        let is_utf8 = self.eat("u8") || self.eat("U8");
        let kind = if is_utf8 { Kind::Utf8Literal } else { Kind::Literal };
        self.push_text(kind, start, &units);
    }

    pub(super) fn push_text(&mut self, kind: Kind, start: usize, units: &[u16]) {
        self.push_value(kind, start, Constant::String(self.arena.alloc_slice_copy(units)));
    }

    pub(super) fn opening_quotes(&mut self, is_verbatim: bool) -> Quoting {
        let quotes = self.run_of(b'"');
        if is_verbatim || quotes < 3 {
            self.eat("\"");
            return if is_verbatim { Quoting::Verbatim } else { Quoting::Regular };
        }
        self.at += quotes;
        let is_multiline = self.rest().trim_start_matches(is_space).starts_with(is_newline);
        Quoting::Raw { quotes, is_multiline }
    }

    pub(super) fn closing_quotes(&mut self, start: usize, quoting: Quoting, stop: Stop) {
        match (quoting, stop) {
            (Quoting::Raw { quotes, .. }, Stop::Quote) => {
                let (first, found) = (self.at, self.run_of(b'"'));
                self.at += found;
                if found > quotes {
                    let message = "a raw string must start with more quotes than it holds in a row";
                    self.error("CS8998", first, message);
                }
            }
            (_, Stop::Quote) => self.at += 1,
            (Quoting::Regular, _) => {
                self.error("CS1010", start, "this string is not closed on its line");
            }
            (Quoting::Verbatim, _) => self.error("CS1039", start, "this string is never closed"),
            (Quoting::Raw { .. }, _) => {
                self.error("CS8997", self.at, "this raw string is never closed");
            }
        }
    }

    /// Reads text up to the end of the string or, unless `braces` is 0, so many braces in a row.
    pub(super) fn text_run(&mut self, quoting: Quoting, braces: usize, out: &mut Vec<u16>) -> Stop {
        let may_break_lines =
            matches!(quoting, Quoting::Verbatim | Quoting::Raw { is_multiline: true, .. });
        while let Some(next) = self.peek().filter(|&next| may_break_lines || !is_newline(next)) {
            let (stop, least) = match (next, quoting) {
                ('"', Quoting::Raw { quotes, .. }) => (Stop::Quote, quotes),
                ('"', Quoting::Regular) => return Stop::Quote,
                ('"', Quoting::Verbatim) => (Stop::Quote, 1),
                ('{' | '}', _) if braces > 0 => (Stop::Brace, braces),
                _ => {
                    self.text_character(next, quoting, out);
                    continue;
                }
            };
            // A raw string holds short runs as they are; in any other, a pair stands for one.
            let (length, kept) = match quoting {
                Quoting::Raw { .. } => match self.run_of(next as u8) {
                    run if run < least => (run, run),
                    run if next == '{' && run > least && run < 2 * least => {
                        (run - least, run - least)
                    }
                    _ => return stop,
                },
                _ if self.byte(1) == next as u8 => (2, 1),
                _ => return stop,
            };
            self.at += length;
            out.extend(std::iter::repeat_n(next as u16, kept));
        }
        Stop::Unterminated
    }

    pub(super) fn text_character(&mut self, next: char, quoting: Quoting, out: &mut Vec<u16>) {
        if next == '\\' && quoting == Quoting::Regular {
            return self.escape(out);
        }
        self.at += next.len_utf8();
        out.extend_from_slice(next.encode_utf16(&mut [0; 2]));
    }

    fn escape(&mut self, out: &mut Vec<u16>) {
        let start = self.at;
        self.at += 1;
        let letter = self.peek().filter(|&next| !is_newline(next));
        self.at += letter.map_or(0, char::len_utf8);
        let code = match letter {
            Some(same @ ('\'' | '"' | '\\')) => Some(same.into()),
            Some('0') => Some(0),
            Some('a') => Some(7),
            Some('b') => Some(8),
            Some('t') => Some(9),
            Some('n') => Some(10),
            Some('v') => Some(11),
            Some('f') => Some(12),
            Some('r') => Some(13),
            Some('e') => Some(27),
            Some('x') => self.hex_digits(1, 4),
            Some('u') => self.hex_digits(4, 4),
            Some('U') => self.hex_digits(8, 8),
            _ => None,
        };
        match (code.map(u16::try_from), code.and_then(char::from_u32)) {
            (Some(Ok(unit)), _) => out.push(unit),
            (_, Some(character)) => out.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            _ => {
                let written = &self.text[start..self.at];
                let message =
                    format!("`{written}` is not an escape; a backslash is written `\\\\`");
                self.error("CS1009", start, message);
                out.push(0);
            }
        }
    }

    fn hex_digits(&mut self, least: usize, most: usize) -> Option<u32> {
        let count = self.rest().bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
        let digits = &self.rest()[..count];
        self.at += count;
        u32::from_str_radix(digits, 16).ok().filter(|_| count >= least)
    }

    /// The layout of the multi-line raw string whose closing quotes come next.
    pub(super) fn raw_layout(&mut self, content: usize) -> RawLayout<'a> {
        let whole = &self.text[content..self.at];
        let before_indent = whole.trim_end_matches(is_space);
        let indent = &whole[before_indent.len()..];
        let Some(lines) = strip_last_newline(before_indent) else {
            let message = "the closing quotes of a multi-line raw string need a line of their own";
            self.error("CS9000", self.at, message);
            return RawLayout { indent: "", lines: content..content };
        };
        let after_opening = whole.trim_start_matches(is_space);
        let first = self.at - after_opening.len() + newline_length(after_opening);
        if first > content + lines.len() {
            self.error("CS9002", self.at, "a multi-line raw string needs a line of content");
        }
        RawLayout { indent, lines: first..content + lines.len() }
    }

    /// The value of the text in `piece`: its lines without the indentation of the closing quotes.
    pub(super) fn dedent(&mut self, piece: Range<usize>, layout: &RawLayout<'_>) -> Vec<u16> {
        let mut at = piece.start.max(layout.lines.start);
        let end = piece.end.min(layout.lines.end);
        let mut units = Vec::new();
        while at <= end {
            let rest = &self.text[at..end];
            let mut line = rest.split(is_newline).next().unwrap_or_default();
            let length = line.len();
            let newline = newline_length(&rest[line.len()..]);
            if self.text[..at].ends_with(is_newline) {
                let is_whole = newline > 0 || end == layout.lines.end;
                line = match line.strip_prefix(layout.indent) {
                    Some(line) => line,
                    None if is_whole && layout.indent.starts_with(line) => "",
                    None => self.misindented(at),
                };
            }
            units.extend(line.encode_utf16().chain(rest[length..][..newline].encode_utf16()));
            at += length + newline.max(1);
        }
        units
    }

    fn misindented(&mut self, line: usize) -> &'static str {
        let resume = std::mem::replace(&mut self.at, line);
        let message = "this line does not start with the white space before the closing quotes";
        self.error("CS8999", line, message);
        self.at = resume;
        ""
    }
}

/// Where the value of a multi-line raw string is.
pub(super) struct RawLayout<'a> {
    indent: &'a str,
    /// From the start of the first line of content to the end of the last.
    lines: Range<usize>,
}

fn strip_last_newline(text: &str) -> Option<&str> {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix(is_newline))
}

fn newline_length(text: &str) -> usize {
    match text.chars().next() {
        Some('\r') if text.starts_with("\r\n") => 2,
        Some(first) if is_newline(first) => first.len_utf8(),
        _ => 0,
    }
}
