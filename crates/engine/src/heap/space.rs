//! The heap's address range, with its two side tables: a mark bit for each word, and a card byte
//! for each 512 bytes, which a store of a reference makes dirty.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use super::SizeClass;
use crate::platform::Region;

pub(super) const WORD: usize = size_of::<usize>();
pub(super) const BLOCK_SIZE: usize = 32 << 10;
pub(crate) const CARD_SHIFT: u32 = 9;
pub(super) const CARD_SIZE: usize = 1 << CARD_SHIFT;

const CARDS_PER_BLOCK: usize = BLOCK_SIZE / CARD_SIZE;
const BYTES_PER_MARK_WORD: usize = WORD * u64::BITS as usize;
const MARK_WORDS_PER_BLOCK: usize = BLOCK_SIZE / BYTES_PER_MARK_WORD;

const LARGEST_CAPACITY: usize = 64 << 30;
const SMALLEST_CAPACITY: usize = 16 << 20;

/// Where the write barrier finds the card of an address: `start + (address >> CARD_SHIFT & mask)`.
///
/// The mask saves a range check. A store outside the heap dirties some card, which is harmless.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CardTable {
    pub(crate) start: usize,
    pub(crate) mask: usize,
}

impl CardTable {
    fn card(self, address: usize) -> *mut u8 {
        (self.start + (address >> CARD_SHIFT & self.mask)) as *mut u8
    }

    /// The write barrier, for references stored anywhere in `addresses`.
    pub(crate) fn dirty(self, addresses: Range<usize>) {
        let first = addresses.start - addresses.start % CARD_SIZE;
        for address in (first..addresses.end).step_by(CARD_SIZE) {
            // SAFETY: the mask keeps the card inside the table.
            unsafe { *self.card(address) = 1 };
        }
    }
}

pub(super) struct Space {
    objects: Region,
    side_tables: Region,
    /// The first block, aligned so that huge pages can back the heap.
    start: usize,
    /// A power of two.
    capacity: usize,
}

impl Space {
    /// Takes as much address space as the process may have, up to the largest capacity.
    pub(super) fn reserve() -> io::Result<Self> {
        let mut capacity = LARGEST_CAPACITY;
        loop {
            match Self::with_capacity(capacity) {
                Err(_) if capacity > SMALLEST_CAPACITY => capacity /= 4,
                result => return result,
            }
        }
    }

    fn with_capacity(capacity: usize) -> io::Result<Self> {
        let objects = Region::for_data(capacity + Region::HUGE_PAGE)?;
        let marks_size = capacity / BYTES_PER_MARK_WORD * size_of::<u64>();
        let side_tables = Region::for_data(capacity / CARD_SIZE + marks_size)?;
        let start = objects.start().next_multiple_of(Region::HUGE_PAGE);
        Ok(Self { objects, side_tables, start, capacity })
    }

    pub(super) fn block_capacity(&self) -> usize {
        self.capacity / BLOCK_SIZE
    }

    pub(super) fn block_start(&self, block: usize) -> usize {
        self.start + block * BLOCK_SIZE
    }

    /// The block that `address` is in; far beyond the last if it is outside the heap.
    #[inline]
    pub(super) fn block_of(&self, address: usize) -> usize {
        address.wrapping_sub(self.start) / BLOCK_SIZE
    }

    /// Small programs never pay for a huge page; large ones save most of their page faults.
    pub(super) fn prefer_huge_pages(&self) {
        self.objects
            .use_huge_pages(self.start + Region::HUGE_PAGE..self.start + self.capacity, true);
    }

    pub(super) fn refuse_huge_pages(&self, blocks: Range<usize>) {
        self.objects
            .use_huge_pages(self.block_start(blocks.start)..self.block_start(blocks.end), false);
    }

    /// Gives the memory of free blocks back to the system, and tells whether they are now zeros.
    pub(super) fn release(&self, blocks: Range<usize>) -> bool {
        // SAFETY: the allocator only releases what is free.
        unsafe {
            self.objects.release(self.block_start(blocks.start)..self.block_start(blocks.end))
        }
    }

