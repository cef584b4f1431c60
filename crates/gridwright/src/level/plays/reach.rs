//! Which nodes a player reaches.

use super::graph::Way::Forward;
use super::graph::{Graph, NodeId};
use super::marks::Marks;
use super::scout::Scout;
use super::{Plays, State};
use crate::level::budget::Budgeted;

/// How far a player gets who cannot meet the goal.
pub(super) struct Reach {
    pub(super) visited: Marks,
    /// Where the player can still go when the play ends.
    pub(super) at_end: Marks,
    /// The nodes that could be entered then, but only by leaving a part of the goal behind.
    pub(super) declined: Vec<NodeId>,
}

impl Plays<'_> {
    /// All that a play could get to without entering `avoided`, if no key were spent.
    pub(super) fn reach_avoiding(&self, avoided: &Marks) -> Marks {
        let (Self { graph, inventory, .. }, mut reached) = (self, Marks::new(&self.graph));
        reached.extend([Graph::START].into_iter().filter(|&id| !avoided.has(id)));
        reached.gather(graph, &mut inventory.at_start(), &mut Vec::new(), |id, bits| {
            !avoided.has(id) && graph[id].door.is_none_or(|door| inventory.admits(door, bits))
        });
        reached
    }
}

impl Scout<'_> {
    /// Follows one sensible play until it runs out of choices that leave the goal ahead.
    pub(super) fn play_out(&mut self, (mut node, mut bits): State) -> Budgeted<Reach> {
        let [mut visited, mut at_end] = [(); 2].map(|()| Marks::new(&self.plays.graph));
        'play: loop {
            self.settle(node, &mut bits)?;
            self.mark_component(&mut visited);
            self.keep_useful_choices(&bits);
            for &choice in &self.choices {
                if self.is_order_free || self.has_goal_ahead(choice, &bits)? {
                    node = choice;
                    self.plays.enter(node, &mut bits);
                    continue 'play;
                }
            }
            self.mark_component(&mut at_end);
            return Ok(Reach { visited, at_end, declined: self.choices.clone() });
        }
    }

    /// Whether each missing part of the goal could be reached from `node` if every door were open.
    fn has_goal_ahead(&self, node: NodeId, bits: &[u64]) -> Budgeted<bool> {
        let Plays { graph, inventory, .. } = self.plays;
        let (ahead, mut bits) = (graph.reachable([node], Forward, |_| true), bits.to_vec());
        self.budget.work(ahead.nodes().len())?;
        ahead.nodes().iter().for_each(|&id| _ = self.plays.enter(id, &mut bits));
        Ok(inventory.meets_goal(&bits, graph.has_exit(ahead.nodes())))
    }

    /// With the exits that it touches.
    pub(super) fn mark_component(&self, seen: &mut Marks) {
        let exits = self.frontier.nodes().iter().filter(|&&id| self.plays.graph[id].is_exit);
        seen.extend(self.component.nodes().iter().chain(exits).copied());
    }

    /// The search passes over doors that add nothing new, so it credits them and their dead ends here.
    pub(super) fn mark_choices(&self, seen: &mut Marks) {
        for &door in self.choices.iter().filter(|_| self.is_order_free) {
            seen.add(door);
            let behind = self.plays.graph[door].out.iter();
            for dead_end in behind.filter_map(|&id| self.facts.dead_end_of[id as usize]) {
                seen.extend(self.facts.dead_ends[dead_end as usize].nodes.iter().copied());
            }
        }
    }
}
