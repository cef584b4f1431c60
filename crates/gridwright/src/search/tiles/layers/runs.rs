//! Stretches with a fewest and a most moves.
//!
//! Layer [`READY`] has the costs of being about to begin a stretch, and [`ENDED`] those of having
//! just ended one, before the turn. A stretch that is under way has no place in a plane: a sweep
//! makes all of its moves. Across a border it passes as a line for each number of moves so far.

use super::relax::Turns;
use super::{LayerRules, plane_along};
use crate::search::tiles::{Aligned, Line, PITCH};
use crate::search::vector::{Cost, LANES, Row, Square};

pub(super) const READY: usize = 0;
pub(super) const ENDED: usize = 1;

/// The fewest moves, and the most.
pub(super) type Limits = (u32, Option<u32>);

/// How many numbers of moves a border tells apart. With no most, the last stands for all greater.
#[inline(always)]
pub(super) fn lengths((min, max): Limits) -> usize {
    max.unwrap_or(min) as usize
}

/// One direction along an axis, whose lines are counted in the order of travel.
#[derive(Clone, Copy)]
pub(super) struct Course<'a, C> {
    pub(super) axis: usize,
    pub(super) to_last: bool,
    pub(super) tolls: &'a Square<C>,
    pub(super) limits: Limits,
}

/// Makes every stretch along `axis` that lies within the tile.
#[inline(always)]
pub(super) fn sweep<R: Row, const H: usize>(
    ready: &mut [Square<R::Cost>; H],
    ended: &mut [Square<R::Cost>; H],
    axis: usize,
    tolls: &Square<R::Cost>,
    rules: &LayerRules<'_>,
    limits: Limits,
) {
    // Here it can pay to overshoot and come back, so half turns are followed to the end.
    let (mut to_last, mut pending) = (true, 2);
    while pending > 0 {
        let course = Course { axis, to_last, tolls, limits };
        let Aligned(ends) = &course.within::<R>(&ready[plane_along::<H>(axis, to_last)]);
        let has_reversed = course.end::<R, H>(ends, ready, ended, rules);
        (to_last, pending) = (!to_last, (pending - 1).max(has_reversed.into()));
    }
}

impl<C: Cost> Course<'_, C> {
    #[inline(always)]
    fn line(&self, count: usize) -> usize {
        (if self.to_last { count } else { PITCH - count }) % LANES
    }

    /// `costs` after a move onto the line with this count.
    #[inline(always)]
    fn onto<R: Row<Cost = C>>(&self, count: usize, costs: R) -> R {
        costs.add(R::load(&self.tolls[self.line(count)])).min(R::splat(C::INFINITE))
    }

    /// For each count, the cost of ending a stretch there that began in this tile.
    #[inline(always)]
    fn within<R: Row<Cost = C>>(&self, ready: &Square<C>) -> Aligned<Square<C>> {
        let (min, max) = (self.limits.0 as usize, self.limits.1.map(|it| it as usize));
        let max = max.filter(|&max| max < PITCH);
        let mut ends = Aligned([[C::INFINITE; LANES]; LANES]);
        let mut onward = R::splat(C::INFINITE);
        for count in min..LANES {
            // By Horner's rule, from the earliest beginning on.
            let first = max.map_or(count - min, |max| count.saturating_sub(max));
            let mut costs = R::splat(C::INFINITE);
            for from in first..=count - min {
                costs = self.onto(from + 1, costs.min(R::load(&ready[self.line(from)])));
            }
            for next in count - min + 2..=count {
                costs = self.onto(next, costs);
            }
            onward = if max.is_none() { self.onto(count, onward).min(costs) } else { costs };
            onward.store(&mut ends.0[count]);
        }
        ends
    }

    /// The same for stretches that enter the tile, which are listed by their moves so far.
    #[inline(always)]
    pub(super) fn landing<R: Row<Cost = C>>(&self, entering: &[Line<C>]) -> Aligned<Square<C>> {
        let (min, max) = self.limits;
        let (mut ends, mut paid) = (Aligned([[C::INFINITE; LANES]; LANES]), R::splat(C::ZERO));
        for count in 1..LANES {
            paid = self.onto(count, paid);
            let beyond = max.map_or(entering.len(), |max| (max as usize + 1).saturating_sub(count));
            let mut least = R::splat(C::INFINITE);
            for costs in entering[..beyond].iter().skip((min as usize).saturating_sub(count)) {
                least = least.min(R::load(costs));
            }
            least.add(paid).min(R::splat(C::INFINITE)).store(&mut ends.0[count]);
        }
        ends
    }

    /// Ends stretches at these costs, and turns. Says whether a half turn lowered any cost.
    #[inline(always)]
    pub(super) fn end<R: Row<Cost = C>, const H: usize>(
        &self,
        ends: &Square<C>,
        ready: &mut [Square<C>; H],
        ended: &mut [Square<C>; H],
        rules: &LayerRules<'_>,
    ) -> bool {
        let (plane, turns) = (plane_along::<H>(self.axis, self.to_last), Turns::<R>::new(rules));
        let mut changes = R::splat(C::ZERO);
        for (count, costs) in ends.iter().enumerate().skip(1) {
            let (line, costs) = (self.line(count), R::load(costs));
            costs.lower(&mut ended[plane][line]);
            changes = changes.or(turns.turn_from(plane, costs, ready, line));
        }
        !changes.is_zero()
    }

    /// Lists the stretches that are under way on the last line, by their moves so far.
    #[inline(always)]
    pub(super) fn leaving<R: Row<Cost = C>>(
        &self,
        ready: &Square<C>,
        entering: &[Line<C>],
        leaving: &mut [Line<C>],
    ) {
        let (last, is_endless) = (leaving.len() - 1, self.limits.1.is_none());
        leaving.fill([C::INFINITE; LANES]);
        let mut paid = R::splat(C::ZERO);
        for moves in (0..LANES).take_while(|&moves| is_endless || moves <= last) {
            if moves > 0 {
                paid = self.onto(LANES - moves, paid);
            }
            let began = R::load(&ready[self.line(PITCH - moves)]);
            began.add(paid).lower(&mut leaving[moves.min(last)]);
        }
        for (moves, costs) in (PITCH..).zip(entering).filter(|it| is_endless || it.0 <= last) {
            R::load(costs).add(paid).lower(&mut leaving[moves.min(last)]);
        }
    }
}
