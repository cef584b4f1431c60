//! Recovers a route by walking back down the costs, so that the search stores no parents.

use super::{Axes, AxisSearch, AxisState};
use crate::search::tiles::{
    PITCH, TileFlood, TilePos, TileTerrain, axis_of, by_line_and_lane, line_and_lane,
};
use crate::search::vector::{Cost, LANES};
use crate::{Heading, Pos};

const ALONG: [&[Heading]; 2] = [&[Heading::S, Heading::N], &[Heading::E, Heading::W]];

impl<C: Cost> TileFlood<Axes<C>> {
    /// Adds the corners of a cheapest route to `corners`, from `target` back to a seed.
    pub(crate) fn trace(
        &self,
        search: &AxisSearch<'_, C>,
        target: AxisState,
        corners: &mut Vec<Pos>,
    ) {
        let cost = self.cost(search.terrain, target.cell, target.way).wide();
        let mut state = AxisState { cost, ..target };
        corners.push(state.cell);
        let mut may_go_straight = true;
        while !search.seeds.contains(&state) {
            let headings = match search.prices.diagonal {
                Some(_) => &Heading::EIGHT,
                None if may_go_straight => ALONG[state.way],
                None => &[],
            };
            may_go_straight =
                !headings.iter().any(|&heading| self.back_up(search, &mut state, heading));
            if may_go_straight {
                state.way ^= 1;
                state.cost -= search.prices.turn;
            } else {
                corners.push(state.cell);
            }
        }
    }

    /// Undoes as many moves along `heading` as the costs allow, and says whether there were any.
    #[inline]
    fn back_up(&self, search: &AxisSearch<'_, C>, state: &mut AxisState, heading: Heading) -> bool {
        let (terrain, end) = (search.terrain, state.cell);
        let (dx, dy) = heading.delta();
        loop {
            let (cell, before) = (state.cell, state.cell.offset((-dx, -dy)));
            if before.x >= terrain.width || before.y >= terrain.height {
                break;
            }
            let column = cell.x.min(before.x) as usize / PITCH;
            let row = cell.y.min(before.y) as usize / PITCH;
            let on_left = dx == 0 && cell.x as usize == column * PITCH;
            let on_top = dy == 0 && cell.y as usize == row * PITCH;
            let mut at_border = (column < terrain.columns && row < terrain.rows)
                && self.back_up_within(search, terrain.tile_at(column, row), state, heading);
            // A move along a border lies in two tiles, and either may be the one that made it.
            if state.cell == cell && (on_left && column > 0 || on_top && row > 0) {
                let other =
                    terrain.tile_at(column - usize::from(on_left), row - usize::from(on_top));
                at_border = self.back_up_within(search, other, state, heading);
            }
            if state.cell == cell || !(at_border || on_left || on_top) {
                break;
            }
        }
        state.cell != end
    }

    /// The same within one tile. Says whether it stopped only because the tile ended.
    #[inline]
    fn back_up_within(
        &self,
        search: &AxisSearch<'_, C>,
        tile: TilePos,
        state: &mut AxisState,
        heading: Heading,
    ) -> bool {
        let Some(planes) = self.frontier.get(tile.index) else { return false };
        let axis = axis_of(heading);
        let (dx, dy) = heading.delta();
        let (by_line, by_lane) = by_line_and_lane(heading);
        let local = Pos::new(state.cell.x - tile.origin.x, state.cell.y - tile.origin.y);
        let (mut line, mut lane) = line_and_lane(local, axis);
        let price = search.prices.diagonal.filter(|_| by_lane != 0).unwrap_or(search.prices.step);
        let TileTerrain { masks, weights } = search.terrain.ground(tile);
        let open = &masks[axis];
        let (mut cost, mut moves) = (state.cost, 0);
        let at_border = loop {
            let from_line = line.wrapping_add_signed(-by_line as isize);
            let from_lane = lane.wrapping_add_signed(-by_lane as isize);
            if from_line | from_lane >= LANES {
                break true;
            }
            let toll = weights.map_or(price, |it| it.cost(price, axis, line % LANES, lane % LANES));
            let before = planes.0[axis][from_line % LANES][from_lane % LANES].wide();
            if before + toll != cost
                || by_lane != 0
                    && open[line % LANES] >> from_lane & open[from_line % LANES] >> lane & 1 == 0
            {
                break false;
            }
            (line, lane, cost, moves) = (from_line, from_lane, before, moves + 1);
        };
        state.cell = state.cell.offset((-dx * moves, -dy * moves));
        state.cost = cost;
        at_border
    }
}
