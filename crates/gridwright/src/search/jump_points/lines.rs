//! What lies ahead of each cell for one straight heading: a wall, or a jump point.
//!
//! Most scans end at a wall and come to nothing. Two bits for a cell say so at once, and the scans
//! that are left take 64 cells at a time.
//!
//! A *line* is a row or a column, whichever runs that way. Here `y` is its number, and `x` runs along it.

use crate::grid::BitRows;
use crate::search::resize_or_refuse;
use crate::{Pos, Result};

/// Of 64 cells in the order of travel. A wall has neither bit, and nor has a cell that faces one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Word {
    /// The next cell is open, and is no jump point.
    pub(super) passes: u64,
    /// A jump point comes before any wall.
    pub(super) sees: u64,
}

impl Word {
    /// The cells that can make a move.
    #[inline(always)]
    pub(super) fn moves(self) -> u64 {
        self.passes | self.sees
    }

    #[inline(always)]
    pub(super) fn ahead(self, mask: u64) -> Ahead {
        Ahead { is_open: self.moves() & mask != 0, has_jump_point: self.sees & mask != 0 }
    }
}

/// What is ahead of one cell.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    pub(super) is_open: bool,
    pub(super) has_jump_point: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lines {
    /// The first word of every line, then the second, so that a diagonal reads neighbouring words.
    pub(super) words: Vec<Word>,
    count: usize,
    /// 63 if travel is toward the start of a line, and else 0.
    mirror: u32,
    /// How many cells see a jump point.
    pub(super) seeing: usize,
}

impl Lines {
    pub(super) fn new(open: &BitRows, is_backward: bool) -> Result<Self> {
        let (count, mirror) = (open.height() as usize, if is_backward { 63 } else { 0 });
        let mut lines = Self { words: Vec::new(), count, mirror, seeing: 0 };
        resize_or_refuse(&mut lines.words, open.words().len(), Word::default())?;
        for index in lines.against_travel(0, open.row(0).len()) {
            lines.refresh(open, index, 0, open.height());
        }
        Ok(lines)
    }

    /// Follows a change to `cell`.
    pub(super) fn update(&mut self, open: &BitRows, cell: Pos) {
        let (own, words) = (cell.x as usize / 64, open.row(0).len());
        let (first, end) = if self.mirror == 0 { (0, own + 1) } else { (own, words) };
        let (top, bottom) = (cell.y.saturating_sub(1), open.height().min(cell.y + 2));
        // The words before its own may look at the cell. Earlier ones only follow a change.
        for index in self.against_travel(first, end) {
            if !self.refresh(open, index, top, bottom) && index != own {
                break;
            }
        }
    }

    fn against_travel(&self, first: usize, end: usize) -> impl Iterator<Item = usize> + use<> {
        let is_backward = self.mirror != 0;
        (first..end).map(move |index| if is_backward { index } else { first + end - 1 - index })
    }

    /// Works out one word of the lines `top..bottom`, from the open cells and the word after it.
    /// Returns whether any changed.
    fn refresh(&mut self, open: &BitRows, index: usize, top: u32, bottom: u32) -> bool {
        let is_backward = self.mirror != 0;
        let after = if is_backward { index.wrapping_sub(1) } else { index + 1 };
        // The cells that can make a move, and the walls that end at the next cell.
        let look = |y: u32| {
            let row = if y < open.height() { open.row(y) } else { return (0, 0) };
            let (here, after) = (row[index], row.get(after).copied().unwrap_or(0));
            let next = if is_backward { here << 1 | after >> 63 } else { here >> 1 | after << 63 };
            (here & next, !here & next)
        };
        let in_order = |bits: u64| if is_backward { bits.reverse_bits() } else { bits };
        let (mut above, mut own, mut changed) = (look(top.wrapping_sub(1)), look(top), false);
        for y in top..bottom {
            let (below, place) = (look(y + 1), index * self.count + y as usize);
            let (moves, wall_ends) = (own.0, above.1 | below.1);
            let passes = in_order(moves & !wall_ends);
            let mut sees = in_order(moves) ^ passes;
            if passes >> 63 == 1 {
                sees |= self.words[self.onward(place)].sees << 63;
            }
            let word = Word { passes, sees: spread_down(sees, passes) };
            let old = std::mem::replace(&mut self.words[place], word);
            if old.sees != word.sees {
                self.seeing += word.sees.count_ones() as usize;
                self.seeing -= old.sees.count_ones() as usize;
            }
            (above, own, changed) = (own, below, changed | (old != word));
        }
        changed
    }

    /// A cell's word, and its bit in that.
    #[inline(always)]
    pub(super) fn place(&self, cell: Pos) -> (usize, u32) {
        (cell.x as usize / 64 * self.count + cell.y as usize, (cell.x ^ self.mirror) % 64)
    }

    #[inline(always)]
    fn onward(&self, place: usize) -> usize {
        if self.mirror == 0 { place + self.count } else { place - self.count }
    }

    #[inline(always)]
    pub(super) fn ahead(&self, cell: Pos) -> Ahead {
        let (place, bit) = self.place(cell);
        self.words[place].ahead(1 << bit)
    }

    /// The moves to the jump point that `cell` sees.
    #[inline(always)]
    pub(super) fn to_jump_point(&self, cell: Pos) -> u32 {
        self.run(cell, |word| word.passes) + 1
    }

    /// The moves that can be made before a wall.
    #[inline]
    pub(super) fn to_wall(&self, cell: Pos) -> u32 {
        self.run(cell, Word::moves)
    }

    /// How many cells in a row have their bit set. The last cell of a line never has.
    #[inline(always)]
    fn run(&self, cell: Pos, bits: impl Fn(Word) -> u64) -> u32 {
        let (mut place, bit) = self.place(cell);
        let (mut clear, mut passed) = (!bits(self.words[place]) >> bit << bit, 0);
        while clear == 0 {
            place = self.onward(place);
            (clear, passed) = (!bits(self.words[place]), passed + 64);
        }
        passed + clear.trailing_zeros() - bit
    }
}

/// Extends `bits` over each run of `through` that lies just below one of them.
#[inline(always)]
fn spread_down(mut bits: u64, mut through: u64) -> u64 {
    if bits != 0 {
        for reach in [1, 2, 4, 8, 16, 32] {
            bits |= through & bits >> reach;
            through &= through >> reach;
        }
    }
    bits
}
