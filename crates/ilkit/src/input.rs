//! Reading the files that the user names. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use ilkit_diagnostic::FileId;
use memmap2::Mmap;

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

/// The content of a file.
pub(crate) enum Bytes {
    Read(Vec<u8>),
    /// Only the pages that are used get read, and nothing is copied.
    Mapped(Mmap),
}

impl Bytes {
    /// Reads a file of less than `smallest_mapped` bytes, and maps any other that can be.
    pub(crate) fn of(path: &Path, smallest_mapped: u64) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            let size = file.metadata()?.len();
            if size >= smallest_mapped.max(1) {
                #[expect(unsafe_code, reason = "no library can map a file without it")]
                // SAFETY: the bytes are only ever read. As for any loader or linker, changing the
                // file while it is in use is the user's to avoid; ilkit replaces files by renaming.
                if let Ok(mapped) = unsafe { Mmap::map(&file) } {
                    return Ok(Self::Mapped(mapped));
                }
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| Self::Read(bytes))
        };
        open().map_err(|error: io::Error| Failure::cannot("read", path, error))
    }

    /// Whether this is a PE file, whatever it is called. Text may start with `MZ` too.
    pub(crate) fn is_image(&self) -> bool {
        self.starts_with(b"MZ") && self.contains(&0)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Session {
    /// The bytes of a file.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Bytes> {
        /// Nobody edits a file of this size by hand while it is being read.
        const SMALLEST_MAPPED: u64 = 2 << 20;
        if !is_standard_stream(path) {
            self.inputs.push(path.to_owned());
            return Bytes::of(path, SMALLEST_MAPPED);
        }
        let mut bytes = Vec::new();
        io::stdin()
            .read_to_end(&mut bytes)
            .map_err(|error| Failure::cannot("read", path, error))?;
        Ok(Bytes::Read(bytes))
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
    pub(crate) fn add_source(&mut self, path: &Path, bytes: Bytes) -> Result<FileId> {
        if bytes.is_image() {
            return Err(Failure::cannot("read", path, "it is an assembly, not text"));
        }
        let added = self.sources.add_bytes(display_name(path), bytes);
        added.map_err(|error| Failure::cannot("read", path, error))
    }
}
