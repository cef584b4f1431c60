//! The moves and turns that a map allows, cut into tiles.

use std::array;
use std::collections::HashMap;

use super::{headings, plane_of};
use crate::grid::{Patch, Region};
use crate::search::resize_or_refuse;
use crate::search::tiles::weights::{WeightList, Weights};
use crate::search::tiles::{Aligned, Terrain, TilePos, VERTICAL, axis_of, by_line_and_lane};
use crate::search::vector::{Cost, LANES, Row, Square, prefetch};
use crate::{Heading, Pos, Result};

/// What one tile allows, row by row from its corner. Only the headings in use need be filled in.
#[derive(Default)]
pub(crate) struct TileMoves {
    /// By the way faced, the cells that can be left forward, and those that can be left backing.
    pub(crate) drives: [[Patch; 2]; 8],
    /// By heading, where one can turn clockwise to the next.
    pub(crate) turns: [Patch; 8],
}

/// How a lattice holds the weights of its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MoveWeights {
    AllOne,
    /// Below 2¹⁶.
    Whole,
    Real,
    /// A move weighs what the cell that it enters does, and the terrain has those as reals.
    OfRealCells,
}

impl MoveWeights {
    pub(crate) fn are_real(self) -> bool {
        matches!(self, Self::Real | Self::OfRealCells)
    }

    fn are_stored(self) -> bool {
        matches!(self, Self::Whole | Self::Real)
    }
}

/// The weights of the moves of one direction within a tile.
#[derive(Clone, Copy)]
pub(super) struct DriveWeights<'a> {
    weights: Weights<'a, u16, 1>,
    /// How far a weight lies from the gap that its move crosses, and from the lane that it leaves.
    offset: (usize, i32),
}

impl DriveWeights<'_> {
    /// By the lane that is left.
    #[inline(always)]
    pub(super) fn costs<R: Row>(self, price: u64, gap: usize) -> R {
        let (by_line, by_lane) = if R::Cost::IS_LONG { self.offset } else { (0, 0) };
        let costs: R = self.weights.costs(price, 0, (gap + by_line) % LANES);
        match by_lane {
            0 => costs,
            1 => costs.shift_down(),
            _ => costs.shift_up(),
        }
    }

    #[inline(always)]
    pub(super) fn cost(self, price: u64, gap: usize, left: usize) -> u64 {
        let lane = left.wrapping_add_signed(self.offset.1 as isize);
        self.weights.cost(price, 0, (gap + self.offset.0) % LANES, lane % LANES)
    }
}

/// Two masks as [`Gates`](crate::search::tiles::Gates) take them.
type MaskPair = Aligned<[[u16; LANES]; 2]>;

/// Each list has an entry for each tile and heading, or is empty if it would say nothing. A drive is
/// kept under the gap that it crosses, which has the number of the lower of its two lines.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    headings: usize,
    /// Forward and backing, for the plane of the heading.
    drives: Vec<MaskPair>,
    /// For planes of either axis.
    turns: Vec<MaskPair>,
    /// In the layout of the direction's plane.
    weights: WeightList<u16, 1>,
    form: MoveWeights,
    /// By tile, the cells at which a hop may start or end.
    hop_cells: HashMap<usize, Vec<Pos>>,
}

impl Lattice {
    /// Allows nothing until it is [cut](Self::cut).
    pub(crate) fn new(
        terrain: &Terrain,
        headings: usize,
        masks_turns: bool,
        form: MoveWeights,
    ) -> Result<Self> {
        let (len, closed) = (terrain.len() * headings, Aligned([[0; LANES]; 2]));
        let (mut drives, mut turns) = (Vec::new(), Vec::new());
        resize_or_refuse(&mut drives, len, closed)?;
        resize_or_refuse(&mut turns, if masks_turns { len } else { 0 }, closed)?;
        let weights = WeightList::new(if form.are_stored() { len } else { 0 }, form.are_real())?;
        Ok(Self { headings, drives, turns, weights, form, hop_cells: HashMap::new() })
    }

    /// The memory that one takes at most.
    pub(crate) fn bytes_for(terrain: &Terrain, headings: usize, form: MoveWeights) -> usize {
        let weights = WeightList::<u16, 1>::bytes_for(form.are_stored().into(), form.are_real());
        terrain.len().saturating_mul(headings * (2 * size_of::<MaskPair>() + weights))
    }

