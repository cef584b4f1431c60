//! Routes: the path, its turns and jumps, and its two ends.

use super::course::Course;
use super::palette::{BEST_CELLS, DISTINCT, GOAL, MISTAKE, ROUTE, START};
use super::terrain;
use crate::render::Picture;
use crate::render::scene::{Colour, Link, Marker, Panel, Scene, Shown, Swatch, Symbol, Values};
use crate::route::{Query, Route};
use crate::wording::{counted, number};
use crate::{Grid, Heading, Pos};

/// Up to this many turns are marked however small the cells are.
const FEW_TURNS: usize = 40;
/// The colour of a cheapest route, and its line in the legend.
pub(crate) const BEST: (Colour, &str) = (ROUTE, "A cheapest route");

impl Picture {
    /// The most routes that [`routes`](Self::routes) shows.
    pub const MAX_ROUTES: usize = 100;

    /// The answer to `query` on `grid`. With no route, it shows what is walled off from the start.
    pub fn route(grid: &Grid, query: impl Into<Query>, route: Option<&Route>) -> Self {
        let mut query = query.into();
        let mut scene = Scene::new("Route", summary(query, route));
        let mut panel = terrain::panel(grid, &mut scene);
        match route {
            Some(route) => {
                query = query.facing(route.start_heading()).arrive(route.end_heading());
                draw_path(&mut scene, &mut panel, (grid, route), query, BEST);
                mark_broken_walls(&mut scene, &mut panel, grid, route);
            }
            None => terrain::hatch_walled_off(&mut panel, grid, query.start(), &mut scene),
        }
        draw_ends(&mut scene, &mut panel, query);
        scene.add(panel);
        Self(scene)
    }

    /// Tints the cells that lie on some route of least cost.
    #[must_use]
    pub fn with_best_cells(mut self, cells: &[Pos]) -> Self {
        if let (Some(panel), [_, ..]) = (self.0.panels.first_mut(), cells) {
            let swatch = terrain::tint(panel, cells, BEST_CELLS, "on a cheapest route");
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
        for (index, (number, query, route)) in (0..Self::MAX_ROUTES).zip(answers) {
            let colour = DISTINCT[index % DISTINCT.len()];
            let name = format!("query {number}: {}", summary(query, route.as_ref()));
            let goal = if let Some(route) = &route {
                let size = (grid.width(), grid.height());
                let course = Course::new(route.path().map(Some), route.start_heading(), size);
                course.in_lane(index).draw(&mut panel, colour, 0);
                (found, longest) = (found + 1, longest.max(route.steps()));
                Symbol::Goal
            } else {
                lost += 1;
                Symbol::Cross
            };
            for (symbol, at) in [(Symbol::Start, query.start()), (goal, query.goal())] {
                let marker = Marker::new(symbol, colour, at).name(&name);
                let label =
                    if symbol == Symbol::Cross { String::new() } else { number.to_string() };
                ends.push(Marker { group: Some(index), ..marker.label(label) });
            }
        }
        panel.markers.extend(ends);
        let sample = |symbol| Marker::sample(symbol, DISTINCT[0]);
        scene.explain(Swatch::Marker(sample(Symbol::Start).label(1)), "Start, by query");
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

fn summary(query: Query, route: Option<&Route>) -> String {
    let ends = format!("from {} to {}", query.start(), query.goal());
    let Some(route) = route else { return format!("No route {ends}.") };
    let moves = moves(route.steps(), route.turns(), route.jumps());
    format!("Cost {} {ends}: {moves}.", number(route.cost()))
}

fn moves(steps: usize, turns: usize, jumps: usize) -> String {
    let (steps, turns) = (counted(steps, "step"), counted(turns, "turn"));
    match jumps {
        0 => format!("{steps} and {turns}"),
        _ => format!("{steps} and {turns}, with {}", counted(jumps, "jump")),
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
    let costs = route.running_costs(grid).into_iter().map(Some);
    panel.costs = Some(Values { name: "cost so far", cells: costs.collect() });
    let (path, frames) = (panel.path.iter().copied(), panel.path.len() as u32);
    let course = Course::new(path.map(Some), facing, (panel.mosaic.width, panel.mosaic.height));
    course.draw(panel, colour, 0);
    panel.timeline.add_chapter("Step", 0, frames);
    scene.explain(Swatch::Line(colour, Link::Solid), meaning);
    if course.is_thinned() {
        scene.note("The path has too many turns to mark, and is simplified.");
    }

    let turn = |from: Option<Heading>, to: Option<Heading>| {
        let (from, to) = from.zip(to).filter(|(from, to)| from != to)?;
        Some(format!("turns from {from} to {to}"))
    };
    let mut marks = Vec::new();
    for [from, to] in course.legs() {
        if let Some(turn) = turn(from.heading, to.heading) {
            marks.push((Symbol::Turn, from, turn));
        }
        if to.link == Link::Dotted {
            marks.push((Symbol::Landing, to, format!("jumps here from {}", from.at.cell())));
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
    if course.leaps() > 0 {
        scene.explain(Swatch::Line(ROUTE, Link::Dotted), "Jump");
        scene.explain(Swatch::Marker(Marker::sample(Symbol::Landing, ROUTE)), "Landing");
    }
    for (symbol, corner, what) in marks {
        let step = corner.frame as u32;
        panel.timeline.add_event(step, format!("It {what}."));
        let marker = Marker::new(symbol, colour, corner.at).name(what);
        panel.markers.push(marker.shown(Shown::From(step)).minor(minor));
    }
    mark_parting(scene, panel);
    format!("{}.", moves(frames as usize - 1, turns, course.leaps()))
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

/// A start or a goal, which shows its heading or else its initial.
pub(super) fn end_marker(symbol: Symbol, at: Pos, heading: Option<Heading>) -> Marker {
    let (colour, initial) = if symbol == Symbol::Start { (START, "S") } else { (GOAL, "G") };
    let label = if heading.is_some() { "" } else { initial };
    Marker::new(symbol, colour, at).heading(heading).label(label)
}

fn mark_broken_walls(scene: &mut Scene, panel: &mut Panel, grid: &Grid, route: &Route) {
    for (step, wall) in (0..).zip(route.path()).filter(|&(_, pos)| !grid.is_open(pos)) {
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
        let sample =
            end_marker(marker.symbol, Pos::default(), marker.heading.and(Some(Heading::E)));
        scene.explain(Swatch::Marker(sample), meaning);
        panel.markers.push(marker.name(name));
    }
}
