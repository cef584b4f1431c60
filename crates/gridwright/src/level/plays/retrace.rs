//! From a losing play on the graph to a walk on the cells.

use super::Plays;
use super::bits::has;
use super::facts::Facts;
use super::graph::NodeId;
use super::inventory::{Gain, Gives};
use super::traps::Trap;
use super::walker::{Meet, Walker};
use super::zone::Zone;
use crate::level::budget::{Budget, Budgeted};
use crate::level::movement::Place;
use crate::level::{Thing, Walk};

/// A walk in the making.
pub(super) struct Player<'a> {
    plays: &'a Plays<'a>,
    budget: &'a Budget,
    walker: Walker<'a>,
    path: Vec<Place>,
    pub(super) bits: Vec<u64>,
    /// How many things the goal still asks for.
    pub(super) lacking: usize,
}

/// The choices of a trap as things, and a walk that makes them.
pub(super) fn retrace(
    plays: &Plays<'_>,
    facts: &Facts,
    trap: &Trap,
    budget: &Budget,
) -> Budgeted<(Vec<Thing>, Walk)> {
    let level = plays.level;
    let mut player = Player::new(plays, budget);
    let (mut zone, mut choices) = (Zone::new(plays, facts, budget), Vec::new());
    let mut keys = facts.optional_keys.clone();
    keys.retain(|key| trap.moves.iter().any(|step| step.key == Some(key.node)));
    for step in &trap.moves {
        if step.may_fetch {
            player.fetch_and_open(step.to)?;
        } else {
            zone.find(player.node(), &player.bits)?;
            // The keys that later doors need are picked up on the first occasion.
            let is_inside = |id| zone.nodes.has(id);
            for key in keys.extract_if(.., |key| is_inside(key.beside)) {
                player.go(is_inside, |id| id == key.node, |_| false)?;
                player.go(|_| false, |id| id == key.beside, |_| false)?;
            }
            player.go(is_inside, |id| id == step.to, |_| false)?;
        }
        if step.is_choice {
            // A drop is the cell stepped onto, or else the teleporter stepped off.
            let mut last_two = player.path.iter().rev().take(2);
            choices.extend(last_two.find_map(|&place| level.ground_thing(level.cell_of(place)?)));
        }
    }
    Ok((choices, player.walk()))
}

impl<'a> Player<'a> {
    pub(super) fn new(plays: &'a Plays<'a>, budget: &'a Budget) -> Self {
        let (path, bits) = (vec![plays.level.start_place()], plays.inventory.at_start());
        let lacking = plays.inventory.wanted.len();
        let mut player =
            Self { plays, budget, walker: Walker::new(plays.level), path, bits, lacking };
        player.collect_from(0);
        player
    }

    pub(super) fn node(&self) -> NodeId {
        let place = self.path[self.path.len() - 1];
        self.plays.graph.node_of(place).expect("every place that a walk reaches has a node")
    }

    pub(super) fn has_won(&self) -> bool {
        let Plays { graph, inventory, .. } = self.plays;
        self.lacking == 0 && (!inventory.needs_exit || graph[self.node()].is_exit)
    }

    pub(super) fn walk(&self) -> Walk {
        self.walker.finish(&self.path)
    }

    /// Fetches the door's key, and anything else only while the key or the door is out of reach.
    fn fetch_and_open(&mut self, to: NodeId) -> Budgeted<()> {
        let Plays { graph, inventory, .. } = self.plays;
        let Some(door) = graph[to].door else { return Ok(()) };
        let key = inventory.doors[door].key.map(Gives::Key);
        loop {
            let has_key = inventory.admits(door, &self.bits);
            if has_key && self.go(|_| true, |id| id == to, |_| false)? {
                return Ok(());
            }
            let has_moved = !has_key && self.go(|_| true, |_| false, |gives| Some(gives) == key)?
                || self.go(|_| true, |_| false, |gives| gives != Gives::Goal)?;
            if !has_moved {
                unreachable!("the search opened a door that no walk opens");
            }
        }
    }

    /// Walks through open doors, and the nodes that `is_inside`, to the nearest cell that newly gives
    /// what `wants`, or to a node that `is_target` and admits the player.
    pub(super) fn go(
        &mut self,
        is_inside: impl Fn(NodeId) -> bool,
        is_target: impl Fn(NodeId) -> bool,
        wants: impl Fn(Gives) -> bool,
    ) -> Budgeted<bool> {
        let (plays @ Plays { level, graph, inventory, .. }, bits) = (self.plays, &self.bits);
        let first = self.path.len();
        let has_arrived = self.walker.extend(&mut self.path, self.budget, |place| {
            let Some(id) = graph.node_of(place) else { return Meet::Avoid };
            let is_wanted = |gain: &Gain| wants(gain.gives) && !has(bits, gain.bit);
            if is_target(id) && graph[id].door.is_none_or(|door| inventory.admits(door, bits)) {
                Meet::Arrive
            } else if !is_inside(id) || !plays.is_open(id, bits) {
                Meet::Avoid
            } else if !level.is_bare(place) && inventory.gains_at(place).iter().any(is_wanted) {
                Meet::Arrive
            } else {
                Meet::Cross
            }
        })?;
        self.collect_from(first);
        Ok(has_arrived)
    }

    fn collect_from(&mut self, first: usize) {
        let Plays { level, inventory, .. } = self.plays;
        for &place in self.path[first..].iter().filter(|&&place| !level.is_bare(place)) {
            let gains = inventory.gains_at(place);
            let is_new = |gain: &&Gain| gain.gives == Gives::Goal && !has(&self.bits, gain.bit);
            self.lacking -= gains.iter().filter(is_new).count();
            inventory.enter(inventory.door_at(place), gains, &mut self.bits);
        }
    }
}
