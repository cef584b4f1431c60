//! The monkey problem: a board, and a budget of knight jumps.

mod generate;
mod mistakes;
mod model;

use std::time::Duration;

use gridwright::judge::Problem;

use super::board::{Board, OPEN, WALL};
use super::{Case, Edit, Model, Outcome, Size, Trace, joined, numbers};
use crate::process::{Limits, MEGABYTE};
use crate::rng::Rng;

const MOST_JUMPS: usize = 30;
const JUMPS: [(isize, isize); 8] =
    [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];

#[derive(Clone, Debug, PartialEq)]
pub struct Monkey {
    jumps: usize,
    board: Board,
}

impl Monkey {
    fn on(&self, board: Board) -> Self {
        Self { jumps: self.jumps, board }
    }

    fn with(&self, jumps: usize) -> Self {
        Self { jumps, board: self.board.clone() }
    }
}

impl Case for Monkey {
    const PROBLEM: Problem = Problem::Monkey;
    const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MEGABYTE };
    const MAX_SIDE: usize = 200;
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
        let rows = joined(self.board.rows().map(|row| joined(row, " ")), "\n");
        format!("{}\n{} {}\n{rows}\n", self.jumps, self.board.width, self.board.height)
    }

    fn parse(text: &str) -> Option<Self> {
        let [jumps, width, height, ref cells @ ..] = numbers(text)?[..] else { return None };
        let cells = cells.iter().map(|&cell| u8::from(cell != 0)).collect();
        Some(Self { jumps, board: Board::from_cells(width, height, cells)? })
    }

    fn is_legal(&self) -> bool {
        self.jumps <= MOST_JUMPS
            && self.board.width.max(self.board.height) <= Self::MAX_SIDE
            && self.board.ends_are_open()
    }

    fn size(&self) -> Size {
        Size { cells: self.board.cells.len(), clutter: self.jumps + self.board.count(WALL) }
    }

    fn edits(&self) -> Vec<Edit<Self>> {
        let mut edits: Vec<Edit<Self>> = Vec::new();
        for band in self.board.bands() {
            edits.push(Box::new(move |case| case.on(case.board.without(&band))));
        }
        for jumps in [0, 1, self.jumps / 2, self.jumps.saturating_sub(1)] {
            edits.push(Box::new(move |case| case.with(jumps)));
        }
        for area in self.board.blocks() {
            edits.push(Box::new(move |case| case.on(case.board.filled(&area, OPEN))));
        }
        edits
    }

    fn random(rng: &mut Rng, side: usize) -> Self {
        generate::random(rng, side)
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        match rng.below(12) {
            0 => self.on(self.board.transposed()),
            1 => self.on(self.board.half_turned()),
            2 => self.on(self.board.stretched(rng, true, false)),
            3 => self.on(self.board.stretched(rng, false, true)),
            4 => self.with(self.jumps + 1),
            5 => self.with(self.jumps.saturating_sub(1)),
            _ => self.on(self.board.flipped(rng)),
        }
    }

    fn edges(_: &mut Rng) -> Vec<(String, Self)> {
        generate::edges()
    }

    fn heaviest() -> Vec<(String, Self)> {
        let sealed = generate::sealed_goal(Self::MAX_SIDE, MOST_JUMPS);
        let open = sealed.on(Board::maze(Self::MAX_SIDE, Self::MAX_SIDE, |_, _| false));
        vec![("all-jumps-largest".into(), open), ("every-state-largest".into(), sealed)]
    }

    #[cfg(test)]
    fn bred(_: &mut Rng) -> Vec<Self> {
        vec![generate::stepping_stones(MOST_JUMPS, MOST_JUMPS), generate::sealed_goal(24, 2)]
    }
}
