//! A checked circle or simple polygon, and what it sweeps.

use std::f64::consts::PI;

use super::cover::Cover;
use super::plane::{Segment, TOLERANCE, Vector, edges};
use crate::{Error, Result};

const MAX_POINTS: usize = 100;
/// In cells from the centre. Preparing a map takes time in proportion to this and to its area.
const MAX_REACH: f64 = 256.0;

/// A shape about the centre of its cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Footprint {
    Circle(f64),
    /// The corners as they lie on the grid when it faces east.
    Polygon(Vec<Vector>),
}

impl Footprint {
    pub(super) fn circle(radius: f64, cell_size: f64) -> Result<Self> {
        if !(radius > 0.0 && radius.is_finite()) {
            return Err(fault(format!("needs a finite radius above 0, not {radius}")));
        }
        check_reach(radius / cell_size)?;
        Ok(Self::Circle(radius / cell_size))
    }

    /// `points` have y to the left, which is up the grid for a body that faces east.
    pub(super) fn polygon(points: &[(f64, f64)], cell_size: f64) -> Result<Self> {
        if let Some((x, y)) = points.iter().find(|(x, y)| !(x.is_finite() && y.is_finite())) {
            return Err(fault(format!("has the point [{x}, {y}]; its numbers must be finite")));
        }
        let place = |(x, y): (f64, f64)| Vector::new(x / cell_size, -y / cell_size);
        let same = |a, b| (place(a) - place(b)).length() <= TOLERANCE;
        let mut points = points.to_vec();
        points.dedup_by(|a, b| same(*a, *b));
        while points.len() > 1 && same(points[0], points[points.len() - 1]) {
            points.pop();
        }
        let count = points.len();
        if count < 3 {
            return Err(fault(format!("needs at least 3 different points, and has {count}")));
        }
        if count > MAX_POINTS {
            return Err(too_large(format!("has {count} points, over the limit of {MAX_POINTS}")));
        }
        let corners: Vec<_> = points.iter().copied().map(place).collect();
        check_reach(corners.iter().map(|corner| corner.x.hypot(corner.y)).fold(0.0, f64::max))?;
        let first_edge = Segment(corners[0], corners[1]);
        if corners.iter().all(|&corner| first_edge.side_of(corner).abs() <= TOLERANCE) {
            return Err(fault("has no area: all its points lie on one line"));
        }
        if let Some((verb, edges)) = self_contact(&corners) {
            let [first, second] = edges.map(|edge| {
                let [(x, y), (to_x, to_y)] = [points[edge], points[(edge + 1) % count]];
                format!("the edge from [{x}, {y}] to [{to_x}, {to_y}]")
            });
            return Err(fault(format!(
                "{verb} itself: {first} {verb} {second}; list the points in order round the outline"
            )));
        }
        Ok(Self::Polygon(corners))
    }

    /// From the centre to the nearest edge. Nav2 makes a circle a polygon of 16 points first.
    pub(crate) fn inscribed_radius(&self) -> f64 {
        match self {
            Self::Circle(radius) => radius * (PI / 16.0).cos(),
            Self::Polygon(corners) => edges(corners)
                .map(|edge| edge.nearest(Vector::ZERO).length())
                .fold(f64::INFINITY, f64::min),
        }
    }

    /// What it sweeps on its way to the cell `to`, facing the angle `facing`.
    pub(in crate::route) fn slide(&self, facing: f64, to: (i32, i32)) -> Cover {
        let mut cover = Cover::default();
        match self {
            Self::Circle(radius) => cover.slid_circle(*radius, to),
            Self::Polygon(corners) => cover.slid_polygon(&rotated(corners, facing), to.into()),
        }
        cover
    }

    /// What it sweeps as it turns clockwise by `angle` from the angle `facing`.
    pub(in crate::route) fn turn(&self, facing: f64, angle: f64) -> Cover {
        let mut cover = Cover::default();
        match self {
            Self::Circle(radius) => cover.slid_circle(*radius, (0, 0)),
            Self::Polygon(corners) => cover.turned_polygon(&rotated(corners, facing), angle),
        }
        cover
    }
}

fn rotated(corners: &[Vector], angle: f64) -> Vec<Vector> {
    corners.iter().map(|corner| corner.rotated(angle)).collect()
}

/// Two edges that meet where they should not, and a verb for how.
fn self_contact(corners: &[Vector]) -> Option<(&'static str, [usize; 2])> {
    let edges: Vec<_> = edges(corners).collect();
    let count = edges.len();
    let pairs = || (0..count).flat_map(|a| (0..count).map(move |b| [a, b])).filter(|[a, b]| a != b);
    // Each corner starts one edge, and may lie on no other but the one before.
    let touch = |&[a, b]: &[usize; 2]| (a + 1) % count != b && edges[a].holds(edges[b].0);
    let crossing = pairs().find(|&[a, b]| edges[a].crosses(edges[b])).map(|pair| ("crosses", pair));
    crossing.or_else(|| pairs().find(touch).map(|pair| ("touches", pair)))
}

fn check_reach(cells: f64) -> Result<()> {
    if cells <= MAX_REACH + TOLERANCE {
        return Ok(());
    }
    let reach = if cells < 1e9 { format!("{}", cells.ceil()) } else { "billions of".into() };
    Err(too_large(format!(
        "reaches {reach} cells from its centre, over the limit of {MAX_REACH}; \
         its unit is the cell, but the metre on a ROS map"
    )))
}

pub(super) fn fault(cause: impl std::fmt::Display) -> Error {
    Error::of_option("footprint", cause)
}

fn too_large(cause: String) -> Error {
    Error::too_large("").option("footprint").then(format!(" {cause}"))
}
