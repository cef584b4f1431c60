//! The tiles that a search has visited, and those that wait for a visit.
//!
//! A tile waits under the least `cost + bound` among the border cells that improved since its last
//! visit. Every cheaper route would have to pass through such a cell, so a search is over once the
//! least key reaches the best cost at the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{PITCH, Side, Terrain, TilePos, line_and_lane};
use crate::search::memory::{out_of_memory, resize_or_refuse};
use crate::search::vector::{Cost, TAG_BITS, prefetch};
use crate::{IS_WASM, Interrupt, Pos, Result};

/// The key of a tile that holds a seed, whose costs are new although no border says so.
pub(super) const SEEDED: u64 = 0;

const UNVISITED: u32 = u32::MAX;
/// A queue entry is the key, then bits that break ties, then the tile.
const TILE_BITS: u32 = 21;
const TIE_BITS: u32 = TAG_BITS - TILE_BITS;

#[derive(Clone, Copy)]
struct Mark<C> {
    /// The tile's index in [`Frontier::costs`].
    slot: u32,
    /// Infinite unless it waits.
    key: C,
}

/// `T` is the costs of one tile. They are handed out in the order of first visit, so a short search
/// touches little memory, and the same memory as the search before it.
pub(super) struct Frontier<T, C: Cost> {
    marks: Vec<Mark<C>>,
    costs: Vec<T>,
    visited: Vec<u32>,
    queue: BinaryHeap<Reverse<C::Tagged>>,
    /// Over all searches, so that many short ones are interrupted as one long one is.
    claims: u32,
    claims_at_reset: u32,
}

impl<T, C: Cost> Default for Frontier<T, C> {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            costs: Vec::new(),
            visited: Vec::new(),
            queue: BinaryHeap::new(),
            claims: 0,
            claims_at_reset: 0,
        }
    }
}

impl<T, C: Cost> Frontier<T, C> {
    pub(super) fn reset(&mut self, terrain: &Terrain) -> Result<()> {
        for Reverse(entry) in self.queue.drain() {
            self.marks[read::<C>(entry).0].key = C::INFINITE;
        }
        for tile in self.visited.drain(..) {
            self.marks[tile as usize].slot = UNVISITED;
        }
        self.claims_at_reset = self.claims;
        let unmarked = Mark { slot: UNVISITED, key: C::INFINITE };
        let tiles = terrain.len().max(self.marks.len());
        resize_or_refuse(&mut self.marks, tiles, unmarked)
    }

    /// Of this search, to any tile and however often.
    pub(super) fn visits(&self) -> u64 {
        self.claims.wrapping_sub(self.claims_at_reset).into()
    }

    pub(super) fn visited_tiles(&self) -> &[u32] {
        &self.visited
    }

    pub(super) fn visited_costs(&self) -> &[T] {
        &self.costs[..self.visited.len()]
    }

    #[inline]
    pub(super) fn get(&self, tile: usize) -> Option<&T> {
        self.costs.get(self.marks[tile].slot as usize)
    }

    /// Of a tile that has been claimed.
    #[inline(always)]
    pub(super) fn get_mut(&mut self, tile: usize) -> &mut T {
        &mut self.costs[self.marks[tile].slot as usize]
    }

    /// The costs of a tile that has been claimed, and by side those of its neighbours that have.
    #[inline(always)]
    pub(super) fn get_with_neighbours(
        &mut self,
        terrain: &Terrain,
        tile: TilePos,
    ) -> (&mut T, [Option<&T>; 4]) {
        let own = self.marks[tile.index].slot as usize;
        let (before, rest) = self.costs.split_at_mut(own);
        let (costs, after) = rest.split_first_mut().expect("the tile has been claimed");
        let mut beyond = [None; 4];
        for side in Side::ALL {
            if terrain.is_inner_side(tile, side) {
                let slot = self.marks[terrain.beyond(tile, side)].slot as usize;
                beyond[side.0] =
                    if slot < own { before.get(slot) } else { after.get(slot - own - 1) };
            }
        }
        (costs, beyond)
    }

    /// The costs of `tile`, and whether this is its first visit. If so, they hold anything.
    #[inline(always)]
    pub(super) fn claim(
        &mut self,
        tile: TilePos,
        blank: impl FnOnce() -> T,
        interrupt: &Interrupt,
    ) -> Result<(&mut T, bool)> {
        self.claims = self.claims.wrapping_add(1);
        if self.claims.is_multiple_of(1 << 12) {
            interrupt.check()?;
        }
        let known = self.marks[tile.index].slot;
        if known != UNVISITED {
            return Ok((&mut self.costs[known as usize], false));
        }
        let slot = self.visited.len();
        if slot == self.costs.len() {
            // Reserving for every tile costs only address space, and spares copying them later.
            // Where that is scarce too, a search first has to show that it is a large one.
            let wants_all = !IS_WASM || slot >= self.marks.len() / 16;
            if !wants_all || self.costs.try_reserve_exact(self.marks.len() - slot).is_err() {
                self.costs.try_reserve(1).map_err(out_of_memory)?;
            }
            self.costs.push(blank());
        }
        self.marks[tile.index].slot = slot as u32;
        self.visited.push(tile.index as u32);
        Ok((&mut self.costs[slot], true))
    }

    #[inline]
    pub(super) fn push(&mut self, tile: usize, key: u64, tie: u32) {
        let (mark, key) = (&mut self.marks[tile], C::saturate(key));
        if key < mark.key {
            mark.key = key;
            let tie = u64::from(tie.min((1 << TIE_BITS) - 1));
            self.queue.push(Reverse(key.tagged(tie << TILE_BITS | tile as u64)));
        }
    }

    /// The tile that will probably be visited next.
    #[inline]
    pub(super) fn peek(&self) -> Option<usize> {
        self.queue.peek().map(|&Reverse(entry)| read::<C>(entry).0)
    }

    #[inline]
    pub(super) fn prefetch(&self, tile: usize) {
        // Fewer tiles stay in the second-level cache, and then asking for them only costs time.
        if self.visited.len() > 400
            && let Some(costs) = self.get(tile).or(self.costs.get(self.visited.len() + 1))
        {
            prefetch(costs);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, terrain: &Terrain) -> Option<(TilePos, u64)> {
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (tile, key) = read::<C>(entry);
            if self.marks[tile].key == key {
                self.marks[tile].key = C::INFINITE;
                return Some((terrain.tile(tile), key.wide()));
            }
        }
        None
    }
}

/// The tile and the key of an entry of the queue.
#[inline(always)]
fn read<C: Cost>(entry: C::Tagged) -> (usize, C) {
    let (key, tag) = C::untagged(entry);
    (tag as usize % (1 << TILE_BITS), key)
}

/// Breaks ties toward the goal: roughly how many tiles lie between it and the tile beyond `side`.
#[inline]
pub(super) fn tie_beyond(tile: TilePos, side: Side, goal: Pos) -> u32 {
    let [line, goal_line] = [tile.origin, goal].map(|cell| line_and_lane(cell, side.axis()).0);
    let closer = if side.is_last() { goal_line > line + PITCH } else { goal_line < line };
    let apart = tile.origin.x.abs_diff(goal.x) + tile.origin.y.abs_diff(goal.y);
    apart / PITCH as u32 + 2 * u32::from(!closer)
}
