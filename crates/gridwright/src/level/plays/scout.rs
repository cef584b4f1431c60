//! From a state to the choices that it offers.
//!
//! Picking something up never hurts. So a state is first *settled*: the player collects all that lies
//! on a round trip, which changes nothing about whether the goal can be met. What is left to do is a
//! choice that cannot be undone, so settled states never repeat.

use std::collections::HashSet;

use super::Plays;
use super::bits::{has, set};
use super::budget::{Budget, Budgeted};
use super::facts::Facts;
use super::graph::NodeId;
use super::marks::Marks;

/// Scratch memory, and the findings about the state that was settled last.
pub(super) struct Scout<'a> {
    pub(super) plays: &'a Plays<'a>,
    pub(super) facts: &'a Facts,
    pub(super) budget: &'a Budget,
    ahead: Marks,
    /// Where the player can go and come back from.
    pub(super) home: Marks,
    /// The nodes one step from home: shut doors, exits, and those with no way back.
    pub(super) rim: Marks,
    /// The nodes of the rim that can be entered, exits aside.
    pub(super) choices: Vec<NodeId>,
    /// Whether every choice is a spent key, now and later.
    pub(super) roams: bool,
}

/// A part of what opening a door would add to the player's home.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Opening {
    Pocket { contents: u32 },
    Node(NodeId),
}

impl<'a> Scout<'a> {
    pub(super) fn new(plays: &'a Plays<'a>, facts: &'a Facts, budget: &'a Budget) -> Self {
        let [ahead, home, rim] = [(); 3].map(|()| Marks::new(&plays.graph));
        Self { plays, facts, budget, ahead, home, rim, choices: Vec::new(), roams: false }
    }

    /// Settles the state, and returns the node that stands for its home.
    pub(super) fn settle(&mut self, node: NodeId, bits: &mut [u64]) -> Budgeted<NodeId> {
        let Plays { graph, inventory, .. } = self.plays;
        self.roams = self.facts.roams[node as usize] && !graph[node].is_forced;
        self.ahead.restart(node);
        self.home.clear();
        let mut shut = Vec::new();
        let mut collected = 0;
        loop {
            self.ahead.spread(graph, |_, to| match graph[to].door {
                Some(door) if !inventory.is_open(door, bits) => {
                    shut.push((to, door));
                    false
                }
                _ => !graph[to].is_exit,
            });
            if self.roams {
                self.ahead.nodes()[collected..].iter().for_each(|&id| _ = self.home.add(id));
            } else {
                collected = 0;
                self.find_ways_back(node);
            }
            for gain in self.home.nodes()[collected..].iter().flat_map(|&id| &graph[id].gains) {
                set(bits, gain.bit);
            }
            self.budget.work(self.ahead.nodes().len() - collected + shut.len() + bits.len())?;
            collected = self.home.nodes().len();
            let waiting = shut.len();
            for (id, _) in shut.extract_if(.., |&mut (_, door)| inventory.is_open(door, bits)) {
                self.ahead.add(id);
            }
            if shut.len() == waiting {
                break;
            }
        }
        self.find_choices(bits);
        let free = self.home.nodes().iter().copied().min_by_key(|&id| (graph[id].is_forced, id));
        Ok(free.unwrap_or(node))
    }

    fn find_ways_back(&mut self, node: NodeId) {
        self.home.restart(node);
        while let Some(id) = self.home.next_to_follow() {
            for &from in self.plays.graph[id].into.iter().filter(|&&from| self.ahead.has(from)) {
                self.home.add(from);
            }
        }
    }

    fn find_choices(&mut self, bits: &[u64]) {
        let Plays { graph, inventory, .. } = self.plays;
        self.rim.clear();
        self.choices.clear();
        for &to in self.home.nodes().iter().flat_map(|&id| &graph[id].out) {
            let admits = |door| inventory.is_open(door, bits) || inventory.can_spend_on(door, bits);
            if !self.home.has(to)
                && self.rim.add(to)
                && graph[to].door.map_or(!graph[to].is_exit, admits)
            {
                self.choices.push(to);
            }
        }
    }

    pub(super) fn meets_goal(&self, bits: &[u64]) -> bool {
        let is_at_exit = self.rim.nodes().iter().any(|&id| self.plays.graph[id].is_exit);
        self.plays.inventory.meets_goal(bits, is_at_exit)
    }

    /// Cuts the choices down to those that a player who wants to get far needs to try, best first.
    pub(super) fn keep_useful_choices(&mut self, bits: &[u64]) {
        let Plays { graph, inventory, .. } = self.plays;
        let cannot_hurt = |&&id: &&NodeId| {
            let is_free =
                |door: usize| self.facts.refunds[door] || !inventory.is_contested(door, bits);
            graph[id].door.is_some_and(is_free)
                && graph[id].out.iter().any(|&back| self.home.has(back))
        };
        if let Some(&door) = self.choices.iter().find(cannot_hurt) {
            self.choices = vec![door];
        } else {
            self.merge_alike_choices(false);
            self.choices.sort_by_key(|&id| self.facts.exit_rank[id as usize]);
        }
    }

    /// The nodes worth one step from `node`. Of the nooks off it that give the same, one will do.
    pub(super) fn single_steps(&self, node: NodeId, bits: &[u64]) -> Budgeted<Vec<NodeId>> {
        let Plays { graph, inventory, .. } = self.plays;
        let gives = |id: NodeId| graph[id].gains.iter().map(|gain| gain.gives);
        let (mut steps, mut nooks) = (Vec::new(), Vec::new());
        for &to in &graph[node].out {
            self.budget.work(8 + bits.len() + nooks.len())?;
            let next = &graph[to];
            let is_worth_it = match next.door {
                Some(door) => inventory.is_open(door, bits) || inventory.can_spend_on(door, bits),
                None if graph.is_nook(to, node) => {
                    let is_new = next.gains.iter().any(|gain| !has(bits, gain.bit))
                        && !nooks.iter().any(|&nook| gives(nook).eq(gives(to)));
                    nooks.extend(is_new.then_some(to));
                    is_new
                }
                None => !next.is_exit,
            };
            steps.extend(is_worth_it.then_some(to));
        }
        Ok(steps)
    }

    /// Keeps one of each set of doors that spend the same key and open up the same.
    pub(super) fn merge_alike_choices(&mut self, keep_waste: bool) {
        if !self.roams || self.choices.len() < 2 && keep_waste {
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
        let mut pockets = Vec::new();
        let mut openings = Vec::new();
        for &id in &self.plays.graph[door].out {
            match self.facts.pocket_of[id as usize] {
                _ if self.home.has(id) || self.rim.has(id) => {}
                Some(pocket) if pockets.contains(&pocket) => {}
                Some(pocket) => {
                    pockets.push(pocket);
                    let contents = self.facts.pockets[pocket as usize].contents;
                    openings.extend((contents != 0).then_some(Opening::Pocket { contents }));
                }
                None => openings.push(Opening::Node(id)),
            }
        }
        openings.sort_unstable();
        openings
    }
}
