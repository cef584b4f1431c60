//! What lies between the cells that a player gets to and something that the goal asks for.
//!
//! Dijkstra's method finds the way through the fewest obstacles, as if only walls counted. Where that
//! way leaves the cells that some play enters, something has stopped every play.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::layout::{Cell, Ground, Item, Level};
use super::mechanics::Name;
use super::report::{Loss, Need, Obstacle};
use super::{Blocked, Thing, ThingKind};
use crate::{Heading, Pos};

/// In steps, what passing one more obstacle counts for.
const DETOUR: u64 = 1 << 24;

impl Loss {
    /// Any one of `wanted` would do, and no play gets to meet it.
    pub(super) fn on_the_way(
        level: &Level,
        things: &[Thing],
        wanted: &[&Thing],
        is_entered: impl Fn(Cell) -> bool,
    ) -> Self {
        let Some(way) = way_to(level, wanted, &is_entered) else {
            return Self { cut_off: wanted.first().map(|&it| it.clone()), ..Self::default() };
        };
        let end = level.pos(way[way.len() - 1]);
        let Some(guards) = wanted.iter().find(|it| it.at == end).map(|&it| it.clone()) else {
            return Self::default();
        };
        let thing = stopper(level, &way);
        let is_shut = match thing.kind {
            ThingKind::Door | ThingKind::Gate => true,
            ThingKind::Exit => thing == guards && level.wiring_of(&thing).is_some(),
            _ => false,
        };
        if is_shut {
            return Self {
                blocked: vec![blocked(level, things, thing, guards, is_entered)],
                ..Self::default()
            };
        }
        let is_above = thing.at.y <= level.pos(way[0]).y;
        Self {
            obstacle: (thing != guards).then_some(Obstacle { thing, guards, is_above }),
            ..Self::default()
        }
    }
}

/// From a cell that is entered, through cells that are not, to one of `wanted`.
fn way_to(
    level: &Level,
    wanted: &[&Thing],
    is_entered: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let mut sources = HashMap::<_, Vec<_>>::new();
    level.teleporters.iter().for_each(|it| sources.entry(it.to).or_default().push(it.from));
    let ground = |cell| level.tile(cell).ground;
    let ends = wanted.iter().map(|it| level.cell(it.at)).filter(|&it| ground(it) != Ground::Wall);
    let mut queue = BinaryHeap::from_iter(ends.map(|cell| Reverse((0, cell, cell))));
    let mut nexts = vec![None; level.codes.len()];
    while let Some(Reverse((cost, cell, next))) = queue.pop() {
        if nexts[cell as usize].is_some() {
            continue;
        }
        nexts[cell as usize] = Some(next);
        let is_entrance = level.start.is_none()
            && !is_obstacle(level, cell)
            && Heading::FOUR.iter().any(|&way| level.beside(level.pos(cell), way).is_none());
        if is_entered(cell) || is_entrance {
            let onward = |&cell: &Cell| nexts[cell as usize].filter(|&next| next != cell);
            return Some(std::iter::successors(Some(cell), onward).collect());
        }
        let beside = Heading::FOUR.into_iter().filter_map(|way| level.beside(level.pos(cell), way));
        for from in beside.chain(sources.get(&cell).into_iter().flatten().copied()) {
            if ground(from) != Ground::Wall && nexts[from as usize].is_none() {
                let toll = if is_obstacle(level, from) && !is_entered(from) { DETOUR } else { 1 };
                queue.push(Reverse((cost + toll, from, cell)));
            }
        }
    }
    None
}

fn is_obstacle(level: &Level, cell: Cell) -> bool {
    !matches!(
        level.tile(cell).ground,
        Ground::Floor | Ground::Ladder | Ground::Ice | Ground::Crumble
    ) || has_block(level, cell)
}

fn has_block(level: &Level, cell: Cell) -> bool {
    level.tile(cell).items.iter().any(|item| matches!(item, Item::Block(_)))
}

/// What keeps the player from the second cell of `way`.
fn stopper(level: &Level, way: &[Cell]) -> Thing {
    let (from, to) = (way[0], way[way.len().min(2) - 1]);
    let (ground, unnamed) =
        (|cell| level.tile(cell).ground, |kind, cell| Thing::unnamed(kind, level.pos(cell)));
    let stands =
        |&cell: &Cell| level.footing(cell, ground, |_| true) != super::gravity::Footing::Air;
    let culprit = match (ground(from), ground(to)) {
        (Ground::Exit | Ground::Teleporter(_) | Ground::OneWay(_), _) => from,
        (_, Ground::Door { .. } | Ground::Gate { .. } | Ground::Pit | Ground::Hazard) => to,
        (_, Ground::Exit) if way.len() > 2 || level.condition_at(to).is_some() => to,
        (_, Ground::Platform) if to > from + 1 => to,
        _ if has_block(level, to) => return unnamed(ThingKind::Block, to),
        _ if level.mechanics.gravity.is_some() => {
            return unnamed(
                ThingKind::Ledge,
                way[1..].iter().copied().find(stands).unwrap_or(way[way.len() - 1]),
            );
        }
        (Ground::Ice, _) => from,
        _ => to,
    };
    level.ground_thing(culprit).unwrap_or_else(|| unnamed(ThingKind::Floor, culprit))
}

/// With the places of all that could open it.
fn blocked(
    level: &Level,
    things: &[Thing],
    door: Thing,
    guards: Thing,
    is_entered: impl Fn(Cell) -> bool,
) -> Blocked {
    let when = level.condition_at(level.cell(door.at));
    let names = when.map_or(Vec::new(), |when| when.condition.comparisons());
    let is_named = |name: Name| names.iter().any(|it| *it.0 == name);
    let opens = |item: &Item| match *item {
        Item::Key(key) => {
            door.key.as_ref() == Some(&level.key_names[key]) || is_named(Name::Key(key))
        }
        Item::Switch { signal, .. } => is_named(Name::Switch(signal)),
        Item::Plate { signal, .. } => is_named(Name::Plate(signal)),
        _ => false,
    };
    let items = level.special_cells().filter(|&cell| level.tile(cell).items.iter().any(opens));
    let buttons = things
        .iter()
        .filter(|it| it.kind == ThingKind::Button && level.targets_of(it).contains(&door.at));
    let keys: Vec<Pos> = items.map(|cell| level.pos(cell)).chain(buttons.map(Thing::at)).collect();
    let need = match (when, level.cost_of(&door)) {
        (Some(when), _) => Need::Condition(when.text.clone()),
        (None, 1) => Need::Key,
        (None, cost) => Need::Keys(cost),
    };
    let is_short = keys.iter().any(|&at| is_entered(level.cell(at)));
    Blocked { door, keys: keys.into(), is_short, guards, need }
}
