//! The process's allocator.

#![expect(unsafe_code, reason = "an allocator is unsafe by its nature")]

use std::alloc::{GlobalAlloc, Layout};
use std::io::{self, Write};
use std::ptr;

use libmimalloc_sys::{mi_process_init, mi_reserve_os_memory_ex};
use mimalloc::MiMalloc;

use crate::failure::Exit;
use crate::platform::exit_at_once;

/// mimalloc, since large inputs make millions of small allocations, on several threads. When the
/// system has no more to give, the process ends with one message, where Rust would abort it.
pub(crate) struct Allocator;

/// Setting up mimalloc's usual first gigabyte takes a thirtieth of a small program's whole run.
pub(crate) fn start_small() {
    const SIZE: usize = 32 << 20;
    let (commits, has_large_pages, is_exclusive) = (true, false, false);
    // SAFETY: it only gives mimalloc an arena. If that fails, mimalloc makes its own.
    unsafe {
        mi_process_init();
        mi_reserve_os_memory_ex(SIZE, commits, has_large_pages, is_exclusive, ptr::null_mut());
    }
}

#[inline]
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { exit() } else { memory }
}

#[cold]
fn exit() -> ! {
    _ = io::stderr().write_all(b"error: out of memory\n");
    exit_at_once(Exit::ABORTED)
}

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        or_exit(unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        or_exit(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        or_exit(unsafe { MiMalloc.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { MiMalloc.dealloc(memory, layout) }
    }
}
