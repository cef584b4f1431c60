//! A flood that keeps only the costs on borders, which take a sixteenth of the memory.
//!
//! The borders and the seed imply all else, so a tile that was forgotten is worked out afresh.

use super::{Axes, AxisSearch, AxisVisit, Planes};
use crate::Result;
use crate::grid::set_bits;
use crate::search::resize_or_refuse;
use crate::search::tiles::frontier::{Frontier, SEEDED};
use crate::search::tiles::recent::Recent;
use crate::search::tiles::{Aligned, Borders, Side, TileKernel};
use crate::search::vector::{Cost, LANES};

#[derive(Default)]
pub(in crate::search::tiles) struct AxisBorders<C: Cost> {
    frontier: Frontier<(), C>,
    recent: Recent<Planes<C>>,
    borders: Vec<Borders<C>>,
}

impl<C: Cost> AxisBorders<C> {
    /// The least costs, by the tile that owns the border. No cell may be closed.
    pub(in crate::search::tiles) fn fill(
        &mut self,
        search: &AxisSearch<'_, C>,
    ) -> Result<&[Borders<C>]> {
        let (Self { frontier, recent, borders }, terrain) = (self, search.terrain);
        frontier.reset(terrain)?;
        recent.reset(terrain, Axes::UNREACHED)?;
        borders.clear();
        resize_or_refuse(borders, terrain.border_owners(), Aligned([[C::INFINITE; LANES]; 2]))?;
        for (tile, _) in search.seeds.iter().flat_map(|seed| terrain.tiles_with(seed.cell)) {
            frontier.push(tile.index, SEEDED, 0);
        }
        while let Some((tile, key)) = frontier.pop(terrain) {
            frontier.claim(tile, || (), search.interrupt)?;
            let (ground, is_seeded) = (terrain.ground(tile), key == SEEDED);
            let (planes, is_forgotten) = recent.claim(tile);
            if is_seeded {
                *planes = Axes::UNREACHED;
                for seed in search.seeds {
                    let cost = C::saturate(seed.cost);
                    tile.local(seed.cell)
                        .inspect(|&local| Axes::lower(planes, local, seed.way, cost));
                }
            }
            let (is_new, bound, keys) = (is_forgotten && !is_seeded, None, &mut [0; 4]);
            let visit =
                AxisVisit { search, tile, ground, planes, borders, is_new, is_seeded, bound, keys };
            for side in set_bits(search.width.run(visit).into()).map(|side| Side(side as usize)) {
                frontier.push(terrain.beyond(tile, side), keys[side.0], 0);
            }
        }
        Ok(borders)
    }
}
