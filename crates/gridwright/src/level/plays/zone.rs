//! Where a player can walk without changing anything, and the keys that they may have passed by.
//!
//! Before a drop it matters which keys were picked up, and there are 2 to the power of them to try. But
//! a careless player needs a key only to pay for a door. So an [optional key](OptionalKey) is merely
//! noted as *passed*, and when a door needs one, the search decides that it had been picked up after all.
//!
//! A *zone* is what the player can walk around in without a gain or a shut door. Zones only ever merge,
//! so the optional keys of one zone are interchangeable, and only their number counts.

use super::Plays;
use super::bits::{clear, has, set};
use super::facts::{Facts, OptionalKey};
use super::graph::NodeId;
use super::graph::Way::{Backward, Forward};
use super::marks::Marks;
use crate::level::budget::{Budget, Budgeted};

/// Scratch memory, and the zone that was found last.
pub(super) struct Zone<'a> {
    plays: &'a Plays<'a>,
    facts: &'a Facts,
    budget: &'a Budget,
    ahead: Marks,
    pub(super) nodes: Marks,
}

impl<'a> Zone<'a> {
    pub(super) fn new(plays: &'a Plays<'a>, facts: &'a Facts, budget: &'a Budget) -> Self {
        let [ahead, nodes] = [(); 2].map(|()| Marks::new(&plays.graph));
        Self { plays, facts, budget, ahead, nodes }
    }

    pub(super) fn find(&mut self, node: NodeId, bits: &[u64]) -> Budgeted<()> {
        let Self { plays, facts, ahead, nodes, .. } = self;
        let graph = &plays.graph;
        ahead.restart(node).spread(graph, Forward, |_, to| {
            !facts.is_optional[to as usize]
                && plays.is_open(to, bits)
                && graph[to].gains.iter().all(|gain| has(bits, gain.bit))
        });
        nodes.restart(node).spread(graph, Backward, |_, from| ahead.has(from));
        self.budget.work(2 * ahead.nodes().len() + facts.optional_keys.len())
    }

    /// The steps out of the zone, one into each node. Of the leaves that give the same, one will do.
    pub(super) fn steps_out(&mut self) -> Budgeted<Vec<(NodeId, NodeId)>> {
        let graph = &self.plays.graph;
        let gives = |id: NodeId| graph[id].gains.iter().map(|gain| gain.gives);
        let (mut steps, mut leaves) = (Vec::new(), Vec::new());
        self.ahead.clear();
        for &from in self.nodes.nodes() {
            for &to in &graph[from].out {
                let next = &graph[to];
                let is_pointless = next.is_exit || self.facts.is_optional[to as usize];
                if self.nodes.has(to) || is_pointless || !self.ahead.add(to) {
                    continue;
                }
                if next.door.is_none() && next.out == [from] && next.into == [from] {
                    self.budget.work(leaves.len())?;
                    if leaves.iter().any(|&leaf| gives(leaf).eq(gives(to))) {
                        continue;
                    }
                    leaves.push(to);
                }
                steps.push((from, to));
            }
        }
        Ok(steps)
    }

    /// The optional keys of the zone, among `keys`.
    pub(super) fn keys<'k>(
        &self,
        keys: &'k [OptionalKey],
    ) -> impl Iterator<Item = &'k OptionalKey> {
        keys.iter().filter(|key| self.nodes.has(key.beside))
    }

    /// Notes the zone's keys that have not been picked up.
    pub(super) fn pass_keys(&self, bits: &[u64], passed: &mut [u64]) {
        let lying = self.keys(&self.facts.optional_keys).filter(|key| !has(bits, key.bit));
        lying.for_each(|key| _ = set(passed, key.bit));
    }

    /// Symmetry reduction: of alike keys in the zone, the first ones count as those picked up.
    pub(super) fn sort_keys(&self, bits: &mut [u64]) {
        for alike in self.facts.optional_keys.chunk_by(OptionalKey::is_like) {
            let taken = self.keys(alike).filter(|key| has(bits, key.bit)).count();
            for (index, key) in self.keys(alike).enumerate() {
                for gain in &self.plays.graph[key.node].gains {
                    if index < taken { _ = set(bits, gain.bit) } else { clear(bits, gain.bit) }
                }
            }
        }
    }

    /// Of the keys that were passed, the first of each kind in each zone.
    pub(super) fn passed_keys(
        &mut self,
        bits: &[u64],
        passed: &[u64],
    ) -> Budgeted<Vec<OptionalKey>> {
        let mut rest = self.facts.optional_keys.clone();
        rest.retain(|key| has(passed, key.bit));
        let mut firsts = Vec::new();
        while let Some(key) = rest.first() {
            self.find(key.beside, bits)?;
            let mut here = Vec::from_iter(rest.extract_if(.., |key| self.nodes.has(key.beside)));
            here.dedup_by(|key, earlier| key.is_like(earlier));
            firsts.append(&mut here);
        }
        Ok(firsts)
    }
}
