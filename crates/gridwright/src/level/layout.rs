//! What a level is made of.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::letters::{self, CUSTOM};
use super::mechanics::{Mechanics, When};
use super::terms::Settings;
use super::{Sets, Thing, ThingKind};
use crate::{Heading, Pos};

/// A cell's index, row by row.
pub(crate) type Cell = u32;
/// An index into a level's key names.
pub(crate) type KeyId = usize;

/// A map with keys, doors, treasures and exits, ready for a [`Check`](super::Check).
///
/// Parse one from text, read one with a [`LevelReader`](crate::formats::LevelReader), or make one
/// with [`Level::builder`].
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) name: Option<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    /// A byte a cell: an index into the tiles of text levels, or `CUSTOM`.
    pub(super) codes: Vec<u8>,
    pub(super) custom: HashMap<Cell, Tile, BuildHasherDefault<CellHasher>>,
    /// With no start, the player stands outside.
    pub(super) start: Option<Cell>,
    pub(super) key_names: Vec<Arc<str>>,
    /// Whether the keys are the 26 letters of a text level.
    pub(super) is_lettered: bool,
    /// The cells of each built door and each gate, in order. A letter's door is its one cell.
    pub(super) doors: Vec<Vec<Cell>>,
    pub(super) buttons: Vec<Button>,
    pub(super) teleporters: Vec<Teleporter>,
    pub(super) rooms: Arc<[Room]>,
    pub(super) settings: Settings,
    pub(super) mechanics: Mechanics,
}

/// Searches look tiles up at every step, and one multiplication spreads cells well enough.
#[derive(Default)]
pub(super) struct CellHasher(u64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, cell: u32) {
        self.0 = (self.0 ^ u64::from(cell)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// All that one cell holds.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) ground: Ground,
    /// What a report calls the ground.
    pub(super) name: Arc<str>,
    /// What lies on the ground at the start.
    pub(super) items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Wall,
    Floor,
    OneWay(Heading),
    Exit,
    /// `built` indexes the level's doors. Only buttons open a door with no key.
    Door {
        key: Option<KeyId>,
        built: Option<usize>,
    },
    /// Indexes the level's teleporters.
    Teleporter(usize),
    /// `when` indexes the level's conditions, and `built` its doors.
    Gate {
        when: usize,
        built: usize,
    },
    Pit,
    Ice,
    Crumble,
    Hazard,
    Ladder,
    Platform,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Key(KeyId),
    Treasure(Arc<str>),
    /// Indexes the level's buttons. One in a wall is an item of each cell beside it.
    Button(usize),
    /// Takes away every such key. It stands before the key that does so.
    Removal(KeyId),
    Block(Arc<str>),
    Target(Arc<str>),
    Plate {
        name: Arc<str>,
        signal: usize,
    },
    Switch {
        name: Arc<str>,
        signal: usize,
        sets: Sets,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Button {
    pub(super) cell: Cell,
    pub(super) name: Arc<str>,
    pub(super) doors: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Teleporter {
    pub(super) from: Cell,
    pub(super) to: Cell,
}

/// A rectangle whose cells its editor numbers otherwise, so that a report can give those numbers too.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// `None` if it is the whole level.
    pub(crate) name: Option<String>,
    pub(crate) corner: Pos,
    /// The editor's numbers for the corner.
    pub(crate) shown_at: [i64; 2],
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Level {
    /// A level that holds only what `codes` say, which fill whole rows.
    pub(super) fn of_codes(width: u32, codes: Vec<u8>, settings: Settings) -> Self {
        Self {
            name: None,
            width,
            height: codes.len() as u32 / width,
            codes,
            custom: HashMap::default(),
            start: None,
            key_names: Vec::new(),
            is_lettered: false,
            doors: Vec::new(),
            buttons: Vec::new(),
            teleporters: Vec::new(),
            rooms: Arc::default(),
            settings,
            mechanics: Mechanics::default(),
        }
    }

    /// The level's name within its file, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Where the player starts; `None` is outside, free to enter and leave by any border cell.
    pub fn start(&self) -> Option<Pos> {
        self.start.map(|cell| self.pos(cell))
    }

    #[inline]
    pub(crate) fn cell(&self, pos: Pos) -> Cell {
        pos.y * self.width + pos.x
    }

    #[inline]
    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        Pos::new(cell % self.width, cell / self.width)
    }

    #[inline]
    pub(crate) fn tile(&self, cell: Cell) -> &Tile {
        match self.codes[cell as usize] {
            CUSTOM => &self.custom[&cell],
            code => letters::tile(code),
        }
    }

    /// Most cells are bare, and this spares them the look at a tile.
    #[inline(always)]
    pub(super) fn ground(&self, cell: Cell) -> Ground {
        match self.codes[cell as usize] {
            letters::FLOOR => Ground::Floor,
            letters::WALL => Ground::Wall,
            _ => self.tile(cell).ground,
        }
    }

    /// The cells that hold more than a bare wall or floor, in order.
    pub(super) fn special_cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.codes).filter(|(_, code)| letters::is_special(**code)).map(|(cell, _)| cell)
    }

    #[cfg(feature = "schema")]
    pub(crate) fn has_treasures(&self) -> bool {
        let mut items = self.special_cells().flat_map(|cell| &self.tile(cell).items);
        items.any(|item| matches!(item, Item::Treasure(_)))
    }

    /// All that is more than wall or floor, row by row.
    pub(crate) fn things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        for cell in self.special_cells() {
            let tile = self.tile(cell);
            things.extend(self.ground_thing(cell).filter(|thing| thing.at == self.pos(cell)));
            let carried = tile
                .items
                .iter()
                .filter(|item| !matches!(item, Item::Button(_) | Item::Removal(_)));
            things.extend(carried.map(|item| self.item_thing(cell, item)));
        }
        if !self.buttons.is_empty() {
            let buttons = self.buttons.iter().zip((0..).map(Item::Button));
            things.extend(buttons.map(|(button, item)| self.item_thing(button.cell, &item)));
            things.sort_by_key(|thing| self.cell(thing.at));
        }
        things
    }

