//! Address space from the system.

use std::io;
use std::ops::Range;

/// Zeroed memory that costs nothing until it is touched.
#[derive(Debug)]
pub(crate) struct Region {
    start: usize,
    size: usize,
}

impl Region {
    pub(crate) const HUGE_PAGE: usize = 2 << 20;

    pub(crate) fn for_data(size: usize) -> io::Result<Self> {
        Self::map(size, libc::PROT_READ | libc::PROT_WRITE)
    }

    /// Writable as well as executable: calls are patched as their targets are compiled.
    pub(crate) fn for_code(size: usize) -> io::Result<Self> {
        Self::map(size, libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC)
    }

    fn map(size: usize, protection: i32) -> io::Result<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping overlaps nothing.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), size, protection, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { start: start as usize, size })
    }

    pub(crate) fn addresses(&self) -> Range<usize> {
        self.start..self.start + self.size
    }

    pub(crate) fn start(&self) -> usize {
        self.start
    }

    /// Makes any use of the first `size` bytes a fault.
    pub(super) fn guard_start(&self, size: usize) -> io::Result<()> {
        assert!(size <= self.size);
        // SAFETY: the range is inside this mapping.
        match unsafe { libc::mprotect(self.start as *mut _, size, libc::PROT_NONE) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Gives whole pages back to the system, and tells whether they are now zeros.
    ///
    /// # Safety
    /// Nothing may be using them.
    pub(crate) unsafe fn release(&self, addresses: Range<usize>) -> bool {
        assert!(self.start <= addresses.start && addresses.end <= self.addresses().end);
        // SAFETY: the range is inside this mapping, and the caller has no use for its content.
        unsafe {
            libc::madvise(addresses.start as *mut _, addresses.len(), libc::MADV_DONTNEED) == 0
        }
    }

    /// It is only a hint, so a refusal does not matter.
    pub(crate) fn use_huge_pages(&self, addresses: Range<usize>, is_wanted: bool) {
        assert!(self.start <= addresses.start && addresses.end <= self.addresses().end);
        let advice = if is_wanted { libc::MADV_HUGEPAGE } else { libc::MADV_NOHUGEPAGE };
        // SAFETY: the range is inside this mapping, and the advice changes no content.
        unsafe { libc::madvise(addresses.start as *mut _, addresses.len(), advice) };
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: this value owns the mapping.
        unsafe { libc::munmap(self.start as *mut _, self.size) };
    }
}
