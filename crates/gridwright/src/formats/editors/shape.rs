//! From pixels to cells.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::quota::Quota;
use crate::{Error, Pos, Result};

/// Keeping a thin part of a polygon costs about as much as covering this many cells.
const SLIVER_COST: u64 = 64;

/// In pixels, across and down.
pub(super) type Point = [f64; 2];

/// Some columns, or some rows.
type Span = Range<u32>;

pub(super) fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) enum Shape {
    /// The least corner and the greatest.
    Box(Point, Point),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

impl Shape {
    pub(super) fn square(corner: Point, size: Point) -> Self {
        Self::Box(corner, plus(corner, size))
    }

    /// The shape under a linear map, with its origin then moved to `at`.
    pub(super) fn mapped(self, linear: impl Fn(Point) -> Point, at: Point) -> Self {
        let place = |point| plus(at, linear(point));
        let keeps_axes =
            || [[1.0, 0.0], [0.0, 1.0]].iter().all(|&axis| linear(axis).contains(&0.0));
        match self {
            Self::Box(least, most) if least == most || keeps_axes() => {
                let (least, most) = bounds([least, most].into_iter().map(place));
                Self::Box(least, most)
            }
            Self::Box(least, most) => Self::Polygon(
                [least, [most[0], least[1]], most, [least[0], most[1]]].map(place).into(),
            ),
            Self::Polygon(points) => Self::Polygon(points.into_iter().map(place).collect()),
            Self::Line(points) => Self::Line(points.into_iter().map(place).collect()),
        }
    }

    pub(super) fn bounds(&self) -> (Point, Point) {
        match self {
            Self::Box(least, most) => (*least, *most),
            Self::Polygon(points) | Self::Line(points) => bounds(points.iter().copied()),
        }
    }

    pub(super) fn centre(&self) -> Point {
        let (least, most) = self.bounds();
        [0, 1].map(|axis| least[axis].midpoint(most[axis]))
    }
}

pub(super) fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold(([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]), |(least, most), point| {
        (
            [0, 1].map(|axis| least[axis].min(point[axis])),
            [0, 1].map(|axis| most[axis].max(point[axis])),
        )
    })
}

/// The cells of a level, laid over the world's pixels.
#[derive(Clone, Copy)]
pub(super) struct Lattice<'a> {
    pub(super) quota: &'a Quota<'a>,
    pub(super) corner: Point,
    pub(super) cell: Point,
    /// The columns and rows of the sheet that is being read. Shapes are cut to them.
    pub(super) within: [(u32, u32); 2],
}

