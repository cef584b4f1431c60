//! The order of stops: the travelling salesman's path, with costs that differ by direction.
//!
//! A few stops get Held–Karp over states, each a stop and a heading, which is exact. Many get
//! cheapest insertion, improved by Or-opt and 2-opt.

use crate::route::Motion;
use crate::route::searches::Searches;
use crate::route::spread::{Score, Seed, Wanted};
use crate::search::Direction;
use crate::{Heading, Pos, Result};

pub(super) const MAX_STOPS_FOR_BEST_ORDER: usize = 12;

/// The least cost of passing each set of stops, by the state in which the last of them is left.
pub(super) struct Tours {
    /// Each with its stop, and with all the seeds that it stands for where turns are free.
    states: Vec<(usize, Vec<Seed>)>,
    /// From each state to each, and last to the far end.
    between: Vec<Vec<f64>>,
    /// By set, and then by state.
    least: Vec<f64>,
}

impl Tours {
    /// Searches from `seeds`, in the order of `direction`.
    pub(super) fn new(
        motion: Motion<'_>,
        direction: Direction,
        seeds: &[Seed],
        stops: &[Pos],
        far_end: Option<(Pos, Option<Heading>)>,
        searches: &mut Searches,
    ) -> Result<Self> {
        let mut states = Vec::new();
        for (stop, &cell) in stops.iter().enumerate() {
            let alike = if motion.turns_are_free() { usize::MAX } else { 1 };
            states.extend(motion.seeds(&[cell], None).chunks(alike).map(|it| (stop, it.to_vec())));
        }
        let cells: Vec<Pos> = stops.iter().copied().chain(far_end.map(|end| end.0)).collect();
        let mut costs_from = |seeds: &[Seed]| -> Result<Vec<f64>> {
            let costs = searches.spread(motion, direction, seeds, Wanted::Each(&cells))?;
            let wanted = states.iter().map(|(_, seeds)| (seeds[0].cell, Some(seeds[0].heading)));
            Ok(wanted
                .chain(far_end)
                .map(|(cell, heading)| costs.score(cell, heading).cost)
                .collect())
        };
        let first = costs_from(seeds)?;
        let between: Vec<_> =
            states.iter().map(|state| costs_from(&state.1)).collect::<Result<_>>()?;

        let count = states.len();
        let mut least = vec![f64::INFINITY; count << stops.len()];
        for (state, (stop, _)) in states.iter().enumerate() {
            least[(count << stop) + state] = first[state];
        }
        for set in 1..1usize << stops.len() {
            for (from, onward) in between.iter().enumerate() {
                let so_far = least[set * count + from];
                if so_far.is_infinite() {
                    continue;
                }
                for (to, &(stop, _)) in
                    states.iter().enumerate().filter(|(_, it)| set >> it.0 & 1 == 0)
                {
                    let slot = &mut least[(set | 1 << stop) * count + to];
                    *slot = slot.min(so_far + onward[to]);
                }
            }
        }
        Ok(Self { states, between, least })
    }

    /// The states in which a search can be once it has passed every stop.
    pub(super) fn last_states(&self) -> Vec<Seed> {
        let after_all = &self.least[self.least.len() - self.states.len()..];
        let reached = self.states.iter().zip(after_all).filter(|(_, cost)| cost.is_finite());
        let scored = |seed: &Seed, cost| Seed { score: Score { cost, turns: 0 }, ..*seed };
        reached
            .flat_map(|((_, seeds), &cost)| seeds.iter().map(move |it| scored(it, cost)))
            .collect()
    }

    /// The stops as the search passes them on its cheapest way to the far end, if it has one.
    pub(super) fn best_order(&self) -> Option<Vec<usize>> {
        let count = self.states.len();
        let (mut set, mut next, mut order) = (self.least.len() / count - 1, count, Vec::new());
        while set != 0 {
            let cost = |state: usize| self.least[set * count + state] + self.between[state][next];
            next = (0..count)
                .filter(|&it| cost(it).is_finite())
                .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
            order.push(self.states[next].0);
            set ^= 1 << self.states[next].0;
        }
        order.reverse();
        Some(order)
    }
}

/// `costs` has a row and a column for each stop, and then a row for the start and a column for the
/// end. None if two stops have no route either way, or a stop has none from the start or to the end.
/// Otherwise there is always a place to insert a stop, as in Rédei's theorem on tournaments.
pub(super) fn good_order(costs: &[Vec<f64>]) -> Option<Vec<usize>> {
    let outside = costs.len() - 1;
    let mut left: Vec<usize> = (0..outside).collect();
    let is_joined = |a: usize, b: usize| costs[a][b].is_finite();
    let is_passable = |&a: &usize| {
        is_joined(outside, a)
            && is_joined(a, outside)
            && (0..a).all(|b| is_joined(a, b) || is_joined(b, a))
    };
    if !left.iter().all(is_passable) {
        return None;
    }
    let mut path = vec![outside, left.pop()?, outside];
    while !left.is_empty() {
        let places = left
            .iter()
            .enumerate()
            .map(|(index, &stop)| (cheapest_gap(costs, &path, stop, stop), index));
        let ((_, gap), index) = places.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        path.insert(gap, left.swap_remove(index));
    }
    while move_a_stretch(costs, &mut path) | reverse_a_stretch(costs, &mut path) {}
    Some(path[1..=outside].to_vec())
}

/// A change must gain more than rounding could, or two might undo each other for ever.
const GAIN: f64 = 1.0 + 1e-9;

/// What it adds to put a stretch from `first` to `last` into `path`, and before which place.
fn cheapest_gap(costs: &[Vec<f64>], path: &[usize], first: usize, last: usize) -> (f64, usize) {
    let added = |gap: &[usize]| costs[gap[0]][first] + costs[last][gap[1]] - costs[gap[0]][gap[1]];
    let gaps = path.windows(2).map(added).zip(1..);
    gaps.fold((f64::INFINITY, 1), |best, gap| if gap.0 < best.0 { gap } else { best })
}

fn length(costs: &[Vec<f64>], path: &[usize]) -> f64 {
    path.windows(2).map(|pair| costs[pair[0]][pair[1]]).sum()
}

/// Or-opt. Says whether any stretch of up to three stops found a better place.
fn move_a_stretch(costs: &[Vec<f64>], path: &mut Vec<usize>) -> bool {
    let mut improved = false;
    for size in 1..=3 {
        for first in 1..path.len().saturating_sub(size) {
            let mut other = path.clone();
            let stretch: Vec<usize> = other.drain(first..first + size).collect();
            let (_, gap) = cheapest_gap(costs, &other, stretch[0], stretch[size - 1]);
            other.splice(gap..gap, stretch);
            if length(costs, &other) * GAIN < length(costs, path) {
                (*path, improved) = (other, true);
            }
        }
    }
    improved
}

/// 2-opt. Says whether any stretch was better the other way round.
fn reverse_a_stretch(costs: &[Vec<f64>], path: &mut [usize]) -> bool {
    let mut improved = false;
    for first in 1..path.len() - 1 {
        let (mut ahead, mut back) = (costs[path[first - 1]][path[first]], 0.0);
        for last in first + 1..path.len() - 1 {
            ahead += costs[path[last - 1]][path[last]];
            back += costs[path[last]][path[last - 1]];
            let joins = costs[path[first - 1]][path[last]] + costs[path[first]][path[last + 1]];
            if (back + joins) * GAIN < ahead + costs[path[last]][path[last + 1]] {
                path[first..=last].reverse();
                improved = true;
                break;
            }
        }
    }
    improved
}
