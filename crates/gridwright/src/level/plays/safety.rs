//! A proof that nobody can get stuck from a state, without trying the orders in which doors open.
//!
//! A player who is stuck can play on until no choice is left. They are then in a *sink*: a component
//! that no open step leaves, with all of its keys picked up and none in hand for a door at its edge.
//! So it is enough to show that every sink which a play can end in meets the goal.
//!
//! A sink that holds some node holds all that lies open from there. It also holds a door at the edge of
//! that, if the door's keys cannot run out while it is shut. By Hall's theorem they cannot, if a maximum
//! matching of the other doors, each to a key that comes with it, leaves fewer doors over than there are
//! keys in hand. Repeating this either gets to the goal or proves nothing.
//!
//! A play ends in a sink that holds either the player's present node, or the foot of a drop and nothing
//! that was visited before it. The second case is the same from every state, and is worked out once.

use super::Plays;
use super::bits::set;
use super::facts::Facts;
use super::graph::NodeId;
use super::graph::Way::Backward;
use super::marks::Marks;
use crate::level::budget::{Budget, Budgeted};
use crate::level::layout::KeyId;

/// The bits of keys and doors. A level with more of them goes without this proof.
type Locks = u128;

/// A drop that may lead into a sink without the goal.
struct Fall {
    /// What that sink must hold, and its edge.
    below: Marks,
    /// The nodes that lead to the drop without touching those.
    above: Marks,
}

/// A shut door that spends a key.
#[derive(Clone, Copy)]
struct Lock {
    node: NodeId,
    key: KeyId,
    bit: Locks,
    /// What a sink that holds it must have picked up and opened.
    implies: Locks,
}

pub(super) struct Safety<'a> {
    plays: &'a Plays<'a>,
    budget: &'a Budget,
    /// By key: the bits of its copies, and those of its doors.
    masks: Vec<(Locks, Locks)>,
    /// By node: its own bits, and those of all that it leads to without a door.
    brings: Vec<Locks>,
    /// By node: what all the ways to it bring. `None` if there is no way.
    implies: Vec<Option<Locks>>,
    near_exit: Marks,
    falls: Vec<Fall>,
    /// What the last proof showed to be in the sink, and the nodes at its edge.
    sink: Marks,
    edge: Vec<NodeId>,
}

impl<'a> Safety<'a> {
    /// About the work that [`new`](Self::new) takes, or `None` if the level has too many locks.
    pub(super) fn cost(plays: &Plays<'_>, facts: &Facts) -> Option<u64> {
        let Plays { graph, inventory, .. } = plays;
        let floods = (1 + facts.drops.len() as u64) * (4 + inventory.doors.len() as u64);
        (64 * inventory.lock_words <= Locks::BITS as usize)
            .then_some(floods.saturating_mul(graph.len() as u64))
    }

    pub(super) fn new(plays: &'a Plays<'a>, facts: &Facts, budget: &'a Budget) -> Budgeted<Self> {
        let Plays { graph, inventory, .. } = plays;
        let mask = |bits: std::ops::Range<usize>| bits.fold(0, |mask, bit| mask | 1 << bit);
        let masks = (0..inventory.key_count()).map(|key| inventory.bits_of(key));
        let mut safety = Self {
            plays,
            budget,
            masks: masks.map(|(found, doors)| (mask(found), mask(doors))).collect(),
            brings: what_nodes_bring(plays),
            implies: vec![None; graph.len()],
            near_exit: graph.near_exit(),
            falls: Vec::new(),
            sink: Marks::new(graph),
            edge: Vec::new(),
        };
        for &(from, to) in &facts.drops {
            if let Some(bits) = facts.prerequisites.as_ref().and_then(|it| it.of_all([from, to]))
                && let Some(fall) = safety.fall((from, to), bits)?
            {
                budget.hold(5 * graph.len())?;
                safety.falls.push(fall);
            }
        }
        Ok(safety)
    }

