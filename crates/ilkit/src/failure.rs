//! The ways in which a command stops early.

use std::fmt::Display;
use std::io;
use std::path::Path;

use ilkit_diagnostic::Diagnostic;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, not yet shown to the user. Exit code 1.
    Input(Box<Diagnostic>),
    /// Bad input, whose errors have been shown. Exit code 1.
    Reported,
    /// Arguments that make no sense together. Exit code 2.
    Usage(String),
    /// Whoever read our output has had enough. Exit code 0.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn of_writing(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::cannot("write", path, error),
        }
    }

    /// `action` is a verb, such as "read".
    pub(crate) fn cannot(action: &str, path: &Path, cause: impl Display) -> Self {
        Diagnostic::error(format!("cannot {action} `{}`: {cause}", path.display())).into()
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Input(Box::new(error))
    }
}
