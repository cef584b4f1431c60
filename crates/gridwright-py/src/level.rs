//! Checks of levels, and their reports.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use gridwright::formats::{LevelReader, LevelRules, Resolver};
use gridwright::level::{self, Level};
use gridwright::schema::{
    CheckRequest, LevelPlan, Source, count_threads, run_each, warnings_of, warnings_of_keys,
};
use gridwright::{Error, Grid, Interrupt, render};
use numpy::PyReadonlyArray2;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::pythonize;

use crate::convert::{FileOrContent, NOTATION, OrRaise, exception, request};
use crate::picture::Picture;
use crate::work::detached;

/// How many of a file's levels an error lists.
const NAMES_SHOWN: usize = 20;

#[pyfunction]
pub fn draft_rules(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
    detached(py, |_| LevelRules::draft(paths))
}

#[derive(FromPyObject)]
pub enum Given<'py> {
    Stored(FileOrContent),
    /// The walls, and the rest as the schema's plan.
    Built(PyReadonlyArray2<'py, u8>, Bound<'py, PyDict>),
}

/// What holds levels, copied so that it can be read without the GIL.
enum Input {
    Stored(Source),
    Built(Result<Box<Grid>, Error>, LevelPlan),
}

/// A level, or whatever is broken in its place.
struct Entry {
    level: Result<Level, Error>,
    /// What messages call its input.
    input: Option<Arc<str>>,
    file_warnings: Arc<[String]>,
}

impl Given<'_> {
    /// The input, and what to call it: its file, or else `name`.
    fn copy(self, name: Option<String>) -> PyResult<(Input, Option<String>)> {
        Ok(match self {
            Self::Stored(stored) => {
                let source = stored.into_source(name.as_deref());
                let name = source.name();
                (Input::Stored(source), name)
            }
            Self::Built(walls, plan) => {
                let walls = walls.as_array();
                let (width, height) = (walls.ncols() as u32, walls.nrows() as u32);
                let is_wall = |at: gridwright::Pos| walls[[at.y as usize, at.x as usize]] != 0;
                let walls = Grid::from_walls(width, height, is_wall).map(Box::new);
                (Input::Built(walls, request(&plan)?), name)
            }
        })
    }
}

impl Input {
    fn read(self, name: Option<String>, reader: &LevelReader) -> Vec<Entry> {
        let (levels, warnings) = match self {
            Self::Built(walls, plan) => {
                (vec![walls.and_then(|walls| plan.build(&walls, &NOTATION))], Arc::default())
            }
            Self::Stored(source) => match source.levels(reader) {
                Ok(file) => (file.levels().to_vec(), Arc::<[_]>::from(file.warnings())),
                Err(error) => (vec![Err(error)], Arc::default()),
            },
        };
        let input = name.map(Arc::<str>::from);
        let entry = |level| Entry { level, input: input.clone(), file_warnings: warnings.clone() };
        levels.into_iter().map(entry).collect()
    }
}

impl Entry {
    fn blame(&self, error: Error) -> Error {
        self.input.iter().fold(error, Error::in_file)
    }
}

/// A report on each level. With `go_on`, a broken one has its exception in its place.
#[pyfunction]
pub fn check(
    sources: Vec<Given<'_>>,
    rules: Option<FileOrContent>,
    options: &Bound<'_, PyDict>,
    threads: Option<NonZero<usize>>,
    only_one: bool,
    go_on: bool,
) -> PyResult<Vec<Py<PyAny>>> {
    let request = CheckRequest { rules: rules.map(FileOrContent::into_rules), ..request(options)? };
    let (py, check, is_several) = (options.py(), request.check().or_raise()?, sources.len() > 1);
    let copy =
        |(index, given): (_, Given)| given.copy(is_several.then(|| format!("source {index}")));
    let inputs = sources.into_iter().enumerate().map(copy).collect::<PyResult<_>>()?;
    let entries = detached(py, |interrupt| read(inputs, &request, threads, &interrupt))?;
    if only_one && entries.len() > 1 {
        return Err(several_levels(&entries));
    }
    // A broken level is found before any time goes into the others.
    let broken = |entry: &Entry| Some(entry.blame(entry.level.as_ref().err()?.clone()));
    if let Some(error) = entries.iter().find_map(broken).filter(|_| !go_on) {
        return Err(exception(error));
    }
    let mut reports = Vec::with_capacity(entries.len());
    detached(py, |interrupt| {
        let threads = request.count_threads(threads, entries.len());
        let check = check.interrupt(interrupt.clone());
        let work = |entry| Report::of(entry, &check, &request);
        run_each(entries.into_iter(), threads, &interrupt, work, |report| {
            reports.push(if go_on { report } else { Ok(report?) });
            Ok(())
        })
    })?;
    let to_python = |report: Result<Report, Error>| match report {
        Ok(report) => report.into_py_any(py),
        Err(error) => Ok(exception(error).into_value(py).into_any()),
    };
    reports.into_iter().map(to_python).collect()
}

