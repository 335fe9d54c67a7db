//! What the formatting macros do with their strings and arguments.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use super::format_string::{Options, Piece, Source, parse};
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};
use crate::model::{Expr, Operator};
use crate::rust::read::Reader;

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
        let needs_formatter = |piece: &Piece| match piece {
            Piece::Text(_) => false,
            Piece::Hole { interface, options, .. } => {
                *interface != "Display" || *options != Options::default()
            }
        };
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

pub(super) fn host_string(text: String, span: Span) -> Node {
    Node::leaf(Op::Text(text), Head::HostString.ty(), span)
}

fn string_value(first: &Expr) -> Option<String> {
    Reader::within(first.as_literal()?, first.span)
        .parse::<syn::LitStr>()
        .ok()
        .map(|literal| literal.value())
}
