//! Changes to a prepared map. Each costs in proportion to what it touches, not to the map, unless it
//! changes the unit that the weights are counted in.

use super::{History, Map, Splits};
use crate::grid::Region;
use crate::lean::IS_LEAN;
use crate::route::body::squares;
use crate::{Grid, Heading, Pos, Result};

/// Edited cells are gone over as one region while it has no more than this many cells for each.
const CELLS_PER_SPOT: usize = 2048;

impl Map {
    /// Makes a wall an open cell of weight 1. An open cell stays as it is.
    pub fn open(&mut self, cell: impl Into<Pos>) -> Result<()> {
        let cell = cell.into();
        if self.grid().is_open(cell) { Ok(()) } else { self.set_weight(cell, 1.0) }
    }

    /// Makes a cell a wall.
    pub fn close(&mut self, cell: impl Into<Pos>) -> Result<()> {
        self.set_weight(cell, 0.0)
    }

    /// Gives a cell a weight, where 0 makes it a wall. The rest of the map is not prepared again,
    /// but a weight such as the only 1.5 among whole ones takes a pass over the others to count them anew.
    pub fn set_weight(&mut self, cell: impl Into<Pos>, weight: f64) -> Result<()> {
        self.set_weights([(cell.into(), weight)])
    }

    /// The same for many cells, in order. If any is refused, none changes.
    pub fn set_weights(&mut self, cells: impl IntoIterator<Item = (Pos, f64)>) -> Result<()> {
        let edits = Vec::from_iter(cells);
        let Some(square) = &mut self.square else {
            let changes = self.grid.edit(&edits)?;
            self.follow(changes);
            return Ok(());
        };
        let (changed, mut changes) = (square.cells.edit(&edits)?, Vec::new());
        for spot in spots(changed.iter().map(|change| change.0)) {
            let placing = spot.grown(square.size - 1, spot.right, spot.bottom);
            squares(square.cells.open_rows(), square.size, placing, &mut square.fits);
            for cell in placing.cells() {
                let new = if square.fits.get(cell) { square.cells.weight(cell) } else { 0.0 };
                if new != self.grid.weight(cell) {
                    changes.push((cell, self.grid.weight(cell)));
                    self.grid.put(cell, new);
                }
            }
        }
        self.follow(changes);
        Ok(())
    }

    /// See [`Grid::set_arrow`].
    pub fn set_arrow(&mut self, cell: impl Into<Pos>, arrow: Option<Heading>) -> Result<()> {
        let cell = cell.into();
        self.edit_ways(|grid| grid.set_arrow(cell, arrow))?;
        self.recut(Region::of(cell));
        Ok(())
    }

    /// See [`Grid::set_move`].
    pub fn set_move(
        &mut self,
        cell: impl Into<Pos>,
        direction: Heading,
        factor: f64,
    ) -> Result<()> {
        let cell = cell.into();
        self.edit_ways(|grid| grid.set_move(cell, direction, factor))?;
        self.censuses.1.follow(&self.grid, cell, direction);
        self.factors = self.censuses.1.total(&self.grid);
        self.recut(Region::of(cell));
        Ok(())
    }

    /// See [`Grid::add_link`].
    pub fn add_link(&mut self, from: impl Into<Pos>, to: impl Into<Pos>, cost: f64) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        self.grid().require_link(from, to, cost)?;
        self.edit_ways(|grid| {
            grid.put_link(from, to, cost);
            Ok(())
        })?;
        self.prepared.add_link(from, to);
        Ok(())
    }

    /// See [`Grid::remove_link`].
    pub fn remove_link(&mut self, from: impl Into<Pos>, to: impl Into<Pos>) -> bool {
        let (from, to) = (from.into(), to.into());
        self.history = History::new();
        self.prepared.forget_link_costs();
        if let Some(square) = &mut self.square {
            square.cells.remove_link(from, to);
        }
        self.grid.remove_link(from, to)
    }

    fn edit_ways(&mut self, edit: impl Fn(&mut Grid) -> Result<()>) -> Result<()> {
        edit(&mut self.grid)?;
        self.square.iter_mut().try_for_each(|square| edit(&mut square.cells))?;
        (self.edited, self.history) = (true, History::new());
        self.prepared.forget_landmarks();
        Ok(())
    }

    fn recut(&mut self, region: Region) {
        if !IS_LEAN {
            self.prepared.recut(&self.grid, [self.weights, self.factors], &self.clearances, region);
        }
    }

    /// Brings all that was prepared into line with these positions, each with a weight that it had.
    fn follow(&mut self, mut changes: Vec<(Pos, f64)>) {
        changes.sort_by_key(|(cell, _)| (cell.y, cell.x));
        changes.dedup_by_key(|change| change.0);
        changes.retain(|&(cell, old)| self.grid.weight(cell) != old);
        self.edited |= !changes.is_empty();
        self.censuses.0.follow(&self.grid, changes.iter().map(|change| change.0));
        self.weights = self.censuses.0.total;
        self.prepared.follow(&self.grid, &self.weights, &changes);
        for &(cell, old) in &changes {
            let new = self.grid.weight(cell);
            self.history.record(cell, new);
            if old == 0.0 {
                self.components.open(cell, self.grid.open_rows());
            }
            if new == 0.0 || old == 0.0 && self.splits.is_some() {
                self.splits = Some(Splits::default());
            }
        }
        let has_clearances = self.clearances.iter().any(|made| made.get().is_some());
        if IS_LEAN || !(has_clearances || self.prepared.has_cuts()) {
            return;
        }
        for spot in spots(changes.iter().map(|change| change.0)) {
            let clearances = self.clearances.iter_mut().filter_map(|made| made.get_mut());
            let widened = clearances.map(|clearance| clearance.update(self.grid.open_rows(), spot));
            let changed = widened.fold(spot, Region::joined);
            self.recut(changed);
        }
    }
}

/// Regions that hold these cells: one for each if they lie far apart, and else one for all.
fn spots(cells: impl Iterator<Item = Pos>) -> Vec<Region> {
    let each: Vec<Region> = cells.map(Region::of).collect();
    match each.iter().copied().reduce(Region::joined) {
        Some(all) if all.area() <= each.len() * CELLS_PER_SPOT => vec![all],
        _ => each,
    }
}
