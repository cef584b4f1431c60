use serde::Serialize;

use super::{Colour, Point};

/// The outline of a body that moves along a trail.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure {
    pub colour: Colour,
    /// About the centre of its cell, at an angle of 0.
    pub outline: Vec<Point>,
    /// In a replay it goes evenly from each of these to the next.
    pub keyframes: Vec<Stance>,
    /// Where it is drawn on a board that is seen whole.
    pub stamps: Vec<Stance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Stance {
    pub at: Point,
    /// In radians, clockwise. It counts whole turns too, so that it says which way each turn goes.
    pub angle: f64,
    pub frame: f64,
}

impl Figure {
    pub fn outline_at(&self, stance: Stance) -> impl Iterator<Item = Point> {
        let (sin, cos) = stance.angle.sin_cos();
        let place = move |&Point(x, y): &Point| {
            stance.at.moved(Point(cos, sin), x).moved(Point(-sin, cos), y)
        };
        self.outline.iter().map(place)
    }
}
