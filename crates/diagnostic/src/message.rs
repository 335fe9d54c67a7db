//! A message about the user's input.

use crate::{Span, closest};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The work goes on.
    Warning,
    /// The input is refused.
    Error,
}

/// What a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The run as a whole.
    Nowhere,
    /// A stretch of source text.
    Source(Span),
    /// A place with no text to show, such as `Shapes.dll: Circle::Area, IL_000c`.
    Named(String),
}

/// A second stretch of source that helps to explain a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Where it is.
    pub span: Span,
    /// What it has to do with the diagnostic.
    pub text: String,
}

/// An error or warning, with its place and whatever helps to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// A stable name for this kind of fault, such as `StackUnderflow`.
    pub code: Option<&'static str>,
    /// What is wrong, in lower case and with no full stop.
    pub message: String,
    /// Where it is wrong.
    pub place: Place,
    /// A few words to stand under the place.
    pub label: Option<String>,
    /// Other places involved.
    pub related: Vec<Label>,
    /// Facts that explain the fault.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A diagnostic with no place yet.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            code: None,
            message: message.into(),
            place: Place::Nowhere,
            label: None,
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
        }
    }

    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Whether the input is refused because of this.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The source that this is about, if it is about source.
    pub fn span(&self) -> Option<Span> {
        match self.place {
            Place::Source(span) => Some(span),
            Place::Nowhere | Place::Named(_) => None,
        }
    }

    /// Places the diagnostic in source text.
    pub fn at(self, span: Span) -> Self {
        Self { place: Place::Source(span), ..self }
    }

    /// Places the diagnostic where there is no text to show.
    pub fn at_named(self, place: impl Into<String>) -> Self {
        Self { place: Place::Named(place.into()), ..self }
    }

    /// Sets the code.
    pub fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    /// Sets the words under the place.
    pub fn with_label(self, text: impl Into<String>) -> Self {
        Self { label: Some(text.into()), ..self }
    }

    /// Adds another place involved.
    pub fn with_related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { span, text: text.into() });
        self
    }

    /// Adds a note.
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Sets the advice.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Asks "did you mean" if one of `candidates` is spelt nearly like `written`.
    pub fn suggesting<S: AsRef<str>>(
        self,
        written: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        match closest(written, candidates) {
            Some(meant) => self.with_help(format!("did you mean `{}`?", meant.as_ref())),
            None => self,
        }
    }
}
