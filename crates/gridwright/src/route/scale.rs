//! Costs as whole numbers of one unit, which is how the kernels count.

use super::Motion;
use crate::search::{Cost, FORBIDDEN};

/// The most by which a move or a turn is out in a [fine](Scale::fine) scale, as a part of its cost.
/// On any ordinary map it is a thousand times less.
pub(super) const FINE_ROUNDING: f64 = 1e-7;

/// The cost of one unit, as a fraction, so that 3 units of 0.1 come to exactly 0.3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale {
    numerator: f64,
    denominator: f64,
}

impl Scale {
    pub(super) const ONE: Self = Self { numerator: 1.0, denominator: 1.0 };

    pub(super) fn fraction(numerator: f64, denominator: f64) -> Self {
        Self { numerator, denominator }
    }

    /// For costs that are no multiples of a fraction: a power of two, so small that rounding to it
    /// hardly matters, and so large that routes can be counted in 64 bits. `prices` are all that
    /// will be rounded, and no move and turn together exceed `dearest`. Also returns the part by
    /// which a sum may be out.
    pub(super) fn fine(
        motion: &Motion<'_>,
        prices: impl IntoIterator<Item = f64>,
        dearest: f64,
    ) -> Option<(Self, f64)> {
        let cheapest = prices.into_iter().filter(|&price| price > 0.0).fold(dearest, f64::min);
        let is_whole = motion.require_summable().ok()?;
        // A move is rounded twice by half a unit, and the power of two may halve this.
        let needed = if is_whole { 1.0 } else { 2.0 / FINE_ROUNDING / cheapest };
        // A cheapest route hardly ever has more moves than the map has cells.
        let moves = motion.grid.area().max(256) as f64;
        let roomy = u64::INFINITE as f64 / 2.0 / moves / dearest;
        let denominator = power_of_two_within(roomy.max(needed));
        let rounding = if is_whole { 0.0 } else { (1.0 / denominator / cheapest).max(1e-12) };
        let fits = dearest * denominator < 2f64.powi(51);
        fits.then_some((Self { numerator: 1.0, denominator }, rounding))
    }

    #[inline]
    pub(super) fn cost(self, units: f64) -> f64 {
        units * self.numerator / self.denominator
    }

    pub(super) fn units(self, cost: f64) -> Option<u64> {
        whole(cost * self.denominator / self.numerator)
    }

    /// For a cost that is a whole number of units but for rounding, or is infinite.
    pub(super) fn nearest(self, cost: f64) -> u64 {
        ((cost * self.denominator / self.numerator + 0.5) as u64).min(FORBIDDEN)
    }

    /// The most units that do not exceed `cost`, where sums may be out by this part.
    pub(super) fn at_most(self, cost: f64, rounding: f64) -> u64 {
        ((cost / self.cost(1.0) * (1.0 + rounding)) as u64).min(FORBIDDEN)
    }

    pub(super) fn times(self, numerator: u64, denominator: u64) -> Self {
        Self {
            numerator: self.numerator * numerator as f64,
            denominator: self.denominator * denominator as f64,
        }
    }
}

/// The greatest that does not exceed `value`.
pub(super) fn power_of_two_within(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}

/// The greatest fraction of which both are multiples.
#[inline]
pub(super) fn common_unit(a: f64, b: f64) -> Option<f64> {
    let (less, more) = (a.min(b), a.max(b));
    if less == 0.0 || less == more {
        return Some(more);
    }
    whole(more / less)
        .map(|_| less)
        .or_else(|| Some(in_common_units(&[a, b], &mut [0; 2])?.cost(1.0)))
}

/// The greatest fraction of which all `values` are multiples, and those multiples in `counts`.
#[inline]
pub(super) fn in_common_units(values: &[f64], counts: &mut [u64]) -> Option<Scale> {
    let denominator = common_denominator(values.iter().copied(), 1e9)?;
    for (count, value) in counts.iter_mut().zip(values) {
        *count = whole(value * denominator)?;
    }
    Some(Scale { numerator: reduce(counts) as f64, denominator })
}

/// Divides `counts` by their greatest common divisor, and returns that.
#[inline]
pub(super) fn reduce(counts: &mut [u64]) -> u64 {
    let unit = counts.iter().fold(0, |unit, &count| gcd(count, unit)).max(1);
    if unit > 1 {
        counts.iter_mut().for_each(|count| *count /= unit);
    }
    unit
}

/// The least number up to `limit` that makes all `values` whole.
#[inline]
pub(super) fn common_denominator(values: impl IntoIterator<Item = f64>, limit: f64) -> Option<f64> {
    values.into_iter().try_fold(1.0, |common, value| {
        // Euclid's method gives the denominators of the value's continued fraction.
        let (value, mut before, mut denominator) = (value * common, 0.0, 1.0);
        let (mut larger, mut smaller) = (1.0, None);
        while whole(value * denominator).is_none() {
            let rest: f64 = *smaller.get_or_insert_with(|| value.fract());
            let remainder = larger % rest;
            (before, denominator) =
                (denominator, ((larger - remainder) / rest).round() * denominator + before);
            (larger, smaller) = (rest, Some(remainder));
            (denominator * common <= limit).then_some(())?;
        }
        Some(denominator * common)
    })
}

/// `value` as a whole number, if it is one but for the rounding of a fraction.
#[inline]
pub(super) fn whole(value: f64) -> Option<u64> {
    // Signed, because those conversions are single instructions.
    let nearest = (value + 0.5) as i64;
    (nearest < 1 << 40 && (value - nearest as f64).abs() <= value * 1e-15).then_some(nearest as u64)
}

#[inline]
fn gcd(a: u64, b: u64) -> u64 {
    if b <= 1 { if b == 0 { a } else { 1 } } else { gcd(b, a % b) }
}
