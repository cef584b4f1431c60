//! A window of 16 × 16 bits.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::{BitRows, Pos};

/// A word for each row, with a bit for each column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch(pub(crate) [u16; 16]);

impl Patch {
    /// `corner` lies within the rows. Bits outside them are clear.
    #[inline]
    pub(crate) fn of(bits: &BitRows, corner: Pos) -> Self {
        let (stride, index, shift) = (bits.row(0).len(), corner.x as usize / 64, corner.x % 64);
        let rows = bits.words()[corner.y as usize * stride..].chunks_exact(stride);
        let mut patch = Self::default();
        for (cells, row) in patch.0.iter_mut().zip(rows) {
            let next = row.get(index + 1).copied().unwrap_or(0);
            *cells = (row[index] >> shift | next << 1 << (63 - shift)) as u16;
        }
        patch
    }

    /// Sets its bits in `bits`, where all of them lie if it is put at `corner`.
    #[inline]
    pub(crate) fn add_to(self, bits: &mut BitRows, corner: Pos) {
        let (index, shift) = (corner.x as usize / 64, corner.x % 64);
        for (y, cells) in (corner.y..bits.height()).zip(self.0.map(u64::from)) {
            let parts = [cells << shift, cells >> 1 >> (63 - shift)];
            bits.row_mut(y)[index..].iter_mut().zip(parts).for_each(|(word, part)| *word |= part);
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, Pos { x, y }: Pos) {
        self.0[y as usize] |= 1 << x;
    }

    /// Each cell takes the bit of the cell this far from it, which is at most one each way. Beyond
    /// the window bits are clear.
    #[inline]
    pub(crate) fn at_offset(self, (dx, dy): (i32, i32)) -> Self {
        let mut rows = [0; 18];
        rows[1..17].copy_from_slice(&self.0);
        let rows = &rows[(1 + dy) as usize..][..16];
        Self(array::from_fn(|y| rows[y] >> u32::from(dx > 0) << u32::from(dx < 0)))
    }

    /// Swaps the two off-diagonal quarters, then those of each quarter, and so on.
    #[inline]
    pub(crate) fn transposed(self) -> Self {
        let four_rows =
            |word: usize| (0..4).map(|row| u64::from(self.0[4 * word + row]) << (16 * row)).sum();
        let mut words: [u64; 4] = [four_rows(0), four_rows(1), four_rows(2), four_rows(3)];
        for (upper, lower, half, low_halves) in
            [(0, 2, 8, 0x00FF), (1, 3, 8, 0x00FF), (0, 1, 4, 0x0F0F), (2, 3, 4, 0x0F0F)]
        {
            let differing =
                (words[upper] >> half ^ words[lower]) & (low_halves * 0x1_0001_0001_0001);
            words[upper] ^= differing << half;
            words[lower] ^= differing;
        }
        let mut patch = Self::default();
        for (rows, mut word) in patch.0.chunks_exact_mut(4).zip(words) {
            for (half, low_halves) in [(2, 0x3333_3333), (1, 0x5555_0000_5555)] {
                let differing = (word >> half ^ word >> (16 * half)) & low_halves;
                word ^= differing << half | differing << (16 * half);
            }
            rows.copy_from_slice(&[word, word >> 16, word >> 32, word >> 48].map(|row| row as u16));
        }
        patch
    }
}

impl BitAnd for Patch {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for Patch {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl Not for Patch {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
