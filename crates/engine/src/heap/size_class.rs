//! The sizes that cells come in.

use super::space::{BLOCK_SIZE, WORD};

/// Every word up to 128 bytes, then steps of a quarter at most, then what divides a block evenly.
const SIZES: [u16; 41] = [
    16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 160, 192, 224, 256, 320, 384,
    448, 512, 640, 768, 896, 1024, 1304, 1560, 1816, 2048, 2520, 2976, 3640, 4096, 4680, 5456,
    6552, 8192, 10920, 16384,
];

const LARGEST: usize = SIZES[SIZES.len() - 1] as usize;

/// The class for each size in words.
static BY_WORDS: [u8; LARGEST / WORD + 1] = {
    let mut classes = [0; LARGEST / WORD + 1];
    let (mut words, mut class) = (0, 0);
    while words < classes.len() {
        if words * WORD > SIZES[class] as usize {
            class += 1;
        }
        classes[words] = class as u8;
        words += 1;
    }
    classes
};

/// One of the sizes of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeClass(u8);

impl SizeClass {
    pub(super) const COUNT: usize = SIZES.len();

    /// The smallest class that holds `size` bytes. Larger objects get blocks of their own.
    #[inline]
    pub(crate) fn holding(size: usize) -> Option<Self> {
        BY_WORDS.get(size.div_ceil(WORD)).map(|&class| Self(class))
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        SIZES[self.index()].into()
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn cells_per_block(self) -> usize {
        BLOCK_SIZE / self.size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_gets_the_smallest_cell_that_holds_it() {
        for size in 1..=LARGEST {
            let smallest = SIZES.into_iter().map(usize::from).find(|&cell| cell >= size);
            assert_eq!(SizeClass::holding(size).map(SizeClass::size), smallest);
        }
        assert_eq!(SizeClass::holding(LARGEST + 1), None);
        assert!(SIZES.iter().all(|&size| usize::from(size) % WORD == 0));
    }
}
