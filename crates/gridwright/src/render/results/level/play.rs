//! A walk through a level: what it picks up and opens, and the choices that it cannot undo.

use std::collections::{HashMap, HashSet};

use super::things::plain_marker;
use crate::level::{Ground, Level, ThingKind, Walk, Witness};
use crate::render::results::course::Course;
use crate::render::results::palette::MISTAKE;
use crate::render::scene::{Colour, Link, Marker, Panel, Point, Scene, Shown, Swatch, Symbol};
use crate::{Heading, Pos};

pub(super) struct Play<'a> {
    level: &'a Level,
    path: &'a [Option<Pos>],
    /// The frame of step 0, which comes after those of the spheres.
    pub first_frame: u32,
}

impl<'a> Play<'a> {
    /// Gives `panel` a frame for each step of `walk`.
    pub fn begin(level: &'a Level, walk: &'a Walk, panel: &mut Panel) -> Self {
        let first_frame = panel.timeline.add_chapter("Step", 0, walk.path().len() as u32);
        Self { level, path: walk.path(), first_frame }
    }

    /// Makes an event of each thing that is taken, pressed or opened, and fades all its cells.
    pub fn use_things(&self, panel: &mut Panel) {
        let mut first_visits = HashMap::new();
        for (frame, cell) in (self.first_frame..).zip(self.path) {
            first_visits.entry(cell.map(|at| self.level.cell(at))).or_insert(frame);
        }
        let mut things = self.level.things();
        // A door may open when its button is pressed, so the doors come last.
        things.sort_by_key(|thing| thing.kind() == ThingKind::Door);
        let mut faded = HashMap::new();
        for thing in &things {
            let verb = match thing.kind() {
                ThingKind::Key | ThingKind::Treasure => "Takes",
                ThingKind::Button => "Presses",
                ThingKind::Door => "Opens",
                _ => continue,
            };
            let Some((Marker { symbol, name, .. }, ..)) = plain_marker(self.level, thing) else {
                continue;
            };
            let cells = self.level.cells_that_reach(thing);
            let visits = cells.iter().filter_map(|&cell| first_visits.get(&Some(cell)));
            let opened = faded.get(&(symbol, thing.at()));
            let Some(&frame) = visits.chain(opened).min() else { continue };
            panel.timeline.add_event(frame, format!("{verb} {name}."));
            faded.extend(self.level.cells_of(thing).into_iter().map(|at| ((symbol, at), frame)));
            for door in self.level.targets_of(thing) {
                let opened = faded.entry((Symbol::Door, door)).or_insert(frame);
                *opened = frame.min(*opened);
            }
        }
        for marker in &mut panel.markers {
            if let Some(&frame) = faded.get(&(marker.symbol, marker.at.cell())) {
                marker.shown = Shown::Until(frame);
            }
        }
    }

    /// Draws the trail, and makes an event of each teleport.
    pub fn draw(&self, panel: &mut Panel, scene: &mut Scene, (colour, meaning): (Colour, &str)) {
        let size = (self.level.width(), self.level.height());
        let course = Course::new(self.path.iter().copied(), size);
        // Its arrowheads go under the things, and not where a thing would hide a part of one.
        let things = std::mem::take(&mut panel.markers);
        course.draw(panel, colour, self.first_frame);
        // It would hide the ways of the blocks.
        if !panel.guides.is_empty() {
            panel.trails.iter_mut().for_each(|trail| trail.width *= 0.6);
        }
        let seen = things.iter().filter(|thing| panel.timeline.shows(thing.shown, None));
        let taken: HashSet<_> = seen.map(|thing| thing.at.cell()).collect();
        let around = [Point(0.1, 0.1), Point(-0.1, -0.1)];
        panel.markers.retain(|arrowhead| {
            !around.iter().any(|&by| taken.contains(&arrowhead.at.moved(by, 1.0).cell()))
        });
        panel.markers.extend(things);
        scene.explain(Swatch::Line(colour, Link::Solid), meaning);
        if course.leaps() > 0 {
            scene.explain(Swatch::Line(colour, Link::Dotted), "Through a teleporter");
        }

        let ground = |at| self.level.tile(self.level.cell(at)).ground;
        let is_pad = |&at: &Pos| matches!(ground(at), Ground::Teleporter(_));
        let mut steps = (self.first_frame..).zip(self.path).skip(1);
        while let Some(pad) = steps.find_map(|(_, cell)| cell.filter(is_pad)) {
            // The search goes on past the arrival, which sets off no teleporter.
            if let Some((frame, _)) = steps.next() {
                panel.timeline.add_event(frame, format!("Teleports from {pad}."));
            }
        }
    }

