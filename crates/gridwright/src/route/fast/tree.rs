//! Routes between two cells of one tree of corridors, under any costs.
//!
//! The cells of such a route are known without a search. What is left to choose is whether to drive
//! or to back along each stretch, which is a shortest path through two states a stretch.

use super::{Fast, Method, Sound};
use crate::route::leg::CostSum;
use crate::route::{Gait, Leg, Motion, Query, Route};
use crate::search::Answer;
use crate::{Heading, Result};

impl Fast {
    pub(super) fn within_one_tree(
        &mut self,
        motion: &Motion<'_>,
        query: &Query,
        sound: Sound,
    ) -> Result<Answer<Route>> {
        let Motion { map, grid, rules, .. } = *motion;
        // Otherwise a turn at an end may be cheapest by a detour.
        let is_sound =
            sound.allows(Method::DeadEnds) && rules.one_turn_is_cheapest() && !rules.fewest_turns;
        let Some((dead_ends, _)) = map.dead_ends().filter(|_| is_sound) else {
            return Ok(Answer::Declined);
        };
        self.corners.iter_mut().for_each(Vec::clear);
        let [from_start, from_goal, _] = &mut self.corners;
        dead_ends.climb([query.start, query.goal], [from_start, from_goal]);
        if from_start.last() != from_goal.last() {
            return Ok(Answer::Declined);
        }
        motion.require_summable()?;
        let mut legs = self.joined_legs();
        let is_allowed = |leg: &Leg| {
            leg.cells().all(|to| grid.allows(to.offset(leg.facing.opposite().delta()), leg.facing))
        };
        if grid.ways().are_directed() && !legs.iter().all(is_allowed) {
            return Ok(Answer::NoRoute);
        }
        if let Some(factor) = rules.backing {
            choose_gaits(&mut legs, factor, motion, query);
        }
        Ok(Answer::Found(Route::new(*query, legs, motion)))
    }
}

/// `legs` all go forward, and backing costs `factor` times as much.
fn choose_gaits(legs: &mut [Leg], factor: f64, motion: &Motion<'_>, query: &Query) {
    let Motion { grid, rules, .. } = *motion;
    let turn = |from: Option<Heading>, to: Option<Heading>| {
        from.zip(to).map_or(0.0, |(from, to)| rules.turn_cost(from, to))
    };
    // Forward and backing: the way faced on the last stretch, and the least cost so far.
    let mut best = [(query.facing, 0.0); 2];
    let onto = |best: &[(Option<Heading>, f64); 2], heading| {
        let [forward, backing] = best.map(|(before, cost)| cost + turn(before, heading));
        (forward.min(backing), backing < forward)
    };
    let mut backed_before = Vec::with_capacity(legs.len());
    for leg in &*legs {
        let (mut sum, faced) = (CostSum::default(), [leg.facing, leg.facing.opposite()].map(Some));
        leg.pay(grid, !motion.map.weights.is_even(), rules, &mut sum);
        let [forward, backing] = faced.map(|heading| onto(&best, heading));
        best = [
            (faced[0], forward.0 + sum.cost(rules)),
            (faced[1], backing.0 + sum.cost(rules) * factor),
        ];
        backed_before.push([forward.1, backing.1]);
    }
    let mut backs = onto(&best, query.arrive).1;
    for (leg, backed_before) in legs.iter_mut().zip(backed_before).rev() {
        if backs {
            (leg.gait, leg.facing) = (Gait::Backward, leg.facing.opposite());
        }
        backs = backed_before[usize::from(backs)];
    }
}
