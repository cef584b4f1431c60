//! A walk along a diagonal, which looks along the row and the column of each cell.
//!
//! It goes on while both have an open cell next. So it may step onto a wall, which sees nothing and
//! leads nowhere.

use super::Sights;
use super::lines::{Ahead, Lines, Word};
use crate::{Heading, Pos};

pub(super) struct Diagonal<'a> {
    from: Pos,
    delta: (i32, i32),
    pub(super) moves: u32,
    /// The horizontal and the vertical part of its heading.
    pub(super) parts: [Heading; 2],
    rows: &'a Lines,
    columns: &'a Lines,
}

impl<'a> Diagonal<'a> {
    #[inline(always)]
    pub(super) fn new(sights: &'a Sights, from: Pos, heading: Heading) -> Self {
        use Heading::*;
        let parts = [[E, N], [E, S], [W, S], [W, N]][heading as usize / 2];
        let (rows, columns) = (sights.lines(parts[0]), sights.lines(parts[1]));
        Self { from, delta: heading.delta(), moves: 0, parts, rows, columns }
    }

    /// Whether nothing blocks the diagonal part of a hop between these cells, if it ends on an open one.
    pub(super) fn is_open(sights: &'a Sights, from: Pos, to: Pos) -> bool {
        let moves = from.x.abs_diff(to.x).min(from.y.abs_diff(to.y));
        let mut walk = Self::new(sights, from, Heading::between(from, to));
        walk.glide(moves, Word::moves);
        walk.moves >= moves
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> Pos {
        self.from.offset((self.delta.0 * self.moves as i32, self.delta.1 * self.moves as i32))
    }

    /// Along each of its parts.
    #[inline(always)]
    pub(super) fn ahead(&self) -> [Ahead; 2] {
        let cell = self.cell();
        [self.rows.ahead(cell), self.columns.ahead(Pos::new(cell.y, cell.x))]
    }

    /// Makes a move, and goes on to the first cell that faces a wall or sees a jump point. It may also
    /// stop once it has made `enough` moves in all.
    #[inline(always)]
    pub(super) fn advance(&mut self, enough: u32) -> [Ahead; 2] {
        self.moves += 1;
        self.glide(enough, |word| word.passes & !word.sees)
    }

    /// Goes on while the cell has its bit set along both parts.
    #[inline(always)]
    fn glide(&mut self, enough: u32, bits: impl Fn(Word) -> u64) -> [Ahead; 2] {
        let (rows, columns) = (&self.rows.words[..], &self.columns.words[..]);
        while self.moves < enough {
            let cell = self.cell();
            let (mut in_rows, row_bit) = self.rows.place(cell);
            let (mut in_columns, column_bit) = self.columns.place(Pos::new(cell.y, cell.x));
            let (mut row_mask, mut column_mask) = (1 << row_bit, 1 << column_bit);
            // Each move is to the next bit of a neighbouring word, until a mask is shifted out.
            while bits(rows[in_rows]) & row_mask != 0
                && bits(columns[in_columns]) & column_mask != 0
            {
                in_rows = in_rows.wrapping_add_signed(self.delta.1 as isize);
                in_columns = in_columns.wrapping_add_signed(self.delta.0 as isize);
                (row_mask, column_mask) = (row_mask << 1, column_mask << 1);
                self.moves += 1;
            }
            if row_mask != 0 && column_mask != 0 {
                return [rows[in_rows].ahead(row_mask), columns[in_columns].ahead(column_mask)];
            }
        }
        self.ahead()
    }
}
