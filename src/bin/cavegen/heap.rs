//! Readies glibc's heaps, which otherwise spend a tenth of a usual run in the kernel.

use std::hint::black_box;

const HUGE_PAGE: usize = 2 << 20;
/// More than a usual sheet needs on each thread.
const HEAP: usize = 2 * HUGE_PAGE;

/// Once glibc has freed a block this large, it keeps smaller ones in its heaps.
pub fn keep_large_blocks() {
    drop(black_box(Vec::<u8>::with_capacity(2 * HEAP)));
}

/// Room that a thread's heap has grown by in one system call.
pub struct Room(Vec<u8>);

impl Room {
    pub fn of_this_thread() -> Self {
        Self(black_box(Vec::with_capacity(HEAP + HUGE_PAGE)))
    }

    /// Gives the room back to its heap with a huge page at its start: one fault where there would
    /// be hundreds. A second would mostly be cleared for nothing.
    pub fn prepare(self) {
        let Self(mut block) = self;
        let lead = block.as_ptr().align_offset(HUGE_PAGE);
        let page = &mut block.spare_capacity_mut()[lead..][..HUGE_PAGE];
        // SAFETY: the range is ours, and this advice changes neither its contents nor its access.
        unsafe { libc::madvise(page.as_mut_ptr().cast(), page.len(), libc::MADV_HUGEPAGE) };
        // Clearing the page takes a while, and should not hold the heap's lock.
        black_box(page[0].write(0));
        // The part before the huge page stays taken, so that the next blocks lie beyond it.
        block.shrink_to(lead);
        std::mem::forget(black_box(block));
    }
}
