//! The rules of play, for a level that changes as it is played.
//!
//! A state is a [`Stance`] and a *world*: all that has changed, in a few words. It holds the counts
//! of treasures and keys, a bit for each thing that happens once or is switched, and last the cells of
//! the blocks in order.

mod encoding;
mod moves;
mod replay;

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

pub(super) use moves::{Event, Move, Turn};
#[cfg(feature = "render")]
pub(crate) use replay::{Change, Circuit};

use super::Goal;
use super::gravity::{Footing, Stance};
use super::layout::{Cell, CellHasher, Ground, Level};
use super::mechanics::Name;
use super::terms::Terms;

pub(super) type World = [u32];

const TREASURES: usize = 0;
/// How many have been picked up, whatever became of them.
const KEYS_FOUND: usize = 1;
const FIRST_KEY: usize = 2;
/// The cell of a block that has filled a pit.
const GONE: Cell = Cell::MAX;

/// What a world keeps track of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// All that a viewer would see.
    All,
    Needed,
    /// Not even the treasures that the goal asks for.
    NoTreasures,
}

#[derive(Clone, Copy, PartialEq)]
enum KeyUse {
    None,
    /// One is as good as many, and is never lost.
    Held,
    Counted,
}

/// Counted from the start of a world.
type Bit = u32;
type CellBits = HashMap<Cell, Bit, BuildHasherDefault<CellHasher>>;

pub(super) struct Game<'a> {
    pub(super) level: &'a Level,
    pub(super) terms: &'a Terms,
    detail: Detail,
    key_uses: Vec<KeyUse>,
    counts_treasures: bool,
    /// Set once what lay in the cell has been picked up.
    taken: CellBits,
    /// Set once a door is open, or a pit is filled. Crumbling floor has that bit after its own.
    changed: CellBits,
    switches: Vec<Option<Bit>>,
    /// By signal.
    plates: Vec<Vec<Cell>>,
    pub(super) targets: Vec<Cell>,
    /// A cell for each.
    pub(super) treasures: Vec<Cell>,
    keys_to_find: u32,
    first_block: usize,
    at_start: Vec<u32>,
}

impl<'a> Game<'a> {
    #[inline]
    fn add_keys(&self, world: &mut World, key: usize, count: u32) {
        let held = &mut world[FIRST_KEY + key];
        match self.key_uses[key] {
            KeyUse::None => {}
            KeyUse::Held => *held |= count.min(1),
            KeyUse::Counted => *held += count,
        }
    }

    pub(super) fn words_per_world(&self) -> usize {
        self.at_start.len()
    }

