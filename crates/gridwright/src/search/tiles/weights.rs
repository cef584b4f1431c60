//! Weights as the kernels count them: small whole numbers, or reals.
//!
//! A move costs a price times a weight. With a real weight that is rounded to a whole number, the
//! same way here in scalars and in rows, so all that follows is exact arithmetic.

use std::array;

use super::Aligned;
use crate::Result;
use crate::search::resize_or_refuse;
use crate::search::vector::{Cost, LANES, Row, Square, prefetch};

/// Adding it leaves the nearest whole number in the low bits, and vectorises where a cast does not.
const SHIFT: f64 = (1u64 << 52) as f64;

#[inline(always)]
fn nearest(amount: f64) -> u64 {
    (amount + SHIFT).to_bits() % (1 << 52)
}

/// The cost of a move. If a real weight makes it too dear to round, it is infinite.
#[inline(always)]
pub(crate) fn weighed(price: u64, weight: f64) -> u64 {
    let cost = price as i64 as f64 * weight;
    if cost < SHIFT - 1.0 { nearest(cost) } else { u64::INFINITE }
}

/// The weights of a map's cells, row by row.
#[derive(Clone, Copy)]
pub(crate) enum CellWeights<'a> {
    Bytes(&'a [u8]),
    /// Each is multiplied by this power of two.
    Reals(&'a [f64], f64),
}

impl<'a> CellWeights<'a> {
    pub(crate) fn bytes(self) -> Option<&'a [u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }

    #[inline(always)]
    pub(crate) fn at(self, index: usize) -> f64 {
        match self {
            Self::Bytes(bytes) => bytes[index].into(),
            Self::Reals(reals, factor) => reals[index] * factor,
        }
    }

    #[inline(always)]
    pub(crate) fn cost(self, price: u64, index: usize) -> u64 {
        match self {
            Self::Bytes(bytes) => price * u64::from(bytes[index]),
            Self::Reals(..) => weighed(price, self.at(index)),
        }
    }
}

pub(super) trait WholeWeight: Copy + Into<u64> + From<u8> {
    fn load<R: Row>(line: &[Self; LANES]) -> R;
    fn nearest(weight: f64) -> Self;
}

macro_rules! whole_weight {
    ($weight:ty, $load:ident) => {
        impl WholeWeight for $weight {
            #[inline(always)]
            fn load<R: Row>(line: &[Self; LANES]) -> R {
                R::$load(line)
            }

            #[inline(always)]
            fn nearest(weight: f64) -> Self {
                nearest(weight) as Self
            }
        }
    };
}

whole_weight!(u8, load_bytes);
whole_weight!(u16, load_words);

/// The weights of one tile in `N` layouts, each by line and lane.
#[derive(Clone, Copy)]
pub(super) enum Weights<'a, W, const N: usize> {
    Whole(&'a [Square<W>; N]),
    Real(&'a [Square<f64>; N]),
}

impl<W: WholeWeight, const N: usize> Weights<'_, W, N> {
    /// The costs of the moves of one line.
    #[inline(always)]
    pub(super) fn costs<R: Row>(self, price: u64, layout: usize, line: usize) -> R {
        match self {
            Self::Whole(weights) => {
                R::splat(Cost::saturate(price)).mul(W::load(&weights[layout][line]))
            }
            Self::Real(weights) if R::Cost::IS_LONG => {
                let mut costs = [Cost::ZERO; LANES];
                for (cost, weight) in costs.iter_mut().zip(&weights[layout][line]) {
                    *cost = Cost::saturate(nearest(price as i64 as f64 * weight));
                }
                R::load(&costs)
            }
            Self::Real(_) => unreachable!("real weights fit only long lanes"),
        }
    }

    #[inline(always)]
    pub(super) fn cost(self, price: u64, layout: usize, line: usize, lane: usize) -> u64 {
        match self {
            Self::Whole(weights) => price * weights[layout][line][lane].into(),
            Self::Real(weights) => weighed(price, weights[layout][line][lane]),
        }
    }
}

/// A list of [`Weights`].
#[derive(Clone, Debug)]
pub(super) enum WeightList<W, const N: usize> {
    Whole(Vec<Aligned<[Square<W>; N]>>),
    Real(Vec<Aligned<[Square<f64>; N]>>),
}

impl<W: WholeWeight, const N: usize> WeightList<W, N> {
    pub(super) const EMPTY: Self = Self::Whole(Vec::new());

    pub(super) fn new(len: usize, is_real: bool) -> Result<Self> {
        fn ones<T: Copy, const N: usize>(
            len: usize,
            one: T,
        ) -> Result<Vec<Aligned<[Square<T>; N]>>> {
            let mut list = Vec::new();
            resize_or_refuse(&mut list, len, Aligned([[[one; LANES]; LANES]; N])).map(|()| list)
        }
        Ok(if is_real { Self::Real(ones(len, 1.0)?) } else { Self::Whole(ones(len, 1.into())?) })
    }

    pub(super) fn bytes_for(len: usize, is_real: bool) -> usize {
        len * N * if is_real { size_of::<Square<f64>>() } else { size_of::<Square<W>>() }
    }

    #[inline(always)]
    pub(super) fn is_real(&self) -> bool {
        matches!(self, Self::Real(_))
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Weights<'_, W, N>> {
        match self {
            Self::Whole(list) => list.get(index).map(|weights| Weights::Whole(&weights.0)),
            Self::Real(list) => list.get(index).map(|weights| Weights::Real(&weights.0)),
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        match self.get(index) {
            Some(Weights::Whole(weights)) => prefetch(weights),
            Some(Weights::Real(weights)) => prefetch(weights),
            None => {}
        }
    }

    /// `place` is the layout, the line and the lane.
    #[inline]
    pub(super) fn set(&mut self, index: usize, [layout, line, lane]: [usize; 3], weight: f64) {
        match self {
            Self::Whole(list) => list[index].0[layout][line][lane] = W::nearest(weight),
            Self::Real(list) => list[index].0[layout][line][lane] = weight,
        }
    }

    /// Asks `weight` for each line and lane of the first layout.
    #[inline]
    pub(super) fn fill(&mut self, index: usize, weight: impl Fn(usize, usize) -> f64) {
        let lines: Square<f64> = array::from_fn(|line| array::from_fn(|lane| weight(line, lane)));
        match self {
            Self::Whole(list) => list[index].0[0] = lines.map(|line| line.map(W::nearest)),
            Self::Real(list) => list[index].0[0] = lines,
        }
    }
}
