//! Why the goal cannot be met: the shut doors between what a player reaches and what they need.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::Plays;
use super::bits::has;
use super::graph::Graph;
use super::graph::Way::Forward;
use super::inventory::Gives;
use super::marks::Marks;
use super::reach::Reach;
use crate::Pos;
use crate::level::loss::{Loss, Need};
use crate::level::obstacle::Extent;
use crate::level::{Blocked, Thing, ThingKind};

type ThingsBy<'a, K> = HashMap<K, Vec<&'a Thing>>;

impl Plays<'_> {
    fn is_among(&self, nodes: &Marks, thing: &Thing) -> bool {
        self.node_at(thing).is_some_and(|id| nodes.has(id))
    }

    /// The parts of the goal that a player with `bits`, who gets as far as `reach`, goes without.
    pub(super) fn missing(&self, bits: &[u64], reach: &Reach) -> Vec<&Thing> {
        let lacks_exit = self.inventory.needs_exit && !self.graph.has_exit(reach.at_end.nodes());
        let exits = self.things.iter().filter(|thing| lacks_exit && thing.kind == ThingKind::Exit);
        let wanted = (self.inventory.wanted.iter())
            .filter(|(thing, bit)| !has(bits, *bit) && !self.is_among(&reach.visited, thing));
        exits.chain(wanted.map(|(thing, _)| thing)).collect()
    }

    pub(super) fn obstacles(&self, bits: &[u64], reach: &Reach) -> Loss {
        let (Self { level, graph, inventory, .. }, Reach { visited, at_end, .. }) = (self, reach);
        let (missing, (by_key, by_door)) = (self.missing(bits, reach), self.openers());
        let nodes_of =
            |thing| level.cells_that_reach(thing).into_iter().flat_map(|cell| graph.node_of(cell));
        let mut is_fetched = vec![false; inventory.key_count()];
        for gain in graph.gains(visited.nodes()) {
            if let Gives::Key(key) = gain.gives {
                is_fetched[key] |= !has(bits, gain.bit);
            }
        }

        // Work back from what is missing. The keys of each door found are then missing too.
        let mut blocked = Vec::new();
        let mut traced = at_end.clone();
        traced.extend(reach.declined.iter().copied());
        // All the doors of a key share one list of its places.
        let mut places_by_key: HashMap<_, Arc<[Pos]>> = HashMap::new();
        let mut needed = VecDeque::from(missing.clone());
        while let Some(thing) = needed.pop_front() {
            let mut stack: Vec<_> = nodes_of(thing).collect();
            while let Some(id) = stack.pop() {
                if !traced.add(id) {
                    continue;
                }
                let is_in_frontier = || graph[id].into.iter().any(|&from| at_end.has(from));
                let Some(door) = graph[id].door.filter(|_| is_in_frontier()) else {
                    stack.extend(&graph[id].into);
                    continue;
                };
                let (key, cell) = (inventory.doors[door].key, inventory.doors[door].cell);
                let Some(door) = level.ground_thing(cell) else { continue };
                let keys = by_key.get(&door.key).map_or(&[][..], Vec::as_slice);
                let buttons = by_door.get(&door.at).map_or(&[][..], Vec::as_slice);
                let places = places_by_key.entry(key).or_insert_with(|| {
                    needed.extend(keys);
                    keys.iter().map(|key| key.at).collect()
                });
                needed.extend(buttons);
                let keys = match buttons {
                    [] => places.clone(),
                    _ => keys.iter().chain(buttons).map(|thing| thing.at).collect(),
                };
                let is_short = match key {
                    Some(key) => is_fetched[key] || inventory.in_hand(key, bits) > 0,
                    None => buttons.iter().copied().flat_map(nodes_of).any(|id| visited.has(id)),
                };
                blocked.push(Blocked {
                    door,
                    keys,
                    is_short,
                    guards: thing.clone(),
                    need: Need::Key,
                });
            }
        }
        blocked.sort_by_key(|blocked| level.cell(blocked.door.at));
        Loss { blocked, cut_off: self.cut_off(&missing, visited).cloned(), ..Loss::default() }
    }

    /// Where no door is to blame, names an exit, teleporter or one-way cell that is.
    pub(super) fn add_obstacle(&self, bits: &[u64], reach: &Reach, loss: &mut Loss) {
        let Self { level, graph, .. } = self;
        // If each part of the goal is reached by some play, a drop towards one gives up another.
        let first = match reach.declined.first().or(reach.at_end.nodes().first()) {
            _ if loss.cut_off.is_some() => Graph::START,
            Some(&node) if loss.blocked.is_empty() => node,
            _ => return,
        };
        let ahead = graph.reachable([first], Forward, |_| true);
        let onward =
            Reach { visited: reach.visited.clone(), at_end: ahead.clone(), declined: Vec::new() };
        let missing = self.missing(bits, &onward);
        let Some(lost) = self.cut_off(&missing, &ahead) else { return };
        let is_exit = |thing: &Thing| thing.kind == ThingKind::Exit;
        let mut wanted = missing;
        wanted.retain(|&thing| thing == lost || is_exit(thing) && is_exit(lost));
        let is_entered = |cell| {
            let places = level.entering(cell).into_iter().chain([cell]);
            places.filter_map(|place| graph.node_of(place)).any(|id| ahead.has(id))
        };
        // With every door open, nothing refuses a step.
        let extent = Extent {
            is_entered: &is_entered,
            was_entered: &|_| false,
            goes_outside: level.start.is_none() && ahead.has(Graph::START),
            refusal: &|_| None,
        };
        let obstacle = Loss::beyond(&extent, level, self.things, &wanted).obstacle;
        loss.obstacle = obstacle.filter(|it| {
            matches!(it.thing.kind, ThingKind::Exit | ThingKind::Teleporter | ThingKind::OneWay)
        });
    }

    /// The keys of each name, and the buttons of each door.
    fn openers(&self) -> (ThingsBy<'_, Option<Arc<str>>>, ThingsBy<'_, Pos>) {
        let (mut by_key, mut by_door) = (ThingsBy::new(), ThingsBy::new());
        for thing in self.things {
            match thing.kind {
                ThingKind::Key => by_key.entry(thing.key.clone()).or_default().push(thing),
                ThingKind::Button => (self.level.targets_of(thing).into_iter())
                    .for_each(|door| by_door.entry(door).or_default().push(thing)),
                _ => {}
            }
        }
        by_door.values_mut().for_each(Vec::dedup);
        (by_key, by_door)
    }

    /// A missing thing that opening every door would not bring within reach.
    fn cut_off<'t>(&self, missing: &[&'t Thing], visited: &Marks) -> Option<&'t Thing> {
        let ahead = self.graph.reachable(visited.nodes().iter().copied(), Forward, |_| true);
        let has_exit = self.graph.has_exit(ahead.nodes());
        missing.iter().copied().find(|thing| match thing.kind {
            ThingKind::Exit => !has_exit,
            _ => !self.is_among(&ahead, thing),
        })
    }
}
