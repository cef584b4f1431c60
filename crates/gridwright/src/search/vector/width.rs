//! Asks the processor what it has, and runs kernels on the rows that it allows.

use std::sync::OnceLock;

use super::{Kernel, Row, portable};
#[cfg(target_arch = "aarch64")]
use super::{neon, neon::*, register::Pair};
#[cfg(target_feature = "simd128")]
use super::{register::Pair, simd128, simd128::*};
#[cfg(target_arch = "x86_64")]
use super::{register::Pair, x86, x86::*};
use crate::{Error, Result};

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Width {
    instructions: Instructions,
    /// 64 stands for plain code with no vector instructions of its own.
    bits: u32,
}

#[derive(Clone, Copy, Debug)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Sse41,
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// What every processor has that can run the build: plain arrays, or on WebAssembly its vectors.
    Baseline,
}

const BASELINE_BITS: u32 = if cfg!(target_feature = "simd128") { 128 } else { 64 };

const SETTING: &str = "GRIDWRIGHT_VECTOR_BITS";

impl Width {
    /// The widest available, or the narrower one that the environment asks for.
    #[inline]
    pub(crate) fn chosen() -> Result<Self> {
        static CHOSEN: OnceLock<Result<Width>> = OnceLock::new();
        let choose = || match &*std::env::var_os(SETTING).unwrap_or_default().to_string_lossy() {
            "" | "512" => Ok(Self::widest_within(512)),
            "256" => Ok(Self::widest_within(256)),
            "128" => Ok(Self::widest_within(128)),
            "64" => Ok(Self::widest_within(64)),
            other => Err(Error::invalid(format!(
                "{SETTING} is {other:?}; set it to 512, 256, 128 or 64, or leave it unset"
            ))),
        };
        CHOSEN.get_or_init(choose).clone()
    }

    /// The same, but the widest where the environment is wrong. [`chosen`](Self::chosen) has told
    /// the caller so before any search begins.
    #[inline]
    pub(crate) fn in_use() -> Self {
        Self::chosen().unwrap_or_else(|_| Self::widest_within(512))
    }

    fn widest_within(limit: u32) -> Self {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, 512, x86::has_avx512()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, 256, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Sse41, 128, is_x86_feature_detected!("sse4.1")),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, 128, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        let widest = candidates.into_iter().find(|&(_, bits, has)| has && bits <= limit);
        let (instructions, bits, _) =
            widest.unwrap_or((Instructions::Baseline, BASELINE_BITS, true));
        Self { instructions, bits }
    }

    pub(crate) fn bits(self) -> u32 {
        self.bits
    }

    #[inline(always)]
    pub(crate) fn run<C: Dispatch, K: Kernel<C>>(self, kernel: K) -> K::Output {
        C::dispatch(self, kernel)
    }
}

/// Picks the row for a type of cost. It is a function and not a set of associated types, because
/// those could be named wherever the cost can.
pub(crate) trait Dispatch: Sized {
    fn dispatch<K: Kernel<Self>>(width: Width, kernel: K) -> K::Output;
}

macro_rules! dispatch {
    ($cost:ty, 128: $row128:ty, 256: $row256:ty, 512: $row512:ty) => {
        impl Dispatch for $cost {
            #[inline(always)]
            fn dispatch<K: Kernel<Self>>(width: Width, kernel: K) -> K::Output {
                match width.instructions {
                    // SAFETY: `widest_within` picks this only after `has_avx512`, which implies AVX2.
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx512 => unsafe { x86::run_avx512::<$row512, K>(kernel) },
                    // SAFETY: `widest_within` picks this only after `has_avx2`.
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx2 => unsafe { x86::run_avx2::<$row256, K>(kernel) },
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Sse41 => {
                        // Two lanes to a register gain little, and would take minutes to compile.
                        if const { size_of::<Self>() == 8 } {
                            return portable::run(kernel);
                        }
                        // SAFETY: `widest_within` picks this only after detecting SSE4.1.
                        unsafe { x86::run_sse41::<$row128, K>(kernel) }
                    }
                    // SAFETY: `widest_within` picks this only after detecting NEON.
                    #[cfg(target_arch = "aarch64")]
                    Instructions::Neon => unsafe { neon::run::<$row128, K>(kernel) },
                    #[cfg(target_feature = "simd128")]
                    Instructions::Baseline => simd128::run::<$row128, K>(kernel),
                    #[cfg(not(target_feature = "simd128"))]
                    Instructions::Baseline => portable::run(kernel),
                }
            }
        }
    };
}

// Sixteen such lanes fill 256 bits; AVX-512 adds its masks and its 32 registers.
dispatch!(u16, 128: Pair<U16x8>, 256: U16x16, 512: U16x16);
dispatch!(u32, 128: Pair<Pair<U32x4>>, 256: Pair<U32x8>, 512: U32x16);
#[cfg(not(target_feature = "simd128"))]
dispatch!(u64, 128: Pair<Pair<Pair<U64x2>>>, 256: Pair<Pair<U64x4>>, 512: Pair<U64x8>);

/// WebAssembly has no minimum of such lanes, and every byte of a module has to be fetched.
#[cfg(target_feature = "simd128")]
impl Dispatch for u64 {
    fn dispatch<K: Kernel<Self>>(_: Width, kernel: K) -> K::Output {
        portable::run(kernel)
    }
}

/// Runs a plain loop as the compiler vectorises it for the chosen width. Only what is inlined into
/// `work` gains.
#[inline(always)]
pub(crate) fn widely<T>(work: impl FnOnce() -> T) -> T {
    struct Loop<F>(F);

    impl<T, F: FnOnce() -> T> Kernel<u32> for Loop<F> {
        type Output = T;

        #[inline(always)]
        fn run<R: Row<Cost = u32>>(self) -> T {
            (self.0)()
        }
    }

    Width::in_use().run(Loop(work))
}
