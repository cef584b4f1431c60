//! The model of movement for whole tiles at once, on bits. It says what [`Motion`] says of a cell.
//!
//! [`Motion`]: crate::route::Motion

use std::array;

use super::fares::LinkCosts;
use crate::grid::{Patch, Region};
use crate::route::body::Clearance;
use crate::route::fast::units::{common_denominator, whole};
use crate::search::Square;
use crate::search::tiles::Terrain;
use crate::search::tiles::planes::{Lattice, TileMoves};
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
}

/// A lattice, and the units in which it counts the weight of a move.
#[derive(Clone, Debug)]
pub(in crate::route::fast) struct Cut {
    pub(super) lattice: Lattice,
    per_weight: f64,
    per_factor: f64,
    pub(super) link_costs: Option<LinkCosts>,
}

impl Cut {
    /// What a move of weight 1 counts as.
    pub(super) fn per_move(&self) -> f64 {
        self.per_weight * self.per_factor
    }

    pub(in crate::route::fast) fn add_link(
        &mut self,
        terrain: &Terrain,
        ends: [Pos; 2],
        cost: f64,
    ) {
        self.link_costs = self.link_costs.and_then(|costs| costs.and(cost));
        ends.into_iter().for_each(|end| self.lattice.mark_hop(terrain, end));
    }
}

impl Cutter<'_> {
    /// None unless every move's weight is at most 65,535 times one fraction.
    pub(in crate::route::fast) fn cut(&self) -> Option<Cut> {
        let Self { grid, terrain, .. } = *self;
        let (headings, has_weights) = (self.headings(), self.has_weights());
        if Lattice::bytes_for(terrain, headings.len(), has_weights) > MAX_BYTES {
            return None;
        }
        let mut cut = Cut {
            per_weight: denominator_of([grid])?,
            per_factor: denominator_of(headings.iter().filter_map(|&way| grid.ways().moves(way)))?,
            lattice: Lattice::new(terrain, headings.len(), self.clearance.is_some(), has_weights)
                .ok()?,
            link_costs: Some(LinkCosts::default()),
        };
        grid.links().for_each(|(from, to, cost)| cut.add_link(terrain, [from, to], cost));
        for (at, to) in grid.teleporters() {
            let beside = Region::of(at).grown(1, grid.width(), grid.height());
            beside.cells().for_each(|cell| cut.add_link(terrain, [cell, to], 0.0));
        }
        self.recut(&mut cut, Region::whole(grid.width(), grid.height())).map(|()| cut)
    }

    /// None if the cells of `region` no longer fit the units of `cut`.
    pub(in crate::route::fast) fn recut(&self, cut: &mut Cut, region: Region) -> Option<()> {
        let (per_weight, per_factor, has_weights) =
            (cut.per_weight, cut.per_factor, self.has_weights());
        // A clone that was taken during a search may have got a cut, but not yet its clearance.
        cut.lattice.is_made_for(self.clearance.is_some(), has_weights).then_some(())?;
        cut.lattice.cut(self.terrain, region, |corner, hop_cells, moves| {
            self.allow(corner, hop_cells, moves);
            if has_weights { self.weigh(corner, per_weight, per_factor, moves) } else { Some(()) }
        })
    }

    fn headings(&self) -> &'static [Heading] {
        if self.corners.is_some() { &Heading::EIGHT } else { &Heading::FOUR }
    }

    fn has_weights(&self) -> bool {
        let mut factors = self.headings().iter().filter_map(|&way| self.grid.ways().moves(way));
        self.grid.is_weighted() || factors.any(Grid::is_weighted)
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

    fn weigh(
        &self,
        corner: Pos,
        per_weight: f64,
        per_factor: f64,
        moves: &mut TileMoves,
    ) -> Option<()> {
        let weights = counts(self.grid, corner, per_weight)?;
        let mut heaviest = 0;
        for &way in self.headings() {
            let factors = match self.grid.ways().moves(way) {
                Some(factors) => counts(factors, corner, per_factor)?,
                None => [[u16::try_from(per_factor as u64).ok()?; 16]; 16],
            };
            let (dx, dy) = way.delta();
            // A move that would leave the tile is never made in it, so any weight does for that.
            let ahead = |at: usize, by: i32| at.wrapping_add_signed(by as isize) % 16;
            moves.weights[way as usize] = array::from_fn(|y| {
                array::from_fn(|x| {
                    let weight =
                        u32::from(factors[y][x]) * u32::from(weights[ahead(y, dy)][ahead(x, dx)]);
                    heaviest |= weight;
                    weight as u16
                })
            });
        }
        u16::try_from(heaviest).ok().map(drop)
    }
}

/// The cells of the tile with this corner.
fn window(grid: &Grid, Pos { x, y }: Pos) -> Region {
    Region { left: x, top: y, right: grid.width().min(x + 16), bottom: grid.height().min(y + 16) }
}

/// The least number that makes every weight of these grids whole.
fn denominator_of<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> Option<f64> {
    let with_reals = grids.into_iter().filter(|grid| grid.has_real_weights());
    let weights =
        with_reals.flat_map(|grid| grid.open_rows().ones().map(|cell| grid.entry_weight(cell)));
    common_denominator(weights, 1e6)
}

/// The weights of a tile's cells, times `denominator`. Those of its walls may be anything.
fn counts(grid: &Grid, corner: Pos, denominator: f64) -> Option<Square<u16>> {
    if !grid.is_weighted() {
        return Some([[u16::try_from(denominator as u64).ok()?; 16]; 16]);
    }
    let (window, mut counts) = (window(grid, corner), [[0; 16]; 16]);
    let columns = (window.right - window.left) as usize;
    for (y, row) in (window.top..window.bottom).zip(&mut counts) {
        match grid.byte_weights().filter(|_| denominator == 1.0) {
            Some(bytes) => {
                let bytes = &bytes[grid.index(Pos::new(window.left, y))..][..columns];
                row.iter_mut().zip(bytes).for_each(|(count, &byte)| *count = byte.into());
            }
            None => {
                for (x, count) in (window.left..window.right).zip(row) {
                    *count = whole(grid.weight(Pos::new(x, y)) * denominator)?.try_into().ok()?;
                }
            }
        }
    }
    Some(counts)
}
