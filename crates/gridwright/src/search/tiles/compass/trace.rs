//! Recovers a route by walking back down the costs, so that the search stores no parents.

use super::Compass;
use crate::search::tiles::{State, TileFlood, TileSearch};
use crate::{Grid, Heading, Pos};

/// Eighths of a turn clockwise, the likeliest first.
const TURNS: [usize; 8] = [0, 1, 7, 2, 6, 3, 5, 4];

impl TileFlood<Compass> {
    /// Adds the corners of a cheapest route to `corners`, from `goal` back to a seed.
    pub(crate) fn trace(
        &self,
        search: &TileSearch<'_, Compass>,
        grid: &Grid,
        goal: State<Option<Heading>>,
        corners: &mut Vec<Pos>,
    ) {
        let TileSearch { terrain, prices, .. } = *search;
        let cost_at = |cell, heading| u64::from(self.cost(terrain, cell, heading));
        let (mut cell, mut cost) = (goal.cell, cost_at(goal.cell, goal.way));
        let is_best = |&heading: &Heading| cost_at(cell, Some(heading)) == cost;
        let best = goal.way.or_else(|| Heading::EIGHT.into_iter().find(is_best));
        let mut heading = best.expect("the least cost is that of some heading");
        corners.push(cell);
        loop {
            let came_by = |eighths: usize| {
                let moving = Heading::EIGHT[(heading as usize + eighths) % 8];
                let before = cell.offset(moving.opposite().delta());
                let square = [before, Pos::new(before.x, cell.y), Pos::new(cell.x, before.y)];
                if !square.into_iter().all(|cell| grid.is_open(cell)) {
                    return None;
                }
                let price = prices.diagonal.filter(|_| moving.is_diagonal()).unwrap_or(prices.step);
                let turning = prices.turn / 2 * eighths.min(8 - eighths) as u64;
                let so_far = cost_at(before, Some(moving));
                (so_far + terrain.cost(price, cell) + turning == cost)
                    .then_some((before, moving, so_far))
            };
            // No move explains a seed's cost, since a loop costs more than turning on the spot.
            let Some((before, moving, so_far)) = TURNS.into_iter().find_map(came_by) else { break };
            if moving != heading {
                corners.push(cell);
            }
            (cell, heading, cost) = (before, moving, so_far);
        }
        corners.push(cell);
    }
}
