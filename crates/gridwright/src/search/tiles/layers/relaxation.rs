//! A tighter bound under run limits: the cost that would be left if there were none.
//!
//! The kernel of axes searches from the goal as far as the start, for a small part of the price. It
//! has then settled every state whose cost and bound add up to less than that route. Any other
//! state costs at least the difference.

use super::LayerRules;
use crate::search::tiles::axes::{Axes, AxisOptions};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{Prices, Side, State, Terrain, TileFlood, TilePos, TileSearch};
use crate::search::vector::{Cost, Row};
use crate::{Pos, Result};

pub(super) struct Relaxation<'a, C: Cost> {
    flood: &'a TileFlood<Axes<C>>,
    toward_start: Bound<'a, C>,
    /// That of the route. No bound is greater.
    pub(super) cost: C,
    /// A route and its reverse differ by the weights of their two ends.
    slack: C,
}

impl<'a, C: Cost> Relaxation<'a, C> {
    /// None if there is no such route, or it is too dear to count.
    pub(super) fn new(
        flood: &'a mut TileFlood<Axes<C>>,
        rules: &LayerRules<'_>,
        start: Pos,
        goal: Pos,
    ) -> Result<Option<Self>> {
        let LayerRules { terrain, step, width, interrupt, .. } = *rules;
        let prices = Prices { step, turn: rules.turns[1], diagonal: None };
        if !prices.fit::<C>(terrain) {
            return Ok(None);
        }
        let seeds = &[0, 1].map(|way| State { cell: goal, way, cost: 0 });
        let options = AxisOptions::default();
        let search = TileSearch { terrain, prices, seeds, options, width, interrupt };
        let toward_start = Bound::new(start, prices.at_lightest(terrain), None);
        let at_start = |flood: &TileFlood<_>, tile: TilePos, _| {
            let cost = |axis| flood.cost(terrain, start, axis);
            tile.local(start).map(|_| C::wide(Ord::min(cost(0), cost(1))))
        };
        let (cost, _) = flood.run(&search, Some(&toward_start), C::INFINITE.wide(), at_start)?;
        let [cost, slack] = [cost, terrain.dearest(step) - terrain.cheapest(step)].map(C::saturate);
        Ok((cost < C::INFINITE).then_some(Self { flood, toward_start, cost, slack }))
    }

    /// For states that cross this side.
    #[inline(always)]
    pub(super) fn along<R: Row<Cost = C>>(
        &self,
        terrain: &Terrain,
        tile: TilePos,
        side: Side,
    ) -> R {
        let found = R::load(self.flood.kernel.border(terrain, tile, side));
        let from_start = self.toward_start.on_line::<R, false>(tile, side.axis(), side.line());
        found.min(R::splat(self.cost).sub(from_start)).sub(R::splat(self.slack))
    }
}
