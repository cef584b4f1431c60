//! A marker for each thing in a level that stays as it is or is used once, and the legend for them.

use std::collections::{BTreeMap, HashSet};

use super::ground;
use super::matching::{Matching, times};
use crate::Heading;
use crate::level::{Ground, Level, Thing, ThingKind};
use crate::render::results::palette::{DISTINCT, EXIT, PASSAGE, START, TARGET, TREASURE};
use crate::render::scene::{Colour, Marker, Scene, Swatch, Symbol};
use crate::wording::{counted, key_called};

const MOST_THINGS: usize = 20_000;
const MOST_KEYS_IN_LEGEND: usize = 10;

/// All but the kinds of ground, or none if they are too many.
pub(super) fn to_draw(level: &Level, scene: &mut Scene) -> Vec<Thing> {
    let mut things = level.things();
    things.retain(|thing| !ground::is_ground(thing.kind()));
    if things.len() > MOST_THINGS {
        scene.note(format!("Its {} are too many to draw.", counted(things.len(), "thing")));
        things.clear();
    }
    things
}

pub(super) fn markers(level: &Level, things: &[Thing], scene: &mut Scene) -> Vec<Marker> {
    let start = level.start().map(|at| Marker::new(Symbol::Player, START, at).name("start"));
    if start.is_some() {
        scene.explain(Swatch::Marker(Marker::sample(Symbol::Player, START)), "Start");
    }

    let matching = Matching::new(level, things);
    let is_teleporter = |thing: &&Thing| thing.kind() == ThingKind::Teleporter;
    let mut pads: HashSet<_> = things.iter().filter(is_teleporter).map(Thing::at).collect();
    let (mut markers, mut legend, mut named_keys) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for thing in things {
        let Some((mut marker, sample, meaning)) = plain_marker(level, thing) else { continue };
        if let Some(group) = matching.group_of(thing) {
            marker.label = match thing.kind() {
                ThingKind::Door => times(&group.label.to_uppercase(), level.cost_of(thing)),
                _ => group.label.clone(),
            };
            (marker.colour, marker.groups) = (group.colour, group.ids.clone());
        }
        if let Some(key) = thing.key().filter(|key| key.chars().count() > 1) {
            let sample = Marker::sample(Symbol::Key, marker.colour)
                .label(matching.group_of(thing).map_or("", |it| &it.label));
            named_keys.insert(key, sample);
        }
        legend.insert((marker.symbol, meaning), sample);
        for to in level.targets_of(thing).into_iter().filter(|_| is_teleporter(&thing)) {
            if pads.insert(to) {
                let name = format!("where the teleporter at {} leads", thing.at());
                let colour = marker.colour.pale();
                markers.push(Marker { at: to.into(), colour, name, ..marker.clone() });
                let sample = Marker::sample(Symbol::Teleporter, PASSAGE.pale()).label(1);
                legend.insert((Symbol::Teleporter, "Where it leads"), sample);
            }
        }
        markers.extend(
            level.cells_of(thing).into_iter().map(|at| Marker { at: at.into(), ..marker.clone() }),
        );
    }

    // The start goes on top of a thing that shares its cell.
    markers.extend(start);

    for ((symbol, meaning), sample) in legend {
        if symbol != Symbol::Key || !(1..=MOST_KEYS_IN_LEGEND).contains(&named_keys.len()) {
            scene.explain(Swatch::Marker(sample), meaning);
            continue;
        }
        for (name, sample) in &named_keys {
            scene.explain(Swatch::Marker(sample.clone()), format!("Key “{name}”"));
        }
    }
    markers
}

/// A thing's marker before it is matched with others, and its line in the legend. Blocks and the
/// things of a circuit have several, which come with a walk.
pub(super) fn plain_marker(level: &Level, thing: &Thing) -> Option<(Marker, Marker, &'static str)> {
    let cost = level.cost_of(thing);
    let (symbol, colour, label, noun, meaning) = match thing.kind() {
        ThingKind::Key => (Symbol::Key, DISTINCT[0], "a", "key", "Key"),
        ThingKind::Door if cost > 1 => {
            (Symbol::Door, DISTINCT[0], "×2", "door", "Door that needs so many keys")
        }
        ThingKind::Door if thing.key().is_some() => {
            (Symbol::Door, DISTINCT[0], "A", "door", "Door, with its key's letter")
        }
        ThingKind::Door => {
            (Symbol::Door, Colour::MUTED, "1", "door", "Door, with its button's number")
        }
        ThingKind::Button => (Symbol::Button, Colour::MUTED, "1", "button", "Button"),
        ThingKind::Treasure => (Symbol::Treasure, TREASURE, "", "treasure", "Treasure"),
        ThingKind::Exit if level.circuit_of(thing).is_none() => {
            (Symbol::Exit, EXIT, "", "exit", "Exit")
        }
        ThingKind::Target => (Symbol::Target, TARGET, "", "target", "Target"),
        ThingKind::Teleporter => (Symbol::Teleporter, PASSAGE, "1", "teleporter", "Teleporter"),
        ThingKind::OneWay => (Symbol::OneWay, Colour::MUTED, "", "one-way floor", "One-way floor"),
        _ => return None,
    };
    let mut name = name_of(thing, noun);
    let (mut marker, mut sample) =
        (Marker::new(symbol, colour, thing.at()), Marker::sample(symbol, colour));
    match (thing.kind(), level.tile(level.cell(thing.at())).ground, thing.key()) {
        (ThingKind::OneWay, Ground::OneWay(way), _) => {
            name += &format!(", to the {way}");
            (marker, sample) = (marker.heading(way).minor(true), sample.heading(Heading::E));
        }
        (ThingKind::Door, _, Some(key)) if cost > 1 => {
            name += &format!(" for {cost} × {}", key_called(key));
        }
        (ThingKind::Door, _, Some(key)) => name += &format!(" for {}", key_called(key)),
        _ => {}
    }
    Some((marker.name(name), sample.label(label), meaning))
}

/// Such as "door A". The sign that stands for a treasure or an exit in a text level adds nothing.
pub(super) fn name_of(thing: &Thing, noun: &str) -> String {
    let is_named =
        thing.what().chars().any(char::is_alphanumeric) && !thing.what().eq_ignore_ascii_case(noun);
    if is_named { format!("{noun} {}", thing.what()) } else { noun.into() }
}
