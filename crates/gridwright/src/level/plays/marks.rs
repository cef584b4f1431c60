//! A set of nodes that grows along edges, and empties in the time it took to fill.

use super::Plays;
use super::bits::set;
use super::graph::{Graph, NodeId, Way};
use crate::level::budget::{Budget, Budgeted};

#[derive(Clone)]
pub(super) struct Marks {
    is_marked: Vec<bool>,
    nodes: Vec<NodeId>,
    /// How many of `nodes` have had their edges followed.
    followed: usize,
}

impl Marks {
    pub(super) fn new(graph: &Graph) -> Self {
        Self { is_marked: vec![false; graph.len()], nodes: Vec::new(), followed: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.drain(..).for_each(|id| self.is_marked[id as usize] = false);
        self.followed = 0;
    }

    pub(super) fn restart(&mut self, first: NodeId) -> &mut Self {
        self.clear();
        self.add(first);
        self
    }

    /// Returns whether the node is new.
    #[inline]
    pub(super) fn add(&mut self, id: NodeId) -> bool {
        let is_new = !std::mem::replace(&mut self.is_marked[id as usize], true);
        if is_new {
            self.nodes.push(id);
        }
        is_new
    }

    #[inline]
    pub(super) fn extend(&mut self, ids: impl IntoIterator<Item = NodeId>) {
        ids.into_iter().for_each(|id| _ = self.add(id));
    }

    #[inline]
    pub(super) fn has(&self, id: NodeId) -> bool {
        self.is_marked[id as usize]
    }

    /// In the order in which they were added.
    pub(super) fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// The next node whose edges have not been followed.
    #[inline]
    pub(super) fn next_to_follow(&mut self) -> Option<NodeId> {
        let id = *self.nodes.get(self.followed)?;
        self.followed += 1;
        Some(id)
    }

    /// Follows, breadth first, each edge that `admits(from, to)`. It goes on from where the last
    /// call stopped.
    #[inline]
    pub(super) fn spread(
        &mut self,
        graph: &Graph,
        way: Way,
        mut admits: impl FnMut(NodeId, NodeId) -> bool,
    ) {
        while let Some(from) = self.next_to_follow() {
            for &to in graph[from].edges(way) {
                if !self.has(to) && admits(from, to) {
                    self.add(to);
                }
            }
        }
    }

    /// Spreads forward into each node that `admits`, and takes its gains, as if every step had a way
    /// back. `edge` keeps the nodes that were refused, so that a later call can go on from there.
    pub(super) fn gather(
        &mut self,
        graph: &Graph,
        bits: &mut [u64],
        edge: &mut Vec<NodeId>,
        admits: impl Fn(NodeId, &[u64]) -> bool,
    ) {
        while self.followed < self.nodes.len() {
            while let Some(from) = self.next_to_follow() {
                graph[from].gains.iter().for_each(|gain| _ = set(bits, gain.bit));
                for &to in &graph[from].out {
                    if !(self.has(to) || admits(to, bits) && self.add(to)) {
                        edge.push(to);
                    }
                }
            }
            edge.retain(|&id| !(self.has(id) || admits(id, bits) && self.add(id)));
        }
    }

    /// Whether a walk leads from one node to another through the doors that `bits` has open.
    pub(super) fn can_walk(
        &mut self,
        Plays { graph, inventory, .. }: &Plays<'_>,
        (from, to): (NodeId, NodeId),
        bits: &[u64],
        budget: &Budget,
    ) -> Budgeted<bool> {
        let is_open =
            |&id: &NodeId| graph[id].door.is_none_or(|door| inventory.is_open(door, bits));
        self.restart(from);
        while let Some(id) = self.next_to_follow() {
            if graph.has_edge(id, to) {
                return Ok(is_open(&to));
            }
            budget.work(1 + graph[id].out.len())?;
            self.extend(graph[id].out.iter().copied().filter(is_open));
        }
        Ok(false)
    }
}
