//! Readies glibc's heaps, which otherwise spend a tenth of a usual run in the kernel.

use std::hint::black_box;

const HUGE_PAGE: usize = 2 << 20;
/// More than a usual sheet needs on each thread.
const HEAP: usize = 2 * HUGE_PAGE;

/// Once glibc has freed a block this large, it keeps smaller ones in its heaps.
pub fn keep_large_blocks() {
    drop(black_box(Vec::<u8>::with_capacity(2 * HEAP)));
}

/// Grows this thread's heap in one system call, and asks for its start as a huge page: one fault
/// where there would be hundreds. A second would mostly be cleared for nothing.
pub fn prepare() {
    let mut block = black_box(Vec::<u8>::with_capacity(HEAP + HUGE_PAGE));
    let lead = block.as_ptr().align_offset(HUGE_PAGE);
    let page = &mut block.spare_capacity_mut()[lead..][..HUGE_PAGE];
    // SAFETY: the range is ours, and this advice changes neither its contents nor its access.
    unsafe { libc::madvise(page.as_mut_ptr().cast(), page.len(), libc::MADV_HUGEPAGE) };
    // The part before the huge page stays taken, so that the next blocks lie beyond it.
    block.shrink_to(lead);
    std::mem::forget(black_box(block));
}
