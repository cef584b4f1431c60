//! The shape of what moves, and where on a map it fits.
//!
//! A [`Footprint`] sweeps an area as it stands, moves or turns. Scan conversion gives the cells whose
//! inside that area meets, which are the same from every cell: a *stencil*. Eroding the open cells by
//! each stencil gives the configuration space, a [`Clearance`], so a search does no geometry.

mod clearance;
mod cover;
mod footprint;
mod plane;
mod stencil;
#[cfg(test)]
mod tests;
mod text;

pub(in crate::route) use clearance::{Clearance, squares};
pub(in crate::route) use cover::{Cover, Run, slide_square};
pub(crate) use footprint::Footprint;
pub(crate) use plane::Vector;

use crate::lean::{IS_LEAN, with_remedy};
use crate::{Error, Result};

/// The longest side of a square, in cells.
const MAX_SIZE: u32 = 512;

/// What moves along a route: a point, a square of cells, or a footprint that turns with its heading.
///
/// All that a footprint sweeps stays on the map and out of the inside of every wall. It may touch one.
///
/// ```
/// use gridwright::route::Body;
///
/// let robot = Body::footprint("[[0.6, 0.3], [0.6, -0.3], [-0.6, -0.3], [-0.6, 0.3]]", 0.1)?;
/// assert_ne!(robot, Body::point());
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body(Shape);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Point,
    /// Of two cells a side or more.
    Square(u32),
    Footprint(Footprint),
}

impl Body {
    /// A mover that needs only its own cell. This is the default.
    pub fn point() -> Self {
        Self(Shape::Point)
    }

    /// A square of `size` × `size` cells, up to 512, placed by its top left cell. It does not turn.
    pub fn square(size: u32) -> Result<Self> {
        match size {
            0 => Err(Error::of_option("size", "must be at least 1")),
            1 => Ok(Self::point()),
            2..=MAX_SIZE => Ok(Self(Shape::Square(size))),
            _ => Err(Error::too_large("")
                .option("size")
                .then(format!(" is {size}, over the limit of {MAX_SIZE} cells"))),
        }
    }

    /// A circle about the centre of its cell, with a radius of up to 256 cells.
    pub fn circle(radius: f64) -> Result<Self> {
        Footprint::circle(radius, 1.0).map(Self::from_footprint)
    }

    /// A polygon about the centre of its cell, in cells, with x forward and y to its left.
    ///
    /// It may be concave and run either way round, but must not cross or touch itself. It has up to
    /// 100 points, each within 256 cells of the centre.
    pub fn polygon(points: &[(f64, f64)]) -> Result<Self> {
        Footprint::polygon(points, 1.0).map(Self::from_footprint)
    }

    /// Reads a polygon `[[x, y], …]` or the radius of a circle, as Nav2's parameters give them.
    ///
    /// `cell_size` is the side of a cell in the unit of the text: 1, or a ROS map's resolution.
    pub fn footprint(text: &str, cell_size: f64) -> Result<Self> {
        if IS_LEAN {
            return Err(with_remedy(Error::of_option("footprint", "is refused: ")));
        } else if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(Error::invalid(format!("a cell's size must be above 0, not {cell_size}")));
        }
        text::parse(text, cell_size).map(Self::from_footprint)
    }

    fn from_footprint(footprint: Footprint) -> Self {
        Self(Shape::Footprint(footprint))
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> &Shape {
        assert!(!(IS_LEAN && matches!(self.0, Shape::Footprint(_))));
        &self.0
    }

    /// Whether its outline differs by heading.
    #[cfg(feature = "render")]
    pub(crate) fn turns(&self) -> bool {
        matches!(self.0, Shape::Footprint(Footprint::Polygon(_)))
    }

    /// Its corners on the grid as it faces east, or many points of a circle. A point has none.
    #[cfg(feature = "render")]
    pub(crate) fn outline(&self) -> Vec<Vector> {
        match &self.0 {
            Shape::Point => Vec::new(),
            Shape::Square(size) => plane::square(*size).into(),
            Shape::Footprint(Footprint::Polygon(corners)) => corners.clone(),
            Shape::Footprint(Footprint::Circle(radius)) => (0..48)
                .map(|n| Vector::new(*radius, 0.0).rotated((7.5 * f64::from(n)).to_radians()))
                .collect(),
        }
    }
}
