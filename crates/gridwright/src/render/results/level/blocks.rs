//! Blocks as a walk pushes them, and the floor as it crumbles and is filled.

use std::collections::{HashMap, HashSet};

use super::mechanics::Replay;
use super::things::name_of;
use crate::Pos;
use crate::level::{Change, Thing, ThingKind};
use crate::render::results::palette::{BLOCK, BLOCK_TRACK, PIT, START, TARGET};
use crate::render::scene::{Link, Marker, Panel, Scene, Shown, Swatch, Symbol, Trail, Waypoint};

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

pub(super) fn draw(replay: &Replay, panel: &mut Panel, scene: &mut Scene) {
    let Replay { level, things, matching, changes, .. } = replay;
    let is_target = |thing: &&Thing| thing.kind() == ThingKind::Target;
    let targets: HashSet<_> = things.iter().filter(is_target).map(Thing::at).collect();
    change_floor(changes, panel, scene);
    let journeys = journeys(things, changes);
    for (id, journey) in (matching.free_id()..).zip(&journeys) {
        journey.mark_rests(id, &targets, panel, scene);
        journey.draw_track(id, panel, scene);
        journey.tell(&targets, panel);
    }
    letter_ends(&journeys, panel, scene);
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
        let waypoint = |at: Pos, frame: u32, link| Waypoint {
            at: at.into(),
            frame: frame.into(),
            link,
            heading: None,
        };
        let mut points = vec![waypoint(origin, 0, Link::Unseen)];
        for (&(since, from), &(frame, to)) in self.rests.iter().zip(&self.rests[1..]) {
            points.extend((since + 1 < frame).then(|| waypoint(from, frame - 1, Link::Solid)));
            points.push(waypoint(to, frame, Link::Solid));
        }
        panel.guides.push(Trail { colour: BLOCK_TRACK, width: TRACK_WIDTH, points });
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

/// Where the ways of several blocks may cross, gives the two ends of each a letter. A replay has no
/// need of them.
fn letter_ends(journeys: &[Journey], panel: &mut Panel, scene: &mut Scene) {
    // A block has the same letter in every walk.
    let moved = Vec::from_iter(('A'..='Z').zip(journeys).filter(|(_, it)| it.rests.len() > 1));
    if moved.len() < 2 {
        return;
    }
    for (letter, Journey { rests, .. }) in moved {
        // At different corners, since one block may end where another began.
        let begins = Marker::new(Symbol::Origin, BLOCK.pale(), rests[0].1);
        let ends = Marker::new(Symbol::Destination, BLOCK, rests[rests.len() - 1].1);
        panel.markers.extend([begins, ends].map(|it| it.label(letter).shown(Shown::WHOLE)));
    }
    scene.explain(Swatch::Label(BLOCK.pale(), "A".into()), "Block A before");
    scene.explain(Swatch::Label(BLOCK, "A".into()), "Block A after");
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
