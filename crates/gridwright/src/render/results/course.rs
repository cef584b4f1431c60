//! A sequence of cells as a trail, with arrowheads along it.

use std::collections::HashSet;
use std::ops::Range;

use crate::render::scene::{Colour, Link, Marker, Panel, Point, Shown, Symbol, Trail, Waypoint};
use crate::route::{Gait, Route};
use crate::{Heading, Pos};

/// A course with more corners than this is thinned, since they are far smaller than a pixel.
const MOST_CORNERS: usize = 50_000;
/// How far to its right a course keeps when it uses a cell twice, so that both passes show.
const LANE: f64 = 0.14;
/// How far past the middle of a border cell the outside begins.
const OUTSIDE: f64 = 0.55;
const BOW_PIECES: u8 = 12;

pub(crate) struct Course {
    /// The ends of its straight stretches, with the step as the frame.
    corners: Vec<Waypoint>,
    /// How far to its right it keeps, as a share of a cell.
    lane: f64,
}

impl Course {
    /// `None` in `path` is outside the board, and cells that do not touch are joined by a leap.
    pub fn new(path: impl IntoIterator<Item = Option<Pos>>, size: (u32, u32)) -> Self {
        let path: Vec<_> = path.into_iter().collect();
        let mut course = Self { corners: Vec::new(), lane: lane(path.iter().copied().flatten()) };
        let (mut last, mut heading) = (None, None);
        for (step, cell) in path.into_iter().enumerate() {
            let frame = step as f64;
            let beyond = |pos: Pos, out: Heading| Point::from(pos).moved(unit(out), OUTSIDE);
            let (at, link) = match (std::mem::replace(&mut last, cell), cell) {
                (Some(from), Some(to)) => {
                    let way = Heading::EIGHT.into_iter().find(|way| from.offset(way.delta()) == to);
                    heading = way.or(heading);
                    (to.into(), if way.is_some() { Link::Solid } else { Link::Dotted })
                }
                (Some(from), None) => {
                    let out = way_out(from, size);
                    heading = Some(out);
                    (beyond(from, out), Link::Solid)
                }
                (None, Some(to)) if step > 0 => {
                    let out = way_out(to, size);
                    heading = Some(out.opposite());
                    let at = beyond(to, out);
                    course.add(Waypoint { at, frame: frame - 1.0, link: Link::Unseen, heading });
                    (to.into(), Link::Solid)
                }
                (None, Some(to)) => (to.into(), Link::Unseen),
                (None, None) => continue,
            };
            course.add(Waypoint { at, frame, link, heading });
        }
        course
    }

    /// With no heading to start from, it has none until it first steps.
    pub fn of(route: &Route, facing: Option<Heading>) -> Self {
        let mut corner =
            Waypoint { at: route.start().into(), frame: 0.0, link: Link::Unseen, heading: facing };
        let mut corners = vec![corner];
        for leg in route.legs() {
            let link = match leg.gait {
                Gait::Forward => Link::Solid,
                Gait::Backward => Link::Hollow,
                Gait::Jump | Gait::Link | Gait::Teleport => Link::Dotted,
            };
            let heading = corner.heading.or(leg.way()).and(Some(leg.facing));
            let frame = corner.frame + f64::from(leg.moves());
            corner = Waypoint { at: leg.to.into(), frame, link, heading };
            corners.push(corner);
        }
        Self { corners, lane: lane(route.path()) }
    }

    /// Moves it to one of a few lanes, so that courses which share an aisle all show.
    pub fn in_lane(self, index: usize) -> Self {
        Self { lane: [0.1, 0.24, 0.38][index % 3], ..self }
    }

    fn add(&mut self, corner: Waypoint) {
        // The half step to or from the outside stays apart, so that every stretch has one pace.
        if let [.., before, last] = &mut self.corners[..]
            && (last.link, corner.link) == (Link::Solid, Link::Solid)
            && last.heading == corner.heading
            && on_cell(before)
            && on_cell(&corner)
        {
            *last = corner;
        } else {
            self.corners.push(corner);
        }
    }

