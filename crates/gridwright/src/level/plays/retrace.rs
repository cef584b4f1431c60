//! From a losing play on the graph to a walk on the cells.

use super::Plays;
use super::bits::has;
use super::graph::NodeId;
use super::inventory::Gives;
use super::traps::Trap;
use super::walker::{Meet, Walker};
use crate::level::budget::{Budget, Budgeted};
use crate::level::movement::Place;
use crate::level::{Thing, Walk};

struct Player<'a> {
    plays: &'a Plays<'a>,
    budget: &'a Budget,
    walker: Walker<'a>,
    path: Vec<Place>,
    bits: Vec<u64>,
}

/// The choices of a trap as things, and a walk that makes them.
pub(super) fn retrace(
    plays: &Plays<'_>,
    trap: &Trap,
    budget: &Budget,
) -> Budgeted<(Vec<Thing>, Walk)> {
    let level = plays.level;
    let (path, bits) = (vec![level.start_place()], plays.inventory.at_start());
    let mut player = Player { plays, budget, walker: Walker::new(level), path, bits };
    player.collect_from(0);
    let mut choices = Vec::new();
    for step in &trap.moves {
        if step.may_fetch {
            player.fetch_and_open(step.to)?;
        } else {
            player.cross_into(step.to)?;
        }
        if step.is_choice {
            // A drop is the cell stepped onto, or else the teleporter stepped off.
            let mut last_two = player.path.iter().rev().take(2);
            choices.extend(last_two.find_map(|&place| level.ground_thing(level.cell_of(place)?)));
        }
    }
    Ok((choices, player.walker.finish(&player.path)))
}

impl Player<'_> {
    /// Keeps to the present node, so as to pick up nothing on the way.
    fn cross_into(&mut self, to: NodeId) -> Budgeted<()> {
        let (graph, first) = (&self.plays.graph, self.path.len());
        let here = graph.node_of(self.path[first - 1]);
        self.walker.extend(&mut self.path, self.budget, |place| match graph.node_of(place) {
            node if node == Some(to) => Meet::Arrive,
            node if node == here => Meet::Cross,
            _ => Meet::Avoid,
        })?;
        self.collect_from(first);
        Ok(())
    }

    /// Fetches the door's key, and anything else only while the key or the door is out of reach.
    fn fetch_and_open(&mut self, to: NodeId) -> Budgeted<()> {
        let Plays { graph, inventory, .. } = self.plays;
        let Some(door) = graph[to].door else { return Ok(()) };
        let key = inventory.doors[door].key.map(Gives::Key);
        loop {
            let has_key = inventory.admits(door, &self.bits);
            if has_key && self.go(Some(to), |_| false)? {
                return Ok(());
            }
            let has_moved = !has_key && self.go(None, |gives| Some(gives) == key)?
                || self.go(None, |gives| gives != Gives::Goal)?;
            if !has_moved {
                unreachable!("the search opened a door that no walk opens");
            }
        }
    }

    /// Walks through open doors to `door`, or to the nearest cell that newly gives what `wants`.
    fn go(&mut self, door: Option<NodeId>, wants: impl Fn(Gives) -> bool) -> Budgeted<bool> {
        let (Plays { level, graph, inventory, .. }, bits) = (self.plays, &self.bits);
        let first = self.path.len();
        let has_arrived = self.walker.extend(&mut self.path, self.budget, |place| {
            if level.is_bare(place) {
                return Meet::Cross;
            }
            let mut gains = inventory.gains_at(place).iter();
            if graph.node_of(place) == door
                || gains.any(|gain| wants(gain.gives) && !has(bits, gain.bit))
            {
                Meet::Arrive
            } else if inventory.door_at(place).is_none_or(|door| inventory.is_open(door, bits)) {
                Meet::Cross
            } else {
                Meet::Avoid
            }
        })?;
        self.collect_from(first);
        Ok(has_arrived)
    }

    fn collect_from(&mut self, first: usize) {
        let Plays { level, inventory, .. } = self.plays;
        for &place in self.path[first..].iter().filter(|&&place| !level.is_bare(place)) {
            inventory.enter(inventory.door_at(place), inventory.gains_at(place), &mut self.bits);
        }
    }
}
