//! A router's private copy of a map, on which the ends of one trip can be open.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Map;
use crate::Pos;
use crate::search::payback;

/// A copy that is more edits behind than this is made afresh.
const EDITS_KEPT: usize = 1 << 12;

/// What lets a copy catch up with its map.
#[derive(Clone, Debug)]
pub(super) struct History {
    /// Maps with the same version are the same.
    version: u64,
    /// The latest changes of weight, each with the version that it was made to.
    edits: VecDeque<(u64, Pos, f64)>,
}

impl History {
    /// For a map that no copy can catch up with.
    pub(super) fn new() -> Self {
        Self { version: new_version(), edits: VecDeque::new() }
    }

    pub(super) fn record(&mut self, cell: Pos, weight: f64) {
        if self.edits.len() == EDITS_KEPT {
            self.edits.pop_front();
        }
        self.edits.push_back((std::mem::replace(&mut self.version, new_version()), cell, weight));
    }

    /// None if they are not all known.
    fn since(&self, version: u64) -> Option<impl Iterator<Item = (Pos, f64)>> {
        let first = match version == self.version {
            true => self.edits.len(),
            false => self.edits.binary_search_by_key(&version, |edit| edit.0).ok()?,
        };
        Some(self.edits.range(first..).map(|&(_, cell, weight)| (cell, weight)))
    }
}

/// Each is greater than the last.
fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// A copy, and the version of the map that it is a copy of.
#[derive(Default)]
pub(in crate::route) struct Opened(Option<(Box<Map>, u64)>);

impl Opened {
    /// Runs `work` on `map` as it would be with these closed positions open, at weight 1.
    pub(in crate::route) fn with<T>(
        &mut self,
        map: &Map,
        cells: &[Pos],
        work: impl FnOnce(&Map) -> T,
    ) -> T {
        let caught_up = self.0.take().and_then(|(mut copy, version)| {
            copy.put(map.history.since(version)?);
            Some(copy)
        });
        let mut copy = caught_up.unwrap_or_else(|| {
            Box::new(Map {
                grid: map.grid.without_inflation(),
                square: None,
                body: map.body.clone(),
                clearances: map.clearances.clone(),
                censuses: map.censuses.clone(),
                components: map.components.clone(),
                splits: map.splits.clone(),
                prepared: map.prepared.without_shortcuts(),
                history: History::new(),
                ..*map
            })
        });
        copy.put(cells.iter().map(|&cell| (cell, 1.0)));
        // The copy has no landmarks, whatever the map has.
        let (result, _) = payback::of(|| work(&copy));
        copy.put(cells.iter().map(|&cell| (cell, 0.0)));
        self.0 = Some((copy, map.history.version));
        result
    }
}

impl Map {
    /// Maps with the same version are the same.
    pub(in crate::route) fn version(&self) -> u64 {
        self.history.version
    }

    fn put(&mut self, edits: impl Iterator<Item = (Pos, f64)>) {
        self.set_weights(edits).expect("the cells are on the map, and their weights are sound");
    }
}