    /// True only if every play from this state can still meet the goal.
    pub(super) fn holds(&mut self, node: NodeId, bits: &[u64]) -> Budgeted<bool> {
        let plays @ Plays { graph, inventory, .. } = self.plays;
        // A sink that holds a node from which the player's can be reached holds that too.
        self.sink.restart(node).spread(graph, Backward, |_, from| plays.is_open(from, bits));
        self.budget.work(self.sink.nodes().len().saturating_mul(1 + self.falls.len()))?;
        let is_ahead = |Fall { below, above }: &Fall| {
            above.has(node) && !self.sink.nodes().iter().any(|&id| below.has(id))
        };
        if self.falls.iter().any(is_ahead) {
            return Ok(false);
        }
        let hand = Vec::from_iter((0..self.masks.len()).map(|key| inventory.in_hand(key, bits)));
        self.prove(node, bits.to_vec(), &hand, &[])
    }

    /// `None` if the drop is harmless to whoever takes it, who has at least `bits`.
    fn fall(&mut self, (from, to): (NodeId, NodeId), mut bits: Vec<u64>) -> Budgeted<Option<Fall>> {
        let (plays @ Plays { graph, inventory, .. }, budget) = (self.plays, self.budget);
        plays.enter(to, &mut bits);
        // Where a play may have been that has not touched what lies open from `seeds`.
        let before = |seeds: &[NodeId]| {
            let mut below = Marks::new(graph);
            below.extend(seeds.iter().copied());
            let edge = &mut Vec::new();
            below.gather(graph, &mut bits.clone(), edge, |id, bits| plays.is_open(id, bits));
            below.extend(edge.iter().copied());
            budget.work(2 * graph.len()).map(|()| (plays.reach_avoiding(&below), below))
        };
        let (mut spent, mut ways_back) = (bits.clone(), Vec::new());
        let (visited, _) = before(&[to])?;
        for (id, door) in graph.doors() {
            // Even one that a button has opened by now may have been paid for first.
            if let Some(bit) = inventory.doors[door].spent.filter(|_| visited.has(id)) {
                set(&mut spent, bit);
            }
            ways_back.extend((!before(&[to, id])?.0.has(from)).then_some(id));
        }
        let hand = Vec::from_iter((0..self.masks.len()).map(|key| inventory.in_hand(key, &spent)));
        if self.prove(to, bits.clone(), &hand, &ways_back)? {
            return Ok(None);
        }
        let (visited, below) = before(self.sink.nodes())?;
        let above = || graph.reachable([from], Backward, |id| visited.has(id));
        Ok(visited.has(from).then(|| Fall { below, above: above() }))
    }

    /// Whether every sink that holds `first` meets the goal, or holds one of `ways_back`. The player
    /// gets there with `bits`, and with at least the keys of `hand`.
    fn prove(
        &mut self,
        first: NodeId,
        mut bits: Vec<u64>,
        hand: &[usize],
        ways_back: &[NodeId],
    ) -> Budgeted<bool> {
        let plays @ Plays { graph, inventory, .. } = self.plays;
        let (at_first, may_leave) = (locks_of(plays, &bits), inventory.has_all_wanted(&bits));
        let is_enough = |near: &Marks, id| may_leave && near.has(id) || ways_back.contains(&id);
        self.find_implied(first, is_enough)?;
        let mut locks = self.locks(&bits);
        self.sink.restart(first);
        self.edge.clear();
        loop {
            self.sink.gather(graph, &mut bits, &mut self.edge, |id, bits| plays.is_open(id, bits));
            if inventory.meets_goal(&bits, graph.has_exit(&self.edge)) {
                return Ok(true);
            }
            let had = locks_of(plays, &bits);
            locks.retain(|lock| lock.bit & had == 0);
            let mut opened = Vec::new();
            for (id, door) in self.edge.iter().filter_map(|&id| Some((id, graph[id].door?))) {
                let door = &inventory.doors[door];
                let Some((key, bit)) = door.key.zip(door.spent) else { continue };
                let (copies, doors) = self.masks[key];
                let new = |mask: Locks| (mask & had & !at_first).count_ones() as usize;
                let in_hand = (hand[key] + new(copies)).saturating_sub(new(doors));
                let rivals = (locks.iter())
                    .filter(|it| it.key == key && it.node != id && it.implies >> bit & 1 == 0);
                self.budget.work(4 + locks.len())?;
                if leaves_fewer_over(rivals.map(|it| it.implies & copies & !had), in_hand) {
                    opened.push(id);
                }
            }
            if opened.is_empty() || opened.iter().any(|&id| is_enough(&self.near_exit, id)) {
                return Ok(!opened.is_empty());
            }
            for id in opened {
                inventory.enter(graph[id].door, &[], &mut bits);
                self.sink.add(id);
            }
        }
    }

