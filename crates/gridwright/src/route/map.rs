//! A grid, prepared for routing.

use super::fast::Prepared;
use super::{Query, Route, Router, Rules};
use crate::grid::WeightRange;
use crate::search::Components;
use crate::{Grid, Interrupt, Pos, Result};

/// A [`Grid`] prepared for routing. Threads can share it, and cells can change between queries.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) grid: Grid,
    pub(super) weights: WeightRange,
    pub(super) components: Components,
    pub(super) prepared: Prepared,
    /// Whether a cell has changed since the map was last prepared as a whole.
    edited: bool,
}

impl Map {
    /// Prepares `grid`, in time that grows with its area.
    pub fn new(grid: Grid) -> Self {
        let (weights, components) = (grid.weight_range(), Components::new(grid.open_rows()));
        Self { prepared: Prepared::new(&grid, &weights), grid, weights, components, edited: false }
    }

    /// The cells as they are now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Answers one query; `None` means that there is no route. For many, keep a [`Router`].
    pub fn route(&self, query: impl Into<Query>, rules: &Rules) -> Result<Option<Route>> {
        Router::new().route(self, query, rules)
    }

    /// Invests the time of about twenty fields to make later routes under `rules` faster, on most
    /// maps two to five times. It pays from about 160 routes on, and never changes a cost.
    ///
    /// The gain lasts while cells are closed, made heavier, or put back as they were. While any cell
    /// is cheaper than it was, routes run at their ordinary speed. Calling this again does nothing
    /// unless the rules or some cell have changed.
    pub fn optimize_for(&mut self, rules: &Rules) -> Result<()> {
        self.optimize_until(rules, &Interrupt::default())
    }

    /// As [`optimize_for`](Self::optimize_for), unless `interrupt` stops it. The map then answers
    /// as rightly as before, and a later call does the job.
    pub fn optimize_until(&mut self, rules: &Rules, interrupt: &Interrupt) -> Result<()> {
        rules.validate()?;
        if self.edited {
            interrupt.check()?;
            *self = Self::new(self.grid.clone());
        }
        Prepared::place_landmarks(self, rules, interrupt)
    }

    /// Makes a wall an open cell of weight 1. An open cell stays as it is.
    pub fn open(&mut self, cell: impl Into<Pos>) -> Result<()> {
        let cell = cell.into();
        if self.grid.is_open(cell) { Ok(()) } else { self.set_weight(cell, 1.0) }
    }

    /// Makes a cell a wall.
    pub fn close(&mut self, cell: impl Into<Pos>) -> Result<()> {
        self.set_weight(cell, 0.0)
    }

    /// Gives a cell a weight, where 0 makes it a wall. The rest of the map is not prepared again.
    pub fn set_weight(&mut self, cell: impl Into<Pos>, weight: f64) -> Result<()> {
        let cell = cell.into();
        let old = self.grid.weight(cell);
        self.grid.set_weight(cell, weight)?;
        if weight == old {
            return Ok(());
        }
        self.edited = true;
        self.prepared.set_weight(&self.grid, cell, old, weight);
        if weight > 0.0 {
            self.weights.include(weight);
            self.components.open(cell, self.grid.open_rows());
        }
        Ok(())
    }
}