fn read(
    inputs: Vec<(Input, Option<String>)>,
    request: &CheckRequest,
    threads: Option<NonZero<usize>>,
    interrupt: &Interrupt,
) -> Result<Vec<Entry>, Error> {
    let (reader, mut entries) = (request.reader(&Resolver::default())?, Vec::new());
    let threads = count_threads(threads, inputs.len());
    let read = |(input, name): (Input, _)| input.read(name, &reader);
    run_each(inputs.into_iter(), threads, interrupt, read, |more| {
        entries.extend(more);
        Ok::<_, Error>(())
    })?;
    Ok(entries)
}

fn several_levels(entries: &[Entry]) -> PyErr {
    let names = entries.iter().filter_map(|entry| entry.level.as_ref().ok()?.name());
    PyValueError::new_err(format!(
        "the file holds {} levels; use check_each, or choose one with level=, among them {:?}",
        entries.len(),
        Vec::from_iter(names.take(NAMES_SHOWN))
    ))
}

#[pyclass(frozen, module = "gridwright._native")]
pub struct Report {
    level: Level,
    report: level::Report,
    input: Option<Arc<str>>,
    file_warnings: Arc<[String]>,
    finishable: bool,
    tour: bool,
}

impl Report {
    fn of(entry: Entry, check: &level::Check, request: &CheckRequest) -> Result<Self, Error> {
        let Entry { level, input, file_warnings } = entry;
        let level = level.map_err(|error| input.iter().fold(error, Error::in_file))?;
        let blame = |error| place(&input, &level).iter().fold(error, Error::in_file);
        let report = check.run(&level).map_err(blame)?;
        request.tolerate(&warnings_of(&report, &file_warnings)).map_err(blame)?;
        let CheckRequest { finishable, tour, .. } = *request;
        Ok(Self { level, report, input, file_warnings, finishable, tour })
    }
}

/// What messages call a level, as the command line does.
fn place(input: &Option<Arc<str>>, level: &Level) -> Option<String> {
    let parts = Vec::from_iter(input.as_deref().into_iter().chain(level.name()));
    (!parts.is_empty()).then(|| parts.join(":"))
}

#[pymethods]
impl Report {
    /// The level's name and the verdict, which cost nothing to give.
    fn headline(&self) -> (Option<&str>, &str) {
        (self.level.name(), self.report.answer())
    }

    fn text(&self) -> String {
        self.report.to_string()
    }

    /// Each warning, with what it is about: the file or the level.
    fn doubts(&self) -> Vec<(String, Option<String>)> {
        let file = || self.input.as_deref().map(String::from);
        let of_file = self.file_warnings.iter().map(|warning| (warning.clone(), file()));
        let own = self.report.warnings().into_iter();
        of_file.chain(own.map(|warning| (warning, place(&self.input, &self.level)))).collect()
    }

    /// Those of the warnings that tell of a key which was given, but which the level does not have.
    fn unknown_keys(&self) -> Vec<String> {
        warnings_of_keys(&self.report)
    }

    /// The schema's result.
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Self { level, report, file_warnings, finishable, tour, .. } = self;
        let request = CheckRequest { finishable: *finishable, tour: *tour, ..Default::default() };
        let mut result = request.result(level.name(), report, file_warnings, &NOTATION, true);
        let blocked = result.blocked.take();
        let data = pythonize(py, &result)?;
        let Some(blocked) = blocked else { return Ok(data) };
        // Doors with the same keys share one tuple, or else the size would be their product.
        let (doors, mut tuples) = (PyList::empty(py), HashMap::new());
        for row in blocked {
            let slice = std::ptr::from_ref(row.keys.cells);
            let keys = match tuples.remove(&slice) {
                Some(keys) => keys,
                None => pythonize(py, &row.keys)?.cast_into::<PyList>()?.to_tuple(),
            };
            let door = pythonize(py, &row.door)?;
            door.set_item("keys", &keys)?;
            doors.append(door)?;
            tuples.insert(slice, keys);
        }
        data.set_item("blocked", doors).map(|()| data)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        detached(py, |_| render::Picture::level(&self.level, &self.report)).map(Picture)
    }
}
