//! A flood that keeps only the costs on borders, which take a sixth of the memory.
//!
//! Its neighbours' rims and the seed imply all else, so a tile that was forgotten is worked out afresh.

use std::array;

use super::{Compass, CompassCosts, CompassVisit, NO_RIM, Relaxer, Rim, UNREACHED};
use crate::search::tiles::frontier::{Frontier, SEEDED};
use crate::search::tiles::recent::Recent;
use crate::search::tiles::{Aligned, Line, Side, TileKernel, TileSearch};
use crate::search::vector::{Cost, LANES};
use crate::{Pos, Result};

#[derive(Clone, Copy)]
struct Outline {
    /// By side, the headings that lead out and those that lead in.
    rims: [[Rim; 2]; 4],
    /// The top and the left side, at each cell's best heading.
    best: [Line<u32>; 2],
}

const NO_OUTLINE: Outline = Outline { rims: [[NO_RIM; 2]; 4], best: [[u32::INFINITE; LANES]; 2] };

#[derive(Default)]
pub(in crate::search::tiles) struct CompassBorders {
    frontier: Frontier<Outline, u32>,
    recent: Recent<CompassCosts>,
}

impl CompassBorders {
    pub(in crate::search::tiles) const BYTES_PER_TILE: usize = size_of::<Outline>();

    /// The least costs of a forward search, by the tile that owns the border.
    pub(in crate::search::tiles) fn fill(
        &mut self,
        search: &TileSearch<'_, Compass>,
    ) -> Result<impl Iterator<Item = [Line<u32>; 2]> + use<'_>> {
        let (Self { frontier, recent }, TileSearch { terrain, prices, .. }) = (self, search);
        frontier.reset(terrain)?;
        recent.reset(terrain, UNREACHED)?;
        for (tile, _) in search.seeds.iter().flat_map(|seed| terrain.tiles_with(seed.cell)) {
            frontier.push(tile.index, SEEDED, 0);
        }
        while let Some((tile, _)) = frontier.pop(terrain) {
            let (costs, is_forgotten) = recent.claim(tile);
            if is_forgotten {
                *costs = UNREACHED;
            }
            for seed in search.seeds {
                let cost = u32::saturate(seed.cost);
                tile.local(seed.cell)
                    .inspect(|&local| Compass::lower(costs, local, seed.way, cost));
            }
            let beyond = &Aligned(Side::ALL.map(|side| {
                let neighbour =
                    terrain.is_inner_side(tile, side).then(|| terrain.beyond(tile, side));
                let outline = neighbour.and_then(|tile| frontier.get(tile));
                outline.unwrap_or(&NO_OUTLINE).rims[side.opposite().0]
            }));
            let relaxer = Relaxer { ground: terrain.ground(tile), prices, backward: false };
            let visit = CompassVisit { terrain, tile, relaxer, costs, beyond, bound: None };
            for (side, key) in Side::ALL.into_iter().zip(search.width.run(visit)) {
                key.inspect(|&key| frontier.push(terrain.beyond(tile, side), key.into(), 0));
            }
            let best = |x, y| Compass::cost(costs, Pos::new(x as u32, y as u32), None);
            *frontier.claim(tile, || NO_OUTLINE, search.interrupt)?.0 = Outline {
                rims: array::from_fn(|side| [costs.leaving[side], costs.entering[side]]),
                best: [array::from_fn(|x| best(x, 0)), array::from_fn(|y| best(0, y))],
            };
        }
        Ok((0..terrain.len()).map(|tile| frontier.get(tile).unwrap_or(&NO_OUTLINE).best))
    }
}
