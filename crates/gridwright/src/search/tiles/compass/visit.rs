//! One visit to a tile: take in its neighbours' rims, relax it, and see which neighbours gain.

use super::relax::{DOWN, Relaxer, UP};
use super::{CompassCosts, Planes, Rim, headings_out};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{Aligned, Side, Terrain, TilePos, VERTICAL};
use crate::search::vector::{Cost, Kernel, LANES, Row};

pub(super) struct CompassVisit<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) tile: TilePos,
    pub(super) relaxer: Relaxer<'a>,
    pub(super) costs: &'a mut CompassCosts,
    /// By side, the neighbour's rims that lead here and those that lead on from here.
    pub(super) beyond: &'a Aligned<[[Rim; 2]; 4]>,
    pub(super) bound: Option<&'a Bound<'a, u32>>,
}

impl Kernel<u32> for CompassVisit<'_> {
    /// By side, the key for the neighbour, if it gains.
    type Output = [Option<u32>; 4];

    #[inline(always)]
    fn run<R: Row<Cost = u32>>(self) -> Self::Output {
        let Self { terrain, tile, costs, .. } = self;
        let mut first_pass = DOWN;
        for side in Side::ALL {
            let offered = &self.beyond.0[side.0][0];
            if least_gainer::<R>(offered, &costs.entering[side.0]).least() < u32::INFINITE {
                take_in(&mut costs.planes, side, offered);
                if side.0 == Side::BOTTOM.0 {
                    first_pass = UP;
                }
            }
        }

        self.relaxer.relax::<R>(&mut costs.planes, first_pass);

        let mut keys = [None; 4];
        for side in Side::ALL {
            if !terrain.is_inner_side(tile, side) {
                continue;
            }
            copy_rim(&mut costs.leaving[side.0], &costs.planes, side, side);
            copy_rim(&mut costs.entering[side.0], &costs.planes, side, side.opposite());
        }
        for side in Side::ALL {
            let mut gainers = least_gainer::<R>(&costs.leaving[side.0], &self.beyond.0[side.0][1]);
            if gainers.least() < u32::INFINITE {
                if let Some(bound) = self.bound {
                    let owner = terrain.border_owner(tile, side);
                    gainers = gainers.add(bound.along::<R, true>(tile, side, owner));
                }
                keys[side.0] = Some(gainers.least().min(u32::INFINITE));
            }
        }
        keys
    }
}

/// In each lane, the least cost in `offered` that is below the one in `known`; else infinite.
#[inline(always)]
fn least_gainer<R: Row<Cost = u32>>(offered: &Rim, known: &Rim) -> R {
    let mut least = R::splat(u32::INFINITE);
    for heading in 0..3 {
        let offered = R::load(&offered[heading]);
        let no_gain = offered.max(R::load(&known[heading])).infinite_where_equal(offered);
        least = least.min(offered.or(no_gain));
    }
    least
}

#[inline(always)]
fn take_in(planes: &mut Planes, side: Side, offered: &Rim) {
    for (heading, line) in headings_out(side.opposite()).into_iter().zip(offered) {
        let plane = &mut planes[heading];
        if side.axis() == VERTICAL {
            for lane in 0..LANES {
                plane[side.line()][lane] = plane[side.line()][lane].min(line[lane]);
            }
        } else {
            for lane in 0..LANES {
                plane[lane][side.line()] = plane[lane][side.line()].min(line[lane]);
            }
        }
    }
}

/// Copies the costs along `side` for the headings that lead toward the side `toward`.
#[inline(always)]
fn copy_rim(rim: &mut Rim, planes: &Planes, side: Side, toward: Side) {
    for (heading, line) in headings_out(toward).into_iter().zip(rim) {
        if side.axis() == VERTICAL {
            *line = planes[heading][side.line()];
        } else {
            for lane in 0..LANES {
                line[lane] = planes[heading][lane][side.line()];
            }
        }
    }
}
