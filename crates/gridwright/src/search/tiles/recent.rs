//! The costs of the tiles that a flood has visited lately: a direct-mapped cache.
//!
//! A flood returns to a tile soon or never, so this spares most of the work of starting afresh.

use super::{Terrain, TilePos};
use crate::Result;
use crate::search::resize_or_refuse;

/// A prime, so that the tiles along a front seldom share a slot.
const SLOTS: usize = 509;

pub(super) struct Recent<T> {
    tiles: Vec<Option<usize>>,
    costs: Vec<T>,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { tiles: Vec::new(), costs: Vec::new() }
    }
}

impl<T: Copy> Recent<T> {
    pub(super) fn reset(&mut self, terrain: &Terrain, blank: T) -> Result<()> {
        self.tiles = vec![None; SLOTS];
        resize_or_refuse(&mut self.costs, SLOTS.min(terrain.len()), blank)
    }

    /// The costs of `tile`, and whether they were forgotten. If so, they hold anything.
    #[inline]
    pub(super) fn claim(&mut self, tile: TilePos) -> (&mut T, bool) {
        let slot = tile.index % SLOTS;
        (&mut self.costs[slot], self.tiles[slot].replace(tile.index) != Some(tile.index))
    }
}
