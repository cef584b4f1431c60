//! One route with all that was asked of it: its goals, its stops and its smoothed way.

use std::collections::HashSet;
use std::f64::consts::TAU;

use super::palette::{GOAL, ROUTE, SMOOTHED, START, STOP};
use super::route::{BEST, FEW_TURNS, draw_path, moves};
use super::{body, reach, terrain};
use crate::render::Picture;
use crate::render::scene::{Link, Marker, Panel, Point, Scene, Shown, Swatch, Symbol, Trail};
use crate::route::{Map, Query, Route, Rules, Trip};
use crate::wording::{counted, number};
use crate::{Grid, Heading, Pos};

/// With more goals or stops than this, their markers would hide the board.
pub(super) const MOST_ENDS: usize = 2_000;

impl Picture {
    /// As [`route`](Self::route), with the goals and stops of `trip`, and the map's body on its way.
    /// With no route, it shows what is out of reach from the start under `rules`.
    pub fn trip(map: &Map, trip: &Trip, rules: &Rules, route: Option<&Route>) -> Self {
        Self(scene(map.grid(), Some((map, rules)), trip, route))
    }

    /// Adds to a route the straight segments between `waypoints`, as from [`Map::smooth`].
    #[must_use]
    pub fn with_waypoints(mut self, waypoints: &[Pos]) -> Self {
        let (Some(panel), [first, _, ..]) = (self.0.panels.first_mut(), waypoints) else {
            return self;
        };
        let leaps: HashSet<_> = panel.leaps.iter().collect();
        let segments = waypoints.windows(2).map(|ends| {
            let is_leap = leaps.contains(&(ends[0], ends[1]));
            (ends[1].into(), if is_leap { Link::Unseen } else { Link::Solid })
        });
        let points = [((*first).into(), Link::Unseen)].into_iter().chain(segments);
        panel.guides.push(Trail::fixed(SMOOTHED, 0.08, points));
        // A dot may cover the mark of a turn, but no other.
        let is_turn = |marker: &Marker| (marker.symbol, marker.colour) == (Symbol::Turn, ROUTE);
        let others =
            panel.markers.iter().filter(|it| !is_turn(it) && it.symbol != Symbol::Arrowhead);
        let taken: HashSet<_> = others.map(|marker| marker.at.cell()).collect();
        for &at in waypoints.iter().filter(|at| !taken.contains(at)).take(MOST_ENDS) {
            let dot = Marker::new(Symbol::Turn, SMOOTHED, at).name("waypoint");
            panel.markers.push(dot.minor(waypoints.len() > FEW_TURNS));
        }
        self.0.explain(Swatch::Line(SMOOTHED, Link::Solid), "Smoothed");
        self
    }
}

pub(super) fn scene(
    grid: &Grid,
    mover: Option<(&Map, &Rules)>,
    trip: &Trip,
    route: Option<&Route>,
) -> Scene {
    let mut scene = Scene::new("Route", summary(trip, route));
    let mut panel = terrain::panel(grid, &mut scene);
    let mut ends =
        Query::new(trip.start(), trip.goals()[0]).facing(trip.facing).arrive(trip.arrive);
    if let Some(route) = route {
        ends = Query::new(route.start(), route.goal());
        ends = ends.facing(route.start_heading()).arrive(route.end_heading());
        draw_path(&mut scene, &mut panel, (grid, route), ends, BEST);
        mark_broken_walls(&mut scene, &mut panel, grid, route);
    } else {
        reach::hatch(&mut scene, &mut panel, grid, trip, mover);
    }
    if let Some((map, rules)) = mover {
        let fits = |&heading: &Heading| map.fits(ends.start(), Some(heading), rules);
        let facing = ends.facing.or_else(|| Heading::EIGHT.into_iter().find(fits));
        body::draw(&mut scene, &mut panel, map.body(), ends.facing(facing), route);
    }
    if let Some(radius) = trip.radius() {
        draw_tolerance(&mut scene, &mut panel, ends.goal(), radius);
    }

    let others = trip.goals().iter().filter(|&&goal| goal != ends.goal()).take(MOST_ENDS);
    for &goal in others {
        let mut marker = end_marker(Symbol::Goal, goal, None).name("goal");
        if route.is_some() {
            marker = Marker { colour: GOAL.pale(), ..marker.name("a goal that is not chosen") };
            scene.explain(Swatch::Marker(sample(&marker)), "Other goal");
        }
        panel.markers.push(marker);
    }
    if trip.goals().len().max(trip.stops().len()) > MOST_ENDS {
        scene.note(format!("Only the first {MOST_ENDS} goals and stops are marked."));
    }
    mark_stops(&mut scene, &mut panel, trip, route);
    let short_end = route.map(Route::end).filter(|&end| end != ends.goal());
    draw_ends(&mut scene, &mut panel, if short_end.is_some() { ends.arrive(None) } else { ends });
    if let Some(end) = short_end {
        let marker = Marker::new(Symbol::Token, GOAL, end).heading(ends.arrive);
        scene.explain(Swatch::Marker(sample(&marker)), "Where the route ends");
        panel.markers.push(marker.name("the route ends here"));
    }
    scene.add(panel);
    scene
}

