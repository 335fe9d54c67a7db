//! Diagnostics as text for people, or as JSON for programs.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::{Diagnostic, Place, Severity, Sources, Span};

/// How to write a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// In rustc's style.
    Plain,
    /// In rustc's style, with terminal colours.
    Coloured,
    /// One JSON object on one line.
    Json,
}

impl Diagnostic {
    /// The diagnostic as text, with no final line break.
    pub fn render(&self, sources: &Sources, format: Format) -> String {
        match format {
            Format::Plain => Renderer::plain().render(&[self.to_group(sources)]),
            Format::Coloured => Renderer::styled().render(&[self.to_group(sources)]),
            Format::Json => self.to_json(sources).to_string(),
        }
    }

    fn to_group<'a>(&'a self, sources: &'a Sources) -> Group<'a> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut title = level.primary_title(&self.message);
        if let Some(code) = self.code {
            title = title.id(code);
        }
        let mut group = Group::with_title(title);
        let mut notes: Vec<&String> = self.notes.iter().collect();
        match &self.place {
            Place::Source(span) => {
                let label = self.label.as_deref();
                group = group.element(snippet(sources, *span, AnnotationKind::Primary, label));
            }
            Place::Named(name) => {
                group = group.element(Origin::path(name));
                notes.splice(0..0, &self.label);
            }
            Place::Nowhere => {}
        }
        let related = self.related.iter().map(|related| {
            snippet(sources, related.span, AnnotationKind::Context, Some(&related.text))
        });
        group
            .elements(related)
            .elements(notes.into_iter().map(|note| Level::NOTE.message(printable(note))))
            .elements(self.help.iter().map(|help| Level::HELP.message(printable(help))))
    }

    fn to_json(&self, sources: &Sources) -> Value {
        let place = match &self.place {
            Place::Nowhere => Value::Null,
            Place::Source(span) => span_to_json(sources, *span),
            Place::Named(name) => json!({ "name": name }),
        };
        let related: Vec<Value> = self
            .related
            .iter()
            .map(|label| json!({ "place": span_to_json(sources, label.span), "label": label.text }))
            .collect();
        json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "code": self.code,
            "message": self.message,
            "place": place,
            "label": self.label,
            "related": related,
            "notes": self.notes,
            "help": self.help,
        })
    }
}

/// Hands over only the lines concerned, so that the cost does not grow with the file.
fn snippet<'a>(
    sources: &'a Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Snippet<'a, Annotation<'a>> {
    let first_line = sources.line(span.file, span.start);
    let last_line = sources.line(span.file, span.end.saturating_sub(1).max(span.start));
    let start = sources.line_range(span.file, first_line).start;
    let end = sources.line_range(span.file, last_line).end;
    let lines = sources.text(span.file)[start..end].trim_end_matches(['\r', '\n']);
    let within = |offset: u32| lines.floor_char_boundary(offset as usize - start);
    Snippet::source(lines)
        .line_start(first_line as usize)
        .path(sources.name(span.file))
        .annotation(kind.span(within(span.start)..within(span.end)).label(label))
}

/// Notes quote the user's names, and the renderer would pass their escape codes to the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}

fn span_to_json(sources: &Sources, span: Span) -> Value {
    let start = sources.position(span.file, span.start);
    let end = sources.position(span.file, span.end);
    json!({
        "file": sources.name(span.file),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn underflow() -> (Sources, Diagnostic) {
        let mut sources = Sources::default();
        let file = sources.add("a.il", "nop\r\n  add\r\nret".to_owned());
        let error = Diagnostic::error("too few values")
            .with_code("StackUnderflow")
            .at(Span::new(file, 7..10))
            .with_label("needs 2");
        (sources, error)
    }

    #[test]
    fn text_shows_the_line_and_underlines_the_span() {
        let (sources, error) = underflow();
        let expected = "\
error[StackUnderflow]: too few values
 --> a.il:2:3
  |
2 |   add
  |   ^^^ needs 2";
        assert_eq!(error.render(&sources, Format::Plain), expected);
    }

    #[test]
    fn json_gives_the_place_as_numbers() {
        let (sources, error) = underflow();
        let value: Value = serde_json::from_str(&error.render(&sources, Format::Json)).unwrap();
        assert_eq!(value["place"]["line"], 2);
        assert_eq!(value["place"]["end_column"], 6);
    }

    #[test]
    fn escape_codes_in_names_do_not_reach_the_terminal() {
        let error = Diagnostic::error("no `\x1b[2J`").with_note("see `\x1b[2J`");
        assert!(!error.render(&Sources::default(), Format::Plain).contains('\x1b'));
    }
}
