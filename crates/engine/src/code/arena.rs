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
    const FUNCTION_ALIGNMENT: usize = 64;

    pub(super) fn new() -> io::Result<Self> {
        let region = Region::for_code(SIZE)?;
        Ok(Self { next: Cell::new(region.start()), region })
    }

    fn addresses(&self) -> Range<usize> {
        self.region.addresses()
    }

    /// Cranelift does not align loops, so the whole function goes where they take the fewest lines.
    pub(super) fn add_function(&self, code: &[u8], inner_loops: &[Range<usize>]) -> usize {
        const LINE: usize = Arena::FUNCTION_ALIGNMENT;
        let lines = |shift: usize| {
            inner_loops
                .iter()
                .map(|it| (shift + it.end).div_ceil(LINE) - (shift + it.start) / LINE)
                .sum::<usize>()
        };
        // Its constants need the alignment that stubs have.
        let shift = (0..LINE).step_by(Self::STUB_ALIGNMENT).min_by_key(|&shift| lines(shift));
        self.next.set(self.next.get().next_multiple_of(LINE) + shift.unwrap_or_default());
        self.add(code, Self::STUB_ALIGNMENT)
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
