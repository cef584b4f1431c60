//! Copies the costs of a finished flood out, row by row.

use super::{Planes, plane_of};
use crate::search::tiles::{Aligned, Terrain, TileFlood, VERTICAL, axis_of};
use crate::search::vector::{Cost, Kernel, LANES, Row, Square, Width};
use crate::{Heading, Pos};

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// How many cells the tiles that were visited hold.
    pub(crate) fn area_visited(&self) -> usize {
        self.frontier.visited_tiles().len() * LANES * LANES
    }

    /// Gives `each` the first cell and the costs of every row of those tiles, at the best of
    /// `headings`. Tiles overlap, and of two costs for a cell the lesser counts.
    #[inline]
    pub(crate) fn for_each_row(
        &self,
        terrain: &Terrain,
        width: Width,
        headings: &[Heading],
        mut each: impl FnMut(Pos, &[C]),
    ) {
        for (&index, costs) in
            self.frontier.visited_tiles().iter().zip(self.frontier.visited_costs())
        {
            let Aligned(rows) = &mut Aligned([[C::INFINITE; LANES]; LANES]);
            width.run(Flatten { planes: &costs.planes, headings, rows });
            terrain.for_each_row(terrain.tile(index as usize), rows, &mut each);
        }
    }
}

struct Flatten<'a, C> {
    planes: &'a [Square<C>],
    headings: &'a [Heading],
    rows: &'a mut Square<C>,
}

impl<C: Cost> Kernel<C> for Flatten<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) {
        for &heading in self.headings {
            let plane = &self.planes[plane_of(heading, self.planes.len())];
            R::lower_rows(self.rows, plane, axis_of(heading) != VERTICAL);
        }
    }
}
