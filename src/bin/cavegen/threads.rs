//! Starts the threads that make and draw maps.

/// About what a usual sheet needs on each thread.
const HEAP: usize = 4 << 20;

/// This thread joins the pool, which saves a thread and each hand-over to it.
pub fn start() {
    // Once glibc has freed a block this large, it keeps smaller ones in its heaps.
    reserve(2 * HEAP);
    reserve(HEAP);
    let pool = rayon::ThreadPoolBuilder::new().use_current_thread();
    let _ = pool.start_handler(|_| reserve(HEAP)).build_global();
}

/// Grows the thread's heap in one system call, where small requests would take over a hundred.
/// The memory is not touched, and so not yet used.
fn reserve(bytes: usize) {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes)));
}
