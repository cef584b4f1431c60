//! From a state to the choices that it offers.
//!
//! Picking something up never hurts. So a state is first *settled*: the player collects all that lies
//! in their strongly connected component, which changes nothing about whether the goal can be met.
//! What is left to do is a choice that cannot be undone, so settled states never repeat.
//!
//! The choices are then cut by partial-order reduction, which takes one that cannot hurt without
//! branching, and by symmetry reduction, which tries only one of several that are alike.

use std::collections::HashSet;

use super::Plays;
use super::bits::set;
use super::facts::Facts;
use super::graph::NodeId;
use super::graph::Way::{Backward, Forward};
use super::marks::Marks;
use crate::level::budget::{Budget, Budgeted};

/// Scratch memory, and the findings about the state that was settled last.
pub(super) struct Scout<'a> {
    pub(super) plays: &'a Plays<'a>,
    pub(super) facts: &'a Facts,
    pub(super) budget: &'a Budget,
    ahead: Marks,
    /// Where the player can go and come back from.
    pub(super) component: Marks,
    /// The nodes one step out of the component: shut doors, exits, and those with no way back.
    pub(super) frontier: Marks,
    /// The nodes of the frontier that can be entered, exits aside.
    pub(super) choices: Vec<NodeId>,
    /// Whether every choice is a spent key, now and later.
    pub(super) is_order_free: bool,
}

/// A part of what opening a door would add to the player's component.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Opening {
    DeadEnd { contents: u32 },
    Node(NodeId),
}

impl<'a> Scout<'a> {
    pub(super) fn new(plays: &'a Plays<'a>, facts: &'a Facts, budget: &'a Budget) -> Self {
        let [ahead, component, frontier] = [(); 3].map(|()| Marks::new(&plays.graph));
        let (choices, is_order_free) = (Vec::new(), false);
        Self { plays, facts, budget, ahead, component, frontier, choices, is_order_free }
    }

    /// Settles the state, and returns the node that stands for its component.
    pub(super) fn settle(&mut self, node: NodeId, bits: &mut [u64]) -> Budgeted<NodeId> {
        let Plays { graph, inventory, .. } = self.plays;
        self.is_order_free = self.facts.is_order_free[node as usize];
        let Self { ahead, component, .. } = self;
        ahead.restart(node);
        component.clear();
        let mut shut = Vec::new();
        let mut collected = 0;
        loop {
            ahead.spread(graph, Forward, |_, to| match graph[to].door {
                Some(door) if !inventory.is_open(door, bits) => {
                    shut.push((to, door));
                    false
                }
                _ => !graph[to].is_exit,
            });
            if self.is_order_free {
                component.extend(ahead.nodes()[collected..].iter().copied());
            } else {
                collected = 0;
                component.restart(node).spread(graph, Backward, |_, from| ahead.has(from));
            }
            graph.gains(&component.nodes()[collected..]).for_each(|gain| _ = set(bits, gain.bit));
            self.budget.work(ahead.nodes().len() - collected + shut.len() + bits.len())?;
            collected = component.nodes().len();
            let waiting = shut.len();
            let opened = shut.extract_if(.., |&mut (_, door)| inventory.is_open(door, bits));
            ahead.extend(opened.map(|(id, _)| id));
            if shut.len() == waiting {
                break;
            }
        }
        self.find_choices(bits);
        Ok(graph.representative(self.component.nodes()))
    }

    fn find_choices(&mut self, bits: &[u64]) {
        let graph = &self.plays.graph;
        self.frontier.clear();
        self.choices.clear();
        for &to in self.component.nodes().iter().flat_map(|&id| &graph[id].out) {
            if !self.component.has(to) && self.frontier.add(to) && self.admits(to, bits) {
                self.choices.push(to);
            }
        }
    }

    /// Whether the player can step into a node and play on.
    #[inline]
    fn admits(&self, id: NodeId, bits: &[u64]) -> bool {
        let node = &self.plays.graph[id];
        node.door.map_or(!node.is_exit, |door| self.plays.inventory.admits(door, bits))
    }

    pub(super) fn meets_goal(&self, bits: &[u64]) -> bool {
        self.plays.inventory.meets_goal(bits, self.plays.graph.has_exit(self.frontier.nodes()))
    }

    /// Cuts the choices down to those that a player who wants to get far needs to try, best first.
    pub(super) fn keep_useful_choices(&mut self, bits: &[u64]) {
        let Plays { graph, inventory, .. } = self.plays;
        let is_free = |door| self.facts.returns_key[door] || !inventory.is_contested(door, bits);
        let cannot_hurt = |&&id: &&NodeId| {
            graph[id].door.is_some_and(is_free)
                && graph[id].out.iter().any(|&back| self.component.has(back))
        };
        if let Some(&door) = self.choices.iter().find(cannot_hurt) {
            self.choices = vec![door];
        } else {
            self.merge_alike_choices(false);
            self.choices.sort_by_key(|&id| self.facts.exit_rank[id as usize]);
        }
    }

    /// Keeps one of each set of doors that spend the same key and open up the same.
    pub(super) fn merge_alike_choices(&mut self, keep_waste: bool) {
        if !self.is_order_free || self.choices.len() < 2 && keep_waste {
            return;
        }
        let Plays { graph, inventory, .. } = self.plays;
        let mut seen = HashSet::new();
        let mut choices = std::mem::take(&mut self.choices);
        choices.sort_unstable();
        choices.retain(|&id| {
            let openings = self.openings(id);
            let key = graph[id].door.and_then(|door| inventory.doors[door].key);
            (keep_waste || !openings.is_empty()) && seen.insert((key, openings))
        });
        self.choices = choices;
    }

    fn openings(&self, door: NodeId) -> Vec<Opening> {
        let (mut dead_ends, mut openings) = (Vec::new(), Vec::new());
        for &id in &self.plays.graph[door].out {
            match self.facts.dead_end_of[id as usize] {
                _ if self.component.has(id) || self.frontier.has(id) => {}
                Some(dead_end) if dead_ends.contains(&dead_end) => {}
                Some(dead_end) => {
                    dead_ends.push(dead_end);
                    let contents = self.facts.dead_ends[dead_end as usize].contents;
                    openings.extend((contents != 0).then_some(Opening::DeadEnd { contents }));
                }
                None => openings.push(Opening::Node(id)),
            }
        }
        openings.sort_unstable();
        openings
    }
}
