//! Marks everything that is reachable.

use std::ops::Range;

use super::blocks::{BlockState, Blocks};
use super::space::{CARD_SIZE, Space};
use crate::object::Object;

pub(super) struct Marker<'a> {
    space: &'a Space,
    blocks: &'a Blocks,
    /// Marked objects whose references are not yet followed.
    pending: Vec<usize>,
}

impl<'a> Marker<'a> {
    pub(super) fn new(space: &'a Space, blocks: &'a Blocks) -> Self {
        Self { space, blocks, pending: Vec::new() }
    }

    /// The object that `address` points into, if it points into one. Any word may be asked about.
    pub(super) fn object_around(&self, address: usize) -> Option<usize> {
        let index = self.space.block_of(address);
        let block = self.blocks.get(index)?;
        let start = self.space.block_start(index);
        match block.state {
            BlockState::Free => None,
            BlockState::Large { first, .. } => Some(self.space.block_start(first)),
            BlockState::Cells(class) => {
                let offset = (address - start) / class.size() * class.size();
                let cell = start + offset;
                // SAFETY: the cell is inside a block that is in use.
                let is_young = offset < block.handed_out && unsafe { *(cell as *const usize) } != 0;
                (is_young || self.space.is_marked(cell)).then_some(cell)
            }
        }
    }

    /// What is outside the heap never is.
    pub(super) fn is_dead(&self, object: usize) -> bool {
        self.blocks.get(self.space.block_of(object)).is_some() && !self.space.is_marked(object)
    }

    /// Marks an object. Null and objects outside the heap are passed over.
    #[inline]
    pub(super) fn mark(&mut self, object: usize) {
        if self.space.mark(object) {
            self.pending.push(object);
        }
    }

    /// Marks what old objects have been made to refer to since the last collection.
    pub(super) fn mark_from_cards(&mut self) {
        for index in self.blocks.indices() {
            let Some(cards) = self.space.take_cards(index) else { continue };
            let starts = (self.space.block_start(index)..).step_by(CARD_SIZE);
            if self.blocks[index].old_bytes > 0 {
                for (start, _) in starts.zip(cards).filter(|&(_, card)| card != 0) {
                    self.mark_from_card(index, start..start + CARD_SIZE);
                }
            }
        }
    }

    fn mark_from_card(&mut self, index: usize, card: Range<usize>) {
        match self.blocks[index].state {
            BlockState::Free => {}
            BlockState::Large { first, .. } => self.follow(self.space.block_start(first), card),
            BlockState::Cells(class) => {
                let first =
                    card.start - (card.start - self.space.block_start(index)) % class.size();
                for cell in (first..card.end).step_by(class.size()) {
                    if self.space.is_marked(cell) {
                        self.follow(cell, card.clone());
                    }
                }
            }
        }
    }

    /// Marks all that the marked objects lead to.
    pub(super) fn finish(&mut self) {
        while let Some(object) = self.pending.pop() {
            self.follow(object, 0..usize::MAX);
        }
    }

    /// Marks what an object refers to; of an array, only the elements that overlap `within`.
    #[inline(always)]
    fn follow(&mut self, address: usize, within: Range<usize>) {
        // SAFETY: only objects are marked.
        let object = unsafe { Object::at(address) };
        let class = object.class();
        let offsets = class.references();
        if offsets.is_empty() {
            return;
        }
        let Some(array) = object.as_array() else {
            return self.mark_fields(address, offsets);
        };
        let (elements, stride) = (array.elements(), class.element_size as usize);
        let skipped = match within.start.saturating_sub(elements.start) {
            0 => 0,
            distance => distance - distance % stride,
        };
        let mut element = elements.start + skipped;
        while element < elements.end.min(within.end) {
            self.mark_fields(element, offsets);
            element += stride;
        }
    }

    #[inline(always)]
    fn mark_fields(&mut self, start: usize, offsets: &[u32]) {
        for &offset in offsets {
            // SAFETY: the class says that there is a reference here.
            self.mark(unsafe { *((start + offset as usize) as *const usize) });
        }
    }
}