    /// Each stretch or leap, as its two ends on the line. There are none on a thinned course.
    pub fn legs(&self) -> impl Iterator<Item = [Waypoint; 2]> {
        let on_line = |index| {
            let (first, second) = self.bend(index);
            Waypoint { at: first.at.towards(second.unwrap_or(first).at, 0.5), ..first }
        };
        self.leg_ends().map(move |end| [on_line(end - 1), on_line(end)])
    }

    fn leg_ends(&self) -> Range<usize> {
        1..if self.is_thinned() { 0 } else { self.corners.len() }
    }

    pub fn is_thinned(&self) -> bool {
        self.corners.len() > MOST_CORNERS
    }

    pub fn leaps(&self) -> usize {
        self.corners.iter().filter(|corner| corner.link == Link::Dotted).count()
    }

    /// Puts the course on `panel`, with step 0 at `first_frame`.
    pub fn draw(&self, panel: &mut Panel, colour: Colour, first_frame: u32) {
        let size = (panel.mosaic.width, panel.mosaic.height);
        let mut points = if self.is_thinned() { self.thinned() } else { self.line(size) };
        points.iter_mut().for_each(|point| point.frame += f64::from(first_frame));
        let width = if self.lane > 0.0 { 0.11 } else { 0.17 };
        panel.trails.push(Trail { colour, width, points });

        for end in self.leg_ends().filter(|&end| self.corners[end].way().is_some()) {
            let (from, to) = (&self.corners[end - 1], &self.corners[end]);
            // About every eight steps, and clear of what stands at the ends of the stretch.
            let steps = to.frame - from.frame;
            let count = (steps / 8.0).ceil();
            let wanted = steps >= 2.0 || (from.link == Link::Unseen && !on_cell(from));
            for index in (0..count as u32).filter(|_| wanted) {
                let step = steps * (f64::from(index) + 0.5) / count;
                let step = if steps == 2.0 { step } else { step.floor().min(steps - 1.0) + 0.5 };
                let at = from.at.towards(to.at, step / steps).moved(self.aside(to), 1.0);
                let shown = Shown::From(first_frame + (from.frame + step).ceil() as u32);
                let arrowhead = Marker::new(Symbol::Arrowhead, colour, at).heading(to.way());
                panel.markers.push(arrowhead.shown(shown).minor(true));
            }
        }
    }

    /// From the middle of the cells to the lane of the stretch that ends at `corner`.
    fn aside(&self, corner: &Waypoint) -> Point {
        let Point(x, y) = corner.way().map(unit).unwrap_or_default();
        Point(-y * self.lane, x * self.lane)
    }

    /// Where the line passes a corner: where its two lanes meet or, at a sharp turn, the end of one
    /// and the start of the other.
    fn bend(&self, index: usize) -> (Waypoint, Option<Waypoint>) {
        let corner = self.corners[index];
        let before = self.aside(&corner);
        let after = self.corners.get(index + 1).map_or(before, |next| self.aside(next));
        let moved = |by: Point, times| Waypoint { at: corner.at.moved(by, times), ..corner };
        let cosine =
            (before.0 * after.0 + before.1 * after.1) / self.lane.powi(2).max(f64::EPSILON);
        match 1.0 + cosine {
            ..0.5 => (moved(before, 1.0), Some(moved(after, 1.0))),
            straightness => (moved(before.moved(after, 1.0), 1.0 / straightness), None),
        }
    }

    fn line(&self, size: (u32, u32)) -> Vec<Waypoint> {
        let mut points: Vec<Waypoint> = Vec::new();
        for (first, second) in (0..self.corners.len()).map(|index| self.bend(index)) {
            if let (Link::Dotted, Some(&from)) = (first.link, points.last()) {
                let on_bow = |(share, at)| Waypoint { at, frame: from.frame + share, ..first };
                points.extend(bow(from.at, first.at, size).map(on_bow));
            }
            points.push(first);
            points.extend(second);
        }
        points
    }

    fn thinned(&self) -> Vec<Waypoint> {
        let stride = self.corners.len().div_ceil(MOST_CORNERS);
        self.corners.iter().step_by(stride).chain(self.corners.last()).copied().collect()
    }
}

