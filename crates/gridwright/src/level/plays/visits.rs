//! What one search for a trap has seen, and what it has still to look at.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{States, is_subset};
use super::graph::NodeId;
use crate::level::budget::{Budget, Budgeted};

/// One move of a losing play.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) to: NodeId,
    /// The optional key that pays for it.
    pub(super) key: Option<NodeId>,
    pub(super) is_choice: bool,
    /// Whether `to` is a door for which the player may first have to fetch things.
    pub(super) may_fetch: bool,
}

/// A state of the search for a trap.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) node: NodeId,
    pub(super) bits: Vec<u64>,
    /// The bits of the optional keys that the player could have picked up, and has not.
    pub(super) passed: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Any trap. Doors whose keys cannot run short are opened at once, and depth comes first.
    Any,
    /// The shortest trap with fewer choices than this.
    FewerThan(u32),
}

struct Visit {
    /// Its node, its lock words and the keys passed.
    state: u32,
    /// The visit to the same state before it.
    earlier: Option<u32>,
    from: Option<(u32, Move)>,
    choices: u32,
}

pub(super) struct Visits<'a> {
    pub(super) aim: Aim,
    budget: &'a Budget,
    lock_words: usize,
    goal_words: usize,
    states: States,
    /// By state.
    latest: Vec<u32>,
    visits: Vec<Visit>,
    /// The words of the goal's bits, visit by visit.
    collected: Vec<u64>,
    /// A bound on the choices of a trap, then the most choices made, then the oldest visit.
    queue: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
}

impl<'a> Visits<'a> {
    /// For positions of the same size as `like`.
    pub(super) fn new(aim: Aim, like: &Position, lock_words: usize, budget: &'a Budget) -> Self {
        Self {
            aim,
            budget,
            lock_words,
            goal_words: like.bits.len() - lock_words,
            states: States::new(lock_words + like.passed.len()),
            latest: Vec::new(),
            visits: Vec::new(),
            collected: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.visits.len()
    }

    fn collected(&self, id: u32) -> &[u64] {
        &self.collected[id as usize * self.goal_words..][..self.goal_words]
    }

    /// The number of a new visit, or `None` by dominance pruning: the same state has been seen with
    /// fewer treasures, from which the same mistakes are open and the goal is no nearer.
    pub(super) fn add(
        &mut self,
        Position { node, bits, passed }: &Position,
        from: Option<(u32, Move)>,
        choices: u32,
    ) -> Budgeted<Option<u32>> {
        let (budget, (locks, collected)) = (self.budget, bits.split_at(self.lock_words));
        let (state, is_new) = self.states.add(*node, &[locks, passed].concat(), budget)?;
        let earlier = (!is_new).then(|| self.latest[state]);
        for id in std::iter::successors(earlier, |&id| self.visits[id as usize].earlier) {
            budget.work(1 + collected.len())?;
            let is_no_longer = self.aim == Aim::Any || self.visits[id as usize].choices <= choices;
            if is_no_longer && is_subset(self.collected(id), collected) {
                return Ok(None);
            }
        }
        let id = self.visits.len() as u32;
        budget.push(&mut self.visits, Visit { state: state as u32, earlier, from, choices })?;
        budget.reserve(&mut self.collected, collected.len())?;
        self.collected.extend_from_slice(collected);
        match is_new {
            true => budget.push(&mut self.latest, id)?,
            false => self.latest[state] = id,
        }
        Ok(Some(id))
    }

    /// Queues a visit from which a trap takes at least `more` choices.
    pub(super) fn queue(&mut self, id: u32, more: u32) -> Budgeted<()> {
        let choices = self.visits[id as usize].choices;
        let bound = match self.aim {
            Aim::Any => 0,
            Aim::FewerThan(most) if choices + more < most => choices + more,
            Aim::FewerThan(_) => return Ok(()),
        };
        self.budget.enqueue(&mut self.queue, (Reverse(bound), choices, Reverse(id)))
    }

    /// The next visit, its position, and the choices that led to it.
    pub(super) fn pop(&mut self) -> Option<(u32, Position, u32)> {
        let (Reverse(bound), choices, Reverse(id)) = self.queue.pop()?;
        let (node, words) = self.states.get(self.visits[id as usize].state as usize);
        let (locks, passed) = words.split_at(self.lock_words);
        let (bits, passed) = ([locks, self.collected(id)].concat(), passed.to_vec());
        let is_wanted = !matches!(self.aim, Aim::FewerThan(most) if bound >= most);
        is_wanted.then_some((id, Position { node, bits, passed }, choices))
    }

    /// The moves that lead to a visit, and then `last`.
    pub(super) fn moves(&self, id: u32, last: Move) -> Vec<Move> {
        let trail =
            std::iter::successors(Some((id, last)), |&(id, _)| self.visits[id as usize].from);
        let mut moves: Vec<Move> = trail.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }

    /// Gives its memory back to the budget.
    pub(super) fn release(self) {
        self.states.release(self.budget);
        self.budget.release(self.latest);
        self.budget.release(self.visits);
        self.budget.release(self.collected);
        self.budget.release(self.queue.into_vec());
    }
}
