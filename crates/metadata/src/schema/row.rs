//! What every table's row and id types have in common, and the macro that writes them.

use std::marker::PhantomData;
use std::ops::Range;

use super::{Column, Table};

/// A decoded row of one table.
pub trait Row: Copy {
    /// What names a row of this table.
    type Id: RowId<Row = Self>;
    /// Decodes a row from its cells, which `next_cell` gives in order.
    fn from_cells(next_cell: impl FnMut() -> u32) -> Option<Self>;
    /// Hands the row's cells to `put_cell` in order.
    fn to_cells(self, put_cell: impl FnMut(u32));
}

/// The number, from 1, of a row of one table.
pub trait RowId: Copy {
    /// The table.
    const TABLE: Table;
    /// What the row decodes to.
    type Row: Row<Id = Self>;
    /// The id of the row with this number.
    fn new(row: u32) -> Self;
    /// The number of the row.
    fn row(self) -> u32;
}

/// A row that says something about a row of another table, and is looked up by it.
pub trait Keyed: Row {
    /// What names the row that this one is about.
    type Key: Column;
}

/// A run of consecutive rows.
#[derive(Clone, Debug)]
pub struct IdRange<I> {
    rows: Range<u32>,
    id: PhantomData<I>,
}

impl<I: RowId> IdRange<I> {
    /// The rows with these numbers.
    pub fn new(rows: Range<u32>) -> Self {
        Self { rows, id: PhantomData }
    }

    /// Whether `id` is among the rows not yet yielded.
    pub fn contains(&self, id: I) -> bool {
        self.rows.contains(&id.row())
    }
}

impl<I: RowId> Iterator for IdRange<I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        self.rows.next().map(I::new)
    }

    fn nth(&mut self, n: usize) -> Option<I> {
        self.rows.nth(n).map(I::new)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<I: RowId> DoubleEndedIterator for IdRange<I> {
    fn next_back(&mut self) -> Option<I> {
        self.rows.next_back().map(I::new)
    }
}

impl<I: RowId> ExactSizeIterator for IdRange<I> {}

/// Expands the schema into the [`Table`] enum, and a row type and an id type for each table.
macro_rules! tables {
    ($(
        $(#[$meta:meta])*
        $table:ident $id:ident = $number:literal $(by $key:ident: $key_type:ty)? {
            $($column:ident: $column_type:ty),* $(,)?
        }
    )*) => {
        /// The metadata tables, by their numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Table {
            $(#[doc = concat!("The table of [`", stringify!($table), "`] rows.")] $table = $number,)*
        }

        impl Table {
            /// Every table, in the order of their numbers.
            pub const ALL: &[Table] = &[$(Table::$table),*];

            /// The table with this number.
            pub const fn from_number(number: u8) -> Option<Table> {
                match number {
                    $($number => Some(Table::$table),)*
                    _ => None,
                }
            }

            /// The name and kind of each column.
            pub const fn columns(self) -> &'static [(&'static str, ColumnKind)] {
                match self {
                    $(Table::$table => &[$((stringify!($column), <$column_type>::KIND)),*],)*
                }
            }

            /// The index of the column that rows are looked up by.
            pub(crate) const fn key_column(self) -> Option<usize> {
                match self {
                    $(Table::$table => {
                        #[expect(non_camel_case_types, reason = "named after the columns")]
                        enum Position { $($column),* }
                        let _ = [$(Position::$column),*];
                        tables!(@position $(Position::$key)?)
                    })*
                }
            }
        }

        pub(super) mod ids {
            use crate::schema::{Column, ColumnKind, RowId, Table, Token};

            $(
                #[doc = concat!("The number, from 1, of a row of [`Table::", stringify!($table), "`].")]
                #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
                pub struct $id(pub u32);

                impl RowId for $id {
                    const TABLE: Table = Table::$table;
                    type Row = super::$table;

                    fn new(row: u32) -> Self {
                        Self(row)
                    }

                    fn row(self) -> u32 {
                        self.0
                    }
                }

                impl Column for $id {
                    const KIND: ColumnKind = ColumnKind::Index(Table::$table);

                    fn from_cell(cell: u32) -> Option<Self> {
                        Some(Self(cell))
                    }

                    fn to_cell(self) -> u32 {
                        self.0
                    }
                }

                impl From<$id> for Token {
                    fn from(id: $id) -> Token {
                        Token::new(Table::$table, id.0)
                    }
                }
            )*
        }

        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $table {
                $(
                    #[doc = concat!("The `", stringify!($column), "` column.")]
                    pub $column: $column_type,
                )*
            }

            impl Row for $table {
                type Id = ids::$id;

                #[inline]
                fn from_cells(mut next_cell: impl FnMut() -> u32) -> Option<Self> {
                    Some(Self { $($column: Column::from_cell(next_cell())?),* })
                }

                fn to_cells(self, mut put_cell: impl FnMut(u32)) {
                    $(put_cell(self.$column.to_cell());)*
                }
            }

            $(impl Keyed for $table {
                type Key = $key_type;
            })?
        )*
    };
    (@position) => { None };
    (@position $column:expr) => { Some($column as usize) };
}

pub(super) use tables;
