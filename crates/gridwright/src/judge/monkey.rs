//! Problem 1600, asked of [`route`](crate::route): the fewest moves with at most K knight jumps.

use super::Reader;
use super::crossing::Crossing;
use crate::grid::checked_area;
use crate::route::{Route, Rules};
use crate::wording::counted;
use crate::{Grid, Result};

pub(super) fn read(mut reader: Reader<'_>) -> Result<Crossing> {
    let [jumps] = reader.numbers("K, the number of jumps")?;
    reader.limit("K", jumps, 0..=30)?;
    let [width, height] = reader.numbers("the line `W H`")?;
    reader.limit("W", width, 1..=200)?;
    reader.limit("H", height, 1..=200)?;
    let area = checked_area(width, height).map_err(|error| error.at_line(reader.line_number()))?;

    let size = format!("`W H` makes it {width} wide and {height} high");
    let (mut walls, mut row_lines) = (Vec::new(), Vec::new());
    for row in 1..=height {
        let what = format_args!("row {row} of the board ({size})");
        reader.digit_row(width as usize, what, |_, number| match number {
            0 | 1 => {
                walls.push(number == 1);
                Ok(())
            }
            _ => Err(format!("{number} is not a cell; write 0 for open or 1 for a wall")),
        })?;
        row_lines.push(reader.line_number());
    }
    let grid = Grid::from_walls(width as u32, height as u32, |pos| {
        walls[pos.y as usize * width as usize + pos.x as usize]
    })?;
    // A shortest route enters no cell twice, so it cannot use more jumps than there are cells.
    let rules = Rules::new().jumps(jumps.min(area as u64) as u32);
    let crossing = Crossing::new(grid, rules, Box::new(move |it, route| explain(it, route, jumps)));
    crossing.require_open_ends(&reader, |y| row_lines[y as usize])?;
    reader.finish(size)?;
    Ok(crossing)
}

fn explain(crossing: &Crossing, route: Option<Route>, allowed: u64) -> String {
    let Some(route) = route else {
        return crossing.explain_no_route(&format!("Walls cut the goal off, with K = {allowed}."));
    };
    let jumps = route.actions().matches('J').count();
    format!(
        "{}: {} and {} of the {allowed} allowed\n{}",
        counted(route.steps(), "move"),
        counted(route.steps() - jumps, "step"),
        counted(jumps, "jump"),
        crossing.explain_moves(&route, "")
    )
}
