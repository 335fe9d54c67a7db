//! Reading the files that the user names. `-` is standard input.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ilkit_diagnostic::{FileId, decode};

use crate::failure::{Failure, Result};
use crate::session::Session;

/// What a file holds, going by its extension in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Il,
    CSharp,
    Rust,
    Dtr,
    Assembly,
}

impl Kind {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "il" => Self::Il,
            "cs" => Self::CSharp,
            "rs" => Self::Rust,
            "dtr" => Self::Dtr,
            "dll" | "exe" | "netmodule" | "winmd" => Self::Assembly,
            _ => return None,
        })
    }
}

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input.
pub(crate) fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

impl Session {
    /// The bytes of a file.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = if is_standard_stream(path) {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            self.inputs.push(path.to_owned());
            fs::read(path)
        };
        bytes.map_err(|error| Failure::cannot("read", path, error))
    }

    /// Adds a text file to the session's sources.
    pub(crate) fn read_source(&mut self, path: &Path) -> Result<FileId> {
        let bytes = self.read(path)?;
        self.add_source(path, bytes)
    }

    /// Adds several text files, in order.
    pub(crate) fn read_sources(&mut self, paths: &[PathBuf]) -> Result<Vec<FileId>> {
        paths.iter().map(|path| self.read_source(path)).collect()
    }

    /// Adds bytes that were read from `path` to the session's sources.
    pub(crate) fn add_source(&mut self, path: &Path, bytes: Vec<u8>) -> Result<FileId> {
        let text = decode(bytes).map_err(|error| Failure::cannot("read", path, error))?;
        Ok(self.sources.add(display_name(path), text))
    }
}
