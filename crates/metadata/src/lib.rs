//! Reads and writes ECMA-335 images: the PE file, the metadata tables and heaps, signatures and
//! method bodies.
//!
//! [`Image`] is a view over bytes that decodes a row when asked, so opening one costs microseconds.
//! [`ImageBuilder`] collects rows, bodies and data, and writes them. Both are driven by the one
//! [schema](tables) and the one [`Opcode`] table. This crate knows nothing of text, files or other
//! assemblies.
//!
//! ```
//! use ilkit_metadata::{Image, ImageBuilder, ImageOptions, tables};
//!
//! let mut builder = ImageBuilder::default();
//! let name = builder.metadata.string("Shapes.dll");
//! let module = builder.metadata.add(tables::Module { name, ..Default::default() });
//! let bytes = builder.write(&ImageOptions::default())?;
//!
//! let image = Image::parse(&bytes)?;
//! assert_eq!(image.string(image.row(module)?.name)?, "Shapes.dll");
//! # Ok::<(), ilkit_metadata::Error>(())
//! ```

mod bytes;
mod code;
mod error;
pub mod flags;
mod identity;
mod pdb;
mod pe;
mod read;
mod schema;
mod signature;
mod win32;
mod write;

pub(crate) use bytes::write_compressed_signed;
pub use bytes::{Reader, write_compressed_unsigned};
pub use code::*;
pub use error::{Error, Result};
pub use identity::{guid_bytes, guid_text, public_key_token};
pub use pdb::{PdbBuilder, PdbId, PdbLocation, SequencePoint, SourceRange};
pub use pe::{CliHeader, Directory, ImageOptions, Machine, Section};
pub use read::{ExportedFunction, Extent, Image, Metadata, RowMap, UserString, VtableFixup};
pub use schema::*;
pub use signature::*;
pub use win32::{ResourceName, Win32Resource};
pub use write::{
    Bodies, BodyAddress, DataAddress, DataSection, Export, ImageBuilder, MAX_DATA_ALIGNMENT,
    MetadataBuilder, Vtable,
};
