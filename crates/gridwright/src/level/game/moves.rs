//! One move of the player, with all that follows from it before the next can be chosen.

use super::{Detail, FIRST_KEY, GONE, Game, KEYS_FOUND, TREASURES, World, has, put};
use crate::Heading;
use crate::level::gravity::{Air, Footing, Stance};
use crate::level::layout::{Cell, Ground, Item};
use crate::level::mechanics::Name;
use crate::level::movement::Place;
use crate::level::{Goal, Sets, Thing, ThingKind};

/// A step that the player may try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::level) struct Move {
    pub(in crate::level) heading: Heading,
    pub(in crate::level) to: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::level) enum Event {
    /// A step of the walk begins. None is the outside.
    Enters(Option<Cell>),
    /// A push, or one more cell of a slide.
    BlockMoves {
        from: Cell,
        to: Cell,
    },
    Fills(Cell),
    Crumbles(Cell),
    Takes(Cell),
    /// With a key.
    Unlocks(Cell),
    /// A door, by a button in this cell.
    Opens {
        door: Cell,
        button: Cell,
    },
    /// A switch changes its signal.
    Flips(Cell),
}

/// A world while a move is made in it, and what came of that.
#[derive(Clone, Default)]
pub(in crate::level) struct Turn {
    pub(in crate::level) world: Vec<u32>,
    pub(in crate::level) events: Vec<Event>,
    /// The events then end with the step that met the goal.
    pub(in crate::level) has_won: bool,
    /// With every treasure, the move would have left by an exit.
    pub(in crate::level) lacks_only_treasures: bool,
    /// How many events there were when the last thing that the goal asks for was picked up.
    complete_at: Option<usize>,
}

/// What a step into some cell would come to.
#[derive(PartialEq)]
enum Entry {
    Closed,
    Deadly,
    Open,
    WayOut,
}

