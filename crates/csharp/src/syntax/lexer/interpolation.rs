//! Interpolated strings (ECMA-334 12.8.3). The code in each hole becomes ordinary tokens.

use super::text::{Quoting, Stop};
use super::{Lexer, is_newline};
use crate::constant::Constant;
use crate::syntax::MAX_NESTING;
use crate::syntax::token::Kind;

impl Lexer<'_, '_> {
    pub(super) fn interpolated_string(&mut self) {
        let start = self.at;
        let prefix = self.eat_while(|next| matches!(next, '$' | '@'));
        if self.byte(0) != b'"' {
            return self.error("CS1056", start, format!("expected a string after `{prefix}`"));
        }
        if self.interpolation_depth > MAX_NESTING {
            self.error("CS8078", start, format!("strings nest more than {MAX_NESTING} deep"));
            (self.at, self.is_abandoned) = (self.text.len(), true);
            return;
        }
        let quoting = self.opening_quotes(prefix.contains('@'));
        let braces = prefix.matches('$').count();
        if braces > 1 && !matches!(quoting, Quoting::Raw { .. }) {
            self.error("CS9008", start, "only a raw string may start with several `$`");
        }
        self.push(Kind::InterpolationStart, start);

        let content = self.at;
        let (texts, stop) = self.texts_and_holes(quoting, braces);
        if let (Quoting::Raw { is_multiline: true, .. }, Stop::Quote) = (quoting, stop) {
            let layout = self.raw_layout(content);
            for token in texts.into_iter().map(|index| self.tokens[index]).collect::<Vec<_>>() {
                let units = self.dedent(token.start as usize..token.end as usize, &layout);
                let value = Constant::String(self.arena.alloc_slice_copy(&units));
                self.values[token.link as usize] = value;
            }
        }
        let end = self.at;
        self.closing_quotes(start, quoting, stop);
        self.push(Kind::InterpolationEnd, end);
    }

    /// Gives the indices of the tokens of text.
    fn texts_and_holes(&mut self, quoting: Quoting, braces: usize) -> (Vec<usize>, Stop) {
        let mut texts = Vec::new();
        loop {
            let (start, mut units) = (self.at, Vec::new());
            let stop = self.text_run(quoting, braces, &mut units);
            texts.push(self.tokens.len());
            self.push_text(Kind::InterpolationText, start, &units);
            match (stop, self.byte(0)) {
                (Stop::Brace, b'{') => self.hole(quoting, braces),
                (Stop::Brace, _) => {
                    let start = self.at;
                    self.at += self.run_of(b'}');
                    match quoting {
                        Quoting::Raw { .. } => self.too_many_braces("CS9007", start),
                        _ => self.error("CS8086", start, "a `}` in this string is written `}}`"),
                    }
                }
                _ => return (texts, stop),
            }
        }
    }

    fn too_many_braces(&mut self, code: &'static str, start: usize) {
        self.error(code, start, "the string must start with more `$` to hold so many braces");
    }

    fn hole(&mut self, quoting: Quoting, braces: usize) {
        let start = self.at;
        let is_raw = matches!(quoting, Quoting::Raw { .. });
        self.at += if is_raw { self.run_of(b'{') } else { 1 };
        if self.at - start > braces {
            self.too_many_braces("CS9006", start);
        }
        self.push(Kind::HoleStart, start);
        self.interpolation_depth += 1;
        self.hole_code(quoting);
        self.interpolation_depth -= 1;
        if self.byte(0) == b':' {
            self.hole_format(quoting);
        }
        let end = self.at;
        self.at += self.run_of(b'}').min(braces);
        if self.at - end < braces {
            self.error("CS8076", end, "expected `}` to close the interpolation");
        }
        self.push(Kind::HoleEnd, end);
    }

    fn hole_code(&mut self, quoting: Quoting) {
        let mut depth = 0usize;
        while self.skip_trivia() {
            match (self.byte(0), self.byte(1)) {
                (b'}', _) if depth == 0 => return,
                (b':', next) if depth == 0 && next != b':' => return,
                (b'"', _) if quoting == Quoting::Regular && self.is_last_quote() => return,
                (b'(' | b'[' | b'{', _) => depth += 1,
                (b')' | b']' | b'}', _) => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.token();
        }
    }

    /// Whether the quote that comes next has no partner on its line, and so ends the outer string.
    fn is_last_quote(&self) -> bool {
        let after = &self.rest()[1..];
        after.chars().find(|&next| next == '"' || is_newline(next)) != Some('"')
    }

    fn hole_format(&mut self, quoting: Quoting) {
        let (start, mut units) = (self.at, Vec::new());
        self.at += 1;
        while let Some(next) = self.peek().filter(|&next| next != '}' && !is_newline(next)) {
            if next == '"' && !(quoting == Quoting::Verbatim && self.eat_doubled_quote()) {
                break;
            }
            self.text_character(next, quoting, &mut units);
        }
        if units.is_empty() {
            self.error("CS8089", start, "the format after `:` is empty");
        }
        self.push_text(Kind::HoleFormat, start, &units);
    }

    /// Consumes the first of two quotes.
    fn eat_doubled_quote(&mut self) -> bool {
        self.byte(1) == b'"' && self.eat("\"")
    }
}
