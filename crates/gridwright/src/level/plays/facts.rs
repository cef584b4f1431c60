//! What holds in every play, and lets the searches branch less.

use std::collections::HashMap;

use super::budget::{Budget, Budgeted};
use super::graph::{Graph, NodeId};
use super::inventory::{Gives, Inventory};
use super::marks::Marks;
use super::musts::Musts;

pub(super) struct Facts {
    /// The steps that may have no way back.
    pub(super) drops: Vec<(NodeId, NodeId)>,
    /// Known only if some step is not two-way.
    pub(super) musts: Option<Musts>,
    /// By node: from here on only spent keys are lost for good, so the order of all else is free.
    pub(super) roams: Vec<bool>,
    /// By door: it spends a key, but another of that name lies just behind it and nowhere else.
    pub(super) refunds: Vec<bool>,
    /// By node: the index of its pocket.
    pub(super) pocket_of: Vec<Option<u32>>,
    pub(super) pockets: Vec<Pocket>,
    /// By node: its place in order of distance from an exit.
    pub(super) exit_rank: Vec<u32>,
}

/// A dead end behind one door.
pub(super) struct Pocket {
    pub(super) nodes: Vec<NodeId>,
    /// Equal for pockets that give the same, and 0 for those that give nothing.
    pub(super) contents: u32,
}

impl Facts {
    pub(super) fn new(graph: &Graph, inventory: &Inventory, budget: &Budget) -> Budgeted<Self> {
        let (drops, musts) = drops(graph, inventory, budget)?;
        let has_two_openers = |id: &NodeId| {
            let door = graph[*id].door.map(|door| &inventory.doors[door]);
            door.is_some_and(|door| door.spent.is_some() && door.pressed.is_some())
        };
        let hazards =
            drops.iter().map(|&(from, _)| from).chain(graph.ids().filter(has_two_openers));
        let roams = graph.leading_to(hazards).into_iter().map(|leads| !leads).collect();

        let mut exit_rank = vec![u32::MAX; graph.len()];
        let exits = graph.ids().filter(|&id| graph[id].is_exit);
        let nearest_first =
            graph.spread(&mut vec![false; graph.len()], exits, |node| &node.into, |_| true);
        (0..).zip(nearest_first).for_each(|(rank, id)| exit_rank[id as usize] = rank);

        let (pocket_of, pockets) = pockets(graph);
        let refunds = refunds(graph, inventory, budget)?;
        Ok(Self { drops, musts, roams, refunds, pocket_of, pockets, exit_rank })
    }

    /// For when the budget did not stretch to any. They serve every search but that for traps.
    pub(super) fn none(graph: &Graph, inventory: &Inventory) -> Self {
        Self {
            drops: Vec::new(),
            musts: None,
            roams: vec![false; graph.len()],
            refunds: vec![false; inventory.doors.len()],
            pocket_of: vec![None; graph.len()],
            pockets: Vec::new(),
            exit_rank: vec![0; graph.len()],
        }
    }
}

type Drops = (Vec<(NodeId, NodeId)>, Option<Musts>);

/// A one-way step is no drop if the way back needs only what the player must have by then. A forced
/// step is none either: the step onto its cell has decided it.
fn drops(graph: &Graph, inventory: &Inventory, budget: &Budget) -> Budgeted<Drops> {
    let one_way: Vec<(NodeId, NodeId)> = (graph.ids().filter(|&id| !graph[id].is_forced))
        .flat_map(|from| graph[from].out.iter().map(move |&to| (from, to)))
        .filter(|&(from, to)| !graph[to].is_exit && !graph.has_edge(to, from))
        .collect();
    if one_way.is_empty() {
        return Ok((one_way, None));
    }
    let musts = Musts::new(graph, inventory, budget)?;
    let mut marks = Marks::new(graph);
    let mut drops = Vec::new();
    for (from, to) in one_way {
        if let Some(bits) = musts.after_all([from, to])
            && !marks.can_walk(graph, inventory, (to, from), &bits, budget)?
        {
            drops.push((from, to));
        }
    }
    Ok((drops, Some(musts)))
}

fn refunds(graph: &Graph, inventory: &Inventory, budget: &Budget) -> Budgeted<Vec<bool>> {
    let at_start = inventory.at_start();
    let mut refunds = vec![false; inventory.doors.len()];
    let mut behind = Marks::new(graph);
    for id in graph.ids() {
        let Some(door) = graph[id].door else { continue };
        let goes_both_ways = graph[id].into.iter().all(|&from| graph.has_edge(id, from));
        if !goes_both_ways || !inventory.is_contested(door, &at_start) {
            continue;
        }
        budget.work(2 * graph.len())?;
        let mut is_before = vec![false; graph.len()];
        graph.spread(&mut is_before, [Graph::START], |node| &node.out, |other| other != id);
        behind.restart(id);
        behind.spread(graph, |from, to| {
            !is_before[to as usize] && graph[to].door.is_none() && graph.has_edge(to, from)
        });
        let mut gains = behind.nodes().iter().flat_map(|&node| &graph[node].gains);
        refunds[door] =
            gains.any(|gain| inventory.doors[door].key.map(Gives::Key) == Some(gain.gives));
    }
    Ok(refunds)
}

fn pockets(graph: &Graph) -> (Vec<Option<u32>>, Vec<Pocket>) {
    let mut pocket_of = vec![None; graph.len()];
    let mut pockets = Vec::new();
    let mut contents = HashMap::from([(Vec::new(), 0)]);
    let mut is_seen: Vec<bool> = graph.ids().map(|id| graph[id].door.is_some()).collect();
    for first in graph.ids() {
        if std::mem::replace(&mut is_seen[first as usize], true) {
            continue;
        }
        let (mut nodes, mut doors, mut next) = (vec![first], Vec::new(), 0);
        while let Some(&id) = nodes.get(next) {
            for &other in graph[id].out.iter().chain(&graph[id].into) {
                if graph[other].door.is_some() {
                    doors.push(other);
                } else if !std::mem::replace(&mut is_seen[other as usize], true) {
                    nodes.push(other);
                }
            }
            next += 1;
        }
        doors.dedup();
        if doors.len() != 1 || first == Graph::START || nodes.iter().any(|&id| graph[id].is_exit) {
            continue;
        }
        let mut gives: Vec<Gives> =
            nodes.iter().flat_map(|&id| &graph[id].gains).map(|gain| gain.gives).collect();
        gives.sort_unstable();
        let fresh = contents.len() as u32;
        nodes.iter().for_each(|&id| pocket_of[id as usize] = Some(pockets.len() as u32));
        pockets.push(Pocket { nodes, contents: *contents.entry(gives).or_insert(fresh) });
    }
    (pocket_of, pockets)
}
