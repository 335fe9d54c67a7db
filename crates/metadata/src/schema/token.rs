//! Tokens: how instructions name rows and strings (ECMA-335 III.1.9).

use std::fmt;

use super::{RowId, Table};

/// A table number in the high byte and a row in the rest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token(pub u32);

/// An offset into the `#US` heap of string literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UserStringId(pub u32);

const USER_STRING_TAG: u32 = 0x70;

impl Token {
    /// The highest row, or offset of a string literal, that a token can name.
    pub(crate) const MAX_ROW: u32 = 0x00FF_FFFF;

    /// The token of a row.
    pub const fn new(table: Table, row: u32) -> Self {
        Self((table as u32) << 24 | (row & Self::MAX_ROW))
    }

    /// The table, unless the high byte names none.
    pub fn table(self) -> Option<Table> {
        Table::from_number((self.0 >> 24) as u8)
    }

    /// The row, from 1.
    pub const fn row(self) -> u32 {
        self.0 & Self::MAX_ROW
    }

    /// The row as a typed id, if the token is of that id's table.
    pub fn id<I: RowId>(self) -> Option<I> {
        (self.0 >> 24 == I::TABLE as u32).then(|| I::new(self.row()))
    }

    /// The string literal, if the token names one.
    pub fn user_string(self) -> Option<UserStringId> {
        (self.0 >> 24 == USER_STRING_TAG).then(|| UserStringId(self.row()))
    }
}

impl From<UserStringId> for Token {
    fn from(id: UserStringId) -> Self {
        Self(USER_STRING_TAG << 24 | id.0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
