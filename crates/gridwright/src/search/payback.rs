//! What optimizing a map would have spared its searches, as a share of what optimizing costs.
//!
//! Each method reckons both in a unit of its own, such as visits to tiles, and one that cannot gain
//! says nothing. No clock is read, so the same questions give the same sum on any machine and any
//! thread. Like a thread's processor time, the sum is kept without a handle to pass around.

use std::cell::Cell;

/// A payback of this much has paid for optimizing.
pub(crate) const WHOLE: u64 = 1 << 24;

thread_local! {
    static NOTED: Cell<u64> = const { Cell::new(0) };
}

/// A search would have done `spared` less work, after preparation that takes `cost`.
#[inline]
pub(crate) fn note(spared: u64, cost: u64) {
    NOTED.set(NOTED.get().saturating_add(spared.saturating_mul(WHOLE) / cost.max(1)));
}

/// Does `work`, and takes what its searches noted. An enclosing call does not get that too.
#[inline]
pub(crate) fn of<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = NOTED.replace(0);
    (work(), NOTED.replace(before))
}