pub(super) fn summary(trip: &Trip, route: Option<&Route>) -> String {
    let goal = match (route, trip.goals()) {
        (Some(route), _) if route.end() != route.goal() => {
            format!("{}, near {}", route.end(), route.goal())
        }
        (Some(route), _) => route.goal().to_string(),
        (None, [goal]) => goal.to_string(),
        (None, goals) => format!("any of {}", counted(goals.len(), "goal")),
    };
    let mut ends = format!("from {} to {goal}", trip.start());
    if !trip.stops().is_empty() {
        ends += &format!(", by way of {}", counted(trip.stops().len(), "stop"));
    }
    match route {
        Some(route) => {
            format!("Cost {} {ends}: {}.", number(route.cost()), moves(route, route.turns()))
        }
        None => format!("No route {ends}."),
    }
}

/// The circle within which a route may end, as far as it lies on the board.
fn draw_tolerance(scene: &mut Scene, panel: &mut Panel, goal: Pos, radius: f64) {
    const PIECES: u32 = 180;
    let is_within = |at: f64, cells: u32| (-0.5..=f64::from(cells) - 0.5).contains(&at);
    let is_on_board =
        |at: Point| is_within(at.0, panel.mosaic.width) && is_within(at.1, panel.mosaic.height);
    let point = |piece: u32| {
        let (sin, cos) = (TAU * f64::from(piece) / f64::from(PIECES)).sin_cos();
        Point::from(goal).moved(Point(cos, sin), radius)
    };
    let shown = (1..=PIECES).map(|piece| [point(piece - 1), point(piece)]);
    let mut points: Vec<(Point, Link)> = Vec::new();
    for [from, to] in shown.filter(|ends| ends.iter().copied().all(is_on_board)) {
        if points.last().is_none_or(|last| last.0 != from) {
            points.push((from, Link::Unseen));
        }
        points.push((to, Link::Dotted));
    }
    if radius >= 1.0 && !points.is_empty() {
        panel.guides.push(Trail::fixed(GOAL, 0.08, points));
        scene.explain(Swatch::Line(GOAL, Link::Dotted), "Near enough to the goal");
    }
}

/// Numbers the stops from 1, in the order in which they are passed.
fn mark_stops(scene: &mut Scene, panel: &mut Panel, trip: &Trip, route: Option<&Route>) {
    let stops = route.map_or(trip.stops(), Route::stops);
    for (number, &at) in (1..=MOST_ENDS).zip(stops) {
        let marker = Marker::new(Symbol::Stop, STOP, at);
        scene.explain(Swatch::Marker(sample(&marker).label(1)), "Stop, in order");
        panel.markers.push(marker.label(number).name(format!("stop {number}")));
    }
    for (number, &step) in (1..).zip(route.map_or(&[][..], Route::stop_steps)) {
        panel.timeline.add_event(step as u32, format!("It passes stop {number}."));
    }
}

fn mark_broken_walls(scene: &mut Scene, panel: &mut Panel, grid: &Grid, route: &Route) {
    // An end on a wall was opened, not broken.
    let is_broken = |pos| !grid.is_open(pos) && pos != route.start() && pos != route.end();
    for (step, wall) in (0..).zip(route.path()).filter(|&(_, pos)| is_broken(pos)) {
        let cross = Marker::new(Symbol::Cross, GOAL, wall).name("the route breaks this wall");
        scene.mark(panel, cross.shown(Shown::From(step)), "Broken wall");
        panel.timeline.add_event(step, "It breaks a wall.");
    }
}

pub(crate) fn draw_ends(scene: &mut Scene, panel: &mut Panel, query: Query) {
    let ends = [
        ("Start", end_marker(Symbol::Start, query.start(), query.facing)),
        ("Goal", end_marker(Symbol::Goal, query.goal(), query.arrive)),
    ];
    for (end, marker) in ends {
        let name = end.to_lowercase();
        let (meaning, name) = match marker.heading {
            Some(heading) => {
                (format!("{end} and its heading"), format!("{name}, heading {heading}"))
            }
            None => (end.into(), name),
        };
        scene.explain(Swatch::Marker(sample(&marker)), meaning);
        panel.markers.push(marker.name(name));
    }
}

/// A start or a goal, which shows its heading or else its initial.
pub(super) fn end_marker(symbol: Symbol, at: Pos, heading: Option<Heading>) -> Marker {
    let (colour, initial) = if symbol == Symbol::Start { (START, "S") } else { (GOAL, "G") };
    let label = if heading.is_some() { "" } else { initial };
    Marker::new(symbol, colour, at).heading(heading).label(label)
}

/// For the legend, where all that has a heading points east.
fn sample(marker: &Marker) -> Marker {
    let heading = marker.heading.and(Some(Heading::E));
    Marker::sample(marker.symbol, marker.colour).label(&marker.label).heading(heading)
}
