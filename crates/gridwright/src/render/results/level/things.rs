//! A marker for each thing in a level, and the legend for them.

use std::collections::{BTreeMap, HashSet};

use super::matching::Matching;
use crate::Heading;
use crate::level::{Ground, Level, Thing, ThingKind};
use crate::render::results::palette::{DISTINCT, EXIT, PASSAGE, START, TREASURE};
use crate::render::scene::{Colour, Marker, Scene, Swatch, Symbol};
use crate::wording::{counted, key_called};

const MOST_THINGS: usize = 20_000;
const MOST_KEYS_IN_LEGEND: usize = 10;

pub(super) fn markers(level: &Level, things: &[Thing], scene: &mut Scene) -> Vec<Marker> {
    let start = level.start().map(|at| Marker::new(Symbol::Player, START, at).name("start"));
    if start.is_some() {
        scene.explain(Swatch::Marker(Marker::sample(Symbol::Player, START)), "Start");
    }
    if things.len() > MOST_THINGS {
        scene.note(format!("Its {} are too many to draw.", counted(things.len(), "thing")));
        return Vec::from_iter(start);
    }

    let matching = Matching::new(level, things);
    let is_teleporter = |thing: &&Thing| thing.kind() == ThingKind::Teleporter;
    let mut pads: HashSet<_> = things.iter().filter(is_teleporter).map(Thing::at).collect();
    let (mut markers, mut legend, mut named_keys) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for thing in things {
        let (mut marker, sample, meaning) = plain_marker(level, thing);
        if let Some(group) = matching.group_of(thing) {
            let is_door = thing.kind() == ThingKind::Door;
            marker.label = if is_door { group.label.to_uppercase() } else { group.label.clone() };
            (marker.colour, marker.group) = (group.colour, Some(group.index));
        }
        if let Some(key) = thing.key().filter(|key| key.chars().count() > 1) {
            let sample =
                Marker::sample(Symbol::Key, marker.colour).label(marker.label.to_lowercase());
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

/// A thing's marker before it is matched with others, and its line in the legend.
pub(super) fn plain_marker(level: &Level, thing: &Thing) -> (Marker, Marker, &'static str) {
    let (symbol, colour, label, noun, meaning) = match thing.kind() {
        ThingKind::Key => (Symbol::Key, DISTINCT[0], "a", "key", "Key"),
        ThingKind::Door if thing.key().is_some() => {
            (Symbol::Door, DISTINCT[0], "A", "door", "Door, with its key's letter")
        }
        ThingKind::Door => {
            (Symbol::Door, Colour::MUTED, "1", "door", "Door, with its button's number")
        }
        ThingKind::Button => (Symbol::Button, Colour::MUTED, "1", "button", "Button"),
        ThingKind::Treasure => (Symbol::Treasure, TREASURE, "", "treasure", "Treasure"),
        ThingKind::Exit => (Symbol::Exit, EXIT, "", "exit", "Exit"),
        ThingKind::Teleporter => (Symbol::Teleporter, PASSAGE, "1", "teleporter", "Teleporter"),
        ThingKind::OneWay => (Symbol::OneWay, Colour::MUTED, "", "one-way floor", "One-way floor"),
        kind => (Symbol::Button, Colour::MUTED, "", kind.name(), kind.name()),
    };
    // The character that stands for a treasure or an exit in a text level adds nothing.
    let is_named =
        thing.what().chars().any(char::is_alphanumeric) && !thing.what().eq_ignore_ascii_case(noun);
    let mut name = if is_named { format!("{noun} {}", thing.what()) } else { noun.into() };
    let (mut marker, mut sample) =
        (Marker::new(symbol, colour, thing.at()), Marker::sample(symbol, colour));
    match (thing.kind(), level.tile(level.cell(thing.at())).ground, thing.key()) {
        (ThingKind::OneWay, Ground::OneWay(way), _) => {
            name += &format!(", to the {way}");
            (marker, sample) = (marker.heading(way).minor(true), sample.heading(Heading::E));
        }
        (ThingKind::Door, _, Some(key)) => name += &format!(" for {}", key_called(key)),
        _ => {}
    }
    (marker.name(name), sample.label(label), meaning)
}
