//! Sixteen lanes of costs, on whatever vectors the processor has.
//!
//! A [`Kernel`] is written once against [`Row`]. The types that implement it are private to this
//! module, and the only way to one is to be run by [`Width::run`]. A [`Width`] is made only by asking
//! the processor. That is why the rows' methods are safe to call.

#![allow(unsafe_code)]

mod cost;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod register;
mod row;
#[cfg(target_feature = "simd128")]
mod simd128;
mod width;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use cost::{Cost, TAG_BITS};
pub(crate) use row::{Row, Square};
pub(crate) use width::{Width, widely};

pub(crate) const LANES: usize = 16;

/// Work to compile once per vector width. All that it calls must be `#[inline(always)]`, and must
/// not use rows inside closures, or it is compiled without the wider instructions.
pub(crate) trait Kernel<C> {
    type Output;

    fn run<R: Row<Cost = C>>(self) -> Self::Output;
}

/// A `for` loop over these numbers, written out. A build for size unrolls nothing by itself, and would
/// keep the rows of such a loop in memory.
macro_rules! unrolled {
    (for $index:pat in [$($number:literal),*] $body:block) => {
        $({
            let $index: usize = $number;
            $body
        })*
    };
}
pub(crate) use unrolled;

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
