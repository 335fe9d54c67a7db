//! When to collect, and what a collection does: mark, then sort the blocks by how full they are.
//! Dead cells are not visited; allocation steps over the marked ones.

use super::blocks::BlockState;
use super::mark::Marker;
use super::space::{BLOCK_SIZE, WORD};
use super::{Collection, Heap, SizeClass, State};
use crate::platform::Stack;

/// The least that is allocated between collections: small enough to stay in the cache.
const SMALLEST_BUDGET: usize = 4 << 20;
/// The most, for a large heap, unless the roots are so many that scanning them would dominate.
const LARGEST_BUDGET: usize = 32 << 20;
/// A collection should be paid for by this many times as much allocation as it had work.
const ALLOCATION_PER_WORK: usize = 16;
const SMALLEST_OLD_LIMIT: usize = 8 << 20;
/// A block with less room than this is not worth allocating from.
const LEAST_USEFUL_ROOM: usize = BLOCK_SIZE / 4;
/// When collecting at every allocation, one collection in this many is full.
const FULL_INTERVAL_UNDER_STRESS: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    Young,
    Full,
}

pub(super) struct Policy {
    collection: Collection,
    collections: u64,
    allocated: usize,
    budget: usize,
    old_bytes: usize,
    old_limit: usize,
}

impl Policy {
    pub(super) fn new(collection: Collection) -> Self {
        Self {
            collection,
            collections: 0,
            allocated: 0,
            budget: SMALLEST_BUDGET,
            old_bytes: 0,
            old_limit: SMALLEST_OLD_LIMIT,
        }
    }

    pub(super) fn collection_due(&self) -> Option<Depth> {
        let is_full = match self.collection {
            Collection::Always => self.collections.is_multiple_of(FULL_INTERVAL_UNDER_STRESS),
            Collection::WhenNeeded if self.allocated < self.budget => return None,
            Collection::WhenNeeded => self.old_bytes > self.old_limit,
        };
        Some(if is_full { Depth::Full } else { Depth::Young })
    }

    pub(super) fn longest_run(&self, class: SizeClass) -> usize {
        match self.collection {
            Collection::WhenNeeded => BLOCK_SIZE,
            Collection::Always => class.size(),
        }
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.old_bytes + self.allocated
    }

    pub(super) fn note_allocated(&mut self, bytes: usize) {
        self.allocated += bytes;
    }

    fn note_collected(&mut self, depth: Depth, old_bytes: usize, root_bytes: usize) {
        if depth == Depth::Full {
            self.old_limit = (old_bytes + old_bytes / 2).max(SMALLEST_OLD_LIMIT);
        }
        let survived = old_bytes.saturating_sub(self.old_bytes);
        let wanted = (survived * ALLOCATION_PER_WORK).max(self.budget / 2);
        self.budget = wanted
            .clamp(SMALLEST_BUDGET, (old_bytes / 2).clamp(2 * SMALLEST_BUDGET, LARGEST_BUDGET))
            .max(2 * root_bytes);
        self.old_bytes = old_bytes;
        self.allocated = 0;
        self.collections += 1;
    }
}

impl Heap {
    /// Frees everything that is unreachable.
    pub(crate) fn collect(&self, stack: &Stack) {
        self.collect_to(Depth::Full, &mut self.state.borrow_mut(), stack);
    }

    pub(super) fn collect_to(&self, depth: Depth, state: &mut State, stack: &Stack) {
        let root_bytes = self.mark(depth, state, stack);
        for run in &self.runs {
            run.cursor.set(0);
            run.limit.set(0);
        }
        let mut changed = std::mem::take(&mut state.young);
        if depth == Depth::Full {
            changed = state.blocks.indices().collect();
            state.open.iter_mut().for_each(Vec::clear);
        }
        for open in &mut state.open {
            open.retain(|&index| state.blocks[index].handed_out == 0);
        }
        let mut old_bytes = state.policy.old_bytes;
        for index in changed {
            old_bytes = old_bytes.wrapping_add_signed(self.sweep(index, state));
        }
        state.blocks.gather_free();
        state.policy.note_collected(depth, old_bytes, root_bytes);
    }

    /// Gives the size of the roots.
    fn mark(&self, depth: Depth, state: &mut State, stack: &Stack) -> usize {
        let mut marker = Marker::new(&self.space, &state.blocks);
        // The old marks tell objects from remains, so the stack is read before they are cleared.
        let (mut on_stack, mut stack_words) = (Vec::new(), 0);
        stack.for_each_word(|word| {
            on_stack.extend(marker.object_around(word));
            stack_words += 1;
        });
        match depth {
            Depth::Young => marker.mark_from_cards(),
            Depth::Full => state.blocks.indices().for_each(|index| {
                self.space.take_cards(index);
                self.space.clear_marks(index);
            }),
        }
        for &root in &state.roots {
            // SAFETY: roots live as long as the heap.
            marker.mark(unsafe { *(root as *const usize) });
        }
        on_stack.iter().chain(&state.watched.doomed).for_each(|&object| marker.mark(object));
        marker.finish();
        state.watched.settle(depth, &mut marker);
        (stack_words + state.roots.len()) * WORD
    }

    /// Frees a block, or a large object's blocks, if nothing there is marked, and opens a block
    /// with room to allocation. Gives the change in the size of the old objects.
    fn sweep(&self, index: usize, state: &mut State) -> isize {
        let (indices, old_bytes) = match state.blocks[index].state {
            BlockState::Cells(class) => {
                let marked = self.space.marked_count(index);
                let room = (class.cells_per_block() - marked) * class.size();
                if marked > 0 && room >= LEAST_USEFUL_ROOM {
                    state.open[class.index()].push(index);
                }
                (index..index + 1, marked * class.size())
            }
            BlockState::Large { first, count } if first == index => {
                let is_marked = self.space.is_marked(self.space.block_start(first));
                (first..first + count, if is_marked { BLOCK_SIZE } else { 0 })
            }
            BlockState::Large { .. } | BlockState::Free => return 0,
        };
        let mut change = 0;
        for index in indices {
            let block = &mut state.blocks[index];
            change += old_bytes as isize - block.old_bytes as isize;
            block.old_bytes = old_bytes;
            block.handed_out = 0;
            block.is_pristine = false;
            if old_bytes == 0 {
                block.state = BlockState::Free;
            }
        }
        change
    }
}
