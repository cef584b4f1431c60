//! Cells, headings and errors, between the library's terms and Python's.

use gridwright::{Error, ErrorKind, Grid, Heading, Pos};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

/// `(row, column)`, as numpy indexes.
pub type Cell = (i64, i64);

pub fn cell_of(pos: Pos) -> Cell {
    (pos.y.into(), pos.x.into())
}

/// The library would refuse the same cells, but names them column first.
pub fn pos_on(grid: &Grid, what: &str, cell: Cell) -> PyResult<Pos> {
    let pos = u32::try_from(cell.1).ok().zip(u32::try_from(cell.0).ok()).map(Pos::from);
    pos.filter(|&pos| grid.contains(pos)).ok_or_else(|| {
        let shape = (grid.height(), grid.width());
        PyValueError::new_err(format!(
            "{what} {cell:?} is off the grid, whose shape is {shape:?}; a cell is (row, column)"
        ))
    })
}

pub fn open_pos_on(grid: &Grid, what: &str, cell: Cell) -> PyResult<Pos> {
    let pos = pos_on(grid, what, cell)?;
    if !grid.is_open(pos) {
        let cause = format!("{what} {cell:?} is on a wall; a cell is (row, column)");
        return Err(PyValueError::new_err(cause));
    }
    Ok(pos)
}

pub fn heading(name: Option<&str>) -> PyResult<Option<Heading>> {
    name.map(str::parse).transpose().or_raise()
}

/// Turns the library's errors into ordinary exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
            ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
            _ => PyValueError::new_err(error.spelled(keyword)),
        })
    }
}

fn keyword(option: &str) -> String {
    match option {
        "weights" => "weights=True".into(),
        "level" | "rules" => format!("{option}="),
        _ => option.into(),
    }
}
