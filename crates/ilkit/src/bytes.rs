//! The content of a file, read or mapped.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

/// Spans and the addresses in an image have 32 bits. The limit also ends a stream that would not.
const LARGEST: u64 = u32::MAX as u64;

pub(crate) enum Bytes {
    Read(Vec<u8>),
    /// Only the pages that are used get read, and nothing is copied.
    Mapped(Mmap),
}

impl Bytes {
    /// Of a file that a person may be editing, which is safe to map only if it is too large for that.
    pub(crate) fn of_input(path: &Path) -> io::Result<Self> {
        Self::of(path, 2 << 20)
    }

    /// Of an assembly or a PDB, of which little may be needed.
    pub(crate) fn of_binary(path: &Path) -> io::Result<Self> {
        Self::of(path, 1)
    }

    fn of(path: &Path, smallest_mapped: u64) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        if metadata.len() > LARGEST {
            return Err(too_large());
        }
        if metadata.len() >= smallest_mapped {
            #[expect(unsafe_code, reason = "no library can map a file without it")]
            // SAFETY: the bytes are only ever read. As for any loader or linker, changing the
            // file while it is in use is the user's to avoid; ilkit replaces files by renaming.
            if let Ok(mapped) = unsafe { Mmap::map(&file) } {
                return Ok(Self::Mapped(mapped));
            }
        }
        Self::of_stream(file)
    }

    pub(crate) fn of_stream(stream: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if stream.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
            return Err(too_large());
        }
        Ok(Self::Read(bytes))
    }

    /// Whether this is a PE file, whatever it is called. Text may start with `MZ` too.
    pub(crate) fn is_image(&self) -> bool {
        self.starts_with(b"MZ") && self.contains(&0)
    }
}

fn too_large() -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, "it is past the limit of 4 GiB")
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
