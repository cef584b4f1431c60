//! Routes: the path, with its turns and leaps.

use std::collections::BTreeSet;

use super::course::Course;
use super::palette::{BEST_CELLS, DISTINCT, MISTAKE, ROUTE, STOP};
use super::{terrain, trip};
use crate::render::Picture;
use crate::render::scene::{Colour, Link, Marker, Panel, Scene, Shown, Swatch, Symbol, Values};
use crate::route::{Gait, Query, Route};
use crate::wording::counted;
use crate::{Grid, Heading, Pos};

/// Up to this many turns are marked however small the cells are.
pub(super) const FEW_TURNS: usize = 40;
/// The colour of a cheapest route, and its line in the legend.
pub(crate) const BEST: (Colour, &str) = (ROUTE, "A cheapest route");

impl Picture {
    /// The most routes that [`routes`](Self::routes) shows.
    pub const MAX_ROUTES: usize = 100;

    /// The answer to `query` on `grid`. With no route, it shows what is walled off from the start.
    pub fn route(grid: &Grid, query: impl Into<Query>, route: Option<&Route>) -> Self {
        Self(trip::scene(grid, None, &query.into().into(), route))
    }

    /// Tints the cells that lie on some route of least cost.
    #[must_use]
    pub fn with_best_cells(mut self, cells: &[Pos]) -> Self {
        if let (Some(panel), [_, ..]) = (self.0.panels.first_mut(), cells) {
            let swatch =
                terrain::tint(panel, cells.iter().copied(), BEST_CELLS, "on a cheapest route");
            self.0.explain(swatch, "On some cheapest route");
        }
        self
    }

    /// The first few of many `answers` on one `grid`, numbered from 1. They replay in step.
    pub fn routes(grid: &Grid, answers: impl IntoIterator<Item = (Query, Option<Route>)>) -> Self {
        let numbered = (1..).zip(answers).map(|(number, (query, route))| (number, query, route));
        Self::numbered_routes(grid, numbered)
    }

    /// Like [`routes`](Self::routes), for a batch with gaps: each answer brings the number that it
    /// is shown with, such as its place in a file, counted from 1.
    pub fn numbered_routes(
        grid: &Grid,
        answers: impl IntoIterator<Item = (usize, Query, Option<Route>)>,
    ) -> Self {
        let mut scene = Scene::new("Routes", String::new());
        let mut panel = terrain::panel(grid, &mut scene);
        let (mut ends, mut found, mut lost, mut longest) = (Vec::new(), 0, 0, 0);
        let mut stops = BTreeSet::new();
        for (index, (number, query, route)) in (0..Self::MAX_ROUTES).zip(answers) {
            let colour = DISTINCT[index % DISTINCT.len()];
            let name = format!("query {number}: {}", trip::summary(&query.into(), route.as_ref()));
            let goal = if let Some(route) = &route {
                Course::of(route, route.start_heading()).in_lane(index).draw(&mut panel, colour, 0);
                explain_gaits(&mut scene, route, DISTINCT[0]);
                stops.extend(route.stops().iter().map(|stop| (stop.x, stop.y)));
                (found, longest) = (found + 1, longest.max(route.steps()));
                Symbol::Goal
            } else {
                lost += 1;
                Symbol::Cross
            };
            let end = route.as_ref().map_or(query.goal(), Route::end);
            for (symbol, at) in [(Symbol::Start, query.start()), (goal, end)] {
                let marker = Marker::new(symbol, colour, at).name(&name);
                let label =
                    if symbol == Symbol::Cross { String::new() } else { number.to_string() };
                ends.push(Marker { groups: vec![index], ..marker.label(label) });
            }
        }
        // Each route may pass them in its own order, so they have no numbers.
        for at in stops.into_iter().take(trip::MOST_ENDS).map(Pos::from) {
            scene.mark(&mut panel, Marker::new(Symbol::Stop, STOP, at).name("stop"), "Stop");
        }
        panel.markers.extend(ends);
        let sample = |symbol| Marker::sample(symbol, DISTINCT[0]);
        if found + lost > 0 {
            scene.explain(Swatch::Marker(sample(Symbol::Start).label(1)), "Start, by query");
        }
        let routes = counted(found, "route");
        scene.summary = format!("{routes}.");
        if found > 0 {
            panel.timeline.add_chapter("Step", 0, longest as u32 + 1);
            scene.explain(Swatch::Line(DISTINCT[0], Link::Solid), "Route");
            scene.explain(Swatch::Marker(sample(Symbol::Goal).label(1)), "Goal");
        }
        if lost > 0 {
            scene.summary = format!("{routes}, and {} with no route.", counted(lost, "goal"));
            scene.explain(Swatch::Marker(sample(Symbol::Cross)), "Goal with no route");
        }
        scene.add(panel);
        Self(scene)
    }
}

