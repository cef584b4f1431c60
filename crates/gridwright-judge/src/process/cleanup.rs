//! Tidying up when Ctrl-C or a termination signal ends the process, since destructors do not run.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Actions = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

const INTERRUPTED_EXIT: i32 = 130;

fn actions() -> MutexGuard<'static, Actions> {
    static ACTIONS: Mutex<Actions> = Mutex::new(BTreeMap::new());
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An action that runs if the process is interrupted while this value lives. The newest runs first.
pub struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn run(action: impl FnOnce() + Send + 'static) -> Self {
        static HANDLER: Once = Once::new();
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        // Without a handler the signal still ends the process; only the tidying is lost.
        HANDLER.call_once(|| drop(ctrlc::set_handler(tidy_and_exit)));
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        actions().insert(id, Box::new(action));
        Self(id)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}

fn tidy_and_exit() {
    // The lock is held to the end, so that other threads stop at their next registration.
    let mut actions = actions();
    while let Some((_, action)) = actions.pop_last() {
        action();
    }
    // The shell's prompt would else follow the `^C` or a progress bar on the same line.
    if std::io::stderr().is_terminal() {
        let _ = writeln!(std::io::stderr());
    }
    std::process::exit(INTERRUPTED_EXIT);
}
