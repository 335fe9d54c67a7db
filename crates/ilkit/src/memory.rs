//! The allocator, and huge pages for it when there is a large input.

/// Large inputs make millions of small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Asks for the next `size` bytes of the heap to come in huge pages.
///
/// Faulting in and freeing small pages is a sixth of the time of a large job, but huge ones would
/// add 6 MB to the smallest. The advice outlives the block that it is given for, and the allocator
/// hands that block's addresses out next.
pub(crate) fn expect_to_use(size: usize) {
    #[cfg(target_os = "linux")]
    {
        let mut block = Vec::<u8>::new();
        if block.try_reserve_exact(size).is_ok() {
            const PAGE_SIZE: usize = 64 << 10; // A multiple of every system's.
            let skipped = block.as_ptr().align_offset(PAGE_SIZE).min(size);
            let pages = &mut block.spare_capacity_mut()[skipped..];
            #[expect(unsafe_code, reason = "no library gives advice on the heap")]
            // SAFETY: the range is ours, and this advice changes neither its content nor its use.
            unsafe {
                libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = size;
}
