//! Cells, keywords, inputs and errors, between the schema's terms and Python's.

use std::path::PathBuf;

use gridwright::schema::{Notation, Source};
use gridwright::{Error, ErrorKind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{IntoPyDict, PyDict};
use pythonize::depythonize;
use serde::de::DeserializeOwned;

/// Cells are written as numpy indexes them.
pub const NOTATION: Notation = Notation::RowColumn;

/// `(row, column)`. It may be off the grid by any amount.
pub type Cell = (f64, f64);

/// Reads keywords as a request of the schema. An error names the keyword at fault.
pub fn request<Request: DeserializeOwned>(keywords: &Bound<'_, PyDict>) -> PyResult<Request> {
    depythonize(keywords).map_err(|error| {
        // Every keyword has a default, so the one at fault also fails by itself.
        let fails_alone = |keyword: &(Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            let alone = [keyword.clone()].into_py_dict(keywords.py());
            alone.is_ok_and(|alone| depythonize::<Request>(&alone).is_err())
        };
        let name = keywords.iter().find(fails_alone).map(|(name, _)| format!("{name}: "));
        PyTypeError::new_err(format!("{}{error}", name.unwrap_or_default()))
    })
}

#[derive(FromPyObject)]
pub enum FileOrContent {
    Content(PyBackedBytes),
    File(PathBuf),
}

impl FileOrContent {
    /// Messages call content by `name`.
    pub fn into_source(self, name: Option<&str>) -> Source {
        match self {
            Self::Content(bytes) => {
                Source::Content { name: name.map(String::from), bytes: bytes.to_vec() }
            }
            Self::File(path) => Source::File(path),
        }
    }

    pub fn into_rules(self) -> Source {
        self.into_source(Some("the rules"))
    }
}

/// Turns the library's errors into ordinary exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Io(kind) => std::io::Error::new(kind, error.spelled(keyword)).into(),
            ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
            _ => PyValueError::new_err(error.spelled(keyword)),
        })
    }
}

/// A keyword is its option's own name. Those that are also everyday words are set off by their `=`.
pub fn keyword(option: &str) -> String {
    match option {
        "weights" => "weights=True".into(),
        "format" | "keepout" | "level" | "radius" | "rules" => format!("{option}="),
        _ => option.into(),
    }
}
