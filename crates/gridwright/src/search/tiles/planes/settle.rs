//! One search on the planes kernel, with the hops that lead from tile to tile.

use super::{DirectedLandmarks, PlaneRules, Planes, Pose, headings};
use crate::search::Direction;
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
    /// Whether the target may lie in a pocket that is open to a point, and yet cannot be entered.
    pub(crate) may_be_shut_in: bool,
}

/// A search looks from its target after this many visits, and again each time they have grown so.
const FIRST_PROBE: u32 = 64;
const PROBE_GROWTH: u32 = 4;
/// A look takes at most this small a share of the visits so far.
const PROBE_SHARE: u32 = 8;

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// False if the costs may not fit `C`.
    pub(crate) fn settle(
        &mut self,
        rules: &PlaneRules<'_>,
        seeds: &[Pose],
        aim: Aim<'_, C>,
    ) -> Result<bool> {
        let Aim { wanted, ceiling, target, landmarks, may_be_shut_in } = aim;
        let PlaneRules { terrain, least, .. } = *rules;
        let bound = target.map(|(cell, by_hop)| Bound::new(cell, least, None).at_most(by_hop));
        let guide = landmarks.zip(target).and_then(|(all, (cell, _))| all.guide::<N>(rules, cell));
        let pocket = target.filter(|_| may_be_shut_in && guide.is_none());
        let (mut probe, mut visits, mut next_probe) = (self.kernel.probe.take(), 0, FIRST_PROBE);
        let mut fault = None;
        let dearest_wanted = |flood: &Self, tile: TilePos, _| {
            visits += 1;
            if let Some((cell, _)) = pocket.filter(|_| visits == next_probe) {
                next_probe = next_probe.saturating_mul(PROBE_GROWTH);
                let look = probe.get_or_insert_default().is_shut_in(
                    rules,
                    cell,
                    seeds,
                    visits / PROBE_SHARE,
                );
                if look != Ok(false) {
                    fault = look.err();
                    return Some(0);
                }
            }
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
        if target.is_some() && landmarks.is_none() && rules.direction == Direction::Forward {
            self.note_payback(terrain);
        }
        self.kernel.probe = probe;
        fault.map_or(Ok(()), Err)?;
        let across = u64::from(terrain.width + terrain.height);
        let greatest_bound =
            target.map_or(0, |_| by_landmarks.max(least.step * across + least.turn));
        Ok(limit < countable
            || self.dearest(&search, &[], rules.dearest_move) + greatest_bound < countable)
    }

    /// Whether at most `visits` visits, from `target` against the search, show that none of `seeds`
    /// leads there. Without this, a route into a pocket would flood the rest of the map.
    fn is_shut_in(
        &mut self,
        rules: &PlaneRules<'_>,
        target: Pos,
        seeds: &[Pose],
        mut visits: u32,
    ) -> Result<bool> {
        let direction = rules.direction.order(Direction::Backward, Direction::Forward).0;
        let (rules, infinite) = (&PlaneRules { direction, ..*rules }, C::INFINITE.wide());
        let ends =
            Vec::from_iter(headings(N).iter().map(|&way| State { cell: target, way, cost: 0 }));
        let search = rules.search(&ends, None);
        let (limit, _) = self.run(&search, None, infinite, |_, _, _| {
            visits -= 1;
            (visits == 0).then_some(0)
        })?;
        Ok(limit == infinite
            && self.dearest(&search, &[], rules.dearest_move) < infinite
            && seeds
                .iter()
                .all(|seed| self.cost(rules.terrain, seed.cell, seed.way) == C::INFINITE))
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
