//! WebAssembly's registers. A module cannot ask for them as it runs, so the build says that it has them.

// Most of these instructions are safe to call, unlike those of the other sets.
#![allow(unused_unsafe)]

use std::arch::wasm32::*;

use super::register::{Register, register};
use super::{Kernel, Row, Square};

#[inline(never)]
pub(super) fn run<R: Row, K: Kernel<R::Cost>>(kernel: K) -> K::Output {
    kernel.run::<R>()
}

register! {
    U16x8(v128): u16, |a, b|
    splat: u16x8_splat(a),
    is_zero: !v128_any_true(a),
    least: {
        let four = u16x8_min(a, u64x2_shuffle::<1, 0>(a, a));
        let two = u16x8_min(four, u64x2_shr(four, 32));
        u16x8_extract_lane::<0>(u16x8_min(two, u32x4_shr(two, 16)))
    },
    load_parts: v128_load(a.cast()),
    zip: [
        u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
        u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
    ],
    widening {
        load_bytes(u8): u16x8_load_extend_u8x8(a),
        load_words(u16): v128_load(a.cast()),
    }
    binary {
        min: u16x8_min(a, b),
        max: u16x8_max(a, b),
        add: u16x8_add_sat(a, b),
        sub: u16x8_sub_sat(a, b),
        mul: u16x8_mul(a, b),
        and: v128_and(a, b),
        or: v128_or(a, b),
        xor: v128_xor(a, b),
        equal: u16x8_eq(a, b),
        slide_up: u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(b, a),
        slide_down: u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(a, b),
    }
}

register! {
    U32x4(v128): u32, |a, b|
    splat: u32x4_splat(a),
    is_zero: !v128_any_true(a),
    least: {
        let two = u32x4_min(a, u64x2_shuffle::<1, 0>(a, a));
        u32x4_extract_lane::<0>(u32x4_min(two, u64x2_shr(two, 32)))
    },
    load_parts: v128_load(a.cast()),
    zip: [u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b)],
    widening {
        load_bytes(u8): u32x4_extend_low_u16x8(u16x8_extend_low_u8x16(v128_load32_zero(a.cast()))),
        load_words(u16): u32x4_load_extend_u16x4(a),
    }
    binary {
        min: u32x4_min(a, b),
        max: u32x4_max(a, b),
        add: u32x4_add(a, b),
        sub: u32x4_sub(u32x4_max(a, b), b),
        mul: u32x4_mul(a, b),
        and: v128_and(a, b),
        or: v128_or(a, b),
        xor: v128_xor(a, b),
        equal: u32x4_eq(a, b),
        slide_up: u32x4_shuffle::<3, 4, 5, 6>(b, a),
        slide_down: u32x4_shuffle::<1, 2, 3, 4>(a, b),
    }
}
