//! The plain twin: Dijkstra over every state that the rules name, in exact integers.
//!
//! It shares nothing with the library, and reads as the rules are written. Weights, factors and
//! costs are given in hundredths. A heading is an index into [`MOVES`].

mod board;
mod body;
mod geometry;
mod graph;
mod law;
mod mover;
mod trip;

pub use board::{Board, Tile};
pub use body::{Body, Outline};
pub use graph::{Edge, Graph, Scores};
pub use law::{Law, Score, real};
pub use mover::{Gait, Mover, State};
pub use trip::{Errand, squared_distance};

pub type Cell = (i32, i32);

/// Clockwise from north.
pub const MOVES: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

pub fn plus(cell: Cell, by: Cell) -> Cell {
    (cell.0 + by.0, cell.1 + by.1)
}
