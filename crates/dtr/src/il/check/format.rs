//! Format strings, as `std::fmt` defines them.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};
use crate::model::names::is_word_character;
use crate::model::{Expr, Operator};
use crate::rust::read::Reader;

/// An argument, or a number in the string itself.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Position(usize),
    Name(String),
    Literal(usize),
}

#[derive(Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Hole { argument: Source, interface: &'static str, options: Options },
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Options {
    fill: Option<char>,
    align: Option<char>,
    has_plus: bool,
    is_alternate: bool,
    has_zeros: bool,
    width: Option<Source>,
    precision: Option<Source>,
}

/// The name of an argument, if it has one, and a reference to its value.
type Argument = (Option<String>, Node);

/// A format string, and what evaluates its arguments.
struct Template {
    pieces: Vec<Piece>,
    arguments: Vec<Argument>,
    effects: Vec<Node>,
}

impl Checker<'_> {
    /// A `Formatter` that has been given `lead`, the format string among `arguments`, and `ending`.
    pub(super) fn formatted(
        &mut self,
        lead: &str,
        arguments: &[Expr],
        ending: &str,
        span: Span,
    ) -> Result<Node> {
        let template = self.template(lead, arguments, ending, span)?;
        self.fill(template, span)
    }

    /// Text and plain `{}` go straight to the console, which spares most programs the whole of `fmt`.
    pub(super) fn printed(&mut self, arguments: &[Expr], ending: &str, span: Span) -> Result<Node> {
        let template = self.template("", arguments, ending, span)?;
        let needs_formatter = |piece: &Piece| matches!(piece, Piece::Hole { interface, options, .. } if *interface != "Display" || *options != Options::default());
        if template.pieces.iter().any(needs_formatter) {
            let formatter = self.fill(template, span)?;
            return self.call_standard("Formatter::print", vec![formatter], span);
        }
        let Template { pieces, arguments, mut effects } = template;
        for piece in pieces {
            let (function, value) = match piece {
                Piece::Text(text) => ("write_out", host_string(text, span)),
                Piece::Hole { argument, .. } => {
                    ("Print::print", self.argument(&argument, &arguments, span)?)
                }
            };
            effects.push(self.call_standard(function, vec![value], span)?);
        }
        Ok(Node::unit(span).after(effects))
    }

    fn template(
        &mut self,
        lead: &str,
        written: &[Expr],
        ending: &str,
        span: Span,
    ) -> Result<Template> {
        let error = |message: String| Diagnostic::error(message).at(span);
        let text = written
            .first()
            .map_or(Some(String::new()), string_value)
            .ok_or_else(|| error("expected a format string".to_owned()))?;
        let pieces = parse(lead, &text, ending)
            .map_err(|fault| error(format!("this format string has {fault}")))?;
        let (mut effects, mut arguments) = (Vec::new(), Vec::new());
        for argument in written.iter().skip(1) {
            let (name, value) = match argument.as_apply() {
                Some((Operator::Named(name), [value])) => (Some(name), value),
                _ => (None, argument),
            };
            let value = self.expression(value, None)?.borrowed();
            arguments.push((name.cloned(), self.stored("shown", value, &mut effects)));
        }
        Ok(Template { pieces, arguments, effects })
    }

    fn fill(&mut self, template: Template, span: Span) -> Result<Node> {
        let Template { pieces, arguments, mut effects } = template;
        let formatter = self.call_standard("Formatter::new", Vec::new(), span)?;
        let formatter = self.stored("formatter", formatter, &mut effects);
        let mut has_options = false;
        for piece in pieces {
            let target = formatter.clone().borrowed_mut();
            match piece {
                Piece::Text(text) => {
                    effects.push(self.call_standard(
                        "Formatter::write_text",
                        vec![target, host_string(text, span)],
                        span,
                    )?);
                }
                Piece::Hole { argument, interface, options } => {
                    if std::mem::replace(&mut has_options, options != Options::default())
                        || has_options
                    {
                        self.program.has_format_options = true;
                        let settings = [target.clone()]
                            .into_iter()
                            .chain(self.settings(&options, &arguments, span)?)
                            .collect();
                        effects.push(self.call_standard("Formatter::configure", settings, span)?);
                    }
                    let value = self.argument(&argument, &arguments, span)?;
                    effects.push(self.call_standard(
                        &format!("{interface}::fmt"),
                        vec![value, target],
                        span,
                    )?);
                }
            }
        }
        Ok(formatter.after(effects))
    }

    /// A reference to the value.
    fn argument(&mut self, source: &Source, values: &[Argument], span: Span) -> Result<Node> {
        match source {
            Source::Literal(number) => {
                Ok(Node::integer(*number as u128, Ty::named("usize"), span).borrowed())
            }
            Source::Position(position) => {
                Ok((values.get(*position).map(|(_, value)| value.clone())).ok_or_else(|| {
                    Diagnostic::error("this format string has more holes than there are arguments")
                        .at(span)
                })?)
            }
            Source::Name(name) => {
                match values.iter().find(|(given, _)| given.as_ref() == Some(name)) {
                    Some((_, value)) => Ok(value.clone()),
                    None => Ok(self.path(name, span)?.borrowed()),
                }
            }
        }
    }

    /// The arguments of `Formatter::configure`.
    fn settings(
        &mut self,
        options: &Options,
        values: &[Argument],
        span: Span,
    ) -> Result<Vec<Node>> {
        let characters = [options.fill, options.align]
            .map(|it| Node::integer(it.unwrap_or(' ').into(), Head::Char.ty(), span));
        let flags = [
            options.has_plus,
            options.is_alternate,
            options.has_zeros,
            options.precision.is_some(),
        ];
        let mut settings: Vec<Node> =
            characters.into_iter().chain(flags.map(|flag| Node::boolean(flag, span))).collect();
        for count in [&options.width, &options.precision] {
            settings.push(self.argument(
                count.as_ref().unwrap_or(&Source::Literal(0)),
                values,
                span,
            )?);
        }
        Ok(settings)
    }
}

fn host_string(text: String, span: Span) -> Node {
    Node::leaf(Op::Text(text), Head::HostString.ty(), span)
}

fn string_value(first: &Expr) -> Option<String> {
    Reader::within(first.as_literal()?, first.span)
        .parse::<syn::LitStr>()
        .ok()
        .map(|literal| literal.value())
}

/// The error completes "this format string has".
fn parse(lead: &str, template: &str, ending: &str) -> Result<Vec<Piece>, &'static str> {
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
