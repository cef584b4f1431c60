//! SSE4.1, AVX2 and AVX-512 registers.

use std::arch::asm;
use std::arch::x86_64::*;

use super::register::{Register, register};
use super::{Kernel, Row, Square};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
pub(super) fn run_avx512<R: Row, K: Kernel<R::Cost>>(kernel: K) -> K::Output {
    kernel.run::<R>()
}

#[target_feature(enable = "avx2")]
pub(super) fn run_avx2<R: Row, K: Kernel<R::Cost>>(kernel: K) -> K::Output {
    kernel.run::<R>()
}

#[target_feature(enable = "sse4.1")]
pub(super) fn run_sse41<R: Row, K: Kernel<R::Cost>>(kernel: K) -> K::Output {
    kernel.run::<R>()
}

register! {
    U16x8(__m128i): u16, |a, b|
    splat: _mm_set1_epi16(a as i16),
    is_zero: _mm_testz_si128(a, a) == 1,
    least: _mm_cvtsi128_si32(_mm_minpos_epu16(a)) as u16,
    load_parts: _mm_loadu_si128(a.cast()),
    zip: [_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)],
    widening {
        load_bytes(u8): _mm_cvtepu8_epi16(_mm_loadl_epi64(a.cast())),
        load_words(u16): _mm_loadu_si128(a.cast()),
    }
    binary {
        min: _mm_min_epu16(a, b),
        max: _mm_max_epu16(a, b),
        add: _mm_adds_epu16(a, b),
        sub: _mm_subs_epu16(a, b),
        mul: _mm_mullo_epi16(a, b),
        and: _mm_and_si128(a, b),
        or: _mm_or_si128(a, b),
        xor: _mm_xor_si128(a, b),
        equal: _mm_cmpeq_epi16(a, b),
        slide_up: _mm_alignr_epi8::<14>(a, b),
        slide_down: _mm_alignr_epi8::<2>(b, a),
    }
}

register! {
    U32x4(__m128i): u32, |a, b|
    splat: _mm_set1_epi32(a as i32),
    is_zero: _mm_testz_si128(a, a) == 1,
    least: {
        let pairs = _mm_min_epu32(a, _mm_shuffle_epi32::<0x4E>(a));
        _mm_cvtsi128_si32(_mm_min_epu32(pairs, _mm_shuffle_epi32::<0xB1>(pairs))) as u32
    },
    load_parts: _mm_loadu_si128(a.cast()),
    zip: [_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)],
    widening {
        load_bytes(u8): _mm_cvtepu8_epi32(_mm_loadu_si32(a)),
        load_words(u16): _mm_cvtepu16_epi32(_mm_loadl_epi64(a.cast())),
    }
    binary {
        min: _mm_min_epu32(a, b),
        max: _mm_max_epu32(a, b),
        add: _mm_add_epi32(a, b),
        sub: _mm_sub_epi32(_mm_max_epu32(a, b), b),
        mul: _mm_mullo_epi32(a, b),
        and: _mm_and_si128(a, b),
        or: _mm_or_si128(a, b),
        xor: _mm_xor_si128(a, b),
        equal: _mm_cmpeq_epi32(a, b),
        slide_up: _mm_alignr_epi8::<12>(a, b),
        slide_down: _mm_alignr_epi8::<4>(b, a),
    }
}

register! {
    U16x16(__m256i): u16, |a, b|
    splat: _mm256_set1_epi16(a as i16),
    is_zero: _mm256_testz_si256(a, a) == 1,
    least: U16x8(_mm_min_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a))).least(),
    load_parts: _mm256_loadu2_m128i(a.byte_add(256).cast(), a.cast()),
    zip: [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
    widening {
        load_bytes(u8): _mm256_cvtepu8_epi16(_mm_loadu_si128(a.cast())),
        load_words(u16): _mm256_loadu_si256(a.cast()),
    }
    binary {
        min: _mm256_min_epu16(a, b),
        max: _mm256_max_epu16(a, b),
        add: _mm256_adds_epu16(a, b),
        sub: _mm256_subs_epu16(a, b),
        mul: _mm256_mullo_epi16(a, b),
        and: _mm256_and_si256(a, b),
        or: _mm256_or_si256(a, b),
        xor: _mm256_xor_si256(a, b),
        equal: _mm256_cmpeq_epi16(a, b),
        slide_up: _mm256_alignr_epi8::<14>(a, _mm256_permute2x128_si256::<0x21>(b, a)),
        slide_down: _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x21>(a, b), a),
    }
}

