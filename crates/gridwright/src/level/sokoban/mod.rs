//! A fast solver for plain Sokoban: walls, floor, blocks and targets.
//!
//! A state is two bitboards, the blocks and the region that the player can walk in, and a move is one
//! push. [`search`] finds a play that wins, and [`witness`] one that loses. Both only prune what is
//! proved useless, so their failures are proofs too.

mod board;
mod cells;
mod deadlocks;
mod graph;
mod matching;
mod queue;
mod search;
mod states;
mod witness;

use super::budget::{Budgeted, Limits};
use crate::Heading;
use board::Board;
use search::Stages;

/// Cells are numbered row by row, in a rectangle that needs no wall round it.
pub(super) struct Puzzle {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) floor: Vec<usize>,
    pub(super) blocks: Vec<usize>,
    pub(super) targets: Vec<usize>,
    pub(super) player: usize,
}

/// A play whose last step loses the goal.
pub(super) struct Mistake {
    pub(super) steps: Vec<Heading>,
    /// The places in `steps` of the pushes that no play is known to undo.
    pub(super) choices: Vec<usize>,
    pub(super) is_shortest: bool,
}

/// A puzzle that can be won, whatever the size of its bitboards.
pub(super) trait Solved {
    /// Of a play that wins.
    fn steps(&self) -> Vec<Heading>;

    /// None if the puzzle is safe.
    fn find_mistake(&self, limits: &Limits) -> Budgeted<Option<Mistake>>;
}

impl Puzzle {
    pub(super) const MAX_CELLS: usize = 1024;
    /// A step up or down is a shift by less than a word.
    pub(super) const MAX_WIDTH: usize = 63;

    /// None if no play wins.
    pub(super) fn solve(&self, limits: &Limits) -> Budgeted<Option<Box<dyn Solved>>> {
        match (self.width * self.height).div_ceil(64) {
            1 => self.solve_in::<1>(limits),
            2 => self.solve_in::<2>(limits),
            3..=4 => self.solve_in::<4>(limits),
            5..=8 => self.solve_in::<8>(limits),
            _ => self.solve_in::<{ Self::MAX_CELLS / 64 }>(limits),
        }
    }

    fn solve_in<const N: usize>(&self, limits: &Limits) -> Budgeted<Option<Box<dyn Solved>>> {
        let board = Board::<N>::new(self);
        let stages = search::solve(&board, board.start, &limits.budget())?;
        Ok(stages.map(|stages| Box::new(Solution { board, stages }) as _))
    }
}

struct Solution<const N: usize> {
    board: Board<N>,
    stages: Stages<N>,
}

impl<const N: usize> Solved for Solution<N> {
    fn steps(&self) -> Vec<Heading> {
        self.board.steps(&self.stages).0
    }

    fn find_mistake(&self, limits: &Limits) -> Budgeted<Option<Mistake>> {
        witness::find(&self.board, &self.stages, limits)
    }
}
