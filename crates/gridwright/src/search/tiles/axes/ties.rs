//! Finds every cell on a cheapest route, by adding the costs from its two ends.

use super::{Axes, AxisSearch};
use crate::grid::{BitRows, Patch};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{
    Landmarks, State, TileFlood, TileKernel, TilePos, TileSearch, VERTICAL,
};
use crate::search::vector::{Cost, Square, widely};
use crate::{Pos, Result};

impl<C: Cost> TileFlood<Axes<C>> {
    /// Sets those cells in `cells`. Turns are free, and weights even. False if there is no route, or
    /// it is too dear to count.
    pub(crate) fn mark_ties(
        &mut self,
        back: &mut Self,
        search: &AxisSearch<'_, C>,
        goal: Pos,
        landmarks: Option<&Landmarks<C>>,
        cells: &mut BitRows,
    ) -> Result<bool> {
        let TileSearch { terrain, prices, width, .. } = *search;
        let guide = landmarks.and_then(|landmarks| landmarks.guide(terrain, prices, width, goal));
        let beyond_best = |flood: &Self, tile: TilePos, _| {
            tile.local(goal).map(|_| flood.cost(terrain, goal, VERTICAL).wide() + 1)
        };
        let (bound, infinite) = (Bound::new(goal, prices, guide), C::INFINITE.wide());
        let (limit, _) = self.run(search, Some(&bound), infinite, beyond_best)?;
        if limit == infinite {
            return Ok(false);
        }

        // The way back leads only through tiles that hold such cells.
        let seeds = &[0, 1].map(|way| State { cell: goal, way, cost: 0 });
        let search = &TileSearch { seeds, ..*search };
        back.begin(search)?;
        while let Some((tile, key)) = back.frontier.pop(terrain) {
            let Some(there) = self.frontier.get(tile.index) else { continue };
            let gains = Axes::visit(back, search, tile, key, None)?;
            let onward = back.frontier.get(tile.index).expect("it has just been visited");
            let ties =
                adding_up_to(&there.0[VERTICAL], &onward.0[VERTICAL], C::saturate(limit - 1));
            if ties.0 != [0; 16] {
                ties.add_to(cells, tile.origin);
                gains
                    .for_each(|(side, key)| back.frontier.push(terrain.beyond(tile, side), key, 0));
            }
        }
        Ok(true)
    }
}

fn adding_up_to<C: Cost>(first: &Square<C>, second: &Square<C>, sum: C) -> Patch {
    widely(
        #[inline(always)]
        || {
            let mut patch = Patch::default();
            for ((bits, first), second) in patch.0.iter_mut().zip(first).zip(second) {
                for lane in 0..16 {
                    *bits |= u16::from(first[lane].plus(second[lane]) == sum) << lane;
                }
            }
            patch
        },
    )
}
