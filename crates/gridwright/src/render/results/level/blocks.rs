//! Blocks as a walk pushes them, and the floor as it crumbles and is filled.

use std::collections::{HashMap, HashSet};

use super::things::name_of;
use crate::Pos;
use crate::level::{Change, Level, Thing, ThingKind};
use crate::render::results::palette::{BLOCK, BLOCK_TRACK, PIT, START, TARGET};
use crate::render::scene::{Link, Marker, Panel, Scene, Shown, Swatch, Symbol, Trail};

/// As a share of a cell. A walk fits on it.
const TRACK_WIDTH: f64 = 0.42;

/// All that happens to one block.
struct Journey<'a> {
    block: &'a Thing,
    /// Where it lies, and from which frame. The first is where it begins.
    rests: Vec<(u32, Pos)>,
    /// Whether its last rest is in a pit.
    is_gone: bool,
}

/// `changes` are by frame, and no marker has `free_id` or a later number as its group.
pub(super) fn draw(
    level: &Level,
    (things, free_id): (&[Thing], usize),
    changes: &[(u32, Change)],
    panel: &mut Panel,
    scene: &mut Scene,
) {
    let is_target = |thing: &&Thing| thing.kind() == ThingKind::Target;
    let targets: HashSet<_> = things.iter().filter(is_target).map(Thing::at).collect();
    change_floor(changes, panel, scene);
    let journeys = journeys(things, changes);
    for (id, journey) in (free_id..).zip(&journeys) {
        journey.mark_rests(id, &targets, panel, scene);
        journey.draw_track(id, panel, scene);
        journey.tell(&targets, panel);
    }
    let covers_start = |journey: &Journey| journey.rests.last().map(|it| it.1) == level.start();
    if let Some(start) = level.start().filter(|_| journeys.iter().any(covers_start)) {
        panel.markers.push(Marker::new(Symbol::PlayerAside, START, start).shown(Shown::WHOLE));
    }
}

fn journeys<'a>(things: &'a [Thing], changes: &[(u32, Change)]) -> Vec<Journey<'a>> {
    let blocks = things.iter().filter(|thing| thing.kind() == ThingKind::Block);
    let begin = |block: &'a Thing| Journey { block, rests: vec![(0, block.at())], is_gone: false };
    let mut journeys = Vec::from_iter(blocks.map(begin));
    let mut by_cell: HashMap<Pos, usize> =
        journeys.iter().map(|it| it.block.at()).zip(0..).collect();
    for &(frame, change) in changes {
        match change {
            Change::BlockMoves { from, to } => {
                let Some(index) = by_cell.remove(&from) else { continue };
                by_cell.insert(to, index);
                // A slide is one move.
                journeys[index].rests.pop_if(|rest| rest.0 == frame);
                journeys[index].rests.push((frame, to));
            }
            Change::Fills(pit) => {
                by_cell.remove(&pit).into_iter().for_each(|index| journeys[index].is_gone = true);
            }
            Change::Crumbles(_) | Change::Flips(_) => {}
        }
    }
    journeys
}

impl Journey<'_> {
    fn mark_rests(&self, id: usize, targets: &HashSet<Pos>, panel: &mut Panel, scene: &mut Scene) {
        let (name, origin) = (name_of(self.block, "block"), self.block.at());
        for (index, &(frame, at)) in self.rests.iter().enumerate() {
            let next = self.rests.get(index + 1);
            let shown = match next {
                Some(&(until, _)) => Shown::During(frame, until),
                None if self.is_gone => break,
                None => Shown::From(frame),
            };
            let (symbol, colour, meaning) = match targets.contains(&at) {
                true => (Symbol::PlacedBlock, TARGET, "Block on a target"),
                false => (Symbol::Block, BLOCK, "Block"),
            };
            let name = if index == 0 { name.clone() } else { format!("{name}, from {origin}") };
            let marker = Marker::new(symbol, colour, at).name(name).shown(shown);
            let leaves_for = next.map(|next| next.1.into());
            scene.mark(panel, Marker { groups: vec![id], leaves_for, ..marker }, meaning);
        }
    }

    fn draw_track(&self, id: usize, panel: &mut Panel, scene: &mut Scene) {
        let [(_, origin), (frame, _), ..] = self.rests[..] else { return };
        let vacancy = Marker::new(Symbol::Vacancy, BLOCK, origin).name("a block began here");
        let vacancy = Marker { groups: vec![id], ..vacancy.shown(Shown::From(frame)) };
        scene.mark(panel, vacancy, "Where a block began");
        let links = std::iter::once(Link::Unseen).chain(std::iter::repeat(Link::Solid));
        let points = self.rests.iter().map(|rest| rest.1.into()).zip(links);
        panel.guides.push(Trail::fixed(BLOCK_TRACK, TRACK_WIDTH, points));
        scene.explain(Swatch::Line(BLOCK_TRACK, Link::Solid), "The way of a block");
    }

    fn tell(&self, targets: &HashSet<Pos>, panel: &mut Panel) {
        for (index, (&(_, from), &(frame, to))) in
            self.rests.iter().zip(&self.rests[1..]).enumerate()
        {
            let whither = match self.is_gone && index + 2 == self.rests.len() {
                true => "into the pit at",
                false if targets.contains(&to) => "onto the target at",
                false => "to",
            };
            panel.timeline.add_event(frame, format!("Pushes the block at {from} {whither} {to}."));
        }
    }
}

fn change_floor(changes: &[(u32, Change)], panel: &mut Panel, scene: &mut Scene) {
    // The index of each one's marker, and the frame at which it opens.
    let mut holes = HashMap::new();
    for &(frame, change) in changes {
        let marker = |symbol, colour, at| Marker::new(symbol, colour, at).shown(Shown::From(frame));
        match change {
            Change::Crumbles(at) => {
                holes.insert(at, (panel.markers.len(), frame));
                let hole = marker(Symbol::Hole, PIT, at).name("crumbled to a pit");
                scene.mark(panel, hole, "Crumbled to a pit");
                panel.timeline.add_event(frame, format!("The floor at {at} crumbles."));
            }
            Change::Fills(at) => {
                if let Some(&(hole, from)) = holes.get(&at) {
                    panel.markers[hole].shown = Shown::During(from, frame);
                }
                let filled = marker(Symbol::FilledPit, BLOCK, at).name("filled with a block");
                scene.mark(panel, filled, "Filled pit");
            }
            Change::BlockMoves { .. } | Change::Flips(_) => {}
        }
    }
}
