//! Changing a map. A change holds the GIL, so no search and no fork sees it half made.
//!
//! The Python package checks the values and this module the cells, all before anything changes.

use std::sync::Arc;

use gridwright::schema::Site;
use gridwright::{Grid, Heading, Pos, Result, route};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Map;
use crate::convert::{Cell, OrRaise, arrow, cells, convert_each};
use crate::tables::MoveTable;
use crate::work::lock;

/// A change of the ways out of one cell takes about as long as preparing this many afresh.
const CELLS_PER_CHANGE: usize = 256;

/// The changes that a map takes.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Editor(Py<Map>);

#[pymethods]
impl Editor {
    #[new]
    fn new(map: Py<Map>) -> Self {
        Self(map)
    }

    fn open_one(&self, py: Python<'_>, cell: Cell) -> PyResult<()> {
        let cell = self.cell(py, "the cell", cell)?;
        self.edit(|map| map.open(cell))
    }

    fn set_weight(&self, py: Python<'_>, cell: Cell, weight: f64) -> PyResult<()> {
        let cell = self.cell(py, "the cell", cell)?;
        self.edit(|map| map.set_weight(cell, weight))
    }

    fn open(&self, given: PyReadonlyArray2<'_, i64>) -> PyResult<()> {
        let (mut walls, site) = (self.cells(&given)?, self.site(given.py()));
        walls.retain(|&cell| !site.grid().is_open(cell));
        drop(site);
        self.edit(|map| map.set_weights(walls.iter().map(|&wall| (wall, 1.0))))
    }

    fn set_weights(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        weights: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let (cells, weights) = (self.cells(&given)?, weights.as_slice()?);
        self.edit(|map| map.set_weights(cells.iter().copied().zip(weights.iter().copied())))
    }

    fn set_arrows(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        codes: PyReadonlyArray1<'_, u8>,
    ) -> PyResult<()> {
        self.edit_ways(
            &given,
            codes.as_slice()?,
            |map, cell, code| map.set_arrow(cell, arrow(code)),
            |grid, cell, code| grid.set_arrow(cell, arrow(code)),
        )
    }

    fn set_move(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        direction: &str,
        factors: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let direction: Heading = direction.parse().or_raise()?;
        let has_four = self.site(given.py()).grid().move_layers() == Some(4);
        if has_four && !Heading::FOUR.contains(&direction) {
            let cause = format!("this grid's moves have 4 layers, so none goes {direction}");
            return Err(PyValueError::new_err(cause));
        }
        self.edit_ways(
            &given,
            factors.as_slice()?,
            |map, cell, factor| map.set_move(cell, direction, factor),
            |grid, cell, factor| grid.set_move(cell, direction, factor),
        )
    }

    fn set_moves(&self, factors: PyReadonlyArray3<'_, f64>) -> PyResult<()> {
        let table = MoveTable::of(&factors, self.site(factors.py()).grid())?;
        self.remake(|grid| table.set_whole(grid))
    }

    fn add_links(&self, py: Python<'_>, links: Vec<(Cell, Cell, f64)>) -> PyResult<()> {
        let links = convert_each(py, links.iter(), "link", |&(from, to, cost)| {
            let from = self.open_cell(py, "the link's start", from)?;
            Ok((from, self.open_cell(py, "the link's end", to)?, cost))
        })?;
        self.edit(|map| links.iter().try_for_each(|&(from, to, cost)| map.add_link(from, to, cost)))
    }

    /// Says whether there was such a link.
    fn remove_link(&self, py: Python<'_>, start: Cell, goal: Cell) -> PyResult<bool> {
        let from = self.cell(py, "the link's start", start)?;
        let (to, removed) = (self.cell(py, "the link's end", goal)?, std::cell::Cell::new(false));
        self.edit(|map| {
            removed.set(map.remove_link(from, to));
            Ok(())
        })?;
        Ok(removed.get())
    }
}

impl Editor {
    /// Whoever keeps this share during an edit makes that copy the map.
    fn site(&self, py: Python<'_>) -> Arc<Site> {
        self.0.get().current(py)
    }

    fn cell(&self, py: Python<'_>, what: &str, cell: Cell) -> PyResult<Pos> {
        self.site(py).cell(what, cell.into()).or_raise()
    }

    fn cells(&self, given: &PyReadonlyArray2<'_, i64>) -> PyResult<Vec<Pos>> {
        cells(&self.site(given.py()), given)
    }

    fn open_cell(&self, py: Python<'_>, what: &str, cell: Cell) -> PyResult<Pos> {
        let (cell, site) = (self.cell(py, what, cell)?, self.site(py));
        if site.grid().is_open(cell) {
            return Ok(cell);
        }
        let name = site.name(cell);
        Err(PyValueError::new_err(format!("{what} {name} is on a wall; a cell is (row, column)")))
    }

    fn edit(&self, change: impl Fn(&mut route::Map) -> Result<()>) -> PyResult<()> {
        Arc::make_mut(&mut lock(&self.0.get().current)).edit(change).or_raise()
    }

    /// Changes the grid, and prepares all of it again.
    fn remake(&self, change: impl Fn(&mut Grid) -> Result<()>) -> PyResult<()> {
        self.edit(|map| {
            let mut grid = map.grid().clone();
            change(&mut grid)?;
            *map = route::Map::with_body(grid, map.body().clone());
            Ok(())
        })
    }

    /// Gives each cell its value: on the prepared map if they are few, and else on its grid.
    fn edit_ways<T: Copy>(
        &self,
        given: &PyReadonlyArray2<'_, i64>,
        values: &[T],
        on_map: impl Fn(&mut route::Map, Pos, T) -> Result<()>,
        on_grid: impl Fn(&mut Grid, Pos, T) -> Result<()>,
    ) -> PyResult<()> {
        let area = |grid: &Grid| grid.width() as usize * grid.height() as usize;
        let (cells, area) = (self.cells(given)?, area(self.site(given.py()).grid()));
        let changes = || cells.iter().zip(values);
        if cells.len() <= area.div_ceil(CELLS_PER_CHANGE) {
            self.edit(|map| changes().try_for_each(|(&cell, &value)| on_map(map, cell, value)))
        } else {
            self.remake(|grid| changes().try_for_each(|(&cell, &value)| on_grid(grid, cell, value)))
        }
    }
}
