//! Stretches with a fewest and a most moves.
//!
//! Layer [`READY`] has the costs of being about to begin a stretch, and [`ENDED`] those of having
//! just ended one, before the turn. A stretch that is under way has no place in a plane: a sweep
//! makes all of its moves. Across a border it passes as a line for each number of moves so far.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the target features")]

use super::relax::Turns;
use super::{LayerRules, plane_along};
use crate::search::tiles::{Line, PITCH};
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

/// Which costs some stretches have lowered.
#[derive(PartialEq)]
pub(super) enum Gain {
    None,
    Ended,
    /// Also those of going back.
    AndReversed,
}

impl<C: Cost> Course<'_, C> {
    /// Makes every stretch along the axis that lies within the tile. `lowered` says whether those
    /// toward the first line, and those toward the last, can begin for less than before.
    #[inline(always)]
    pub(super) fn sweep<R: Row<Cost = C>, const H: usize>(
        mut self,
        ready: &mut [Square<C>; H],
        ended: &mut [Square<C>; H],
        rules: &LayerRules<'_>,
        mut lowered: [bool; 2],
    ) {
        // Here it can pay to overshoot and come back, so half turns are followed to the end.
        while lowered != [false; 2] {
            let way = usize::from(lowered[1]);
            (self.to_last, lowered[way]) = (way == 1, false);
            let ends = &self.within::<R>(&ready[plane_along::<H>(self.axis, self.to_last)]);
            lowered[way ^ 1] |= self.end::<R, H>(ends, ready, ended, rules) == Gain::AndReversed;
        }
    }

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
    fn within<R: Row<Cost = C>>(&self, ready: &Square<C>) -> [R; LANES] {
        let (min, max) = (self.limits.0 as usize, self.limits.1.map_or(PITCH, |it| it as usize));
        let infinite = R::opaque_infinite();
        let [mut tolls, mut begun] = [[infinite; LANES]; 2];
        for count in 0..LANES {
            tolls[count] = R::load(&self.tolls[self.line(count)]);
            begun[count] = R::load(&ready[self.line(count)]);
        }
        // First the moves that a stretch may make. Each pass allows one more.
        let mut ends = begun;
        if max >= PITCH {
            for count in 1..LANES {
                ends[count] = ends[count - 1].add(tolls[count]).min(begun[count]);
            }
        } else {
            for _ in min..max {
                for count in (1..LANES).rev() {
                    ends[count] = ends[count - 1].add(tolls[count]).min(begun[count]);
                }
            }
        }
        // Then those that it must.
        for _ in 0..min.min(LANES) {
            for count in (1..LANES).rev() {
                ends[count] = ends[count - 1].add(tolls[count]).min(infinite);
            }
            ends[0] = infinite;
        }
        ends
    }

    /// The same for stretches that enter the tile, which are listed by their moves so far.
    #[inline(always)]
    pub(super) fn landing<R: Row<Cost = C>>(&self, entering: &[Line<C>]) -> [R; LANES] {
        let (min, max) = self.limits;
        let (mut ends, mut paid) = ([R::opaque_infinite(); LANES], R::splat(C::ZERO));
        for count in (1..LANES).take_while(|&count| max.is_none_or(|max| count <= max as usize)) {
            paid = self.onto(count, paid);
            let beyond = max.map_or(entering.len(), |max| (max as usize + 1).saturating_sub(count));
            let mut least = R::splat(C::INFINITE);
            for costs in entering[..beyond].iter().skip((min as usize).saturating_sub(count)) {
                least = least.min(R::load(costs));
            }
            ends[count] = least.add(paid).min(R::splat(C::INFINITE));
        }
        ends
    }

    /// Ends stretches at these costs, and turns.
    #[inline(always)]
    pub(super) fn end<R: Row<Cost = C>, const H: usize>(
        &self,
        ends: &[R; LANES],
        ready: &mut [Square<C>; H],
        ended: &mut [Square<C>; H],
        rules: &LayerRules<'_>,
    ) -> Gain {
        let (plane, turns) = (plane_along::<H>(self.axis, self.to_last), Turns::<R>::new(rules));
        let mut changes = R::splat(C::ZERO);
        for count in 1..LANES {
            changes = changes.or(ends[count].lower(&mut ended[plane][self.line(count)]));
        }
        if changes.is_zero() {
            return Gain::None;
        }
        changes = R::splat(C::ZERO);
        for line in 0..LANES {
            changes = changes.or(turns.turn_from(plane, R::load(&ended[plane][line]), ready, line));
        }
        if changes.is_zero() { Gain::Ended } else { Gain::AndReversed }
    }

    /// Lowers `leaving` to the stretches that are under way on the last line, by their moves so far.
    #[inline(always)]
    pub(super) fn leaving<R: Row<Cost = C>>(
        &self,
        ready: &Square<C>,
        entering: &[Line<C>],
        leaving: &mut [Line<C>],
    ) {
        let (last, is_endless) = (leaving.len() - 1, self.limits.1.is_none());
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
