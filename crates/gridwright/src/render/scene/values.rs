//! The number in each cell.

use std::mem::replace;

use serde::{Serialize, Serializer};

use super::mosaic::{MAX_SIDE, tabulate};
use crate::Pos;

/// A number for each cell that has one, such as its weight.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Values {
    pub name: &'static str,
    #[serde(serialize_with = "packed")]
    pub cells: Vec<Option<f64>>,
}

impl Values {
    /// `None` on a board so large that it is drawn in blocks.
    pub fn new(
        name: &'static str,
        (width, height): (u32, u32),
        of: impl Fn(Pos) -> Option<f64>,
    ) -> Option<Self> {
        (width.max(height) <= MAX_SIDE).then(|| Self { name, cells: tabulate(width, height, of) })
    }

    /// As `of`, from which any `values` were made, but quicker.
    pub fn recall(
        values: Option<&Self>,
        width: u32,
        of: impl Fn(Pos) -> Option<f64> + Copy,
    ) -> impl Fn(Pos) -> Option<f64> + Copy {
        move |pos| values.map_or_else(|| of(pos), |it| it.cells[(pos.y * width + pos.x) as usize])
    }
}

/// Stores two lists: how each value's digits differ from the last one's, and its power of ten.
/// Neighbours differ little, so these compress far better than the values.
fn packed<S: Serializer>(cells: &[Option<f64>], serializer: S) -> Result<S::Ok, S::Error> {
    let mut last = 0;
    let pack = |cell: &Option<f64>| match cell.map(decimal) {
        Some((digits, power)) => (Some(digits - replace(&mut last, digits)), power),
        None => (None, 0),
    };
    cells.iter().map(pack).collect::<(Vec<_>, Vec<_>)>().serialize(serializer)
}

/// Six digits and their power of ten. A whole part stays whole as far as a float holds it exactly.
fn decimal(value: f64) -> (i64, i32) {
    let power = if value > 0.0 { value.log10().floor() as i32 - 5 } else { 0 };
    let power = if value <= 2f64.powi(53) { power.min(0) } else { power };
    // The whole power would overflow for the smallest values.
    let root = 10f64.powf(f64::from(-power) / 2.0);
    ((value * root * root).round_ties_even() as i64, power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_six_digits_and_its_whole_part() {
        let values = [0.0, 2.5, 141.421_356, 9_007_199_254_740_991.0, 1.5e300, 1.5e-310];
        let digits = [0, 250_000, 141_421, 9_007_199_254_740_991, 150_000, 150_000];
        assert_eq!(values.map(|value| decimal(value).0), digits);
        assert_eq!(values.map(|value| decimal(value).1), [0, -5, -3, 0, 295, -315]);
    }
}
