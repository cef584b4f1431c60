//! What some play from a state can do: a depth-first search of settled states.
//!
//! Every answer is remembered, since the search for a soft lock asks about many related states.

use super::State;
use super::bits::States;
use super::graph::NodeId;
use super::marks::Marks;
use super::scout::Scout;
use crate::level::budget::Budgeted;

pub(super) struct Solver<'a> {
    scout: Scout<'a>,
    states: States,
    /// By state. No play comes back to a state, so one that is still being searched is never asked about.
    succeeds: Vec<bool>,
    /// The choices that led the last search to where it ended.
    taken: Vec<NodeId>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(scout: Scout<'a>) -> Self {
        let states = States::new(scout.plays.inventory.words);
        Self { states, scout, succeeds: Vec::new(), taken: Vec::new() }
    }

    pub(super) fn can_win(&mut self, node: NodeId, bits: &[u64]) -> Budgeted<bool> {
        self.search((node, bits.to_vec()), Scout::meets_goal)
    }

    /// The choices of some play that meets the goal.
    pub(super) fn find_win(mut self, state: State) -> Budgeted<Option<Vec<NodeId>>> {
        Ok(self.search(state, Scout::meets_goal)?.then_some(self.taken))
    }

    /// Marks in `seen` what some play from `state` reaches, until all of `targets` are marked.
    pub(super) fn explore(
        mut self,
        state: State,
        mut targets: Vec<NodeId>,
        seen: &mut Marks,
    ) -> Budgeted<bool> {
        self.search(state, |scout, _| {
            scout.mark_component(seen);
            scout.mark_choices(seen);
            while targets.pop_if(|id| seen.has(*id)).is_some() {}
            targets.is_empty()
        })
    }

    /// `is_success` hears of each new state, just after it is settled.
    fn search(
        &mut self,
        (mut node, mut bits): State,
        mut is_success: impl FnMut(&Scout<'a>, &[u64]) -> bool,
    ) -> Budgeted<bool> {
        // The states on the way, and the choices still to try, each with the depth of its state.
        let (mut trail, mut untried) = (Vec::new(), Vec::new());
        loop {
            let component = self.scout.settle(node, &mut bits)?;
            let (id, is_new) = self.states.add(component, &bits, self.scout.budget)?;
            if is_new {
                self.scout.budget.push(&mut self.succeeds, is_success(&self.scout, &bits))?;
            }
            if self.succeeds[id] {
                trail.into_iter().for_each(|id| self.succeeds[id] = true);
                self.scout.budget.release(untried);
                return Ok(true);
            }
            if is_new {
                self.scout.keep_useful_choices(&bits);
                self.scout.budget.reserve(&mut untried, self.scout.choices.len())?;
                untried.extend(self.scout.choices.iter().rev().map(|&to| (trail.len(), to)));
                trail.push(id);
            }
            let Some((depth, choice)) = untried.pop() else {
                self.scout.budget.release(untried);
                return Ok(false);
            };
            trail.truncate(depth + 1);
            bits.copy_from_slice(self.states.get(trail[depth]).1);
            self.taken.truncate(depth);
            self.taken.push(choice);
            node = choice;
            self.scout.plays.enter(node, &mut bits);
        }
    }
}
