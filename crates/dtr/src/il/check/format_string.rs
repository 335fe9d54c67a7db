//! The syntax of format strings, as `std::fmt` defines it.

use crate::model::names::is_word_character;

/// An argument, or a number in the string itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Position(usize),
    Name(String),
    Literal(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Text(String),
    Hole { argument: Source, interface: &'static str, options: Options },
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) fill: Option<char>,
    pub(super) align: Option<char>,
    pub(super) has_plus: bool,
    pub(super) is_alternate: bool,
    pub(super) has_zeros: bool,
    pub(super) width: Option<Source>,
    pub(super) precision: Option<Source>,
}

/// The error completes "this format string has".
pub(super) fn parse(lead: &str, template: &str, ending: &str) -> Result<Vec<Piece>, &'static str> {
    let mut parser = Parser { rest: template, next_position: 0 };
    let (mut pieces, mut text) = (Vec::new(), lead.to_owned());
    while let Some(character) = parser.take(|_| true) {
        match character {
            '{' | '}' if parser.eat(character) => text.push(character),
            '{' => pieces.extend([Piece::Text(std::mem::take(&mut text)), parser.hole()?]),
            '}' => return Err("a `}` that closes nothing"),
            _ => text.push(character),
        }
    }
    pieces.push(Piece::Text(text + ending));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces)
}

struct Parser<'a> {
    rest: &'a str,
    next_position: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let first = self.rest.chars().next().filter(|&first| is_wanted(first))?;
        self.rest = &self.rest[first.len_utf8()..];
        Some(first)
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.take(|first| first == wanted).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|it| !is_wanted(it)).unwrap_or(self.rest.len()));
        taken
    }

    fn next_argument(&mut self) -> Source {
        self.next_position += 1;
        Source::Position(self.next_position - 1)
    }

    fn argument(&mut self) -> Option<Source> {
        let word = Some(self.take_while(is_word_character)).filter(|word| !word.is_empty())?;
        Some(word.parse().map_or_else(|_| Source::Name(word.to_owned()), Source::Position))
    }

    /// A width or a precision.
    fn count(&mut self) -> Option<Source> {
        let start = self.rest;
        if let Some(argument) = self.argument().filter(|_| self.eat('$')) {
            return Some(argument);
        }
        self.rest = start;
        self.take_while(|digit| digit.is_ascii_digit()).parse().ok().map(Source::Literal)
    }

    /// What follows a `{`.
    fn hole(&mut self) -> Result<Piece, &'static str> {
        let argument = self.argument();
        let options = if self.eat(':') { self.options() } else { Options::default() };
        let interface = match self.take_while(|it| it != '}').trim_end() {
            "" => "Display",
            "?" => "Debug",
            "x" => "LowerHex",
            "X" => "UpperHex",
            "b" => "Binary",
            "o" => "Octal",
            "e" => "LowerExp",
            _ => {
                return Err(
                    "a kind of hole that cannot be run; those that can are `?`, `x`, `X`, `b`, `o` and `e`",
                );
            }
        };
        if !self.eat('}') {
            return Err("a `{` that is never closed");
        }
        Ok(Piece::Hole {
            argument: argument.unwrap_or_else(|| self.next_argument()),
            interface,
            options,
        })
    }

    fn options(&mut self) -> Options {
        let is_alignment = |it: char| matches!(it, '<' | '^' | '>');
        let has_fill =
            self.rest.chars().nth(1).is_some_and(is_alignment) && !self.rest.starts_with('}');
        Options {
            fill: self.take(|_| has_fill),
            align: self.take(is_alignment),
            has_plus: self.take(|it| it == '+' || it == '-') == Some('+'),
            is_alternate: self.eat('#'),
            has_zeros: !self.rest.starts_with("0$") && self.eat('0'),
            width: self.count(),
            precision: self
                .eat('.')
                .then(|| if self.eat('*') { Some(self.next_argument()) } else { self.count() })
                .flatten(),
        }
    }
}
