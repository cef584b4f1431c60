//! Polygons and segments against the square of one cell, with y downwards.

use super::Cell;

pub type Point = (f64, f64);

/// Less than this is rounding, where two things only touch.
pub const NOISE: f64 = 1e-12;

pub fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    (0..polygon.len()).map(|index| (polygon[index], polygon[(index + 1) % polygon.len()]))
}

/// Whether some of the polygon's area lies in the cell, by Sutherland and Hodgman's clipping.
pub fn overlaps(polygon: &[Point], cell: Cell) -> bool {
    let mut rest: Vec<Point> = polygon.iter().map(|&point| seen_from(cell, point)).collect();
    for (nx, ny) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
        let depth = |(x, y): Point| 0.5 - x * nx - y * ny;
        let mut kept = Vec::with_capacity(2 * rest.len());
        for (a, b) in sides(&rest) {
            if depth(a) >= 0.0 {
                kept.push(a);
            }
            if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
                kept.push(between(a, b, depth(a) / (depth(a) - depth(b))));
            }
        }
        rest = kept;
    }
    sides(&rest).map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum::<f64>().abs() / 2.0 > NOISE
}

/// The distance from a segment to a cell that it does not run through.
pub fn gap((a, b): (Point, Point), cell: Cell) -> f64 {
    let (a, b) = (seen_from(cell, a), seen_from(cell, b));
    let to_square = |(x, y): Point| norm(((x.abs() - 0.5).max(0.0), (y.abs() - 0.5).max(0.0)));
    let to_segment = |(x, y): Point| {
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let share = ((x - a.0) * dx + (y - a.1) * dy) / (dx * dx + dy * dy).max(NOISE);
        let nearest = between(a, b, share.clamp(0.0, 1.0));
        norm((x - nearest.0, y - nearest.1))
    };
    let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)];
    corners.map(to_segment).into_iter().fold(to_square(a).min(to_square(b)), f64::min)
}

pub fn norm((x, y): Point) -> f64 {
    (x * x + y * y).sqrt()
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

fn seen_from(cell: Cell, (x, y): Point) -> Point {
    (x - f64::from(cell.0), y - f64::from(cell.1))
}
