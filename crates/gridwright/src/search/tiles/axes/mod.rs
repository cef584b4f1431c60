//! The kernel for four headings, and for eight while turning is free.
//!
//! A state is a cell and an axis. Axes can stand for headings because a cheapest route never
//! doubles back, once its two ends are handled apart. A tile holds a plane of costs for each axis:
//! the vertical one by rows and the horizontal one by columns. Moving is then a sweep over the
//! lines of a plane, and turning is a transpose into the other plane.

mod borders;
mod export;
mod facing;
mod fees;
mod relax;
mod ties;
mod trace;
mod visit;
mod window;

pub(super) use borders::AxisBorders;
pub(crate) use facing::MoveOn;
pub(super) use relax::relax;

use super::bound::Bound;
use super::frontier::SEEDED;
use super::terrain::set_open;
use super::{
    Aligned, Borders, Line, Side, State, Terrain, TileFlood, TileKernel, TilePos, TileSearch,
    line_and_lane,
};
use crate::grid::set_bits;
use crate::search::memory::resize_or_refuse;
use crate::search::vector::{Cost, LANES, Square, prefetch};
use crate::{Pos, Result};
use visit::AxisVisit;

/// The costs of one tile, by axis, line and lane.
type Planes<C> = Aligned<[Square<C>; 2]>;

/// A cell and an axis, with a cost.
pub(crate) type AxisState = State<usize>;

type AxisSearch<'a, C> = TileSearch<'a, Axes<C>>;

#[derive(Clone, Copy, Default)]
pub(crate) struct AxisOptions {
    /// Cells to treat as walls.
    pub(crate) closed: [Option<Pos>; 2],
    /// Whether a move pays for the cell that it leaves. Only a field with diagonals may ask that.
    pub(crate) is_backward: bool,
}

#[derive(Default)]
pub(crate) struct Axes<C> {
    borders: Vec<Borders<C>>,
    /// Of the terrain that was last searched.
    columns: usize,
}

impl<C: Cost> Axes<C> {
    /// The costs on one side of a tile, for states that cross it.
    #[inline(always)]
    pub(super) fn border(&self, terrain: &Terrain, tile: TilePos, side: Side) -> &Line<C> {
        &self.borders[terrain.border_owner(tile, side)].0[side.axis()]
    }
}

impl<C: Cost> TileKernel for Axes<C> {
    type Cost = C;
    type Costs = Planes<C>;
    type Way = usize;
    type Options<'a> = AxisOptions;
    const UNREACHED: Planes<C> = Aligned([[[C::INFINITE; LANES]; LANES]; 2]);
    const VISITS_TO_PLACE: u64 = 24;

    #[inline]
    fn cost(planes: &Planes<C>, local: Pos, axis: usize) -> C {
        let (line, lane) = line_and_lane(local, axis);
        planes.0[axis][line][lane]
    }

    fn lower(planes: &mut Planes<C>, local: Pos, axis: usize, cost: C) {
        let (line, lane) = line_and_lane(local, axis);
        planes.0[axis][line][lane] = cost.min(planes.0[axis][line][lane]);
    }

    fn dearest(planes: &Planes<C>, _: u64) -> u64 {
        C::greatest_finite(planes.0.as_flattened().as_flattened()).map_or(0, C::wide)
    }

    fn reset(&mut self, visited: &[u32], terrain: &Terrain) -> Result<()> {
        let unreached = [C::INFINITE; LANES];
        for tile in visited.iter().map(|&tile| tile as usize) {
            self.borders[tile].0 = [unreached; 2];
            self.borders[tile + self.columns].0[0] = unreached;
            self.borders[tile + 1].0[1] = unreached;
        }
        let owners = terrain.border_owners().max(self.borders.len());
        resize_or_refuse(&mut self.borders, owners, Aligned([unreached; 2]))?;
        self.columns = terrain.columns;
        Ok(())
    }

    #[inline(always)]
    fn visit(
        flood: &mut TileFlood<Self>,
        search: &TileSearch<'_, Self>,
        tile: TilePos,
        key: u64,
        bound: Option<&Bound<'_, C>>,
    ) -> Result<impl Iterator<Item = (Side, u64)> + use<C>> {
        let TileFlood { frontier, kernel: Self { borders, columns } } = flood;
        if let Some(next) = frontier.peek() {
            prefetch(&borders[next]);
            prefetch(&borders[next + 1]);
            prefetch(&borders[next + *columns]);
            search.terrain.prefetch(next);
            frontier.prefetch(next);
        }
        let (planes, is_new) = frontier.claim(tile, || Self::UNREACHED, search.interrupt)?;
        let mut ground = search.terrain.ground(tile);
        let closed = || search.options.closed.iter().flatten().filter_map(|&cell| tile.local(cell));
        let mut patched;
        if closed().next().is_some() {
            patched = *ground.masks;
            closed().for_each(|local| set_open(&mut patched, local, false));
            ground.masks = &patched;
        }
        let (is_seeded, mut found) = (key == SEEDED, [0; 4]);
        let keys = &mut found;
        let visit =
            AxisVisit { search, tile, ground, planes, borders, is_new, is_seeded, bound, keys };
        let improved = set_bits(search.width.run(visit).into());
        Ok(improved.map(move |side| (Side(side as usize), found[side as usize & 3])))
    }
}