    /// In order.
    #[inline]
    pub(super) fn blocks<'w>(&self, world: &'w World) -> &'w [Cell] {
        let cells = &world[self.first_block..];
        &cells[..cells.len() - cells.iter().rev().take_while(|&&cell| cell == GONE).count()]
    }

    #[inline]
    fn has_block(&self, world: &World, cell: Cell) -> bool {
        world[self.first_block..].binary_search(&cell).is_ok()
    }

    #[inline]
    pub(super) fn is_taken(&self, world: &World, cell: Cell) -> bool {
        self.taken.get(&cell).is_some_and(|&bit| has(world, bit))
    }

    /// The treasures or keys that the goal still asks for.
    pub(super) fn missing(&self, world: &World) -> u32 {
        match self.terms.goal {
            Goal::Keys => self.keys_to_find - world[KEYS_FOUND],
            _ if self.counts_treasures => self.treasures.len() as u32 - world[TREASURES],
            _ => 0,
        }
    }

    /// The same world as a game without its treasures has it.
    pub(super) fn without_treasures(&self, world: &World, other: &Self, into: &mut Vec<u32>) {
        into.clone_from(&other.at_start);
        let counts = KEYS_FOUND..FIRST_KEY + self.key_uses.len();
        into[counts.clone()].copy_from_slice(&world[counts]);
        for (own, others) in [(&self.taken, &other.taken), (&self.changed, &other.changed)] {
            others.iter().for_each(|(cell, &bit)| put(into, bit, has(world, own[cell])));
        }
        for (own, &other) in self.switches.iter().flatten().zip(other.switches.iter().flatten()) {
            put(into, other, has(world, *own));
        }
    }

    /// What the ground of a cell has become. An open door is floor.
    #[inline(always)]
    pub(super) fn ground(&self, world: &World, cell: Cell) -> Ground {
        match self.level.ground(cell) {
            ground @ (Ground::Door { .. } | Ground::Pit | Ground::Crumble) => {
                self.changed_ground(world, cell, ground)
            }
            ground => ground,
        }
    }

    fn changed_ground(&self, world: &World, cell: Cell, ground: Ground) -> Ground {
        let has_changed = |nth| self.changed.get(&cell).is_some_and(|bit| has(world, bit + nth));
        match ground {
            Ground::Door { .. } | Ground::Pit if has_changed(0) => Ground::Floor,
            Ground::Crumble if has_changed(1) => Ground::Floor,
            Ground::Crumble if has_changed(0) => Ground::Pit,
            _ => ground,
        }
    }

    /// What a name in a condition comes to, with the player in this cell or outside.
    pub(super) fn value(&self, world: &World, player: Option<Cell>, name: Name) -> u32 {
        let is_pressed = |&cell: &Cell| player == Some(cell) || self.has_block(world, cell);
        match name {
            Name::Key(key) => world[FIRST_KEY + key],
            Name::Switch(signal) => self.switches[signal].is_some_and(|bit| has(world, bit)).into(),
            Name::Plate(signal) => self.plates[signal].iter().any(is_pressed).into(),
            Name::Treasures => world[TREASURES],
            Name::AllTreasures => (world[TREASURES] == self.treasures.len() as u32).into(),
            Name::AllTargets => self.targets.iter().all(|&it| self.has_block(world, it)).into(),
        }
    }

    fn holds(&self, world: &World, player: Option<Cell>, when: usize) -> bool {
        let condition = &self.level.mechanics.conditions[when].condition;
        condition.holds(&|&name| self.value(world, player, name))
    }

    /// Whether entering this exit would end the play, given whether every treasure is collected.
    fn is_way_out(&self, world: &World, player: Option<Cell>, exit: Cell, has_all: bool) -> bool {
        let value = |&name: &Name| match name {
            Name::AllTreasures => has_all.into(),
            _ => self.value(world, player, name),
        };
        (has_all || self.terms.goal != Goal::TreasuresThenExit)
            && self.level.condition_at(exit).is_none_or(|when| when.condition.holds(&value))
    }

    pub(super) fn spends_keys(&self, door: Cell) -> bool {
        let ground = self.level.ground(door);
        matches!(ground, Ground::Door { key: Some(key), .. } if self.terms.is_spent[key])
    }

    fn has_all_treasures(&self, world: &World) -> bool {
        self.value(world, None, Name::AllTreasures) == 1
    }

    /// None unless the level is a side view.
    #[inline(always)]
    fn footing(&self, world: &World, cell: Cell) -> Option<Footing> {
        self.level.mechanics.gravity?;
        // Most of a search is in open air.
        if self.level.is_bare(cell) && self.level.is_bare(cell + self.level.width) {
            return Some(Footing::Air);
        }
        Some(self.footing_near_ground(world, cell))
    }

    fn footing_near_ground(&self, world: &World, cell: Cell) -> Footing {
        let is_shut = |below| match self.level.ground(below) {
            Ground::Gate { when, .. } => !self.holds(world, Some(cell), when),
            Ground::Exit => {
                !self.level.mechanics.can_walk_over(below)
                    && !self.is_way_out(world, Some(cell), below, self.has_all_treasures(world))
            }
            _ => true,
        };
        self.level.footing(cell, |cell| self.ground(world, cell), is_shut)
    }

    /// A slide is over within its move, so only a player in the air is not.
    #[inline]
    pub(super) fn is_at_rest(&self, world: &World, stance: Stance) -> bool {
        self.footing(world, stance.place) != Some(Footing::Air)
    }
}

#[inline]
fn has(world: &World, bit: Bit) -> bool {
    world[bit as usize / 32] >> (bit % 32) & 1 == 1
}

#[inline]
fn put(world: &mut World, bit: Bit, is_set: bool) {
    let word = &mut world[bit as usize / 32];
    *word = *word & !(1 << (bit % 32)) | u32::from(is_set) << (bit % 32);
}
