//! Whether the states along a given play can still win.

#![cfg(all(feature = "render", feature = "schema"))]

use super::Plays;
use super::facts::Facts;
use super::scout::Scout;
use super::solver::Solver;
use crate::level::budget::{Budgeted, Cutoff};
use crate::level::movement::Place;
use crate::level::playthrough::Bounds;

impl Plays<'_> {
    /// Narrows `bounds` to the first of a play's `places` from which the goal cannot be met.
    pub(in crate::level) fn narrow(&self, places: &[Place], bounds: &mut Bounds) -> Budgeted<()> {
        let facts = match Facts::new(self, &self.limits.budget()) {
            Err(Cutoff::OutOf(_)) => Facts::none(self),
            facts => facts?,
        };
        let (inventory, budget) = (&self.inventory, self.limits.budget());
        let mut solver = Solver::new(Scout::new(self, &facts, &budget));
        bounds.narrow(places.len() - 1, |moves| {
            let mut bits = inventory.at_start();
            for &place in &places[..=moves] {
                inventory.enter(inventory.door_at(place), inventory.gains_at(place), &mut bits);
            }
            let node = self.graph.node_of(places[moves]);
            solver.can_win(node.expect("every place that a walk reaches has a node"), &bits)
        })
    }
}
