//! The whole numbers that a lane can hold.

use std::fmt::Debug;

use super::{LANES, Square, widely, width};

/// What a lane holds. Half the bits are twice as fast, so searches try 16, then 32, then 64.
pub(crate) trait Cost:
    Copy + Ord + Debug + Default + Send + Sync + From<u8> + Into<u64> + width::Dispatch + 'static
{
    const ZERO: Self;
    /// No route, or too dear for this type. Two such values can be added without wrapping round.
    const INFINITE: Self;
    /// Row `i` has bit `i` in every lane.
    const BITS: &'static Square<Self>;
    /// Whether it has 64 bits. Only such lanes count with real weights.
    const IS_LONG: bool = size_of::<Self>() == 8;

    /// A finite cost above [`TAG_BITS`] other bits, as one number for a queue to sort.
    type Tagged: Copy + Ord + Send + Sync;

    /// `value`, or [`INFINITE`](Self::INFINITE) if that is less.
    fn saturate(value: u64) -> Self;

    #[inline(always)]
    fn wide(self) -> u64 {
        self.into()
    }

    /// The sum, held at [`INFINITE`](Self::INFINITE).
    fn plus(self, other: Self) -> Self;
    /// The difference, unless this is infinite. It is not negative.
    fn minus(self, other: Self) -> Self;
    /// The product, which fits.
    fn times(self, other: Self) -> Self;
    /// The minimum, in a form that is vectorised on any processor.
    fn lesser(self, other: Self) -> Self;
    fn greatest_finite(costs: &[Self]) -> Option<Self>;

    fn tagged(self, tag: u64) -> Self::Tagged;
    fn untagged(tagged: Self::Tagged) -> (Self, u64);
}

pub(crate) const TAG_BITS: u32 = 33;

macro_rules! cost {
    ($cost:ty, infinite: $infinite:expr, compared: $compared:ty, tagged: $tagged:ty) => {
        impl Cost for $cost {
            const ZERO: Self = 0;
            const INFINITE: Self = $infinite;
            const BITS: &'static Square<Self> = &{
                let (mut rows, mut bit) = ([[0; LANES]; LANES], 0);
                while bit < LANES {
                    rows[bit] = [1 << bit; LANES];
                    bit += 1;
                }
                rows
            };

            type Tagged = $tagged;

            #[inline(always)]
            fn saturate(value: u64) -> Self {
                value.min(Self::INFINITE.wide()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other).min(Self::INFINITE)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                if self == Self::INFINITE { self } else { self.wrapping_sub(other) }
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                (self as $compared).min(other as $compared) as Self
            }

            fn greatest_finite(costs: &[Self]) -> Option<Self> {
                // Adding one turns infinity into 0, with no branch to stop the loop vectorising.
                let shifted = costs.iter().map(|cost| cost.wrapping_add(1) & Self::INFINITE);
                widely(
                    #[inline(always)]
                    || shifted.fold(0, Self::max),
                )
                .checked_sub(1)
            }

            #[inline(always)]
            fn tagged(self, tag: u64) -> $tagged {
                <$tagged>::from(self) << TAG_BITS | <$tagged>::from(tag)
            }

            #[inline(always)]
            fn untagged(tagged: $tagged) -> (Self, u64) {
                ((tagged >> TAG_BITS) as Self, tagged as u64 % (1 << TAG_BITS))
            }
        }
    };
}

cost!(u16, infinite: u16::MAX, compared: u16, tagged: u64);
// x86 has no saturating add of wider lanes, so the top bit is kept free for the carry.
cost!(u32, infinite: u32::MAX >> 1, compared: i32, tagged: u64);
// It is below `FORBIDDEN`, which therefore saturates to it.
cost!(u64, infinite: u64::MAX >> 6, compared: i64, tagged: u128);
