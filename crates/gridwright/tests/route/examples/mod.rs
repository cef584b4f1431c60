//! Small questions with answers that can be checked by hand, and questions that must be refused.

mod bodies;
mod ends;
mod fields;
mod long_use;
mod moves;
mod refusals;
mod rules;

use gridwright::route::{Body, Map, Route, Router, Rules, Trip};
use gridwright::{Grid, Heading, Pos};

/// `#` is a wall, a digit a weight, and each of `^>v<` an arrow.
fn grid(rows: &[&str]) -> Grid {
    let sign = |cell: Pos| char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]);
    let weight = |cell| sign(cell).to_digit(10).unwrap_or((sign(cell) != '#').into()).into();
    let mut grid = Grid::from_weights(rows[0].len() as u32, rows.len() as u32, weight).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, sign) in (0..).zip(row.chars()) {
            if let Some(quarters) = "^>v<".find(sign) {
                grid.set_arrow(Pos::new(x, y), Some(Heading::EIGHT[2 * quarters])).unwrap();
            }
        }
    }
    grid
}

fn map(rows: &[&str]) -> Map {
    Map::new(grid(rows))
}

fn map_for(body: gridwright::Result<Body>, rows: &[&str]) -> Map {
    Map::with_body(grid(rows), body.unwrap())
}

fn ask(map: &Map, trip: Trip, rules: Rules) -> gridwright::Result<Option<Route>> {
    Router::new().trip(map, &trip, &rules)
}

/// The cost and the actions, such as `6 FFRFF`, or `none`.
#[track_caller]
fn drive(map: &Map, trip: Trip, rules: Rules) -> String {
    let route = ask(map, trip, rules).unwrap();
    route.map_or("none".into(), |route| format!("{} {}", route.cost(), route.actions()))
}

fn at(x: u32, y: u32) -> Pos {
    Pos::new(x, y)
}
