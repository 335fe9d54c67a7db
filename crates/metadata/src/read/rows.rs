//! Rows by number and by key.

use std::sync::OnceLock;

use super::Metadata;
use super::search::Signposts;
use crate::{
    Column, ColumnKind, Error, IdRange, Keyed, Reader, Result, Row, RowId, RowLayout, Table,
};

#[derive(Debug, Default)]
pub(super) struct TableView<'a> {
    bytes: Reader<'a>,
    count: u32,
    layout: RowLayout,
    is_sorted: bool,
    /// For a table that is not sorted: the indices of its rows in the order of their keys.
    key_order: OnceLock<Vec<u32>>,
    /// For a search by key.
    keys: OnceLock<Signposts>,
    /// For a search of the column that says where each owner's run of these rows starts.
    owners: OnceLock<Signposts>,
}

impl<'a> TableView<'a> {
    pub(super) fn new(bytes: Reader<'a>, count: u32, layout: RowLayout, is_sorted: bool) -> Self {
        Self { bytes, count, layout, is_sorted, ..Self::default() }
    }

    /// The bytes from the start of a row that exists.
    #[inline]
    fn bytes_from(&self, row: u32) -> &'a [u8] {
        &self.bytes.rest()[(row as usize - 1) * self.layout.size()..]
    }

    /// A reader of one column, by the index of a row from 0. A search calls it many times.
    #[inline]
    fn cells(&self, column: usize) -> impl Fn(u32) -> u32 + Copy {
        let (place, stride) = (self.layout.column(column), self.layout.size());
        let bytes = self.bytes.rest().get(place.start..).unwrap_or_default();
        let is_wide = place.len() == size_of::<u32>();
        move |index| match bytes[index as usize * stride..] {
            [a, b, c, d, ..] if is_wide => u32::from_le_bytes([a, b, c, d]),
            [a, b, ..] => u16::from_le_bytes([a, b]).into(),
            _ => unreachable!("a row has all its columns"),
        }
    }

    /// The indices of the rows in the order of `key_column`, unless that is their own order.
    #[inline]
    fn key_order(&self, key_column: usize) -> Option<&[u32]> {
        let sort = || {
            let mut indices = Vec::from_iter(0..self.count);
            let key_of = self.cells(key_column);
            indices.sort_by_key(|&index| key_of(index));
            indices
        };
        (!self.is_sorted).then(|| self.key_order.get_or_init(sort).as_slice())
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
        let (order, cells) = (view.key_order(column), view.cells(column));
        let index_at =
            move |position: u32| order.map_or(position, |order| order[position as usize]);
        let key_at = |position| cells(index_at(position));
        let signposts = view.keys.get_or_init(|| Signposts::new(view.count, key_at));
        let start = signposts.count_below(key, key_at);
        let count = (start..view.count).take_while(|&position| key_at(position) == key).count();
        (start..start + count as u32).map(move |position| R::Id::new(index_at(position) + 1))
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
        let first_member = view.cells(column);
        let signposts = &self.tables[I::TABLE as usize].owners;
        let signposts = signposts.get_or_init(|| Signposts::new(view.count, first_member));
        signposts.count_below(member.row() + 1, first_member)
    }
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
