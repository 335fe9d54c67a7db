//! What each block of the heap is used for, and which are free.

use std::ops::{Index, IndexMut, Range};

use super::SizeClass;
use super::space::{BLOCK_SIZE, Space};
use crate::platform::{Region, room_for_heap};

/// Enough blocks to make an exception, and to handle it.
const RESERVE: usize = (512 << 10) / BLOCK_SIZE;
const MOST_RESERVES: usize = 16;

/// A heap of no more blocks than this is taken to fit, which spares most programs asking the system.
const SURE_TO_FIT: usize = (8 << 20) / BLOCK_SIZE;

/// An array of this many blocks may be touched only here and there, and should cost only that.
const FEWEST_LEFT_SPARSE: usize = (256 << 20) / BLOCK_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockState {
    Free,
    Cells(SizeClass),
    /// Part of one object that takes `count` blocks from `first`.
    Large {
        first: usize,
        count: usize,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) state: BlockState,
    /// How far allocation has got since the last collection. Before this offset an unmarked cell
    /// is a young object or zeros; after it, the remains of a dead one.
    pub(super) handed_out: usize,
    /// How many of its bytes were in use after the last collection.
    pub(super) old_bytes: usize,
    /// Whether all that is free in it is still as the system gave it: zeros.
    pub(super) is_pristine: bool,
}

pub(super) struct Blocks {
    /// Every block that was ever used.
    blocks: Vec<Block>,
    /// Runs of free blocks, lowest last: reusing the same few keeps them in the cache.
    free: Vec<Range<usize>>,
    capacity: usize,
    in_use: usize,
    /// How many may be in use, and how many more while an `OutOfMemoryException` is on its way.
    limit: usize,
    reserve: usize,
    /// Whether `limit` only stands in for what the system allows.
    is_provisional: bool,
    /// Whether the system has had the free blocks back since the last collection.
    has_released: bool,
}

impl Blocks {
    /// With no `limit` in bytes, it is as much as the system allows.
    pub(super) fn new(capacity: usize, limit: Option<usize>) -> Self {
        Self {
            blocks: Vec::new(),
            free: Vec::new(),
            capacity,
            in_use: 0,
            limit: limit.map_or(SURE_TO_FIT, |bytes| limit_in_blocks(bytes, capacity)),
            reserve: 0,
            is_provisional: limit.is_none(),
            has_released: false,
        }
    }

    /// Lasts until a collection has made room. A program that goes on regardless gets a few more,
    /// and then this gives false.
    pub(super) fn open_reserve(&mut self) -> bool {
        self.reserve = (self.in_use + RESERVE).saturating_sub(self.limit);
        self.in_use < self.limit + MOST_RESERVES * RESERVE
    }

    pub(super) fn indices(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<&Block> {
        self.blocks.get(index)
    }

    /// The first of `count` adjacent free blocks.
    pub(super) fn take(&mut self, count: usize, space: &Space) -> Option<usize> {
        let wanted = self.in_use.saturating_add(count);
        if self.is_provisional && wanted > self.limit {
            self.limit = limit_in_blocks(room_for_heap().unwrap_or(usize::MAX), self.capacity);
            self.is_provisional = false;
        }
        if wanted > self.limit + self.reserve {
            return None;
        }
        let first = self.find(count, space)?;
        self.in_use = wanted;
        let is_beyond = !self.is_provisional && self.blocks.len() > self.limit + self.reserve;
        let costs_memory = || self.blocks[first..first + count].iter().any(|it| it.is_pristine);
        if is_beyond && !self.has_released && costs_memory() {
            self.release_free(space);
        }
        Some(first)
    }

    /// The system counts free blocks too, so those that were too few to reuse must not stay.
    fn release_free(&mut self, space: &Space) {
        for run in self.free.iter().filter(|&run| space.release(run.clone())) {
            self.blocks[run.clone()].iter_mut().for_each(|block| block.is_pristine = true);
        }
        self.has_released = true;
    }

    fn find(&mut self, count: usize, space: &Space) -> Option<usize> {
        let Some(position) = self.free.iter().rposition(|run| run.len() >= count) else {
            return self.grow(count, space);
        };
        let first = self.free[position].start;
        self.free[position].start += count;
        if self.free[position].is_empty() {
            self.free.remove(position);
        }
        Some(first)
    }

    fn grow(&mut self, count: usize, space: &Space) -> Option<usize> {
        let old_end = self.blocks.len();
        // Free blocks at the end count, or an array that keeps growing would never reuse them.
        let ends_free = self.free.first().is_some_and(|run| run.end == old_end);
        let first = if ends_free { self.free[0].start } else { old_end };
        let new_end = first.checked_add(count).filter(|&end| end <= self.capacity)?;
        if ends_free {
            self.free.remove(0);
        }
        if (old_end..new_end).contains(&(Region::HUGE_PAGE / BLOCK_SIZE)) {
            space.prefer_huge_pages();
        }
        if count >= FEWEST_LEFT_SPARSE {
            space.refuse_huge_pages(old_end..new_end);
        }
        let fresh =
            Block { state: BlockState::Free, handed_out: 0, old_bytes: 0, is_pristine: true };
        self.blocks.resize(new_end, fresh);
        Some(first)
    }

    /// Makes the blocks that a collection has freed available again.
    pub(super) fn gather_free(&mut self) {
        self.free.clear();
        self.has_released = false;
        for (index, block) in self.blocks.iter().enumerate().rev() {
            match self.free.last_mut() {
                _ if block.state != BlockState::Free => {}
                Some(run) if run.start == index + 1 => run.start = index,
                _ => self.free.push(index..index + 1),
            }
        }
        self.in_use = self.blocks.len() - self.free.iter().map(Range::len).sum::<usize>();
        if self.in_use < self.limit {
            self.reserve = 0;
        }
    }
}

fn limit_in_blocks(bytes: usize, capacity: usize) -> usize {
    bytes.div_ceil(BLOCK_SIZE).min(capacity.saturating_sub(MOST_RESERVES * RESERVE))
}

impl Index<usize> for Blocks {
    type Output = Block;

    fn index(&self, index: usize) -> &Block {
        &self.blocks[index]
    }
}

impl IndexMut<usize> for Blocks {
    fn index_mut(&mut self, index: usize) -> &mut Block {
        &mut self.blocks[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_blocks_go_back_to_the_system_before_the_limit_is_passed() {
        let space = Space::reserve().unwrap();
        let mut blocks = Blocks::new(space.block_capacity(), Some(4 * BLOCK_SIZE));
        assert_eq!(blocks.take(3, &space), Some(0));
        let freed = space.block_start(0) as *mut u8;
        // SAFETY: the block is in the heap.
        unsafe { freed.write(1) };
        blocks[0].is_pristine = false;
        blocks[2].state = BlockState::Large { first: 2, count: 1 };
        blocks.gather_free();

        assert_eq!(blocks.take(3, &space), Some(3));
        // SAFETY: as above.
        assert_eq!((unsafe { freed.read() }, blocks[0].is_pristine), (0, true));
        assert_eq!(blocks.take(1, &space), None);
    }
}
