//! Starts the threads that make and draw maps.

use rayon::ThreadPoolBuilder;

/// This thread joins the pool, which saves a thread and each hand-over to it.
pub fn start() {
    // The pool lasts as long as the run. Making it the global one would wait for its threads.
    std::mem::forget(build(ThreadPoolBuilder::new().use_current_thread()));
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn build(pool: ThreadPoolBuilder) -> Option<rayon::ThreadPool> {
    pool.build().ok()
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn build(pool: ThreadPoolBuilder) -> Option<rayon::ThreadPool> {
    use crate::heap::{Room, keep_large_blocks};
    crate::image::read_in_large_pieces();
    keep_large_blocks();
    // The second thread readies both heaps. A huge page for every core would take more memory than
    // the map does.
    let mut first = Some(Room::of_this_thread());
    let pool = pool.spawn_handler(|worker| {
        let first = first.take();
        let thread = std::thread::Builder::new().spawn(|| {
            if let Some(first) = first {
                [first, Room::of_this_thread()].into_iter().for_each(Room::prepare);
            }
            worker.run();
        })?;
        crate::cores::start_elsewhere(&thread);
        Ok(())
    });
    let pool = pool.build().ok();
    first.into_iter().for_each(Room::prepare);
    pool
}
