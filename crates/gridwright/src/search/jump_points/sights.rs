//! What lies straight ahead of each cell, in all four headings. It takes a byte for a cell.

use super::lines::{Ahead, Lines};
use crate::grid::BitRows;
use crate::{Heading, Pos, Result};

/// For N, E, S and W.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sights([Lines; 4]);

impl Sights {
    /// `columns` are the same open cells as `rows`, transposed.
    pub(crate) fn new(rows: &BitRows, columns: &BitRows) -> Result<Self> {
        let [north, south] = [true, false].map(|is_backward| Lines::new(columns, is_backward));
        let [west, east] = [true, false].map(|is_backward| Lines::new(rows, is_backward));
        Ok(Self([north?, east?, south?, west?]))
    }

    /// Follows a change to `cell`. Other cells may have changed too, if their own calls are to come.
    pub(crate) fn update(&mut self, rows: &BitRows, columns: &BitRows, cell: Pos) {
        for (lines, way) in self.0.iter_mut().zip(Heading::FOUR) {
            lines.update(if is_vertical(way) { columns } else { rows }, oriented(cell, way));
        }
    }

    /// How many cells see a jump point, as the mean of the four headings.
    #[inline]
    pub(crate) fn seeing(&self) -> usize {
        self.0.iter().map(|lines| lines.seeing).sum::<usize>() / 4
    }

    #[inline(always)]
    pub(super) fn lines(&self, way: Heading) -> &Lines {
        &self.0[way as usize / 2]
    }

    #[inline(always)]
    pub(super) fn ahead(&self, cell: Pos, way: Heading) -> Ahead {
        self.lines(way).ahead(oriented(cell, way))
    }
}

#[inline(always)]
fn is_vertical(way: Heading) -> bool {
    matches!(way, Heading::N | Heading::S)
}

/// As the lines of that heading count it.
#[inline(always)]
pub(super) fn oriented(cell: Pos, way: Heading) -> Pos {
    if is_vertical(way) { Pos::new(cell.y, cell.x) } else { cell }
}