    /// Has `fill` describe every tile that holds a cell of `region`, given its corner and its
    /// [hop cells](Self::mark_hop). `weigh` gives the weight of the move that leaves each of its
    /// cells in some direction, row by row.
    pub(crate) fn cut(
        &mut self,
        terrain: &Terrain,
        region: Region,
        mut fill: impl FnMut(Pos, &[Pos], &mut TileMoves),
        mut weigh: impl FnMut(Pos, Heading) -> Square<f64>,
    ) {
        let moves = &mut TileMoves::default();
        for tile in terrain.tiles_in(region) {
            fill(tile.origin, self.hop_cells(tile), moves);
            for &heading in headings(self.headings) {
                let (at, by_rows) = (
                    tile.index * self.headings + plane_of(heading, self.headings),
                    axis_of(heading) == VERTICAL,
                );
                let first_left = |way| usize::from(by_line_and_lane(way).0 < 0);
                for (gear, way) in [heading, heading.opposite()].into_iter().enumerate() {
                    let cells = moves.drives[heading as usize][gear];
                    let lanes = if by_rows { cells.transposed() } else { cells };
                    self.drives[at].0[gear] = lanes.0.map(|lines| lines >> first_left(way));
                }
                if let Some(Aligned(turns)) = self.turns.get_mut(at) {
                    let cells = moves.turns[heading as usize];
                    *turns = [cells.transposed().0, cells.0];
                }
                if self.weights.get(at).is_some() {
                    let (rows, first) = (weigh(tile.origin, heading), first_left(heading));
                    match by_rows {
                        true => self.weights.fill(at, |gap, x| rows[(gap + first) % LANES][x]),
                        false => self.weights.fill(at, |gap, y| rows[y][(gap + first) % LANES]),
                    }
                }
            }
        }
    }

    /// Takes note that a hop may start or end at `cell`.
    pub(crate) fn mark_hop(&mut self, terrain: &Terrain, cell: Pos) {
        for (tile, _) in terrain.tiles_with(cell) {
            let cells = self.hop_cells.entry(tile.index).or_default();
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
    }

    pub(crate) fn masks_turns(&self) -> bool {
        !self.turns.is_empty()
    }

    #[inline]
    pub(super) fn hop_cells(&self, tile: TilePos) -> &[Pos] {
        if self.hop_cells.is_empty() {
            &[]
        } else {
            self.hop_cells.get(&tile.index).map_or(&[], |cells| cells)
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, tile: usize) {
        for entry in tile * self.headings..(tile + 1) * self.headings {
            prefetch(&self.drives[entry]);
            self.turns.get(entry).map(prefetch);
            self.weights.prefetch(entry);
        }
    }

    /// Where a move toward `way` can be made while facing this way, and what it weighs there.
    #[inline(always)]
    pub(super) fn drive<'a, const N: usize>(
        &'a self,
        terrain: &'a Terrain,
        tile: TilePos,
        facing: Heading,
        way: Heading,
    ) -> (&'a [u16; LANES], Option<DriveWeights<'a>>) {
        let entry = |heading| tile.index * N + plane_of(heading, N);
        let gates = &self.drives[entry(facing)].0[usize::from(way != facing)];
        if self.form == MoveWeights::OfRealCells
            && let Some(Weights::Real(by_axis)) = terrain.ground(tile).weights
        {
            let (by_line, by_lane) = by_line_and_lane(way);
            let weights = Weights::Real(array::from_ref(&by_axis[axis_of(way)]));
            return (
                gates,
                Some(DriveWeights { weights, offset: ((by_line > 0).into(), by_lane) }),
            );
        }
        (
            gates,
            self.weights.get(entry(way)).map(|weights| DriveWeights { weights, offset: (0, 0) }),
        )
    }

    /// Where the turn between two headings can be made, for a plane of `axis`. None is everywhere.
    #[inline(always)]
    pub(super) fn turn<const N: usize>(
        &self,
        tile: TilePos,
        from: Heading,
        to: Heading,
        axis: usize,
    ) -> Option<[u16; LANES]> {
        let masks = self.turns.get(tile.index * N..)?.first_chunk::<N>()?;
        let (first, last) = (plane_of(from, N), plane_of(to, N));
        let (mut round, mut plane) = ([[u16::MAX; LANES]; 2], first);
        for (clear, end) in round.iter_mut().zip([last, first]) {
            while plane != end {
                for (lane, mask) in clear.iter_mut().zip(&masks[plane].0[axis]) {
                    *lane &= mask;
                }
                plane = (plane + 1) % N;
            }
        }
        let [right, left] = round;
        Some(match from.eighths_to(to) {
            ..4 => right,
            4 => array::from_fn(|lane| right[lane] | left[lane]),
            _ => left,
        })
    }

    /// Whether some turn cannot be made in some cell of `tile`.
    #[inline(always)]
    pub(super) fn bars_a_turn<const N: usize>(&self, tile: TilePos) -> bool {
        let masks = self.turns.get(tile.index * N..).and_then(<[_]>::first_chunk::<N>);
        masks.is_some_and(|masks| masks.iter().any(|mask| mask.0[0] != [u16::MAX; LANES]))
    }

    /// If so, and there are four headings: where each can be made, clockwise from the first plane of `axis`.
    #[inline(always)]
    pub(super) fn quarter_turns(&self, tile: TilePos, axis: usize) -> [&[u16; LANES]; 4] {
        let mask = |quarters: usize| &self.turns[tile.index * 4 + (axis + quarters) % 4].0[axis];
        [mask(0), mask(1), mask(2), mask(3)]
    }
}
