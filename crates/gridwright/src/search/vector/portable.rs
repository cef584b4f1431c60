//! Rows as plain arrays, for processors with no vectors that we know.

use std::array;

use super::{Cost, Kernel, LANES, Row, Square};

#[inline(never)]
pub(super) fn run<C: Cost, K: Kernel<C>>(kernel: K) -> K::Output {
    kernel.run::<Plain<C>>()
}

#[derive(Clone, Copy)]
struct Plain<C>([C; LANES]);

macro_rules! lane_by_lane {
    (|$a:ident, $b:ident| $($name:ident: $value:expr,)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self(array::from_fn(|lane| {
                let ($a, $b) = (self.0[lane].wide(), other.0[lane].wide());
                C::saturate($value)
            }))
        }
    )*};
}

impl<C: Cost> Row for Plain<C> {
    type Cost = C;

    lane_by_lane! { |a, b|
        min: a.min(b),
        max: a.max(b),
        add: a + b,
        sub: a.saturating_sub(b),
        mul: a.saturating_mul(b),
        and: a & b,
        or: a | b,
        xor: a ^ b,
        equal: if a == b { u64::MAX } else { 0 },
    }

    fn splat(cost: C) -> Self {
        Self([cost; LANES])
    }

    #[inline(always)]
    fn load(costs: &[C]) -> Self {
        Self(array::from_fn(|lane| costs[lane]))
    }

    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        Self(array::from_fn(|lane| C::saturate(bytes[lane].into())))
    }

    #[inline(always)]
    fn load_words(words: &[u16]) -> Self {
        Self(array::from_fn(|lane| C::saturate(words[lane].into())))
    }

    #[inline(always)]
    fn store(self, costs: &mut [C]) {
        costs[..Self::LEN].copy_from_slice(&self.0);
    }

    fn is_zero(self) -> bool {
        self.0.iter().all(|cost| cost.wide() == 0)
    }

    fn least(self) -> C {
        self.0.into_iter().fold(C::INFINITE, C::min)
    }

    fn slide_up(self, below: Self) -> Self {
        Self(array::from_fn(|lane| if lane > 0 { self.0[lane - 1] } else { below.0[LANES - 1] }))
    }

    fn slide_down(self, above: Self) -> Self {
        Self(array::from_fn(|lane| self.0.get(lane + 1).copied().unwrap_or(above.0[0])))
    }

    fn lower_to_transpose(into: &mut Square<C>, from: &Square<C>, price: C) -> bool {
        let before = *into;
        *into = array::from_fn(|line| {
            array::from_fn(|lane| before[line][lane].min(from[lane][line].plus(price)))
        });
        *into != before
    }
}
