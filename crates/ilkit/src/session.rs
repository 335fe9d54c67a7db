//! What every command shares: the sources read so far, and the way to tell the user about them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use clap::ValueEnum;
use ilkit_diagnostic::{Diagnostic, Format, Sources};

use crate::failure::{Exit, Failure, Result};

/// How many errors are shown to a person.
const MOST_ERRORS: usize = 100;

/// The value of `--message-format`.
#[derive(Clone, Copy, ValueEnum)]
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
    /// If there is this, diagnostics go here and are not written.
    collected: Option<Mutex<Vec<Diagnostic>>>,
}

impl Session {
    pub(crate) fn new(message_format: MessageFormat) -> Self {
        Self { sources: Sources::default(), inputs: Vec::new(), message_format, collected: None }
    }

    pub(crate) fn collecting() -> Self {
        Self { collected: Some(Mutex::default()), ..Self::new(MessageFormat::Human) }
    }

    pub(crate) fn into_collected(self) -> (Sources, Vec<Diagnostic>) {
        (self.sources, self.collected.and_then(|all| all.into_inner().ok()).unwrap_or_default())
    }

    /// Writes diagnostics as Microsoft's tools do, unless they were asked for as data.
    pub(crate) fn speak_as_microsoft(&mut self) {
        if self.is_for_people() {
            self.message_format = MessageFormat::Microsoft;
        }
    }

    /// Shows the diagnostics, and fails if any of them is an error.
    pub(crate) fn report<'a>(
        &self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Result<()> {
        let most_errors = if self.is_for_people() { MOST_ERRORS } else { usize::MAX };
        let mut errors = 0;
        for diagnostic in diagnostics {
            errors += usize::from(diagnostic.is_error());
            if errors <= most_errors || !diagnostic.is_error() {
                self.show(diagnostic);
            }
        }
        if errors > most_errors {
            let error = Diagnostic::error(format!("there are {errors} errors in all"));
            self.show(&error.with_help("`--message-format json` gives every one"));
        }
        if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Whether diagnostics are read by a person, who is better off without a flood of them.
    pub(crate) fn is_for_people(&self) -> bool {
        !matches!(self.message_format, MessageFormat::Json)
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
            MessageFormat::Microsoft => crate::dropin::render(diagnostic, &self.sources) + "\n",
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
