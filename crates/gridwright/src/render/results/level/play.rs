//! A walk through a level: what it picks up and opens, and the choices that it cannot undo.

use std::collections::{HashMap, HashSet};

use crate::Pos;
use crate::level::{self, Level, Thing};
use crate::render::results::course::Course;
use crate::render::results::palette::MISTAKE;
use crate::render::scene::{Colour, Link, Marker, Panel, Point, Scene, Shown, Swatch, Symbol};

pub(super) struct Play<'a> {
    path: &'a [Option<Pos>],
    /// The frame of step 0, which comes after those of the spheres.
    first_frame: u32,
}

pub(super) fn draw<'a>(
    panel: &mut Panel,
    scene: &mut Scene,
    walk: &'a level::Walk,
    (colour, meaning): (Colour, &str),
) -> Play<'a> {
    let path = walk.path();
    let first_frame = panel.timeline.add_chapter("Step", 0, path.len() as u32);
    let mut first_visits = HashMap::new();
    for (frame, cell) in (first_frame..).zip(path) {
        first_visits.entry(*cell).or_insert(frame);
    }
    for marker in &mut panel.markers {
        let verb = match marker.symbol {
            Symbol::Key | Symbol::Treasure => "Takes",
            Symbol::Door => "Opens",
            Symbol::Button => "Presses",
            _ => continue,
        };
        if let Some(&frame) = first_visits.get(&Some(marker.at.cell())) {
            marker.shown = Shown::Until(frame);
            panel.timeline.add_event(frame, format!("{verb} {}.", marker.name));
        }
    }

    let trail = Course::new(path.iter().copied(), None, (panel.mosaic.width, panel.mosaic.height));
    // Its arrowheads go under the things, and not where a thing would hide a part of one.
    let things = std::mem::take(&mut panel.markers);
    trail.draw(panel, colour, first_frame);
    let taken: HashSet<_> = things.iter().map(|thing| thing.at.cell()).collect();
    let around = [Point(0.1, 0.1), Point(-0.1, -0.1)];
    panel.markers.retain(|arrowhead| {
        !around.iter().any(|&by| taken.contains(&arrowhead.at.moved(by, 1.0).cell()))
    });
    panel.markers.extend(things);
    scene.explain(Swatch::Line(colour, Link::Solid), meaning);
    if trail.leaps() > 0 {
        scene.explain(Swatch::Line(colour, Link::Dotted), "Through a teleporter");
    }
    Play { path, first_frame }
}

impl Play<'_> {
    /// Numbers the choices of a witness, and rings the last.
    pub fn mark_choices(
        &self,
        panel: &mut Panel,
        scene: &mut Scene,
        level: &Level,
        choices: &[Thing],
    ) {
        let mut step = 0;
        for (number, choice) in (1..).zip(choices) {
            let cells = level.cells_of(choice);
            let is_made = |cell: &Option<Pos>| cell.is_some_and(|cell| cells.contains(&cell));
            step += self.path[step..].iter().position(is_made).unwrap_or(0);
            let at = self.path[step].filter(|at| cells.contains(at)).unwrap_or(choice.at());
            let frame = self.first_frame + step as u32;
            let mut mark = |marker: Marker| panel.markers.push(marker.shown(Shown::From(frame)));
            if number == choices.len() {
                mark(Marker::new(Symbol::Ring, MISTAKE, at).name("the choice that loses the goal"));
                scene.explain(
                    Swatch::Marker(Marker::sample(Symbol::Ring, MISTAKE)),
                    "The choice that loses the goal",
                );
                panel.timeline.add_event(frame, "This loses the goal.");
            }
            if choices.len() > 1 {
                mark(
                    Marker::new(Symbol::Badge, MISTAKE, at)
                        .label(number)
                        .name(format!("choice {number}")),
                );
                let sample = Marker::sample(Symbol::Badge, MISTAKE).label(1);
                scene.explain(Swatch::Marker(sample), "A choice that cannot be undone");
            }
        }
    }
}
