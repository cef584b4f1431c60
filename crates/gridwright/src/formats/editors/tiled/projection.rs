//! Between a map's own pixels, in which objects and cells lie, and the screen, on which pictures do.
//!
//! The two are the same unless the map is isometric. Then it measures along the edges of its
//! diamonds, in tile heights both ways.

use super::schema::Map;
use crate::formats::editors::shape::{Point, checked_cell};
use crate::formats::quoted;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) is_isometric: bool,
    /// The size of a cell on the screen.
    pub(super) grid: Point,
}

impl Projection {
    pub(super) fn of(map: &Map) -> Result<Self> {
        let grid = checked_cell([map.tilewidth, map.tileheight])?;
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            "orthogonal" => Ok(Self { is_isometric: false, grid }),
            "isometric" => Ok(Self { is_isometric: true, grid }),
            other => Err(Error::invalid(format!(
                "the map's orientation is {}; only orthogonal and isometric maps are read",
                quoted(other)
            ))),
        }
    }

    /// The size of a cell on the map.
    pub(super) fn cell(self) -> Point {
        if self.is_isometric { [self.grid[1]; 2] } else { self.grid }
    }

    pub(super) fn to_map(self, [x, y]: Point) -> Point {
        let across = x * self.grid[1] / self.grid[0];
        if self.is_isometric { [y + across, y - across] } else { [x, y] }
    }

    fn to_screen(self, [x, y]: Point) -> Point {
        let across = (x - y) / 2.0 * self.grid[0] / self.grid[1];
        if self.is_isometric { [across, x.midpoint(y)] } else { [x, y] }
    }

    /// Turns a point of the map clockwise on the screen. Right angles are exact.
    pub(super) fn turn(self, point: Point, degrees: f64) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (sin, cos) =
            if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        let turn = |[x, y]: Point| [x * cos - y * sin, x * sin + y * cos];
        if sin == 0.0 { turn(point) } else { self.to_map(turn(self.to_screen(point))) }
    }
}
