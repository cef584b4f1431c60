//! The choices that might lose the goal.

use super::Plays;
use super::facts::Facts;
use super::graph::NodeId;
use super::graph::Way::{Backward, Forward};
use super::marks::Marks;
use super::solver::Solver;
use crate::level::budget::{Budget, Budgeted};

pub(super) struct Risks<'a> {
    plays: &'a Plays<'a>,
    /// By door.
    doors: Vec<bool>,
    /// Sorted.
    drops: Vec<(NodeId, NodeId)>,
    /// The nodes from which one of them lies ahead.
    pub(super) before: Marks,
    marks: Marks,
}

impl<'a> Risks<'a> {
    /// The level must be finishable.
    pub(super) fn new(
        plays: &'a Plays<'a>,
        facts: &Facts,
        solver: &mut Solver<'_>,
    ) -> Budgeted<Self> {
        let Plays { graph, inventory, .. } = plays;
        let (at_start, near_exit) = (inventory.at_start(), graph.near_exit());
        let (mut doors, mut drops) = (vec![false; inventory.doors.len()], Vec::new());
        for (id, door) in graph.doors() {
            let wins_at_once = inventory.wanted.is_empty() && near_exit.has(id);
            doors[door] = inventory.is_contested(door, &at_start)
                && !facts.returns_key[door]
                && !wins_at_once;
        }
        // If no key can be wasted, a drop is safe for all when it is safe for the poorest player.
        let can_waste = graph.doors().any(|(_, door)| inventory.is_contested(door, &at_start));
        for &(from, to) in &facts.drops {
            let poorest = facts.prerequisites.as_ref().and_then(|all| all.of_all([from, to]));
            match poorest {
                Some(bits) if !can_waste && solver.can_win(to, &bits)? => {}
                _ => drops.push((from, to)),
            }
        }
        let nodes = graph.doors().filter(|&(_, door)| doors[door]).map(|(id, _)| id);
        let nodes = nodes.chain(drops.iter().map(|&(from, _)| from));
        let before = graph.reachable(nodes, Backward, |_| true);
        Ok(Self { plays, doors, drops, before, marks: Marks::new(graph) })
    }

    /// Whether the step is one, for a player who has `bits`.
    pub(super) fn has(&self, from: NodeId, to: NodeId, bits: &[u64]) -> bool {
        let Plays { graph, inventory, .. } = self.plays;
        let wastes = |door: usize| {
            self.doors[door] && !inventory.is_open(door, bits) && inventory.is_contested(door, bits)
        };
        graph[to].door.is_some_and(wastes) || self.drops.binary_search(&(from, to)).is_ok()
    }

    /// A lower bound on the choices that it takes to get to one and make it, if one is ahead.
    pub(super) fn distance(
        &mut self,
        node: NodeId,
        bits: &[u64],
        budget: &Budget,
    ) -> Budgeted<Option<u32>> {
        let Plays { graph, inventory, .. } = self.plays;
        // A button may open a door before the player gets there.
        let spends_key = |door: usize| {
            let lock = &inventory.doors[door];
            lock.spent.is_some() && lock.pressed.is_none() && !inventory.is_open(door, bits)
        };
        self.marks.restart(node);
        let (mut found, mut known) = (None, 0);
        for choices in 1.. {
            let mut doors = Vec::new();
            self.marks.spread(graph, Forward, |_, to| {
                let spends = graph[to].door.is_some_and(spends_key);
                doors.extend(spends.then_some(to));
                !spends
            });
            let is_next_to_one =
                |&from: &NodeId| graph[from].out.iter().any(|&to| self.has(from, to, bits));
            found = self.marks.nodes()[known..].iter().any(is_next_to_one).then_some(choices);
            if found.is_some() || doors.is_empty() {
                break;
            }
            known = self.marks.nodes().len();
            self.marks.extend(doors);
        }
        budget.work(2 * self.marks.nodes().len())?;
        Ok(found)
    }
}
