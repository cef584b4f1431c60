//! A table of costs to a goal, or from a start.

mod many;
mod table;

use std::ops::Range;

pub use many::Fields;
pub(super) use table::{Table, Tables};

use super::scale::Scale;
use crate::search::{Cost, widely};
use crate::{Error, Pos, Result};
use table::{best_of_each, scatter};

/// The cost from every cell to a goal, or to every cell from a start. It borrows its
/// [`Router`](super::Router)'s memory.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) table: Table<'a>,
}

impl Field<'_> {
    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// 1, or by heading 4, or 8 with diagonals.
    pub fn layers(&self) -> usize {
        self.len() / self.area()
    }

    /// The number of costs: layers × height × width.
    #[expect(clippy::len_without_is_empty, reason = "a field is never empty")]
    pub fn len(&self) -> usize {
        match self.table {
            Table::Reals(costs) => costs.len(),
            Table::Narrow(units, _) => units.len(),
            Table::Wide(units, _) => units.len(),
            Table::Long(units, _) => units.len(),
            Table::Sparse { layers, .. } => layers * self.area(),
        }
    }

    /// The cost of `cell` at its best heading. Walls and cells off the map have none.
    pub fn cost(&self, cell: impl Into<Pos>) -> Option<f64> {
        self.best(self.index(cell.into())?)
    }

    /// The [`cost`](Self::cost) of each of `cells`.
    pub(super) fn costs(&self, cells: &[Pos]) -> Vec<Option<f64>> {
        match self.table {
            // On a small map, reading a row of a matrix takes longer than finding it.
            Table::Narrow(units, scale) if units.len() == self.area() => {
                let cost = |&cell: &Pos| Some(real(units[self.index(cell)?], scale));
                cells.iter().map(|cell| cost(cell).filter(|cost| cost.is_finite())).collect()
            }
            _ => cells.iter().map(|&cell| self.cost(cell)).collect(),
        }
    }

    /// The number of cells that have a route at some heading, the goals included.
    pub fn reached(&self) -> usize {
        match self.table {
            Table::Reals(_) => (0..self.area()).filter_map(|cell| self.best(cell)).count(),
            Table::Narrow(units, _) => best_in_bands(units, self.area(), count_finite).sum(),
            Table::Wide(units, _) => best_in_bands(units, self.area(), count_finite).sum(),
            Table::Long(units, _) => best_in_bands(units, self.area(), count_finite).sum(),
            Table::Sparse { entries, .. } => best_of_each(entries).count(),
        }
    }

    /// The greatest cost, over cells at their best heading.
    pub fn max(&self) -> Option<f64> {
        fn greatest<C: Cost>(units: &[C], area: usize, scale: Scale) -> Option<f64> {
            best_in_bands(units, area, C::greatest_finite).max()?.map(|units| real(units, scale))
        }
        match self.table {
            Table::Reals(_) => (0..self.area()).filter_map(|cell| self.best(cell)).reduce(f64::max),
            Table::Narrow(units, scale) => greatest(units, self.area(), scale),
            Table::Wide(units, scale) => greatest(units, self.area(), scale),
            Table::Long(units, scale) => greatest(units, self.area(), scale),
            Table::Sparse { entries, .. } => best_of_each(entries).reduce(f64::max),
        }
    }

    /// The costs, layer by layer and row by row, with infinity where there is no route.
    pub fn to_vec(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.len()];
        self.copy_to_f64(0, &mut costs);
        costs
    }

    /// Fills `out` with the part of [`to_vec`](Self::to_vec) that begins at index `first`.
    ///
    /// # Panics
    /// If that part would end after [`len`](Self::len).
    pub fn copy_to_f64(&self, first: usize, out: &mut [f64]) {
        match self.table {
            Table::Reals(costs) => out.copy_from_slice(&costs[first..][..out.len()]),
            Table::Narrow(units, scale) => to_reals(&units[first..], scale, out),
            Table::Wide(units, scale) => to_reals(&units[first..], scale, out),
            Table::Long(units, scale) => to_reals(&units[first..], scale, out),
            Table::Sparse { entries, .. } => {
                out.fill(f64::INFINITY);
                scatter(entries, self.area(), self.part(first, out.len()))
                    .for_each(|(at, cost)| out[at] = cost);
            }
        }
    }

    /// Like [`copy_to_f64`](Self::copy_to_f64), with `u32::MAX` where there is no route.
    ///
    /// A cost that is not a whole number below `u32::MAX` is an error.
    ///
    /// # Panics
    /// If that part would end after [`len`](Self::len).
    pub fn copy_to_u32(&self, first: usize, out: &mut [u32]) -> Result<()> {
        match self.table {
            Table::Narrow(units, Scale::ONE) => convert(&units[first..], out, compact),
            Table::Wide(units, Scale::ONE) => convert(&units[first..], out, compact),
            Table::Sparse { entries, .. } => {
                out.fill(u32::MAX);
                for (at, cost) in scatter(entries, self.area(), self.part(first, out.len())) {
                    out[at] = self.whole(first + at, cost)?;
                }
            }
            _ => {
                for (slot, index) in out.iter_mut().zip(first..) {
                    *slot = self.whole(index, self.at(index))?;
                }
            }
        }
        Ok(())
    }

    fn whole(&self, index: usize, cost: f64) -> Result<u32> {
        if cost.is_finite() && (f64::from(cost as u32) != cost || cost as u32 == u32::MAX) {
            let (cell, width) = (index % self.area(), self.width as usize);
            return Err(Error::invalid(format!(
                "the cost {cost} at {},{} does not fit uint32; use float64",
                cell % width,
                cell / width
            )));
        }
        Ok(cost as u32)
    }

    fn part(&self, first: usize, count: usize) -> Range<usize> {
        assert!(first + count <= self.len(), "the part ends after the field");
        first..first + count
    }

    fn index(&self, Pos { x, y }: Pos) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Infinite where there is no route.
    pub(super) fn at(&self, index: usize) -> f64 {
        match self.table {
            Table::Reals(costs) => costs[index],
            Table::Narrow(units, scale) => real(units[index], scale),
            Table::Wide(units, scale) => real(units[index], scale),
            Table::Long(units, scale) => real(units[index], scale),
            Table::Sparse { entries, .. } => scatter(entries, self.area(), index..index + 1)
                .next()
                .map_or(f64::INFINITY, |(_, cost)| cost),
        }
    }

    fn best(&self, cell: usize) -> Option<f64> {
        let len = self.len();
        let layers = (0..).map(|layer| layer * self.area() + cell).take_while(|&index| index < len);
        Some(layers.map(|index| self.at(index)).fold(f64::INFINITY, f64::min))
            .filter(|cost| cost.is_finite())
    }
}

