//! The search over tiles: which to relax next, and when to stop.
//!
//! It is Dijkstra's method for a field and A* for a route, with a tile where those have a state. A
//! tile is visited again whenever its border improves, so the search is label-correcting.

use super::bound::Bound;
use super::frontier::{Frontier, SEEDED, tie_beyond};
use super::{Landmarks, Prices, Side, Terrain, TilePos};
use crate::search::Answer;
use crate::search::vector::{Cost, LANES, Width};
use crate::{Interrupt, Pos, Result};

/// One way to keep the costs of a tile and to relax them, with any memory that tiles share.
pub(crate) trait TileKernel: Default {
    type Cost: Cost;
    /// The costs of one tile.
    type Costs: Copy;
    /// What tells the states of one cell apart.
    type Way: Copy;
    /// The part of a search that only this kernel understands.
    type Options<'a>;
    const UNREACHED: Self::Costs;
    /// Placing landmarks takes about as long as so many visits to each tile.
    const VISITS_TO_PLACE: u64 = 36;

    /// `local` is counted from the tile's corner.
    fn cost(costs: &Self::Costs, local: Pos, way: Self::Way) -> Self::Cost;
    fn lower(costs: &mut Self::Costs, local: Pos, way: Self::Way, cost: Self::Cost);
    /// At least as much as any finite cost in the tile.
    fn dearest(costs: &Self::Costs, dearest_move: u64) -> u64;

    /// Forgets the last search, which visited these tiles.
    fn reset(&mut self, visited: &[u32], terrain: &Terrain) -> Result<()>;

    /// Relaxes `tile`, which waited under `key`. Returns the sides beyond which a tile gains, with
    /// their keys.
    fn visit(
        flood: &mut TileFlood<Self>,
        search: &TileSearch<'_, Self>,
        tile: TilePos,
        key: u64,
        bound: Option<&Bound<'_, Self::Cost>>,
    ) -> Result<impl Iterator<Item = (Side, u64)> + use<Self>>;
}

/// For a seed the cost is that so far, and for a target that still to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State<W> {
    pub(crate) cell: Pos,
    pub(crate) way: W,
    pub(crate) cost: u64,
}

/// A question for a kernel. Its prices must [fit](Prices::fit) the kernel's type of cost.
pub(crate) struct TileSearch<'a, K: TileKernel> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) prices: Prices,
    pub(crate) seeds: &'a [State<K::Way>],
    pub(crate) options: K::Options<'a>,
    pub(crate) width: Width,
    pub(crate) interrupt: &'a Interrupt,
}

/// The costs of one search.
pub(crate) struct TileFlood<K: TileKernel> {
    pub(super) frontier: Frontier<K::Costs, K::Cost>,
    pub(super) kernel: K,
}

impl<K: TileKernel> Default for TileFlood<K> {
    fn default() -> Self {
        Self { frontier: Frontier::default(), kernel: K::default() }
    }
}

impl<K: TileKernel> TileFlood<K> {
    /// Finds the least cost of every state.
    pub(crate) fn fill(&mut self, search: &TileSearch<'_, K>) -> Result<()> {
        self.begin(search)?;
        while let Some((tile, key)) = self.frontier.pop(search.terrain) {
            for (side, key) in K::visit(self, search, tile, key, None)? {
                self.frontier.push(search.terrain.beyond(tile, side), key, 0);
            }
        }
        Ok(())
    }

    /// Finds the cheapest of `targets`, which all lie on or beside `goal`, if it costs less than
    /// `ceiling`. Declines if it found none, but some costs were too large to count.
    pub(crate) fn reach(
        &mut self,
        search: &TileSearch<'_, K>,
        goal: Pos,
        targets: &[State<K::Way>],
        ceiling: u64,
        landmarks: Option<&Landmarks<K::Cost>>,
    ) -> Result<Answer<State<K::Way>>> {
        let TileSearch { terrain, prices, width, .. } = *search;
        let guide = landmarks.and_then(|landmarks| landmarks.guide(terrain, prices, width, goal));
        let is_guided = guide.is_some();
        let bound = Bound::new(goal, prices.at_lightest(terrain), guide);
        let (infinite, mut best_target) = (K::Cost::INFINITE.wide(), None);
        let cheapest_target = |flood: &Self, tile: TilePos, mut best: u64| {
            let apart = [tile.origin.x.abs_diff(goal.x), tile.origin.y.abs_diff(goal.y)];
            (apart[0].max(apart[1]) <= LANES as u32).then(|| {
                for target in targets {
                    let Some(local) = tile.local(target.cell) else { continue };
                    let cost = flood.cost_in(tile, local, target.way).wide() + target.cost;
                    if cost < best {
                        (best, best_target) = (cost, Some(target));
                    }
                }
                best
            })
        };
        let (_, overflowed) =
            self.run(search, Some(&bound), ceiling.min(infinite), cheapest_target)?;
        if !is_guided || best_target.is_none() {
            self.note_payback(terrain);
        }
        Ok(match best_target {
            Some(&target) => Answer::Found(target),
            None if ceiling <= infinite => Answer::NoRoute,
            None if overflowed || self.may_have_overflowed(search, targets) => Answer::Declined,
            None => Answer::NoRoute,
        })
    }