    /// The ground of a cell as a thing. A wide door is at its first cell.
    pub(super) fn ground_thing(&self, cell: Cell) -> Option<Thing> {
        let tile = self.tile(cell);
        let (kind, cell, key) = match tile.ground {
            Ground::Wall | Ground::Floor => return None,
            Ground::OneWay(_) => (ThingKind::OneWay, cell, None),
            Ground::Exit => (ThingKind::Exit, cell, None),
            Ground::Teleporter(_) => (ThingKind::Teleporter, cell, None),
            Ground::Gate { built, .. } => (ThingKind::Gate, self.doors[built][0], None),
            Ground::Pit => (ThingKind::Pit, cell, None),
            Ground::Ice => (ThingKind::Ice, cell, None),
            Ground::Crumble => (ThingKind::Crumble, cell, None),
            Ground::Hazard => (ThingKind::Hazard, cell, None),
            Ground::Ladder => (ThingKind::Ladder, cell, None),
            Ground::Platform => (ThingKind::Platform, cell, None),
            Ground::Door { key, built } => {
                (ThingKind::Door, built.map_or(cell, |door| self.doors[door][0]), key)
            }
        };
        let key = key.map(|key| self.key_names[key].clone());
        Some(Thing { kind, name: tile.name.clone(), at: self.pos(cell), key })
    }

    pub(super) fn item_thing(&self, cell: Cell, item: &Item) -> Thing {
        let (kind, name, cell) = match item {
            Item::Block(name) => (ThingKind::Block, name, cell),
            Item::Target(name) => (ThingKind::Target, name, cell),
            Item::Plate { name, .. } => (ThingKind::Plate, name, cell),
            Item::Switch { name, .. } => (ThingKind::Switch, name, cell),
            Item::Key(key) | Item::Removal(key) => (ThingKind::Key, &self.key_names[*key], cell),
            Item::Treasure(name) => (ThingKind::Treasure, name, cell),
            Item::Button(id) => {
                (ThingKind::Button, &self.buttons[*id].name, self.buttons[*id].cell)
            }
        };
        let key = (kind == ThingKind::Key).then(|| name.clone());
        Thing { kind, name: name.clone(), at: self.pos(cell), key }
    }

