//! The shape of the metadata tables (ECMA-335 II.22), stated once for the reader and the writer.

mod coded;
mod column;
mod layout;
mod row;
pub mod tables;
mod token;

pub use coded::*;
pub use column::{BlobId, CodedIndexKind, Column, ColumnKind, GuidId, StringId};
pub(crate) use layout::{HeapSizes, RowCounts, RowLayout};
pub use row::{IdRange, Keyed, Row, RowId};
pub use tables::Table;
pub use tables::ids::*;
pub use token::{Token, UserStringId};
