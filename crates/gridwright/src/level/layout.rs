//! What a level is made of.

use std::collections::HashMap;
use std::sync::Arc;

use super::letters::{self, CUSTOM};
use super::terms::Settings;
use super::{Thing, ThingKind};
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
    pub(super) custom: HashMap<Cell, Tile>,
    /// With no start, the player stands outside.
    pub(super) start: Option<Cell>,
    pub(super) key_names: Vec<Arc<str>>,
    /// Whether the keys are the 26 letters of a text level.
    pub(super) is_lettered: bool,
    /// The cells of each built door, in order. A letter's door is its one cell.
    pub(super) doors: Vec<Vec<Cell>>,
    pub(super) buttons: Vec<Button>,
    pub(super) teleporters: Vec<Teleporter>,
    pub(super) rooms: Arc<[Room]>,
    pub(super) settings: Settings,
}

/// All that one cell holds.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) ground: Ground,
    /// What a report calls the ground.
    pub(super) name: Arc<str>,
    /// What entering the cell picks up or presses.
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
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Key(KeyId),
    Treasure(Arc<str>),
    /// Indexes the level's buttons. One in a wall is an item of each cell beside it.
    Button(usize),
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
            custom: HashMap::new(),
            start: None,
            key_names: Vec::new(),
            is_lettered: false,
            doors: Vec::new(),
            buttons: Vec::new(),
            teleporters: Vec::new(),
            rooms: Arc::default(),
            settings,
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

    /// The cells that hold more than a bare wall or floor, in order.
    pub(super) fn special_cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.codes).filter(|(_, code)| letters::is_special(**code)).map(|(cell, _)| cell)
    }

    /// Every key, treasure, button, exit, door, one-way cell and teleporter, row by row.
    pub(crate) fn things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        for cell in self.special_cells() {
            let tile = self.tile(cell);
            things.extend(self.ground_thing(cell).filter(|thing| thing.at == self.pos(cell)));
            let carried = tile.items.iter().filter(|item| !matches!(item, Item::Button(_)));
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
            Ground::Door { key, built } => {
                (ThingKind::Door, built.map_or(cell, |door| self.doors[door][0]), key)
            }
        };
        let key = key.map(|key| self.key_names[key].clone());
        Some(Thing { kind, name: tile.name.clone(), at: self.pos(cell), key })
    }

    pub(super) fn item_thing(&self, cell: Cell, item: &Item) -> Thing {
        let (kind, name, cell) = match item {
            Item::Key(key) => (ThingKind::Key, &self.key_names[*key], cell),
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
        let mut beside = Vec::new();
        self.steps_from(button, |place| beside.extend(self.cell_of(place)));
        beside.retain(|&cell| matches!(self.tile(cell).ground, Ground::Floor | Ground::OneWay(_)));
        beside
    }

    /// All the cells of a thing: several for a wide door.
    pub(crate) fn cells_of(&self, thing: &Thing) -> Vec<Pos> {
        match (thing.kind, self.tile(self.cell(thing.at)).ground) {
            (ThingKind::Door, Ground::Door { built: Some(door), .. }) => {
                self.doors[door].iter().map(|&cell| self.pos(cell)).collect()
            }
            _ => vec![thing.at],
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
