//! One search on the planes kernel, with the hops that lead from tile to tile.

use super::{DirectedLandmarks, PlaneRules, Planes, Pose, headings};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{State, TileFlood, TileKernel, TilePos};
use crate::search::vector::Cost;
use crate::{Heading, Pos, Result};

/// When a search may stop.
pub(crate) struct Aim<'a, C> {
    /// For each of these cells, the least cost over its headings is wanted.
    pub(crate) wanted: &'a [(Pos, &'a [Heading])],
    /// With none of those, every cost below this.
    pub(crate) ceiling: u64,
    /// The cell of all that is wanted, and the least that any hop toward it leaves to pay.
    pub(crate) target: Option<(Pos, u64)>,
    /// For a forward search under the same rules.
    pub(crate) landmarks: Option<&'a DirectedLandmarks<C>>,
}

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// False if the costs may not fit `C`.
    pub(crate) fn settle(
        &mut self,
        rules: &PlaneRules<'_>,
        seeds: &[Pose],
        aim: Aim<'_, C>,
    ) -> Result<bool> {
        let Aim { wanted, ceiling, target, landmarks } = aim;
        let PlaneRules { terrain, least, .. } = *rules;
        let bound = target.map(|(cell, by_hop)| Bound::new(cell, least, None).at_most(by_hop));
        let guide = landmarks.zip(target).and_then(|(all, (cell, _))| all.guide::<N>(rules, cell));
        let dearest_wanted = |flood: &Self, tile: TilePos, _| {
            let cost = |&(cell, headings): &(Pos, &[Heading])| {
                headings.iter().map(|&heading| flood.cost(terrain, cell, heading).wide()).min()
            };
            let is_touched = wanted.iter().any(|&(cell, _)| tile.local(cell).is_some());
            is_touched.then(|| wanted.iter().filter_map(cost).max())?
        };
        let by_landmarks = if guide.is_some() { DirectedLandmarks::<C>::dearest() } else { 0 };
        let (search, countable) =
            (rules.search(seeds, guide.as_ref()), C::INFINITE.wide() - by_landmarks);
        let (limit, _) =
            self.run(&search, bound.as_ref(), ceiling.min(countable), dearest_wanted)?;
        let across = u64::from(terrain.width + terrain.height);
        let greatest_bound =
            target.map_or(0, |_| by_landmarks.max(least.step * across + least.turn));
        Ok(limit < countable
            || self.dearest(&search, &[], rules.dearest_move) + greatest_bound < countable)
    }

    pub(super) fn hop_from(&mut self, cell: Pos, rules: &PlaneRules<'_>) -> Result<()> {
        for &way in headings(N) {
            let so_far = self.cost(rules.terrain, cell, way);
            if so_far == C::INFINITE {
                continue;
            }
            for far in (rules.hops)(cell, way, rules.direction) {
                let cost = C::saturate(so_far.wide() + far.cost);
                if cost < self.cost(rules.terrain, far.cell, far.way) {
                    let from = State { cell, way, cost: cost.wide() };
                    self.kernel.hopped.insert((far.cell, far.way), from);
                    for (tile, local) in rules.terrain.tiles_with(far.cell) {
                        Planes::lower(self.claim(tile, rules.interrupt)?, local, far.way, cost);
                        self.frontier.push(tile.index, cost.into(), 0);
                    }
                }
            }
        }
        Ok(())
    }
}
