//! Tables of costs: fields, their flow, and matrices.

use std::num::NonZero;
use std::sync::Arc;

use gridwright::route::{Field, Router};
use gridwright::schema::{FieldJob, FieldRequest, MatrixRequest, MatrixRow, Movement, Site};
use gridwright::{Pos, Result};
use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray1};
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

/// Some of an [`Out`], which needs no GIL.
enum Part<'a> {
    Reals(&'a mut [f64]),
    Compact(&'a mut [u32]),
}

impl Out<'_> {
    /// So many equal parts.
    fn parts(&mut self, count: usize) -> PyResult<Vec<Part<'_>>> {
        fn cut<T>(all: &mut [T], count: usize) -> impl Iterator<Item = &mut [T]> {
            all.chunks_exact_mut(all.len().checked_div(count).unwrap_or(1))
        }
        Ok(match self {
            Self::Reals(out) => cut(out.as_slice_mut()?, count).map(Part::Reals).collect(),
            Self::Compact(out) => cut(out.as_slice_mut()?, count).map(Part::Compact).collect(),
        })
    }
}

impl Part<'_> {
    fn write_field(&mut self, field: &Field) -> Result<()> {
        match self {
            Self::Reals(part) => field.copy_to_f64(0, part),
            Self::Compact(part) => field.copy_to_u32(0, part)?,
        }
        Ok(())
    }

    fn write_row(&mut self, row: &MatrixRow) -> Result<()> {
        match self {
            Self::Reals(part) => part.copy_from_slice(&row.to_f64()),
            Self::Compact(part) => part.copy_from_slice(&row.to_u32()?),
        }
        Ok(())
    }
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

    /// Writes the one field with these ends.
    fn fill(&self, py: Python<'_>, map: &Map, cells: Vec<Cell>, mut out: Out<'_>) -> PyResult<()> {
        let site = self.site(py, map)?;
        let job = self.0.on(&site).or_raise()?;
        let (ends, mut whole) = (self.ends(&site, &job, &cells)?, out.parts(1)?);
        let write =
            |router: &mut Router, part: &mut Part| part.write_field(&job.answer(router, &ends)?);
        map.each(py, whole.iter_mut(), None, write).map(drop)
    }

    /// Writes a field for each end in an array of shape (n, 2).
    fn fill_each(
        &self,
        py: Python<'_>,
        map: &Map,
        cells: PyReadonlyArray2<'_, i64>,
        threads: Option<NonZero<usize>>,
        mut out: Out<'_>,
    ) -> PyResult<()> {
        let site = self.site(py, map)?;
        let job = self.0.on(&site).or_raise()?;
        let ends = convert_each(py, cells.as_array().rows().into_iter(), "field", |pair| {
            self.end(&site, &job, (pair[0] as f64, pair[1] as f64))
        })?;
        let (groups, mut parts) = (job.groups(&ends, threads), out.parts(ends.len())?);
        let work = groups.ranges().zip(parts.chunks_mut(groups.size()));
        let done = map.each(py, work, threads, |router, (group, parts)| {
            let mut fields = job.answer_group(router, &groups, group);
            parts.iter_mut().try_for_each(|part| {
                part.write_field(&fields.next_field().expect("each end has a field")?)
            })
        });
        done.map(drop)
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
        let (groups, mut parts) = (job.groups(&stations, threads), out.parts(stations.len())?);
        let work = groups.ranges().zip(parts.chunks_mut(groups.size()));
        let done = map.each(py, work, threads, |router, (group, parts)| {
            let rows = job.rows(router, &groups, group);
            rows.zip(parts).try_for_each(|(row, part)| part.write_row(&row?))
        });
        done.map(drop)
    }
}

impl Fields {
    fn site(&self, py: Python<'_>, map: &Map) -> PyResult<Arc<Site>> {
        map.prepared(py, &self.0.movement)
    }

    fn end(&self, site: &Site, job: &FieldJob, cell: Cell) -> PyResult<Pos> {
        let what = if self.0.from.is_some() { "the start" } else { "the goal" };
        site.cell(what, cell.into()).and_then(|cell| job.end(cell)).or_raise()
    }

    fn ends(&self, site: &Site, job: &FieldJob, cells: &[Cell]) -> PyResult<Vec<Pos>> {
        cells.iter().map(|&cell| self.end(site, job, cell)).collect()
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
