//! The cells that a segment crosses, and what they cost.

use std::cmp::Ordering;

use crate::route::Route;
use crate::route::body::{Cover, Run, Vector};
use crate::{Grid, Heading, Pos};

/// A grid as one route sees it.
pub(super) struct Ground<'a> {
    grid: &'a Grid,
    diagonal: bool,
    /// The route's ends, which are open to it even on a wall.
    ends: [Pos; 2],
}

/// What a line pays for the ground under it. A *rate* is a weight times the factor of a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Toll {
    /// The rate, summed over the length.
    pub(super) cost: f64,
    /// The highest rate.
    pub(super) dearest: f64,
}

impl Toll {
    fn add(&mut self, rate: f64, length: f64) {
        self.cost += rate * length;
        self.dearest = self.dearest.max(rate);
    }
}

impl<'a> Ground<'a> {
    pub(super) fn new(grid: &'a Grid, route: &Route) -> Self {
        Self { grid, diagonal: route.rules.diagonal, ends: [route.start(), route.end()] }
    }

    pub(super) fn is_open(&self, cell: Pos) -> bool {
        self.grid.is_open(cell) || self.ends.contains(&cell)
    }

    fn weight(&self, cell: Pos) -> f64 {
        if self.grid.is_open(cell) { self.grid.weight(cell) } else { 1.0 }
    }

    /// Whether all of `cover` is open, with its origin on the cell `at`.
    pub(super) fn holds(&self, at: Pos, cover: &Cover) -> bool {
        let open = self.grid.open_rows();
        cover.runs().iter().all(|&Run { y, first, last }| {
            let (start, end) = (at.offset((first, y)), at.offset((last, y)));
            (open.get(start) && (first == last || open.run_around(start).1 >= end.x))
                || (first..=last).all(|x| self.is_open(at.offset((x, y))))
        })
    }

    /// The toll of a move of the route itself, measured as that of a segment is.
    pub(super) fn step(&self, from: Pos, to: Pos) -> Toll {
        let way = Heading::between(from, to);
        let (factor, length) =
            (self.grid.move_factor(from, way), Vector::from(way.delta()).length());
        let mut toll = Toll::default();
        [from, to].into_iter().for_each(|cell| toll.add(self.weight(cell) * factor, length / 2.0));
        toll
    }

    /// The toll from the centre of `from` along `way`, unless a point may not go so, or not within
    /// `budget`. The cells are walked as by Amanatides and Woo, in whole numbers.
    pub(super) fn segment(&self, from: Pos, way: (i32, i32), budget: f64) -> Option<Toll> {
        let (bearing, length) = (Bearing::new(way, self.diagonal), Vector::from(way).length());
        let factor_of = |cell| {
            let is_floor = cell == from || self.grid.teleporter(cell).is_none();
            (self.is_open(cell) && is_floor).then(|| bearing.factor(self.grid, cell))?
        };
        let (to, (sx, sy)) = (from.offset(way), (way.0.signum(), way.1.signum()));
        // The segment takes `whole` ticks: `2 * per_column` to cross a column, and so for a row.
        let [per_row, per_column] = [way.0, way.1].map(|side| i64::from(side.abs().max(1)));
        let whole = 2 * per_row * per_column;
        let first = |step, ticks| if step == 0 { i64::MAX } else { ticks };
        let (mut next_column, mut next_row) = (first(sx, per_column), first(sy, per_row));

        let (mut cell, mut now, mut factor, mut toll) = (from, 0, 1.0, Toll::default());
        loop {
            if cell != to {
                factor = factor_of(cell)?;
            }
            let leaves = next_column.min(next_row).min(whole);
            toll.add(self.weight(cell) * factor, length * (leaves - now) as f64 / whole as f64);
            if toll.cost > budget {
                return None;
            } else if cell == to {
                return self.is_open(to).then_some(toll);
            }
            let step = match next_column.cmp(&next_row) {
                Ordering::Less => (sx, 0),
                Ordering::Greater => (0, sy),
                // Through a corner, there must be a way round it on one side.
                Ordering::Equal => {
                    factor_of(cell.offset((sx, 0))).or(factor_of(cell.offset((0, sy))))?;
                    (sx, sy)
                }
            };
            next_column += 2 * per_column * i64::from(step.0.abs());
            next_row += 2 * per_row * i64::from(step.1.abs());
            (cell, now) = (cell.offset(step), leaves);
        }
    }
}

/// A direction at any angle, as the moves that make it up, each with its share of them.
struct Bearing(Vec<(Heading, f64)>);

impl Bearing {
    fn new((dx, dy): (i32, i32), diagonal: bool) -> Self {
        let (across, down) = (f64::from(dx.abs()), f64::from(dy.abs()));
        let slanted = if diagonal { across.min(down) } else { 0.0 };
        let (sx, sy, all) = (dx.signum(), dy.signum(), across + down - slanted);
        let mut moves = vec![((sx, sy), slanted)];
        moves.retain(|_| slanted > 0.0);
        // Off an exact diagonal it crosses sides of both kinds, so both moves must be allowed.
        if slanted < all {
            moves.extend([((sx, 0), across - slanted), ((0, sy), down - slanted)]);
        }
        let heading = |delta| Heading::EIGHT.into_iter().find(|way| way.delta() == delta);
        Self(
            moves
                .iter()
                .filter_map(|&(delta, count)| Some((heading(delta)?, count / all)))
                .collect(),
        )
    }

    /// The mean factor of leaving `cell` this way, unless one of the moves is forbidden.
    fn factor(&self, grid: &Grid, cell: Pos) -> Option<f64> {
        let share_of = |&(way, share): &(Heading, f64)| {
            grid.allows(cell, way).then(|| grid.move_factor(cell, way) * share)
        };
        self.0.iter().map(share_of).sum()
    }
}
