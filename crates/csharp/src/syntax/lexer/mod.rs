//! Text to tokens (ECMA-334 6.3 and 6.4). Directives are obeyed on the way.

mod directive;
mod interpolation;
mod number;
mod text;

use bumpalo::Bump;
use ilkit_diagnostic::{Diagnostic, FileId, Span, explain_stray_character};
use unicode_general_category::{GeneralCategory, get_general_category};

use self::directive::Preprocessor;
use super::token::{Kind, Token};
use crate::constant::Constant;

/// The tokens of one file, of which the last is [`Kind::End`].
pub(super) struct Tokens<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// What tokens link to.
    pub(super) values: Vec<Constant<'a>>,
    /// The conditional symbols in force after the file's `#define` and `#undef`.
    pub(super) symbols: Vec<&'a str>,
}

pub(super) fn lex<'a>(
    arena: &'a Bump,
    file: FileId,
    text: &'a str,
    symbols: &[&'a str],
    diagnostics: &mut Vec<Diagnostic>,
) -> Tokens<'a> {
    let mut lexer = Lexer {
        arena,
        file,
        text,
        at: 0,
        tokens: Vec::with_capacity(text.len() / 5 + 1),
        values: Vec::new(),
        open_brackets: Vec::new(),
        interpolation_depth: 0,
        is_abandoned: false,
        preprocessor: Preprocessor::new(symbols),
        diagnostics,
    };
    while lexer.skip_trivia() {
        lexer.token();
    }
    lexer.finish_directives();
    lexer.push(Kind::End, text.len());
    Tokens { tokens: lexer.tokens, values: lexer.values, symbols: lexer.preprocessor.symbols }
}

struct Lexer<'a, 'd> {
    arena: &'a Bump,
    file: FileId,
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    values: Vec<Constant<'a>>,
    /// The tokens of the brackets that are not yet closed.
    open_brackets: Vec<usize>,
    interpolation_depth: usize,
    /// The rest of the file was skipped, so what is left open is no error.
    is_abandoned: bool,
    preprocessor: Preprocessor<'a>,
    diagnostics: &'d mut Vec<Diagnostic>,
}

