//! Executable memory, handed out in order and never freed.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use crate::platform::{Region, stubs};
use crate::runtime::Runtime;

/// Well within the reach of a relative call.
const SIZE: usize = 256 << 20;

pub(super) struct Arena {
    region: Region,
    next: Cell<usize>,
}

impl Arena {
    pub(super) const STUB_ALIGNMENT: usize = 16;
    /// A cache line, so that how a loop falls across lines does not depend on what came before.
    pub(super) const FUNCTION_ALIGNMENT: usize = 64;

    pub(super) fn new() -> io::Result<Self> {
        let region = Region::for_code(SIZE)?;
        Ok(Self { next: Cell::new(region.start()), region })
    }

    fn addresses(&self) -> Range<usize> {
        self.region.addresses()
    }

    /// Gives the address of a copy of `code`.
    pub(super) fn add(&self, code: &[u8], alignment: usize) -> usize {
        let start = self.next.get().next_multiple_of(alignment);
        if start + code.len() > self.addresses().end {
            Runtime::current().abort("The program has more than 256 MiB of machine code.");
        }
        self.next.set(start + code.len());
        // SAFETY: the range is inside the region, and was not handed out before.
        unsafe { (start as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len()) };
        start
    }

    /// Points the relative jump or call whose distance is at `site` to `target`.
    pub(super) fn link(&self, site: usize, target: usize) {
        assert!(self.addresses().contains(&site) && self.addresses().contains(&target));
        // SAFETY: both are in the arena, which is writable and small enough.
        unsafe { stubs::link(site, target) };
    }
}
