//! Checks of levels, and their reports.

use std::collections::HashMap;
use std::path::PathBuf;

use gridwright::formats::{LevelFile, LevelRules, Resolver};
use gridwright::level::{self, Level};
use gridwright::render;
use gridwright::schema::CheckRequest;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::pythonize;

use crate::convert::{FileOrContent, NOTATION, OrRaise, request};
use crate::picture::Picture;
use crate::work::detached;

/// How many of a file's levels an error lists.
const NAMES_SHOWN: usize = 20;

#[pyfunction]
pub fn draft_rules(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
    detached(py, |_| LevelRules::draft(paths))
}

/// A report on each level, and the warnings about the file.
#[pyfunction]
pub fn check(
    source: FileOrContent,
    rules: Option<FileOrContent>,
    options: &Bound<'_, PyDict>,
    only_one: bool,
) -> PyResult<(Vec<Report>, Vec<String>)> {
    let request = CheckRequest { rules: rules.map(FileOrContent::into_rules), ..request(options)? };
    let (py, check, source) = (options.py(), request.check().or_raise()?, source.into_source(None));
    let file = detached(py, |_| source.levels(&request.reader(&Resolver::default())?))?;
    if only_one && file.levels().len() > 1 {
        return Err(several_levels(&file));
    }
    let reports = detached(py, |interrupt| {
        // A broken level is found before any time goes into the others.
        let levels: Vec<_> = file.levels().iter().cloned().collect::<Result<_, _>>()?;
        let check = check.interrupt(interrupt);
        let report = |level| Ok(Report { report: check.run(&level)?, level, tour: request.tour });
        levels.into_iter().map(report).collect()
    })?;
    Ok((reports, file.warnings().to_vec()))
}

fn several_levels(file: &LevelFile) -> PyErr {
    let names: Vec<_> =
        file.levels().iter().flatten().filter_map(Level::name).take(NAMES_SHOWN).collect();
    PyValueError::new_err(format!(
        "the file holds {} levels; use check_each, or choose one with level=, among them {names:?}",
        file.levels().len()
    ))
}

#[pyclass(frozen, module = "gridwright._native")]
pub struct Report {
    level: Level,
    report: level::Report,
    tour: bool,
}

#[pymethods]
impl Report {
    /// The level's name and the verdict, which cost nothing to give.
    fn headline(&self) -> (Option<&str>, String) {
        (self.level.name(), self.report.verdict().to_string())
    }

    fn text(&self) -> String {
        self.report.to_string()
    }

    fn unknown_keys(&self) -> &[String] {
        self.report.unknown_keys()
    }

    /// The schema's result.
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let request = CheckRequest { tour: self.tour, ..Default::default() };
        let mut result = request.result(self.level.name(), &self.report, &NOTATION, true);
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
