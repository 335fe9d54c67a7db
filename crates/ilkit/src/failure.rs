//! The ways in which a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use ilkit_diagnostic::Diagnostic;

use crate::paths::display_name;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The process's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit(pub(crate) u8);

impl Exit {
    pub(crate) const SUCCESS: Self = Self(0);
    pub(crate) const FAILURE: Self = Self(1);
    pub(crate) const BAD_USAGE: Self = Self(2);
    /// What a shell reports for .NET, which ends by `SIGABRT` when it cannot go on.
    pub(crate) const ABORTED: Self = Self(134);
}

/// Why a command stopped early.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, not yet shown to the user.
    Input(Box<Diagnostic>),
    /// Bad input, whose errors have been shown.
    Reported,
    /// Arguments that make no sense together.
    Usage(String),
    /// Whoever read our output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn of_reading(path: &Path, cause: impl Display) -> Self {
        Self::cannot("read", path, cause)
    }

    pub(crate) fn of_writing(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::cannot("write", path, error),
        }
    }

    pub(crate) fn of_printing(error: io::Error) -> Self {
        Self::of_writing(Path::new("<stdout>"), error)
    }

    /// `action` is a verb, such as "read".
    pub(crate) fn cannot(action: &str, path: &Path, cause: impl Display) -> Self {
        Diagnostic::error(format!("cannot {action} `{}`: {cause}", display_name(path))).into()
    }

    pub(crate) fn usage(message: &str) -> Self {
        Self::Usage(message.to_owned())
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Input(Box::new(error))
    }
}