    /// A "must" data-flow analysis from `first`, which keeps out of the nodes that would be enough.
    fn find_implied(
        &mut self,
        first: NodeId,
        is_enough: impl Fn(&Marks, NodeId) -> bool,
    ) -> Budgeted<()> {
        let graph = &self.plays.graph;
        self.implies.fill(None);
        self.implies[first as usize] = Some(0);
        let mut queue = std::collections::VecDeque::from([first]);
        while let Some(from) = queue.pop_front() {
            self.budget.work(1 + graph[from].out.len())?;
            let so_far = self.implies[from as usize].unwrap_or(0);
            for &to in graph[from].out.iter().filter(|&&to| !is_enough(&self.near_exit, to)) {
                let (known, offered) =
                    (&mut self.implies[to as usize], so_far | self.brings[to as usize]);
                let shared = known.map_or(offered, |known| known & offered);
                if known.replace(shared) != Some(shared) {
                    queue.push_back(to);
                }
            }
        }
        Ok(())
    }

    /// The doors on which a key may yet be spent.
    fn locks(&self, bits: &[u64]) -> Vec<Lock> {
        let Plays { graph, inventory, .. } = self.plays;
        let shut = graph.doors().filter(|&(_, door)| !inventory.is_open(door, bits));
        shut.filter_map(|(node, door)| {
            let (door, implies) = (&inventory.doors[door], self.implies[node as usize]?);
            Some(Lock { node, key: door.key?, bit: 1 << door.spent?, implies })
        })
        .collect()
    }
}

fn locks_of(plays: &Plays<'_>, bits: &[u64]) -> Locks {
    let words = bits[..plays.inventory.lock_words].iter().rev();
    words.fold(0, |locks, &word| locks << 64 | Locks::from(word))
}

fn what_nodes_bring(Plays { graph, inventory, .. }: &Plays<'_>) -> Vec<Locks> {
    let own = |id: NodeId| {
        let door = graph[id].door.map(|door| &inventory.doors[door]);
        let spent = door.filter(|door| door.pressed.is_none()).and_then(|door| door.spent);
        let bits = graph[id].gains.iter().map(|gain| gain.bit).chain(spent);
        bits.filter(|&bit| bit < 64 * inventory.lock_words).fold(0, |mask, bit| mask | 1 << bit)
    };
    let mut brings: Vec<Locks> = graph.ids().map(own).collect();
    let mut changed = Vec::from_iter(graph.ids());
    while let Some(to) = changed.pop() {
        for &from in graph[to].into.iter().filter(|_| graph[to].door.is_none()) {
            let more = brings[to as usize] & !brings[from as usize];
            brings[from as usize] |= more;
            changed.extend((more != 0).then_some(from));
        }
    }
    brings
}

/// Whether a maximum matching of doors, each to one of its keys, leaves fewer than `most` doors over.
fn leaves_fewer_over(doors: impl Iterator<Item = Locks> + Clone, most: usize) -> bool {
    if most == 0 || doors.clone().count() < most {
        return most > 0;
    }
    let (mut owners, mut used) = ([0; Locks::BITS as usize], 0);
    doors.filter(|&keys| !augment(keys, &mut owners, &mut used, &mut 0)).nth(most - 1).is_none()
}

/// Kuhn's method. By key that is `used`, `owners` has all the keys of the door that it is matched to.
fn augment(keys: Locks, owners: &mut [Locks], used: &mut Locks, tried: &mut Locks) -> bool {
    if keys & !*used != 0 {
        let key = (keys & !*used).trailing_zeros() as usize;
        (owners[key], *used) = (keys, *used | 1 << key);
        return true;
    }
    while keys & !*tried != 0 {
        let key = (keys & !*tried).trailing_zeros() as usize;
        *tried |= 1 << key;
        if augment(owners[key], owners, used, tried) {
            owners[key] = keys;
            return true;
        }
    }
    false
}
