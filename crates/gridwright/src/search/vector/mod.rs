//! Sixteen lanes of costs, on whatever vectors the processor has.
//!
//! A [`Kernel`] is written once against [`Row`]. The types that implement it are private to this
//! module, and the only way to one is to be run by [`Width::run`]. A [`Width`] is made only by asking
//! the processor. That is why the rows' methods are safe to call.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod register;
mod row;
mod width;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt::Debug;

pub(crate) use row::{Row, Square};
pub(crate) use width::{Width, widely};

pub(crate) const LANES: usize = 16;

/// What a lane holds. 16 bits are twice as fast as 32, so searches try them first.
pub(crate) trait Cost:
    Copy + Ord + Debug + Default + Send + Sync + Into<u32> + width::Dispatch + 'static
{
    const ZERO: Self;
    /// No route, or too dear for this type. Two such values can be added without wrapping round.
    const INFINITE: Self;
    /// Row `i` has bit `i` in every lane.
    const BITS: &'static Square<Self>;

    /// `value`, or [`INFINITE`](Self::INFINITE) if that is less.
    fn saturate(value: u64) -> Self;

    #[inline(always)]
    fn wide(self) -> u64 {
        self.into().into()
    }

    /// The sum, held at [`INFINITE`](Self::INFINITE).
    fn plus(self, other: Self) -> Self;

    fn greatest_finite(costs: &[Self]) -> Option<Self>;
}

macro_rules! cost {
    ($cost:ty, $infinite:expr) => {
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

            #[inline(always)]
            fn saturate(value: u64) -> Self {
                value.min(Self::INFINITE.into()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other).min(Self::INFINITE)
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
        }
    };
}

cost!(u16, u16::MAX);
// x86 has no saturating add of 32-bit lanes, so the top bit is kept free for the carry.
cost!(u32, u32::MAX >> 1);

/// Work to compile once per vector width. All that it calls must be `#[inline(always)]`, and must
/// not use rows inside closures, or it is compiled without the wider instructions.
pub(crate) trait Kernel<C> {
    type Output;

    fn run<R: Row<Cost = C>>(self) -> Self::Output;
}

/// Starts to bring `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        }
    }
    let _ = value;
}
