//! A level and its terms as plain data, which both the twin and the library are given.

use std::fmt;

use gridwright::level::{Check, Level, Sets};
use gridwright::{Grid, Heading, Pos};

pub const KEYS: [&str; 3] = ["a", "b", "c"];
pub const SWITCHES: [&str; 2] = ["s", "t"];
pub const PLATES: [&str; 3] = ["p", "q", "r"];

pub const NORTH: usize = 0;
pub const EAST: usize = 1;
pub const SOUTH: usize = 2;
pub const WEST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    Wall,
    Floor,
    OneWay(usize),
    Exit { when: Option<String>, walk_over: bool },
    Door(usize),
    Gate(String),
    Teleporter { to: usize },
    Pit,
    Ice,
    Crumble,
    Hazard,
    Ladder,
    Platform,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Treasure,
    Key { key: usize, removes: Vec<usize> },
    Button { door: usize },
    Target,
    Plate(usize),
    Switch(usize, Sets),
}

#[derive(Clone, Copy, Debug)]
pub struct Door {
    pub key: Option<usize>,
    pub cost: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Jump {
    pub height: u32,
    pub length: u32,
}

/// Cells are numbered row by row. There are at most 128 of them, and as many items.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub width: usize,
    pub ground: Vec<Ground>,
    pub items: Vec<(usize, Item)>,
    pub doors: Vec<Door>,
    pub blocks: Vec<usize>,
    pub start: Option<usize>,
    pub held: [u32; 3],
    pub is_spent: [bool; 3],
    pub starts_on: [bool; 2],
    pub collect_all: bool,
    pub gravity: Option<Jump>,
    pub jumps_with_keys: Vec<(usize, Jump)>,
}

impl Sketch {
    pub fn height(&self) -> usize {
        self.ground.len() / self.width
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new((cell % self.width) as u32, (cell / self.width) as u32)
    }

    pub fn cell(&self, pos: Pos) -> usize {
        pos.y as usize * self.width + pos.x as usize
    }

    pub fn beside(&self, cell: usize, way: usize) -> Option<usize> {
        let (x, y) = (cell % self.width, cell / self.width);
        match way {
            NORTH => (y > 0).then(|| cell - self.width),
            EAST => (x + 1 < self.width).then(|| cell + 1),
            SOUTH => (y + 1 < self.height()).then(|| cell + self.width),
            _ => (x > 0).then(|| cell - 1),
        }
    }

    pub fn cells_of(&self, ground: &Ground) -> Vec<usize> {
        (0..self.ground.len()).filter(|&cell| self.ground[cell] == *ground).collect()
    }

    pub fn level(&self) -> Level {
        self.try_level().unwrap()
    }

