//! The judge's problems, and the world of the sharks.

use gridwright::judge::{self, Problem};
use gridwright::render;
use gridwright::scent::{self, Simulation};
use gridwright::schema::{SimulateResult, SolveRequest, TickResult};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::convert::{NOTATION, OrRaise};
use crate::picture::Picture;
use crate::work::detached;

/// It is read afresh for each question, since an input owns the interrupt of one call.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Input {
    problem: Problem,
    bytes: Vec<u8>,
    request: SolveRequest,
}

impl Input {
    fn read(&self, interrupt: gridwright::Interrupt) -> gridwright::Result<judge::Input> {
        Ok(self.request.read(self.problem, &self.bytes)?.interrupt(interrupt))
    }
}

#[pymethods]
impl Input {
    #[new]
    fn new(problem: &str, bytes: Vec<u8>, strict: bool, explain: bool) -> PyResult<Self> {
        let request = SolveRequest { strict, explain };
        Ok(Self { problem: problem.parse().or_raise()?, bytes, request })
    }

    /// The schema's result.
    fn solve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let result =
            detached(py, |interrupt| self.request.answer(self.problem, &self.read(interrupt)?))?;
        Ok(pythonize(py, &result)?)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        detached(py, |interrupt| self.read(interrupt)?.picture()).map(Picture)
    }
}

#[pyclass(module = "gridwright._native")]
pub struct World(scent::World);

#[pymethods]
impl World {
    #[new]
    fn new(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        detached(py, |_| judge::read_world(bytes)).map(Self)
    }

    fn step(&mut self, py: Python<'_>) {
        py.detach(|| self.0.step());
    }

    /// The schema's result, and the sentence that says it.
    fn simulate<'py>(&self, py: Python<'py>, ticks: u64) -> PyResult<(Bound<'py, PyAny>, String)> {
        let simulation = Simulation::new().max_ticks(ticks);
        let outcome = detached(py, |interrupt| simulation.interrupt(interrupt).run(&self.0))?;
        Ok((pythonize(py, &SimulateResult::from(outcome))?, outcome.to_string()))
    }

    /// The schema's result for this tick, but for the scents.
    fn tick<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &TickResult::without_scents(&self.0, &NOTATION))?)
    }

    /// Each cell's owner and time left, or 0 for no scent.
    fn scents<'py>(&self, py: Python<'py>) -> [Bound<'py, PyArray2<u32>>; 2] {
        let shape = (self.0.height() as usize, self.0.width() as usize);
        [scent::Scent::owner, scent::Scent::left].map(|part| {
            let of = |(y, x)| self.0.scent((x as u32, y as u32)).as_ref().map_or(0, part);
            py.detach(|| Array2::from_shape_fn(shape, of)).into_pyarray(py)
        })
    }

    fn picture(&self, py: Python<'_>, ticks: u64, summary: String) -> Picture {
        Picture(py.detach(|| render::Picture::sharks(&self.0, ticks).summarised(summary)))
    }
}
