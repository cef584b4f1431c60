//! Parts that are made when first needed.

use std::sync::OnceLock;

/// Makes the value outside the lock, since a process that forks while another thread holds one would
/// wait for ever. Threads that come together each make it, and one copy is kept.
#[inline]
pub(crate) fn get_or_make<T>(slot: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    slot.get().unwrap_or_else(|| {
        let made = make();
        slot.get_or_init(|| made)
    })
}
