//! Tables of costs: fields, their flow, and matrices.

use std::num::NonZero;
use std::sync::Arc;

use gridwright::route::Router;
use gridwright::schema::{FieldJob, FieldRequest, MatrixRequest, Movement, Site};
use gridwright::{Pos, Result};
use numpy::{Element, PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Cell, OrRaise, convert_each, heading};
use crate::grid::Map;
use crate::picture::Picture;
use crate::route::movement;

/// The directions and the nearest goals, as flat arrays.
type Flow<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<i32>>);

/// A flat array, which the answers fill exactly.
#[derive(FromPyObject)]
enum Out<'py> {
    Reals(PyReadwriteArray1<'py, f64>),
    Compact(PyReadwriteArray1<'py, u32>),
}

/// What all fields of a batch share. The *ends* of one are its goals, or if `outward` its start.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Fields(FieldRequest);

#[pymethods]
impl Fields {
    #[new]
    fn new(
        rules: &Bound<'_, PyDict>,
        facing: Option<String>,
        arrive: Option<String>,
        max_cost: Option<f64>,
        by_heading: bool,
        outward: bool,
    ) -> PyResult<Self> {
        let (facing, arrive) = (heading(&facing).or_raise()?, heading(&arrive).or_raise()?);
        let movement = Movement { facing, arrive, ..movement(rules)? };
        // Each field is given its own ends, so this says only which way they go.
        let from = outward.then(|| (0.0, 0.0).into());
        Ok(Self(FieldRequest { to: Vec::new(), from, max_cost, by_heading, movement }))
    }

    /// Writes a field for each list of ends.
    fn fill(
        &self,
        py: Python<'_>,
        map: &Map,
        batch: Vec<Vec<Cell>>,
        threads: Option<NonZero<usize>>,
        mut out: Out<'_>,
    ) -> PyResult<()> {
        let site = self.site(py, map)?;
        let job = self.0.on(&site).or_raise()?;
        let batch = convert_each(py, batch.iter(), "field", |cells| self.ends(&site, &job, cells))?;
        match &mut out {
            Out::Reals(out) => fill(map, &batch, threads, out, |router, ends, part| {
                job.answer(router, ends).map(|field| field.copy_to_f64(0, part))
            }),
            Out::Compact(out) => fill(map, &batch, threads, out, |router, ends, part| {
                job.answer(router, ends)?.copy_to_u32(0, part)
            }),
        }
    }

    fn flow<'py>(&self, py: Python<'py>, map: &Map, cells: Vec<Cell>) -> PyResult<Flow<'py>> {
        let flow = self.one(py, map, &cells, |job, router, ends| job.flow(router, ends))?;
        Ok((PyArray1::from_slice(py, flow.directions()), PyArray1::from_slice(py, flow.nearest())))
    }

    fn picture(&self, py: Python<'_>, map: &Map, cells: Vec<Cell>) -> PyResult<Picture> {
        self.one(py, map, &cells, |job, router, ends| {
            Ok(Picture(job.picture(ends, &job.answer(router, ends)?)))
        })
    }

    /// Writes the cost from each station to each.
    fn matrix(
        &self,
        py: Python<'_>,
        map: &Map,
        stations: Vec<Cell>,
        threads: Option<NonZero<usize>>,
        mut out: Out<'_>,
    ) -> PyResult<()> {
        let request =
            MatrixRequest { max_cost: self.0.max_cost, movement: self.0.movement.clone() };
        let site = self.site(py, map)?;
        let job = request.on(&site).or_raise()?;
        let stations = convert_each(py, stations.iter(), "station", |&cell| {
            site.cell("the station", cell.into()).and_then(|cell| job.station(cell)).or_raise()
        })?;
        match &mut out {
            Out::Reals(out) => fill(map, &stations, threads, out, |router, &from, part| {
                job.row(router, from, &stations).map(|row| part.copy_from_slice(&row.to_f64()))
            }),
            Out::Compact(out) => fill(map, &stations, threads, out, |router, &from, part| {
                job.row(router, from, &stations)?.to_u32().map(|row| part.copy_from_slice(&row))
            }),
        }
    }
}

impl Fields {
    fn site(&self, py: Python<'_>, map: &Map) -> PyResult<Arc<Site>> {
        map.prepared(py, &self.0.movement)
    }

    fn ends(&self, site: &Site, job: &FieldJob, cells: &[Cell]) -> PyResult<Vec<Pos>> {
        let what = if self.0.from.is_some() { "the start" } else { "the goal" };
        let end = |&cell: &Cell| job.end(site.cell(what, cell.into())?);
        cells.iter().map(end).collect::<Result<_>>().or_raise()
    }

    /// Does `work` for the one field with these ends, without the GIL.
    fn one<T: Send>(
        &self,
        py: Python<'_>,
        map: &Map,
        cells: &[Cell],
        work: impl Fn(&FieldJob, &mut Router, &[Pos]) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let site = self.site(py, map)?;
        let job = self.0.on(&site).or_raise()?;
        let ends = [self.ends(&site, &job, cells)?];
        Ok(map.each(py, ends.iter(), None, |router, ends| work(&job, router, ends))?.remove(0))
    }
}

/// Gives each job an equal part of `out` to write.
fn fill<Job: Sync, T: Element>(
    map: &Map,
    jobs: &[Job],
    threads: Option<NonZero<usize>>,
    out: &mut PyReadwriteArray1<'_, T>,
    write: impl Fn(&mut Router, &Job, &mut [T]) -> Result<()> + Sync,
) -> PyResult<()> {
    let (py, out) = (out.py(), out.as_slice_mut()?);
    let Some(size) = out.len().checked_div(jobs.len()) else { return Ok(()) };
    let parts = jobs.iter().zip(out.chunks_exact_mut(size));
    map.each(py, parts, threads, |router, (job, part)| write(router, job, part)).map(drop)
}
