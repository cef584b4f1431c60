//! A set of cells as a bitboard, so that one operation steps or tests all of them.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

/// Holds the cells below 64 × `N`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells<const N: usize>([u64; N]);

impl<const N: usize> Cells<N> {
    pub(super) const NONE: Self = Self([0; N]);

    pub(super) fn one(cell: usize) -> Self {
        Self(from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    pub(super) fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// In order.
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0[cell / 64] &= self.0[cell / 64] - 1;
            Some(cell)
        })
    }

    /// Adds `by` to each cell. It is not 0, and lies between -64 and 64.
    #[inline(always)]
    pub(super) fn shifted(self, by: isize) -> Self {
        let (word, bits) = (|at| self.0.get(at).copied().unwrap_or(0), by.unsigned_abs());
        match by > 0 {
            true => Self(from_fn(|at| word(at) << bits | word(at.wrapping_sub(1)) >> (64 - bits))),
            false => Self(from_fn(|at| word(at) >> bits | word(at + 1) << (64 - bits))),
        }
    }

    pub(super) fn hash(self) -> u32 {
        let mix = |hash: u64, &word| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(self.0.iter().fold(0, mix), &0) as u32
    }
}

impl<const N: usize> FromIterator<usize> for Cells<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::one(cell))
    }
}

/// Word by word, which keeps both sides in registers.
impl<const N: usize> PartialEq for Cells<N> {
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitOrAssign for Cells<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitXor for Cells<N> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const N: usize> Sub for Cells<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
