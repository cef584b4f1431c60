//! Where time limits get the time.

use std::fmt;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// The clock by which a time limit runs out.
///
/// The default is the system's. `wasm32-unknown-unknown` has none, so there the default stands
/// still, and a time limit needs a clock made with [`Clock::new`].
#[derive(Clone, Default)]
pub struct Clock(Option<Arc<dyn Fn() -> Duration + Send + Sync>>);

impl Clock {
    /// Takes the time from `now`, which may count from any fixed moment. It may be called every
    /// millisecond or so.
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(now)))
    }

    pub(crate) fn now(&self) -> Duration {
        static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
        match &self.0 {
            Some(now) => now(),
            // `Instant::now` panics there.
            None if cfg!(all(target_family = "wasm", target_os = "unknown")) => Duration::ZERO,
            None => FIRST_USE.elapsed(),
        }
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clock").finish_non_exhaustive()
    }
}
