//! Lower bounds on the cost from a border to the goal, for sixteen cells at once: the heuristic
//! of A*. It is the Manhattan or octile distance, raised by landmarks where there are any.

use super::landmarks::Guide;
use super::{Line, Prices, Side, Terrain, TilePos, line_and_lane};
use crate::Pos;
use crate::search::vector::{Cost, LANES, Row};

pub(crate) struct Bound<'a, C> {
    pub(super) goal: Pos,
    /// No bound is greater.
    limit: C,
    turn: C,
    straight: Ruler<C>,
    /// What a diagonal move costs more than a straight one.
    slanted: Ruler<C>,
    guide: Option<Guide<'a, C>>,
}

/// Turns distances into costs.
struct Ruler<C> {
    unit: u64,
    by_lane: Line<C>,
}

impl<C: Cost> Ruler<C> {
    fn new(unit: u64) -> Self {
        let mut by_lane = [C::ZERO; LANES];
        (0..).zip(&mut by_lane).for_each(|(lane, cost)| *cost = C::saturate(lane * unit));
        Self { unit, by_lane }
    }

    /// The cost of each lane's distance to lane `nearest`, and then of `further` units more.
    #[inline(always)]
    fn measure<R: Row<Cost = C>>(&self, nearest: usize, further: u64) -> R {
        let (lanes, nearest) = (R::load(&self.by_lane), R::splat(self.by_lane[nearest]));
        let within = lanes.sub(nearest).or(nearest.sub(lanes));
        within.add(R::splat(C::saturate(further)))
    }
}

impl<'a, C: Cost> Bound<'a, C> {
    /// No move is cheaper than `prices` say.
    pub(super) fn new(goal: Pos, prices: Prices, guide: Option<Guide<'a, C>>) -> Self {
        let slanted = prices.diagonal.map_or(0, |diagonal| diagonal - prices.step);
        Self {
            goal,
            limit: C::INFINITE,
            turn: C::saturate(prices.turn),
            straight: Ruler::new(prices.step),
            slanted: Ruler::new(slanted),
            guide,
        }
    }

    pub(super) fn at_most(self, limit: u64) -> Self {
        Self { limit: C::saturate(limit), ..self }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, terrain: &Terrain, tile: TilePos) {
        if let Some(guide) = &self.guide {
            for side in Side::ALL {
                guide.prefetch(terrain.border_owner(tile, side), side.axis());
            }
        }
    }

    /// At most infinite. `owner` is the index under which the border is stored.
    #[inline(always)]
    pub(super) fn along<R: Row<Cost = C>, const DIAGONAL: bool>(
        &self,
        tile: TilePos,
        side: Side,
        owner: usize,
    ) -> R {
        let mut bound = self.on_line::<R, DIAGONAL>(tile, side.axis(), side.line());
        if let Some(guide) = &self.guide {
            bound = bound.max(guide.along(owner, side.axis()));
        }
        bound.min(R::splat(self.limit))
    }

    /// By the distance alone, where each of so many jumps may do the work of three steps.
    #[inline(always)]
    pub(super) fn with_jumps<R: Row<Cost = C>>(
        &self,
        tile: TilePos,
        axis: usize,
        line: usize,
        jumps: u32,
    ) -> R {
        let walking = self.on_line::<R, false>(tile, axis, line);
        let saved = C::saturate(2 * self.straight.unit * u64::from(jumps));
        let jumping = C::saturate(walking.least().wide().div_ceil(3));
        walking.sub(R::splat(saved)).max(R::splat(jumping))
    }

    /// By the distance alone, for states that face along `axis`. It is at most infinite.
    #[inline(always)]
    pub(super) fn on_line<R: Row<Cost = C>, const DIAGONAL: bool>(
        &self,
        tile: TilePos,
        axis: usize,
        line: usize,
    ) -> R {
        let (first_line, first_lane) = line_and_lane(tile.origin, axis);
        let (goal_line, goal_lane) = line_and_lane(self.goal, axis);
        let nearest = goal_lane.saturating_sub(first_lane).min(LANES - 1);
        let sideways = goal_lane.abs_diff(first_lane + nearest) as u64;
        let ahead = goal_line.abs_diff(first_line + line) as u64;
        let (straight, slanted) = (&self.straight, &self.slanted);
        let infinite = R::splat(C::INFINITE);
        let bound = if DIAGONAL {
            let wide: R =
                straight.measure(nearest, sideways * straight.unit + ahead * slanted.unit);
            wide.max(slanted.measure(nearest, sideways * slanted.unit + ahead * straight.unit))
        } else {
            let aside = straight.measure::<R>(nearest, sideways * straight.unit).min(infinite);
            let in_line = aside.infinite_where_equal(R::splat(C::ZERO));
            let rest = R::splat(C::saturate(ahead * straight.unit + self.turn.wide()));
            aside.add(rest.sub(in_line.min(R::splat(self.turn))))
        };
        bound.min(infinite)
    }
}
