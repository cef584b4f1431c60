//! What holds of all the moves on a map: the least and the most that they cost.

use super::Motion;
use crate::route::Rules;
use crate::search::Direction;
use crate::{Error, Pos, Result};

/// The least that progress can cost, for the bounds of A*.
#[derive(Clone, Copy)]
pub(in crate::route) struct Pace {
    pub(in crate::route) straight: f64,
    pub(in crate::route) diagonal: f64,
}

impl Pace {
    #[inline]
    pub(in crate::route) fn between(self, a: Pos, b: Pos) -> f64 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        self.straight * f64::from(dx.abs_diff(dy)) + self.diagonal * f64::from(dx.min(dy))
    }
}

impl Motion<'_> {
    /// The rules, less a backing that cannot make any route cheaper. A cheapest route between ends
    /// without headings turns only by quarters, and could face forward on each stretch for no more.
    #[inline]
    pub(in crate::route) fn without_idle_backing(&self, has_headings: bool) -> Rules {
        let turns_by_quarters =
            !(has_headings || self.rules.diagonal || self.grid.ways().have_links());
        let is_idle = self.turns_are_free() && !self.rules.fewest_turns
            || turns_by_quarters && self.clearance.is_none();
        Rules {
            backing: self.rules.backing.filter(|&factor| factor < 1.0 || !is_idle),
            ..*self.rules
        }
    }

    pub(in crate::route) fn pace(&self) -> Pace {
        let Self { map, rules, .. } = self;
        let weight = if rules.breaks > 0 { map.weights.min.min(1.0) } else { map.weights.min };
        let step = rules.step * weight * map.factors.min * rules.backing.unwrap_or(1.0).min(1.0);
        let diagonal = if rules.diagonal { rules.diagonal_factor().min(2.0) } else { 2.0 };
        // Cheap diagonals make straight progress too, by a zigzag.
        Pace { straight: step * diagonal.min(1.0), diagonal: step * diagonal }
    }

    /// The least that a search can pay from a hop on to `target`. No bound may exceed it.
    pub(in crate::route) fn least_by_hop(&self, target: Pos, direction: Direction) -> f64 {
        let (ways, pace) = (self.grid.ways(), self.pace());
        let jumps = ways.teleporters.iter().map(|(at, to, _)| (at, to, self.rules.step));
        let onward = |(from, to, cost)| cost + pace.between(direction.order(from, to).1, target);
        ways.links.iter().chain(jumps).map(onward).fold(f64::INFINITY, f64::min)
    }

    /// Refuses costs that `f64` cannot add up. Says whether all are whole, so that sums are exact.
    pub(in crate::route) fn require_summable(&self) -> Result<bool> {
        let Motion { map, grid, rules, .. } = self;
        let reverse = Some(rules.reverse_cost()).filter(|cost| cost.is_finite()).unwrap_or(0.0);
        let sums = || [rules.turn, reverse].into_iter().chain(grid.links().map(|(.., cost)| cost));
        let backing = rules.backing.unwrap_or(1.0);
        let factors =
            [map.weights.max, map.factors.max, backing, rules.diagonal_cost.unwrap_or(1.0)];
        let factor: f64 = factors.iter().map(|factor| factor.max(1.0)).product();
        let dearest = rules.step * factor + sums().fold(0.0, f64::max);
        if dearest.max(factor) > 1e290 || self.pace().straight < 1e-290 {
            return Err(Error::too_large(
                "costs must lie between 1e-290 and 1e290 to be added up; rescale them",
            ));
        }
        Ok(!rules.diagonal
            && map.weights.all_whole
            && map.factors.all_whole
            && sums().chain([rules.step, backing]).all(|cost| cost.fract() == 0.0))
    }
}
