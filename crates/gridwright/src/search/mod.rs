//! Queues, scratch memory and vector kernels.

mod answer;
mod components;
pub(crate) mod cores;
pub(crate) mod dead_ends;
mod ends;
pub(crate) mod jump_points;
mod labels;
pub(crate) mod lockstep;
mod memory;
mod once;
pub(crate) mod parallel;
pub(crate) mod payback;
pub(crate) mod tiles;
mod two_turns;
mod vector;

pub(crate) use answer::Answer;
pub(crate) use components::Components;
pub(crate) use ends::{Direction, EndTurns, Ends, FORBIDDEN};
pub(crate) use labels::{Budget, Label, LabelId, Labels, Ranking, Spent};
pub(crate) use memory::{push_or_refuse, require_room, reserve_or_refuse, resize_or_refuse};
pub(crate) use once::get_or_make;
pub(crate) use parallel::{Workers, count_threads};
pub(crate) use two_turns::two_turn_route;
pub(crate) use vector::{Cost, Square, Width, widely};

/// How each changes `x` and `y`.
pub(crate) const KNIGHT_JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];