fn lane(path: impl Iterator<Item = Pos>) -> f64 {
    let mut seen = HashSet::new();
    if path.take(MOST_CORNERS).all(|cell| seen.insert(cell)) { 0.0 } else { LANE }
}

/// The points strictly between `from` and `to` on a bow that bulges to the left, each after its share
/// of the way. It flattens where it would leave a board of this size.
pub(super) fn bow(from: Point, to: Point, size: (u32, u32)) -> impl Iterator<Item = (f64, Point)> {
    let left = Point(to.1 - from.1, from.0 - to.0);
    let height = 0.2f64.min(3.0 / from.distance(to));
    (1..BOW_PIECES).map(move |piece| {
        let share = f64::from(piece) / f64::from(BOW_PIECES);
        let at = from.towards(to, share).moved(left, 4.0 * height * share * (1.0 - share));
        let within = |at: f64, cells: u32| at.clamp(-0.4, f64::from(cells) - 0.6);
        (share, Point(within(at.0, size.0), within(at.1, size.1)))
    })
}

fn on_cell(corner: &Waypoint) -> bool {
    corner.at.0.fract() == 0.0 && corner.at.1.fract() == 0.0
}

fn unit(heading: Heading) -> Point {
    let (x, y) = heading.delta();
    let (x, y) = (f64::from(x), f64::from(y));
    Point(x / x.hypot(y), y / x.hypot(y))
}

/// Towards the nearest edge of the board.
fn way_out(Pos { x, y }: Pos, (width, height): (u32, u32)) -> Heading {
    let distances = [y, width.saturating_sub(x + 1), height.saturating_sub(y + 1), x];
    (0..4).min_by_key(|&side| distances[side]).map_or(Heading::N, |side| Heading::FOUR[side])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(path: &[Option<(u32, u32)>]) -> Vec<(f64, f64, f64, Link)> {
        let course = Course::new(path.iter().map(|cell| cell.map(Pos::from)), (5, 5));
        let short = |number: f64| (number * 100.0).round() / 100.0;
        course
            .line((5, 5))
            .iter()
            .map(|point| (short(point.at.0), short(point.at.1), point.frame, point.link))
            .collect()
    }

    #[test]
    fn a_straight_stretch_is_one_piece() {
        let path = [(0, 0), (1, 0), (2, 0), (2, 1)].map(Some);
        let corners = [
            (0.0, 0.0, 0.0, Link::Unseen),
            (2.0, 0.0, 2.0, Link::Solid),
            (2.0, 1.0, 3.0, Link::Solid),
        ];
        assert_eq!(line(&path), corners);
    }

    #[test]
    fn the_way_back_has_its_own_lane() {
        let points = line(&[(0, 1), (1, 1), (0, 1)].map(Some));
        let places: Vec<_> = points.iter().map(|&(x, y, ..)| (x, y)).collect();
        assert_eq!(places, [(0.0, 1.14), (1.0, 1.14), (1.0, 0.86), (0.0, 0.86)]);
    }

    #[test]
    fn the_outside_is_not_crossed_by_a_line() {
        let expected = [
            (-0.55, 2.0, 0.0, Link::Unseen),
            (0.0, 2.0, 1.0, Link::Solid),
            (-0.55, 2.0, 2.0, Link::Solid),
            (2.0, 4.55, 2.0, Link::Unseen),
            (2.0, 4.0, 3.0, Link::Solid),
        ];
        assert_eq!(line(&[None, Some((0, 2)), None, Some((2, 4))]), expected);
    }

    #[test]
    fn a_course_with_countless_corners_keeps_its_ends() {
        let stairs =
            (0..=3 * MOST_CORNERS as u32).map(|step| Some(Pos::new(step / 2, step.div_ceil(2))));
        let points = Course::new(stairs, (1 << 20, 1 << 20)).thinned();
        assert!(points.len() <= MOST_CORNERS);
        let ends = [points[0].at.cell(), points[points.len() - 1].at.cell()];
        assert_eq!(ends, [Pos::new(0, 0), Pos::new(75_000, 75_000)]);
    }
}