/// Such as "12 steps and 3 turns, with 1 jump".
pub(super) fn moves(route: &Route, turns: usize) -> String {
    let count = |gaits: &[Gait]| {
        let legs = route.legs().iter().filter(|leg| gaits.contains(&leg.gait));
        legs.map(|leg| leg.moves() as usize).sum()
    };
    let extras = [
        (count(&[Gait::Jump]), "jump", ""),
        (count(&[Gait::Link, Gait::Teleport]), "link", ""),
        (count(&[Gait::Backward]), "step", " backing"),
    ];
    let extras = extras.into_iter().filter(|extra| extra.0 > 0);
    let extras: Vec<_> = extras.map(|(count, noun, how)| counted(count, noun) + how).collect();
    let with = if extras.is_empty() { "" } else { ", with " };
    let (steps, turns) = (counted(route.steps(), "step"), counted(turns, "turn"));
    format!("{steps} and {turns}{with}{}", extras.join(" and "))
}

fn explain_gaits(scene: &mut Scene, route: &Route, colour: Colour) {
    for leg in route.legs() {
        let (link, meaning) = match leg.gait {
            Gait::Forward => continue,
            Gait::Backward => (Link::Hollow, "Backing"),
            Gait::Jump => (Link::Dotted, "Jump"),
            Gait::Link => (Link::Dotted, "Along a link"),
            Gait::Teleport => (Link::Dotted, "Through a teleporter"),
        };
        scene.explain(Swatch::Line(colour, link), meaning);
    }
}

/// Draws a route between the headings of a query, and counts its moves in a sentence.
/// If the scene's last panel has a path too, both show where they part.
pub(crate) fn draw_path(
    scene: &mut Scene,
    panel: &mut Panel,
    (grid, route): (&Grid, &Route),
    Query { facing, arrive, .. }: Query,
    (colour, meaning): (Colour, &str),
) -> String {
    panel.path = route.path().collect();
    let leaps = route.legs().iter().filter(|leg| leg.way().is_none());
    panel.leaps = leaps.map(|leg| (leg.from, leg.to)).collect();
    let costs = route.running_costs(grid).into_iter().map(Some);
    panel.costs = Some(Values { name: "cost so far", cells: costs.collect() });
    let course = Course::of(route, facing);
    course.draw(panel, colour, 0);
    panel.timeline.add_chapter("Step", 0, panel.path.len() as u32);
    scene.explain(Swatch::Line(colour, Link::Solid), meaning);
    explain_gaits(scene, route, ROUTE);
    if course.is_thinned() {
        scene.note("The path has too many turns to mark, and is simplified.");
    }

    let turn = |from: Option<Heading>, to: Option<Heading>| {
        let (from, to) = from.zip(to).filter(|(from, to)| from != to)?;
        Some(format!("turns from {from} to {to}"))
    };
    let mut marks = Vec::new();
    for ([from, to], leg) in course.legs().zip(route.legs()) {
        if let Some(turn) = turn(from.heading, to.heading) {
            marks.push((Symbol::Turn, from, turn));
        }
        match leg.gait {
            Gait::Forward => {}
            Gait::Backward => panel.timeline.add_event(from.frame as u32, "It starts to back."),
            Gait::Jump => {
                marks.push((Symbol::Landing, to, format!("jumps here from {}", leg.from)))
            }
            Gait::Link | Gait::Teleport => {
                panel.timeline.add_event(to.frame as u32, format!("It comes from {}.", leg.from));
            }
        }
    }
    if let Some([_, last]) = course.legs().last() {
        marks.extend(turn(last.heading, arrive).map(|turn| (Symbol::Turn, last, turn)));
    }
    let minor = marks.len() > FEW_TURNS;
    let turns = marks.iter().filter(|(symbol, ..)| *symbol == Symbol::Turn).count();
    if turns > 0 {
        scene.explain(Swatch::Marker(Marker::sample(Symbol::Turn, ROUTE)), "Turn");
    }
    if route.jumps() > 0 {
        scene.explain(Swatch::Marker(Marker::sample(Symbol::Landing, ROUTE)), "Landing");
    }
    for (symbol, corner, what) in marks {
        let step = corner.frame as u32;
        panel.timeline.add_event(step, format!("It {what}."));
        let marker = Marker::new(symbol, colour, corner.at).name(what);
        panel.markers.push(marker.shown(Shown::From(step)).minor(minor));
    }
    mark_parting(scene, panel);
    format!("{}.", moves(route, turns))
}

/// Rings the last cell of the start that `panel`'s path shares with that of the panel before it.
fn mark_parting(scene: &mut Scene, panel: &mut Panel) {
    let Some(before) = scene.panels.last_mut() else { return };
    let differs = before.path.iter().zip(&panel.path).position(|(one, other)| one != other);
    let Some(step) = differs.and_then(|step| step.checked_sub(1)) else { return };
    let ring = Marker::new(Symbol::Ring, MISTAKE, panel.path[step]).name("the two routes part");
    for panel in [before, panel] {
        panel.markers.push(ring.clone().shown(Shown::From(step as u32)));
        panel.timeline.add_event(step as u32, "Here the two routes part.");
    }
    scene.explain(Swatch::Marker(Marker::sample(Symbol::Ring, MISTAKE)), "Where the routes part");
}
