//! Copies the costs of a finished flood out, row by row.

use super::relax::toll;
use super::{LayerFlood, LayerRules, Stack, plane_of};
use crate::grid::set_bits;
use crate::search::tiles::{Aligned, TilePos, VERTICAL, axis_of};
use crate::search::vector::{Cost, Kernel, LANES, Row, Square};
use crate::{Heading, Pos};

impl<C: Cost, const H: usize> LayerFlood<C, H> {
    /// How many cells the tiles that were reached hold.
    pub(crate) fn area_visited(&self) -> usize {
        self.frontier.visited_tiles().len() * LANES * LANES
    }

    /// Gives `each` the first cell and the [best](Self::best) costs of every row of those tiles, with
    /// none at walls. With `refund`, a cost leaves out the price of entering its own cell.
    pub(crate) fn for_each_row(
        &self,
        rules: &LayerRules<'_>,
        heading: Option<Heading>,
        refund: bool,
        mut each: impl FnMut(Pos, &[C]),
    ) {
        let headings = heading.as_ref().map_or(&Heading::FOUR[..H], std::slice::from_ref);
        for (&index, stack) in
            self.frontier.visited_tiles().iter().zip(self.frontier.visited_costs())
        {
            let tile = rules.terrain.tile(index as usize);
            let Aligned(rows) = &mut Aligned([[C::INFINITE; LANES]; LANES]);
            rules.width.run(Flatten { flood: self, rules, tile, stack, headings, refund, rows });
            rules.terrain.for_each_row(tile, rows, &mut each);
        }
    }
}

struct Flatten<'a, C: Cost, const H: usize> {
    flood: &'a LayerFlood<C, H>,
    rules: &'a LayerRules<'a>,
    tile: TilePos,
    stack: &'a Stack,
    headings: &'a [Heading],
    refund: bool,
    rows: &'a mut Square<C>,
}

impl<C: Cost, const H: usize> Kernel<C> for Flatten<'_, C, H> {
    type Output = ();

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) {
        let Self { flood, rules, stack, rows, .. } = self;
        for layer in set_bits(stack.stored.into()) {
            let Aligned(planes) = &flood.layers[stack.slots[layer as usize] as usize];
            for &heading in self.headings {
                let axis = axis_of(heading);
                R::lower_rows(rows, &planes[axis][plane_of::<H>(heading)], axis != VERTICAL);
            }
        }
        let (ground, infinite) = (rules.terrain.ground(self.tile), R::splat(C::INFINITE));
        for (line, row) in rows.iter_mut().enumerate() {
            let (costs, toll) = (R::load(row), toll::<R>(&ground, rules.step, VERTICAL, line));
            let none = costs.max(toll).infinite_where_equal(infinite);
            if self.refund { costs.sub(toll) } else { costs }.or(none).store(row);
        }
    }
}
