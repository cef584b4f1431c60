//! What holds in every play, and lets the searches branch less.

use std::collections::HashMap;

use super::Plays;
use super::bits::Bit;
use super::graph::Way::Backward;
use super::graph::{Graph, NodeId};
use super::inventory::Gives;
use super::marks::Marks;
use super::prerequisites::Prerequisites;
use crate::level::budget::{Budget, Budgeted};
use crate::level::layout::KeyId;

/// The most nodes to look at for the sake of drops that can be undone, which only spares some search.
const WORK_ON_WAYS_BACK: usize = 1 << 20;

pub(super) struct Facts {
    /// Sorted.
    pub(super) drops: Vec<(NodeId, NodeId)>,
    /// Known only if some step is not two-way.
    pub(super) prerequisites: Option<Prerequisites>,
    /// By node: from here on only spent keys are lost for good, so all other moves commute.
    pub(super) is_order_free: Vec<bool>,
    /// By door: it spends a key, but another of that name lies just behind it and nowhere else.
    pub(super) returns_key: Vec<bool>,
    /// By node: an index into `dead_ends`.
    pub(super) dead_end_of: Vec<Option<u32>>,
    pub(super) dead_ends: Vec<DeadEnd>,
    /// By node: its place in order of distance from an exit.
    pub(super) exit_rank: Vec<u32>,
    /// By node: a walk can always go round it, and it gives only parts of the goal and one spent key at
    /// most. Known only if the order of moves matters somewhere.
    pub(super) is_optional: Vec<bool>,
    /// Alike ones are next to each other.
    pub(super) optional_keys: Vec<OptionalKey>,
}

/// A spent key that a player is free to pick up or to walk past.
#[derive(Clone, Copy)]
pub(super) struct OptionalKey {
    pub(super) node: NodeId,
    /// The region that it lies in.
    pub(super) beside: NodeId,
    pub(super) key: KeyId,
    pub(super) bit: Bit,
    /// How many gains its cell has.
    gains: usize,
}

impl OptionalKey {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.key, self.gains) == (other.key, other.gains)
    }
}

/// All that lies behind one door, if it holds no other door and no exit.
pub(super) struct DeadEnd {
    pub(super) nodes: Vec<NodeId>,
    /// Equal for dead ends that give the same, and 0 for those that give nothing.
    pub(super) contents: u32,
}

impl Facts {
    /// For when the budget did not stretch to any. They serve every search but that for traps.
    pub(super) fn none(Plays { graph, inventory, .. }: &Plays<'_>) -> Self {
        Self {
            drops: Vec::new(),
            prerequisites: None,
            is_order_free: vec![false; graph.len()],
            returns_key: vec![false; inventory.doors.len()],
            dead_end_of: vec![None; graph.len()],
            dead_ends: Vec::new(),
            exit_rank: vec![0; graph.len()],
            is_optional: vec![false; graph.len()],
            optional_keys: Vec::new(),
        }
    }

    pub(super) fn new(plays: &Plays<'_>, budget: &Budget) -> Budgeted<Self> {
        let (Plays { graph, inventory, .. }, mut facts) = (plays, Self::none(plays));
        facts.find_drops(plays, budget)?;
        facts.find_returned_keys(plays, budget)?;
        facts.find_dead_ends(graph);

        let wasteful = graph.doors().filter(|&(_, door)| inventory.doors[door].may_waste_a_key());
        let risks = facts.drops.iter().map(|&(from, _)| from).chain(wasteful.map(|(id, _)| id));
        let before = graph.reachable(risks, Backward, |_| true);
        facts.is_order_free =
            graph.ids().map(|id| !before.has(id) && !graph[id].is_forced).collect();
        if !before.nodes().is_empty() {
            facts.find_optional_nodes(plays);
        }

        let near_exits = graph.reachable(graph.exits(), Backward, |_| true);
        facts.exit_rank.fill(u32::MAX);
        (0..).zip(near_exits.nodes()).for_each(|(rank, &id)| facts.exit_rank[id as usize] = rank);
        Ok(facts)
    }

    /// A one-way step is no drop if, with what the player must have by then, it leads to some node that
    /// they have been to: the doors from there on are open. A forced step is none either, since the step
    /// onto its cell has decided it.
    fn find_drops(&mut self, plays: &Plays<'_>, budget: &Budget) -> Budgeted<()> {
        let Plays { graph, inventory, .. } = plays;
        let mut one_way = (graph.ids().filter(|&id| !graph[id].is_forced))
            .flat_map(|from| graph[from].out.iter().map(move |&to| (from, to)))
            .filter(|&(from, to)| !graph[to].is_exit && !graph.has_edge(to, from))
            .peekable();
        if one_way.peek().is_none() {
            return Ok(());
        }
        let prerequisites =
            self.prerequisites.insert(Prerequisites::new(graph, inventory, budget)?);
        let (mut marks, mut tries) = (Marks::new(graph), 0..WORK_ON_WAYS_BACK / graph.len());
        for (from, to) in one_way {
            if let Some(bits) = prerequisites.of_all([from, to])
                && !marks.can_walk(plays, (to, from), &bits, budget)?
            {
                if tries.next().is_some() {
                    let edge = marks.nodes().iter().flat_map(|&id| &graph[id].out);
                    marks.extend(Vec::from_iter(edge.copied()));
                    if !plays.reach_avoiding(&marks).has(from) {
                        continue;
                    }
                }
                self.drops.push((from, to));
            }
        }
        Ok(())
    }

