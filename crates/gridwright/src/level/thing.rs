//! The things that a report points at.

use std::sync::Arc;

use crate::Pos;

/// Something in a level, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    pub(super) kind: ThingKind,
    pub(super) name: Arc<str>,
    pub(super) at: Pos,
    pub(super) key: Option<Arc<str>>,
}

/// What sort of thing a [`Thing`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThingKind {
    /// A key.
    Key,
    /// A door, which a key or a button opens.
    Door,
    /// A treasure.
    Treasure,
    /// An exit.
    Exit,
    /// A button.
    Button,
    /// Floor that can be left only one way.
    OneWay,
    /// A teleporter.
    Teleporter,
    /// A block. In a witness it is where the block lay before that push.
    Block,
    /// A place for a block.
    Target,
    /// A pit, which a block can fill.
    Pit,
    /// A cell of ice.
    Ice,
    /// Floor that becomes a pit when it is left.
    Crumble,
    /// A deadly cell.
    Hazard,
    /// A pressure plate.
    Plate,
    /// A switch.
    Switch,
    /// A gate, which is open while its condition holds.
    Gate,
    /// A cell of a ladder.
    Ladder,
    /// A cell of a platform.
    Platform,
    /// In a side view, the cell from which a player falls, or which no jump reaches.
    Ledge,
    /// A cell with nothing on it, which is named only where a step onto it matters.
    Floor,
}

impl Thing {
    /// One that the level does not hold as such, and which is called by its kind.
    pub(super) fn unnamed(kind: ThingKind, at: Pos) -> Self {
        Self { kind, name: kind.name().into(), at, key: None }
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> ThingKind {
        self.kind
    }

    /// Its character in a text level, or its name in an editor's file. A key's is the key's name.
    pub fn what(&self) -> &str {
        &self.name
    }

    /// Its cell. For a wide door, the first of its cells, row by row.
    pub fn at(&self) -> Pos {
        self.at
    }

    /// The name of the key that it is, or that opens it.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

impl ThingKind {
    /// As a rules file has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Door => "door",
            Self::Treasure => "treasure",
            Self::Exit => "exit",
            Self::Button => "button",
            Self::OneWay => "one-way",
            Self::Teleporter => "teleporter",
            Self::Block => "block",
            Self::Target => "target",
            Self::Pit => "pit",
            Self::Ice => "ice",
            Self::Crumble => "crumble",
            Self::Hazard => "hazard",
            Self::Plate => "plate",
            Self::Switch => "switch",
            Self::Gate => "gate",
            Self::Ladder => "ladder",
            Self::Platform => "platform",
            Self::Ledge => "ledge",
            Self::Floor => "floor",
        }
    }
}
