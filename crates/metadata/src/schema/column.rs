//! What a column of a table can hold (ECMA-335 II.24.2.6).

use super::{Table, Token};

/// The kind of a column, which settles how wide it is in a given image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    /// Two bytes.
    U16,
    /// Four bytes.
    U32,
    /// An offset into the `#Strings` heap.
    String,
    /// An offset into the `#Blob` heap.
    Blob,
    /// An index into the `#GUID` heap.
    Guid,
    /// A row of one table.
    Index(Table),
    /// A row of one of several tables.
    Coded(CodedIndexKind),
}

/// The tables that a coded index can name, each with its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodedIndexKind {
    pub(super) tag_bits: u32,
    pub(super) tags: &'static [(u32, Table)],
}

impl CodedIndexKind {
    pub(crate) fn tables(self) -> impl Iterator<Item = Table> {
        self.tags.iter().map(|&(_, table)| table)
    }

    pub(crate) fn decode(self, cell: u32) -> Option<Token> {
        let tag = cell & ((1 << self.tag_bits) - 1);
        let &(_, table) = self.tags.iter().find(|&&(candidate, _)| candidate == tag)?;
        Some(Token::new(table, cell >> self.tag_bits))
    }

    /// The same cell, naming another row of the same table.
    pub(crate) fn with_row(self, cell: u32, row: u32) -> u32 {
        (cell & ((1 << self.tag_bits) - 1)) | (row << self.tag_bits)
    }
}

/// A typed value that is stored as one cell of a row.
pub trait Column: Copy {
    /// How it is stored.
    const KIND: ColumnKind;
    /// The value in a cell, unless the cell means nothing.
    fn from_cell(cell: u32) -> Option<Self>;
    /// The cell for this value.
    fn to_cell(self) -> u32;
}

impl Column for u16 {
    const KIND: ColumnKind = ColumnKind::U16;

    fn from_cell(cell: u32) -> Option<Self> {
        Some(cell as u16)
    }

    fn to_cell(self) -> u32 {
        self.into()
    }
}

impl Column for u32 {
    const KIND: ColumnKind = ColumnKind::U32;

    fn from_cell(cell: u32) -> Option<Self> {
        Some(cell)
    }

    fn to_cell(self) -> u32 {
        self
    }
}

/// An index that may name no row.
impl<T: Column> Column for Option<T> {
    const KIND: ColumnKind = T::KIND;

    fn from_cell(cell: u32) -> Option<Self> {
        let row = match T::KIND {
            ColumnKind::Coded(kind) => cell >> kind.tag_bits,
            _ => cell,
        };
        if row == 0 { Some(None) } else { T::from_cell(cell).map(Some) }
    }

    fn to_cell(self) -> u32 {
        self.map_or(0, T::to_cell)
    }
}

macro_rules! heap_ids {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl Column for $name {
            const KIND: ColumnKind = ColumnKind::$kind;

            fn from_cell(cell: u32) -> Option<Self> {
                Some(Self(cell))
            }

            fn to_cell(self) -> u32 {
                self.0
            }
        }
    )*};
}

heap_ids! {
    /// An offset into the `#Strings` heap. The default is the empty string.
    StringId: String,
    /// An offset into the `#Blob` heap. The default is the empty blob.
    BlobId: Blob,
    /// An index, from 1, into the `#GUID` heap. The default is no GUID.
    GuidId: Guid,
}
