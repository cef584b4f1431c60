//! The bounds that directed landmarks give on the cost to one goal.

use super::{COUNT, DirectedLandmarks, slot};
use crate::Pos;
use crate::search::Direction;
use crate::search::tiles::planes::border::{crossing, edge};
use crate::search::tiles::planes::relax::relax;
use crate::search::tiles::planes::{PlaneCosts, PlaneRules, Planes, headings};
use crate::search::tiles::{Aligned, Line, Side, TileKernel, TilePos};
use crate::search::vector::{Cost, Kernel, LANES, Row, prefetch};

impl<C: Cost> DirectedLandmarks<C> {
    /// None if a hop could get to the goal without crossing a border of its tile.
    pub(in crate::search::tiles::planes) fn guide<const N: usize>(
        &self,
        rules: &PlaneRules<'_>,
        goal: Pos,
    ) -> Option<DirectedGuide<'_, C>> {
        let (tile, local) = rules.terrain.tiles_with(goal).next()?;
        rules.lattice.hop_cells(tile).is_empty().then_some(())?;
        let costs = &mut Planes::<C, N>::UNREACHED.clone();
        headings(N).iter().for_each(|&heading| Planes::lower(costs, local, heading, C::ZERO));
        let rules = &PlaneRules { direction: Direction::Backward, ..*rules };
        let guide = rules.width.run(Survey { landmarks: self, rules, tile, costs });
        (Planes::dearest(costs, 0) + rules.dearest_move < Self::dearest()).then_some(guide)
    }
}

/// The landmarks, and what is known of their costs at one goal.
pub(crate) struct DirectedGuide<'a, C> {
    landmarks: &'a DirectedLandmarks<C>,
    /// At most the cost from an even landmark to the goal, and at least that from it to an odd one.
    at_goal: [Line<C>; COUNT],
}

impl<C: Cost> DirectedGuide<'_, C> {
    #[inline(always)]
    pub(in crate::search::tiles::planes) fn prefetch<const N: usize>(
        &self,
        owner: usize,
        side: Side,
        plane: usize,
    ) {
        prefetch(&self.landmarks.costs[slot::<N>(owner, side, plane)]);
    }

    #[inline(always)]
    pub(in crate::search::tiles::planes) fn along<R: Row<Cost = C>, const N: usize>(
        &self,
        owner: usize,
        side: Side,
        plane: usize,
    ) -> R {
        let Aligned(costs) = &self.landmarks.costs[slot::<N>(owner, side, plane)];
        let mut bounds = [R::splat(C::ZERO); 2];
        for pair in 0..COUNT / 2 {
            let (from, to) = (2 * pair, 2 * pair + 1);
            bounds[0] = bounds[0].max(R::load(&self.at_goal[from]).sub(R::load(&costs[from])));
            bounds[1] = bounds[1].max(R::load(&costs[to]).sub(R::load(&self.at_goal[to])));
        }
        bounds[0].max(bounds[1])
    }
}

/// Every route enters the goal's tile by a border, so that tile's borders tell where the goal is.
struct Survey<'a, 'b, C, const N: usize> {
    landmarks: &'a DirectedLandmarks<C>,
    /// Of a backward search.
    rules: &'b PlaneRules<'b>,
    tile: TilePos,
    costs: &'b mut PlaneCosts<C, N>,
}

impl<'a, C: Cost, const N: usize> Kernel<C> for Survey<'a, '_, C, N> {
    type Output = DirectedGuide<'a, C>;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> DirectedGuide<'a, C> {
        let Self { landmarks, rules, tile, costs: PlaneCosts { planes, unswept } } = self;
        relax::<R, N>(planes, *unswept, rules, tile);
        let infinite = R::splat(C::INFINITE);
        let mut at_goal = [[C::INFINITE; LANES]; COUNT];
        for pair in 0..COUNT / 2 {
            let (mut low, mut high) = (infinite, R::splat(C::ZERO));
            for side in Side::ALL {
                if !rules.terrain.is_inner_side(tile, side) {
                    continue;
                }
                for plane in crossing::<N>(side, rules) {
                    let owner = rules.terrain.border_owner(tile, side);
                    let Aligned(costs) = &landmarks.costs[slot::<N>(owner, side, plane)];
                    let to_goal = edge::<R, N>(planes, plane, side);
                    low = low.min(R::load(&costs[2 * pair]).add(to_goal));
                    high = high.max(R::load(&costs[2 * pair + 1]).sub(to_goal));
                }
            }
            let high = C::saturate(C::INFINITE.wide() - infinite.sub(high).least().wide());
            let low = Some(low.least()).filter(|&low| low < C::INFINITE);
            let low = low
                .map_or(C::INFINITE, |low| low.min(C::saturate(DirectedLandmarks::<C>::dearest())));
            R::splat(low).store(&mut at_goal[2 * pair]);
            R::splat(high).store(&mut at_goal[2 * pair + 1]);
        }
        DirectedGuide { landmarks, at_goal }
    }
}