impl<'a> Lexer<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The byte so far ahead, or 0 past the end.
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, expected: &str) -> bool {
        let is_there = self.rest().starts_with(expected);
        if is_there {
            self.at += expected.len();
        }
        is_there
    }

    fn eat_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|character| !accepts(character)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// How many times `byte` comes next.
    fn run_of(&self, byte: u8) -> usize {
        self.rest().bytes().take_while(|&next| next == byte).count()
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.file, start..self.at)
    }

    fn error(&mut self, code: &'static str, start: usize, message: impl Into<String>) {
        let error = Diagnostic::error(message).with_code(code).at(self.span_from(start));
        self.diagnostics.extend((!self.is_abandoned).then_some(error));
    }

    fn push(&mut self, kind: Kind, start: usize) -> &mut Token<'a> {
        let (start, end) = (start as u32, self.at as u32);
        self.tokens.push_mut(Token { kind, start, end, link: 0, name: "" })
    }

    fn push_value(&mut self, kind: Kind, start: usize, value: Constant<'a>) {
        self.push(kind, start).link = self.values.len() as u32;
        self.values.push(value);
    }

    /// Skips spaces, comments and directives, and says whether a token follows.
    fn skip_trivia(&mut self) -> bool {
        let mut starts_line = self.at == 0;
        loop {
            match (self.byte(0), self.byte(1)) {
                (b' ' | b'\t', _) => self.at += 1,
                (b'\n' | b'\r', _) => {
                    self.at += 1;
                    starts_line = true;
                }
                (b'/', b'/') => _ = self.rest_of_line(),
                (b'/', b'*') => {
                    self.block_comment();
                    starts_line = false;
                }
                (b'#', _) if self.interpolation_depth == 0 => self.directive(starts_line),
                (b'!'..=b'~', _) => return true,
                _ => match self.peek() {
                    Some(next) if is_space(next) || is_newline(next) => {
                        self.at += next.len_utf8();
                        starts_line |= is_newline(next);
                    }
                    next => return next.is_some(),
                },
            }
        }
    }

    fn rest_of_line(&mut self) -> &'a str {
        self.eat_while(|character| !is_newline(character))
    }

    fn block_comment(&mut self) {
        let start = self.at;
        self.at += 2;
        match self.rest().find("*/") {
            Some(length) => self.at += length + 2,
            None => {
                self.error("CS1035", start, "this comment is never closed with `*/`");
                self.at = self.text.len();
            }
        }
    }

    fn token(&mut self) {
        let start = self.at;
        match (self.byte(0), self.byte(1)) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => self.word(),
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => self.number(),
            (b'"', _) | (b'@', b'"') => self.string(),
            (b'\'', _) => self.character(),
            (b'$', b'"' | b'$' | b'@') | (b'@', b'$') => self.interpolated_string(),
            _ => match Kind::punctuation(self.rest().as_bytes()) {
                Some((kind, length)) => {
                    self.at += length;
                    self.match_bracket(kind);
                    self.push(kind, start);
                }
                None => self.word(),
            },
        }
    }

    /// Links each bracket to its partner, so that the parser can look past a pair in one step.
    fn match_bracket(&mut self, kind: Kind) {
        let index = self.tokens.len();
        let opener = match kind {
            Kind::OpenParen | Kind::OpenBracket => return self.open_brackets.push(index),
            Kind::CloseParen => Kind::OpenParen,
            Kind::CloseBracket => Kind::OpenBracket,
            _ => return,
        };
        if let Some(open) = self.open_brackets.pop_if(|open| self.tokens[*open].kind == opener) {
            self.tokens[open].link = index as u32;
        }
    }

    /// An identifier or keyword; or else a character that starts no token.
    fn word(&mut self) {
        let start = self.at;
        let rest = self.rest();
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let length = rest.bytes().take_while(is_plain).count();
        if length > 0 && !matches!(self.byte(length), b'\\' | 0x80..) {
            self.at += length;
            let word = &rest[..length];
            match Kind::keyword(word) {
                Some(keyword) => _ = self.push(keyword, start),
                None => self.push(Kind::Identifier, start).name = word,
            }
            return;
        }
        self.eat("@");
        let name = self.unusual_name();
        if name.is_empty() {
            self.at = start;
            return self.stray_character();
        }
        // A keyword may be followed by a space that is not ASCII.
        match Kind::keyword(&self.text[start..self.at]) {
            Some(keyword) => _ = self.push(keyword, start),
            None => self.push(Kind::Identifier, start).name = name,
        }
    }

    /// A name that may hold escapes, and any letters.
    fn unusual_name(&mut self) -> &'a str {
        let mut name = String::new();
        while let Some((character, length)) = first_name_character(self.rest()) {
            let category = get_general_category(character);
            if !starts_name(character) && (name.is_empty() || !continues_name(category)) {
                break;
            }
            self.at += length;
            if category != GeneralCategory::Format {
                name.push(character);
            }
        }
        self.arena.alloc_str(&name)
    }

    fn stray_character(&mut self) {
        let start = self.at;
        let Some(character) = self.peek() else { return };
        self.at += character.len_utf8();
        let message = format!("unexpected character `{}`", character.escape_debug());
        let mut error = Diagnostic::error(message).with_code("CS1056").at(self.span_from(start));
        error.help = explain_stray_character(character).map(str::to_owned);
        self.diagnostics.push(error);

        // What was plainly meant is read as that, so that one slip gives one error.
        if matches!(character, '–' | '—' | '−') {
            self.push(Kind::Minus, start);
        } else if matches!(character, '“' | '„' | '‘' | '‚') {
            let is_quote = |next| matches!(next, '“' | '”' | '"' | '’' | '‘');
            self.eat_while(|next| !is_quote(next) && !is_newline(next));
            self.at += self.peek().filter(|&next| is_quote(next)).map_or(0, char::len_utf8);
            self.push_value(Kind::Literal, start, Constant::String(&[]));
        } else {
            self.eat_while(|next| next == character);
        }
    }
}

/// The character that `text` starts with, perhaps as a `\u` escape, and its length there.
fn first_name_character(text: &str) -> Option<(char, usize)> {
    let length = match text.as_bytes() {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => return text.chars().next().map(|character| (character, character.len_utf8())),
    };
    let digits = text.get(2..length).filter(|digits| !digits.starts_with('+'))?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, length))
}

fn starts_name(character: char) -> bool {
    use GeneralCategory::*;
    let category = get_general_category(character);
    character == '_'
        || matches!(category, UppercaseLetter | LowercaseLetter | TitlecaseLetter)
        || matches!(category, ModifierLetter | OtherLetter | LetterNumber)
}

fn continues_name(category: GeneralCategory) -> bool {
    use GeneralCategory::*;
    matches!(category, DecimalNumber | ConnectorPunctuation | NonspacingMark | SpacingMark | Format)
}

fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{B}' | '\u{C}' | '\u{1A}' | '\u{FEFF}')
        || get_general_category(character) == GeneralCategory::SpaceSeparator
}
