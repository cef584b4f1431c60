//! Problem 67259, asked of [`route`](crate::route): the cheapest track, when corners cost extra.

use super::Reader;
use super::crossing::Crossing;
use crate::formats::read_board;
use crate::route::{Route, Rules};
use crate::wording::counted;
use crate::{Interrupt, Result};

const STEP_COST: f64 = 100.0;
const CORNER_COST: f64 = 500.0;

pub(super) fn read(mut reader: Reader<'_>) -> Result<Crossing> {
    let text = reader.rest();
    reader.line("the board, such as [[0,0,0],[0,0,1],[0,0,0]]")?;
    let grid = read_board(text)?;
    let (width, height) = (grid.width(), grid.height());
    let rules = Rules::new().step(STEP_COST).turn(CORNER_COST);
    let crossing = Crossing::new(grid, rules, Box::new(explain));

    // A guarantee is about the board as a whole, so it is reported where the board starts.
    if reader.is_strict() && width != height {
        return Err(reader.error(format!(
            "the board is {width} wide and {height} high, but the statement guarantees a square"
        )));
    }
    reader.limit("N", width.into(), 3..=25)?;
    crossing.require_open_ends(&reader, |_| reader.line_number())?;
    if reader.is_strict() && crossing.route(&Interrupt::default())?.is_none() {
        return Err(reader.error("walls cut the goal off, but the statement guarantees a route"));
    }
    Ok(crossing)
}

fn explain(crossing: &Crossing, route: Option<Route>) -> String {
    let Some(route) = route else { return crossing.explain_no_route("Walls cut the goal off.") };
    format!(
        "{} × {STEP_COST} + {} × {CORNER_COST} = {}\n{}",
        counted(route.steps(), "step"),
        counted(route.turns(), "corner"),
        route.cost(),
        crossing.explain_moves(&route, ", a corner")
    )
}