register! {
    U32x8(__m256i): u32, |a, b|
    splat: _mm256_set1_epi32(a as i32),
    is_zero: _mm256_testz_si256(a, a) == 1,
    least: U32x4(_mm_min_epu32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a))).least(),
    load_parts: _mm256_loadu2_m128i(a.byte_add(256).cast(), a.cast()),
    zip: [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)],
    widening {
        load_bytes(u8): _mm256_cvtepu8_epi32(_mm_loadl_epi64(a.cast())),
        load_words(u16): _mm256_cvtepu16_epi32(_mm_loadu_si128(a.cast())),
    }
    binary {
        min: _mm256_min_epu32(a, b),
        max: _mm256_max_epu32(a, b),
        add: _mm256_add_epi32(a, b),
        sub: _mm256_sub_epi32(_mm256_max_epu32(a, b), b),
        mul: _mm256_mullo_epi32(a, b),
        and: _mm256_and_si256(a, b),
        or: _mm256_or_si256(a, b),
        xor: _mm256_xor_si256(a, b),
        equal: _mm256_cmpeq_epi32(a, b),
        slide_up: _mm256_alignr_epi8::<12>(a, _mm256_permute2x128_si256::<0x21>(b, a)),
        slide_down: _mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x21>(a, b), a),
    }
}

register! {
    U32x16(__m512i): u32, |a, b|
    splat: _mm512_set1_epi32(a as i32),
    is_zero: _mm512_test_epi32_mask(a, a) == 0,
    least: _mm512_reduce_min_epu32(a),
    load_parts: {
        let low = _mm256_loadu2_m128i(a.byte_add(256).cast(), a.cast());
        let high = _mm256_loadu2_m128i(a.byte_add(768).cast(), a.byte_add(512).cast());
        _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
    },
    zip: [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)],
    widening {
        load_bytes(u8): _mm512_cvtepu8_epi32(_mm_loadu_si128(a.cast())),
        load_words(u16): _mm512_cvtepu16_epi32(_mm256_loadu_si256(a.cast())),
    }
    binary {
        min: _mm512_min_epu32(a, b),
        max: _mm512_max_epu32(a, b),
        add: _mm512_add_epi32(a, b),
        sub: _mm512_sub_epi32(_mm512_max_epu32(a, b), b),
        mul: _mm512_mullo_epi32(a, b),
        and: _mm512_and_si512(a, b),
        or: _mm512_or_si512(a, b),
        xor: _mm512_xor_si512(a, b),
        equal: _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)),
        slide_up: _mm512_alignr_epi32::<15>(a, b),
        slide_down: _mm512_alignr_epi32::<1>(b, a),
    }
}

/// `less` in the 64-bit lanes where `a` is less than `b`, and else `otherwise`. No lane has its top
/// bit set, so that of the difference tells.
#[inline]
#[target_feature(enable = "sse4.1")]
fn if_less_128(a: __m128i, b: __m128i, less: __m128i, otherwise: __m128i) -> __m128i {
    let is_less = _mm_castsi128_pd(_mm_sub_epi64(a, b));
    _mm_castpd_si128(_mm_blendv_pd(_mm_castsi128_pd(otherwise), _mm_castsi128_pd(less), is_less))
}

#[inline]
#[target_feature(enable = "avx2")]
fn if_less_256(a: __m256i, b: __m256i, less: __m256i, otherwise: __m256i) -> __m256i {
    let (less, otherwise) = (_mm256_castsi256_pd(less), _mm256_castsi256_pd(otherwise));
    let is_less = _mm256_castsi256_pd(_mm256_sub_epi64(a, b));
    let mut chosen = _mm256_blendv_pd(otherwise, less, is_less);
    // The compiler would join a choice and its store in a masked store, which on AMD processors
    // takes longer than all the rest of a sweep.
    // SAFETY: it has no instructions.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) chosen, options(pure, nomem, nostack, preserves_flags))
    };
    _mm256_castpd_si256(chosen)
}

