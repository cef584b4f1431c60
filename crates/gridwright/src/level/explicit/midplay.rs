//! Whether the states along a given play can still win.

#![cfg(all(feature = "render", feature = "schema"))]

use super::graph::Graph;
use super::play::Play;
use super::{Search, games};
use crate::level::budget::{Budgeted, Limits};
use crate::level::game::Move;
use crate::level::playthrough::Bounds;
use crate::level::{Level, Report, Thing};

/// Narrows `bounds` to the first of `moves` after which the goal cannot be met.
pub(in crate::level) fn narrow(
    level: &Level,
    things: &[Thing],
    survey: &Report,
    limits: &Limits,
    moves: &[Move],
    bounds: &mut Bounds,
) -> Budgeted<()> {
    let ((game, bare), budget) = (games(level, &survey.terms, survey), limits.budget());
    let search = Search::new(&game, bare.as_ref(), things, &budget)?;
    bounds.narrow(moves.len(), |count| {
        let state = Play::new(&game, &moves[..count], &[]).end;
        if let Some(puzzle) = search.as_puzzle(&state) {
            return Ok(puzzle.solve(&search.limits)?.is_some());
        }
        let (fate, budget) = (|world: &_, at| search.fate(world, at), search.limits.budget());
        Graph::new(&game, &state, &fate, &budget)?.find_win(&search.guide)
    })
}
