//! The kernel for moves that differ by direction, heading or place.
//!
//! A tile holds a plane of costs for each heading, and nothing is taken to be symmetric: each plane
//! has its own masks for driving forward and for backing, and each turn has a mask too. A cost is
//! that of facing the plane's way with the cell's turn already paid. Only what has just *arrived* by
//! a move may turn, so turns never chain.
//!
//! East and west are kept by columns and the other planes by rows, so every drive is a sweep.

mod export;
mod lattice;
mod relax;
mod trace;
mod visit;

use std::collections::HashMap;
use std::marker::PhantomData;

pub(crate) use lattice::{Lattice, TileMoves};
pub(crate) use trace::Stride;

use super::bound::Bound;
use super::{
    Side, State, Terrain, TileFlood, TileKernel, TilePos, TileSearch, axis_of, line_and_lane,
};
use crate::search::Direction;
use crate::search::vector::{Cost, LANES, Square};
use crate::{Heading, Pos, Result};
use visit::PlaneVisit;

/// A cell and a heading, with a cost.
pub(crate) type Pose = State<Heading>;

/// What moves cost, in whole units. Whatever is forbidden costs
/// [`FORBIDDEN`](crate::search::FORBIDDEN).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tariff {
    /// For a move of weight 1: forward or backing, and then straight or diagonal.
    pub(crate) drives: [[u64; 2]; 2],
    /// By the eighths of a circle, the short way round.
    pub(crate) turns: [u64; 5],
}

impl Tariff {
    #[inline(always)]
    fn turn(&self, from: Heading, to: Heading) -> u64 {
        self.turns[from.eighths_to(to).min(to.eighths_to(from))]
    }
}

/// A search's rules. Its [`TileSearch::prices`] are only the least that progress can cost.
pub(crate) struct PlaneRules<'a> {
    pub(crate) lattice: &'a Lattice,
    pub(crate) tariff: Tariff,
    pub(crate) direction: Direction,
    pub(crate) may_back: bool,
    /// Whether a route can gain by going back the way it came, to turn somewhere else or twice.
    pub(crate) may_double_back: bool,
    /// The states that the moves which no tile holds lead to from this one, with what they cost.
    pub(crate) hops: &'a dyn Fn(Pos, Heading) -> Vec<Pose>,
}

