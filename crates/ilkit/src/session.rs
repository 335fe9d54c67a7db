//! What every command shares: the sources read so far, and the way to tell the user about them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use clap::ValueEnum;
use ilkit_diagnostic::{Diagnostic, Format, Place, Severity, Sources};

use crate::failure::{Exit, Failure, Result};

/// How many errors, and how many warnings, are shown to a person.
const MOST_SHOWN: usize = 100;

/// The value of `--message-format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum MessageFormat {
    /// In rustc's style
    Human,
    /// One JSON object on each line
    Json,
    /// One line each, as Microsoft's tools write them
    #[value(skip)]
    Microsoft,
}

/// One run of a command. Its reading is in `input.rs`, and its writing in `output.rs`.
pub(crate) struct Session {
    pub(crate) sources: Sources,
    /// The files read so far, which no output may replace.
    pub(crate) inputs: Vec<PathBuf>,
    message_format: MessageFormat,
    /// The user has asked for every diagnostic.
    shows_all: bool,
    /// If there is this, diagnostics go here and are not written.
    collected: Option<Mutex<Vec<Diagnostic>>>,
}

impl Session {
    pub(crate) fn new(message_format: MessageFormat) -> Self {
        Self {
            sources: Sources::default(),
            inputs: Vec::new(),
            message_format,
            shows_all: false,
            collected: None,
        }
    }

    pub(crate) fn collecting() -> Self {
        Self { collected: Some(Mutex::default()), ..Self::new(MessageFormat::Human) }
    }

    pub(crate) fn into_collected(self) -> (Sources, Vec<Diagnostic>) {
        (self.sources, self.collected.and_then(|all| all.into_inner().ok()).unwrap_or_default())
    }

    /// Writes diagnostics as Microsoft's tools do, unless they were asked for as data.
    pub(crate) fn speak_as_microsoft(&mut self) {
        if self.message_format == MessageFormat::Human {
            self.message_format = MessageFormat::Microsoft;
        }
    }

    /// Shows the diagnostics, and fails if any of them is an error.
    pub(crate) fn report<'a>(
        &self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Result<()> {
        let most = if self.abridges() { MOST_SHOWN } else { usize::MAX };
        let (mut errors, mut warnings) = (0, 0);
        for diagnostic in diagnostics {
            let count = if diagnostic.is_error() { &mut errors } else { &mut warnings };
            *count += 1;
            if *count <= most {
                self.show(diagnostic);
            }
        }
        for (severity, count, noun) in
            [(Severity::Warning, warnings, "warnings"), (Severity::Error, errors, "errors")]
        {
            if count > most {
                let rest =
                    Diagnostic::new(severity, format!("{} more {noun} are left out", count - most));
                self.show(&rest.with_help("`--message-format json` gives every one"));
            }
        }
        if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    pub(crate) fn show_all(&mut self) {
        self.shows_all = true;
    }

    /// Whether diagnostics are read by a person, who is better off without a flood of them.
    pub(crate) fn abridges(&self) -> bool {
        self.message_format != MessageFormat::Json && !self.shows_all
    }

    /// Shows one diagnostic.
    pub(crate) fn show(&self, diagnostic: &Diagnostic) {
        if let Some(Ok(mut all)) = self.collected.as_ref().map(Mutex::lock) {
            return all.push(diagnostic.clone());
        }
        let render = |format| diagnostic.render(&self.sources, format);
        let text = match self.message_format {
            MessageFormat::Json => render(Format::Json) + "\n",
            MessageFormat::Human if takes_colour(&io::stderr()) => {
                render(Format::Coloured) + "\n\n"
            }
            MessageFormat::Human => render(Format::Plain) + "\n\n",
            MessageFormat::Microsoft => in_microsoft_style(diagnostic, &self.sources) + "\n",
        };
        // If stderr is closed there is nobody left to tell.
        _ = io::stderr().write_all(text.as_bytes());
    }

    /// Says what has not been said about a failure, and gives its exit code.
    pub(crate) fn explain(&self, failure: Failure) -> Exit {
        match failure {
            Failure::ClosedPipe => Exit::SUCCESS,
            Failure::Reported => Exit::FAILURE,
            Failure::Input(error) => {
                self.show(&error);
                Exit::FAILURE
            }
            Failure::Usage(message) => {
                self.show(&Diagnostic::error(message));
                Exit::BAD_USAGE
            }
        }
    }
}

/// Whether the stream is a terminal whose user has not turned colour off (<https://no-color.org>).
pub(crate) fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// `file(line) : error : text`, which MSBuild and editors know how to read.
fn in_microsoft_style(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let place = match &diagnostic.place {
        Place::Source(span) => {
            format!("{}({}) : ", sources.name(span.file), sources.line(span.file, span.start))
        }
        Place::Named(name) => format!("{name} : "),
        Place::Nowhere => String::new(),
    };
    let severity = if diagnostic.is_error() { "error" } else { "warning" };
    let parts = [&diagnostic.message]
        .into_iter()
        .chain(&diagnostic.label)
        .chain(&diagnostic.notes)
        .chain(&diagnostic.help);
    let text = parts.map(String::as_str).collect::<Vec<_>>().join("; ");
    format!("{place}{severity} : {text}").replace(char::is_control, " ")
}
