//! Has the program's own file cached in large pieces. Read page by page after a restart, it would
//! cost every later run a tenth more, to map and to unmap.

/// No system has larger pages than this.
const PAGE: usize = 1 << 16;

unsafe extern "C" {
    // The linker puts these at the start of the program, and at the end of its code.
    safe static __executable_start: [u8; 0];
    safe static etext: [u8; 0];
}

pub fn read_in_large_pieces() {
    let (start, end) = (__executable_start.as_ptr(), etext.as_ptr());
    let length = (end.addr() - start.addr()) / PAGE * PAGE;
    // SAFETY: the range is the program's, and this advice changes neither its contents nor its access.
    unsafe { libc::madvise(start.cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
}
