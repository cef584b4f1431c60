//! Routes and fields, one at a time and in batches.

use std::num::NonZero;

use gridwright::route::{self, Query};
use gridwright::schema::{FieldJob, FieldRequest, Movement, RouteRequest, RouteResult, Site};
use gridwright::{Heading, Pos};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Cell, OrRaise, request};
use crate::grid::Map;
use crate::picture::Picture;

/// The start, the goal, and the headings at the two.
type Ends = (Cell, Cell, Option<String>, Option<String>);
/// The headings at the two ends, and whether there is a layer for each heading.
type Layers = (Option<String>, Option<String>, bool);

/// The rules of movement, and every question that is asked under them.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Rules(Movement);

#[derive(FromPyObject)]
enum Table<'py> {
    Reals(PyReadwriteArray1<'py, f64>),
    Compact(PyReadwriteArray1<'py, u32>),
}

#[pymethods]
impl Rules {
    #[new]
    fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let movement: Movement = request(keywords)?;
        movement.rules().map(|_| Self(movement)).or_raise()
    }

    fn optimize(&self, py: Python<'_>, map: &Map) -> PyResult<()> {
        map.optimized(py, &self.0).map(drop)
    }

    fn routes(
        &self,
        py: Python<'_>,
        map: &Map,
        batch: Vec<Ends>,
        all_best: bool,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Vec<Option<Route>>> {
        let request = RouteRequest { all_best, movement: self.0.clone(), ..Default::default() };
        let mut site = map.current(py);
        let job = request.on(&site).or_raise()?;
        let queries = convert_each(py, &batch, "query", |(start, goal, facing, arrive)| {
            let (start, goal) = (end(&site, "the start", *start)?, end(&site, "the goal", *goal)?);
            let query = Query::new(start, goal).facing(heading(facing)?).arrive(heading(arrive)?);
            job.trip(query, &[]).map(|_| query).or_raise()
        })?;
        if queries.len() >= Site::LARGE_BATCH {
            site = map.optimized(py, &self.0)?;
        }
        let job = request.on(&site).or_raise()?;
        map.each(py, queries.into_iter(), threads, |router, query| {
            let result = job.answer(router, query, &[])?;
            Ok(result.route.is_some().then_some(Route(result)))
        })
    }

    /// Writes a field for each list of goals into the flat array `out`, which they fill exactly.
    fn fields(
        &self,
        py: Python<'_>,
        map: &Map,
        batch: Vec<Vec<Cell>>,
        layers: Layers,
        threads: Option<NonZero<usize>>,
        mut out: Table<'_>,
    ) -> PyResult<()> {
        let (site, request) = (map.current(py), self.field_request(layers)?);
        let job = request.on(&site).or_raise()?;
        let batch = convert_each(py, &batch, "field", |cells| goals(&site, &job, cells))?;
        let size = job.shape().iter().product();
        match &mut out {
            Table::Reals(out) => {
                let jobs = batch.iter().zip(out.as_slice_mut()?.chunks_exact_mut(size));
                map.each(py, jobs, threads, |router, (goals, part)| {
                    job.answer(router, goals).map(|field| field.copy_to_f64(0, part))
                })?
            }
            Table::Compact(out) => {
                let jobs = batch.iter().zip(out.as_slice_mut()?.chunks_exact_mut(size));
                map.each(py, jobs, threads, |router, (goals, part)| {
                    job.answer(router, goals)?.copy_to_u32(0, part)
                })?
            }
        };
        Ok(())
    }

    fn field_picture(
        &self,
        py: Python<'_>,
        map: &Map,
        cells: Vec<Cell>,
        layers: Layers,
    ) -> PyResult<Picture> {
        let (site, request) = (map.current(py), self.field_request(layers)?);
        let job = request.on(&site).or_raise()?;
        let mut pictures =
            map.each(py, [goals(&site, &job, &cells)?].iter(), None, |router, goals| {
                Ok(Picture(job.picture(goals, &job.answer(router, goals)?)))
            })?;
        Ok(pictures.remove(0))
    }
}

impl Rules {
    fn field_request(&self, (facing, arrive, by_heading): Layers) -> PyResult<FieldRequest> {
        let movement =
            Movement { facing: heading(&facing)?, arrive: heading(&arrive)?, ..self.0.clone() };
        Ok(FieldRequest { by_heading, movement, ..Default::default() })
    }
}

/// Converts a whole batch before any of it is answered, and names the index of a bad item.
fn convert_each<T, Q>(
    py: Python<'_>,
    batch: &[T],
    noun: &str,
    convert: impl Fn(&T) -> PyResult<Q>,
) -> PyResult<Vec<Q>> {
    let numbered = |(index, item)| match convert(item) {
        Err(error) if batch.len() > 1 => {
            Err(PyValueError::new_err(format!("{noun} {index}: {}", error.value(py))))
        }
        converted => converted,
    };
    batch.iter().enumerate().map(numbered).collect()
}

fn end(site: &Site, what: &str, cell: Cell) -> PyResult<Pos> {
    site.cell(what, cell.into()).or_raise()
}

fn goals(site: &Site, job: &FieldJob, cells: &[Cell]) -> PyResult<Vec<Pos>> {
    cells.iter().map(|&goal| job.end(end(site, "the goal", goal)?).or_raise()).collect()
}

fn heading(name: &Option<String>) -> PyResult<Option<Heading>> {
    name.as_deref().map(str::parse).transpose().or_raise()
}

/// A result that has a route.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Route(RouteResult);

#[pymethods]
impl Route {
    /// The cost, the steps and the turns.
    fn totals(&self) -> (f64, usize, usize) {
        (self.route().cost(), self.route().steps(), self.route().turns())
    }

    fn path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        rows_and_columns(self.route().path()).into_pyarray(py)
    }

    fn best_cells<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<i64>>> {
        Some(rows_and_columns(self.0.best_cells.as_ref()?.iter().copied()).into_pyarray(py))
    }

    fn actions(&self) -> String {
        self.route().actions()
    }

    fn picture(&self, py: Python<'_>, map: &Map) -> Picture {
        let site = map.current(py);
        Picture(py.detach(|| self.0.picture(&site)).expect("a route has its query"))
    }
}

impl Route {
    fn route(&self) -> &route::Route {
        self.0.route.as_ref().expect("only a result with a route is kept")
    }
}

fn rows_and_columns(cells: impl Iterator<Item = Pos>) -> Array2<i64> {
    Array2::from(cells.map(|pos| [pos.y.into(), pos.x.into()]).collect::<Vec<_>>())
}
