//! The kernel for moves that differ by direction, heading or place.
//!
//! A tile holds a plane of costs for each heading, and nothing is taken to be symmetric: each plane
//! has its own masks for driving forward and for backing, and each turn has a mask too. A cost is
//! that of facing the plane's way with the cell's turn already paid. Only what has just *arrived* by
//! a move may turn, so turns never chain.
//!
//! East and west are kept by columns and the other planes by rows, so every drive is a sweep.

mod border;
mod drive;
mod export;
mod landmarks;
mod lattice;
mod relax;
mod settle;
mod trace;
mod visit;

use std::collections::HashMap;

pub(crate) use landmarks::DirectedLandmarks;
pub(crate) use lattice::{Lattice, MoveWeights, TileMoves};
pub(crate) use settle::Aim;
pub(crate) use trace::Stride;

use super::bound::Bound;
use super::{
    Prices, Side, State, Terrain, TileFlood, TileKernel, TilePos, TileSearch, axis_of,
    line_and_lane,
};
use crate::grid::set_bits;
use crate::search::Direction;
use crate::search::vector::{Cost, LANES, Square, Width};
use crate::{Heading, Interrupt, Pos, Result};
use landmarks::DirectedGuide;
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

/// All of a search but its seeds and its aim.
#[derive(Clone, Copy)]
pub(crate) struct PlaneRules<'a> {
    /// Only for the layout of its tiles.
    pub(crate) terrain: &'a Terrain,
    pub(crate) lattice: &'a Lattice,
    pub(crate) tariff: Tariff,
    /// No progress is cheaper than this, short of a hop.
    pub(crate) least: Prices,
    /// No move and the turn after it are dearer.
    pub(crate) dearest_move: u64,
    pub(crate) direction: Direction,
    pub(crate) may_back: bool,
    /// Whether a route can gain by going back the way it came, to turn twice. Where some turns
    /// are barred it always can, to turn somewhere else.
    pub(crate) may_double_back: bool,
    /// The states that the moves which no tile holds lead to from this one, with what they cost.
    pub(crate) hops: &'a (dyn Fn(Pos, Heading, Direction) -> Vec<Pose> + Sync),
    pub(crate) width: Width,
    pub(crate) interrupt: &'a Interrupt,
}

impl PlaneRules<'_> {
    fn search<'a, C: Cost, const N: usize>(
        &'a self,
        seeds: &'a [Pose],
        guide: Option<&'a DirectedGuide<'a, C>>,
    ) -> TileSearch<'a, Planes<C, N>> {
        let Self { terrain, least: prices, width, interrupt, .. } = *self;
        TileSearch { terrain, prices, seeds, options: (self, guide), width, interrupt }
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
pub(crate) struct Planes<C: Cost, const N: usize> {
    /// The last hop that lowered a state: the cost that it gave, and where it came from.
    hopped: HashMap<(Pos, Heading), Pose>,
    /// For a look from the far end.
    probe: Option<Box<TileFlood<Self>>>,
}

impl<C: Cost, const N: usize> TileKernel for Planes<C, N> {
    type Cost = C;
    type Costs = PlaneCosts<C, N>;
    type Way = Heading;
    type Options<'a> = (&'a PlaneRules<'a>, Option<&'a DirectedGuide<'a, C>>);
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
        _: u64,
        bound: Option<&Bound<'_, C>>,
    ) -> Result<impl Iterator<Item = (Side, u64)> + use<C, N>> {
        let TileSearch { terrain, options: (rules, guide), width, interrupt, .. } = *search;
        let frontier = &mut flood.frontier;
        if let Some(next) = frontier.peek() {
            rules.lattice.prefetch(next);
        }
        let (_, is_new) = frontier.claim(tile, || Self::UNREACHED, interrupt)?;
        let (costs, beyond) = frontier.get_with_neighbours(terrain, tile);
        let mut keys = [0; 4];
        let gains = width.run(PlaneVisit {
            tile,
            rules,
            costs,
            is_new,
            beyond,
            bound,
            guide,
            keys: &mut keys,
        });
        for &cell in rules.lattice.hop_cells(tile) {
            flood.hop_from(cell, rules)?;
        }
        Ok(set_bits(gains.into()).map(move |side| (Side(side as usize), keys[side as usize & 3])))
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
