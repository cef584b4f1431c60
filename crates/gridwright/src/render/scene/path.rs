//! Outlines, from which every shape in a picture is made.

use std::fmt;

use serde::{Serialize, Serializer};
use tiny_skia::{PathBuilder, PathSegment, Transform};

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

/// It prints as SVG path data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(pub PathBuilder);

impl Path {
    pub fn line(points: &[(f64, f64)]) -> Self {
        points[1..].iter().copied().fold(Self::default().move_to(points[0]), Self::line_to)
    }

    /// Separate straight lines, each given as `[x1, y1, x2, y2]`.
    pub fn lines(lines: impl IntoIterator<Item = [f64; 4]>) -> Self {
        let add = |path: Self, [x1, y1, x2, y2]: [f64; 4]| path.move_to((x1, y1)).line_to((x2, y2));
        lines.into_iter().fold(Self::default(), add)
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
        Self::rounded_rectangle(x, y, (half, half), radius)
    }

    /// The same with its own reach across and down.
    pub fn rounded_rectangle(x: f64, y: f64, (across, down): (f64, f64), radius: f64) -> Self {
        // A cubic with handles of this length is a quarter circle to within 0.03%.
        const HANDLE: f64 = 0.5523;
        let bend = radius * (1.0 - HANDLE);
        let mut path = Self::line(&[(x - (across - radius), y - down)]);
        for (cos, sin) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let turned = |a: f64, b: f64| (x + a * cos - b * sin, y + a * sin + b * cos);
            let (a, b) = if sin == 0.0 { (across, down) } else { (down, across) };
            if a > radius {
                path = path.line_to(turned(a - radius, -b));
            }
            path = path.curve(turned(a - bend, -b), turned(a, bend - b), turned(a, radius - b));
        }
        path.closed()
    }

    pub fn move_to(mut self, (x, y): (f64, f64)) -> Self {
        self.0.move_to(x as f32, y as f32);
        self
    }

    pub fn line_to(mut self, (x, y): (f64, f64)) -> Self {
        self.0.line_to(x as f32, y as f32);
        self
    }

    pub fn curve(mut self, first: (f64, f64), second: (f64, f64), end: (f64, f64)) -> Self {
        let [first, second, end] = [first, second, end].map(|(x, y)| (x as f32, y as f32));
        self.0.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        self
    }

    pub fn closed(mut self) -> Self {
        self.0.close();
        self
    }

    pub fn append(&mut self, other: Self) {
        if let Some(other) = other.0.finish() {
            self.0.push_path(&other);
        }
    }

    pub fn transformed(&self, by: Transform) -> Self {
        let mut path = Self::default();
        if let Some(moved) = self.finished().and_then(|it| it.transform(by)) {
            path.0.push_path(&moved);
        }
        path
    }

    /// `None` if there is nothing to draw.
    pub fn finished(&self) -> Option<tiny_skia::Path> {
        self.0.clone().finish()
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
        let Some(path) = self.finished() else { return Ok(()) };
        let at = |point: tiny_skia::Point| Point(point.x.into(), point.y.into());
        path.segments().try_for_each(|segment| match segment {
            PathSegment::MoveTo(end) => write!(f, "M{}", at(end)),
            PathSegment::LineTo(end) => write!(f, "L{}", at(end)),
            PathSegment::QuadTo(handle, end) => write!(f, "Q{} {}", at(handle), at(end)),
            PathSegment::CubicTo(one, two, end) => {
                write!(f, "C{} {} {}", at(one), at(two), at(end))
            }
            PathSegment::Close => f.write_str("Z"),
        })
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
