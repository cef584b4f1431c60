//! Looks for the fewest choices that lose the goal. A *choice* is a push that no play undoes.
//!
//! The graph is judged each time that it has doubled. One choice is the fewest there can be, so most
//! searches end at once. A greater number is known to be the least only when the graph is complete.

use super::Mistake;
use super::board::Board;
use super::cells::Cells;
use super::graph::{Graph, Trap};
use super::search::{connect, solve};
use crate::level::budget::{Budgeted, Cutoff, Limits};

/// Once there is a trap, a better one is looked for until the graph has so many states.
const STATES_TO_IMPROVE: usize = 1 << 18;
/// How hard to look, in all, for plays that undo what an incomplete graph takes for choices.
const WORK_TO_UNDO: u64 = 1 << 24;

/// None if the puzzle is safe.
pub(super) fn find<const N: usize>(
    board: &Board<N>,
    solution: &[Cells<N>],
    limits: &Limits,
) -> Budgeted<Option<Mistake>> {
    if board.is_won(board.start.blocks) {
        return Ok(None);
    }
    let (Some(mut trap), is_complete) = search_graph(board, solution, limits)? else {
        return Ok(None);
    };
    let mut is_shortest = true;
    if !is_complete {
        // The soft lock is proved even if it stays unknown which push loses the goal.
        match end_at_loss(board, &mut trap, limits) {
            Err(Cutoff::OutOf(_)) => is_shortest = false,
            done => done?,
        }
        trap.choices.retain(|&at| at + 1 < trap.states.len());
        drop_undone(board, &mut trap, limits)?;
    }
    let stages = Vec::from_iter(trap.states.iter().map(|state| state.blocks).chain([trap.lost]));
    let (steps, pushes) = board.steps(&stages);
    let choices = trap.choices.iter().map(|&at| pushes[at]).chain([steps.len() - 1]).collect();
    is_shortest &= is_complete || trap.choices.is_empty();
    Ok(Some(Mistake { steps, choices, is_shortest }))
}

/// The best trap, and whether the graph was complete. Only a complete one may have none.
fn search_graph<const N: usize>(
    board: &Board<N>,
    solution: &[Cells<N>],
    limits: &Limits,
) -> Budgeted<(Option<Trap<N>>, bool)> {
    let budget = limits.budget();
    let (mut graph, mut grown) = (Graph::new(board, solution, &budget)?, Ok(false));
    loop {
        let is_enough = |trap: &Trap<N>| {
            trap.is_sure && trap.choices.is_empty() || graph.len() >= STATES_TO_IMPROVE
        };
        match (grown, graph.best_trap()) {
            (Ok(true), trap) => return Ok((trap, true)),
            (Err(Cutoff::OutOf(_)), Some(trap)) => return Ok((Some(trap), false)),
            (Err(cutoff), _) => return Err(cutoff),
            (Ok(false), Some(trap)) if is_enough(&trap) => return Ok((Some(trap), false)),
            (Ok(false), _) => grown = graph.grow_to(2 * graph.len()),
        }
    }
}

/// Cuts a trap short at the push that loses the goal, which may come before its last.
fn end_at_loss<const N: usize>(
    board: &Board<N>,
    trap: &mut Trap<N>,
    limits: &Limits,
) -> Budgeted<()> {
    while !trap.is_sure
        && let [_, .., last] = trap.states[..]
        && solve(board, last, &limits.budget())?.is_none()
    {
        trap.lost = last.blocks;
        trap.states.pop();
    }
    Ok(())
}

fn drop_undone<const N: usize>(
    board: &Board<N>,
    trap: &mut Trap<N>,
    limits: &Limits,
) -> Budgeted<()> {
    let share = WORK_TO_UNDO / trap.choices.len().max(1) as u64;
    for at in std::mem::take(&mut trap.choices) {
        match connect(board, [trap.states[at + 1], trap.states[at]], &limits.of_work(share)) {
            Ok(Some(stages)) if !stages.iter().any(|&blocks| board.is_won(blocks)) => {}
            Ok(_) | Err(Cutoff::OutOf(_)) => trap.choices.push(at),
            Err(interrupted) => return Err(interrupted),
        }
    }
    Ok(())
}
