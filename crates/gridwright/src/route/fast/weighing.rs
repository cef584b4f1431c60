//! How the kernels count a map's weights.
//!
//! Weights such as 0.5, 1 and 2.5, or 100 and 5,000, are small multiples of one unit, and count as
//! bytes. So do 1, 1.2 and 1.5 as float32. All others count as reals, which need 64-bit lanes.

use crate::route::map::Summary;
use crate::route::scale::{power_of_two_within, whole};
use crate::search::tiles::{CellWeights, Terrain};
use crate::{Grid, Pos};

/// Each holds the weight that counts as 1.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Bytes(f64),
    Reals(f64),
}

impl Form {
    fn of(weights: &Summary) -> Option<Self> {
        match weights.unit.zip(weights.multiple()) {
            _ if weights.is_even() => None,
            Some((unit, ..=255.0)) => Some(Self::Bytes(unit)),
            _ => Some(Self::Reals(real_unit(weights.min))),
        }
    }

    fn unit(self) -> f64 {
        let (Self::Bytes(unit) | Self::Reals(unit)) = self;
        unit
    }

    /// A wall counts as 1.
    fn count(self, weight: f64) -> f64 {
        match self {
            Self::Bytes(unit) => f64::from(((weight / unit + 0.5) as u8).max(1)),
            Self::Reals(unit) => weight / unit,
        }
    }

    fn can_count(self, weight: f64) -> bool {
        matches!(self, Self::Reals(_)) || matches!(whole(weight / self.unit()), Some(1..=255))
    }

    fn needs_copy(self, grid: &Grid) -> bool {
        matches!(self, Self::Bytes(unit) if unit != 1.0 || grid.byte_weights().is_none())
    }
}

/// A power of two, so that dividing by it is exact. It is 1 for most maps, so that edits seldom
/// change it.
pub(super) fn real_unit(lightest: f64) -> f64 {
    if (1e-3..1e3).contains(&lightest) { 1.0 } else { power_of_two_within(lightest.max(1e-300)) }
}

#[derive(Clone, Debug)]
pub(super) struct Weighing {
    /// None while every weight is 1.
    in_use: Option<Form>,
    /// That of the terrain. It outlasts its use, since such an edit is often soon made again.
    stored: Option<Form>,
    /// Row by row, unless the grid has the same.
    bytes: Vec<u8>,
    range: Option<[f64; 2]>,
}

impl Weighing {
    pub(super) fn new(grid: &Grid, weights: &Summary) -> Self {
        let (form, mut bytes) = (Form::of(weights), Vec::new());
        if let Some(form) = form.filter(|form| form.needs_copy(grid)) {
            bytes.resize(grid.area(), 1);
            for cell in grid.open_rows().ones() {
                bytes[grid.index(cell)] = form.count(grid.entry_weight(cell)) as u8;
            }
        }
        Self { in_use: form, stored: form, bytes, range: range(form, weights) }
    }

    /// The weight that counts as 1.
    #[inline]
    pub(super) fn unit(&self) -> f64 {
        self.in_use.map_or(1.0, Form::unit)
    }

    #[inline]
    pub(super) fn is_real(&self) -> bool {
        matches!(self.in_use, Some(Form::Reals(_)))
    }

    pub(super) fn cells<'a>(&'a self, grid: &'a Grid) -> Option<CellWeights<'a>> {
        self.in_use.and(self.stored_cells(grid))
    }

    fn stored_cells<'a>(&'a self, grid: &'a Grid) -> Option<CellWeights<'a>> {
        Some(match self.stored? {
            Form::Bytes(_) => CellWeights::Bytes(match self.bytes.is_empty() {
                true => grid.byte_weights()?,
                false => &self.bytes,
            }),
            Form::Reals(unit) => CellWeights::Reals(grid.real_weights()?, 1.0 / unit),
        })
    }

    pub(super) fn weigh(&self, grid: &Grid, terrain: &mut Terrain) {
        terrain.weigh(self.stored_cells(grid));
        terrain.set_range(self.range);
    }

    /// Brings itself and `terrains` into line with a change to `cells`. That takes a pass over the
    /// map only if the weights now count in another form.
    pub(super) fn follow<'a>(
        &mut self,
        grid: &Grid,
        weights: &Summary,
        cells: impl Iterator<Item = Pos> + Clone,
        terrains: impl Iterator<Item = &'a mut Terrain>,
    ) {
        let form = Form::of(weights);
        let serves = |stored: Form| {
            form.map_or_else(|| stored.can_count(1.0), |form| form == stored)
                && stored.needs_copy(grid) != self.bytes.is_empty()
        };
        if !self.stored.map_or(form.is_none(), serves) {
            *self = Self::new(grid, weights);
            return terrains.for_each(|terrain| self.weigh(grid, terrain));
        }
        let Some(stored) = self.stored else { return };
        (self.in_use, self.range) = (form, range(form, weights));
        let counts = cells.map(|cell| (cell, stored.count(grid.weight(cell))));
        for (cell, count) in counts.clone().filter(|_| stored.needs_copy(grid)) {
            self.bytes[grid.index(cell)] = count as u8;
        }
        for terrain in terrains {
            terrain.set_range(self.range);
            counts.clone().for_each(|(cell, count)| terrain.set_weight(cell, count));
        }
    }
}

fn range(form: Option<Form>, weights: &Summary) -> Option<[f64; 2]> {
    form.map(|form| [weights.min, weights.max].map(|weight| form.count(weight)))
}
