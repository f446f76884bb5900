//! Starts the threads that make and draw maps.

/// This thread joins the pool, which saves a thread and each hand-over to it.
pub fn start() {
    let pool = rayon::ThreadPoolBuilder::new().use_current_thread();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let pool = {
        crate::heap::keep_large_blocks();
        // A huge page for every core would take more memory than the map does.
        pool.start_handler(|index| {
            if index == 1 {
                crate::heap::prepare();
            }
        })
    };
    // The pool lasts as long as the run. Making it the global one would wait for its threads.
    std::mem::forget(pool.build());
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    crate::heap::prepare();
}