impl Lattice<'_> {
    fn in_cells(&self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.corner[axis]) / self.cell[axis])
    }

    fn cut(&self, axis: usize, first: f64, end: f64) -> Span {
        let (least, most) = self.within[axis];
        (first as u32).max(least)..(end as u32).min(most)
    }

    /// The cells whose centres lie strictly between two coordinates, or else the one halfway.
    fn span(&self, axis: usize, least: f64, most: f64) -> Span {
        let (first, end) = ((least + 0.5).floor(), (most - 0.5).ceil());
        let middle = least.midpoint(most).floor();
        if first < end { self.cut(axis, first, end) } else { self.cut(axis, middle, middle + 1.0) }
    }

    pub(super) fn spans(&self, least: Point, most: Point) -> [Span; 2] {
        let (least, most) = (self.in_cells(least), self.in_cells(most));
        [0, 1].map(|axis| self.span(axis, least[axis], most[axis]))
    }

    pub(super) fn cell_at(&self, point: Point) -> Option<Pos> {
        let [mut xs, mut ys] = self.spans(point, point);
        Some(Pos::new(xs.next()?, ys.next()?))
    }

    /// Tells `cover` of the cells whose centres a shape covers, and of those that a line runs through.
    /// A shape too thin to cover a centre still covers the cell that it lies in.
    pub(super) fn cover(&self, shape: &Shape, mut cover: impl FnMut(Pos)) -> Result<()> {
        let (least, most) = shape.bounds();
        let [xs, ys] = self.spans(least, most);
        match shape {
            Shape::Box(..) => {
                self.quota.paint(xs.len() as u64 * ys.len() as u64)?;
                ys.for_each(|y| xs.clone().for_each(|x| cover(Pos::new(x, y))));
            }
            Shape::Polygon(points) => {
                let points: Vec<Point> = points.iter().map(|&point| self.in_cells(point)).collect();
                self.fill(&points, xs, ys, &mut cover)?;
                if most[1] - least[1] <= self.cell[1] {
                    self.cell_at(shape.centre()).into_iter().for_each(cover);
                }
            }
            Shape::Line(points) => {
                for ends in points.windows(2) {
                    self.trace(self.in_cells(ends[0]), self.in_cells(ends[1]), &mut cover)?;
                }
            }
        }
        Ok(())
    }

    /// Fills a polygon row by row, and then the thin parts that lie between two rows.
    fn fill(&self, points: &[Point], xs: Span, ys: Span, mut cover: impl FnMut(Pos)) -> Result<()> {
        let [columns, rows, edges] = [xs.len(), ys.len(), points.len()].map(|count| count as u64);
        self.quota.paint(columns * rows + edges * (columns + rows + 2))?;
        // Each is named by its column and the row below it, and covers the row that it lies in.
        let mut slivers = BTreeMap::new();
        for x in i64::from(xs.start) - 1..=i64::from(xs.end) {
            for [top, bottom] in runs(points, 1, x as f64 + 0.5) {
                let below = (top + 0.5).floor();
                if below >= (bottom - 0.5).ceil() {
                    self.quota.paint(SLIVER_COST)?;
                    slivers.insert((x, i64::from(below as i32)), self.span(1, top, bottom));
                }
            }
        }
        // A lone sliver is only the tip of a corner, and one beside a covered cell stops no step.
        let is_band = |&(x, y): &(i64, i64)| {
            [x - 1, x + 1].iter().any(|&x| slivers.range((x, y - 1)..=(x, y + 1)).next().is_some())
        };
        let mut leaks: BTreeSet<_> = slivers.keys().copied().filter(is_band).collect();
        for y in ys {
            let runs = runs(points, 0, f64::from(y) + 0.5);
            for x in runs.flat_map(|[left, right]| self.span(0, left, right)) {
                cover(Pos::new(x, y));
                for below in [0, 1] {
                    leaks.remove(&(i64::from(x), i64::from(y) + below));
                }
            }
        }
        for (x, below) in leaks.into_iter().filter(|&(x, _)| xs.contains(&(x as u32))) {
            slivers[&(x, below)].clone().for_each(|y| cover(Pos::new(x as u32, y)));
        }
        Ok(())
    }

    /// Steps along one axis at a time, so that the cells touch side by side.
    fn trace(&self, from: Point, to: Point, mut cover: impl FnMut(Pos)) -> Result<()> {
        let steps = (2.0 * (to[0] - from[0]).abs().max((to[1] - from[1]).abs())).ceil().max(1.0);
        self.quota.paint((8.0 * steps) as u64)?;
        let at = |step: u64| {
            [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step as f64 / steps).floor())
        };
        for step in 0..=steps as u64 {
            let (before, [x, y]) = (at(step.saturating_sub(1)), at(step));
            for y in [before[1], y] {
                let cell = self.cut(0, x, x + 1.0).zip(self.cut(1, y, y + 1.0));
                cell.for_each(|(x, y)| cover(Pos::new(x, y)));
            }
        }
        Ok(())
    }
}

/// The stretches inside a polygon of the line along `axis` whose other coordinate is `at`.
fn runs(points: &[Point], axis: usize, at: f64) -> impl Iterator<Item = [f64; 2]> {
    let across = 1 - axis;
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let mut ends: Vec<f64> = (edges.filter(|(a, b)| (a[across] <= at) != (b[across] <= at)))
        .map(|(a, b)| a[axis] + (b[axis] - a[axis]) * (at - a[across]) / (b[across] - a[across]))
        .collect();
    ends.sort_unstable_by(f64::total_cmp);
    (0..ends.len() / 2).map(move |run| [ends[2 * run], ends[2 * run + 1]])
}

/// Refuses a size that no cell can have.
pub(super) fn checked_cell(size: Point) -> Result<Point> {
    if size.iter().all(|side| (1.0..=1e6).contains(side)) {
        return Ok(size);
    }
    Err(Error::invalid(format!("a tile of {} × {} pixels is not possible", size[0], size[1])))
}