#[inline]
fn real<C: Cost>(units: C, scale: Scale) -> f64 {
    // Signed, because that conversion has a vector instruction.
    let real = if C::IS_LONG { units.wide() as i64 as f64 } else { (units.wide() as i32).into() };
    if units == C::INFINITE { f64::INFINITY } else { scale.cost(real) }
}

#[inline]
fn compact<C: Cost>(units: C) -> u32 {
    if units == C::INFINITE { u32::MAX } else { units.wide() as u32 }
}

fn to_reals<C: Cost>(units: &[C], scale: Scale, out: &mut [f64]) {
    match scale {
        // As a constant, it spares each cell a division.
        Scale::ONE => convert(units, out, |units| real(units, Scale::ONE)),
        _ => convert(units, out, |units| real(units, scale)),
    }
}

fn convert<C: Cost, T>(units: &[C], out: &mut [T], convert: impl Fn(C) -> T) {
    let pairs = units[..out.len()].iter().zip(out);
    widely(
        #[inline(always)]
        || pairs.for_each(|(&units, slot)| *slot = convert(units)),
    );
}

fn count_finite<C: Cost>(band: &[C]) -> usize {
    let finite = band.iter().map(|&units| u16::from(units != C::INFINITE));
    widely(
        #[inline(always)]
        || finite.sum::<u16>(),
    )
    .into()
}

/// Applies `measure` to the least costs over all layers, a few thousand cells at a time.
fn best_in_bands<C: Cost, T>(
    units: &[C],
    area: usize,
    measure: impl Fn(&[C]) -> T,
) -> impl Iterator<Item = T> {
    const BAND: usize = 4096;
    let mut best = Vec::new();
    units[..area].chunks(BAND).zip((0..).step_by(BAND)).map(move |(band, first)| {
        if units.len() == area {
            return measure(band);
        }
        band.clone_into(&mut best);
        for layer in units.chunks(area).skip(1) {
            best.iter_mut()
                .zip(&layer[first..])
                .for_each(|(best, &units)| *best = units.min(*best));
        }
        measure(&best)
    })
}
