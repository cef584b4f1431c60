//! Whether one hop leads from a cell to the goal.
//!
//! Asking that of each cell that is expanded spares the scans from looking out for the goal.

use super::Sights;
use super::diagonal::Diagonal;
use super::sights::oriented;
use crate::{Heading, Pos};

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) cell: Pos,
    /// How far its column is open above and below it, and then its row to the left and the right.
    arms: [[u32; 2]; 2],
}

impl Goal {
    pub(super) fn new(sights: &Sights, cell: Pos) -> Self {
        use Heading::*;
        let to_wall = |way| sights.lines(way).to_wall(oriented(cell, way));
        Self { cell, arms: [[N, S], [W, E]].map(|ways| ways.map(to_wall)) }
    }

    #[inline(always)]
    pub(super) fn is_one_hop_from(&self, sights: &Sights, from: Pos) -> bool {
        let Self { cell, arms } = self;
        let (dx, dy) = (from.x.abs_diff(cell.x), from.y.abs_diff(cell.y));
        let is_after = [from.y > cell.y, from.x > cell.x];
        let axis = usize::from(dx > dy);
        dx.abs_diff(dy) <= arms[axis][usize::from(is_after[axis])]
            && Diagonal::is_open(sights, from, *cell)
    }
}
