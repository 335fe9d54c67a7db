//! Rows by number and by key.

use std::ops::Range;
use std::sync::OnceLock;

use super::Metadata;
use crate::{
    Column, ColumnKind, Error, IdRange, Keyed, Reader, Result, Row, RowId, RowLayout, Table,
};

#[derive(Debug, Default)]
pub(super) struct TableView<'a> {
    bytes: Reader<'a>,
    count: u32,
    layout: RowLayout,
    is_sorted: bool,
    /// For a table that is not sorted: its row numbers in the order of their keys.
    key_order: OnceLock<Vec<u32>>,
}

impl<'a> TableView<'a> {
    pub(super) fn new(bytes: Reader<'a>, count: u32, layout: RowLayout, is_sorted: bool) -> Self {
        Self { bytes, count, layout, is_sorted, key_order: OnceLock::new() }
    }

    /// The bytes from the start of a row that exists.
    #[inline]
    fn bytes_from(&self, row: u32) -> &'a [u8] {
        &self.bytes.rest()[(row as usize - 1) * self.layout.size()..]
    }

    fn cell(&self, row: u32, column: usize) -> u32 {
        self.layout.read(self.bytes_from(row), column)
    }

    /// The row that comes at `position` when the rows are in the order of `key_column`.
    fn row_in_key_order(&self, position: u32, key_column: usize) -> u32 {
        if self.is_sorted {
            return position + 1;
        }
        let order = self.key_order.get_or_init(|| {
            let mut rows: Vec<u32> = (1..=self.count).collect();
            rows.sort_by_key(|&row| self.cell(row, key_column));
            rows
        });
        order[position as usize]
    }
}

impl Metadata<'_> {
    /// How many rows a table has.
    pub fn row_count(&self, table: Table) -> u32 {
        self.tables[table as usize].count
    }

    /// The ids of all the rows of a table.
    pub fn ids<I: RowId>(&self) -> IdRange<I> {
        IdRange::new(1..self.row_count(I::TABLE) + 1)
    }

    /// Decodes one row.
    #[inline]
    pub fn row<I: RowId>(&self, id: I) -> Result<I::Row> {
        let view = &self.tables[I::TABLE as usize];
        if !(1..=view.count).contains(&id.row()) {
            return Err(no_such_row(I::TABLE, id.row(), view.count));
        }
        let bytes = view.bytes_from(id.row());
        let mut column = 0;
        let next_cell = || {
            column += 1;
            view.layout.read(bytes, column - 1)
        };
        I::Row::from_cells(next_cell).ok_or_else(|| bad_coded_index(I::TABLE, id.row(), view))
    }

    /// The ids of the rows that are about `key`, in table order.
    ///
    /// `image.find::<NestedClass>(ty)` is the row, if any, that says what encloses `ty`.
    pub fn find<R: Keyed>(
        &self,
        key: impl Into<R::Key>,
    ) -> impl ExactSizeIterator<Item = R::Id> + Clone {
        let view = &self.tables[R::Id::TABLE as usize];
        let column = const { R::Id::TABLE.key_column().expect("a keyed table has a key") };
        let key = key.into().to_cell();
        let row_at = move |position| view.row_in_key_order(position, column);
        let key_at = |position| view.cell(row_at(position), column);
        let start = partition_point(0..view.count, |position| key_at(position) < key);
        let count = (start..view.count).take_while(|&position| key_at(position) == key).count();
        (start..start + count as u32).map(move |position| R::Id::new(row_at(position)))
    }

    /// The first row that is about `key`, for tables where there is at most one.
    pub fn find_row<R: Keyed>(&self, key: impl Into<R::Key>) -> Result<Option<R>> {
        self.find::<R>(key).next().map(|id| self.row(id)).transpose()
    }

    /// The last row of `owners` whose run of members starts at or before `member`, or else 0.
    pub(super) fn last_to_start_by<I: RowId>(&self, owners: Table, member: I) -> u32 {
        let is_list = |&(_, kind): &_| kind == ColumnKind::Index(I::TABLE);
        let column = owners.columns().iter().position(is_list).expect("the owner has such a list");
        let view = &self.tables[owners as usize];
        partition_point(1..view.count + 1, |row| view.cell(row, column) <= member.row()) - 1
    }
}

/// The first number of `range` for which `is_before` fails, given that it never holds again.
fn partition_point(mut range: Range<u32>, is_before: impl Fn(u32) -> bool) -> u32 {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        match is_before(middle) {
            true => range.start = middle + 1,
            false => range.end = middle,
        }
    }
    range.start
}

#[cold]
fn no_such_row(table: Table, row: u32, count: u32) -> Error {
    Error::new(format!("there is no row {row} in the {table:?} table, which has {count}"))
}

#[cold]
fn bad_coded_index(table: Table, row: u32, view: &TableView<'_>) -> Error {
    let offset = view.bytes.offset() + (row as usize - 1) * view.layout.size();
    Error::at(offset, format!("row {row} of the {table:?} table points into no table"))
}
