//! Recovers a route by walking back down the costs. Only hops leave a note of where they came from.

use super::{PlaneRules, Planes, Pose, plane_of};
use crate::search::tiles::{PITCH, State, TileFlood, axis_of, by_line_and_lane, line_and_lane};
use crate::search::vector::{Cost, LANES};
use crate::{Heading, Pos};

/// Eighths of a turn clockwise, the likeliest first.
const TURNS: [usize; 8] = [0, 2, 6, 1, 7, 3, 5, 4];

/// Moves between two cells, of which `near` is the nearer to the seeds.
pub(crate) struct Stride {
    pub(crate) near: Pos,
    pub(crate) far: Pos,
    pub(crate) facing: Heading,
    /// The direction of travel, or none for a hop.
    pub(crate) way: Option<Heading>,
}

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// Tells `each` of a cheapest route, from `cell` at the best of `headings` back to a seed. Returns
    /// that seed, or none if there is no route.
    pub(crate) fn trace(
        &self,
        rules: &PlaneRules<'_>,
        cell: Pos,
        headings: &[Heading],
        mut each: impl FnMut(Stride),
    ) -> Option<Pose> {
        let pose =
            |cell, way| State { cell, way, cost: self.cost(rules.terrain, cell, way).wide() };
        // Of headings that tie, one that drives forward makes the more natural route.
        let rank = |it: &Pose| (it.cost, self.undo(rules, *it, it.way, it.way).is_none());
        let poses = headings.iter().map(|&heading| pose(cell, heading));
        let mut at = poses.filter(|it| it.cost < C::INFINITE.wide()).min_by_key(rank)?;
        loop {
            let hop = || {
                let from = self.kernel.hopped.get(&(at.cell, at.way))?;
                (from.cost == at.cost).then(|| (pose(from.cell, from.way), None))
            };
            let Some((before, way)) = self.undo_any(rules, at).or_else(hop) else {
                return Some(at);
            };
            each(Stride { near: before.cell, far: at.cell, facing: before.way, way });
            at = before;
        }
    }

    #[inline]
    fn undo_any(&self, rules: &PlaneRules<'_>, end: Pose) -> Option<(Pose, Option<Heading>)> {
        for eighths in TURNS.into_iter().filter(|eighths| eighths % (8 / N) == 0) {
            let facing = Heading::EIGHT[(end.way as usize + eighths) % 8];
            for &way in &[facing, facing.opposite()][..1 + usize::from(rules.may_back)] {
                if let Some(before) = self.undo(rules, end, facing, way) {
                    return Some((before, Some(way)));
                }
            }
        }
        None
    }

    /// If a move toward `way` and the turn from `facing` explain the cost of `end`, the state before
    /// that move, and before as many more like it as one tile explains.
    #[inline]
    fn undo(
        &self,
        rules: &PlaneRules<'_>,
        end: Pose,
        facing: Heading,
        way: Heading,
    ) -> Option<Pose> {
        let (back, axis) = (rules.direction.along(way).opposite(), axis_of(facing));
        let before = end.cell.offset(back.delta());
        let tile = rules.terrain.tile_with_both(before, end.cell)?;
        let (mut line, mut lane) = line_and_lane(tile.local(end.cell)?, axis);
        let (mut cost, mut moves) = (end.cost.checked_sub(rules.tariff.turn(facing, end.way))?, 0);
        let is_set = |mask: &[u16; LANES], line, lane: usize| mask[lane % LANES] >> line & 1 == 1;
        let clear =
            (facing != end.way).then(|| rules.lattice.turn::<N>(tile, facing, end.way, axis));
        clear.flatten().is_none_or(|clear| is_set(&clear, line, lane)).then_some(())?;

        let (open, weights) = rules.lattice.drive::<N>(rules.terrain, tile, facing, way);
        let price = rules.tariff.drives[usize::from(way != facing)][usize::from(way.is_diagonal())];
        let plane = self.frontier.get(tile.index).map(|costs| &costs.planes[plane_of(facing, N)]);
        let (by_line, by_lane) = by_line_and_lane(back);
        loop {
            let from_line = line.wrapping_add_signed(by_line as isize);
            let from_lane = lane.wrapping_add_signed(by_lane as isize);
            let so_far = match plane {
                _ if from_line | from_lane >= LANES => break,
                // A move along a border may have been made by the other tile.
                _ if moves == 0 && from_lane % PITCH == 0 => {
                    self.cost(rules.terrain, before, facing)
                }
                Some(plane) => plane[from_line][from_lane],
                None => break,
            };
            let (gap, left) =
                (line.min(from_line) % LANES, rules.direction.order(from_lane, lane).0);
            let toll = weights.map_or(price, |weights| weights.cost(price, gap, left));
            if so_far.wide() + toll != cost || !is_set(open, gap, left) {
                break;
            }
            (line, lane, cost, moves) = (from_line, from_lane, so_far.wide(), moves + 1);
        }
        let cell = end.cell.offset((back.delta().0 * moves, back.delta().1 * moves));
        (moves > 0).then_some(State { cell, way: facing, cost })
    }
}