    /// Visits tiles until no key is below `limit`, which `tighten` may lower after each visit.
    /// Returns the last limit, and whether any key was too large to count.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        search: &TileSearch<'_, K>,
        bound: Option<&Bound<'_, K::Cost>>,
        mut limit: u64,
        mut tighten: impl FnMut(&Self, TilePos, u64) -> Option<u64>,
    ) -> Result<(u64, bool)> {
        self.begin(search)?;
        let mut overflowed = false;
        while let Some((tile, key)) = self.frontier.pop(search.terrain)
            && key < limit
        {
            let gains = K::visit(self, search, tile, key, bound)?;
            limit = tighten(self, tile, limit).map_or(limit, |tighter| tighter.min(limit));
            for (side, key) in gains {
                overflowed |= key >= K::Cost::INFINITE.wide();
                if key < limit {
                    let tie = bound.map_or(0, |bound| tie_beyond(tile, side, bound.goal));
                    self.frontier.push(search.terrain.beyond(tile, side), key, tie);
                }
            }
        }
        Ok((limit, overflowed))
    }

    /// Whether one more move, or the price of an end, could take some cost to infinity.
    pub(crate) fn may_have_overflowed(
        &self,
        search: &TileSearch<'_, K>,
        targets: &[State<K::Way>],
    ) -> bool {
        self.dearest(search, targets, search.prices.dearest_move(search.terrain))
            >= K::Cost::INFINITE.wide()
    }

    /// At least as much as any finite cost with one more move and the price of an end.
    pub(super) fn dearest(
        &self,
        search: &TileSearch<'_, K>,
        targets: &[State<K::Way>],
        one_move: u64,
    ) -> u64 {
        let one_end = search.seeds.iter().chain(targets).map(|end| end.cost).max();
        let tiles = self.frontier.visited_costs().iter();
        let dearest = tiles.map(|costs| K::dearest(costs, one_move)).max();
        dearest.unwrap_or(0) + one_move + one_end.unwrap_or(0)
    }

    /// The least cost that any tile has for this state.
    #[inline]
    pub(crate) fn cost(&self, terrain: &Terrain, cell: Pos, way: K::Way) -> K::Cost {
        let costs = terrain.tiles_with(cell).map(|(tile, local)| self.cost_in(tile, local, way));
        costs.fold(K::Cost::INFINITE, Ord::min)
    }

    #[inline]
    fn cost_in(&self, tile: TilePos, local: Pos, way: K::Way) -> K::Cost {
        self.frontier.get(tile.index).map_or(K::Cost::INFINITE, |costs| K::cost(costs, local, way))
    }

    /// The costs of `tile`, which at its first visit are all infinite.
    #[inline]
    pub(super) fn claim(&mut self, tile: TilePos, interrupt: &Interrupt) -> Result<&mut K::Costs> {
        let (costs, is_new) = self.frontier.claim(tile, || K::UNREACHED, interrupt)?;
        if is_new {
            *costs = K::UNREACHED;
        }
        Ok(costs)
    }

    pub(super) fn begin(&mut self, search: &TileSearch<'_, K>) -> Result<()> {
        self.kernel.reset(self.frontier.visited_tiles(), search.terrain)?;
        self.frontier.reset(search.terrain)?;
        for seed in search.seeds {
            for (tile, local) in search.terrain.tiles_with(seed.cell) {
                let costs = self.claim(tile, search.interrupt)?;
                K::lower(costs, local, seed.way, Cost::saturate(seed.cost));
                self.frontier.push(tile.index, SEEDED, 0);
            }
        }
        Ok(())
    }
}
