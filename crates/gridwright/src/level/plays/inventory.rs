//! What a play has changed so far, as a set of bits.
//!
//! A key that is kept has one bit for its name. A key that is spent has a bit for each copy and for
//! each of its doors, so the number in hand is a difference of two counts. A door with a button has a
//! bit. Last, from a word of their own, come the things that the goal asks for. Whatever else lies in
//! the level changes no play, and has no bit.

use std::collections::HashMap;
use std::ops::Range;

use super::bits::{Bit, count, has, set};
use crate::level::layout::{Cell, Ground, Item, KeyId, Level};
use crate::level::terms::Terms;
use crate::level::{Goal, Thing};

#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    pub(super) bit: Bit,
    pub(super) gives: Gives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gives {
    Key(KeyId),
    /// A button opens this door.
    Door(usize),
    Goal,
}

pub(super) struct Door {
    /// The first of its cells.
    pub(super) cell: Cell,
    pub(super) key: Option<KeyId>,
    /// Set once a key has been spent on it. `None` if it spends none.
    pub(super) spent: Option<Bit>,
    pub(super) pressed: Option<Bit>,
}

impl Door {
    /// A key spent on a door that a button would have opened is lost, so order matters there.
    pub(super) fn may_waste_a_key(&self) -> bool {
        self.spent.is_some() && self.pressed.is_some()
    }
}

/// The keys of one name.
#[derive(Clone, Default)]
struct Keys {
    held_at_start: usize,
    found: Range<Bit>,
    /// Empty unless they are spent.
    doors: Range<Bit>,
}

#[derive(Default)]
pub(super) struct Inventory {
    pub(super) needs_exit: bool,
    pub(super) words: usize,
    /// The words before the goal's, which decide where a player can go.
    pub(super) lock_words: usize,
    pub(super) doors: Vec<Door>,
    /// What the goal asks the player to collect, with the bit of each.
    pub(super) wanted: Vec<(Thing, Bit)>,
    keys: Vec<Keys>,
    door_of: HashMap<Cell, usize>,
    gains: HashMap<Cell, Vec<Gain>>,
}

impl Inventory {
    pub(super) fn new(level: &Level, terms: &Terms) -> Self {
        let mut inventory = Self {
            needs_exit: matches!(terms.goal, Goal::Exit | Goal::TreasuresThenExit),
            keys: vec![Keys::default(); level.key_names.len()],
            ..Self::default()
        };
        let mut items = Vec::new();
        for cell in level.special_cells() {
            let tile = level.tile(cell);
            items.extend(tile.items.iter().map(|item| (cell, item)));
            if let Ground::Door { key, built } = tile.ground {
                let first = built.map_or(cell, |door| level.doors[door][0]);
                let door = inventory.door_at(first).unwrap_or_else(|| {
                    inventory.doors.push(Door { cell, key, spent: None, pressed: None });
                    inventory.doors.len() - 1
                });
                inventory.door_of.insert(cell, door);
            }
        }
        let bits = inventory.number_keys(terms, &items);
        inventory.lock_words = inventory.number_buttons(level, &items, bits).div_ceil(64);
        for &(cell, item) in &items {
            let is_wanted = match terms.goal {
                Goal::Exit | Goal::Targets => false,
                Goal::Keys => matches!(item, Item::Key(_)),
                Goal::Treasures | Goal::TreasuresThenExit => matches!(item, Item::Treasure(_)),
            };
            if is_wanted {
                let bit = 64 * inventory.lock_words + inventory.wanted.len();
                inventory.wanted.push((level.item_thing(cell, item), bit));
                inventory.add_gain(cell, bit, Gives::Goal);
            }
        }
        inventory.words = inventory.lock_words + inventory.wanted.len().div_ceil(64);
        inventory
    }

    /// Returns the number of bits used.
    fn number_keys(&mut self, terms: &Terms, items: &[(Cell, &Item)]) -> usize {
        let mut by_key = vec![(Vec::new(), Vec::new()); self.keys.len()];
        for (id, door) in self.doors.iter().enumerate() {
            door.key.into_iter().for_each(|key| by_key[key].0.push(id));
        }
        for &(cell, item) in items {
            if let Item::Key(key) = *item {
                by_key[key].1.push(cell);
            }
        }
        let mut bits = 0;
        let with_doors = by_key.into_iter().enumerate().filter(|(_, (doors, _))| !doors.is_empty());
        for (key, (doors, cells)) in with_doors {
            let is_spent = terms.is_spent[key];
            let found = bits..bits + if is_spent { cells.len() } else { 1 };
            bits = found.end + if is_spent { doors.len() } else { 0 };
            for (copy, cell) in cells.into_iter().enumerate() {
                self.add_gain(cell, found.start + if is_spent { copy } else { 0 }, Gives::Key(key));
            }
            for (door, bit) in doors.into_iter().zip(found.end..bits) {
                self.doors[door].spent = Some(bit);
            }
            let held_at_start = terms.held[key] as usize;
            self.keys[key] = Keys { held_at_start, doors: found.end..bits, found };
        }
        bits
    }

