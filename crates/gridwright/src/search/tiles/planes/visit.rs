//! One visit to a tile: take in its neighbours' borders, relax it, and see which neighbours gain.
//!
//! A border passes on only the planes in which a move can cross it. A move along it lies in both
//! tiles, so either may make it, and a cost on a border is the least that any tile has.

use super::relax::relax;
use super::{PlaneRules, headings};
use crate::Heading;
use crate::grid::set_bits;
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{Line, Side, Terrain, TilePos, axis_of};
use crate::search::vector::{Cost, Kernel, LANES, Row, Square};

pub(super) struct PlaneVisit<'a, C> {
    pub(super) terrain: &'a Terrain,
    pub(super) tile: TilePos,
    pub(super) rules: &'a PlaneRules<'a>,
    pub(super) planes: &'a mut [Square<C>],
    pub(super) unswept: u32,
    /// By side, the planes of the neighbour if it has been visited.
    pub(super) beyond: [Option<&'a [Square<C>]>; 4],
    pub(super) bound: Option<&'a Bound<'a, C>>,
}

impl<C: Cost> Kernel<C> for PlaneVisit<'_, C> {
    /// By side, the key for the neighbour, if it gains.
    type Output = [Option<u32>; 4];

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> Self::Output {
        let Self { terrain, tile, rules, planes, mut unswept, beyond, bound } = self;
        let (headings, infinite) = (headings(planes.len()), R::opaque_infinite());
        for side in Side::ALL {
            let Some(theirs) = beyond[side.0] else { continue };
            for plane in set_bits(crossing(side.opposite(), rules, planes.len())) {
                let (plane, heading) = (plane as usize, headings[plane as usize]);
                let known = edge::<R>(&planes[plane], heading, side);
                let least = known.min(edge(&theirs[plane], heading, side.opposite()));
                unswept |= u32::from(!known.xor(least).is_zero()) << plane;
                set_edge(&mut planes[plane], heading, side, least);
            }
        }

        relax::<R>(planes, unswept, rules, tile);

        let mut keys = [None; 4];
        for side in Side::ALL {
            if terrain.inner_sides(tile) >> side.0 & 1 == 0 {
                continue;
            }
            let mut gainers = infinite;
            for plane in set_bits(crossing(side, rules, planes.len())) {
                let (plane, heading) = (plane as usize, headings[plane as usize]);
                let mut offered = edge::<R>(&planes[plane], heading, side);
                if let Some(theirs) = beyond[side.0] {
                    let known = edge(&theirs[plane], heading, side.opposite());
                    offered = offered.or(offered.max(known).infinite_where_equal(offered));
                }
                gainers = gainers.min(offered);
            }
            if !gainers.xor(infinite).is_zero() {
                if let Some(bound) = bound {
                    let owner = terrain.border_owner(tile, side);
                    gainers = gainers.add(match planes.len() {
                        8 => bound.along::<R, true>(tile, side, owner),
                        _ => bound.along::<R, false>(tile, side, owner),
                    });
                }
                keys[side.0] = Some(gainers.least().min(C::INFINITE).into());
            }
        }
        keys
    }
}

/// A bit for each of `count` planes in which the search can cross `side` on its way out.
#[inline(always)]
fn crossing(side: Side, rules: &PlaneRules<'_>, count: usize) -> u64 {
    let out = rules.direction.along(Heading::FOUR[(4 - side.0) % 4]) as u32;
    match (count, rules.may_back) {
        (8, false) => 0b1000_0011u8.rotate_left(out).into(),
        (8, true) => 0b1011_1011u8.rotate_left(out).into(),
        (_, false) => 1 << (out / 2),
        (_, true) => 0b101 << (out / 2 % 2),
    }
}

/// The costs along `side`. Only a diagonal plane has to gather them.
#[inline(always)]
fn edge<R: Row>(plane: &Square<R::Cost>, heading: Heading, side: Side) -> R {
    if axis_of(heading) == side.axis() {
        return R::load(&plane[side.line()]);
    }
    R::load(&plane.each_ref().map(|row| row[side.line()]))
}

#[inline(always)]
fn set_edge<R: Row>(plane: &mut Square<R::Cost>, heading: Heading, side: Side, costs: R) {
    if axis_of(heading) == side.axis() {
        return costs.store(&mut plane[side.line()]);
    }
    let mut column: Line<R::Cost> = [Cost::ZERO; LANES];
    costs.store(&mut column);
    for (row, cost) in plane.iter_mut().zip(column) {
        row[side.line()] = cost;
    }
}
