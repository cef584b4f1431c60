//! A tile's place in an ordinary table, which is stored row by row.

use crate::search::tiles::{Terrain, TilePos};
use crate::search::vector::{LANES, Row, Square};

#[derive(Clone, Copy)]
pub(super) struct Window {
    first: usize,
    stride: usize,
    /// Fewer than sixteen at the map's right and bottom edges.
    rows: usize,
    columns: usize,
}

impl Window {
    #[inline(always)]
    pub(super) fn of(tile: TilePos, terrain: &Terrain) -> Self {
        let (x, y, stride) =
            (tile.origin.x as usize, tile.origin.y as usize, terrain.width as usize);
        let (rows, columns) = (LANES.min(terrain.height as usize - y), LANES.min(stride - x));
        Self { first: y * stride + x, stride, rows, columns }
    }

    /// Leaves the part of `rows` that is off the map as it is.
    #[inline(always)]
    pub(super) fn read<R: Row>(self, table: &[R::Cost], rows: &mut Square<R::Cost>) {
        for row in 0..self.rows {
            let costs = &table[self.first + row * self.stride..][..self.columns];
            match costs.first_chunk::<LANES>() {
                Some(whole) => R::load(whole).store(&mut rows[row]),
                None => rows[row][..self.columns].copy_from_slice(costs),
            }
        }
    }

    #[inline(always)]
    pub(super) fn write<R: Row>(self, rows: &Square<R::Cost>, table: &mut [R::Cost]) {
        if (self.rows, self.columns) == (LANES, LANES) {
            for row in 0..LANES {
                if let Some(whole) =
                    table[self.first + row * self.stride..].first_chunk_mut::<LANES>()
                {
                    R::load(&rows[row]).store(whole);
                }
            }
            return;
        }
        for row in 0..self.rows {
            let costs = &mut table[self.first + row * self.stride..][..self.columns];
            costs.copy_from_slice(&rows[row][..self.columns]);
        }
    }
}