    /// Behind a door lie the nodes that it dominates, which no way from the start reaches without it.
    fn find_returned_keys(&mut self, plays: &Plays<'_>, budget: &Budget) -> Budgeted<()> {
        let Plays { graph, inventory, .. } = plays;
        let at_start = inventory.at_start();
        if !graph.doors().any(|(_, door)| inventory.is_contested(door, &at_start)) {
            return Ok(());
        }
        let (dominators, mut behind) = (graph.dominators(budget)?, Marks::new(graph));
        for (id, door) in graph.doors() {
            let goes_both_ways = graph[id].into.iter().all(|&from| graph.has_edge(id, from));
            // Where a button opens it too, paying for it loses the key that would have been gained.
            let may_be_free = inventory.doors[door].may_waste_a_key();
            if !goes_both_ways || may_be_free || !inventory.is_contested(door, &at_start) {
                continue;
            }
            // The nearest dominator of a node that is found so is the door, or was found before it.
            behind.restart(id);
            while let Some(from) = behind.next_to_follow() {
                budget.work(1 + graph[from].out.len())?;
                for &to in &graph[from].out {
                    let is_behind = to != Graph::START && behind.has(dominators[to as usize]);
                    if is_behind && graph[to].door.is_none() && graph.has_edge(to, from) {
                        behind.add(to);
                    }
                }
            }
            let key = inventory.doors[door].key.map(Gives::Key);
            self.returns_key[door] =
                graph.gains(behind.nodes()).any(|gain| key == Some(gain.gives));
        }
        Ok(())
    }

    fn find_optional_nodes(&mut self, Plays { graph, inventory, .. }: &Plays<'_>) {
        let is_plain = |id: NodeId| graph[id].door.is_none() && !graph[id].is_exit;
        for id in graph.ids().skip(1).filter(|&id| is_plain(id) && !graph[id].gains.is_empty()) {
            let node = &graph[id];
            let goes_round = |&region: &NodeId| {
                is_plain(region)
                    && graph[region].gains.is_empty()
                    && !graph[region].is_forced
                    && graph.has_edge(region, id)
                    && node.into.iter().all(|&from| from == region || graph.has_edge(from, region))
                    && node.out.iter().all(|&to| to == region || graph.has_edge(region, to))
            };
            let Some(beside) = node.out.iter().copied().find(goes_round) else { continue };
            let mut locks = node.gains.iter().filter(|gain| gain.gives != Gives::Goal);
            match (locks.next().map(|gain| (gain.gives, gain.bit)), locks.next()) {
                (None, _) => {}
                (Some((Gives::Key(key), bit)), None) if !inventory.bits_of(key).1.is_empty() => {
                    let gains = node.gains.len();
                    self.optional_keys.push(OptionalKey { node: id, beside, key, bit, gains });
                }
                _ => continue,
            }
            self.is_optional[id as usize] = true;
        }
        self.optional_keys.sort_by_key(|it| (it.key, it.gains));
    }

    fn find_dead_ends(&mut self, graph: &Graph) {
        let mut contents = HashMap::from([(Vec::new(), 0)]);
        let mut seen = Marks::new(graph);
        for first in graph.ids().filter(|&id| graph[id].door.is_none()) {
            let (known, mut doors) = (seen.nodes().len(), Vec::new());
            seen.add(first);
            while let Some(id) = seen.next_to_follow() {
                for &other in graph[id].out.iter().chain(&graph[id].into) {
                    match graph[other].door {
                        Some(_) => doors.push(other),
                        None => _ = seen.add(other),
                    }
                }
            }
            doors.dedup();
            let nodes = &seen.nodes()[known..];
            if doors.len() != 1 || first == Graph::START || graph.has_exit(nodes) {
                continue;
            }
            let mut gives: Vec<Gives> = graph.gains(nodes).map(|gain| gain.gives).collect();
            gives.sort_unstable();
            let (fresh, index) = (contents.len() as u32, self.dead_ends.len() as u32);
            let contents = *contents.entry(gives).or_insert(fresh);
            nodes.iter().for_each(|&id| self.dead_end_of[id as usize] = Some(index));
            self.dead_ends.push(DeadEnd { nodes: nodes.to_vec(), contents });
        }
    }
}
