//! What smoothing promises, checked at many points along each segment and each turn.

use std::f64::consts::{PI, TAU};

use gridwright::route::Route;
use gridwright::{Grid, Heading, Pos};

use crate::cases::{Case, Shape};

type Point = (f64, f64);

/// How deep inside a cell a sample must be to count.
const DEPTH: f64 = 1e-6;

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)*));
        }
    };
}

pub fn length(cells: &[Pos]) -> f64 {
    cells.windows(2).map(|pair| offset(pair[0], pair[1])).map(|(x, y)| x.hypot(y)).sum()
}

pub fn check(case: &Case, route: &Route, waypoints: &[Pos]) -> Result<(), String> {
    let path: Vec<_> = route.path().collect();
    let (mut gaits, mut facings) = (Vec::new(), Vec::new());
    let mut facing = route.start_heading().map_or(0.0, angle);
    for action in route.actions().chars() {
        if let Some(place) = "Ll rR U".find(action) {
            facing += (place as f64 - 2.0) * PI / 4.0;
        } else {
            gaits.push(action);
            facings.push(facing);
        }
    }
    let walk = Walk { case, grid: case.map.grid(), path, gaits, facings };
    require!(waypoints[0] == route.start(), "it starts elsewhere");
    require!(length(waypoints) <= length(&walk.path) + 1e-9, "it is longer");
    let mut rest = waypoints;
    for stop in route.stops() {
        rest = &rest[rest.iter().position(|at| at == stop).ok_or("a stop is missed")?..];
    }
    walk.follow(0, case.facing.map(angle), &waypoints[1..])
}

struct Walk<'a> {
    case: &'a Case,
    grid: &'a Grid,
    path: Vec<Pos>,
    /// The action of each move, and the angle faced in it.
    gaits: Vec<char>,
    facings: Vec<f64>,
}

