//! The cells on any route of least cost.
//!
//! One search finds the cost from the start of every state that could be on such a route. A walk
//! back from the goal then follows each move that explains a cost exactly.

use super::spread::Costs;
use super::{Motion, Query};
use crate::grid::BitRows;
use crate::search::Direction;
use crate::{Heading, Interrupt, Pos, Result};

/// `costs` are from the start, for all states that may be on such a route.
pub(super) fn walk_back(
    motion: Motion<'_>,
    query: &Query,
    costs: &dyn Costs,
    interrupt: &Interrupt,
) -> Result<Vec<Pos>> {
    let headings = motion.rules.headings();
    let told_apart = if motion.turns_are_free() { &headings[..1] } else { headings };
    let (width, height) = (motion.grid.width(), motion.grid.height());
    let mut cells = BitRows::new(width, height);
    let mut seen = Vec::from_iter(told_apart.iter().map(|_| cells.clone()));
    let least = costs.score(query.goal, query.arrive).cost;
    let is_exact = motion.require_summable()? && least < 2f64.powi(53);
    let rounding = if is_exact { 0.0 } else { costs.rounding() };
    // A turn is out by no more than two of the cheapest moves, and a sum by its last digits.
    let slack =
        if is_exact { 0.0 } else { 2.0 * rounding * motion.pace().straight + least * 1e-12 };

    // With no heading, a state is the end of a route that need not turn.
    let mut states: Vec<(Pos, Option<Heading>, f64)> = vec![(query.goal, query.arrive, least)];
    for count in 1u64.. {
        let Some((cell, heading, cost)) = states.pop() else { break };
        if count % (1 << 14) == 0 {
            interrupt.check()?;
        }
        cells.set(cell, true);
        for (plane, &facing) in headings.iter().enumerate() {
            let seen = &mut seen[plane % told_apart.len()];
            let turn = motion.turn(cell, facing, heading.unwrap_or(facing));
            motion.moves(cell, facing, Direction::Backward, |last| {
                if turn.is_infinite() || seen.get(last.far) && last.teleporter.is_none() {
                    return;
                }
                let before = costs.score(last.far, Some(facing)).cost;
                if before + last.cost * (1.0 - rounding) + turn <= cost + slack {
                    last.teleporter.into_iter().for_each(|at| cells.set(at, true));
                    if !seen.get(last.far) {
                        seen.set(last.far, true);
                        states.push((last.far, Some(facing), before));
                    }
                }
            });
        }
    }
    Ok(cells.list())
}
