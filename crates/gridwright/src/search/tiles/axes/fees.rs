//! What the moves within a tile cost: all the same, by their weights, or as listed beforehand.

use crate::search::tiles::Gates;
use crate::search::tiles::weights::Weights;
use crate::search::vector::{Cost, Row, Square};

/// Each is for the moves that pay for the cells of one line.
pub(super) trait Fees<R: Row> {
    /// Infinite at walls.
    fn straight(&self, open: Gates<R>, axis: usize, line: usize) -> R;
    fn diagonal(&self, axis: usize, line: usize) -> R;
    fn is_backward(&self) -> bool;
}

pub(super) struct Even(pub(super) [u64; 2]);

impl<R: Row> Fees<R> for Even {
    #[inline(always)]
    fn straight(&self, open: Gates<R>, _: usize, line: usize) -> R {
        open.toll(R::splat(Cost::saturate(self.0[0])), line)
    }

    #[inline(always)]
    fn diagonal(&self, _: usize, _: usize) -> R {
        R::splat(Cost::saturate(self.0[1]))
    }

    #[inline(always)]
    fn is_backward(&self) -> bool {
        false
    }
}

pub(super) struct Weighed<'a> {
    pub(super) weights: Weights<'a, u8, 2>,
    pub(super) prices: [u64; 2],
    pub(super) is_backward: bool,
}

impl<R: Row> Fees<R> for Weighed<'_> {
    #[inline(always)]
    fn straight(&self, open: Gates<R>, axis: usize, line: usize) -> R {
        open.toll(self.weights.costs(self.prices[0], axis, line), line)
    }

    #[inline(always)]
    fn diagonal(&self, axis: usize, line: usize) -> R {
        self.weights.costs(self.prices[1], axis, line)
    }

    #[inline(always)]
    fn is_backward(&self) -> bool {
        self.is_backward
    }
}

pub(super) struct Listed<'a, C> {
    pub(super) straight: &'a [Square<C>; 2],
    pub(super) diagonal: &'a [Square<C>; 2],
    pub(super) is_backward: bool,
}

impl<R: Row> Fees<R> for Listed<'_, R::Cost> {
    #[inline(always)]
    fn straight(&self, _: Gates<R>, axis: usize, line: usize) -> R {
        R::load(&self.straight[axis][line])
    }

    #[inline(always)]
    fn diagonal(&self, axis: usize, line: usize) -> R {
        R::load(&self.diagonal[axis][line])
    }

    #[inline(always)]
    fn is_backward(&self) -> bool {
        self.is_backward
    }
}
