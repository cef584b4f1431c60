//! What lies between the cells that a player gets to and something that the goal asks for.
//!
//! Dijkstra's method finds the way through the fewest obstacles, as if only walls counted. Where that
//! way leaves the cells that some play enters, something has stopped every play.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::gravity::Footing;
use super::layout::{Cell, Ground, Item, Level};
use super::loss::{Loss, Need, Obstacle};
use super::mechanics::Name;
use super::{Blocked, Thing, ThingKind};
use crate::{Heading, Pos};

/// In steps, what passing one more obstacle counts for.
const DETOUR: u64 = 1 << 24;

/// How far the plays from some state go.
pub(super) struct Extent<'a> {
    pub(super) is_entered: &'a dyn Fn(Cell) -> bool,
    /// The same for the walk that led to that state.
    pub(super) was_entered: &'a dyn Fn(Cell) -> bool,
    pub(super) goes_outside: bool,
    /// What stops a player who tries to step into these cells, which are in order. None if nobody
    /// gets to try.
    pub(super) refusal: &'a dyn Fn(&[Cell]) -> Option<Thing>,
}

/// Cells that no play enters, the last of which is wanted.
struct Way {
    /// The cell before them, which is entered, or the outside.
    from: Option<Cell>,
    cells: Vec<Cell>,
}

impl Loss {
    /// The same as [`beyond`](Self::beyond) for the plays from the start, in a level that is taken to
    /// stay as it is.
    pub(super) fn on_the_way(
        level: &Level,
        things: &[Thing],
        wanted: &[&Thing],
        is_entered: impl Fn(Cell) -> bool,
    ) -> Self {
        let refusal = |cells: &[Cell]| {
            use ThingKind::{Door, Exit, Gate, Hazard, Pit};
            let thing = level.ground_thing(cells[0])?;
            matches!(thing.kind, Door | Exit | Gate | Hazard | Pit).then_some(thing)
        };
        let extent = Extent {
            is_entered: &is_entered,
            was_entered: &|_| false,
            goes_outside: level.start.is_none(),
            refusal: &refusal,
        };
        Self::beyond(&extent, level, things, wanted)
    }

    /// Any one of `wanted` would do, and no play gets to meet it.
    pub(super) fn beyond(
        extent: &Extent<'_>,
        level: &Level,
        things: &[Thing],
        wanted: &[&Thing],
    ) -> Self {
        let Some(way) = way_to(level, wanted, extent) else {
            return Self { cut_off: wanted.first().map(|&it| it.clone()), ..Self::default() };
        };
        let end = way.cells.last().copied().or(way.from).map(|cell| level.pos(cell));
        let Some(&guards) = wanted.iter().find(|it| Some(it.at) == end) else {
            return Self::default();
        };
        // An exit that is walked over is entered, though it never ends the play.
        let thing =
            if way.cells.is_empty() { guards.clone() } else { stopper(level, &way, extent) };
        let is_wanted = wanted.contains(&&thing);
        let guards = if is_wanted { thing.clone() } else { guards.clone() };
        let is_shut = match thing.kind {
            ThingKind::Door | ThingKind::Gate => true,
            ThingKind::Exit => is_wanted && level.wiring_of(&thing).is_some(),
            _ => false,
        };
        if is_shut {
            let blocked = vec![blocked(level, things, thing, guards, extent)];
            return Self { blocked, ..Self::default() };
        }
        let is_above = way.from.is_some_and(|from| thing.at.y <= level.pos(from).y);
        let obstacle = (!is_wanted).then_some(Obstacle { thing, guards, is_above });
        Self { obstacle, ..Self::default() }
    }
}

