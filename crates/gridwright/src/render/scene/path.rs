//! Outlines, from which every shape in a picture is made.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Pos;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Point(pub f64, pub f64);

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self(pos.x.into(), pos.y.into())
    }
}

impl Point {
    /// The cell that a point of the board is in.
    pub fn cell(self) -> Pos {
        Pos::new(self.0.round() as u32, self.1.round() as u32)
    }

    /// `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self(self.0 + (other.0 - self.0) * share, self.1 + (other.1 - self.1) * share)
    }

    pub fn distance(self, other: Self) -> f64 {
        (other.0 - self.0).hypot(other.1 - self.1)
    }

    pub fn moved(self, direction: Self, times: f64) -> Self {
        Self(self.0 + direction.0 * times, self.1 + direction.1 * times)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

/// It prints as SVG path data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(pub Vec<Segment>);

impl Path {
    pub fn line(points: &[(f64, f64)]) -> Self {
        let segment = |(index, &(x, y))| match index {
            0 => Segment::Move(Point(x, y)),
            _ => Segment::Line(Point(x, y)),
        };
        Self(points.iter().enumerate().map(segment).collect())
    }

    /// Separate straight lines, each given as `[x1, y1, x2, y2]`.
    pub fn lines(lines: impl IntoIterator<Item = [f64; 4]>) -> Self {
        Self(lines.into_iter().flat_map(|[a, b, c, d]| Self::line(&[(a, b), (c, d)]).0).collect())
    }

    pub fn polygon(points: &[(f64, f64)]) -> Self {
        Self::line(points).closed()
    }

    pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    pub fn circle(x: f64, y: f64, radius: f64) -> Self {
        Self::rounded_square(x, y, radius, radius)
    }

    /// A square about `x,y` that reaches `half` each way, with corners of `radius`.
    pub fn rounded_square(x: f64, y: f64, half: f64, radius: f64) -> Self {
        // A cubic with handles of this length is a quarter circle to within 0.03%.
        const HANDLE: f64 = 0.5523;
        let (flat, bent) = (half - radius, half - radius * (1.0 - HANDLE));
        let mut path = Self::line(&[(x - flat, y - half)]);
        for (cos, sin) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let turned = |a: f64, b: f64| (x + a * cos - b * sin, y + a * sin + b * cos);
            if flat > 0.0 {
                path = path.line_to(turned(flat, -half));
            }
            path = path.curve(turned(bent, -half), turned(half, -bent), turned(half, -flat));
        }
        path.closed()
    }

    pub fn line_to(mut self, (x, y): (f64, f64)) -> Self {
        self.0.push(Segment::Line(Point(x, y)));
        self
    }

    pub fn curve(mut self, first: (f64, f64), second: (f64, f64), end: (f64, f64)) -> Self {
        self.0.push(Segment::Curve([first, second, end].map(|(x, y)| Point(x, y))));
        self
    }

    pub fn closed(mut self) -> Self {
        self.0.push(Segment::Close);
        self
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn map(&self, place: impl Fn(Point) -> Point) -> Self {
        let placed = self.0.iter().map(|segment| match *segment {
            Segment::Move(point) => Segment::Move(place(point)),
            Segment::Line(point) => Segment::Line(place(point)),
            Segment::Curve(points) => Segment::Curve(points.map(&place)),
            Segment::Close => Segment::Close,
        });
        Self(placed.collect())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.0, self.1].map(|number| (number * 100.0).round() / 100.0);
        write!(f, "{x} {y}")
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Move(point) => write!(f, "M{point}"),
            Segment::Line(point) => write!(f, "L{point}"),
            Segment::Curve([first, second, end]) => write!(f, "C{first} {second} {end}"),
            Segment::Close => f.write_str("Z"),
        })
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
