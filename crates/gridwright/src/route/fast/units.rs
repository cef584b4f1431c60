//! Rules as whole numbers.

use crate::Heading;
use crate::route::{Map, Rules};
use crate::search::tiles::Prices;
use crate::search::{EndTurns, FORBIDDEN};

/// √2 as a fraction, and the part by which a sum of such may be out.
#[derive(Clone, Copy)]
pub(in crate::route) struct Root {
    pub(super) diagonal: u64,
    pub(super) straight: u64,
    pub(in crate::route) rounding: f64,
}

impl Root {
    pub(super) const UNUSED: Self = Self { diagonal: 1, straight: 1, rounding: 1e-12 };
}

/// It ranks any two routes rightly unless their numbers of diagonal moves differ by 13,860 or more.
pub(super) const FINE_ROOT: Root = Root { diagonal: 19_601, straight: 13_860, rounding: 2e-9 };
/// The smallest that keeps costs within one part in a million.
pub(in crate::route) const COARSE_ROOT: Root =
    Root { diagonal: 1_393, straight: 985, rounding: 3e-7 };

/// The cost of one unit, as a fraction, so that 3 units of 0.1 come to exactly 0.3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::route) struct Scale {
    numerator: f64,
    denominator: f64,
}

impl Scale {
    pub(in crate::route) const ONE: Self = Self { numerator: 1.0, denominator: 1.0 };

    #[inline]
    pub(in crate::route) fn cost(self, units: f64) -> f64 {
        units * self.numerator / self.denominator
    }

    pub(super) fn units(self, cost: f64) -> Option<u64> {
        whole(cost * self.denominator / self.numerator)
    }

    /// For a cost that is a whole number of units but for rounding, or is infinite.
    pub(super) fn nearest(self, cost: f64) -> u64 {
        ((cost * self.denominator / self.numerator + 0.5) as u64).min(FORBIDDEN)
    }

    pub(super) fn times(self, numerator: u64, denominator: u64) -> Self {
        Self {
            numerator: self.numerator * numerator as f64,
            denominator: self.denominator * denominator as f64,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Units {
    pub(super) prices: Prices,
    /// A half turn, at no more than two quarter turns: axes cannot express a dearer one.
    pub(super) reverse: u64,
    pub(super) scale: Scale,
}

impl Units {
    /// None unless the prices and the weights fit the kernels' whole numbers.
    #[inline(always)]
    pub(super) fn of(map: &Map, rules: &Rules) -> Option<Self> {
        if map.grid.is_weighted() && map.prepared.byte_weights(&map.grid).is_none() {
            return None;
        }
        let multiples = map.prepared.multiples.as_ref();
        let step = multiples.map_or(rules.step, |weights| weights.unit.cost(rules.step));
        if !(1e-280..1e280).contains(&step) {
            return None;
        }
        if rules.diagonal {
            let Root { diagonal, straight, .. } = FINE_ROOT;
            let turn = 2 * whole(rules.turn / step * (straight / 2) as f64)?;
            let diagonal =
                rules.diagonal_cost.map_or(Some(diagonal), |it| whole(it * straight as f64));
            return ((turn > 0) == (rules.turn > 0.0)).then_some(Self {
                prices: Prices { step: straight, turn, diagonal: Some(diagonal?) },
                reverse: 2 * turn,
                scale: Scale { numerator: step, denominator: straight as f64 },
            });
        }
        let (costs, mut counts) =
            ([step, rules.turn, rules.reverse_cost().min(2.0 * rules.turn)], [0; 3]);
        let scale = in_common_units(&costs, &mut counts)?;
        let [step, turn, reverse] = counts;
        Some(Self { prices: Prices { step, turn, diagonal: None }, reverse, scale })
    }

    /// Prices under which, among routes of equal cost, fewer turns are cheaper. Some route of least
    /// cost must have no more than `most_turns`, so that turns never outweigh a unit of cost.
    pub(super) fn counting_turns(self, most_turns: u64) -> Option<Self> {
        let scaled =
            |units: u64| units.checked_mul(most_turns + 1).filter(|&units| units < 1 << 40);
        let (step, turn) = (scaled(self.prices.step)?, scaled(self.prices.turn)? + 1);
        let prices = Prices { step, turn, ..self.prices };
        Some(Self { prices, reverse: scaled(self.reverse)? + 1, ..self })
    }

    pub(super) fn turn(&self, from: Heading, to: Heading) -> u64 {
        [0, self.prices.turn, self.reverse, self.prices.turn][from.eighths_to(to) / 2]
    }

    /// What it costs to turn between `heading` and each straight heading, unless that is all free.
    pub(super) fn end_turns(&self, heading: Option<Heading>) -> EndTurns {
        let heading = heading.filter(|_| self.prices.turn > 0)?;
        Some(Heading::FOUR.map(|other| self.turn(heading, other)))
    }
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
