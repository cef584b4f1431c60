//! The keys problem: the treasures in the spheres of a level that is entered from outside.

#[cfg(feature = "render")]
mod picture;

use std::collections::BTreeMap;
use std::fmt::Write;

use super::reader::quoted;
use super::{Question, Reader};
use crate::grid::checked_area;
use crate::level::{Letters, Level, Settings, Thing, ThingKind};
use crate::{Interrupt, Result};

/// How many places a line of the explanation lists.
const LISTED: usize = 6;

/// The cases of one input.
pub(super) struct Buildings(Vec<Level>);

pub(super) fn read(mut reader: Reader<'_>) -> Result<Buildings> {
    let [count] = reader.numbers("the number of cases")?;
    reader.limit("the number of cases", count, 1..=100)?;
    let cases = (1..=count).map(|case| read_case(&mut reader, case)).collect::<Result<_>>()?;
    reader.finish(format_args!("the first line says that the number of cases is {count}"))?;
    Ok(Buildings(cases))
}

fn read_case(reader: &mut Reader<'_>, case: u64) -> Result<Level> {
    let [height, width] = reader.numbers(format_args!("the height and width of case {case}"))?;
    reader.limit("the height", height, 2..=100)?;
    reader.limit("the width", width, 2..=100)?;
    let area = checked_area(width, height).map_err(|error| error.at_line(reader.line_number()))?;
    let mut letters = Letters::with_capacity(area.min(reader.rest().len()));
    for number in 1..=height {
        let row = reader.line(format_args!("row {number} of the {height} in case {case}"))?;
        if row.len() as u64 == width && letters.push_plain_row(row.as_bytes()) {
            continue;
        }
        let cells = read_spaced_row(reader, row, &mut letters)?;
        if cells != width {
            return Err(reader.error(format!(
                "row {number} of case {case} has {cells} cells, but its width is {width}"
            )));
        }
    }
    let holding = vec![read_held_keys(reader, case)?];
    Ok(letters.finish(width as u32, Settings { holding, ..Settings::default() }))
}

/// Adds a row that may have spaces between its cells, and counts them.
fn read_spaced_row(reader: &Reader<'_>, row: &str, letters: &mut Letters) -> Result<u64> {
    let mut cells = 0;
    for (offset, cell) in row.char_indices().filter(|(_, cell)| !cell.is_whitespace()) {
        if !letters.push_plain_row(cell.encode_utf8(&mut [0; 4]).as_bytes()) {
            let hint = match cell {
                '0'..='9' => "is a row missing, or the height too large?",
                _ => "a row holds . * $ and the letters a to z and A to Z",
            };
            return Err(reader.error_at(offset, format!("{cell:?} is not a cell; {hint}")));
        }
        cells += 1;
    }
    Ok(cells)
}

fn read_held_keys(reader: &mut Reader<'_>, case: u64) -> Result<String> {
    let line = reader.line(format_args!("the keys held in case {case}, or 0 for none"))?;
    let mut held = String::new();
    if line == "0" {
        return Ok(held);
    }
    for (offset, key) in line.char_indices().filter(|&(_, key)| !key.is_whitespace() && key != ',')
    {
        let fault = match key {
            'a'..='z' if !held.contains(key) => {
                held.push(key);
                continue;
            }
            'a'..='z' if !reader.is_strict() => continue,
            'a'..='z' => {
                format!("key {key} is held twice, but the statement's held keys are distinct")
            }
            _ => format!(
                "expected the keys held in case {case}, as small letters or 0 for none, but found {}",
                quoted(line)
            ),
        };
        return Err(reader.error_at(offset, fault));
    }
    Ok(held)
}

impl Question for Buildings {
    fn answer(&self, interrupt: &Interrupt) -> Result<String> {
        let line = |level: &Level| Ok(format!("{}\n", level.treasures_in_spheres(interrupt)?));
        self.0.iter().map(line).collect()
    }

    fn explain(&self, interrupt: &Interrupt) -> Result<String> {
        let mut text = String::new();
        for (case, level) in (1..).zip(&self.0) {
            let spheres = level.spheres(interrupt)?;
            let mut rounds: BTreeMap<usize, Vec<Thing>> = BTreeMap::new();
            let mut unreached = Vec::new();
            for thing in level.things() {
                match spheres.of_thing(&thing) {
                    Some(sphere) => rounds.entry(sphere).or_default().push(thing),
                    None => unreached.push(thing),
                }
            }
            let documents = |things: &[Thing]| of_kind(things, ThingKind::Treasure).count();
            let found: usize = rounds.values().map(|things| documents(things)).sum();
            let total = found + documents(&unreached);
            let _ = writeln!(text, "Case {case}: {found} of {total} documents are within reach.");
            for (round, things) in &rounds {
                let _ = writeln!(text, "  Round {}: {}.", round + 1, describe(things));
            }
            if !unreached.is_empty() {
                let _ = writeln!(text, "  Never: {}.", describe(&unreached));
            }
        }
        Ok(text)
    }
}

fn of_kind(things: &[Thing], kind: ThingKind) -> impl Iterator<Item = &Thing> + Clone {
    things.iter().filter(move |thing| thing.kind() == kind)
}

/// Such as "opens A at 3,2; finds b at 1,1, c at 4,1; takes $ at 0,2".
fn describe(things: &[Thing]) -> String {
    let verbs =
        [(ThingKind::Door, "opens"), (ThingKind::Key, "finds"), (ThingKind::Treasure, "takes")];
    let clauses = verbs.into_iter().filter_map(|(kind, verb)| {
        let things = of_kind(things, kind);
        let place = |thing: &Thing| format!("{} at {}", thing.what(), thing.at());
        let places = things.clone().take(LISTED).map(place).collect::<Vec<_>>().join(", ");
        match things.count() {
            0 => None,
            1..=LISTED => Some(format!("{verb} {places}")),
            count => Some(format!("{verb} {places} and {} more", count - LISTED)),
        }
    });
    clauses.collect::<Vec<_>>().join("; ")
}
