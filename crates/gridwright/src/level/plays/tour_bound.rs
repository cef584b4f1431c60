//! A lower bound on the steps that a tour still needs, by a minimum spanning tree.
//!
//! An *errand* is a stop that every tour makes: at a thing that the goal asks for, or a key without
//! which it cannot be met. With all doors open, a tour is no shorter than the way to the nearest errand
//! left, a least tree that joins those errands, and the way from one of them to an exit.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Plays;
use super::bits::{Bit, States, has, set, unite};
use super::graph::Graph;
use super::prerequisites::Prerequisites;
use super::tour::Stop;
use crate::level::budget::{Budget, Budgeted};

/// Leaving errands out only weakens the bound, and a tree costs the square of their number.
const MOST_ERRANDS: usize = 256;
/// No walk. Sums of a few hundred of these do not overflow.
const FAR: u64 = 1 << 48;

struct Errand {
    bit: Bit,
    stop: usize,
    /// By stop.
    steps_from: Vec<u64>,
}

pub(super) struct TourBound {
    errands: Vec<Errand>,
    /// By stop; 0 if the goal needs no exit.
    to_exit: Vec<u64>,
    /// The sets of errands left that have come up, and the length of each one's tree.
    sets: States,
    trees: Vec<u64>,
}

impl TourBound {
    pub(super) fn new(plays: &Plays<'_>, stops: &[Stop<'_>], budget: &Budget) -> Budgeted<Self> {
        let Plays { level, inventory, .. } = plays;
        // Entering a region gives all that lies in it, which a short tour need not fetch.
        let graph = &Graph::new(level, inventory, true);
        let prerequisites = Prerequisites::new(graph, inventory, budget)?;
        let mut needed = prerequisites.of_any(graph.exits());
        let wanted =
            inventory.wanted.iter().filter_map(|(thing, _)| graph.node_of(level.cell(thing.at)));
        unite(&mut needed, &prerequisites.of_all(wanted).unwrap_or_default());
        inventory.wanted.iter().for_each(|&(_, bit)| _ = set(&mut needed, bit));

        let mut into = vec![Vec::new(); stops.len()];
        let mut sources: HashMap<Bit, usize> = HashMap::new();
        for (id, stop) in stops.iter().enumerate() {
            stop.legs.iter().for_each(|&(to, steps)| into[to as usize].push((id as u32, steps)));
            stop.gains.iter().for_each(|gain| *sources.entry(gain.bit).or_default() += 1);
        }
        let mut errands = Vec::new();
        for (id, stop) in stops.iter().enumerate() {
            let mut bits = stop.gains.iter().map(|gain| gain.bit);
            let only_here = bits.find(|bit| has(&needed, *bit) && sources[bit] == 1);
            if let Some(bit) = only_here.filter(|_| errands.len() < MOST_ERRANDS) {
                budget.hold(4 * stops.len())?;
                errands.push(Errand { bit, stop: id, steps_from: steps_to([id], &into, budget)? });
            }
        }
        let ends = (0..stops.len()).filter(|&id| stops[id].is_exit || !inventory.needs_exit);
        let sets = States::new(errands.len().div_ceil(64));
        Ok(Self { errands, to_exit: steps_to(ends, &into, budget)?, sets, trees: Vec::new() })
    }

    /// `None` if the goal cannot be met from here.
    pub(super) fn steps_left(
        &mut self,
        stop: u32,
        bits: &[u64],
        budget: &Budget,
    ) -> Budgeted<Option<u64>> {
        budget.work(self.errands.len())?;
        let mut left = [0; MOST_ERRANDS / 64];
        let (mut nearest, mut last, mut farthest) = (FAR, FAR, self.to_exit[stop as usize]);
        let undone = self.errands.iter().enumerate().filter(|(_, errand)| !has(bits, errand.bit));
        for (index, errand) in undone {
            set(&mut left, index);
            let (there, onward) = (errand.steps_from[stop as usize], self.to_exit[errand.stop]);
            (nearest, last) = (nearest.min(there), last.min(onward));
            farthest = farthest.max(there + onward);
        }
        let mut bound = farthest;
        if left.iter().any(|&word| word != 0) {
            let (id, is_new) =
                self.sets.add(0, &left[..self.errands.len().div_ceil(64)], budget)?;
            if is_new {
                budget.work(self.errands.len().pow(2))?;
                let tree = self.least_tree(&left);
                budget.push(&mut self.trees, tree)?;
            }
            bound = bound.max(nearest + self.trees[id] + last);
        }
        Ok((bound < FAR).then_some(bound))
    }

    /// Prim's method, taking each pair of errands in its shorter direction.
    fn least_tree(&self, left: &[u64]) -> u64 {
        let errands = self.errands.iter().enumerate().filter(|&(index, _)| has(left, index));
        let mut apart: Vec<(u64, &Errand)> = errands.map(|(_, errand)| (FAR, errand)).collect();
        apart[0].0 = 0;
        let mut length = 0;
        while let Some(nearest) = (0..apart.len()).min_by_key(|&index| apart[index].0) {
            let (steps, joined) = apart.swap_remove(nearest);
            length += steps;
            for (steps, other) in &mut apart {
                *steps =
                    (*steps).min(joined.steps_from[other.stop]).min(other.steps_from[joined.stop]);
            }
        }
        length
    }
}

/// Dijkstra's method: the steps from each stop to the nearest of `ends`, by the legs `into` each.
fn steps_to(
    ends: impl IntoIterator<Item = usize>,
    into: &[Vec<(u32, u32)>],
    budget: &Budget,
) -> Budgeted<Vec<u64>> {
    let mut best = vec![FAR; into.len()];
    let mut queue: BinaryHeap<_> = ends.into_iter().map(|id| Reverse((0, id))).collect();
    queue.iter().for_each(|&Reverse((_, id))| best[id] = 0);
    while let Some(Reverse((steps, id))) = queue.pop() {
        budget.work(1 + into[id].len())?;
        for &(from, length) in &into[id] {
            let (from, steps) = (from as usize, steps + u64::from(length));
            if steps < best[from] {
                best[from] = steps;
                queue.push(Reverse((steps, from)));
            }
        }
    }
    Ok(best)
}