    pub fn try_level(&self) -> gridwright::Result<Level> {
        let is_wall = |pos| self.ground[self.cell(pos)] == Ground::Wall;
        let walls = Grid::from_walls(self.width as u32, self.height() as u32, is_wall)?;
        let mut level = Level::builder(&walls);
        let cells_of_door = |door| self.cells_of(&Ground::Door(door)).into_iter();
        for (cell, ground) in self.ground.iter().enumerate() {
            let at = self.pos(cell);
            match ground {
                Ground::Wall | Ground::Floor | Ground::Door(_) => continue,
                Ground::OneWay(way) => {
                    let headings = [Heading::N, Heading::E, Heading::S, Heading::W];
                    level.one_way(at, headings[*way])
                }
                Ground::Exit { when, walk_over } => {
                    level.exit_when(when.as_deref(), *walk_over, at)
                }
                Ground::Gate(when) => level.gate_when(when, [at]),
                Ground::Teleporter { to } => level.teleporter(at, self.pos(*to)),
                Ground::Pit => level.pit(at),
                Ground::Ice => level.ice(at),
                Ground::Crumble => level.crumble(at),
                Ground::Hazard => level.hazard(at),
                Ground::Ladder => level.ladder(at),
                Ground::Platform => level.platform(at),
            };
        }
        for (id, door) in self.doors.iter().enumerate() {
            let cells = cells_of_door(id).map(|cell| self.pos(cell));
            match door.key {
                Some(key) => level.door_costing(KEYS[key], door.cost, cells),
                None => level.gate(cells),
            };
        }
        for (cell, item) in &self.items {
            let at = self.pos(*cell);
            match item {
                Item::Treasure => level.treasure(at),
                Item::Key { key, removes } => {
                    level.key_removing(KEYS[*key], removes.iter().map(|&key| KEYS[key]), at)
                }
                Item::Button { door } => {
                    level.button(at, cells_of_door(*door).map(|cell| self.pos(cell)))
                }
                Item::Target => level.target(at),
                Item::Plate(signal) => level.plate(PLATES[*signal], at),
                Item::Switch(signal, sets) => level.switch(SWITCHES[*signal], *sets, at),
            };
        }
        self.blocks.iter().for_each(|&cell| _ = level.block(self.pos(cell)));
        self.start.iter().for_each(|&cell| _ = level.start(self.pos(cell)));
        (0..2).filter(|&it| self.starts_on[it]).for_each(|it| _ = level.signal_on(SWITCHES[it]));
        self.gravity.iter().for_each(|jump| _ = level.gravity(jump.height, jump.length));
        for (key, jump) in &self.jumps_with_keys {
            level.jump_with(KEYS[*key], jump.height, jump.length);
        }
        level.build()
    }

    pub fn check(&self) -> Check {
        let mut check = Check::new().collect_all(self.collect_all);
        for (key, name) in KEYS.into_iter().enumerate() {
            check = (0..self.held[key]).fold(check, |check, _| check.holding(name));
            if self.is_spent[key] {
                check = check.consume(name);
            }
        }
        check
    }
}

/// The ground as a picture, and the rest as a list.
impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut notes = Vec::new();
        for (cell, ground) in self.ground.iter().enumerate() {
            let mut note = |sign, text: String| {
                notes.push(format!("{} {text}", self.pos(cell)));
                sign
            };
            let sign = match ground {
                Ground::Floor if self.start == Some(cell) => '@',
                Ground::Floor if self.blocks.contains(&cell) => 'o',
                Ground::Floor if self.items.iter().any(|item| item.0 == cell) => '?',
                Ground::Floor => '.',
                Ground::Wall => '#',
                Ground::OneWay(way) => ['↑', '→', '↓', '←'][*way],
                Ground::Exit { .. } => note('>', format!("{ground:?}")),
                Ground::Door(door) => note('D', format!("{door} {:?}", self.doors[*door])),
                Ground::Gate(when) => note('G', format!("gate {when}")),
                Ground::Teleporter { to } => note('T', format!("to {}", self.pos(*to))),
                Ground::Pit => '_',
                Ground::Ice => '~',
                Ground::Crumble => '%',
                Ground::Hazard => '^',
                Ground::Ladder => 'H',
                Ground::Platform => '=',
            };
            write!(f, "{sign}{}", if (cell + 1) % self.width == 0 { "\n" } else { "" })?;
        }
        notes.extend(self.items.iter().map(|(cell, item)| format!("{} {item:?}", self.pos(*cell))));
        notes.extend(self.blocks.iter().map(|&cell| format!("{} block", self.pos(cell))));
        notes.extend(self.start.map(|cell| format!("{} start", self.pos(cell))));
        let Self { held, is_spent, starts_on, collect_all, gravity, jumps_with_keys, .. } = self;
        writeln!(f, "{}", notes.join("; "))?;
        write!(f, "held {held:?}, spent {is_spent:?}, on {starts_on:?}, all {collect_all}, ")?;
        writeln!(f, "gravity {gravity:?} {jumps_with_keys:?}")
    }
}