impl PlaneRules<'_> {
    /// The direction of travel, forward and then backing if that is allowed.
    #[inline(always)]
    fn ways(&self, facing: Heading) -> impl Iterator<Item = Heading> + use<> {
        [facing, facing.opposite()].into_iter().take(1 + usize::from(self.may_back))
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct PlaneCosts<C, const N: usize> {
    planes: [Square<C>; N],
    /// A bit for each plane that has been lowered since it was swept.
    unswept: u32,
}

/// `N` is the number of headings.
#[derive(Default)]
pub(crate) struct Planes<C, const N: usize> {
    /// The last hop that lowered a state: the cost that it gave, and where it came from.
    hopped: HashMap<(Pos, Heading), Pose>,
    lanes: PhantomData<C>,
}

impl<C: Cost, const N: usize> TileKernel for Planes<C, N> {
    type Cost = C;
    type Costs = PlaneCosts<C, N>;
    type Way = Heading;
    type Options<'a> = &'a PlaneRules<'a>;
    const UNREACHED: Self::Costs =
        PlaneCosts { planes: [[[C::INFINITE; LANES]; LANES]; N], unswept: 0 };

    #[inline]
    fn cost(costs: &Self::Costs, local: Pos, heading: Heading) -> C {
        let (line, lane) = line_and_lane(local, axis_of(heading));
        costs.planes[plane_of(heading, N)][line][lane]
    }

    fn lower(costs: &mut Self::Costs, local: Pos, heading: Heading, cost: C) {
        let ((line, lane), plane) = (line_and_lane(local, axis_of(heading)), plane_of(heading, N));
        costs.planes[plane][line][lane] = cost.min(costs.planes[plane][line][lane]);
        costs.unswept |= 1 << plane;
    }

    fn dearest(costs: &Self::Costs, _: u64) -> u64 {
        C::greatest_finite(costs.planes.as_flattened().as_flattened()).map_or(0, C::wide)
    }

    fn reset(&mut self, _: &[u32], _: &Terrain) -> Result<()> {
        self.hopped.clear();
        Ok(())
    }

    #[inline]
    fn visit(
        flood: &mut TileFlood<Self>,
        search: &TileSearch<'_, Self>,
        tile: TilePos,
        _: u32,
        bound: Option<&Bound<'_, C>>,
    ) -> Result<impl Iterator<Item = (Side, u32)> + use<C, N>> {
        let TileSearch { terrain, options: rules, width, interrupt, .. } = *search;
        if let Some(next) = flood.frontier.peek() {
            rules.lattice.prefetch(next);
            flood.frontier.prefetch(next);
        }
        flood.claim(tile, interrupt)?;
        let is_inner = |side: Side| terrain.inner_sides(tile) >> side.0 & 1 == 1;
        let beyond = Side::ALL.map(|side| is_inner(side).then(|| terrain.beyond(tile, side)));
        let (costs, beyond) = flood.frontier.get_among(tile.index, beyond);
        let (planes, unswept) = (&mut costs.planes[..], std::mem::take(&mut costs.unswept));
        let beyond = beyond.map(|costs| costs.map(|costs| &costs.planes[..]));
        let keys = width.run(PlaneVisit { terrain, tile, rules, planes, unswept, beyond, bound });
        for &cell in rules.lattice.hop_cells(tile) {
            flood.hop_from(cell, search)?;
        }
        Ok(Side::ALL.into_iter().zip(keys).filter_map(|(side, key)| Some((side, key?))))
    }
}

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// Finds every cost below `ceiling`, or else those of `wanted`: for each, the least over its
    /// headings. No hop toward a lone `target` leaves less than the cost beside it to pay. Says
    /// whether the costs fit `C`, given that no move and turn cost more than `dearest_move`.
    pub(crate) fn settle(
        &mut self,
        search: &TileSearch<'_, Planes<C, N>>,
        wanted: &[(Pos, &[Heading])],
        target: Option<(Pos, u64)>,
        ceiling: u64,
        dearest_move: u64,
    ) -> Result<bool> {
        let bound =
            target.map(|(cell, by_hop)| Bound::new(cell, search.prices, None).at_most(by_hop));
        let dearest_wanted = |flood: &Self, tile: TilePos, _| {
            let cost = |&(cell, headings): &(Pos, &[Heading])| {
                headings
                    .iter()
                    .map(|&heading| flood.cost(search.terrain, cell, heading).wide())
                    .min()
            };
            let is_touched = wanted.iter().any(|&(cell, _)| tile.local(cell).is_some());
            is_touched.then(|| wanted.iter().filter_map(cost).max())?
        };
        let infinite = C::INFINITE.wide();
        let (limit, overflowed) =
            self.run(search, bound.as_ref(), ceiling.min(infinite), dearest_wanted)?;
        Ok(limit < infinite || !(overflowed || self.may_exceed(search, &[], dearest_move)))
    }

    fn hop_from(&mut self, cell: Pos, search: &TileSearch<'_, Planes<C, N>>) -> Result<()> {
        let TileSearch { terrain, options: rules, interrupt, .. } = *search;
        for &way in headings(N) {
            let so_far = self.cost(terrain, cell, way);
            if so_far == C::INFINITE {
                continue;
            }
            for far in (rules.hops)(cell, way) {
                let cost = C::saturate(so_far.wide() + far.cost);
                if cost < self.cost(terrain, far.cell, far.way) {
                    self.kernel
                        .hopped
                        .insert((far.cell, far.way), State { cell, way, cost: cost.wide() });
                    for (tile, local) in terrain.tiles_with(far.cell) {
                        Planes::lower(self.claim(tile, interrupt)?, local, far.way, cost);
                        self.frontier.push(tile.index, cost.into(), 0);
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn headings(count: usize) -> &'static [Heading] {
    if count == 8 { &Heading::EIGHT } else { &Heading::FOUR }
}

#[inline(always)]
fn plane_of(heading: Heading, count: usize) -> usize {
    heading as usize * count / 8
}
