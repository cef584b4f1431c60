//! The model of movement for whole tiles at once, on bits. It says what [`Motion`] says of a cell.
//!
//! [`Motion`]: crate::route::Motion

use crate::grid::{Patch, Region, set_bits};
use crate::route::body::Clearance;
use crate::route::fast::weighing::real_unit;
use crate::route::map::Summary;
use crate::search::Square;
use crate::search::tiles::Terrain;
use crate::search::tiles::planes::{Lattice, MoveWeights, TileMoves};
use crate::{Grid, Heading, Pos};

/// A larger lattice would take more memory than the general search is likely to.
const MAX_BYTES: usize = 1 << 30;

/// What a lattice is cut from.
#[derive(Clone, Copy)]
pub(in crate::route::fast) struct Cutter<'a> {
    pub(in crate::route::fast) grid: &'a Grid,
    pub(in crate::route::fast) terrain: &'a Terrain,
    pub(in crate::route::fast) clearance: Option<&'a Clearance>,
    /// With diagonals, how many cells beside one may be walls.
    pub(in crate::route::fast) corners: Option<u32>,
    /// Of the weights of the cells, and of the factors of the moves.
    pub(in crate::route::fast) summaries: [Summary; 2],
}

/// A lattice, and the units in which it counts the weight of a move.
#[derive(Clone, Debug)]
pub(in crate::route::fast) struct Cut {
    pub(super) lattice: Lattice,
    pub(super) weights: MoveWeights,
    /// The weight that counts as 1.
    pub(super) unit: f64,
}

impl Cut {
    pub(in crate::route::fast) fn add_link(&mut self, terrain: &Terrain, ends: [Pos; 2]) {
        ends.into_iter().for_each(|end| self.lattice.mark_hop(terrain, end));
    }
}

