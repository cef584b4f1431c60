//! The moves and turns that a map allows, cut into tiles.

use std::array;
use std::collections::HashMap;

use super::{headings, plane_of};
use crate::grid::{Patch, Region};
use crate::search::resize_or_refuse;
use crate::search::tiles::weights::{WeightList, Weights};
use crate::search::tiles::{Aligned, Terrain, TilePos, VERTICAL, axis_of, by_line_and_lane};
use crate::search::vector::{LANES, Square, prefetch};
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
    /// By tile, the cells at which a hop may start or end.
    hop_cells: HashMap<usize, Vec<Pos>>,
}

impl Lattice {
    /// Allows nothing until it is [cut](Self::cut).
    pub(crate) fn new(
        terrain: &Terrain,
        headings: usize,
        masks_turns: bool,
        weights: MoveWeights,
    ) -> Result<Self> {
        let (len, closed) = (terrain.len() * headings, Aligned([[0; LANES]; 2]));
        let (mut drives, mut turns) = (Vec::new(), Vec::new());
        resize_or_refuse(&mut drives, len, closed)?;
        resize_or_refuse(&mut turns, if masks_turns { len } else { 0 }, closed)?;
        let weighed = if weights == MoveWeights::AllOne { 0 } else { len };
        let weights = WeightList::new(weighed, weights == MoveWeights::Real)?;
        Ok(Self { headings, drives, turns, weights, hop_cells: HashMap::new() })
    }

    /// The memory that one takes at most.
    pub(crate) fn bytes_for(terrain: &Terrain, headings: usize, weights: MoveWeights) -> usize {
        let weighed = usize::from(weights != MoveWeights::AllOne);
        let weights = WeightList::<u16, 1>::bytes_for(weighed, weights == MoveWeights::Real);
        terrain.len() * headings * (2 * size_of::<MaskPair>() + weights)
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
    pub(super) fn drive<const N: usize>(
        &self,
        tile: TilePos,
        facing: Heading,
        way: Heading,
    ) -> (&[u16; LANES], Option<Weights<'_, u16, 1>>) {
        let entry = |heading| tile.index * N + plane_of(heading, N);
        let gates = &self.drives[entry(facing)].0[usize::from(way != facing)];
        (gates, self.weights.get(entry(way)))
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