impl Walk<'_> {
    /// A path may pass a cell twice, so each reading of the next waypoint is tried.
    fn follow(&self, from: usize, facing: Option<f64>, waypoints: &[Pos]) -> Result<(), String> {
        let [next, rest @ ..] = waypoints else {
            require!(from == self.gaits.len(), "it ends early");
            return self.turn(from, facing, self.case.arrive.map(angle));
        };
        let mut verdict = Err(format!("{next} is not on the rest of the path"));
        for to in (from + 1..self.path.len()).filter(|&to| self.path[to] == *next) {
            let (x, y) = offset(self.path[from], *next);
            let now = match self.gaits[from] {
                'F' => y.atan2(x),
                'B' => (-y).atan2(-x),
                _ => self.facings[from],
            };
            verdict = verdict.or_else(|_| {
                self.turn(from, facing, Some(now))?;
                self.segment(from, to, now)?;
                self.follow(to, Some(now), rest)
            });
        }
        verdict
    }

    fn turn(&self, step: usize, from: Option<f64>, to: Option<f64>) -> Result<(), String> {
        let (Some(from), Some(to), at) = (from, to, self.path[step]) else { return Ok(()) };
        let by = (to - from + PI).rem_euclid(TAU) - PI;
        let sharpest = if self.case.diagonal { 0.75 * PI } else { 0.5 * PI };
        require!(!self.case.never_reverse || by.abs() < sharpest + 1e-9, "it reverses at {at}");
        let is_clear = |by| shares(90).all(|share| self.fits(centre(at), from + by * share));
        let is_half = by.abs() > PI - 1e-9;
        let turns = matches!(self.case.shape, Shape::Polygon(_));
        require!(!turns || is_clear(by) || (is_half && is_clear(-by)), "no room to turn at {at}");
        Ok(())
    }

    fn segment(&self, from: usize, to: usize, facing: f64) -> Result<(), String> {
        let (stretch, gaits) = (&self.path[from..=to], &self.gaits[from..to]);
        let (start, end) = (self.path[from], self.path[to]);
        let walks = gaits.iter().all(|&gait| gait == gaits[0] && "FB".contains(gait));
        require!(walks || gaits.len() == 1, "{start} to {end} skips {gaits:?}");
        let inner = &stretch[1..gaits.len()];
        require!(inner.iter().all(|&at| self.grid.is_open(at)), "it skips a broken wall");
        let steps: Vec<_> = stretch.windows(2).map(|pair| offset(pair[0], pair[1])).collect();
        if steps.iter().all(|&step| step == steps[0]) {
            return Ok(());
        }

        let (way, mut last) = (offset(start, end), start);
        let (mut weights, mut heaviest) = (0.0, 0f64);
        // Samples lie between the multiples of 1 / `count`, at which the borders of cells are.
        let count = 2.0 * way.0.abs().max(1.0) * way.1.abs().max(1.0) * 4.0;
        for share in (0..count as u32).map(|index| (f64::from(index) + 0.5) / count) {
            let at = (f64::from(start.x) + way.0 * share, f64::from(start.y) + way.1 * share);
            let cell = Pos::new(at.0.round() as u32, at.1.round() as u32);
            require!(self.grid.is_open(cell), "{start} to {end} crosses the wall {cell}");
            require!(self.fits(at, facing), "{start} to {end} has no room at {at:?}");
            if cell != last {
                self.cross(last, cell, way, end).map_err(|it| format!("{start} to {end} {it}"))?;
            }
            let weight = self.grid.weight(cell);
            (last, weights, heaviest) = (cell, weights + weight, heaviest.max(weight));
        }
        if !self.grid.has_moves() {
            let weight = |&at: &Pos| self.grid.weight(at);
            let cost = |pair: &[Pos]| length(pair) * pair.iter().map(weight).sum::<f64>() / 2.0;
            let budget = stretch.windows(2).map(cost).sum::<f64>() + 1e-6;
            require!(
                weights / count * length(&[start, end]) <= budget,
                "{start} to {end} is dearer"
            );
            require!(
                stretch.iter().any(|at| weight(at) >= heaviest),
                "{start} to {end} is heavier"
            );
        }
        Ok(())
    }

    fn cross(&self, from: Pos, to: Pos, way: Point, end: Pos) -> Result<(), String> {
        let step = offset(from, to);
        let sides = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        require!(sides.iter().any(|&side| self.grid.is_open(side)), "slips through to {to}");
        let is_teleporter = self.grid.teleporters().any(|(at, _)| at == to);
        require!(to == end || !is_teleporter, "steps on the teleporter {to}");
        let along = |arrow| (angle(arrow) - way.1.atan2(way.0)).abs() < 1e-9;
        require!(self.grid.arrow(from).is_none_or(along), "leaves the arrow {from} askew");
        let delta = (step.0 as i32, step.1 as i32);
        let heading = Heading::EIGHT.into_iter().find(|it| it.delta() == delta).unwrap();
        require!(self.grid.move_factor(from, heading) > 0.0, "makes a forbidden move from {from}");
        Ok(())
    }

    /// The outline suffices: the body moves little between poses, so a wall that gets in crosses it.
    fn fits(&self, (x, y): Point, facing: f64) -> bool {
        let (sin, cos) = facing.sin_cos();
        let corners: Vec<Point> = match self.case.shape {
            Shape::Point => return true,
            Shape::Square(size) => {
                let far = f64::from(size) - 0.5;
                vec![(-0.5, -0.5), (far, -0.5), (far, far), (-0.5, far)]
            }
            Shape::Circle(radius) => shares(32)
                .map(|it| (TAU * it).sin_cos())
                .map(|(x, y)| (radius * x, radius * y))
                .collect(),
            Shape::Polygon(points) => points
                .iter()
                .map(|(ahead, left)| (ahead * cos + left * sin, ahead * sin - left * cos))
                .collect(),
        };
        let per_edge = 64 / corners.len() as u32;
        corners.iter().zip(corners.iter().cycle().skip(1)).all(|(a, b)| {
            shares(per_edge).all(|it| {
                !self.is_in_wall((x + a.0 + (b.0 - a.0) * it, y + a.1 + (b.1 - a.1) * it))
            })
        })
    }

    fn is_in_wall(&self, (x, y): Point) -> bool {
        let (column, row) = (x.round(), y.round());
        let is_open =
            column.min(row) > -0.5 && self.grid.is_open(Pos::new(column as u32, row as u32));
        !is_open && (x - column).abs().max((y - row).abs()) < 0.5 - DEPTH
    }
}

fn shares(count: u32) -> impl Iterator<Item = f64> {
    (0..=count).map(move |index| f64::from(index) / f64::from(count))
}

fn centre(cell: Pos) -> Point {
    (cell.x.into(), cell.y.into())
}

fn offset(from: Pos, to: Pos) -> Point {
    (centre(to).0 - centre(from).0, centre(to).1 - centre(from).1)
}

fn angle(heading: Heading) -> f64 {
    f64::from(heading.delta().1).atan2(heading.delta().0.into())
}
