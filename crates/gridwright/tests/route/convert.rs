//! The twin's values as the library takes them.

use gridwright::route::{self, Map, Rules, Trip};
use gridwright::{Grid, Heading, Pos};

use crate::plain::{Board, Body, Cell, Errand, Law};

pub fn pos((x, y): Cell) -> Pos {
    Pos::new(x as u32, y as u32)
}

pub fn cell_of(pos: Pos) -> Cell {
    (pos.x as i32, pos.y as i32)
}

pub fn heading_of(index: Option<usize>) -> Option<Heading> {
    index.map(|index| Heading::EIGHT[index])
}

pub fn hundredths(amount: u64) -> f64 {
    amount as f64 / 100.0
}

pub fn map_of(board: &Board, body: &Body, law: Law) -> Map {
    let ((width, height), tile) = (board.size(), |cell| &board[cell_of(cell)]);
    let weight = |cell| hundredths(tile(cell).weight);
    let mut grid = Grid::from_weights(width as u32, height as u32, weight).unwrap();
    if board.tiles().any(|tile| tile.factors != [100; 8]) {
        let factor = |cell, way: Heading| hundredths(tile(cell).factors[way as usize]);
        grid.set_moves(law.diagonal, factor).unwrap();
    }
    for (cell, tile) in board.cells().map(pos).zip(board.tiles()) {
        if tile.arrow.is_some() {
            grid.set_arrow(cell, heading_of(tile.arrow)).unwrap();
        }
        for (&to, &cost) in &tile.links {
            grid.add_link(cell, pos(to), hundredths(cost)).unwrap();
        }
        if let Some(to) = tile.teleporter {
            grid.add_teleporter(cell, pos(to)).unwrap();
        }
    }
    let body = match body {
        Body::Point => return Map::new(grid),
        Body::Square(side) => route::Body::square(*side as u32),
        Body::Circle(radius) => route::Body::circle(*radius),
        Body::Polygon(corners) => route::Body::polygon(corners),
    };
    Map::with_body(grid, body.unwrap())
}

pub fn rules_of(law: Law) -> Rules {
    let rules = Rules::new().step(hundredths(law.step)).turn(hundredths(law.turn));
    let rules = rules.diagonal(law.diagonal).jumps(law.jumps).breaks(law.breaks);
    let rules = law.min_run.map_or(rules, |moves| rules.min_run(moves));
    let rules = law.max_run.map_or(rules, |moves| rules.max_run(moves));
    let rules = law.backing.map_or(rules, |cost| rules.backing(hundredths(cost)));
    let rules = law.diagonal_cost.map_or(rules, |cost| rules.diagonal_cost(hundredths(cost)));
    let rules = if law.corners > 0 { rules.corners(law.corners.into()) } else { rules };
    match law.reverse {
        Some(cost) if cost == 2 * law.turn => rules,
        Some(cost) => rules.reverse(hundredths(cost)),
        None => rules.never_reverse(),
    }
}

pub fn trip_of(errand: &Errand) -> Trip {
    let trip = Trip::new(pos(errand.start), pos(errand.goals[0]));
    let trip = errand.goals[1..].iter().fold(trip, |trip, &goal| trip.or_to(pos(goal)));
    let trip = errand.stops.iter().fold(trip, |trip, &stop| trip.via(pos(stop)));
    let trip = errand.within.into_iter().fold(trip, |trip, radius| trip.within(radius));
    let trip = trip.near(errand.near).open_ends(errand.open_ends).any_order(errand.any_order);
    trip.facing(heading_of(errand.facing)).arrive(heading_of(errand.arrive))
}
