//! Copies the costs of a filled flood into ordinary tables.

use std::array;

use super::{Compass, UNREACHED, planes_of};
use crate::Heading;
use crate::search::tiles::{PITCH, Terrain, TileFlood};
use crate::search::vector::LANES;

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
}
