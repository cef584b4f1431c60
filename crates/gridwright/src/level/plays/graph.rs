//! The level contracted to regions and doors.
//!
//! A region is a set of places between which a player walks freely, both ways. Where a step may have
//! no way back, it matters whether a key was picked up before it, so each cell that gives something
//! is then a node of its own.

use std::collections::VecDeque;

use super::inventory::{Gain, Inventory};
use super::marks::Marks;
use crate::level::budget::{Budget, Budgeted};
use crate::level::layout::{Ground, Level};
use crate::level::movement::Place;

pub(super) type NodeId = u32;

const NO_NODE: NodeId = NodeId::MAX;

#[derive(Default)]
pub(super) struct Node {
    pub(super) gains: Vec<Gain>,
    pub(super) door: Option<usize>,
    pub(super) is_exit: bool,
    /// A one-way cell or a teleporter, which leaves the player no choice.
    pub(super) is_forced: bool,
    /// Sorted.
    pub(super) out: Vec<NodeId>,
    pub(super) into: Vec<NodeId>,
}

/// With the edges, or against them.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Forward,
    Backward,
}

impl Node {
    #[inline]
    pub(super) fn edges(&self, way: Way) -> &[NodeId] {
        match way {
            Way::Forward => &self.out,
            Way::Backward => &self.into,
        }
    }
}