    /// The cells whose entry reaches a thing: its own, or those beside a button in a wall.
    pub(crate) fn cells_that_reach(&self, thing: &Thing) -> Vec<Cell> {
        match thing.kind {
            ThingKind::Button => self.cells_that_press(self.cell(thing.at)),
            _ => self.cells_of(thing).into_iter().map(|pos| self.cell(pos)).collect(),
        }
    }

    pub(super) fn cells_that_press(&self, button: Cell) -> Vec<Cell> {
        if self.tile(button).ground != Ground::Wall {
            return vec![button];
        }
        let beside = Heading::FOUR.into_iter().filter_map(|way| self.beside(self.pos(button), way));
        let is_floor = |&cell: &Cell| {
            use Ground::{Door, Exit, Gate, Teleporter, Wall};
            let ground = self.tile(cell).ground;
            !matches!(ground, Wall | Exit | Door { .. } | Gate { .. } | Teleporter(_))
        };
        beside.filter(is_floor).collect()
    }

    /// All the cells of a thing: several for a wide door or gate.
    pub(crate) fn cells_of(&self, thing: &Thing) -> Vec<Pos> {
        match (thing.kind, self.tile(self.cell(thing.at)).ground) {
            (ThingKind::Door, Ground::Door { built: Some(door), .. })
            | (ThingKind::Gate, Ground::Gate { built: door, .. }) => {
                self.doors[door].iter().map(|&cell| self.pos(cell)).collect()
            }
            _ => vec![thing.at],
        }
    }

    /// The signal of a plate or a switch, or the condition of a gate or an exit that has one.
    pub(crate) fn wiring_of(&self, thing: &Thing) -> Option<&str> {
        let (cell, mechanics) = (self.cell(thing.at), &self.mechanics);
        let signal = |item: &Item| match (thing.kind, item) {
            (ThingKind::Plate, Item::Plate { signal, .. }) => Some(&*mechanics.plates[*signal]),
            (ThingKind::Switch, Item::Switch { signal, .. }) => {
                Some(&*mechanics.switches[*signal].0)
            }
            _ => None,
        };
        match thing.kind {
            ThingKind::Gate | ThingKind::Exit => Some(&self.condition_at(cell)?.text),
            _ => self.tile(cell).items.iter().find_map(signal),
        }
    }

    pub(super) fn condition_at(&self, cell: Cell) -> Option<&When> {
        let when = match self.tile(cell).ground {
            Ground::Gate { when, .. } => when,
            _ => self.mechanics.exits.get(&cell)?.when?,
        };
        Some(&self.mechanics.conditions[when])
    }

    /// How many keys a door needs.
    pub(crate) fn cost_of(&self, door: &Thing) -> u32 {
        match self.tile(self.cell(door.at)).ground {
            Ground::Door { built, .. } => self.mechanics.door_cost(built),
            _ => 1,
        }
    }

    /// Where a teleporter leads, or where the doors of a button are.
    pub(crate) fn targets_of(&self, thing: &Thing) -> Vec<Pos> {
        let cell = self.cell(thing.at);
        match (thing.kind, self.tile(cell).ground) {
            (ThingKind::Teleporter, Ground::Teleporter(id)) => {
                vec![self.pos(self.teleporters[id].to)]
            }
            (ThingKind::Button, _) => (self.buttons.iter().filter(|button| button.cell == cell))
                .flat_map(|button| &button.doors)
                .map(|&door| self.pos(self.doors[door][0]))
                .collect(),
            _ => Vec::new(),
        }
    }
}
