//! The keys problem: several buildings, each with the keys held on arrival.

mod generate;
mod mistakes;
mod model;

use std::time::Duration;

use gridwright::judge::Problem;

use super::board::{Board, halvings, spans};
use super::{Case, Edit, Model, Outcome, Size, Trace, joined};
use crate::process::{Limits, MEGABYTE};
use crate::rng::Rng;

const MOST_BUILDINGS: usize = 100;
const FLOOR: u8 = b'.';
const WALL: u8 = b'*';
const DOCUMENT: u8 = b'$';

#[derive(Clone, Debug, PartialEq)]
pub struct Keys(Vec<Building>);

#[derive(Clone, Debug, PartialEq)]
struct Building {
    plan: Board,
    held: Vec<u8>,
}

impl Building {
    fn on(&self, plan: Board) -> Self {
        Self { plan, held: self.held.clone() }
    }

    fn text(&self) -> String {
        let rows = joined(self.plan.rows().map(String::from_utf8_lossy), "\n");
        let held =
            if self.held.is_empty() { "0".into() } else { String::from_utf8_lossy(&self.held) };
        format!("{} {}\n{rows}\n{held}\n", self.plan.height, self.plan.width)
    }

    fn edits(&self) -> Vec<Edit<Self>> {
        let mut edits: Vec<Edit<Self>> = Vec::new();
        for band in self.plan.bands() {
            edits.push(Box::new(move |it| it.on(it.plan.without(&band))));
        }
        edits.push(Box::new(|it| Self { plan: it.plan.clone(), held: Vec::new() }));
        for index in 0..self.held.len() {
            let others = [&self.held[..index], &self.held[index + 1..]].concat();
            edits.push(Box::new(move |it| Self { plan: it.plan.clone(), held: others.clone() }));
        }
        for area in self.plan.blocks() {
            for value in [WALL, FLOOR] {
                let area = area.clone();
                edits.push(Box::new(move |it| it.on(it.plan.filled(&area, value))));
            }
        }
        edits
    }
}

impl Keys {
    fn with(&self, index: usize, building: Building) -> Self {
        let mut buildings = self.0.clone();
        buildings[index] = building;
        Self(buildings)
    }

    fn symbols(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flat_map(|it| it.plan.cells.iter().chain(&it.held)).copied()
    }

    /// With two letters exchanged, on keys and doors alike.
    fn swapped(&self, one: u8, other: u8) -> Self {
        let mut swapped = self.clone();
        for building in &mut swapped.0 {
            for symbol in building.plan.cells.iter_mut().chain(&mut building.held) {
                if [one, other].contains(&symbol.to_ascii_lowercase()) {
                    *symbol ^= one ^ other;
                }
            }
        }
        swapped
    }
}

impl Case for Keys {
    const PROBLEM: Problem = Problem::Keys;
    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 256 * MEGABYTE };
    const MAX_SIDE: usize = 100;
    const KILLERS: &str = include_str!("killers.txt");

    type Rules = model::Rules;

    fn models() -> Vec<Model<Self::Rules>> {
        mistakes::models()
    }

    fn play(&self, rules: &Self::Rules) -> Outcome {
        model::play(self, rules)
    }

    fn trace(&self, rules: &Self::Rules) -> Option<Trace> {
        model::trace(self, rules)
    }

    fn text(&self) -> String {
        format!("{}\n{}", self.0.len(), joined(self.0.iter().map(Building::text), ""))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let buildings = (0..words.next()?.parse::<usize>().ok()?).map(|_| {
            let (height, width) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            let cells = words.by_ref().take(height).flat_map(str::bytes).collect();
            let plan = Board::from_cells(width, height, cells)?;
            Some(Building {
                plan,
                held: words.next()?.bytes().filter(u8::is_ascii_lowercase).collect(),
            })
        });
        buildings.collect::<Option<_>>().map(Self)
    }

    fn is_legal(&self) -> bool {
        let fits = |side| (2..=Self::MAX_SIDE).contains(&side);
        (1..=MOST_BUILDINGS).contains(&self.0.len())
            && self.0.iter().all(|it| fits(it.plan.width) && fits(it.plan.height))
    }

    fn size(&self) -> Size {
        let clutter = self.symbols().map(|symbol| match symbol {
            WALL => 0,
            FLOOR => 1,
            DOCUMENT => 2,
            letter => 3 + usize::from(letter.to_ascii_lowercase() - b'a'),
        });
        Size { cells: self.0.iter().map(|it| it.plan.cells.len()).sum(), clutter: clutter.sum() }
    }

    fn edits(&self) -> Vec<Edit<Self>> {
        let mut edits: Vec<Edit<Self>> = Vec::new();
        let count = self.0.len();
        for gone in halvings(count).flat_map(|length| spans(count, length)) {
            edits.push(Box::new(move |it| Self([&it.0[..gone.start], &it.0[gone.end..]].concat())));
        }
        // With many buildings, dropping some comes first.
        for (index, building) in self.0.iter().enumerate().take(4) {
            for edit in building.edits() {
                edits.push(Box::new(move |it| it.with(index, edit(&it.0[index]))));
            }
        }
        let is_used = |letter: &u8| self.symbols().any(|it| it.eq_ignore_ascii_case(letter));
        let (used, unused): (Vec<u8>, Vec<u8>) = (b'a'..=b'z').partition(is_used);
        for (one, other) in used.into_iter().rev().zip(unused) {
            edits.push(Box::new(move |it| it.swapped(one, other)));
        }
        edits
    }

    fn random(rng: &mut Rng, side: usize) -> Self {
        generate::random(rng, side)
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        generate::mutated(self, rng)
    }

    fn edges(rng: &mut Rng) -> Vec<(String, Self)> {
        generate::edges(rng)
    }

    #[cfg(test)]
    fn bred(_: &mut Rng) -> Vec<Self> {
        vec![generate::each_letter(b"az"), generate::long_chain(), generate::littered_with_keys(1)]
    }
}