    pub(super) fn zero(&self, addresses: Range<usize>) {
        assert!(self.start <= addresses.start && addresses.end <= self.start + self.capacity);
        // SAFETY: the range is in the heap, and the allocator only zeroes what is free.
        unsafe { (addresses.start as *mut u8).write_bytes(0, addresses.len()) };
    }

    pub(super) fn cards(&self) -> CardTable {
        CardTable { start: self.side_tables.start(), mask: self.capacity / CARD_SIZE - 1 }
    }

    /// The cards of a block, if any is dirty. They are left clean.
    #[inline]
    pub(super) fn take_cards(&self, block: usize) -> Option<[u8; CARDS_PER_BLOCK]> {
        let first = self.cards().card(self.block_start(block));
        // SAFETY: blocks are aligned, so a block's cards lie together inside the table.
        let cards = unsafe { &mut *first.cast::<[u8; CARDS_PER_BLOCK]>() };
        let is_dirty = cards.iter().fold(0, |any, card| any | card) != 0;
        is_dirty.then(|| std::mem::replace(cards, [0; CARDS_PER_BLOCK]))
    }

    #[inline]
    fn mark_words(&self) -> &[Cell<u64>] {
        let start = self.side_tables.start() + self.capacity / CARD_SIZE;
        // SAFETY: the marks fill the rest of the side tables, and zeros are valid cells.
        unsafe {
            std::slice::from_raw_parts(start as *const _, self.capacity / BYTES_PER_MARK_WORD)
        }
    }

    fn block_marks(&self, block: usize) -> &[Cell<u64>] {
        &self.mark_words()[block * MARK_WORDS_PER_BLOCK..][..MARK_WORDS_PER_BLOCK]
    }

    /// The word and the bit that mark `address`, if it is in the heap.
    #[inline]
    fn mark_bit(&self, address: usize) -> Option<(&Cell<u64>, u64)> {
        let offset = address.wrapping_sub(self.start);
        let word = self.mark_words().get(offset / BYTES_PER_MARK_WORD)?;
        Some((word, 1 << (offset % BYTES_PER_MARK_WORD / WORD)))
    }

    #[inline]
    pub(super) fn is_marked(&self, object: usize) -> bool {
        self.mark_bit(object).is_some_and(|(word, bit)| word.get() & bit != 0)
    }

    /// Marks an object, and says whether it is in the heap and was not marked before.
    #[inline]
    pub(super) fn mark(&self, object: usize) -> bool {
        self.mark_bit(object).is_some_and(|(word, bit)| word.replace(word.get() | bit) & bit == 0)
    }

    pub(super) fn clear_marks(&self, block: usize) {
        self.block_marks(block).iter().for_each(|word| word.set(0));
    }

    pub(super) fn marked_count(&self, block: usize) -> usize {
        self.block_marks(block).iter().map(|word| word.get().count_ones() as usize).sum()
    }

    /// The first run of unmarked cells at or after `offset` in a block.
    pub(super) fn free_cells(
        &self,
        block: usize,
        offset: usize,
        class: SizeClass,
    ) -> Option<Range<usize>> {
        let block_start = self.block_start(block);
        let end = class.cells_per_block() * class.size();
        let mut cells = (offset..end).step_by(class.size());
        let first = cells.find(|&cell| !self.is_marked(block_start + cell))?;
        Some(block_start + first..block_start + self.next_mark(block, first).unwrap_or(end))
    }

    /// The offset of the first marked cell at or after `offset` in a block.
    fn next_mark(&self, block: usize, offset: usize) -> Option<usize> {
        let mut wanted = u64::MAX << (offset % BYTES_PER_MARK_WORD / WORD);
        let words = self.block_marks(block).iter().enumerate();
        for (index, word) in words.skip(offset / BYTES_PER_MARK_WORD) {
            let marks = word.get() & wanted;
            if marks != 0 {
                return Some(index * BYTES_PER_MARK_WORD + marks.trailing_zeros() as usize * WORD);
            }
            wanted = u64::MAX;
        }
        None
    }
}
