//! The cells whose inside an area meets, by exact scan conversion of segments and arcs.
//!
//! An area meets a cell if its outline does, or if it holds the cell's centre. Each cell is taken to
//! be smaller by the tolerance on every side, so that what only touches it is clear of it.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::RangeInclusive;

use super::plane::{Segment, TOLERANCE, Vector, edges, square};

/// From a cell's centre to its sides.
const HALF: f64 = 0.5 - TOLERANCE;

/// The cells `first..=last` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::route) struct Run {
    pub(in crate::route) y: i32,
    pub(in crate::route) first: i32,
    pub(in crate::route) last: i32,
}

/// A union of areas, as the cells that they meet.
#[derive(Debug, Default)]
pub(in crate::route) struct Cover {
    runs: Vec<Run>,
    /// Where the outline being traced crosses the middle of a row: the row, and x.
    crossings: Vec<(i32, f64)>,
}

impl Cover {
    pub(super) fn cell(&mut self, (x, y): (i32, i32)) {
        self.runs.push(Run { y, first: x, last: x });
    }

    pub(super) fn polygon(&mut self, corners: &[Vector]) {
        edges(corners).for_each(|Segment(from, to)| self.line(from, to));
        self.fill();
    }

    /// What a polygon sweeps along `way`: where it starts, and a parallelogram for each edge.
    pub(super) fn slid_polygon(&mut self, corners: &[Vector], way: Vector) {
        self.polygon(corners);
        for Segment(from, to) in edges(corners) {
            self.polygon(&[from, to, to + way, from + way]);
        }
    }

    /// What a polygon sweeps as it turns clockwise about the origin.
    pub(super) fn turned_polygon(&mut self, corners: &[Vector], angle: f64) {
        self.polygon(corners);
        for edge in edges(corners) {
            // From its nearest point an edge only leads outward, so neither half passes a place twice.
            let inner = edge.nearest(Vector::ZERO);
            for outer in [edge.0, edge.1] {
                self.line(inner, outer);
                self.arc(outer, angle);
                self.line(outer.rotated(angle), inner.rotated(angle));
                self.arc(inner, angle);
                self.fill();
            }
        }
    }

    /// What a circle about the origin sweeps on its way to the cell `to`.
    pub(super) fn slid_circle(&mut self, radius: f64, to: (i32, i32)) {
        let (start, earlier) = (Vector::new(radius, 0.0), self.runs.len());
        self.arc(start, TAU);
        self.line(start.rotated(TAU), start);
        self.fill();
        for index in earlier..self.runs.len() {
            let Run { y, first, last } = self.runs[index];
            self.runs.push(Run { y: y + to.1, first: first + to.0, last: last + to.0 });
        }
        let way = Vector::from(to);
        let side = start.rotated(way.angle() + FRAC_PI_2);
        self.polygon(&[side, way + side, way - side, Vector::ZERO - side]);
    }

    /// The cells in no order, some of them more than once.
    pub(in crate::route) fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The cells row by row, in the fewest runs.
    pub(super) fn merged(mut self) -> Vec<Run> {
        self.runs.sort_unstable();
        self.runs.dedup_by(|next, run| {
            let joins = next.y == run.y && next.first <= run.last + 1;
            if joins {
                run.last = run.last.max(next.last);
            }
            joins
        });
        self.runs
    }

    fn line(&mut self, from: Vector, to: Vector) {
        self.trace(from, to, |y| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)));
    }

    /// The way of `start` as it turns clockwise about the origin, a quadrant at a time.
    fn arc(&mut self, start: Vector, angle: f64) {
        let (radius, bearing) = (start.length(), start.angle());
        let axes = ((bearing / FRAC_PI_2).floor() as i32 + 1..)
            .map(|quarters| f64::from(quarters) * FRAC_PI_2 - bearing)
            .take_while(|&turned| turned < angle);
        let mut from = start;
        for to in axes.chain([angle]).map(|turned| start.rotated(turned)) {
            let side = from.x + to.x;
            self.trace(from, to, |y| ((radius - y) * (radius + y)).max(0.0).sqrt().copysign(side));
            from = to;
        }
    }

    /// Adds a piece of outline along which x and y each change only one way.
    fn trace(&mut self, from: Vector, to: Vector, x_between: impl Fn(f64) -> f64) {
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        let x_at = |y: f64| match (y <= top.y, y >= bottom.y) {
            (true, _) => top.x,
            (_, true) => bottom.x,
            _ => x_between(y),
        };
        for y in cells_met(top.y, bottom.y) {
            let middle = f64::from(y);
            let (enters, leaves) = (x_at(middle - HALF), x_at(middle + HALF));
            self.add(y, cells_met(enters.min(leaves), enters.max(leaves)));
            // Half open, so that two pieces which meet on the middle cross it once.
            if (top.y..bottom.y).contains(&middle) {
                self.crossings.push((y, x_at(middle)));
            }
        }
    }

    /// Closes the outline, and adds what lies within it by the even-odd rule.
    fn fill(&mut self) {
        self.crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        while let Some(((y, right), (_, left))) = self.crossings.pop().zip(self.crossings.pop()) {
            self.add(y, cells_met(left, right));
        }
    }

    fn add(&mut self, y: i32, columns: RangeInclusive<i32>) {
        if !columns.is_empty() {
            self.runs.push(Run { y, first: *columns.start(), last: *columns.end() });
        }
    }
}

/// What a square of `size` cells sweeps as its top left cell goes to the cell `to`.
pub(in crate::route) fn slide_square(size: u32, to: (i32, i32)) -> Cover {
    let mut cover = Cover::default();
    cover.slid_polygon(&square(size), to.into());
    cover
}

/// The rows, or the columns, whose inside lies partly between two coordinates.
fn cells_met(low: f64, high: f64) -> RangeInclusive<i32> {
    (low - HALF).ceil() as i32..=(high + HALF).floor() as i32
}
