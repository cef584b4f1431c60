//! The monkey problem: a board, and a budget of knight jumps.

mod generate;
mod mistakes;
mod model;
#[cfg(test)]
mod tests;

use gridwright::judge::Problem;

use super::board::{Board, OPEN, WALL};
use super::{Case, Edit, Size, edits, joined, numbers};
use crate::process::Limits;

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
}

impl Case for Monkey {
    const PROBLEM: Problem = Problem::Monkey;
    const LIMITS: Limits = Limits::new(2, 256);

    fn text(&self) -> String {
        let rows = joined(self.board.rows().map(|row| joined(row, " ")), "\n");
        format!("{}\n{} {}\n{rows}\n", self.jumps, self.board.width, self.board.height)
    }

    fn parse(text: &str) -> Option<Self> {
        let [jumps, width, height, ref cells @ ..] = numbers(text)?[..] else { return None };
        let cells = cells.iter().map(|&cell| u8::from(cell != 0)).collect();
        Some(Self { jumps, board: Board::from_cells(width, height, cells)? })
    }

    fn size(&self) -> Size {
        Size { cells: self.board.cells.len(), clutter: self.jumps + self.board.count(WALL) }
    }

    fn edits(&self) -> impl Iterator<Item = Edit<Self>> {
        let fewer_jumps = [0, 1, self.jumps / 2, self.jumps.saturating_sub(1)];
        edits(self.board.bands(), |it: &mut Self, band| it.board = it.board.without(band))
            .chain(edits(fewer_jumps, |it: &mut Self, &jumps| it.jumps = jumps))
            .chain(edits(self.board.blocks(), |it: &mut Self, area| it.board.fill(area, OPEN)))
    }
}
