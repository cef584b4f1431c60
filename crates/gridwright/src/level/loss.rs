//! What a report blames.

use std::sync::Arc;

use super::Thing;
use crate::Pos;

/// Why the goal cannot be met from some state.
#[derive(Clone, Debug, Default)]
pub(super) struct Loss {
    pub(super) blocked: Vec<Blocked>,
    /// A part of the goal to which no way leads, whatever doors are open.
    pub(super) cut_off: Option<Thing>,
    pub(super) obstacle: Option<Obstacle>,
    /// Under a goal of targets.
    pub(super) blocks: Option<BlockTrouble>,
}

/// Something in the way that nothing could open.
#[derive(Clone, Debug)]
pub(super) struct Obstacle {
    pub(super) thing: Thing,
    pub(super) guards: Thing,
    /// Whether it lies no lower than the nearest cell that the player gets to.
    pub(super) is_above: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum BlockTrouble {
    TooFew {
        blocks: usize,
        targets: usize,
    },
    /// A block that is needed can get to no target.
    Stranded(Pos),
    NoWay,
}

/// A door, gate or exit that stays shut, between the player and the goal.
#[derive(Clone, Debug)]
pub struct Blocked {
    pub(super) door: Thing,
    pub(super) keys: Arc<[Pos]>,
    /// Whether the player does get to a key or button of it, though not so as to open it.
    pub(super) is_short: bool,
    pub(super) guards: Thing,
    pub(super) need: Need,
}

#[derive(Clone, Debug)]
pub(super) enum Need {
    /// Or a button.
    Key,
    /// Several, or one of a kind that other keys take away.
    Keys(u32),
    Condition(Arc<str>),
}

impl Blocked {
    /// The door.
    pub fn door(&self) -> &Thing {
        &self.door
    }

    /// Where its keys, switches and plates lie, then where its buttons are.
    pub fn keys(&self) -> &[Pos] {
        &self.keys
    }
}
