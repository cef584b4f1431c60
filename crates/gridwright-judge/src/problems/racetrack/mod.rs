//! The racetrack problem: a square board with a route from corner to corner.

mod generate;
mod mistakes;
mod model;
#[cfg(test)]
mod tests;

use gridwright::judge::Problem;

use super::board::{Board, OPEN, WALL};
use super::{Case, Edit, Size, edits, joined};
use crate::process::Limits;

#[derive(Clone, Debug, PartialEq)]
pub struct Racetrack(Board);

impl Case for Racetrack {
    const PROBLEM: Problem = Problem::Racetrack;
    const LIMITS: Limits = Limits::new(2, 256);
    const IS_FUNCTION: bool = true;

    fn text(&self) -> String {
        format!("[{}]\n", joined(self.0.rows().map(|row| format!("[{}]", joined(row, ","))), ","))
    }

    fn parse(text: &str) -> Option<Self> {
        let rows: Vec<Vec<u8>> = serde_json::from_str(text).ok()?;
        Board::from_cells(rows.first()?.len(), rows.len(), rows.concat()).map(Self)
    }

    fn size(&self) -> Size {
        Size { cells: self.0.cells.len(), clutter: self.0.count(WALL) }
    }

    fn edits(&self) -> impl Iterator<Item = Edit<Self>> {
        let cuts = edits(self.0.squares(), |Self(board), area| *board = board.without(area));
        cuts.chain(edits(self.0.blocks(), |Self(board), area| board.fill(area, OPEN)))
    }
}
