//! The kernel for eight headings with turning costs.
//!
//! Axes do not suffice here, since a turn of 45° and one of 135° join the same two axes. So a tile
//! holds a plane for each heading, all by rows. A turn costs in proportion to its angle, and so is
//! a few minimums between the same row of the planes. Diagonal prices need 32-bit lanes, and the
//! price of a turn must be even.

mod borders;
mod export;
mod relax;
mod trace;
mod visit;

use std::ops::Range;

pub(super) use borders::CompassBorders;

use super::bound::Bound;
use super::{Aligned, Line, Side, Terrain, TileFlood, TileKernel, TilePos, TileSearch};
use crate::search::Direction;
use crate::search::vector::{Cost, LANES, Square};
use crate::{Heading, Pos, Result};
use relax::Relaxer;
use visit::CompassVisit;

/// Costs by heading, row and column.
type Planes = [Square<u32>; 8];

/// The costs along one side, for three neighbouring headings.
type Rim = [Line<u32>; 3];

const NO_RIM: Rim = [[u32::INFINITE; LANES]; 3];

/// The costs of one tile. Its rims are copies, so that neighbours need not gather columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct CompassCosts {
    planes: Planes,
    /// By side, the headings that lead out.
    leaving: [Rim; 4],
    /// By side, the headings that lead in.
    entering: [Rim; 4],
}

static UNREACHED: CompassCosts = CompassCosts {
    planes: [[[u32::INFINITE; LANES]; LANES]; 8],
    leaving: [NO_RIM; 4],
    entering: [NO_RIM; 4],
};

#[derive(Default)]
pub(crate) struct Compass;

impl TileKernel for Compass {
    type Cost = u32;
    type Costs = CompassCosts;
    /// None is any heading.
    type Way = Option<Heading>;
    /// A backward search has every heading reversed.
    type Options<'a> = Direction;
    const UNREACHED: CompassCosts = UNREACHED;

    #[inline]
    fn cost(costs: &CompassCosts, Pos { x, y }: Pos, heading: Option<Heading>) -> u32 {
        let planes = costs.planes[planes_of(heading)].iter();
        planes.fold(u32::INFINITE, |least, plane| least.min(plane[y as usize][x as usize]))
    }

    fn lower(costs: &mut CompassCosts, Pos { x, y }: Pos, heading: Option<Heading>, cost: u32) {
        for plane in &mut costs.planes[planes_of(heading)] {
            plane[y as usize][x as usize] = cost.min(plane[y as usize][x as usize]);
        }
    }

    /// One heading is enough to tell, since the others cost at most a half turn more.
    fn dearest(costs: &CompassCosts, dearest_move: u64) -> u64 {
        u32::greatest_finite(costs.planes[0].as_flattened()).map_or(0, u64::from) + 3 * dearest_move
    }

    fn reset(&mut self, _: &[u32], _: &Terrain) -> Result<()> {
        Ok(())
    }

    fn visit(
        flood: &mut TileFlood<Self>,
        search: &TileSearch<'_, Self>,
        tile: TilePos,
        _: u64,
        bound: Option<&Bound<'_, u32>>,
    ) -> Result<impl Iterator<Item = (Side, u64)> + use<>> {
        let TileSearch { terrain, ref prices, options: direction, width, interrupt, .. } = *search;
        let mut beyond = Aligned([[NO_RIM; 2]; 4]);
        for side in Side::ALL {
            if terrain.is_inner_side(tile, side)
                && let Some(costs) = flood.frontier.get(terrain.beyond(tile, side))
            {
                let back = side.opposite().0;
                beyond.0[side.0] = [costs.leaving[back], costs.entering[back]];
            }
        }
        let backward = direction == Direction::Backward;
        let relaxer = Relaxer { ground: terrain.ground(tile), prices, backward };
        let costs = flood.claim(tile, interrupt)?;
        let keys =
            width.run(CompassVisit { terrain, tile, relaxer, costs, beyond: &beyond, bound });
        Ok(Side::ALL.into_iter().zip(keys).filter_map(|(side, key)| Some((side, key?.into()))))
    }
}

#[inline]
fn planes_of(heading: Option<Heading>) -> Range<usize> {
    heading.map_or(0..8, |heading| heading as usize..heading as usize + 1)
}

/// The headings that cross `side` on the way out.
#[inline(always)]
fn headings_out(side: Side) -> [usize; 3] {
    let straight = Heading::N as usize + 16 - 2 * side.0;
    [(straight - 1) % 8, straight % 8, (straight + 1) % 8]
}
