//! Recovers a route by walking back down the costs and the layers.

use super::runs::{ENDED, READY};
use super::{Allowance, LayerFlood, LayerRules, MAX_LAYERS, plane_of};
use crate::search::KNIGHT_JUMPS;
use crate::search::tiles::planes::{Pose, Stride};
use crate::search::tiles::{axis_of, by_line_and_lane, line_and_lane};
use crate::search::vector::{Cost, LANES};
use crate::{Grid, Heading, Pos};

/// A state, and the most leaps that its route has made.
type Place = (Pose, usize);

impl<C: Cost, const H: usize> LayerFlood<C, H> {
    /// Tells `each` of a cheapest route, from `cell` at this heading or its best back to one of
    /// `seeds`. Returns that seed, or none if there is no route.
    pub(crate) fn trace(
        &self,
        rules: &LayerRules<'_>,
        grid: &Grid,
        seeds: &[Pose],
        (cell, heading): (Pos, Option<Heading>),
        mut each: impl FnMut(Stride),
    ) -> Option<Pose> {
        let terrain = rules.terrain;
        let cost = Some(self.best(terrain, cell, heading)).filter(|&it| it < C::INFINITE)?;
        let is_best = |&way: &Heading| self.best(terrain, cell, Some(way)) == cost;
        let way = heading.or_else(|| Heading::FOUR.into_iter().find(is_best))?;
        let (mut at, mut leaps) = (Pose { cell, way, cost: cost.wide() }, rules.allowance.leaps());
        // Under a run limit the heading changes after every stretch but the last.
        let (tracer, mut least_turn) = (Tracer { flood: self, rules, grid }, 0);
        loop {
            let is_seed = |it: &&Pose| {
                (it.cell, it.cost) == (at.cell, at.cost) && (H == 1 || it.way == at.way)
            };
            if let Some(&seed) = seeds.iter().find(is_seed) {
                return Some(seed);
            }
            let arrivals = [0, 1, 3, 2].into_iter().skip(least_turn).filter_map(|quarters| {
                let way = Heading::FOUR[(at.way as usize / 2 + quarters) % 4];
                Some(Pose { way, cost: at.cost.checked_sub(rules.turns[quarters])?, ..at })
            });
            let driven = arrivals.clone().find_map(|end| tracer.undo_drive(end, leaps));
            let jumped = || arrivals.take(H).find_map(|end| tracer.undo_jump(end, leaps));
            let (before, left) = driven.or_else(jumped).expect("every cost has its cause");
            let way = driven.map(|_| before.way);
            let before = if way.is_some() { tracer.go_on_back(before, left) } else { before };
            each(Stride { near: before.cell, far: at.cell, facing: before.way, way });
            (at, leaps) = (before, left);
            least_turn = usize::from(matches!(rules.allowance, Allowance::Runs(..)));
        }
    }
}

/// Its methods take a state just after a move and before the turn, and find the one before the move.
struct Tracer<'a, C: Cost, const H: usize> {
    flood: &'a LayerFlood<C, H>,
    rules: &'a LayerRules<'a>,
    grid: &'a Grid,
}

impl<C: Cost, const H: usize> Tracer<'_, C, H> {
    /// Whether some layer of these has this very cost.
    #[inline]
    fn holds(&self, layers: u32, Pose { cell, way, cost }: Pose) -> bool {
        self.grid.contains(cell)
            && self.flood.cost(self.rules.terrain, layers, cell, way).wide() == cost
    }

    #[inline]
    fn within(&self, leaps: usize, pose: Pose) -> Option<Place> {
        self.holds(u32::MAX >> (MAX_LAYERS - 1 - leaps), pose).then_some((pose, leaps))
    }

    /// The state one move earlier, by this offset.
    #[inline]
    fn before(&self, end: Pose, (dx, dy): (i32, i32)) -> Option<Pose> {
        let price = match self.rules.allowance {
            _ if self.grid.is_open(end.cell) => self.rules.terrain.cost(self.rules.step, end.cell),
            Allowance::Breaks(_, price) => price,
            _ => return None,
        };
        Some(Pose { cell: end.cell.offset((-dx, -dy)), cost: end.cost.checked_sub(price)?, ..end })
    }

    #[inline]
    fn undo_drive(&self, end: Pose, leaps: usize) -> Option<Place> {
        let back = |&pose: &Pose| self.before(pose, end.way.delta());
        let Allowance::Runs(min, max) = self.rules.allowance else {
            let spent = usize::from(!self.grid.is_open(end.cell));
            return self.within(leaps.checked_sub(spent)?, back(&end)?);
        };
        self.holds(1 << ENDED, end).then_some(())?;
        let by_moves =
            std::iter::successors(Some(end), back).take(max.unwrap_or(u32::MAX - 1) as usize + 1);
        by_moves.skip(min as usize).find_map(|pose| self.within(READY, pose))
    }

    /// Undoes as many more moves as one layer of one tile explains, which is much quicker.
    #[inline]
    fn go_on_back(&self, at: Pose, leaps: usize) -> Pose {
        let LayerRules { terrain, step, allowance, .. } = *self.rules;
        let (back, axis) = (at.way.opposite(), axis_of(at.way));
        let tile = terrain.tile_with_both(at.cell.offset(back.delta()), at.cell);
        let place = tile.and_then(|tile| {
            Some((tile, self.flood.frontier.get(tile.index)?.nearest(leaps)?, tile.local(at.cell)?))
        });
        let Some((tile, slot, local)) = place.filter(|_| allowance.leaps() > 0) else { return at };
        let (plane, ground) =
            (&self.flood.layers[slot].0[axis][plane_of::<H>(at.way)], terrain.ground(tile));
        let ((mut line, lane), by_line) = (line_and_lane(local, axis), by_line_and_lane(back).0);
        let (mut cost, mut moves) = (at.cost, 0);
        while let from = line.wrapping_add_signed(by_line as isize)
            && from < LANES
            && ground.masks[axis][line] >> lane & 1 == 1
            && plane[from][lane].wide()
                + ground.weights.map_or(step, |it| it.cost(step, axis, line, lane))
                == cost
        {
            (line, cost, moves) = (from, plane[from][lane].wide(), moves + 1);
        }
        Pose { cell: at.cell.offset((back.delta().0 * moves, back.delta().1 * moves)), cost, ..at }
    }

    fn undo_jump(&self, end: Pose, leaps: usize) -> Option<Place> {
        let left = leaps.checked_sub(1)?;
        KNIGHT_JUMPS.into_iter().find_map(|jump| self.within(left, self.before(end, jump)?))
    }
}
