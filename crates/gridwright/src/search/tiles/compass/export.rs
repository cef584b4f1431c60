//! Copies the costs of a filled flood into ordinary tables.

use std::array;

use super::{Compass, UNREACHED, planes_of};
use crate::search::tiles::{Line, PITCH, Terrain, TileFlood, TileKernel};
use crate::search::vector::{Cost, LANES};
use crate::{Heading, Pos};

impl TileFlood<Compass> {
    /// Writes the costs of a filled flood to `table`, row by row: at `heading`, or else the least.
    pub(crate) fn export(&self, terrain: &Terrain, heading: Option<Heading>, table: &mut [u32]) {
        let (width, height) = (terrain.width as usize, terrain.height as usize);
        for tile in (0..terrain.len()).map(|index| terrain.tile(index)) {
            let planes =
                &self.frontier.get(tile.index).unwrap_or(&UNREACHED).planes[planes_of(heading)];
            let (x, y) = (tile.origin.x as usize, tile.origin.y as usize);
            for row in 0..=PITCH.min(height - y - 1) {
                // Costs are below 2³¹, and the signed minimum has more ways to be vectorised.
                let least = planes.iter().fold([i32::MAX; LANES], |least, plane| {
                    array::from_fn(|lane| least[lane].min(plane[row][lane] as i32))
                });
                let out = &mut table[(y + row) * width + x..][..LANES.min(width - x)];
                out.iter_mut().zip(least).for_each(|(out, cost)| *out = cost as u32);
            }
        }
    }

    /// Writes the costs of a filled flood at each border cell's best heading, by tile and axis.
    pub(in crate::search::tiles) fn copy_borders<C: Cost>(
        &self,
        terrain: &Terrain,
        borders: &mut [[Line<C>; 2]],
    ) {
        for (tile, borders) in (0..terrain.len()).zip(borders) {
            let costs = self.frontier.get(tile).unwrap_or(&UNREACHED);
            let best =
                |x, y| C::saturate(Compass::cost(costs, Pos::new(x as u32, y as u32), None).into());
            *borders = [array::from_fn(|x| best(x, 0)), array::from_fn(|y| best(0, y))];
        }
    }
}
