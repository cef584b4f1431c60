//! One visit to a tile: take in its borders, relax it, and write back those that improved.

use super::{AxisSearch, Planes, relax};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{Borders, Side, TilePos, TileTerrain};
use crate::search::vector::{Cost, Kernel, Row};

pub(super) struct AxisVisit<'a, 's, C: Cost> {
    pub(super) search: &'a AxisSearch<'s, C>,
    pub(super) tile: TilePos,
    pub(super) ground: TileTerrain<'a>,
    pub(super) planes: &'a mut Planes<C>,
    pub(super) borders: &'a mut [Borders<C>],
    pub(super) is_new: bool,
    pub(super) is_seeded: bool,
    pub(super) bound: Option<&'a Bound<'a, C>>,
    pub(super) keys: &'a mut [u64; 4],
}

impl<C: Cost> Kernel<C> for AxisVisit<'_, '_, C> {
    /// A bit for each side that improved.
    type Output = u32;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> u32 {
        // Diagonal prices never fit 16 bits, so that code is left out.
        if size_of::<C>() > 2 && self.search.prices.diagonal.is_some() {
            self.run_with::<R, true>()
        } else {
            self.run_with::<R, false>()
        }
    }
}

impl<C: Cost> AxisVisit<'_, '_, C> {
    #[inline(always)]
    fn run_with<R: Row<Cost = C>, const DIAGONAL: bool>(self) -> u32 {
        let Self { search, tile, planes, borders, .. } = self;
        let terrain = search.terrain;
        let infinite = R::opaque_infinite();
        if self.is_new {
            for line in planes.0.as_flattened_mut() {
                infinite.store(line);
            }
        }
        if let Some(bound) = self.bound {
            bound.prefetch(terrain, tile);
        }
        let mut offered = [infinite; 4];
        let mut unswept = [self.is_seeded; 2];
        for side in Side::ALL {
            let line = &mut planes.0[side.axis()][side.line()];
            offered[side.0] = R::load(&borders[terrain.border_owner(tile, side)].0[side.axis()]);
            let gain = R::load(line).sub(offered[side.0]);
            unswept[side.axis()] |= !gain.is_zero();
            R::load(line).min(offered[side.0]).store(line);
        }

        relax::<R, DIAGONAL>(
            planes,
            self.ground,
            &search.prices,
            unswept,
            search.options.is_backward,
        );

        let mut improved = 0;
        for side in Side::ALL {
            let line = R::load(&planes.0[side.axis()][side.line()]);
            improved |= u32::from(!line.xor(offered[side.0]).is_zero()) << side.0;
        }
        improved &= terrain.inner_sides(tile);
        let mut remaining = improved;
        while remaining != 0 {
            let side = Side(remaining.trailing_zeros() as usize & 3);
            remaining &= remaining - 1;
            let owner = terrain.border_owner(tile, side);
            let border = &mut borders[owner].0[side.axis()];
            let line = R::load(&planes.0[side.axis()][side.line()]);
            let mut keys = line.or(line.infinite_where_equal(R::load(border)));
            line.store(border);
            if let Some(bound) = self.bound {
                keys = keys.add(bound.along::<R, DIAGONAL>(tile, side, owner));
            }
            self.keys[side.0] = keys.least().into();
        }
        improved
    }
}
