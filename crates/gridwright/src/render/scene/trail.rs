use serde::{Serialize, Serializer};

use super::{Colour, Point};
use crate::Heading;

/// A line that grows as the frames pass, with a token at its tip.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Trail {
    pub colour: Colour,
    /// As a share of a cell.
    pub width: f64,
    pub points: Vec<Waypoint>,
}

/// How a trail comes to a waypoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Link {
    Solid,
    /// As `Solid`, but against the heading.
    Hollow,
    Dotted,
    Unseen,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Waypoint {
    pub at: Point,
    /// Between whole frames on a curve.
    pub frame: f64,
    pub link: Link,
    /// The heading on the way here.
    #[serde(serialize_with = "eighths")]
    pub heading: Option<Heading>,
}

impl Waypoint {
    /// The direction of travel on the way here, unless it leaps.
    pub fn way(&self) -> Option<Heading> {
        match self.link {
            Link::Solid => self.heading,
            Link::Hollow => self.heading.map(Heading::opposite),
            Link::Dotted | Link::Unseen => None,
        }
    }
}

impl Trail {
    /// A line through `points` that does not grow.
    pub fn fixed(
        colour: Colour,
        width: f64,
        points: impl IntoIterator<Item = (Point, Link)>,
    ) -> Self {
        let waypoint = |(at, link)| Waypoint { at, frame: 0.0, link, heading: None };
        Self { colour, width, points: points.into_iter().map(waypoint).collect() }
    }
}

/// Stores a heading as eighths of a circle, clockwise from north.
pub(super) fn eighths<S: Serializer>(
    heading: &Option<Heading>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    heading.map(|heading| Heading::N.eighths_to(heading)).serialize(serializer)
}
