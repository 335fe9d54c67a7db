//! What can be wrong with an image.

use std::fmt;

/// The result of reading or writing an image.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in an image, or a limit of the format that a new image would pass.
///
/// Boxed, so that the results of the many small reads stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    offset: Option<usize>,
}

impl Error {
    /// An error with no place in the file.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), offset: None }))
    }

    /// An error at `offset` bytes into the file.
    #[cold]
    pub fn at(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), offset: Some(offset) }))
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How many bytes into the file the fault is.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self.offset() {
            Some(offset) => write!(f, " (at byte {offset:#x})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
