//! Starts each thread on a core of its own.
//!
//! Linux may start a thread on its parent's core, and take ten milliseconds to part them. That is a
//! fifth of a batch of 3,000 routes.

use std::thread::{self, Scope};

/// Starts `work` so many cores on from this thread's. If the system has no more threads it is never
/// done and the answer is false, so the caller has to be able to do it all.
pub(crate) fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    steps: usize,
    work: impl FnOnce() + Send + 'scope,
) -> bool {
    let move_on = mover();
    let started = thread::Builder::new().spawn_scoped(scope, move || {
        move_on(steps);
        work();
    });
    // It may have started on this core, and has to run in order to leave.
    thread::yield_now();
    started.is_ok()
}

/// A function that moves its thread so many allowed cores on from the one that this thread is on,
/// and leaves it free to move again.
#[cfg(all(target_os = "linux", feature = "schema"))]
fn mover() -> impl Fn(usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let home = sched_getcpu();
    move |steps| {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (0..CpuSet::MAX_CPU).map(|offset| (home + offset) % CpuSet::MAX_CPU);
        let Some(core) = cores.filter(|&core| allowed.is_set(core)).nth(steps) else { return };
        let mut only = CpuSet::new();
        only.set(core);
        // A refusal costs only speed.
        let _ = sched_setaffinity(None, &only).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(all(target_os = "linux", feature = "schema")))]
fn mover() -> impl Fn(usize) {
    drop
}
