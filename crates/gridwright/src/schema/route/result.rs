//! The answer to one query, and the fields of its JSON.

use std::f64::consts::FRAC_PI_4;

use serde::{Serialize, Serializer};

use crate::formats::Frame;
use crate::route::{Body, Route, Rules, Trip};
use crate::schema::{Notation, Number, Point};
use crate::{Heading, Pos};

/// The answer to one query.
#[derive(Clone, Debug)]
pub struct RouteResult {
    /// None if its row could not be read.
    pub trip: Option<Trip>,
    /// None if there is no route, or no answer.
    pub route: Option<Route>,
    /// If they were asked for.
    pub best_cells: Option<Vec<Pos>>,
    /// Why there is no answer.
    pub error: Option<String>,
    pub(super) smoothed: Option<Vec<Pos>>,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub(super) body: Body,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub(super) rules: Rules,
    pub(super) notation: Notation,
    pub(super) shown: Shown,
}

/// What was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    pub(super) path: bool,
    pub(super) actions: bool,
    pub(super) smooth: bool,
    pub(super) order: bool,
}

/// Absent if it was not asked for, and null if there is no route to tell of.
type Asked<T> = Option<Option<T>>;

#[derive(Serialize)]
pub(super) struct Row<'a, Cells, Poses> {
    from: Option<Point>,
    to: Option<Point>,
    cost: Option<Number>,
    steps: Option<usize>,
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Asked<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Asked<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cells: Asked<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Asked<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Asked<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Asked<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    poses: Asked<Poses>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Asked<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_best_order: Asked<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl RouteResult {
    /// The start, and the goal that was chosen, or the first if there is no route.
    pub fn ends(&self) -> Option<[Pos; 2]> {
        let trip = self.trip.as_ref()?;
        Some([trip.start(), self.route.as_ref().map_or(trip.goals()[0], Route::goal)])
    }

    /// The smoothed waypoints if they were asked for, and else the route's own.
    pub fn waypoints(&self) -> Option<Vec<Pos>> {
        self.smoothed.clone().or_else(|| self.route.as_ref().map(Route::waypoints))
    }

    /// The `x`, `y` and yaw in `frame` at each cell of the path.
    pub fn poses(&self, frame: &Frame) -> Option<Vec<[f64; 3]>> {
        let pose = |(cell, heading)| {
            let (x, y) = frame.centre(cell);
            [x, y, yaw(heading)]
        };
        self.route.as_ref().map(|route| route.path().zip(route.headings()).map(pose).collect())
    }

    /// The route on its map.
    #[cfg(feature = "render")]
    pub fn picture(&self, site: &crate::schema::Site) -> Option<crate::render::Picture> {
        use crate::render::Picture;
        let map = site.bodies.get(&self.body);
        let picture = Picture::trip(&map, self.trip.as_ref()?, &self.rules, self.route.as_ref());
        let picture = site.mark_keepout(picture);
        let picture = self.smoothed.as_deref().into_iter().fold(picture, Picture::with_waypoints);
        Some(self.best_cells.as_deref().into_iter().fold(picture, Picture::with_best_cells))
    }

    /// What it serializes as, but with each list of cells as `list` has it.
    pub fn with_lists<Cells: Serialize>(&self, list: impl Fn(&[Pos]) -> Cells) -> impl Serialize {
        self.row(list, |_: &Route, frame| {
            Vec::from_iter(self.poses(&frame).into_iter().flatten().map(|pose| pose.map(Number)))
        })
    }

    pub(super) fn row<Cells, Poses>(
        &self,
        list: impl Fn(&[Pos]) -> Cells,
        poses: impl FnOnce(&Route, Frame) -> Poses,
    ) -> Row<'_, Cells, Poses> {
        let (route, Shown { path, actions, smooth, order }) = (self.route.as_ref(), self.shown);
        let (ends, point) = (self.ends(), |cell| self.notation.point(cell));
        let ends_elsewhere = route.is_some_and(|route| route.end() != route.goal());
        let frame = self.notation.frame().filter(|_| path);
        Row {
            from: ends.map(|[start, _]| point(start)),
            to: ends.map(|[_, goal]| point(goal)),
            cost: route.map(|route| Number(route.cost())),
            steps: route.map(Route::steps),
            turns: route.map(Route::turns),
            path: path.then(|| route.map(|route| list(&Vec::from_iter(route.path())))),
            actions: actions.then(|| route.map(Route::actions)),
            best_cells: self.best_cells.as_ref().map(|cells| route.map(|_| list(cells))),
            end: (path || ends_elsewhere).then(|| route.map(|route| point(route.end()))),
            waypoints: (path || smooth).then(|| self.waypoints().map(|cells| list(&cells))),
            length: path.then(|| route.map(|route| self.notation.length(route.length()))),
            poses: frame.map(|frame| route.map(|route| poses(route, frame))),
            order: order.then(|| route.map(Route::order)),
            is_best_order: order.then(|| route.map(Route::is_best_order)),
            error: self.error.as_deref(),
        }
    }
}

impl Serialize for RouteResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let point = |&cell: &Pos| self.notation.point(cell);
        self.with_lists(|cells| Vec::from_iter(cells.iter().map(point))).serialize(serializer)
    }
}

/// In radians anticlockwise from east, above -π and up to π. With no heading it is 0.
pub(super) fn yaw(heading: Option<Heading>) -> f64 {
    heading.map_or(0.0, |heading| FRAC_PI_4 * [2., 1., 0., -1., -2., -3., 4., 3.][heading as usize])
}