impl Game<'_> {
    /// The start is entered only so far as to pick up what lies there.
    pub(in crate::level) fn start(&self) -> (Turn, Stance) {
        let mut turn = Turn { world: self.at_start.clone(), ..Turn::default() };
        let stance = Stance::on(self.level.start_place());
        turn.events.push(Event::Enters(self.level.start));
        self.level.start.into_iter().for_each(|cell| self.use_items(&mut turn, cell, false));
        turn.has_won = match self.terms.goal {
            Goal::Treasures | Goal::Keys => self.has_collected_all(&turn.world),
            _ => self.meets_targets(&turn.world, stance),
        };
        (turn, stance)
    }

    /// Tells `each` of the moves that may be tried.
    #[inline]
    pub(in crate::level) fn moves(&self, world: &World, from: Stance, mut each: impl FnMut(Move)) {
        let level = self.level;
        let Some(cell) = level.cell_of(from.place) else {
            return level
                .entrances()
                .for_each(|(heading, to)| each(Move { heading, to: Stance::on(to) }));
        };
        let (pos, ground) = (level.pos(cell), level.ground(cell));
        let gravity =
            self.footing(world, cell).zip(level.mechanics.jump(|key| world[FIRST_KEY + key] > 0));
        for heading in Heading::FOUR {
            let air = gravity.map_or(Some(Air::default()), |(footing, jump)| {
                from.air.after(heading, footing, jump)
            });
            if let Some(air) = air
                && let Some(place) = level.step(pos, ground, heading)
            {
                each(Move { heading, to: Stance { place, air } });
            }
        }
    }

    /// Where the move leaves the player, unless it is impossible or deadly. Even then the world may
    /// have changed, but only if there are more events than steps.
    #[inline]
    pub(in crate::level) fn make(
        &self,
        turn: &mut Turn,
        from: Stance,
        step: Move,
    ) -> Option<Stance> {
        let (level, Move { heading, mut to }) = (self.level, step);
        turn.events.clear();
        (turn.has_won, turn.lacks_only_treasures, turn.complete_at) = (false, false, None);
        let mut player = level.cell_of(from.place);
        let mut entry = self.entry(turn, player, to.place);
        let mut pushed = self.push(&turn.world, player, step)?;
        while matches!(entry, Entry::Open | Entry::WayOut) {
            let left = std::mem::replace(&mut player, level.cell_of(to.place));
            turn.events.push(Event::Enters(player));
            left.into_iter().for_each(|cell| self.leave(turn, cell));
            let Some(cell) = player else { return Some(self.stop(turn, to)) };
            if let Some(beyond) = pushed {
                self.move_block(turn, cell, beyond);
            }
            if let Ground::Teleporter(id) = level.ground(cell) {
                to = Stance::on(level.teleporters[id].to);
                turn.events.push(Event::Enters(Some(to.place)));
            }
            if entry == Entry::WayOut {
                turn.has_won = true;
                return Some(to);
            }
            self.arrive(turn, to.place);
            if let Some(beyond) = pushed.take() {
                self.slide_block(turn, cell, beyond, heading);
            }
            let is_on_ice = level.ground(cell) == Ground::Ice;
            let next =
                is_on_ice.then(|| level.step(level.pos(cell), Ground::Ice, heading)).flatten();
            let is_free = |&next: &Place| !self.has_block(&turn.world, next);
            let Some(next) = next.filter(is_free) else { return Some(self.stop(turn, to)) };
            entry = self.entry(turn, player, next);
            if entry == Entry::Closed {
                return Some(self.stop(turn, to));
            }
            to.place = next;
        }
        None
    }

    /// What stops a step from `from` into one of `cells`, which are in order and which no step enters.
    /// None if the player cannot even try.
    pub(in crate::level) fn refusal(
        &self,
        world: &World,
        from: Stance,
        cells: &[Cell],
    ) -> Option<Thing> {
        let (level, mut tried) = (self.level, None);
        self.moves(world, from, |step| {
            let cell = level.cell_of(step.to.place);
            tried = tried.or(cell.filter(|cell| cells.binary_search(cell).is_ok()));
        });
        let cell = match level.tile(tried?).ground {
            Ground::Teleporter(id) => level.teleporters[id].to,
            _ => tried?,
        };
        let unnamed = |kind| Some(Thing::unnamed(kind, level.pos(cell)));
        match self.ground(world, cell) {
            Ground::Gate { when, .. } if !self.holds(world, level.cell_of(from.place), when) => {
                level.ground_thing(cell)
            }
            _ if self.has_block(world, cell) => unnamed(ThingKind::Block),
            Ground::Pit => unnamed(ThingKind::Pit),
            _ => level.ground_thing(cell),
        }
    }

    /// Blocks aside. A teleporter is as open as the cell that it leads to will be on arrival.
    #[inline]
    fn entry(&self, turn: &mut Turn, player: Option<Cell>, place: Place) -> Entry {
        let (level, world) = (self.level, &turn.world);
        let Some(mut cell) = level.cell_of(place).filter(|_| !level.is_bare(place)) else {
            return Entry::Open;
        };
        if let Ground::Teleporter(id) = level.ground(cell) {
            cell = level.teleporters[id].to;
            let crumbles = player == Some(cell) && self.ground(world, cell) == Ground::Crumble;
            if crumbles || self.has_block(world, cell) {
                return Entry::Closed;
            }
        }
        let is_open = match self.ground(world, cell) {
            Ground::Hazard => return Entry::Deadly,
            Ground::Wall | Ground::Pit | Ground::Door { key: None, .. } => false,
            Ground::Door { key: Some(key), built } => {
                world[FIRST_KEY + key] >= level.mechanics.door_cost(built)
            }
            Ground::Gate { when, .. } => self.holds(world, player, when),
            Ground::Exit if self.is_way_out(world, player, cell, self.has_all_treasures(world)) => {
                return Entry::WayOut;
            }
            Ground::Exit => {
                turn.lacks_only_treasures |= self.is_way_out(world, player, cell, true);
                level.mechanics.can_walk_over(cell)
            }
            _ => true,
        };
        if is_open { Entry::Open } else { Entry::Closed }
    }

    /// The cell to which a step pushes a block, if it meets one. None if that block cannot move.
    #[inline]
    fn push(&self, world: &World, player: Option<Cell>, step: Move) -> Option<Option<Cell>> {
        if !self.has_block(world, step.to.place) {
            return Some(None);
        }
        self.room_for_block(world, player, step.to.place, step.heading).map(Some)
    }

    /// The next cell, if that takes a block.
    fn room_for_block(
        &self,
        world: &World,
        player: Option<Cell>,
        from: Cell,
        heading: Heading,
    ) -> Option<Cell> {
        let level = self.level;
        let cell = level.beside(level.pos(from), heading)?;
        let is_clear = match self.ground(world, cell) {
            Ground::Floor | Ground::Ice | Ground::Pit => true,
            Ground::Gate { when, .. } => self.holds(world, player, when),
            _ => false,
        };
        let is_in_the_way = |item: &Item| match *item {
            Item::Key(_) | Item::Treasure(_) => !self.is_taken(world, cell),
            Item::Button(id) => level.buttons[id].cell == cell,
            Item::Switch { .. } => true,
            _ => false,
        };
        let is_free =
            !self.has_block(world, cell) && !level.tile(cell).items.iter().any(is_in_the_way);
        (is_clear && is_free).then_some(cell)
    }

    fn move_block(&self, turn: &mut Turn, from: Cell, to: Cell) {
        turn.events.push(Event::BlockMoves { from, to });
        let fills = self.ground(&turn.world, to) == Ground::Pit;
        if fills {
            let has_crumbled = self.level.ground(to) == Ground::Crumble;
            put(&mut turn.world, self.changed[&to] + u32::from(has_crumbled), true);
            turn.events.push(Event::Fills(to));
        }
        let blocks = &mut turn.world[self.first_block..];
        let index = blocks.binary_search(&from).expect("a block lies there");
        blocks[index] = if fills { GONE } else { to };
        blocks.sort_unstable();
    }

    fn slide_block(&self, turn: &mut Turn, player: Cell, mut block: Cell, heading: Heading) {
        while self.level.ground(block) == Ground::Ice
            && let Some(next) = self.room_for_block(&turn.world, Some(player), block, heading)
        {
            self.move_block(turn, block, next);
            block = next;
        }
    }

    #[inline]
    fn leave(&self, turn: &mut Turn, cell: Cell) {
        if self.ground(&turn.world, cell) == Ground::Crumble {
            put(&mut turn.world, self.changed[&cell], true);
            turn.events.push(Event::Crumbles(cell));
        }
    }

    #[inline]
    fn arrive(&self, turn: &mut Turn, cell: Cell) {
        if self.level.is_bare(cell) {
            return;
        }
        if let Ground::Door { key: Some(key), built } = self.ground(&turn.world, cell)
            && let Some(&bit) = self.changed.get(&cell)
        {
            put(&mut turn.world, bit, true);
            if self.terms.is_spent[key] {
                turn.world[FIRST_KEY + key] -= self.level.mechanics.door_cost(built);
            }
            turn.events.push(Event::Unlocks(cell));
        }
        self.use_items(turn, cell, true);
    }

    fn use_items(&self, turn: &mut Turn, cell: Cell, works_switches: bool) {
        let (level, Turn { world, events, .. }) = (self.level, &mut *turn);
        let (is_new, mut has_taken) = (!self.is_taken(world, cell), false);
        for item in &level.tile(cell).items {
            match *item {
                Item::Removal(key) if is_new => world[FIRST_KEY + key] = 0,
                Item::Key(key) if is_new => {
                    let before = world[FIRST_KEY + key];
                    self.add_keys(world, key, 1);
                    world[KEYS_FOUND] += u32::from(self.terms.goal == Goal::Keys);
                    has_taken |= world[FIRST_KEY + key] != before;
                }
                Item::Treasure(_) if is_new => world[TREASURES] += u32::from(self.counts_treasures),
                Item::Button(id) => {
                    let button = &level.buttons[id];
                    for door in button.doors.iter().map(|&door| level.doors[door][0]) {
                        if !has(world, self.changed[&door]) {
                            put(world, self.changed[&door], true);
                            events.push(Event::Opens { door, button: button.cell });
                        }
                    }
                }
                Item::Switch { signal, sets, .. } if works_switches => {
                    let Some(bit) = self.switches[signal] else { continue };
                    let was_on = has(world, bit);
                    if sets == Sets::Toggle || was_on != (sets == Sets::On) {
                        put(world, bit, !was_on);
                        events.push(Event::Flips(cell));
                    }
                }
                _ => {}
            }
        }
        if is_new && let Some(&bit) = self.taken.get(&cell) {
            put(world, bit, true);
            has_taken = true;
        }
        if has_taken {
            events.push(Event::Takes(cell));
            if matches!(self.terms.goal, Goal::Treasures | Goal::Keys)
                && self.has_collected_all(world)
            {
                turn.complete_at.get_or_insert(turn.events.len());
            }
        }
    }

    fn has_collected_all(&self, world: &World) -> bool {
        self.detail != Detail::NoTreasures && self.missing(world) == 0
    }

    fn meets_targets(&self, world: &World, stance: Stance) -> bool {
        self.terms.goal == Goal::Targets
            && self.value(world, None, Name::AllTargets) == 1
            && self.is_at_rest(world, stance)
    }

    /// Ends a move that was not deadly.
    #[inline]
    fn stop(&self, turn: &mut Turn, stance: Stance) -> Stance {
        if let Some(count) = turn.complete_at {
            turn.events.truncate(count);
        }
        turn.has_won = turn.complete_at.is_some() || self.meets_targets(&turn.world, stance);
        match self.footing(&turn.world, stance.place) {
            Some(Footing::Air) => stance,
            _ => Stance::on(stance.place),
        }
    }
}

impl Turn {
    /// Whether the last move may have changed the world.
    #[inline]
    pub(in crate::level) fn is_eventful(&self) -> bool {
        self.events.iter().any(|event| !matches!(event, Event::Enters(_)))
    }

    /// The steps of the last move. None is the outside.
    pub(in crate::level) fn steps(&self) -> impl Iterator<Item = Option<Cell>> {
        self.events.iter().filter_map(|event| match *event {
            Event::Enters(cell) => Some(cell),
            _ => None,
        })
    }
}
