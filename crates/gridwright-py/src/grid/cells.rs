//! Reading a map: its cells, its ways and its place in metres.

use std::sync::Arc;

use gridwright::formats::Frame;
use gridwright::schema::{Inflation, Site};
use gridwright::{Grid, Heading, Pos};
use numpy::ndarray::{Array2, Array3};
use numpy::{Element, IntoPyArray, PyArray2, PyArray3, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::FrameNumbers;
use crate::convert::{Cell, OrRaise, Place, cells, convert_each, place, rows_and_columns};

/// The floor, the obstacles and the masks; the radius, the inscribed radius, the cutoff, the scaling.
type InflationParts<'py> = ([Bound<'py, PyArray2<f64>>; 3], [f64; 4]);

/// A map at one moment. While it lives, a change has to copy the map.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Cells(pub Arc<Site>);

#[pymethods]
impl Cells {
    fn shape(&self) -> (usize, usize) {
        shape(self.0.grid())
    }

    fn is_weighted(&self) -> bool {
        self.0.grid().is_weighted()
    }

    fn walls<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        array(py, self.0.grid(), |grid, cell| !grid.is_open(cell))
    }

    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        array(py, self.0.grid(), Grid::weight)
    }

    /// If there are any: 0 for none, and else 1 to 8 clockwise from north.
    fn arrows<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<u8>>> {
        let code = |grid: &Grid, cell| grid.arrow(cell).map_or(0, |arrow| arrow as u8 + 1);
        self.0.grid().arrows().next().map(|_| array(py, self.0.grid(), code))
    }

    /// With no whole table, there are eight layers only if a diagonal move needs them.
    fn moves<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray3<f64>>> {
        let grid = Some(self.0.grid()).filter(|grid| grid.has_moves())?;
        let (rows, columns) = shape(grid);
        let table = |directions: &[Heading]| {
            Array3::from_shape_fn((directions.len(), rows, columns), |(layer, y, x)| {
                grid.move_factor(Pos::new(x as u32, y as u32), directions[layer])
            })
        };
        let is_diagonal = || match grid.move_layers() {
            Some(layers) => layers == 8,
            None => table(&[Heading::NE, Heading::SE, Heading::SW, Heading::NW])
                .iter()
                .any(|&factor| factor != 1.0),
        };
        let moves =
            py.detach(|| table(if is_diagonal() { &Heading::EIGHT } else { &Heading::FOUR }));
        Some(moves.into_pyarray(py))
    }

    fn has_table_of_moves(&self) -> bool {
        self.0.grid().move_layers().is_some()
    }

    fn links(&self) -> Vec<(Place, Place, f64)> {
        self.0.grid().links().map(|(from, to, cost)| (place(from), place(to), cost)).collect()
    }

    fn teleporters(&self) -> Vec<(Place, Place)> {
        self.0.grid().teleporters().map(|(at, to)| (place(at), place(to))).collect()
    }

    fn inflation<'py>(&self, py: Python<'py>) -> Option<InflationParts<'py>> {
        let Inflation { floor, obstacles, masks, radius, inscribed, cutoff, scaling } =
            Inflation::of(self.0.grid())?;
        let layers = [floor, obstacles, masks].map(|layer| array(py, layer, Grid::weight));
        Some((layers, [*radius, *inscribed, *cutoff, *scaling]))
    }

    fn keepout_zones<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        rows_and_columns(py, self.0.keepout_zones())
    }

    fn frame(&self) -> Option<FrameNumbers> {
        let frame = self.0.frame?;
        let [x, y, yaw] = frame.origin();
        Some((x, y, yaw, frame.resolution()))
    }

    fn cell_at(&self, x: f64, y: f64) -> PyResult<Place> {
        self.require_frame()?.cell((x, y)).map(place).or_raise()
    }

    fn centre_of(&self, cell: Cell) -> PyResult<(f64, f64)> {
        Ok(self.require_frame()?.centre(self.0.cell("the cell", cell.into()).or_raise()?))
    }

    fn cells_at<'py>(
        &self,
        points: PyReadonlyArray2<'py, f64>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let (py, frame, pairs) = (points.py(), self.require_frame()?, points.as_slice()?);
        let cell = |point: &[f64]| frame.cell((point[0], point[1])).or_raise();
        Ok(rows_and_columns(py, convert_each(py, pairs.chunks_exact(2), "point", cell)?))
    }

    fn centres_of<'py>(
        &self,
        given: PyReadonlyArray2<'py, i64>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let frame = self.require_frame()?;
        let centre = |cell| <[f64; 2]>::from(frame.centre(cell));
        let centres = Vec::from_iter(cells(&self.0, &given)?.into_iter().map(centre));
        Ok(Array2::from(centres).into_pyarray(given.py()))
    }
}

impl Cells {
    fn require_frame(&self) -> PyResult<Frame> {
        self.0.frame.ok_or_else(|| PyValueError::new_err("only a ROS map has positions in metres"))
    }
}

fn shape(grid: &Grid) -> (usize, usize) {
    (grid.height() as usize, grid.width() as usize)
}

fn array<'py, T: Element>(
    py: Python<'py>,
    grid: &Grid,
    value: fn(&Grid, Pos) -> T,
) -> Bound<'py, PyArray2<T>> {
    let of = |(y, x)| value(grid, Pos::new(x as u32, y as u32));
    py.detach(|| Array2::from_shape_fn(shape(grid), of)).into_pyarray(py)
}
