//! How many corners a map has for its open cells, which says whether jump points suit it.

use crate::Pos;
use crate::grid::BitRows;

/// A corner is a square of four cells with one wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corners {
    pub(crate) corners: usize,
    pub(crate) open_cells: usize,
}

impl Corners {
    pub(crate) fn count(open: &BitRows) -> Self {
        let mut corners = 0;
        for y in 1..open.height() {
            let mut carried = [0; 2];
            for (&upper, &lower) in open.row(y - 1).iter().zip(open.row(y)) {
                let (both, one) = (upper & lower, upper ^ lower);
                let (both_left, one_left) = (both << 1 | carried[0], one << 1 | carried[1]);
                corners += (both & one_left | one & both_left).count_ones() as usize;
                carried = [both >> 63, one >> 63];
            }
        }
        let open_cells = open.words().iter().map(|word| word.count_ones() as usize).sum();
        Self { corners, open_cells }
    }

    /// Takes note that `cell` is about to change in `open`, from a wall or to one.
    pub(crate) fn flip(&mut self, open: &BitRows, cell: Pos) {
        let was_open = usize::from(open.get(cell));
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let others = [(dx, 0), (0, dy), (dx, dy)].map(|by| open.get(cell.offset(by)));
            let others = others.into_iter().filter(|&is_open| is_open).count();
            self.corners += usize::from(others + (1 - was_open) == 3);
            self.corners -= usize::from(others + was_open == 3);
        }
        self.open_cells = self.open_cells + 1 - 2 * was_open;
    }
}
