//! The build for JavaScript's module for routing alone, which has to be quick to fetch.
//!
//! It lacks the kernels of planes, of layers and of lockstep, lanes of 64 bits, and all that optimizes
//! a map; the answers are the same without them. It refuses footprints, and tables of numbers as text.
//! Each is cut off by a test of [`IS_LEAN`], behind which the compiler drops it.

use crate::Error;

pub(crate) const IS_LEAN: bool = cfg!(all(feature = "lean", target_family = "wasm"));

/// Ends a message about something that this build lacks.
pub(crate) fn with_remedy(error: Error) -> Error {
    error.then("the module for routing alone lacks this, so call useFullModule() first")
}
