//! Portable PDBs: the source lines of methods, and the names of their locals.
//!
//! The format is that of .NET's `docs/design/specs/PortablePdb-Metadata.md`: metadata with tables
//! of its own, which an entry in the image's debug directory points to.

mod read;
mod write;

pub use read::PdbLocation;
pub use write::PdbBuilder;
pub(crate) use write::write_debug_directory;

use crate::DocumentId;

/// A GUID and a stamp, which a PDB and its image both hold.
pub type PdbId = [u8; 20];

const DEBUG_ENTRY_SIZE: usize = 28;
const CODE_VIEW: u32 = 2;
const EMBEDDED_PDB: u32 = 17;
const CODE_VIEW_MAGIC: [u8; 4] = *b"RSDS";
/// The minor version of a CodeView entry whose PDB is portable.
const PORTABLE: u16 = 0x504D;

/// Where the code from some offset on came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SequencePoint {
    /// The offset in the method's code.
    pub offset: u32,
    /// The source file.
    pub document: DocumentId,
    /// With none, a debugger steps over the code.
    pub range: Option<SourceRange>,
}

/// A stretch of a source file. Each end is a line and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceRange {
    /// The first character.
    pub start: (u32, u16),
    /// The character after the last.
    pub end: (u32, u16),
}
