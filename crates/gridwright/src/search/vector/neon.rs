//! NEON registers.

use std::arch::aarch64::*;

use super::register::{Register, register};
use super::{Kernel, Row, Square};

#[target_feature(enable = "neon")]
pub(super) fn run<R: Row, K: Kernel<R::Cost>>(kernel: K) -> K::Output {
    kernel.run::<R>()
}

register! {
    U16x8(uint16x8_t): u16, |a, b|
    splat: vdupq_n_u16(a),
    is_zero: vmaxvq_u16(a) == 0,
    least: vminvq_u16(a),
    load_parts: vld1q_u16(a),
    zip: [vzip1q_u16(a, b), vzip2q_u16(a, b)],
    widening {
        load_bytes(u8): vmovl_u8(vld1_u8(a)),
        load_words(u16): vld1q_u16(a),
    }
    binary {
        min: vminq_u16(a, b),
        max: vmaxq_u16(a, b),
        add: vqaddq_u16(a, b),
        sub: vqsubq_u16(a, b),
        mul: vmulq_u16(a, b),
        and: vandq_u16(a, b),
        or: vorrq_u16(a, b),
        xor: veorq_u16(a, b),
        equal: vceqq_u16(a, b),
        slide_up: vextq_u16::<7>(b, a),
        slide_down: vextq_u16::<1>(a, b),
    }
}

register! {
    U32x4(uint32x4_t): u32, |a, b|
    splat: vdupq_n_u32(a),
    is_zero: vmaxvq_u32(a) == 0,
    least: vminvq_u32(a),
    load_parts: vld1q_u32(a),
    zip: [vzip1q_u32(a, b), vzip2q_u32(a, b)],
    widening {
        load_bytes(u8): {
            let four = vcreate_u8(a.cast::<u32>().read_unaligned().into());
            vmovl_u16(vget_low_u16(vmovl_u8(four)))
        },
        load_words(u16): vmovl_u16(vld1_u16(a)),
    }
    binary {
        min: vminq_u32(a, b),
        max: vmaxq_u32(a, b),
        add: vqaddq_u32(a, b),
        sub: vqsubq_u32(a, b),
        mul: vmulq_u32(a, b),
        and: vandq_u32(a, b),
        or: vorrq_u32(a, b),
        xor: veorq_u32(a, b),
        equal: vceqq_u32(a, b),
        slide_up: vextq_u32::<3>(b, a),
        slide_down: vextq_u32::<1>(a, b),
    }
}

register! {
    U64x2(uint64x2_t): u64, |a, b|
    splat: vdupq_n_u64(a),
    is_zero: vmaxvq_u32(vreinterpretq_u32_u64(a)) == 0,
    least: vgetq_lane_u64::<0>(a).min(vgetq_lane_u64::<1>(a)),
    load_parts: vld1q_u64(a),
    zip: [vzip1q_u64(a, b), vzip2q_u64(a, b)],
    widening {
        load_bytes(u8): vld1q_u64([a.read().into(), a.add(1).read().into()].as_ptr()),
        load_words(u16): vld1q_u64([a.read().into(), a.add(1).read().into()].as_ptr()),
    }
    binary {
        min: vbslq_u64(vcltq_u64(a, b), a, b),
        max: vbslq_u64(vcltq_u64(a, b), b, a),
        add: vaddq_u64(a, b),
        sub: vqsubq_u64(a, b),
        mul: {
            let high = vshlq_n_u64::<32>(vmull_u32(vshrn_n_u64::<32>(a), vmovn_u64(b)));
            vmlal_u32(high, vmovn_u64(a), vmovn_u64(b))
        },
        and: vandq_u64(a, b),
        or: vorrq_u64(a, b),
        xor: veorq_u64(a, b),
        equal: vceqq_u64(a, b),
        slide_up: vextq_u64::<1>(b, a),
        slide_down: vextq_u64::<1>(a, b),
    }
}
