//! A window of 16 × 16 bits.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::{BitRows, Pos};

/// A word for each row, with a bit for each column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch(pub(crate) [u16; 16]);

impl Patch {
    /// Bits outside the rows are clear.
    #[inline]
    pub(crate) fn of(bits: &BitRows, corner: Pos) -> Self {
        Self(array::from_fn(|row| bits.sixteen(corner.x as usize, corner.y as usize + row)))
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
        let mut rows = self.0;
        for (half, low_halves) in [(8, 0x00FF), (4, 0x0F0F), (2, 0x3333), (1, 0x5555)] {
            rows = array::from_fn(|y| match y & half {
                0 => rows[y] & low_halves | (rows[y ^ half] & low_halves) << half,
                _ => rows[y] & !low_halves | (rows[y ^ half] & !low_halves) >> half,
            });
        }
        Self(rows)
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
