//! The racetrack problem: a square board with a route from corner to corner.

mod generate;
mod mistakes;
mod model;

use std::time::Duration;

use gridwright::judge::Problem;

use super::board::{Board, OPEN, STEPS, WALL};
use super::{Case, Edit, Model, Outcome, Size, Trace, joined};
use crate::process::{Limits, MEGABYTE};
use crate::rng::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Racetrack(Board);

impl Racetrack {
    fn has_route(&self) -> bool {
        let mut unseen = self.0.clone();
        let mut stack = vec![0];
        while let Some(cell) = stack.pop() {
            unseen.cells[cell] = WALL;
            stack.extend(STEPS.iter().filter_map(|&step| unseen.moved_to_open(cell, step)));
        }
        unseen.cells[unseen.last()] == WALL
    }
}

impl Case for Racetrack {
    const PROBLEM: Problem = Problem::Racetrack;
    const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MEGABYTE };
    const IS_FUNCTION: bool = true;
    const MAX_SIDE: usize = 25;
    const KILLERS: &str = include_str!("killers.txt");

    type Rules = model::Rules;

    fn models() -> Vec<Model<Self::Rules>> {
        mistakes::models()
    }

    fn play(&self, rules: &Self::Rules) -> Outcome {
        model::play(&self.0, rules)
    }

    fn trace(&self, rules: &Self::Rules) -> Option<Trace> {
        model::trace(&self.0, rules)
    }

    fn text(&self) -> String {
        format!("[{}]\n", joined(self.0.rows().map(|row| format!("[{}]", joined(row, ","))), ","))
    }

    fn parse(text: &str) -> Option<Self> {
        let rows: Vec<Vec<u8>> = serde_json::from_str(text).ok()?;
        Board::from_cells(rows.first()?.len(), rows.len(), rows.concat()).map(Self)
    }

    /// A route always exists, so every search has its own way to say that it found none.
    fn read_answer(word: &str) -> Option<i64> {
        let cost = word.parse().ok().filter(|cost| (1..999_999).contains(cost));
        Some(cost.unwrap_or(model::Rules::default().infinity))
    }

    fn is_legal(&self) -> bool {
        let Board { width, height, .. } = self.0;
        width == height
            && (3..=Self::MAX_SIDE).contains(&width)
            && self.0.ends_are_open()
            && self.has_route()
    }

    fn size(&self) -> Size {
        Size { cells: self.0.cells.len(), clutter: self.0.count(WALL) }
    }

    fn edits(&self) -> Vec<Edit<Self>> {
        let mut edits: Vec<Edit<Self>> = Vec::new();
        for area in self.0.squares() {
            edits.push(Box::new(move |case| Self(case.0.without(&area))));
        }
        for area in self.0.blocks() {
            edits.push(Box::new(move |case| Self(case.0.filled(&area, OPEN))));
        }
        edits
    }

    fn random(rng: &mut Rng, side: usize) -> Self {
        generate::random(rng, side)
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        Self(match rng.below(12) {
            0 => self.0.transposed(),
            1 => self.0.half_turned(),
            2 => self.0.stretched(rng, true, true),
            _ => self.0.flipped(rng),
        })
    }

    fn edges(rng: &mut Rng) -> Vec<(String, Self)> {
        generate::edges(rng)
    }

    #[cfg(test)]
    fn bred(rng: &mut Rng) -> Vec<Self> {
        let tied = generate::most_ties(rng);
        vec![tied, generate::zigzag()]
    }
}
