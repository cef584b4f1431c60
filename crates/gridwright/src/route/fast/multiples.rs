//! Weights such as 0.5, 1 and 2.5, or 100 and 5,000, as small multiples of one unit.

use super::units::{Scale, in_common_units};
use crate::Grid;

#[derive(Clone, Debug)]
pub(super) struct Multiples {
    /// Row by row. Walls hold 1.
    pub(super) bytes: Vec<u8>,
    pub(super) unit: Scale,
    pub(super) range: (u8, u8),
}

impl Multiples {
    /// None unless every weight is at most 255 times one fraction.
    pub(super) fn of(grid: &Grid) -> Option<Self> {
        let mut distinct: Vec<f64> = Vec::new();
        let place = |distinct: &[f64], weight: f64| {
            distinct.binary_search_by(|other| other.total_cmp(&weight))
        };
        for weight in grid.open_rows().ones().map(|cell| grid.entry_weight(cell)) {
            if let Err(index) = place(&distinct, weight) {
                distinct.insert(index, weight);
                u8::try_from(distinct.len()).ok()?;
            }
        }
        let mut counts = vec![0; distinct.len()];
        let unit = in_common_units(&distinct, &mut counts)?;
        let range = (*counts.first()? as u8, u8::try_from(*counts.last()?).ok()?);
        let mut bytes = vec![1; grid.area()];
        for cell in grid.open_rows().ones() {
            bytes[grid.index(cell)] = counts[place(&distinct, grid.entry_weight(cell)).ok()?] as u8;
        }
        Some(Self { bytes, unit, range })
    }

    /// Returns the new multiple, which is 0 for a wall, or none if `weight` is no such multiple.
    pub(super) fn set(&mut self, index: usize, weight: f64) -> Option<u8> {
        let byte = u8::try_from(self.unit.units(weight)?).ok()?;
        self.bytes[index] = byte.max(1);
        ((byte > 0) == (weight > 0.0)).then_some(byte)
    }
}
