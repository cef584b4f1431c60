//! What lets any thread use a handle at any time.

use std::sync::{Arc, Mutex, MutexGuard};

/// A value that is copied on write. A call works on a share of its own, so a change meanwhile neither
/// waits for it nor disturbs it.
#[derive(Default)]
pub struct Shared<T>(Mutex<Arc<T>>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(Arc::new(value)))
    }

    pub fn current(&self) -> Arc<T> {
        lock(&self.0).clone()
    }

    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(Arc::make_mut(&mut lock(&self.0)))
    }
}

/// A value that a panic may have left half changed is never used again.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("an earlier internal error has spoiled this handle")
}