    /// Numbers the choices of a witness, rings the last, and shows where a slide or a fall then ends.
    pub fn mark_choices(&self, panel: &mut Panel, scene: &mut Scene, witness: &Witness) {
        let places = self.places_of_choices(witness);
        let Some(&(last_step, ringed, heading)) = places.last() else { return };
        let frame_of = |step: usize| self.first_frame + step as u32;
        let marker =
            |symbol, step, at| Marker::new(symbol, MISTAKE, at).shown(Shown::From(frame_of(step)));
        if let Some(&Some(end)) = self.path.last().filter(|&&end| end != Some(ringed))
            && witness.steps_of_choices().is_some()
        {
            let player = Marker::new(Symbol::Player, MISTAKE, end).name("stuck here");
            scene.mark(panel, player.shown(Shown::WHOLE), "Where the player is stuck");
        }
        let ring = marker(Symbol::Ring, last_step, ringed).name("the choice that loses the goal");
        scene.mark(panel, ring.heading(heading), "The choice that loses the goal");
        panel.timeline.add_event(frame_of(last_step), "This loses the goal.");
        if places.len() == 1 {
            return;
        }
        let mut firsts = HashMap::<Pos, usize>::new();
        for (number, &(step, at, _)) in (1..).zip(&places) {
            // A cell has room for two: its first choice and its last.
            if let Some(&first) = firsts.get(&at) {
                panel.markers[first].at = Point::from(at).moved(Point(-0.48, 0.0), 1.0);
            }
            firsts.entry(at).or_insert(panel.markers.len());
            let badge = marker(Symbol::Badge, step, at).label(number);
            panel.markers.push(badge.name(format!("choice {number}")));
        }
        let sample = Marker::sample(Symbol::Badge, MISTAKE).label(1);
        scene.explain(Swatch::Marker(sample), "A choice that cannot be undone");
    }

    /// The step and the cell of each, and its heading where that is what is chosen.
    fn places_of_choices(&self, witness: &Witness) -> Vec<(usize, Pos, Option<Heading>)> {
        use ThingKind::{Block, Crumble, Gate, Ice, Plate};
        let (steps, mut step) = (witness.steps_of_choices(), 0);
        let place = |(index, choice)| {
            let cells = self.level.cells_of(choice);
            let is_made = |cell: &Option<Pos>| cell.is_some_and(|cell| cells.contains(&cell));
            step = match &steps {
                Some(steps) => steps[index],
                None => step + self.path[step..].iter().position(is_made).unwrap_or(0),
            };
            let at = self.path[step].filter(|at| cells.contains(at)).unwrap_or(choice.at());
            let has_heading = matches!(choice.kind(), Block | Crumble | Gate | Ice | Plate);
            (step, at, self.heading_at(step).filter(|_| has_heading))
        };
        witness.choices().iter().enumerate().map(place).collect()
    }

    fn heading_at(&self, step: usize) -> Option<Heading> {
        let (from, to) = (self.path[step.checked_sub(1)?]?, self.path[step]?);
        Heading::FOUR.into_iter().find(|way| from.offset(way.delta()) == to)
    }
}
