//! Memory for `localloc`, since Cranelift's frames cannot grow.
//!
//! Nothing is released when a method returns or throws. Each block remembers the frame that asked
//! for it, and goes when a frame at least as shallow shows that its owner is gone.

use std::cell::{OnceCell, RefCell};

use crate::platform::Region;

const SIZE: usize = 64 << 20;
const ALIGNMENT: usize = 16;

#[derive(Default)]
pub(crate) struct SideStack {
    region: OnceCell<Option<Region>>,
    /// Each frame with blocks, outermost first, and the offset where its blocks end.
    frames: RefCell<Vec<(usize, usize)>>,
}

impl SideStack {
    /// Notes the start of a method that uses `localloc`.
    pub(crate) fn enter(&self, frame: usize) {
        self.release_from(frame);
    }

    /// Gives zeroed memory, unless the stack is full.
    pub(crate) fn allocate(&self, frame: usize, size: usize) -> Option<usize> {
        let region = self.region.get_or_init(|| Region::for_data(SIZE).ok()).as_ref()?;
        self.release_from(frame - 1);
        let start = self.frames.borrow().last().map_or(0, |&(_, end)| end);
        let end = start.checked_add(size).filter(|&end| end <= SIZE)?;
        self.release_from(frame);
        self.frames.borrow_mut().push((frame, end.next_multiple_of(ALIGNMENT)));
        let address = region.start() + start;
        // SAFETY: the block is inside the region, and no live frame has it.
        unsafe { (address as *mut u8).write_bytes(0, size) };
        Some(address)
    }

    /// Forgets `frame` and all that are deeper, which have lower addresses.
    fn release_from(&self, frame: usize) {
        let mut frames = self.frames.borrow_mut();
        while frames.pop_if(|&mut (owner, _)| owner <= frame).is_some() {}
    }
}
