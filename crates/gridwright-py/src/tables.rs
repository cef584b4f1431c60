//! Arrays with a value for each cell, borrowed so that they can be read without the GIL.

use gridwright::{Grid, Heading, Pos, Result};
use numpy::{Element, PyReadonlyArray2, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Row by row.
#[derive(Clone, Copy)]
pub struct Table<'a, T> {
    pub width: u32,
    pub height: u32,
    values: &'a [T],
}

impl<'a, T: Element + Copy> Table<'a, T> {
    pub fn of(array: &'a PyReadonlyArray2<'_, T>) -> PyResult<Self> {
        // A side too long for `u32` stays too long for the library.
        let [height, width] = [0, 1].map(|axis| array.shape()[axis].try_into().unwrap_or(u32::MAX));
        Ok(Self { width, height, values: array.as_slice()? })
    }

    pub fn entries(&self) -> impl Iterator<Item = (Pos, T)> {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Pos::new(x, y)));
        cells.zip(self.values.iter().copied())
    }

    #[inline]
    fn at(&self, cell: Pos) -> T {
        self.values[(cell.y * self.width + cell.x) as usize]
    }
}

impl Table<'_, u8> {
    /// All but 0 is a wall.
    pub fn to_grid(self) -> Result<Grid> {
        Grid::from_walls(self.width, self.height, |cell| self.at(cell) != 0)
    }
}

impl Table<'_, f64> {
    /// The values are weights.
    pub fn to_grid(self) -> Result<Grid> {
        Grid::from_weights(self.width, self.height, |cell| self.at(cell))
    }
}

/// The factors of the moves in each of four or eight directions, clockwise from north.
pub struct MoveTable<'a>(Vec<Table<'a, f64>>);

impl<'a> MoveTable<'a> {
    pub fn of(array: &'a PyReadonlyArray3<'_, f64>, grid: &Grid) -> PyResult<Self> {
        let (width, height, shape) = (grid.width(), grid.height(), array.shape());
        if !matches!(shape[0], 4 | 8) || shape[1..] != [height as usize, width as usize] {
            return Err(PyValueError::new_err("the moves do not have the shape of the grid"));
        }
        let layers = array.as_slice()?.chunks_exact(shape[1] * shape[2]);
        Ok(Self(layers.map(|values| Table { width, height, values }).collect()))
    }

    /// The grid then serves only rules with as many directions.
    pub fn set_whole(&self, grid: &mut Grid) -> Result<()> {
        let layer = |direction: Heading| &self.0[direction as usize * self.0.len() / 8];
        grid.set_moves(self.0.len() == 8, |cell, direction| layer(direction).at(cell))
    }

    /// The grid then serves rules with or without diagonals.
    pub fn set_singly(&self, grid: &mut Grid) -> Result<()> {
        let directions = Heading::EIGHT.into_iter().step_by(8 / self.0.len());
        self.0.iter().zip(directions).try_for_each(|(layer, direction)| {
            let mut changed = layer.entries().filter(|&(_, factor)| factor != 1.0);
            changed.try_for_each(|(cell, factor)| grid.set_move(cell, direction, factor))
        })
    }
}
