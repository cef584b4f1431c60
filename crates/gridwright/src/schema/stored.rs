//! Putting a stored grid together again. The end of a link or teleporter may be a wall by now.

use crate::{Grid, Pos, Result};

/// As [`Grid::add_link`], but an end may be closed.
pub fn restore_link(grid: &mut Grid, from: Pos, to: Pos, cost: f64) -> Result<()> {
    with_open(grid, [from, to], |grid| grid.add_link(from, to, cost))
}

/// As [`Grid::add_teleporter`], but an end may be closed.
pub fn restore_teleporter(grid: &mut Grid, at: Pos, to: Pos) -> Result<()> {
    with_open(grid, [at, to], |grid| grid.add_teleporter(at, to))
}

fn with_open(
    grid: &mut Grid,
    ends: [Pos; 2],
    add: impl FnOnce(&mut Grid) -> Result<()>,
) -> Result<()> {
    let is_wall = |&end: &Pos| grid.contains(end) && !grid.is_open(end);
    let walls = Vec::from_iter(ends.into_iter().filter(is_wall));
    walls.iter().for_each(|&wall| grid.put(wall, 1.0));
    let added = add(grid);
    walls.iter().for_each(|&wall| grid.put(wall, 0.0));
    added
}
