//! Routes, one at a time and in batches.

use std::num::NonZero;

use gridwright::route::{self, Query, Router};
use gridwright::schema::{Movement, Rounds, RouteJob, RouteRequest, RouteResult, Site};
use gridwright::{ErrorKind, Pos, Result};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{
    Cell, OrRaise, Place, convert_each, heading, keyword, place, request, rows_and_columns,
};
use crate::grid::Map;
use crate::picture::Picture;

/// The start, the goal, any other goals, and the headings at the two ends.
type Row = (Cell, Cell, Vec<Cell>, Option<String>, Option<String>);

/// The rules of movement, if they are sound.
pub fn movement(keywords: &Bound<'_, PyDict>) -> PyResult<Movement> {
    let movement: Movement = request(keywords)?;
    movement.rules().map(|_| movement).or_raise()
}

/// What all routes of a batch share.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Routes(RouteRequest);

#[derive(IntoPyObject)]
enum Answer {
    Found(Option<Route>),
    /// Why the query has none.
    Refused(String),
}

#[pymethods]
impl Routes {
    #[new]
    fn new(
        rules: &Bound<'_, PyDict>,
        ends: Option<&Bound<'_, PyDict>>,
        smooth: bool,
        all_best: bool,
    ) -> PyResult<Self> {
        let (movement, ends) = (movement(rules)?, ends.map(request).transpose()?);
        let ends = ends.unwrap_or_default();
        Ok(Self(RouteRequest { movement, ends, smooth, all_best, ..Default::default() }))
    }

    fn optimize(&self, py: Python<'_>, map: &Map) -> PyResult<()> {
        let site = map.current(py);
        map.improve(py, site, |site, stop| site.optimize(&self.0.movement, None, stop)).map(drop)
    }

    /// With `go_on`, a bad query has its error for an answer. Else it is raised before any search.
    fn answer(
        &self,
        py: Python<'_>,
        map: &Map,
        batch: Vec<Row>,
        go_on: bool,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Vec<Answer>> {
        let movement = &self.0.movement;
        let site = map.prepared(py, movement)?;
        // Answering a query checks it too, so one by itself needs no check beforehand.
        if !go_on && batch.len() > 1 {
            let job = self.0.on(&site).or_raise()?;
            convert_each(py, batch.iter(), "query", |row| {
                let (query, others) = query(&site, row).or_raise()?;
                job.trip(query, &others).map(drop).or_raise()
            })?;
        }
        let each = |site: &Site, rows: &[Row], rounds: Option<&Rounds>| {
            let job = self.0.on(site).or_raise()?;
            map.each(py, rows.iter(), threads, |router, row| {
                let mut find = || find(site, &job, router, row);
                match rounds.map(|rounds| rounds.count(&mut find)).unwrap_or_else(find) {
                    Err(error) if go_on && error.kind() != ErrorKind::Interrupted => {
                        Ok(Answer::Refused(error.spelled(keyword)))
                    }
                    found => found.map(Answer::Found),
                }
            })
        };
        if batch.len() == 1 || site.is_prepared(movement, true).or_raise()? {
            return each(&site, &batch, None);
        }
        let (mut rounds, mut waiting) = (Rounds::new(&site, Some(batch.len())), &batch[..]);
        let mut answers = Vec::with_capacity(batch.len());
        while let Some(round) = rounds.next(&mut waiting) {
            if round.optimize_first {
                let optimize =
                    |site: &mut Site, stop: &_| site.optimize_if_room(movement, threads, stop);
                // From the first row, so that asking again gives the same of any equal routes.
                return each(&*map.improve(py, site, optimize)?, &batch, None);
            }
            answers.extend(each(&site, round.rows, Some(&rounds))?);
        }
        Ok(answers)
    }
}

/// The query, and its other goals.
fn query(site: &Site, (start, goal, others, facing, arrive): &Row) -> Result<(Query, Vec<Pos>)> {
    let at_goal = |&cell: &Cell| site.cell("the goal", cell.into());
    let query = Query::new(site.cell("the start", (*start).into())?, at_goal(goal)?);
    let others = others.iter().map(at_goal).collect::<Result<_>>()?;
    Ok((query.facing(heading(facing)?).arrive(heading(arrive)?), others))
}

fn find(site: &Site, job: &RouteJob, router: &mut Router, row: &Row) -> Result<Option<Route>> {
    let (query, others) = query(site, row)?;
    let result = job.answer(router, query, &others)?;
    Ok(result.route.is_some().then(|| Route(Box::new(result))))
}

/// A result that has a route.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Route(Box<RouteResult>);

#[pymethods]
impl Route {
    /// The cost, the steps and the turns.
    fn totals(&self) -> (f64, usize, usize) {
        (self.route().cost(), self.route().steps(), self.route().turns())
    }

    fn goal(&self) -> Place {
        place(self.route().goal())
    }

    fn end(&self) -> Place {
        place(self.route().end())
    }

    fn length(&self) -> f64 {
        self.route().length()
    }

    fn order(&self) -> Vec<usize> {
        self.route().order().to_vec()
    }

    fn is_best_order(&self) -> bool {
        self.route().is_best_order()
    }

    fn path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        rows_and_columns(py, self.route().path())
    }

    fn waypoints<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        rows_and_columns(py, self.0.waypoints().into_iter().flatten())
    }

    fn best_cells<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<i64>>> {
        Some(rows_and_columns(py, self.0.best_cells.as_ref()?.iter().copied()))
    }

    fn poses<'py>(&self, py: Python<'py>, map: &Map) -> Option<Bound<'py, PyArray2<f64>>> {
        Some(Array2::from(self.0.poses(&map.current(py).frame?)?).into_pyarray(py))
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
