//! Converting between cells and metres.

use crate::{Error, Grid, Pos, Result};

/// Decimal metres are inexact in binary: 0.15 / 0.05 comes out just under 3.
pub(super) const CELL_TOLERANCE: f64 = 1e-7;

/// Where a grid lies in the world, in metres. `x` grows to the right and `y` grows upwards.
///
/// Rows and columns run along the axes, as in Nav2's costmaps, whatever the origin's yaw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    origin: [f64; 3],
    resolution: f64,
    width: u32,
    height: u32,
}

impl Frame {
    /// Places the lower left corner of `grid` at `origin`, which is `[x, y, yaw]`, with cells
    /// that are `resolution` metres wide.
    pub fn new(grid: &Grid, origin: [f64; 3], resolution: f64) -> Result<Self> {
        Self::of_size((grid.width(), grid.height()), origin, resolution)
    }

    pub(super) fn of_size(
        (width, height): (u32, u32),
        origin: [f64; 3],
        resolution: f64,
    ) -> Result<Self> {
        if !(1e-6..=1e6).contains(&resolution) {
            return Err(Error::invalid(format!(
                "the resolution is {resolution:?}; a cell is from 0.000001 to 1000000 metres wide"
            )));
        }
        if !origin.iter().all(|value| value.abs() <= 1e9) {
            return Err(Error::invalid(format!(
                "the origin is {origin:?}; each of its numbers must be within 1000000000 of 0"
            )));
        }
        Ok(Self { origin, resolution, width, height })
    }

    #[cfg(feature = "ros")]
    pub(super) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The lower left corner of the grid, as `[x, y, yaw]`.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// The width of a cell.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The cell that holds the point `(x, y)`. A point off the grid is an error.
    pub fn cell(&self, point: (f64, f64)) -> Result<Pos> {
        let cell = self.column(point.0).zip(self.row(point.1));
        cell.map(Pos::from).ok_or_else(|| {
            let [left, bottom, _] = self.origin;
            let (right, top) =
                (self.along(0, self.width.into()), self.along(1, self.height.into()));
            Error::invalid(format!(
                "{:?},{:?} is off the map, where x is from {left} to {right} metres \
                 and y from {bottom} to {top}",
                point.0, point.1
            ))
        })
    }

    /// The centre of a cell as `(x, y)`, to the nearest nanometre.
    pub fn centre(&self, pos: Pos) -> (f64, f64) {
        let rows_below = f64::from(self.height) - 1.0 - f64::from(pos.y);
        (self.along(0, f64::from(pos.x) + 0.5), self.along(1, rows_below + 0.5))
    }

    pub(super) fn column(&self, x: f64) -> Option<u32> {
        self.index(0, x, self.width)
    }

    pub(super) fn row(&self, y: f64) -> Option<u32> {
        self.index(1, y, self.height).map(|rows_below| self.height - 1 - rows_below)
    }

    fn index(&self, axis: usize, metres: f64, count: u32) -> Option<u32> {
        let cells = (metres - self.origin[axis]) / self.resolution + CELL_TOLERANCE;
        (0.0..f64::from(count)).contains(&cells).then_some(cells as u32)
    }

    fn along(&self, axis: usize, cells: f64) -> f64 {
        // Adding zero turns -0 into 0.
        ((self.origin[axis] + cells * self.resolution) * 1e9).round() / 1e9 + 0.0
    }
}