impl Cutter<'_> {
    /// None if it would take too much memory.
    pub(in crate::route::fast) fn cut(&self) -> Option<Cut> {
        let Self { grid, terrain, .. } = *self;
        let (headings, (weights, unit)) = (self.headings().len(), self.counting());
        if Lattice::bytes_for(terrain, headings, weights) > MAX_BYTES {
            return None;
        }
        let lattice = Lattice::new(terrain, headings, self.clearance.is_some(), weights).ok()?;
        let mut cut = Cut { lattice, weights, unit };
        grid.links().for_each(|(from, to, _)| cut.add_link(terrain, [from, to]));
        for (at, to) in grid.teleporters() {
            let beside = Region::of(at).grown(1, grid.width(), grid.height());
            beside.cells().for_each(|cell| cut.add_link(terrain, [cell, to]));
        }
        self.recut(&mut cut, Region::whole(grid.width(), grid.height()));
        Some(cut)
    }

    /// Whether `cut` counts as a new one would. Whole weights that have all become 1 may stay.
    pub(in crate::route::fast) fn suits(&self, cut: &Cut) -> bool {
        let (weights, unit) = self.counting();
        let may_stay = (cut.weights, weights) == (MoveWeights::Whole, MoveWeights::AllOne);
        // A clone that was taken during a search may have got a cut, but not yet its clearance.
        cut.lattice.masks_turns() == self.clearance.is_some()
            && cut.unit == unit
            && (cut.weights == weights || may_stay)
    }

    pub(in crate::route::fast) fn recut(&self, cut: &mut Cut, region: Region) {
        let allow = |corner, hop_cells: &[Pos], moves: &mut _| self.allow(corner, hop_cells, moves);
        let (per_unit, mut tile) = (1.0 / cut.unit, None);
        cut.lattice.cut(self.terrain, region, allow, |corner, way| {
            tile.take_if(|(known, _)| *known != corner);
            let (_, cells) = tile.get_or_insert_with(|| (corner, weights_of(self.grid, corner)));
            self.weigh(corner, way, cells, per_unit)
        });
    }

    /// The form of the weights of moves, and the weight that counts as 1.
    fn counting(&self) -> (MoveWeights, f64) {
        let [weights, factors] = self.summaries;
        match weights.multiple().zip(factors.multiple()).map(|(a, b)| a * b) {
            _ if weights.is_even() && factors.is_even() => (MoveWeights::AllOne, 1.0),
            Some(..=65_535.0) if !factors.is_rounded => {
                (MoveWeights::Whole, weights.unit.iter().chain(&factors.unit).product())
            }
            None if factors.is_even() => (MoveWeights::OfRealCells, real_unit(weights.min)),
            _ => (MoveWeights::Real, real_unit(weights.min * factors.min)),
        }
    }

    fn headings(&self) -> &'static [Heading] {
        if self.corners.is_some() { &Heading::EIGHT } else { &Heading::FOUR }
    }

    fn allow(&self, corner: Pos, hop_cells: &[Pos], moves: &mut TileMoves) {
        let (grid, open) = (self.grid, Patch::of(self.grid.open_rows(), corner));
        let local = |cell: Pos| Pos::new(cell.x - corner.x, cell.y - corner.y);
        let (mut teleporters, mut one_way, mut arrows) = <(Patch, Patch, [Patch; 8])>::default();
        hop_cells
            .iter()
            .filter(|&&it| grid.teleporter(it).is_some())
            .for_each(|&it| teleporters.set(local(it)));
        if grid.ways().arrows().is_some() {
            for cell in window(grid, corner).cells() {
                if let Some(arrow) = grid.arrow(cell) {
                    one_way.set(local(cell));
                    arrows[arrow as usize].set(local(cell));
                }
            }
        }
        for &way in self.headings() {
            let (dx, dy) = way.delta();
            let mut leaves = open & (open & !teleporters).at_offset((dx, dy));
            leaves = leaves & (!one_way | arrows[way as usize]);
            leaves = match self.corners.filter(|_| way.is_diagonal()) {
                Some(0) => leaves & open.at_offset((dx, 0)) & open.at_offset((0, dy)),
                Some(1) => leaves & (open.at_offset((dx, 0)) | open.at_offset((0, dy))),
                _ => leaves,
            };
            if let Some(factors) = grid.ways().moves(way) {
                leaves = leaves & Patch::of(factors.open_rows(), corner);
            }
            moves.drives[way as usize][0] = leaves;
            moves.drives[way.opposite() as usize][1] = leaves;
        }
        let Some(clearance) = self.clearance else { return };
        for &facing in self.headings() {
            let [forward, backing] = &mut moves.drives[facing as usize];
            let clear = Patch::of(clearance.moves(facing), corner);
            (*forward, *backing) =
                (*forward & clear, *backing & clear.at_offset(facing.opposite().delta()));
            moves.turns[facing as usize] = Patch::of(clearance.turns(facing), corner);
        }
    }

    /// For each cell of a tile, the weight of the move that leaves it toward `way`.
    fn weigh(&self, corner: Pos, way: Heading, cells: &Square<f64>, per_unit: f64) -> Square<f64> {
        let factors = self.grid.ways().moves(way);
        let mut moves = factors.map_or([[1.0; 16]; 16], |factors| weights_of(factors, corner));
        // A move that would leave the tile is never made in it, so any weight does for that.
        let ahead = |at: usize, by: i32| at.wrapping_add_signed(by as isize) % 16;
        let (dx, dy) = way.delta();
        for (y, row) in moves.iter_mut().enumerate() {
            for (x, factor) in row.iter_mut().enumerate() {
                *factor *= cells[ahead(y, dy)][ahead(x, dx)] * per_unit;
            }
        }
        moves
    }
}

/// The cells of the tile with this corner.
fn window(grid: &Grid, Pos { x, y }: Pos) -> Region {
    Region { left: x, top: y, right: grid.width().min(x + 16), bottom: grid.height().min(y + 16) }
}

/// The weights of a tile's cells. A wall has 0, so that no move outweighs the heaviest allowed.
fn weights_of(grid: &Grid, corner: Pos) -> Square<f64> {
    let mut weights = [[0.0; 16]; 16];
    for ((y, row), open) in
        (corner.y..).zip(&mut weights).zip(Patch::of(grid.open_rows(), corner).0)
    {
        for x in set_bits(open.into()) {
            row[x as usize % 16] = grid.entry_weight(Pos::new(corner.x + x, y));
        }
    }
    weights
}
