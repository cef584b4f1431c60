//! Making a level in code.

mod assembly;
mod mechanics;
mod wiring;

use std::sync::Arc;

pub(crate) use assembly::take_touching;
use wiring::Declared;
#[cfg(feature = "editors")]
pub(crate) use wiring::Written;

use super::Sets;
use super::gravity::Jump;
use super::layout::{Ground, Level, Room};
use super::letters::arrow;
use super::terms::Settings;
use crate::{Grid, Heading, Pos, Result};

/// Places things on a grid, in any order, to make a [`Level`].
///
/// A door, exit, one-way cell or teleporter takes the place of a wall. Keys and treasures do not,
/// so one in a wall is out of reach. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use gridwright::level::{Check, Level, Verdict};
///
/// let walls = gridwright::Grid::from_walls(7, 2, |pos| pos.x == 4)?;
/// let level = Level::builder(&walls)
///     .start((0, 0))
///     .key("brass", (2, 1))
///     .door("brass", [(4, 0), (4, 1)])
///     .exit((6, 0))
///     .build()?;
/// assert_eq!(Check::new().consume_all().run(&level)?.verdict(), Verdict::Safe);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelBuilder {
    walls: Grid,
    placed: Vec<(Arc<str>, Pos, Placed)>,
    pub(crate) name: Option<String>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) settings: Settings,
    pub(crate) declared: Declared,
    signals_on: Vec<Arc<str>>,
    gravity: Option<Jump>,
    jumps_with_keys: Vec<(Arc<str>, Jump)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Placed {
    /// Takes away a wall.
    #[cfg(feature = "editors")]
    Floor,
    Start,
    Exit {
        when: Option<Arc<str>>,
        walk_over: bool,
    },
    Treasure,
    Key {
        removes: Vec<Arc<str>>,
    },
    Door {
        key: Option<Arc<str>>,
        cost: u32,
        cells: Vec<Pos>,
    },
    Button {
        doors: Vec<Pos>,
    },
    OneWay(Heading),
    Teleporter {
        to: Pos,
    },
    /// A pit, ice, crumbling floor, a hazard, a ladder or a platform.
    Ground(Ground),
    Block,
    Target,
    Plate {
        signal: Arc<str>,
    },
    Switch {
        signal: Arc<str>,
        sets: Sets,
    },
    Gate {
        when: Arc<str>,
        cells: Vec<Pos>,
    },
}

impl Level {
    /// Starts a level with the walls of `walls`, and nothing else.
    pub fn builder(walls: &Grid) -> LevelBuilder {
        LevelBuilder {
            walls: walls.clone(),
            placed: Vec::new(),
            name: None,
            rooms: Vec::new(),
            settings: Settings::default(),
            declared: Declared::default(),
            signals_on: Vec::new(),
            gravity: None,
            jumps_with_keys: Vec::new(),
        }
    }
}

impl LevelBuilder {
    /// Where the player starts. With no start the player stands outside, and may enter and leave by
    /// any border cell.
    pub fn start(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("@", at.into(), Placed::Start)
    }

    /// An exit. Entering it ends the play.
    pub fn exit(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.exit_when(None, false, at)
    }

    /// A treasure.
    pub fn treasure(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("$", at.into(), Placed::Treasure)
    }

    /// A key. Keys of one name are alike.
    pub fn key(&mut self, name: &str, at: impl Into<Pos>) -> &mut Self {
        self.place(name, at.into(), Placed::Key { removes: Vec::new() })
    }

    /// A door that a key named `key` opens. Its cells must touch, and they open together.
    pub fn door(&mut self, key: &str, cells: impl IntoIterator<Item: Into<Pos>>) -> &mut Self {
        self.door_costing(key, 1, cells)
    }

    /// A door that only a [`button`](Self::button) opens.
    pub fn gate(&mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> &mut Self {
        self.place_door("gate", None, 1, cells.into_iter().map(Into::into).collect())
    }

    /// A button that opens, for good, the doors and gates that have a cell among `doors`.
    ///
    /// Entering its cell presses it. If that is a wall, entering floor beside it does.
    pub fn button(
        &mut self,
        at: impl Into<Pos>,
        doors: impl IntoIterator<Item: Into<Pos>>,
    ) -> &mut Self {
        let doors = doors.into_iter().map(Into::into).collect();
        self.place("button", at.into(), Placed::Button { doors })
    }

    /// Floor that can be left only toward `heading`: north, east, south or west.
    pub fn one_way(&mut self, at: impl Into<Pos>, heading: Heading) -> &mut Self {
        self.place(arrow(heading).encode_utf8(&mut [0; 4]), at.into(), Placed::OneWay(heading))
    }

    /// A cell that moves whoever steps onto it to `to`.
    ///
    /// Arriving on a teleporter does not set it off, so two that lead to each other go both ways.
    pub fn teleporter(&mut self, at: impl Into<Pos>, to: impl Into<Pos>) -> &mut Self {
        self.place("teleporter", at.into(), Placed::Teleporter { to: to.into() })
    }

    pub(crate) fn place(&mut self, name: &str, at: Pos, placed: Placed) -> &mut Self {
        self.placed.push((name.into(), at, placed));
        self
    }

    /// The name of each key, and the signal of each switch.
    #[cfg(feature = "editors")]
    pub(crate) fn placed_names(&self) -> impl Iterator<Item = (super::ThingKind, Arc<str>)> {
        self.placed.iter().filter_map(|(name, _, placed)| match placed {
            Placed::Key { .. } => Some((super::ThingKind::Key, name.clone())),
            Placed::Switch { signal, .. } => Some((super::ThingKind::Switch, signal.clone())),
            _ => None,
        })
    }

    pub(crate) fn place_door(
        &mut self,
        name: &str,
        key: Option<&str>,
        cost: u32,
        cells: Vec<Pos>,
    ) -> &mut Self {
        let at = cells.first().copied().unwrap_or_default();
        self.place(name, at, Placed::Door { key: key.map(Into::into), cost, cells })
    }

    /// The level, or the first mistake in it: a thing off the map, two that cannot share a cell, a
    /// button with no door where it points, a condition that cannot be read.
    pub fn build(&self) -> Result<Level> {
        assembly::assemble(self)
    }
}