/// Only what could be reached if every door were open. Nodes are numbered outward from the start.
pub(super) struct Graph {
    nodes: Vec<Node>,
    node_of: Vec<NodeId>,
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl Graph {
    pub(super) const START: NodeId = 0;

    /// If `order_matters`, each cell that gives something is a node of its own.
    pub(super) fn new(level: &Level, inventory: &Inventory, order_matters: bool) -> Self {
        let is_floor = |place| {
            level.is_bare(place)
                || level.ground_of(place) == Ground::Floor
                    && (!order_matters || inventory.gains_at(place).is_empty())
        };
        let mut graph = Self { nodes: Vec::new(), node_of: vec![NO_NODE; level.place_count()] };
        // The steps that leave a node. Each makes the node that it leads into, unless that is known.
        let mut crossings = VecDeque::from([(Self::START, level.start_place())]);
        let (mut edges, mut stack) = (Vec::new(), Vec::new());
        while let Some((from, first)) = crossings.pop_front() {
            let id = graph.node_of(first).unwrap_or(graph.len() as NodeId);
            edges.push((from, id));
            if std::mem::replace(&mut graph.node_of[first as usize], id) == id {
                continue;
            }
            let (ground, is_region) = (level.ground_of(first), is_floor(first));
            let is_wide_door = matches!(ground, Ground::Door { built: Some(_), .. });
            let mut gains = Vec::new();
            stack.push(first);
            while let Some(place) = stack.pop() {
                if !level.is_bare(place) {
                    gains.extend(inventory.gains_at(place));
                }
                level.steps_from(place, |next| {
                    if graph.node_of[next as usize] == id {
                        return;
                    }
                    if is_region && is_floor(next)
                        || is_wide_door && level.ground_of(next) == ground
                    {
                        graph.node_of[next as usize] = id;
                        stack.push(next);
                    } else {
                        crossings.push_back((id, next));
                    }
                });
            }
            let (door, is_forced) = (inventory.door_at(first), level.is_forced(first));
            let is_exit = ground == Ground::Exit;
            graph.nodes.push(Node { gains, door, is_exit, is_forced, ..Node::default() });
        }
        graph.link(&mut edges);
        if graph.nodes.iter().any(|node| node.is_forced) {
            graph.merge_loops(&mut edges);
        }
        graph
    }

    fn link(&mut self, edges: &mut Vec<(NodeId, NodeId)>) {
        edges.sort_unstable();
        edges.dedup();
        for &(from, to) in edges.iter().filter(|(from, to)| from != to) {
            self.nodes[from as usize].out.push(to);
            self.nodes[to as usize].into.push(from);
        }
    }

    /// The condensation: one region for each loop through regions, one-way cells and teleporters.
    fn merge_loops(&mut self, edges: &mut Vec<(NodeId, NodeId)>) {
        let leaders = self.loop_leaders();
        let mut merged_id = vec![NO_NODE; self.len()];
        let mut renamed = Vec::with_capacity(self.len());
        for (node, leader) in std::mem::take(&mut self.nodes).into_iter().zip(leaders) {
            let id = &mut merged_id[leader as usize];
            if *id == NO_NODE {
                *id = self.nodes.len() as NodeId;
                self.nodes.push(Node { out: Vec::new(), into: Vec::new(), ..node });
            } else {
                self.nodes[*id as usize].is_forced = false;
            }
            renamed.push(*id);
        }
        let ends = edges.iter_mut().flat_map(|(from, to)| [from, to]);
        for id in ends.chain(&mut self.node_of).filter(|id| **id != NO_NODE) {
            *id = renamed[*id as usize];
        }
        self.link(edges);
    }

    /// One node of each node's strongly connected component, by Kosaraju's two passes.
    fn loop_leaders(&self) -> Vec<NodeId> {
        let is_passage = |id: NodeId| self[id].door.is_none() && self[id].gains.is_empty();
        let (mut seen, mut finished, mut stack) = (Marks::new(self), Vec::new(), Vec::new());
        for root in self.ids().filter(|&id| is_passage(id)) {
            stack.extend(seen.add(root).then(|| (root, self[root].out.iter())));
            while let Some((id, rest)) = stack.last_mut() {
                if let Some(&next) = rest.find(|&&next| is_passage(next) && seen.add(next)) {
                    stack.push((next, self[next].out.iter()));
                } else {
                    finished.push(*id);
                    stack.pop();
                }
            }
        }
        let mut leaders: Vec<NodeId> = self.ids().collect();
        seen.clear();
        for leader in finished.into_iter().rev() {
            let known = seen.nodes().len();
            seen.add(leader);
            seen.spread(self, Way::Backward, |_, id| is_passage(id));
            seen.nodes()[known..].iter().for_each(|&id| leaders[id as usize] = leader);
        }
        leaders
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.len() as NodeId
    }

    /// `None` if the place is a wall or is walled off.
    #[inline]
    pub(super) fn node_of(&self, place: Place) -> Option<NodeId> {
        Some(self.node_of[place as usize]).filter(|&id| id != NO_NODE)
    }

    pub(super) fn has_edge(&self, from: NodeId, to: NodeId) -> bool {
        self[from].out.binary_search(&to).is_ok()
    }

    /// Each node that is a door, with its index in the inventory.
    pub(super) fn doors(&self) -> impl Iterator<Item = (NodeId, usize)> {
        self.ids().filter_map(|id| Some((id, self[id].door?)))
    }

    pub(super) fn exits(&self) -> impl Iterator<Item = NodeId> {
        self.ids().filter(|&id| self[id].is_exit)
    }

    /// By node: the last one that every way from the start passes before it, by the method of Cooper,
    /// Harvey and Kennedy. Nodes are numbered outward, so that one has a lower number.
    pub(super) fn dominators(&self, budget: &Budget) -> Budgeted<Vec<NodeId>> {
        let first_way_in = |id: NodeId| self[id].into.first().map_or(id, |&from| from.min(id));
        let mut dominators = Vec::from_iter(self.ids().map(first_way_in));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for id in self.ids().skip(1) {
                let mut shared = dominators[id as usize];
                for mut other in self[id].into.iter().copied() {
                    while other != shared {
                        budget.work(1)?;
                        let later = if other > shared { &mut other } else { &mut shared };
                        *later = dominators[*later as usize];
                    }
                }
                has_changed |= std::mem::replace(&mut dominators[id as usize], shared) != shared;
            }
        }
        Ok(dominators)
    }

    /// The nodes from which no further door stands before an exit.
    pub(super) fn near_exit(&self) -> Marks {
        let mut marks = Marks::new(self);
        marks.extend(self.exits());
        marks.spread(self, Way::Backward, |to, _| self[to].door.is_none());
        marks
    }

    /// The one that stands for nodes between which the player walks freely.
    pub(super) fn representative(&self, ids: &[NodeId]) -> NodeId {
        ids.iter().copied().min_by_key(|&id| (self[id].is_forced, id)).unwrap_or(Self::START)
    }

    pub(super) fn has_exit(&self, ids: &[NodeId]) -> bool {
        ids.iter().any(|&id| self[id].is_exit)
    }

    pub(super) fn gains(&self, ids: &[NodeId]) -> impl Iterator<Item = &Gain> {
        ids.iter().flat_map(|&id| &self[id].gains)
    }

    /// `seeds`, and all that they lead to through the nodes that `admits`, nearest first.
    pub(super) fn reachable(
        &self,
        seeds: impl IntoIterator<Item = NodeId>,
        way: Way,
        admits: impl Fn(NodeId) -> bool,
    ) -> Marks {
        let mut marks = Marks::new(self);
        marks.extend(seeds);
        marks.spread(self, way, |_, id| admits(id));
        marks
    }
}
