//! The cells that a body covers as it stands, moves and turns.

use std::array;
use std::f64::consts::FRAC_PI_4;

use super::geometry::{NOISE, Point, gap, norm, overlaps, sides};
use super::{Cell, MOVES};

/// No part of a body travels further than this between two samples of a turn.
const SAMPLING: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Point,
    Square(i32),
    Circle(f64),
    /// With x forward and y to its left.
    Polygon(Vec<Point>),
}

/// For each heading, the cells that must be open, as offsets from the body's own.
#[derive(Clone, Default, PartialEq)]
pub struct Outline {
    pub standing: [Vec<Cell>; 8],
    /// One cell forward.
    pub moving: [Vec<Cell>; 8],
    /// An eighth clockwise.
    pub turning: [Vec<Cell>; 8],
}

impl Body {
    pub fn is_footprint(&self) -> bool {
        matches!(self, Self::Circle(_) | Self::Polygon(_))
    }

    /// A turn covers the cells that a sample of it does, so no turn that is clear is refused.
    pub fn outline(&self) -> Outline {
        match self {
            Self::Point | Self::Square(_) => Outline::default(),
            &Self::Circle(radius) => {
                let along = |(dx, dy): Cell| {
                    let way = ((0.0, 0.0), (dx.into(), dy.into()));
                    cells_near(radius + 1.5, |cell| gap(way, cell) < radius - NOISE)
                };
                let standing: [_; 8] = array::from_fn(|_| along((0, 0)));
                Outline { turning: standing.clone(), standing, moving: MOVES.map(along) }
            }
            Self::Polygon(corners) => Outline {
                standing: by_heading(|heading| {
                    let polygon = facing(corners, heading as f64);
                    cells_near(reach(corners), |cell| overlaps(&polygon, cell))
                }),
                moving: by_heading(|heading| swept_by_move(corners, heading)),
                turning: by_heading(|heading| swept_by_turn(corners, heading, overlaps)),
            },
        }
    }

    /// As [`outline`](Self::outline), but every turn allowed keeps `margin` away from all walls.
    /// A circle sweeps nothing as it turns, and so needs no margin.
    pub fn outline_with(&self, margin: f64) -> Outline {
        let Self::Polygon(corners) = self else { return self.outline() };
        let is_close = |polygon: &[Point], cell| {
            sides(polygon).any(|side| gap(side, cell) < margin + SAMPLING / 2.0)
                || overlaps(polygon, cell)
        };
        let turning = by_heading(|heading| swept_by_turn(corners, heading, is_close));
        Outline { turning, ..self.outline() }
    }
}

/// The polygon where it starts, and the parallelogram that each side leaves behind.
fn swept_by_move(corners: &[Point], heading: usize) -> Vec<Cell> {
    let (polygon, (dx, dy)) = (facing(corners, heading as f64), MOVES[heading]);
    let moved = |(x, y): Point| (x + f64::from(dx), y + f64::from(dy));
    cells_near(reach(corners) + 1.5, |cell| {
        overlaps(&polygon, cell)
            || sides(&polygon).any(|(a, b)| overlaps(&[a, b, moved(b), moved(a)], cell))
    })
}

fn swept_by_turn(
    corners: &[Point],
    heading: usize,
    hits: impl Fn(&[Point], Cell) -> bool,
) -> Vec<Cell> {
    let count = (reach(corners) * FRAC_PI_4 / SAMPLING).ceil() as u32;
    let sample = |index| facing(corners, heading as f64 + f64::from(index) / f64::from(count));
    let samples: Vec<_> = (0..=count).map(sample).collect();
    cells_near(reach(corners), |cell| samples.iter().any(|polygon| hits(polygon, cell)))
}

/// The polygon on the map, turned by so many eighths clockwise from north.
fn facing(corners: &[Point], eighths: f64) -> Vec<Point> {
    let (sin, cos) = (eighths * FRAC_PI_4).sin_cos();
    let place = |&(ahead, left): &Point| (ahead * sin - left * cos, -ahead * cos - left * sin);
    corners.iter().map(place).collect()
}

fn reach(corners: &[Point]) -> f64 {
    corners.iter().copied().map(norm).fold(0.0, f64::max)
}

fn cells_near(reach: f64, is_wanted: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let most = reach as i32 + 2;
    let square = (-most..=most).flat_map(|y| (-most..=most).map(move |x| (x, y)));
    square.filter(|&(x, y)| norm((x.into(), y.into())) < reach + 1.0 && is_wanted((x, y))).collect()
}

/// Asks for north and north-east alone, since a quarter turn takes cells to cells.
fn by_heading(cells: impl Fn(usize) -> Vec<Cell>) -> [Vec<Cell>; 8] {
    let first = [cells(0), cells(1)];
    array::from_fn(|heading| {
        let turned = |&cell: &Cell| (0..heading / 2).fold(cell, |(x, y), _| (-y, x));
        first[heading % 2].iter().map(turned).collect()
    })
}