register! {
    U64x2(__m128i): u64, |a, b|
    splat: _mm_set1_epi64x(a as i64),
    is_zero: _mm_testz_si128(a, a) == 1,
    least: (_mm_cvtsi128_si64(a) as u64).min(_mm_extract_epi64::<1>(a) as u64),
    load_parts: _mm_loadu_si128(a.cast()),
    zip: [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)],
    widening {
        load_bytes(u8): _mm_cvtepu8_epi64(_mm_loadu_si16(a)),
        load_words(u16): _mm_cvtepu16_epi64(_mm_loadu_si32(a.cast())),
    }
    binary {
        min: if_less_128(a, b, a, b),
        max: if_less_128(a, b, b, a),
        add: _mm_add_epi64(a, b),
        sub: if_less_128(a, b, _mm_setzero_si128(), _mm_sub_epi64(a, b)),
        mul: {
            let high = _mm_mul_epu32(_mm_srli_epi64::<32>(a), b);
            _mm_add_epi64(_mm_mul_epu32(a, b), _mm_slli_epi64::<32>(high))
        },
        and: _mm_and_si128(a, b),
        or: _mm_or_si128(a, b),
        xor: _mm_xor_si128(a, b),
        equal: _mm_cmpeq_epi64(a, b),
        slide_up: _mm_alignr_epi8::<8>(a, b),
        slide_down: _mm_alignr_epi8::<8>(b, a),
    }
}

register! {
    U64x4(__m256i): u64, |a, b|
    splat: _mm256_set1_epi64x(a as i64),
    is_zero: _mm256_testz_si256(a, a) == 1,
    least: U64x2(_mm256_castsi256_si128(a)).min(U64x2(_mm256_extracti128_si256::<1>(a))).least(),
    load_parts: _mm256_loadu2_m128i(a.byte_add(256).cast(), a.cast()),
    zip: [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)],
    widening {
        load_bytes(u8): _mm256_cvtepu8_epi64(_mm_loadu_si32(a)),
        load_words(u16): _mm256_cvtepu16_epi64(_mm_loadl_epi64(a.cast())),
    }
    binary {
        min: if_less_256(a, b, a, b),
        max: if_less_256(a, b, b, a),
        add: _mm256_add_epi64(a, b),
        sub: if_less_256(a, b, _mm256_setzero_si256(), _mm256_sub_epi64(a, b)),
        mul: {
            let high = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), b);
            _mm256_add_epi64(_mm256_mul_epu32(a, b), _mm256_slli_epi64::<32>(high))
        },
        and: _mm256_and_si256(a, b),
        or: _mm256_or_si256(a, b),
        xor: _mm256_xor_si256(a, b),
        equal: _mm256_cmpeq_epi64(a, b),
        slide_up: _mm256_alignr_epi8::<8>(a, _mm256_permute2x128_si256::<0x21>(b, a)),
        slide_down: _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(a, b), a),
    }
}

register! {
    U64x8(__m512i): u64, |a, b|
    splat: _mm512_set1_epi64(a as i64),
    is_zero: _mm512_test_epi64_mask(a, a) == 0,
    least: _mm512_reduce_min_epu64(a),
    load_parts: {
        let low = _mm256_loadu2_m128i(a.byte_add(256).cast(), a.cast());
        let high = _mm256_loadu2_m128i(a.byte_add(768).cast(), a.byte_add(512).cast());
        _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
    },
    zip: [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)],
    widening {
        load_bytes(u8): _mm512_cvtepu8_epi64(_mm_loadl_epi64(a.cast())),
        load_words(u16): _mm512_cvtepu16_epi64(_mm_loadu_si128(a.cast())),
    }
    binary {
        min: _mm512_min_epu64(a, b),
        max: _mm512_max_epu64(a, b),
        add: _mm512_add_epi64(a, b),
        sub: _mm512_sub_epi64(_mm512_max_epu64(a, b), b),
        mul: _mm512_mullo_epi64(a, b),
        and: _mm512_and_si512(a, b),
        or: _mm512_or_si512(a, b),
        xor: _mm512_xor_si512(a, b),
        equal: _mm512_movm_epi64(_mm512_cmpeq_epi64_mask(a, b)),
        slide_up: _mm512_alignr_epi64::<7>(a, b),
        slide_down: _mm512_alignr_epi64::<1>(b, a),
    }
}
