//! Starts a thread on a core of its own. Linux may queue it behind the thread that made it, and
//! take most of a usual run to move it.

use libc::{CPU_CLR, CPU_SETSIZE, cpu_set_t, pthread_setaffinity_np};
use std::os::unix::thread::JoinHandleExt;
use std::thread::JoinHandle;

/// Moves `thread` to another of the cores that this process may use, and then frees it to go to any.
pub fn start_elsewhere(thread: &JoinHandle<()>) {
    let (thread, size) = (thread.as_pthread_t(), size_of::<cpu_set_t>());
    // SAFETY: a set is plain bits, of the size given. The handle keeps the thread's id valid.
    unsafe {
        let (mut allowed, here): (cpu_set_t, _) = (std::mem::zeroed(), libc::sched_getcpu());
        if libc::sched_getaffinity(0, size, &mut allowed) == 0 && (0..CPU_SETSIZE).contains(&here) {
            let mut others = allowed;
            CPU_CLR(here as usize, &mut others);
            // With no other core this is refused, and the thread stays.
            pthread_setaffinity_np(thread, size, &others);
            pthread_setaffinity_np(thread, size, &allowed);
        }
    }
}
