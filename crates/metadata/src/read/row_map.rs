//! Something remembered about each row of an image.

use std::cell::OnceCell;

use super::Metadata;
use crate::{Table, Token};

const PAGE: usize = 64;

/// A value for each row, which starts as the default. Use cells for what is to change.
///
/// Code names rows that lie near each other, so this stays in the processor's cache where a hash
/// map would not. Rows take memory only once one near them is asked for.
#[derive(Debug)]
pub struct RowMap<T> {
    /// How many rows come before each table, and then before the end.
    starts: [u32; Table::LIMIT + 1],
    pages: Vec<OnceCell<Box<[T; PAGE]>>>,
}

impl<T: Default> RowMap<T> {
    /// A map for the rows of `metadata`.
    pub fn new(metadata: &Metadata) -> Self {
        let mut starts = [0; Table::LIMIT + 1];
        for number in 0..Table::LIMIT {
            let rows = Table::from_number(number as u8).map_or(0, |it| metadata.row_count(it));
            starts[number + 1] = starts[number] + rows;
        }
        let pages = (starts[Table::LIMIT] as usize).div_ceil(PAGE);
        Self { starts, pages: (0..pages).map(|_| OnceCell::new()).collect() }
    }

    /// The value for a row, unless the image has no such row.
    #[inline]
    pub fn get(&self, token: Token) -> Option<&T> {
        let &[start, end] = self.starts.get(token.0 as usize >> 24..)?.first_chunk()?;
        let index = token.row().checked_sub(1).filter(|&index| index < end - start)?;
        let index = (start + index) as usize;
        let new_page = || Box::new(std::array::from_fn(|_| T::default()));
        Some(&self.pages[index / PAGE].get_or_init(new_page)[index % PAGE])
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::{Image, ImageBuilder, ImageOptions, tables};

    #[test]
    fn each_row_that_exists_has_a_value_of_its_own() {
        let mut builder = ImageBuilder::default();
        let mut tokens = vec![Token::from(builder.metadata.add(tables::Module::default()))];
        for _ in 0..100 {
            tokens.push(builder.metadata.add(tables::TypeDef::default()).into());
        }
        let bytes = builder.write(&ImageOptions::default()).unwrap();
        let map = RowMap::<Cell<Option<Token>>>::new(&Image::parse(&bytes).unwrap());

        for token in tokens {
            assert_eq!(map.get(token).unwrap().replace(Some(token)), None);
        }
        for absent in [0x0200_0000, 0x0200_0065, 0x0100_0001, 0x7000_0001, u32::MAX] {
            assert!(map.get(Token(absent)).is_none(), "{absent:#x}");
        }
    }
}
