//! Points and segments in the plane of the grid.
//!
//! The unit is the cell, centres of cells are whole numbers, and y grows downward. An angle is in
//! radians from east, and so runs clockwise.

use std::ops::{Add, Mul, Sub};

/// Lengths that differ by less are equal: 0.18 m on a map of 0.03 m is six cells, however it rounds.
pub(super) const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Vector {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    pub(crate) fn rotated(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }
}

impl From<(i32, i32)> for Vector {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Its ends are distinct.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment(pub(super) Vector, pub(super) Vector);

impl Segment {
    /// The point of the segment that is nearest to `point`.
    pub(super) fn nearest(self, point: Vector) -> Vector {
        let along = self.1 - self.0;
        self.0 + along * ((point - self.0).dot(along) / along.dot(along)).clamp(0.0, 1.0)
    }

    pub(super) fn holds(self, point: Vector) -> bool {
        (self.nearest(point) - point).length() <= TOLERANCE
    }

    /// Whether each has its ends on either side of the other, and not merely on it.
    pub(super) fn crosses(self, other: Self) -> bool {
        let splits = |line: Self, ends: Self| {
            let [first, second] = [ends.0, ends.1].map(|end| line.side_of(end));
            first.min(second) < -TOLERANCE && first.max(second) > TOLERANCE
        };
        splits(self, other) && splits(other, self)
    }

    /// The signed distance of `point` from the segment's line.
    pub(super) fn side_of(self, point: Vector) -> f64 {
        let along = self.1 - self.0;
        along.cross(point - self.0) / along.length()
    }
}

/// The edges of a polygon, the one that closes it last.
pub(super) fn edges(corners: &[Vector]) -> impl Iterator<Item = Segment> + '_ {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment(from, to))
}

/// The corners of a square of `size` cells, about the centre of its top left cell.
pub(super) fn square(size: u32) -> [Vector; 4] {
    let (near, far) = (-0.5, f64::from(size) - 0.5);
    [(near, near), (far, near), (far, far), (near, far)].map(|(x, y)| Vector::new(x, y))
}
