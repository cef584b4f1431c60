//! Plates, switches, gates and exits, as a walk turns them on and off.
//!
//! Each has a marker for either state, and those of one circuit follow one toggle of the timeline.

use std::collections::BTreeMap;

use super::matching::Matching;
use super::things::name_of;
use crate::level::{Change, Circuit, Level, Sets, Thing, ThingKind};
use crate::render::results::palette::{DISTINCT, EXIT};
use crate::render::scene::{Marker, Panel, Scene, Shown, Swatch, Symbol};

const MOST_IN_LEGEND: usize = 10;

/// `changes` are by frame, and step 0 is at `first_frame`.
pub(super) fn draw(
    level: &Level,
    (things, matching): (&[Thing], &Matching),
    (changes, first_frame): (&[(u32, Change)], u32),
    panel: &mut Panel,
    scene: &mut Scene,
) {
    let mut circuits = BTreeMap::<_, (Vec<&Thing>, Vec<u32>)>::new();
    for thing in things {
        if let Some(circuit) = level.circuit_of(thing) {
            circuits.entry(circuit).or_default().0.push(thing);
        }
    }
    for &(frame, change) in changes {
        let Change::Flips(circuit) = change else { continue };
        let Some((things, flips)) = circuits.get_mut(&circuit) else { continue };
        // What is on at the start is so while the spheres are shown too.
        flips.push(if frame == first_frame { 0 } else { frame });
        if frame > first_frame {
            panel.timeline.add_event(frame, event(circuit, things, flips.len() % 2 == 1));
        }
    }

    let mut legend = BTreeMap::new();
    for (&circuit, (things, flips)) in &circuits {
        let (toggle, group) = (panel.timeline.toggles.len(), matching.group_in(circuit));
        let occurs = |&is_on: &bool| if is_on { !flips.is_empty() } else { flips != &[0] };
        for (thing, is_on) in things
            .iter()
            .flat_map(|it| [false, true].into_iter().filter(occurs).map(move |on| (it, on)))
        {
            let (symbol, meaning) = look(thing.kind(), is_on);
            let (mark, name) = describe(level, thing, circuit, is_on);
            let mut marker = Marker::new(symbol, EXIT, thing.at()).name(name);
            marker.shown = Shown::While(toggle, is_on);
            let is_exit = thing.kind() == ThingKind::Exit;
            marker.groups = group.map_or(Vec::new(), |group| group.ids.clone());
            if let Some(group) = group.filter(|_| !is_exit) {
                (marker.colour, marker.label) = (group.colour, format!("{}{mark}", group.label));
            }
            legend.insert(symbol, (if is_exit { EXIT } else { DISTINCT[0] }, meaning));
            let cells = level.cells_of(thing).into_iter();
            panel.markers.extend(cells.map(|at| Marker { at: at.into(), ..marker.clone() }));
        }
        if let (Circuit::Exits(_), Some(group)) = (circuit, group) {
            let tag =
                |it: &&Thing| Marker::new(Symbol::Tag, group.colour, it.at()).label(&group.label);
            panel.markers.extend(things.iter().map(tag));
        }
        panel.timeline.toggles.push(flips.clone());
    }
    for (symbol, (colour, meaning)) in legend {
        scene.explain(Swatch::Marker(Marker::sample(symbol, colour)), meaning);
    }
    explain_labels(circuits.into_keys(), matching, scene);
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
    let (mark, verb) = match sets.map(|(_, sets)| sets) {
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
    (mark, name)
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
        Some((Swatch::Label(group.colour, group.label.clone()), meaning))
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