    fn number_buttons(&mut self, level: &Level, items: &[(Cell, &Item)], mut bits: usize) -> usize {
        for &(cell, item) in items {
            let Item::Button(button) = *item else { continue };
            for &built in &level.buttons[button].doors {
                let door = self.door_of[&level.doors[built][0]];
                let bit = *self.doors[door].pressed.get_or_insert(bits);
                bits = bits.max(bit + 1);
                self.add_gain(cell, bit, Gives::Door(door));
            }
        }
        bits
    }

    fn add_gain(&mut self, cell: Cell, bit: Bit, gives: Gives) {
        self.gains.entry(cell).or_default().push(Gain { bit, gives });
    }

    /// The bits before the player has entered any cell.
    pub(super) fn at_start(&self) -> Vec<u64> {
        let mut bits = vec![0; self.words];
        let held = self.keys.iter().filter(|keys| keys.doors.is_empty() && keys.held_at_start > 0);
        held.for_each(|keys| _ = set(&mut bits, keys.found.start));
        bits
    }

    pub(super) fn gains_at(&self, cell: Cell) -> &[Gain] {
        self.gains.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub(super) fn door_at(&self, cell: Cell) -> Option<usize> {
        self.door_of.get(&cell).copied()
    }

    pub(super) fn key_count(&self) -> usize {
        self.keys.len()
    }

    /// The bits of a key's copies, and those of the doors that spend it.
    pub(super) fn bits_of(&self, key: KeyId) -> (Range<Bit>, Range<Bit>) {
        (self.keys[key].found.clone(), self.keys[key].doors.clone())
    }

    /// Whether the door lets the player through without spending a key.
    #[inline]
    pub(super) fn is_open(&self, door: usize, bits: &[u64]) -> bool {
        let Door { key, spent, pressed, .. } = self.doors[door];
        let by_key = spent.or_else(|| Some(self.keys[key?].found.start));
        by_key.into_iter().chain(pressed).any(|bit| has(bits, bit))
    }

    /// Whether the door is open, or the player has a key to spend on it.
    #[inline]
    pub(super) fn admits(&self, door: usize, bits: &[u64]) -> bool {
        let Door { key, spent, .. } = self.doors[door];
        self.is_open(door, bits) || spent.and(key).is_some_and(|key| self.in_hand(key, bits) > 0)
    }

    #[inline]
    pub(super) fn in_hand(&self, key: KeyId, bits: &[u64]) -> usize {
        let keys = &self.keys[key];
        (keys.held_at_start + count(bits, &keys.found)).saturating_sub(count(bits, &keys.doors))
    }

    #[inline]
    pub(super) fn is_contested(&self, door: usize, bits: &[u64]) -> bool {
        self.doors[door].key.is_some_and(|key| {
            let doors = &self.keys[key].doors;
            doors.len() - count(bits, doors) > self.in_hand(key, bits).max(1)
        })
    }

    /// Takes `gains` and goes through `door`. Returns whether that spends a key.
    #[inline]
    pub(super) fn enter(&self, door: Option<usize>, gains: &[Gain], bits: &mut [u64]) -> bool {
        gains.iter().for_each(|gain| _ = set(bits, gain.bit));
        let shut = door.filter(|&door| !self.is_open(door, bits));
        shut.and_then(|door| self.doors[door].spent).is_some_and(|bit| set(bits, bit))
    }

    pub(super) fn has_all_wanted(&self, bits: &[u64]) -> bool {
        let first = 64 * self.lock_words;
        count(bits, &(first..first + self.wanted.len())) == self.wanted.len()
    }

    pub(super) fn meets_goal(&self, bits: &[u64], is_at_exit: bool) -> bool {
        (is_at_exit || !self.needs_exit) && self.has_all_wanted(bits)
    }
}
