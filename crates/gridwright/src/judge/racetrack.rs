//! Problem 67259, asked of [`route`](crate::route): the cheapest track, when corners cost extra.

use super::crossing::Crossing;
use super::{Question, Reader};
use crate::formats::read_board;
use crate::route::Rules;
use crate::wording::counted;
use crate::{Interrupt, Result};

const STEP_COST: f64 = 100.0;
const CORNER_COST: f64 = 500.0;

pub(super) struct Racetrack {
    pub(super) crossing: Crossing,
}

pub(super) fn read(mut reader: Reader<'_>) -> Result<Racetrack> {
    let text = reader.rest();
    reader.line("the board, such as [[0,0,0],[0,0,1],[0,0,0]]")?;
    let grid = read_board(text)?;
    let (width, height) = (grid.width(), grid.height());
    let crossing = Crossing::new(grid, Rules::new().step(STEP_COST).turn(CORNER_COST));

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
    Ok(Racetrack { crossing })
}

impl Question for Racetrack {
    fn answer(&self, interrupt: &Interrupt) -> Result<String> {
        self.crossing.answer(interrupt)
    }

    fn explain(&self, interrupt: &Interrupt) -> Result<String> {
        let Some(route) = self.crossing.route(interrupt)? else {
            return Ok(self.crossing.explain_no_route("Walls cut the goal off."));
        };
        Ok(format!(
            "{} × {STEP_COST} + {} × {CORNER_COST} = {}\n{}",
            counted(route.steps(), "step"),
            counted(route.turns(), "corner"),
            route.cost(),
            self.crossing.explain_moves(&route, ", a corner")
        ))
    }
}
