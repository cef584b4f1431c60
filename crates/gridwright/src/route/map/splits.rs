//! Finds out that closed cells have cut a map in parts, once that is worth knowing.
//!
//! A map's components never split, since numbering them anew takes as long as a few routes. So a
//! search may flood a whole part in vain. Once such searches have wasted that much time, the parts
//! are numbered anew. That only turns a slow "no route" into a quick one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::{Components, get_or_make, payback};
use crate::{Grid, Pos, Result};

/// Numbering takes about this share of the time of optimizing.
const WORTH_NUMBERING: u64 = payback::WHOLE / 64;
/// Even a search that only climbs dead ends counts for as much as numbering so many cells.
const CELLS_PER_SEARCH: u64 = 4096;

/// It holds until a cell opens or closes.
#[derive(Debug, Default)]
pub(in crate::route) struct Splits {
    wasted: AtomicU64,
    parts: OnceLock<Components>,
}

impl Clone for Splits {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Splits {
    /// Runs `search` between two open cells, unless they are known to lie apart.
    pub(in crate::route) fn unless_apart<T>(
        &self,
        grid: &Grid,
        [start, goal]: [Pos; 2],
        search: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if self.parts.get().is_some_and(|parts| !parts.may_connect(start, goal)) {
            return Ok(None);
        }
        // Whether a vain search is made depends on other threads, so it must not count toward optimizing.
        let (found, work) = payback::of(search);
        let waste = work.max(WORTH_NUMBERING * CELLS_PER_SEARCH / grid.area() as u64);
        match found {
            Ok(None) if self.wasted.fetch_add(waste, Relaxed) + waste >= WORTH_NUMBERING => {
                get_or_make(&self.parts, || Components::new(grid.open_rows()));
            }
            Ok(Some(_)) => payback::note(work, payback::WHOLE),
            _ => {}
        }
        found
    }
}
