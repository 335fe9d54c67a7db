//! The garbage-collected heap.
//!
//! Objects never move, so the stack can be scanned conservatively and compiled code needs no maps.
//! Each block holds cells of one size, which makes finding an object from an interior pointer a
//! division. Allocation bumps a cursor through a run of free cells. Marks are sticky: whatever is
//! marked is old, and a young collection traces only from the roots and from dirty cards.

mod blocks;
mod collect;
mod mark;
mod size_class;
mod space;
mod watched;

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;

use blocks::{BlockState, Blocks};
use collect::Policy;
pub(crate) use size_class::SizeClass;
use space::{BLOCK_SIZE, Space};
pub(crate) use space::{CARD_SHIFT, CardTable};

use crate::platform::Stack;

/// When the heap is collected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collection {
    /// When enough has been allocated.
    #[default]
    WhenNeeded,
    /// At every allocation, which is very slow and shows up a lost reference at once.
    Always,
}

/// A run of free, zeroed cells of one size. Compiled code allocates from it in line.
#[derive(Debug, Default)]
#[repr(C)]
pub(crate) struct Run {
    cursor: Cell<usize>,
    limit: Cell<usize>,
}

impl Run {
    pub(crate) const CURSOR_OFFSET: i32 = std::mem::offset_of!(Run, cursor) as i32;
    pub(crate) const LIMIT_OFFSET: i32 = std::mem::offset_of!(Run, limit) as i32;
}

pub(crate) struct Heap {
    runs: [Run; SizeClass::COUNT],
    space: Space,
    state: RefCell<State>,
    /// Ends a program that goes on allocating after memory has run out.
    give_up: fn() -> !,
}

struct State {
    blocks: Blocks,
    /// For each size: the block being allocated from, last, after others with room.
    open: [Vec<usize>; SizeClass::COUNT],
    /// The blocks allocated from since the last collection.
    young: Vec<usize>,
    /// The addresses, outside the heap, of words that hold references.
    roots: Vec<usize>,
    policy: Policy,
    watched: watched::Watched,
}

impl Heap {
    pub(crate) fn new(
        collection: Collection,
        limit: Option<usize>,
        give_up: fn() -> !,
    ) -> io::Result<Self> {
        let space = Space::reserve()?;
        let state = State {
            blocks: Blocks::new(space.block_capacity(), limit),
            open: [const { Vec::new() }; SizeClass::COUNT],
            young: Vec::new(),
            roots: Vec::new(),
            policy: Policy::new(collection),
            watched: watched::Watched::default(),
        };
        let runs = std::array::from_fn(|_| Run::default());
        Ok(Self { runs, space, state: state.into(), give_up })
    }

    pub(crate) fn run(&self, class: SizeClass) -> &Run {
        &self.runs[class.index()]
    }

    /// Whether an address is in the memory that objects are made in.
    pub(crate) fn contains(&self, address: usize) -> bool {
        self.space.block_of(address) < self.space.block_capacity()
    }

    pub(crate) fn cards(&self) -> CardTable {
        self.space.cards()
    }

    pub(crate) fn bytes_in_use(&self) -> usize {
        self.state.borrow().policy.bytes_in_use()
    }

    /// Keeps alive whatever the word at `address` refers to, for good.
    pub(crate) fn add_root(&self, address: usize) {
        self.state.borrow_mut().roots.push(address);
    }

    /// Gives the address of `size` zeroed bytes, unless memory has run out.
    ///
    /// The caller must give them a header before it allocates again.
    #[inline]
    pub(crate) fn allocate(&self, size: usize, stack: &Stack) -> Option<usize> {
        let Some(class) = SizeClass::holding(size) else {
            return self.with_room(stack, |state| self.allocate_large(state, size));
        };
        let run = self.run(class);
        if run.cursor.get() + class.size() > run.limit.get() {
            self.refill(class, stack)?;
        }
        Some(run.cursor.replace(run.cursor.get() + class.size()))
    }

    /// Finds the next run for a size. If memory has run out, the run is left at null.
    #[inline(never)]
    pub(crate) fn refill(&self, class: SizeClass, stack: &Stack) -> Option<()> {
        let found = self.with_room(stack, |state| self.next_run(state, class));
        let cells = found.clone().unwrap_or_default();
        self.run(class).cursor.set(cells.start);
        self.run(class).limit.set(cells.end);
        found.map(drop)
    }

    /// Collects if it is time to, and everything if `take` finds no room.
    fn with_room<T>(&self, stack: &Stack, take: impl Fn(&mut State) -> Option<T>) -> Option<T> {
        let state = &mut *self.state.borrow_mut();
        if let Some(depth) = state.policy.collection_due() {
            self.collect_to(depth, state, stack);
        }
        take(state).or_else(|| {
            self.collect_to(collect::Depth::Full, state, stack);
            let found = take(state);
            if found.is_none() && !state.blocks.open_reserve() {
                (self.give_up)();
            }
            found
        })
    }

    fn next_run(&self, state: &mut State, class: SizeClass) -> Option<Range<usize>> {
        loop {
            let Some(&index) = state.open[class.index()].last() else {
                let index = state.blocks.take(1, &self.space)?;
                state.blocks[index].state = BlockState::Cells(class);
                state.open[class.index()].push(index);
                continue;
            };
            let block = &mut state.blocks[index];
            let Some(mut cells) = self.space.free_cells(index, block.handed_out, class) else {
                state.open[class.index()].pop();
                continue;
            };
            cells.end = cells.end.min(cells.start + state.policy.longest_run(class));
            if block.handed_out == 0 {
                state.young.push(index);
            }
            block.handed_out = cells.end - self.space.block_start(index);
            if !block.is_pristine {
                self.space.zero(cells.clone());
            }
            state.policy.note_allocated(cells.len());
            return Some(cells);
        }
    }

    fn allocate_large(&self, state: &mut State, size: usize) -> Option<usize> {
        let count = size.div_ceil(BLOCK_SIZE);
        let first = state.blocks.take(count, &self.space)?;
        let start = self.space.block_start(first);
        for index in first..first + count {
            let block = &mut state.blocks[index];
            block.state = BlockState::Large { first, count };
            if !block.is_pristine {
                let block_start = self.space.block_start(index);
                self.space.zero(block_start..(block_start + BLOCK_SIZE).min(start + size));
            }
        }
        state.young.push(first);
        state.policy.note_allocated(count * BLOCK_SIZE);
        Some(start)
    }
}
