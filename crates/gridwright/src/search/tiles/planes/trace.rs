//! Recovers a route by walking back down the costs. Only hops leave a note of where they came from.

use super::{Planes, Pose, plane_of};
use crate::search::tiles::{State, TileFlood, TileSearch, axis_of, line_and_lane};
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

type PlaneSearch<'a, C, const N: usize> = TileSearch<'a, Planes<C, N>>;

impl<C: Cost, const N: usize> TileFlood<Planes<C, N>> {
    /// Tells `each` of a cheapest route, from `cell` at the best of `headings` back to a seed. Returns
    /// that seed, or none if there is no route.
    pub(crate) fn trace(
        &self,
        search: &PlaneSearch<'_, C, N>,
        cell: Pos,
        headings: &[Heading],
        mut each: impl FnMut(Stride),
    ) -> Option<Pose> {
        let pose =
            |cell, way| State { cell, way, cost: self.cost(search.terrain, cell, way).wide() };
        // Of headings that tie, one that drives forward makes the more natural route.
        let rank = |it: &Pose| (it.cost, self.undo(search, *it, it.way, it.way).is_none());
        let mut at = headings.iter().map(|&heading| pose(cell, heading)).min_by_key(rank)?;
        if at.cost == C::INFINITE.wide() {
            return None;
        }
        loop {
            let facings = TURNS.map(|eighths| Heading::EIGHT[(at.way as usize + eighths) % 8]);
            let facings = facings.into_iter().filter(|facing| N == 8 || !facing.is_diagonal());
            let mut drives =
                facings.flat_map(|it| search.options.ways(it).map(move |way| (it, way)));
            let drive =
                drives.find_map(|(it, way)| Some((self.undo(search, at, it, way)?, Some(way))));
            let hop = || {
                let from =
                    self.kernel.hopped.get(&(at.cell, at.way)).filter(|hop| hop.cost == at.cost)?;
                Some((pose(from.cell, from.way), None))
            };
            let Some((before, way)) = drive.or_else(hop) else { return Some(at) };
            each(Stride { near: before.cell, far: at.cell, facing: before.way, way });
            at = before;
        }
    }

    /// If a move toward `way` and the turn from `facing` explain the cost of `end`, the state before
    /// that move, and before as many more like it as one tile explains.
    #[inline]
    fn undo(
        &self,
        search: &PlaneSearch<'_, C, N>,
        end: Pose,
        facing: Heading,
        way: Heading,
    ) -> Option<Pose> {
        let TileSearch { terrain, options: rules, .. } = *search;
        let (back, axis) = (rules.direction.along(way).opposite().delta(), axis_of(facing));
        let before = end.cell.offset(back);
        let tile = terrain.tile_with_both(before, end.cell)?;
        let (mut local, mut cost) = (tile.local(end.cell)?, end.cost);
        let is_set =
            |mask: &[u16; LANES], (line, lane): (usize, usize)| mask[lane] >> line & 1 == 1;
        if facing != end.way {
            cost = cost.checked_sub(rules.tariff.turn(facing, end.way))?;
            let clear = rules.lattice.turn(tile, facing, end.way, axis);
            clear.is_none_or(|clear| is_set(&clear, line_and_lane(local, axis))).then_some(())?;
        }
        let (open, weights) = rules.lattice.drive(tile, facing, way);
        let price = rules.tariff.drives[usize::from(way != facing)][usize::from(way.is_diagonal())];
        let plane = self.frontier.get(tile.index).map(|costs| &costs.planes[plane_of(facing, N)]);
        let (mut so_far, mut found) = (self.cost(terrain, before, facing).wide(), None);
        loop {
            let previous = local.offset(back);
            let (line, lane) = line_and_lane(rules.direction.order(previous, local).0, axis);
            let weight = weights.map_or(1, |weights| weights[line % LANES][lane % LANES].into());
            if so_far + price * weight != cost || !is_set(open, (line % LANES, lane % LANES)) {
                break;
            }
            (local, cost) = (previous, so_far);
            found = Some(local);
            let (line, lane) = line_and_lane(local.offset(back), axis);
            let Some(plane) = plane.filter(|_| line | lane < LANES) else { break };
            so_far = plane[line][lane].wide();
        }
        let cell = |local: Pos| Pos::new(tile.origin.x + local.x, tile.origin.y + local.y);
        found.map(|local| State { cell: cell(local), way: facing, cost })
    }
}
