//! A shortest walk that meets the goal, by Dijkstra's method over worlds and stances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Fate, Oracle};
use super::interner::Interner;
use crate::level::budget::{Budget, Budgeted, Cutoff};
use crate::level::game::{Game, Move};
use crate::level::gravity::Stances;
use crate::level::report::Resource;

/// Stands for the stance of a state that has won.
const WON: u32 = u32::MAX;

/// The best way to a state so far.
#[derive(Clone, Copy)]
struct Label {
    steps: u32,
    parent: u32,
    /// Among the parent's moves.
    nth: u32,
}

pub(super) fn shortest_tour(
    game: &Game<'_>,
    oracle: Oracle<'_>,
    budget: &Budget,
) -> Budgeted<Option<Vec<Move>>> {
    let stances = Stances::of(game.level).ok_or(Cutoff::OutOf(Resource::Memory))?;
    let (mut worlds, mut states) = (Interner::new(game.words_per_world()), Interner::new(2));
    let ((mut turn, start), mut tries) = (game.start(), Vec::new());
    let first = [
        worlds.intern(&turn.world, budget)?,
        if turn.has_won { WON } else { stances.index(start) },
    ];
    states.intern(&first, budget)?;
    let mut labels = vec![Label { steps: 0, parent: 0, nth: 0 }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((steps, state))) = queue.pop() {
        let (world, stance) = (states.get(state)[0], states.get(state)[1]);
        if stance == WON {
            let back = std::iter::successors(Some(state), |&it| Some(labels[it as usize].parent));
            let step_into = |state: u32| {
                let (Label { parent, nth, .. }, mut tries) = (labels[state as usize], Vec::new());
                let from = states.get(parent);
                game.moves(worlds.get(from[0]), stances.stance(from[1]), |step| tries.push(step));
                tries[nth as usize]
            };
            let backward = Vec::from_iter(back.take_while(|&state| state != 0).map(step_into));
            return Ok(Some(backward.into_iter().rev().collect()));
        }
        if steps > labels[state as usize].steps {
            continue;
        }
        let from = stances.stance(stance);
        tries.clear();
        game.moves(worlds.get(world), from, |step| tries.push(step));
        for (nth, &step) in (0..).zip(&tries) {
            turn.world.copy_from_slice(worlds.get(world));
            let to = game.make(&mut turn, from, step);
            budget.work(turn.world.len() + turn.events.len())?;
            let Some(to) = to else { continue };
            let next = match turn.is_eventful() {
                _ if turn.has_won => [0, WON],
                true if oracle(&turn.world, to) == Some(Fate::Lost) => continue,
                true => [worlds.intern(&turn.world, budget)?, stances.index(to)],
                false => [world, stances.index(to)],
            };
            let label = Label { steps: steps + turn.steps().count() as u32, parent: state, nth };
            let id = states.intern(&next, budget)?;
            match labels.get_mut(id as usize) {
                Some(known) if known.steps <= label.steps => continue,
                Some(known) => *known = label,
                None => budget.push(&mut labels, label)?,
            }
            budget.enqueue(&mut queue, Reverse((label.steps, id)))?;
        }
    }
    Ok(None)
}
