//! Making and changing a site from what a program has in memory. If any part of a change is
//! refused, nothing changes.

use serde::Deserialize;

use super::{Notation, Options, Site};
use crate::formats::read_plain_map;
use crate::grid::{checked_area, require_factor};
use crate::route::Map;
use crate::wording::counted;
use crate::{Error, Grid, Heading, Pos, Result};

/// A change of the ways out of one cell takes about as long as preparing this many afresh.
const CELLS_PER_CHANGE: usize = 256;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TextRequest {
    weights: bool,
}

impl Site {
    /// A map of characters, of numbers, or from Moving AI. Its one option is `weights`.
    pub fn of_text(text: &str, options: &Options) -> Result<Self> {
        let TextRequest { weights } = options.read()?;
        let file = read_plain_map(text, weights)?;
        let (starts, goals) = (file.starts().to_vec(), file.goals().to_vec());
        Ok(Self { starts, goals, ..Self::new(file.into_grid(), Notation::ColumnRow) })
    }

    /// The cells go row by row, and all but 0 is a wall.
    pub fn of_walls(width: u32, height: u32, walls: &[u8]) -> Result<Self> {
        let at = table(width, height, walls)?;
        Ok(Self::new(Grid::from_walls(width, height, |cell| at(cell) != 0)?, Notation::ColumnRow))
    }

    /// The cells go row by row, and 0 is a wall.
    pub fn of_weights(width: u32, height: u32, weights: &[f64]) -> Result<Self> {
        let grid = Grid::from_weights(width, height, table(width, height, weights)?)?;
        Ok(Self::new(grid, Notation::ColumnRow))
    }

    /// The starts that its file marks, and the goals.
    pub fn marks(&self) -> [&[Pos]; 2] {
        [&self.starts, &self.goals]
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let (width, height) = (self.grid().width(), self.grid().height());
        (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    /// Makes walls open cells of weight 1. Open cells stay as they are.
    pub fn open_cells(&mut self, cells: &[Pos]) -> Result<()> {
        let walls = cells.iter().copied().filter(|&cell| !self.grid().is_open(cell));
        self.set_weights(&Vec::from_iter(walls), &[1.0])
    }

    /// There is a weight for each cell, or one for all. A weight of 0 is a wall.
    pub fn set_weights(&mut self, cells: &[Pos], weights: &[f64]) -> Result<()> {
        let changes = self.paired(cells, weights, "weight")?;
        self.edit(|map| map.set_weights(changes.iter().copied()))
    }

    /// There is an arrow for each cell, or one for all.
    pub fn set_arrows(&mut self, cells: &[Pos], arrows: &[Option<Heading>]) -> Result<()> {
        self.edit_ways(
            &self.paired(cells, arrows, "arrow")?,
            |map, cell, arrow| map.set_arrow(cell, arrow),
            Grid::set_arrow,
        )
    }

    /// Sets the factor of the move that leaves each cell in `direction`, or one for all.
    pub fn set_move(&mut self, cells: &[Pos], direction: Heading, factors: &[f64]) -> Result<()> {
        if self.grid().move_layers() == Some(4) && !Heading::FOUR.contains(&direction) {
            let cause = format!("this grid's moves have 4 layers, so none goes {direction}");
            return Err(Error::invalid(cause));
        }
        let changes = self.paired(cells, factors, "factor")?;
        changes.iter().try_for_each(|&(cell, factor)| require_factor(cell, direction, factor))?;
        self.edit_ways(
            &changes,
            |map, cell, factor| map.set_move(cell, direction, factor),
            |grid, cell, factor| grid.set_move(cell, direction, factor),
        )
    }

    /// See [`Grid::add_link`].
    pub fn add_link(&mut self, from: Pos, to: Pos, cost: f64) -> Result<()> {
        self.edit(|map| map.add_link(from, to, cost)).map_err(|error| self.reworded(error))
    }

    /// Says whether there was such a link.
    pub fn remove_link(&mut self, from: Pos, to: Pos) -> Result<bool> {
        let was_there = std::cell::Cell::new(false);
        self.edit(|map| {
            was_there.set(map.remove_link(from, to));
            Ok(())
        })?;
        Ok(was_there.get())
    }

    /// Changes the grid, and prepares all of it again.
    pub fn remake(&mut self, change: impl Fn(&mut Grid) -> Result<()>) -> Result<()> {
        self.edit(|map| {
            let mut grid = map.grid().clone();
            change(&mut grid)?;
            *map = Map::with_body(grid, map.body().clone());
            Ok(())
        })
    }

    /// Gives each cell its value: on the prepared map if they are few, and else on its grid.
    fn edit_ways<T: Copy>(
        &mut self,
        changes: &[(Pos, T)],
        on_map: impl Fn(&mut Map, Pos, T) -> Result<()>,
        on_grid: impl Fn(&mut Grid, Pos, T) -> Result<()>,
    ) -> Result<()> {
        if changes.len() <= self.grid().area().div_ceil(CELLS_PER_CHANGE) {
            self.edit(|map| changes.iter().try_for_each(|&(cell, value)| on_map(map, cell, value)))
        } else {
            self.remake(|grid| changes.iter().try_for_each(|&(at, value)| on_grid(grid, at, value)))
        }
    }

    /// Each cell with its value, which an error calls `noun`.
    fn paired<T: Copy>(&self, cells: &[Pos], values: &[T], noun: &str) -> Result<Vec<(Pos, T)>> {
        if values.len() != 1 && values.len() != cells.len() {
            let (given, cells) = (counted(values.len(), noun), counted(cells.len(), "cell"));
            return Err(Error::invalid(format!("{given} for {cells}; give one, or one for each")));
        }
        cells.iter().try_for_each(|&cell| self.inside("the cell", cell))?;
        Ok(cells.iter().copied().zip(values.iter().copied().cycle()).collect())
    }
}

/// Looks up the value of a cell, if there is one for each.
fn table<T: Copy>(width: u32, height: u32, values: &[T]) -> Result<impl Fn(Pos) -> T> {
    let (area, given) = (checked_area(width.into(), height.into())?, values.len());
    if given != area {
        let cause = format!("a grid of {width} × {height} needs {area} values, not {given}");
        return Err(Error::invalid(cause));
    }
    Ok(move |cell: Pos| values[(cell.y * width + cell.x) as usize])
}
