//! Walls as prices, so that a sweep has no branches.

use crate::search::vector::{Cost, LANES, Row};

/// For each lane, a bit for each line into which a move is allowed.
#[derive(Clone, Copy)]
pub(super) struct Gates<R> {
    allowed: R,
    infinite: R,
}

impl<R: Row> Gates<R> {
    /// `open` has a lane for each column of a plane, with a bit for each line.
    #[inline(always)]
    pub(super) fn straight(open: &[u16; LANES], infinite: R) -> Self {
        Self { allowed: R::load_words(open), infinite }
    }

    /// For moves from the lane below and from the lane above, which need a square of four open
    /// cells. Bit `i` is about lines `i - 1` and `i`.
    #[inline(always)]
    pub(super) fn diagonal(self) -> [Self; 2] {
        let pairs = self.allowed.and(self.allowed.add(self.allowed));
        [
            Self { allowed: pairs.and(pairs.shift_up()), ..self },
            Self { allowed: pairs.and(pairs.shift_down()), ..self },
        ]
    }

    /// `price` in the lanes that have bit `bit`, and infinite in the others.
    #[inline(always)]
    pub(super) fn toll(self, price: R, bit: usize) -> R {
        let allowed = self.allowed.and(R::load(&<R::Cost>::BITS[bit]));
        price.or(allowed.infinite_where_equal(R::splat(Cost::ZERO)).and(self.infinite))
    }
}
