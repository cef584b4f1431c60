//! A prepared map that Python's threads share: making it, reading it and changing it.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gridwright::formats::{Frame, Resolver};
use gridwright::route::{self, Router};
use gridwright::schema::{MapRequest, Movement, Site, count_threads, run_batch};
use gridwright::{Grid, Interrupt, Pos};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Cell, FileOrContent, NOTATION, OrRaise, keyword, request};
use crate::work::{detached, lock};

/// The `x`, `y` and yaw of the lower left corner, and the width of a cell.
type FrameNumbers = (f64, f64, f64, f64);

/// Its locks are held only together with the GIL. A fork holds the GIL too, so a child never finds
/// one taken by a thread that it does not have, nor a change half made.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Map {
    /// A search holds a share of its own, so a change meanwhile copies the map and leaves it alone.
    current: Mutex<Arc<Site>>,
    /// Kept so that the next call reuses their memory.
    idle_routers: Mutex<Vec<Router>>,
}

impl Map {
    fn new(site: Site) -> Self {
        Self { current: Mutex::new(Arc::new(site)), idle_routers: Mutex::default() }
    }

    fn of_cells<T: Element + Copy>(
        cells: &PyReadonlyArray2<'_, T>,
        frame: Option<FrameNumbers>,
        build: impl FnOnce(u32, u32, &[T]) -> gridwright::Result<Grid> + Send,
    ) -> PyResult<Self> {
        // A side too long for `u32` stays too long for the library.
        let [height, width] = [0, 1].map(|axis| cells.shape()[axis].try_into().unwrap_or(u32::MAX));
        let values = cells.as_slice()?;
        detached(cells.py(), |_| {
            let grid = build(width, height, values)?;
            let frame = frame.map(|(x, y, yaw, size)| Frame::new(&grid, [x, y, yaw], size));
            let mut site = Site::new(grid, NOTATION);
            site.frame = frame.transpose()?;
            Ok(Self::new(site))
        })
    }

    pub fn current(&self, _gil: Python<'_>) -> Arc<Site> {
        lock(&self.current).clone()
    }

    /// The map as it is now, optimized. It keeps that unless it was changed meanwhile.
    pub fn optimized(&self, py: Python<'_>, movement: &Movement) -> PyResult<Arc<Site>> {
        let before = self.current(py);
        if before.is_prepared(movement, true).or_raise()? {
            return Ok(before);
        }
        let after = Arc::new(detached(py, |interrupt| {
            let mut site = Site::clone(&before);
            site.prepare(movement, true, &interrupt).map(|()| site)
        })?);
        let mut current = lock(&self.current);
        if Arc::ptr_eq(&current, &before) {
            *current = after.clone();
        }
        Ok(after)
    }

    /// Does each of `jobs` without the GIL, and gives their results in order.
    pub fn each<Job, T: Send>(
        &self,
        py: Python<'_>,
        jobs: impl ExactSizeIterator<Item = Job> + Send,
        threads: Option<NonZero<usize>>,
        work: impl Fn(&mut Router, Job) -> gridwright::Result<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let lend = |_| lock(&self.idle_routers).pop().unwrap_or_default();
        let mut routers: Vec<Router> = (0..count_threads(threads, jobs.len())).map(lend).collect();
        let mut results = Vec::with_capacity(jobs.len());
        let done = detached(py, |interrupt| {
            for router in &mut routers {
                *router = std::mem::take(router).interrupt(interrupt.clone());
            }
            run_batch(
                jobs,
                &mut routers,
                &interrupt,
                |router, job, output: &mut Vec<T>| work(router, job).map(|one| output.push(one)),
                |output, _| {
                    results.append(output);
                    Ok(())
                },
            )
        });
        // The interrupt would keep an exception alive.
        let idle = routers.into_iter().map(|router| router.interrupt(Interrupt::default()));
        lock(&self.idle_routers).extend(idle);
        done.map(|()| results)
    }

