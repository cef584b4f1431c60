//! Copies the costs of a filled flood into ordinary tables, row by row.

use super::window::Window;
use super::{Axes, AxisSearch};
use crate::search::tiles::{Aligned, HORIZONTAL, Terrain, TileFlood, TileKernel, VERTICAL};
use crate::search::vector::{Cost, Kernel, Row, prefetch};

impl<C: Cost> TileFlood<Axes<C>> {
    /// Writes each cell's least cost to `tables` if that has room for one table, and else its
    /// vertical and its horizontal cost. Returns the greatest finite cost in the last table; the
    /// other axis costs at most a turn more.
    pub(crate) fn export(&self, search: &AxisSearch<'_, C>, tables: &mut [C]) -> u64 {
        search.width.run(Export { flood: self, terrain: search.terrain, tables })
    }
}

struct Export<'a, C: Cost> {
    flood: &'a TileFlood<Axes<C>>,
    terrain: &'a Terrain,
    tables: &'a mut [C],
}

impl<C: Cost> Kernel<C> for Export<'_, C> {
    type Output = u64;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> u64 {
        let Self { flood, terrain, tables } = self;
        let (first, second) = tables.split_at_mut(terrain.width as usize * terrain.height as usize);
        let (infinite, unreached) = (R::opaque_infinite(), Axes::<C>::UNREACHED);
        let (mut dearest, mut rows) = (R::splat(C::ZERO), Aligned(unreached.0[VERTICAL]));
        for index in 0..terrain.len() {
            if let Some(soon) = flood.frontier.get((index + 2).min(terrain.len() - 1)) {
                prefetch(soon);
            }
            let tile = terrain.tile(index);
            let (window, planes) = (Window::of(tile, terrain), flood.frontier.get(index));
            let mut lowest = &planes.unwrap_or(&unreached).0[VERTICAL];
            if !second.is_empty() {
                window.write::<R>(lowest, first);
                lowest = &unreached.0[VERTICAL];
            }
            for (costs, row) in lowest.iter().zip(&mut rows.0) {
                R::load(costs).min(infinite).store(row);
            }
            if let Some(planes) = planes {
                R::lower_to_transpose(&mut rows.0, &planes.0[HORIZONTAL], C::ZERO);
                for row in &rows.0 {
                    let costs = R::load(row);
                    dearest = dearest.max(costs.xor(costs.infinite_where_equal(infinite)));
                }
            }
            window.write::<R>(&rows.0, if second.is_empty() { first } else { second });
        }
        C::INFINITE.wide() - infinite.sub(dearest).least().wide()
    }
}
