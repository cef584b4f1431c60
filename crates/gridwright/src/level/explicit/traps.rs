//! Looks for a *trap*: a play that ends at rest in a state from which the goal cannot be met.
//!
//! One pass back from the wins and the pending edges leaves the nodes that are lost. It is made each
//! time that the graph has doubled, so a trap near the start is found without the rest of the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, Graph, NONE, NodeId, WON};
use super::win::path_to;
use crate::level::budget::{Budgeted, Cutoff};
use crate::level::components::{Components, Groups};

/// Once there is a trap, a shorter one is looked for in at least so many nodes, and in so many times
/// as many as that one took.
const NODES_TO_IMPROVE: usize = 1 << 16;
const TIMES_TO_IMPROVE: usize = 4;

pub(super) struct Trap {
    /// From the start.
    pub(super) path: Vec<NodeId>,
    /// The places in `path` of the nodes to which a choice leads. The last loses the goal.
    pub(super) choices: Vec<usize>,
    pub(super) is_shortest: bool,
}

impl Graph<'_> {
    /// The start can win. None if the level is safe.
    pub(super) fn find_trap(&mut self) -> Budgeted<Option<Trap>> {
        let (mut next, mut enough) = (0, None);
        loop {
            let extended = match self.extend(next, 2 * self.nodes.len() + 256) {
                Err(cutoff @ Cutoff::Interrupted(_)) => return Err(cutoff),
                extended => extended,
            };
            let trap = self.best_trap(matches!(extended, Ok(None)));
            match (extended, trap) {
                (Err(cutoff), None) => return Err(cutoff),
                (Ok(Some(node)), None) => next = node,
                (Ok(Some(node)), Some(trap)) if !trap.is_shortest => {
                    let nodes = self.nodes.len();
                    if nodes
                        >= *enough.get_or_insert((TIMES_TO_IMPROVE * nodes).max(NODES_TO_IMPROVE))
                    {
                        return Ok(Some(trap));
                    }
                    next = node;
                }
                (_, trap) => return Ok(trap),
            }
        }
    }

    /// By Dijkstra's method over the choices. It prefers a trap whose last choice is known to be made
    /// while the goal can still be met.
    fn best_trap(&self, is_complete: bool) -> Option<Trap> {
        let (count, mut sources) = (self.nodes.len(), Groups::default());
        sources.fill(count, self.links().map(|(from, to)| (to, from)));
        let leading_to = |is_end: &dyn Fn(NodeId) -> bool| {
            let mut marks = Vec::from_iter((0..count as NodeId).map(is_end));
            let mut stack = Vec::from_iter((0..count as NodeId).filter(|&it| marks[it as usize]));
            while let Some(node) = stack.pop() {
                let unmarked = |it: &&NodeId| !std::mem::replace(&mut marks[**it as usize], true);
                stack.extend(sources.get(node as usize).iter().filter(unmarked));
            }
            marks
        };
        let may_win =
            leading_to(&|it| it == WON || self.edges_of(it).iter().any(|it| it.node().is_none()));
        let is_stuck = |node: NodeId| !may_win[node as usize] && self.nodes[node as usize].has_rest;
        (0..count as NodeId).any(is_stuck).then_some(())?;
        let (can_win, may_stick) = (leading_to(&|node| node == WON), leading_to(&is_stuck));
        drop(sources);

        let choices = Choices::of(self);
        let (mut parents, mut fewest, mut best) = (vec![NONE; count], vec![u32::MAX; count], None);
        let mut queue = BinaryHeap::from([Reverse((0, 0, self.start, self.start))]);
        while let Some(Reverse((made, hops, node, parent))) = queue.pop() {
            if parents[node as usize] != NONE {
                continue;
            }
            parents[node as usize] = parent;
            for &edge in self.edges_of(node) {
                let Some(to) = edge.node().filter(|&to| may_stick[to as usize]) else { continue };
                if may_win[to as usize] {
                    let made = made + u32::from(choices.is_one(node, edge));
                    if made < fewest[to as usize] {
                        fewest[to as usize] = made;
                        queue.push(Reverse((made, hops + 1, to, node)));
                    }
                } else {
                    // A fall is one choice, wherever in it the goal is lost.
                    let made = (made + u32::from(choices.has_say(node))).max(1);
                    let trap = (!can_win[node as usize], made, hops, node, to);
                    best = Some(trap.min(best.unwrap_or(trap)));
                }
            }
        }
        let (is_unsure, made, _, last, lost) = best?;
        let mut path = path_to(last, &parents);
        let is_choice = |&index: &usize| {
            let edge =
                self.edges_of(path[index - 1]).iter().find(|it| it.node() == Some(path[index]));
            edge.is_some_and(|&edge| choices.is_one(path[index - 1], edge))
        };
        let mut made_at = Vec::from_iter((1..path.len()).filter(is_choice));
        if choices.has_say(last) || made_at.is_empty() {
            made_at.push(path.len());
        }
        path.extend(self.path(lost, is_stuck)?);
        Some(Trap { path, choices: made_at, is_shortest: is_complete || made == 1 && !is_unsure })
    }

    /// Edges that are pending count as leading to [`WON`], which leads nowhere.
    pub(super) fn components(&self) -> Components {
        let mut components = Components::default();
        let edge =
            |node, nth: u32| Some(self.edges_of(node).get(nth as usize)?.node().unwrap_or(WON));
        components.find(self.nodes.len(), edge);
        components
    }
}

/// Tells the edges that no play is known to undo. A fall, or a ride on one-way floor, is one choice.
struct Choices {
    components: Vec<u32>,
    /// By component.
    has_say: Vec<bool>,
}

impl Choices {
    fn of(graph: &Graph<'_>) -> Self {
        let Components { of: components, count, .. } = graph.components();
        let mut has_say = vec![false; count];
        let is_free = |index| !graph.game.level.is_forced(graph.stances.stance(index).place);
        for ((id, node), &component) in (0..).zip(&graph.nodes).zip(&components) {
            has_say[component as usize] |=
                node.has_rest && graph.region(id).iter().cloned().flatten().any(is_free);
        }
        Self { components, has_say }
    }

    /// Whether the player can come to rest off one-way floor, and then return to `node`.
    fn has_say(&self, node: NodeId) -> bool {
        self.has_say[self.components[node as usize] as usize]
    }

    fn is_one(&self, from: NodeId, edge: Edge) -> bool {
        edge.node().is_some_and(|to| {
            self.components[to as usize] != self.components[from as usize]
                && self.has_say(from)
                && !(edge.is_pickup && self.has_say(to))
        })
    }
}
