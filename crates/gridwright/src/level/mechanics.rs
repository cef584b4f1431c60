//! What a level holds beyond keys and doors. Any of it sends the level to the explicit engine.

use std::collections::HashMap;
use std::sync::Arc;

use super::condition::Condition;
use super::gravity::Jump;
use super::layout::{Cell, KeyId};

/// What a switch does to its signal, each time that the player enters it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sets {
    /// Turns it off if it is on, and else on.
    #[default]
    Toggle,
    /// Turns it on.
    On,
    /// Turns it off.
    Off,
}

/// What a name in a condition stands for. Signals are indexes into the level's lists of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Key(KeyId),
    Switch(usize),
    Plate(usize),
    Treasures,
    AllTreasures,
    AllTargets,
}

/// A condition, and how its author wrote it.
#[derive(Clone, Debug)]
pub(super) struct When {
    pub(super) text: Arc<str>,
    pub(super) condition: Condition<Name>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ExitTerms {
    /// Indexes the level's conditions.
    pub(super) when: Option<usize>,
    pub(super) walk_over: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mechanics {
    /// Whether there is any, here or in the level's cells.
    pub(super) are_used: bool,
    pub(super) conditions: Vec<When>,
    /// Of the exits that have any.
    pub(super) exits: HashMap<Cell, ExitTerms>,
    /// By built door, where that is not one key.
    pub(super) door_costs: HashMap<usize, u32>,
    /// The signals of switches, each with whether it starts on.
    pub(super) switches: Vec<(Arc<str>, bool)>,
    /// The signals of plates.
    pub(super) plates: Vec<Arc<str>>,
    /// In a side view, the jump of a player who holds nothing.
    pub(super) gravity: Option<Jump>,
    pub(super) jumps_with_keys: Vec<(KeyId, Jump)>,
    /// No jump has room to be greater.
    pub(super) room_to_jump: Jump,
}

impl Mechanics {
    pub(super) fn door_cost(&self, built: Option<usize>) -> u32 {
        built.and_then(|door| self.door_costs.get(&door)).map_or(1, |&cost| cost)
    }

    pub(super) fn can_walk_over(&self, exit: Cell) -> bool {
        self.exits.get(&exit).is_some_and(|terms| terms.walk_over)
    }

    /// The greatest of each measure among the setting and the keys that are held.
    pub(super) fn jump(&self, is_held: impl Fn(KeyId) -> bool) -> Option<Jump> {
        let of_keys = self.jumps_with_keys.iter().filter(|(key, _)| is_held(*key));
        let greatest = of_keys.fold(self.gravity?, |best, (_, jump)| best.max(*jump));
        Some(greatest.min(self.room_to_jump))
    }
}
