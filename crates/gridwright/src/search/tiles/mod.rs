//! The tile kernels: relax whole tiles in vector registers, where a plain search queues states.
//!
//! A tile is 16 × 16 cells. [`axes`], [`compass`], [`planes`] and [`layers`] differ in the states
//! that they keep. Within a tile they use fast sweeping: Bellman–Ford, a whole line at a time and in turn each way.
//!
//! Neighbouring tiles overlap by one line, their border. Every move, a diagonal one too, lies
//! within some tile, so all that tiles tell each other is the costs on their borders.

pub(crate) mod axes;
mod bound;
pub(crate) mod compass;
mod flood;
mod frontier;
mod gates;
mod landmarks;
pub(crate) mod layers;
mod placing;
pub(crate) mod planes;
mod recent;
mod terrain;
mod weights;

pub(crate) use flood::{State, TileFlood, TileKernel, TileSearch};
pub(crate) use landmarks::Landmarks;
pub(crate) use terrain::Terrain;
pub(crate) use weights::{CellWeights, weighed};

use super::FORBIDDEN;
use super::vector::{Cost, LANES};
use crate::{Heading, Pos};
use gates::Gates;
use terrain::TileTerrain;

/// The distance between the first lines of neighbouring tiles, and the index of a tile's last line.
const PITCH: usize = LANES - 1;

const VERTICAL: usize = 0;
const HORIZONTAL: usize = 1;

#[inline]
pub(crate) fn axis_of(heading: Heading) -> usize {
    usize::from(heading.delta().1 == 0)
}

/// The line and the lane of a cell in the plane of `axis`.
#[inline]
fn line_and_lane(Pos { x, y }: Pos, axis: usize) -> (usize, usize) {
    if axis == VERTICAL { (y as usize, x as usize) } else { (x as usize, y as usize) }
}

/// How a move changes the line and the lane in the plane of its own axis.
#[inline(always)]
fn by_line_and_lane(way: Heading) -> (i32, i32) {
    let (dx, dy) = way.delta();
    if axis_of(way) == VERTICAL { (dy, dx) } else { (dx, dy) }
}

/// What moves cost, in whole units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prices {
    pub(crate) step: u64,
    pub(crate) turn: u64,
    /// The price of a diagonal move, if there are any.
    pub(crate) diagonal: Option<u64>,
}

impl Prices {
    /// The most that one move and the turn before it can cost.
    pub(crate) fn dearest_move(&self, terrain: &Terrain) -> u64 {
        terrain.dearest(self.diagonal.unwrap_or(self.step)) + self.turn
    }

    /// The least that moves can cost on `terrain`.
    fn at_lightest(self, terrain: &Terrain) -> Self {
        let diagonal = self.diagonal.map(|diagonal| terrain.cheapest(diagonal));
        Self { step: terrain.cheapest(self.step), diagonal, ..self }
    }

    /// Whether axes cannot stand for the headings.
    pub(crate) fn need_compass(&self) -> bool {
        self.diagonal.is_some() && self.turn > 0
    }

    pub(crate) fn fit<C: Cost>(&self, terrain: &Terrain) -> bool {
        can_count::<C>(self.dearest_move(terrain), terrain.has_real_weights(), terrain)
    }
}

/// Whether a walk across a tile can be counted in `C`, and one across the map in a scalar. The
/// kernels take both for granted.
#[inline]
pub(crate) fn can_count<C: Cost>(dearest_move: u64, is_real: bool, terrain: &Terrain) -> bool {
    let across = u64::from(terrain.width + terrain.height);
    dearest_move < C::INFINITE.wide() / LANES as u64
        && if C::IS_LONG { dearest_move.saturating_mul(across) < FORBIDDEN } else { !is_real }
}

type Line<C> = [C; LANES];

/// The costs on a tile's top and left sides.
type Borders<C> = Aligned<[Line<C>; 2]>;

/// Lines that start on a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(T);

/// A tile's place in the lattice of tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TilePos {
    index: usize,
    /// Its top left cell.
    origin: Pos,
}

impl TilePos {
    /// The tile beyond an inner side, where a row has this many tiles.
    #[inline(always)]
    fn beyond(self, side: Side, columns: usize) -> Self {
        let (dx, dy) = Heading::FOUR[(4 - side.0) % 4].delta();
        let index = self.index.wrapping_add_signed(dx as isize + dy as isize * columns as isize);
        Self { index, origin: self.origin.offset((dx * PITCH as i32, dy * PITCH as i32)) }
    }

    /// `cell`, counted from this tile's corner, if it lies in this tile.
    #[inline]
    fn local(self, cell: Pos) -> Option<Pos> {
        let local =
            Pos::new(cell.x.wrapping_sub(self.origin.x), cell.y.wrapping_sub(self.origin.y));
        ((local.x | local.y) < LANES as u32).then_some(local)
    }
}

/// One of a tile's four borders: 0 top, 1 left, 2 bottom, 3 right.
#[derive(Clone, Copy)]
pub(crate) struct Side(usize);

impl Side {
    const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    const BOTTOM: Self = Self(2);

    #[inline(always)]
    fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The axis along which a move crosses it.
    #[inline(always)]
    fn axis(self) -> usize {
        self.0 & 1
    }

    #[inline(always)]
    fn is_last(self) -> bool {
        self.0 & 2 != 0
    }

    /// Its line in the plane of its axis.
    #[inline(always)]
    fn line(self) -> usize {
        usize::from(self.is_last()) * PITCH
    }
}