fn way_to(level: &Level, wanted: &[&Thing], extent: &Extent<'_>) -> Option<Way> {
    let mut sources = HashMap::<_, Vec<_>>::new();
    level.teleporters.iter().for_each(|it| sources.entry(it.to).or_default().push(it.from));
    let (ground, is_entered) = (|cell| level.ground(cell), extent.is_entered);
    let ends = wanted.iter().map(|it| level.cell(it.at)).filter(|&it| ground(it) != Ground::Wall);
    let mut queue = BinaryHeap::from_iter(ends.map(|cell| Reverse((0, cell, cell))));
    let mut nexts = vec![None; level.codes.len()];
    while let Some(Reverse((cost, cell, next))) = queue.pop() {
        if nexts[cell as usize].is_some() {
            continue;
        }
        nexts[cell as usize] = Some(next);
        let beside = Heading::FOUR.map(|way| level.beside(level.pos(cell), way));
        if is_entered(cell) || extent.goes_outside && beside.contains(&None) {
            let onward = |&cell: &Cell| nexts[cell as usize].filter(|&next| next != cell);
            let mut cells = std::iter::successors(Some(cell), onward).peekable();
            return Some(Way { from: cells.next_if(|&it| is_entered(it)), cells: cells.collect() });
        }
        for &from in beside.iter().flatten().chain(sources.get(&cell).into_iter().flatten()) {
            if ground(from) != Ground::Wall && nexts[from as usize].is_none() {
                let toll = if is_obstacle(level, from) && !is_entered(from) { DETOUR } else { 1 };
                queue.push(Reverse((cost + toll, from, cell)));
            }
        }
    }
    None
}

fn is_obstacle(level: &Level, cell: Cell) -> bool {
    let tile = level.tile(cell);
    !matches!(tile.ground, Ground::Floor | Ground::Ladder | Ground::Ice | Ground::Crumble)
        || tile.items.iter().any(|item| matches!(item, Item::Block(_)))
}

/// What keeps the player from the first cell of `way`.
fn stopper(level: &Level, way: &Way, extent: &Extent<'_>) -> Thing {
    let (to, ground) = (way.cells[0], |cell| level.ground(cell));
    let of_ground = |cell| {
        let floor = || Thing::unnamed(ThingKind::Floor, level.pos(cell));
        level.ground_thing(cell).unwrap_or_else(floor)
    };
    // A wide door is tried if any of its cells is.
    let whole = Vec::from_iter(level.cells_of(&of_ground(to)).into_iter().map(|it| level.cell(it)));
    let is_open = whole.iter().any(|&cell| (extent.is_entered)(cell));
    if let Some(thing) = (extent.refusal)(if is_open { &way.cells[..1] } else { &whole }) {
        return thing;
    }
    let Some(from) = way.from else { return of_ground(to) };
    let has_gravity = level.mechanics.gravity.is_some();
    let is_arrived_on = || level.teleporters.iter().any(|it| it.to == from);
    match (ground(from), ground(to)) {
        (Ground::OneWay(only), _) if level.beside(level.pos(from), only) != Some(to) => {
            of_ground(from)
        }
        (Ground::Exit, _) if !level.mechanics.can_walk_over(from) => of_ground(from),
        (Ground::Teleporter(_), _) if !(has_gravity && is_arrived_on()) => of_ground(from),
        (Ground::Ice, _) => of_ground(from),
        (_, Ground::Platform) if to == from + level.width => of_ground(to),
        _ if has_gravity => {
            let stands = |&&cell: &&Cell| level.footing(cell, ground, |_| true) != Footing::Air;
            let ledge = way.cells.iter().find(stands).unwrap_or(&way.cells[way.cells.len() - 1]);
            Thing::unnamed(ThingKind::Ledge, level.pos(*ledge))
        }
        _ => of_ground(to),
    }
}

/// With the places of all that could open it.
fn blocked(
    level: &Level,
    things: &[Thing],
    door: Thing,
    guards: Thing,
    extent: &Extent<'_>,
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
    let is_met = |cell| (extent.is_entered)(cell) || (extent.was_entered)(cell);
    let is_short = keys.iter().flat_map(|&at| level.cells_that_press(level.cell(at))).any(is_met);
    let is_removal = |item: &Item| matches!(*item, Item::Removal(key) if door.key.as_ref() == Some(&level.key_names[key]));
    let is_removed = || level.special_cells().any(|it| level.tile(it).items.iter().any(is_removal));
    let need = match (when, level.cost_of(&door)) {
        (Some(when), _) => Need::Condition(when.text.clone()),
        (None, 1) if !is_removed() => Need::Key,
        (None, cost) => Need::Keys(cost),
    };
    Blocked { door, keys: keys.into(), is_short, guards, need }
}
