//! Plates, switches, gates and exits, as a walk turns them on and off.
//!
//! Each has a marker for either state, and those of one circuit follow one toggle of the timeline.

use std::collections::BTreeMap;

use super::matching::Matching;
use super::mechanics::Replay;
use super::things::name_of;
use crate::level::{Change, Circuit, Level, Sets, Thing, ThingKind};
use crate::render::results::palette::EXIT;
use crate::render::scene::{Colour, Marker, Panel, Scene, Shown, Swatch, Symbol};
use crate::wording::on_one_line;

const MOST_IN_LEGEND: usize = 10;

/// The things of one circuit, and the frames at which it flips.
#[derive(Default)]
struct Members<'a> {
    things: Vec<&'a Thing>,
    flips: Vec<u32>,
}

/// Returns an event for each flip.
pub(super) fn draw(replay: &Replay, panel: &mut Panel, scene: &mut Scene) -> Vec<(u32, String)> {
    let (mut circuits, mut events) = (BTreeMap::<_, Members>::new(), Vec::new());
    for thing in replay.things {
        if let Some(circuit) = replay.level.circuit_of(thing) {
            circuits.entry(circuit).or_default().things.push(thing);
        }
    }
    for &(frame, change) in &replay.changes {
        let Change::Flips(circuit) = change else { continue };
        let Some(Members { things, flips }) = circuits.get_mut(&circuit) else { continue };
        // What is on at the start is so while the spheres are shown too.
        flips.push(if frame == replay.first_frame { 0 } else { frame });
        if frame > replay.first_frame {
            events.push((frame, event(circuit, things, flips.len() % 2 == 1)));
        }
    }
    explain_labels(circuits.keys().copied(), &replay.matching, scene);
    for (circuit, members) in circuits {
        mark(replay, circuit, members, panel, scene);
    }
    events
}

fn mark(replay: &Replay, circuit: Circuit, members: Members, panel: &mut Panel, scene: &mut Scene) {
    let Members { things, flips } = members;
    let (toggle, group) = (panel.timeline.toggles.len(), replay.matching.group_in(circuit));
    // An exit keeps its own look, and gets a tag for its condition.
    let is_exit = matches!(circuit, Circuit::Exits(_));
    let states = [(flips != [0]).then_some(false), (!flips.is_empty()).then_some(true)];
    for is_on in states.into_iter().flatten() {
        let (symbol, meaning) = look(things[0].kind(), is_on);
        let sample = match is_exit {
            true => Marker::sample(symbol, EXIT),
            false => Marker::sample(symbol, Colour::MUTED).label(1),
        };
        for thing in &things {
            let (sign, name) = describe(replay.level, thing, circuit, is_on);
            let mut marker = sample.clone().name(name).shown(Shown::While(toggle, is_on));
            marker.groups = group.map_or(Vec::new(), |group| group.ids.clone());
            if let Some(group) = group.filter(|_| !is_exit) {
                (marker.colour, marker.label) = (group.colour, format!("{}{sign}", group.label));
            }
            let cells = replay.level.cells_of(thing).into_iter();
            panel.markers.extend(cells.map(|at| Marker { at: at.into(), ..marker.clone() }));
        }
        scene.explain(Swatch::Marker(sample), meaning);
    }
    if let Some(group) = group.filter(|_| is_exit) {
        let tag = |it: &Thing| Marker::new(Symbol::Tag, group.colour, it.at()).label(&group.label);
        panel.markers.extend(things.into_iter().map(tag));
    }
    panel.timeline.toggles.push(flips);
}

/// A symbol, and its line in the legend.
fn look(kind: ThingKind, is_on: bool) -> (Symbol, &'static str) {
    match (kind, is_on) {
        (ThingKind::Plate, false) => (Symbol::PlateUp, "Plate"),
        (ThingKind::Plate, true) => (Symbol::PlateDown, "Plate, with its signal on"),
        (ThingKind::Switch, false) => (Symbol::SwitchOff, "Switch"),
        (ThingKind::Switch, true) => (Symbol::SwitchOn, "Switch, with its signal on"),
        (ThingKind::Gate, false) => (Symbol::ShutGate, "Shut gate"),
        (ThingKind::Gate, true) => (Symbol::OpenGate, "Open gate"),
        (_, false) => (Symbol::ShutExit, "Shut exit"),
        (_, true) => (Symbol::Exit, "Exit"),
    }
}

/// What follows a thing's label, and what the page says of it.
fn describe(level: &Level, thing: &Thing, circuit: Circuit, is_on: bool) -> (&'static str, String) {
    let name = name_of(thing, thing.kind().name());
    let (state, passage) = if is_on { ("on", "open") } else { ("off", "shut") };
    let sets =
        level.switch_at(level.cell(thing.at())).filter(|_| thing.kind() == ThingKind::Switch);
    let (sign, verb) = match sets.map(|(_, sets)| sets) {
        Some(Sets::On) => ("+", "turns on"),
        Some(Sets::Off) => ("–", "turns off"),
        Some(Sets::Toggle) => ("", "toggles"),
        None => ("", "holds"),
    };
    let name = match circuit {
        Circuit::Signal(signal) => format!("{name}: {verb} “{signal}”, which is {state}"),
        Circuit::Gates(when) | Circuit::Exits(Some(when)) => {
            format!("{name}, {passage}: needs {when}")
        }
        Circuit::Exits(None) if is_on => name,
        Circuit::Exits(None) => format!("{name}, shut: needs every treasure"),
    };
    (sign, name)
}

fn event(circuit: Circuit, things: &[&Thing], is_on: bool) -> String {
    let (noun, verb) = (things[0].kind().name(), if is_on { "open" } else { "shut" });
    match (circuit, things) {
        (Circuit::Signal(name), _) => {
            format!("“{name}” goes {}.", if is_on { "on" } else { "off" })
        }
        (_, [only]) => format!("The {noun} at {} {verb}s.", only.at()),
        _ => format!("{} {noun}s {verb}.", things.len()),
    }
}

/// A still picture has no other way to give the names of signals, and conditions.
fn explain_labels<'a>(
    circuits: impl Iterator<Item = Circuit<'a>>,
    matching: &Matching,
    scene: &mut Scene,
) {
    let line = |circuit| {
        let meaning = match circuit {
            Circuit::Signal(name) => format!("Signal “{name}”"),
            Circuit::Gates(when) | Circuit::Exits(Some(when)) if !matching.is_name(when) => {
                format!("Needs {when}")
            }
            _ => return None,
        };
        let group = matching.group_in(circuit)?;
        Some((Swatch::Label(group.colour, group.label.clone()), on_one_line(&meaning)))
    };
    let lines = Vec::from_iter(circuits.filter_map(line));
    if lines.len() > MOST_IN_LEGEND {
        scene.note(format!(
            "The legend names {MOST_IN_LEGEND} of {} signals and conditions.",
            lines.len()
        ));
    }
    lines
        .into_iter()
        .take(MOST_IN_LEGEND)
        .for_each(|(swatch, meaning)| scene.explain(swatch, meaning));
}
