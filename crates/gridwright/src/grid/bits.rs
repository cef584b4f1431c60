//! One bit per cell, a row at a time.

use std::ops::{Range, RangeInclusive};

use super::Pos;

/// Rows of bits, 64 columns to a word. Bits past the last column are always clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitRows {
    width: u32,
    height: u32,
    words_per_row: usize,
    words: Vec<u64>,
}

impl BitRows {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let words_per_row = width.div_ceil(64) as usize;
        Self { width, height, words_per_row, words: vec![0; words_per_row * height as usize] }
    }

    /// Asks `is_set` about every cell, row by row.
    pub(crate) fn from_fn(width: u32, height: u32, mut is_set: impl FnMut(Pos) -> bool) -> Self {
        let mut rows = Self::new(width, height);
        for y in 0..height {
            for (word, first) in rows.row_mut(y).iter_mut().zip((0..width).step_by(64)) {
                *word = (0..(width - first).min(64))
                    .fold(0, |word, bit| word | u64::from(is_set(Pos::new(first + bit, y))) << bit);
            }
        }
        rows
    }

    #[inline]
    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub(crate) fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [u64] {
        &mut self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    /// The cells that are set, row by row.
    pub(crate) fn ones(&self) -> impl Iterator<Item = Pos> + '_ {
        (0..self.height).flat_map(move |y| {
            self.row(y).iter().zip((0..).step_by(64)).flat_map(move |(&word, first)| {
                set_bits(word).map(move |bit| Pos::new(first + bit, y))
            })
        })
    }

    /// The same as a list, which for many cells is faster than collecting them.
    pub(crate) fn list(&self) -> Vec<Pos> {
        let mut cells = Vec::new();
        for (index, &word) in self.words.iter().enumerate().filter(|(_, word)| **word != 0) {
            let (first, y) =
                ((index % self.words_per_row * 64) as u32, (index / self.words_per_row) as u32);
            let mut rest = word;
            cells.extend((0..word.count_ones()).map(|_| {
                let x = first + rest.trailing_zeros();
                rest &= rest - 1;
                Pos::new(x, y)
            }));
        }
        cells
    }

    /// The same bits with rows and columns swapped.
    pub(crate) fn transposed(&self) -> Self {
        let mut columns = Self::new(self.height, self.width);
        for (band, rows) in self.words.chunks(64 * self.words_per_row).enumerate() {
            for index in 0..self.words_per_row {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(rows.chunks(self.words_per_row)) {
                    *word = row[index];
                }
                transpose_block(&mut block);
                for (x, word) in (index as u32 * 64..self.width).zip(block) {
                    columns.row_mut(x)[band] = word;
                }
            }
        }
        columns
    }

    /// For one word of row `y`, the bits of the cells to the north, east, south and west.
    pub(crate) fn neighbours(&self, index: usize, y: u32) -> [u64; 4] {
        let word = |index: usize, y: u32| {
            if y < self.height { self.row(y).get(index).copied().unwrap_or(0) } else { 0 }
        };
        [
            word(index, y.wrapping_sub(1)),
            word(index, y) >> 1 | word(index + 1, y) << 63,
            word(index, y + 1),
            word(index, y) << 1 | word(index.wrapping_sub(1), y) >> 63,
        ]
    }

    /// The first and last columns of the run of set bits that holds `cell`.
    #[inline]
    pub(crate) fn run_around(&self, cell: Pos) -> (u32, u32) {
        let (row, index, bit) = (self.row(cell.y), cell.x as usize / 64, cell.x % 64);
        let mut before = (row[index] << (63 - bit)).leading_ones();
        if before == bit + 1 {
            before += ones_in_a_row(row[..index].iter().rev().map(|word| word.leading_ones()));
        }
        let mut after = (row[index] >> bit).trailing_ones();
        if after == 64 - bit {
            after += ones_in_a_row(row[index + 1..].iter().map(|word| word.trailing_ones()));
        }
        (cell.x + 1 - before, cell.x + after - 1)
    }

    /// The first of `columns` that is set in all of `rows`.
    #[inline]
    pub(crate) fn open_column(
        &self,
        columns: RangeInclusive<u32>,
        rows: RangeInclusive<u32>,
    ) -> Option<u32> {
        let ((first, last), (top, bottom)) = (columns.into_inner(), rows.into_inner());
        (first / 64..last / 64 + 1).find_map(|index| {
            let mut open = u64::MAX << first.saturating_sub(index * 64)
                & u64::MAX >> (index * 64 + 63).saturating_sub(last);
            for y in top as usize..bottom as usize + 1 {
                open &= self.words[y * self.words_per_row + index as usize];
                if open == 0 {
                    return None;
                }
            }
            Some(index * 64 + open.trailing_zeros())
        })
    }

    /// False outside the rows.
    #[inline]
    pub(crate) fn get(&self, Pos { x, y }: Pos) -> bool {
        x < self.width
            && y < self.height
            && self.words[y as usize * self.words_per_row + x as usize / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, Pos { x, y }: Pos, value: bool) {
        debug_assert!(x < self.width);
        let word = &mut self.row_mut(y)[x as usize / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }

    /// Sets these columns of row `y`, which are at least one.
    pub(crate) fn set_run(&mut self, y: u32, columns: Range<u32>) {
        for index in columns.start / 64..columns.end.div_ceil(64) {
            let from_first = u64::MAX << columns.start.saturating_sub(index * 64);
            let to_last = u64::MAX >> (index * 64 + 64).saturating_sub(columns.end);
            self.row_mut(y)[index as usize] |= from_first & to_last;
        }
    }
}

/// The places of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Adds up the ones at the near end of each word, until a word is not full.
#[inline]
fn ones_in_a_row(counts: impl Iterator<Item = u32>) -> u32 {
    let mut total = 0;
    for count in counts {
        total += count;
        if count < 64 {
            break;
        }
    }
    total
}

/// Swaps the two off-diagonal quarters of the block, then those of each quarter, and so on.
fn transpose_block(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX >> 32;
    for half in [32, 16, 8, 4, 2, 1] {
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
        low_halves ^= low_halves << (half / 2);
    }
}