    fn cells<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: fn(&Grid, Pos) -> T,
    ) -> Bound<'py, PyArray2<T>> {
        let (site, shape) = (self.current(py), self.shape(py));
        let of = |(y, x)| value(site.grid(), Pos::new(x as u32, y as u32));
        py.detach(|| Array2::from_shape_fn(shape, of)).into_pyarray(py)
    }

    fn change(
        &self,
        cell: Cell,
        change: impl Fn(&mut route::Map, Pos) -> gridwright::Result<()>,
    ) -> PyResult<()> {
        let mut current = lock(&self.current);
        let cell = current.cell("the cell", cell.into());
        cell.and_then(|cell| Arc::make_mut(&mut current).edit(|map| change(map, cell))).or_raise()
    }

    fn require_frame(&self, py: Python<'_>) -> PyResult<Frame> {
        let refusal = || PyValueError::new_err("only a ROS map has positions in metres");
        self.current(py).frame.ok_or_else(refusal)
    }
}

#[pymethods]
impl Map {
    /// The map, and the warnings about its file.
    #[staticmethod]
    fn load(
        path: PathBuf,
        format: Option<&str>,
        keepout: Option<PathBuf>,
        rules: Option<FileOrContent>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<(Self, Vec<String>)> {
        let format = format.map(str::parse).transpose().or_raise()?;
        let rules = rules.map(FileOrContent::into_rules);
        let keepout = Vec::from_iter(keepout);
        let request = MapRequest { format, keepout, rules, ..request(options)? };
        let site =
            detached(options.py(), |_| request.open(&path.into(), &Resolver::default(), NOTATION))?;
        let warnings = site.warnings.iter().map(|warning| warning.spelled(keyword)).collect();
        Ok((Self::new(site), warnings))
    }

    #[staticmethod]
    fn from_walls(walls: PyReadonlyArray2<'_, u8>, frame: Option<FrameNumbers>) -> PyResult<Self> {
        Self::of_cells(&walls, frame, |width, height, walls| {
            Grid::from_walls(width, height, |pos| walls[(pos.y * width + pos.x) as usize] != 0)
        })
    }

    #[staticmethod]
    fn from_weights(
        weights: PyReadonlyArray2<'_, f64>,
        frame: Option<FrameNumbers>,
    ) -> PyResult<Self> {
        Self::of_cells(&weights, frame, |width, height, weights| {
            Grid::from_weights(width, height, |pos| weights[(pos.y * width + pos.x) as usize])
        })
    }

    #[getter]
    fn shape(&self, py: Python<'_>) -> (usize, usize) {
        let site = self.current(py);
        (site.grid().height() as usize, site.grid().width() as usize)
    }

    fn is_weighted(&self, py: Python<'_>) -> bool {
        self.current(py).grid().is_weighted()
    }

    fn walls<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        self.cells(py, |grid, pos| !grid.is_open(pos))
    }

    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        self.cells(py, Grid::weight)
    }

    fn open(&self, cell: Cell) -> PyResult<()> {
        self.change(cell, |map, pos| map.open(pos))
    }

    fn set_weight(&self, cell: Cell, weight: f64) -> PyResult<()> {
        self.change(cell, |map, pos| map.set_weight(pos, weight))
    }

    fn frame(&self, py: Python<'_>) -> Option<FrameNumbers> {
        let frame = self.current(py).frame?;
        let [x, y, yaw] = frame.origin();
        Some((x, y, yaw, frame.resolution()))
    }

    fn cell_at(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<(u32, u32)> {
        self.require_frame(py)?.cell((x, y)).map(|cell| (cell.y, cell.x)).or_raise()
    }

    fn centre_of(&self, py: Python<'_>, cell: Cell) -> PyResult<(f64, f64)> {
        let frame = self.require_frame(py)?;
        Ok(frame.centre(self.current(py).cell("the cell", cell.into()).or_raise()?))
    }
}
