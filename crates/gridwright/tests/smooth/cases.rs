//! Random maps, bodies, rules and trips.

use gridwright::route::{Body, Map, Route, Router, Rules, Trip};
use gridwright::{Grid, Heading, Pos};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy)]
pub enum Shape {
    Point,
    Square(u32),
    Circle(f64),
    Polygon(&'static [(f64, f64)]),
}

const SHAPES: [Shape; 10] = [
    Shape::Point,
    Shape::Point,
    Shape::Point,
    Shape::Square(2),
    Shape::Square(3),
    Shape::Circle(0.5),
    Shape::Circle(1.2),
    Shape::Polygon(&[(1.5, 0.5), (1.5, -0.5), (-1.5, -0.5), (-1.5, 0.5)]),
    Shape::Polygon(&[(2.2, 0.9), (0.4, 0.0), (1.7, -0.6), (-0.4, -0.6), (-0.4, 0.9)]),
    Shape::Polygon(&[(0.8, 0.3), (1.9, 0.3), (0.8, 1.2)]),
];

pub struct Case {
    pub map: Map,
    pub shape: Shape,
    pub trip: Trip,
    pub facing: Option<Heading>,
    pub arrive: Option<Heading>,
    pub diagonal: bool,
    pub never_reverse: bool,
    rules: Rules,
}

impl Case {
    pub fn random(seed: u64) -> Self {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let shape = *SHAPES.choose(rng).unwrap();
        let is_point = matches!(shape, Shape::Point);
        let (diagonal, never_reverse) = (rng.random_bool(0.5), rng.random_bool(0.15));
        let headings = if diagonal { &Heading::EIGHT[..] } else { &Heading::FOUR };
        let mut grid = ground(rng, if is_point { 0.25 } else { 0.04 });

        let mut rules = Rules::new().diagonal(diagonal).turn(*[0.0, 0.5, 4.0].choose(rng).unwrap());
        if diagonal {
            rules = rules.corners(rng.random_range(0..3));
        }
        if never_reverse {
            rules = rules.never_reverse();
        }
        let is_acrobat = is_point && rng.random_bool(0.15);
        if is_acrobat {
            rules = rules.jumps(rng.random_range(0..3)).breaks(if diagonal { 0 } else { 2 });
        } else {
            add_ways(rng, &mut grid, headings);
            if rng.random_bool(0.4) {
                rules = rules.backing(1.2);
            }
        }

        let body = match shape {
            Shape::Point => Ok(Body::point()),
            Shape::Square(size) => Body::square(size),
            Shape::Circle(radius) => Body::circle(radius),
            Shape::Polygon(points) => Body::polygon(points),
        };
        let map = Map::with_body(grid, body.unwrap());
        let [facing, arrive] =
            [(); 2].map(|()| headings.choose(rng).copied().filter(|_| rng.random()));
        let stops = if is_acrobat { 0 } else { *[0, 0, 0, 1, 2].choose(rng).unwrap() };
        let mut place = |heading| {
            let mut cells = (0..50).map(|_| cell(rng, map.grid()));
            cells.find(|&cell| map.fits(cell, heading, &rules)).unwrap_or_default()
        };
        let trip = Trip::new(place(facing), place(arrive)).facing(facing).arrive(arrive);
        let trip = (0..stops).fold(trip, |trip, _| trip.via(place(None)));
        Self { map, shape, trip, facing, arrive, diagonal, never_reverse, rules }
    }

    /// None also where the body fits at no end that was tried.
    pub fn route(&self) -> Option<Route> {
        Router::new().trip(&self.map, &self.trip, &self.rules).ok()?
    }
}

fn cell(rng: &mut Pcg64, grid: &Grid) -> Pos {
    Pos::new(rng.random_range(0..grid.width()), rng.random_range(0..grid.height()))
}

fn ground(rng: &mut Pcg64, most_walls: f64) -> Grid {
    let (width, height) = (rng.random_range(10..28), rng.random_range(10..22));
    let (walls, heavy) = (rng.random_range(0.0..most_walls), *[0.0, 0.0, 0.2].choose(rng).unwrap());
    let weight = |_| match (rng.random_bool(walls), rng.random_bool(heavy)) {
        (true, _) => 0.0,
        (_, true) => f64::from(rng.random_range(2..6)),
        _ => 1.0,
    };
    Grid::from_weights(width, height, weight).unwrap()
}

fn add_ways(rng: &mut Pcg64, grid: &mut Grid, headings: &[Heading]) {
    if rng.random_bool(0.25) {
        let factor = |_, _| *[0.0, 3.0].get(rng.random_range(0..30)).unwrap_or(&1.0);
        grid.set_moves(headings.len() == 8, factor).unwrap();
    }
    let [arrows, links, teleporters] =
        [25, 3, 6].map(|most| most * usize::from(rng.random_bool(0.25)));
    for _ in 0..arrows {
        grid.set_arrow(cell(rng, grid), headings.choose(rng).copied()).unwrap();
    }
    for index in 0..links + teleporters {
        let (from, to) = (cell(rng, grid), cell(rng, grid));
        if grid.is_open(from) && grid.is_open(to) && from != to {
            let added = if index < links {
                grid.add_link(from, to, 1.0)
            } else {
                grid.add_teleporter(from, to)
            };
            added.unwrap();
        }
    }
}
