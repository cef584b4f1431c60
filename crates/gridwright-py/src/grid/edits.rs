//! Changing a map. A change holds the GIL, so no search and no fork sees it half made.
//!
//! The Python package checks the values and this module the cells, all before anything changes.

use std::sync::Arc;

use gridwright::schema::Site;
use gridwright::{Heading, Pos, Result};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Map;
use crate::convert::{Cell, OrRaise, arrow, cells, convert_each};
use crate::tables::MoveTable;
use crate::work::lock;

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
        self.change(|site| site.edit(|map| map.open(cell)))
    }

    fn set_weight(&self, py: Python<'_>, cell: Cell, weight: f64) -> PyResult<()> {
        let cell = self.cell(py, "the cell", cell)?;
        self.change(|site| site.edit(|map| map.set_weight(cell, weight)))
    }

    fn open(&self, given: PyReadonlyArray2<'_, i64>) -> PyResult<()> {
        let cells = self.cells(&given)?;
        self.change(|site| site.open_cells(&cells))
    }

    fn set_weights(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        weights: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let (cells, weights) = (self.cells(&given)?, weights.as_slice()?);
        self.change(|site| site.set_weights(&cells, weights))
    }

    fn set_arrows(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        codes: PyReadonlyArray1<'_, u8>,
    ) -> PyResult<()> {
        let cells = self.cells(&given)?;
        let arrows = Vec::from_iter(codes.as_slice()?.iter().map(|&code| arrow(code)));
        self.change(|site| site.set_arrows(&cells, &arrows))
    }

    fn set_move(
        &self,
        given: PyReadonlyArray2<'_, i64>,
        direction: &str,
        factors: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let direction: Heading = direction.parse().or_raise()?;
        let (cells, factors) = (self.cells(&given)?, factors.as_slice()?);
        self.change(|site| site.set_move(&cells, direction, factors))
    }

    fn set_moves(&self, factors: PyReadonlyArray3<'_, f64>) -> PyResult<()> {
        let table = MoveTable::of(&factors, self.site(factors.py()).grid())?;
        self.change(|site| site.remake(|grid| table.set_whole(grid)))
    }

    fn add_links(&self, py: Python<'_>, links: Vec<(Cell, Cell, f64)>) -> PyResult<()> {
        let links = convert_each(py, links.iter(), "link", |&(from, to, cost)| {
            let from = self.open_cell(py, "the link's start", from)?;
            Ok((from, self.open_cell(py, "the link's end", to)?, cost))
        })?;
        self.change(|site| {
            links.iter().try_for_each(|&(from, to, cost)| site.add_link(from, to, cost))
        })
    }

    /// Says whether there was such a link.
    fn remove_link(&self, py: Python<'_>, start: Cell, goal: Cell) -> PyResult<bool> {
        let from = self.cell(py, "the link's start", start)?;
        let to = self.cell(py, "the link's end", goal)?;
        self.change(|site| site.remove_link(from, to))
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

    fn change<T>(&self, change: impl FnOnce(&mut Site) -> Result<T>) -> PyResult<T> {
        change(Arc::make_mut(&mut lock(&self.0.get().current))).or_raise()
    }
}
