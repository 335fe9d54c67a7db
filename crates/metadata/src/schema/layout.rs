//! How wide each column is in one image (ECMA-335 II.24.2.6).

use std::ops::Range;

use super::{ColumnKind, Table};

/// The number of rows in each table, by table number.
pub(crate) type RowCounts = [u32; Table::LIMIT];

const MOST_COLUMNS: usize = 9;

bitflags::bitflags! {
    /// Which heaps are too large for two-byte indices.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct HeapSizes: u8 {
        const LARGE_STRINGS = 0x01;
        const LARGE_GUIDS = 0x02;
        const LARGE_BLOBS = 0x04;
        /// Four more bytes follow the row counts. Not in the standard, but .NET honours it.
        const EXTRA_DATA = 0x40;
    }
}

/// Where each column of a table lies in a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowLayout {
    /// The offset of each column, then of the row's end.
    offsets: [u8; MOST_COLUMNS + 1],
    size: u8,
}

impl RowLayout {
    pub(crate) fn new(table: Table, rows: &RowCounts, heaps: HeapSizes) -> Self {
        let mut layout = Self::default();
        for (column, &(_, kind)) in table.columns().iter().enumerate() {
            layout.size += if is_wide(kind, rows, heaps) { 4 } else { 2 };
            layout.offsets[column + 1] = layout.size;
        }
        layout
    }

    pub(crate) fn size(&self) -> usize {
        self.size.into()
    }

    /// Where a column lies in a row.
    #[inline]
    pub(crate) fn column(&self, column: usize) -> Range<usize> {
        self.offsets[column].into()..self.offsets[column + 1].into()
    }

    #[inline]
    pub(crate) fn read(&self, row: &[u8], column: usize) -> u32 {
        match row[self.column(column)] {
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => unreachable!("columns are two or four bytes wide"),
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>, cells: &[u32]) {
        for (&cell, ends) in cells.iter().zip(self.offsets.windows(2)) {
            match ends[1] - ends[0] {
                2 => out.extend((cell as u16).to_le_bytes()),
                _ => out.extend(cell.to_le_bytes()),
            }
        }
    }
}

fn is_wide(kind: ColumnKind, rows: &RowCounts, heaps: HeapSizes) -> bool {
    let overflows = |table: Table, bits: u32| rows[table as usize] >= 1 << bits;
    match kind {
        ColumnKind::U16 => false,
        ColumnKind::U32 => true,
        ColumnKind::String => heaps.contains(HeapSizes::LARGE_STRINGS),
        ColumnKind::Blob => heaps.contains(HeapSizes::LARGE_BLOBS),
        ColumnKind::Guid => heaps.contains(HeapSizes::LARGE_GUIDS),
        ColumnKind::Index(table) => overflows(table, 16),
        ColumnKind::Coded(coded) => {
            coded.tables().any(|table| overflows(table, 16 - coded.tag_bits))
        }
    }
}
