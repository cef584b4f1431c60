//! Side views: standing, jumping and falling, a cell at a time.

use super::layout::{Cell, Ground, Level};
use super::movement::Place;
use crate::Heading;

/// How many cells a jump rises, and how many it goes sideways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Jump {
    pub(crate) height: u32,
    pub(crate) length: u32,
}

impl Jump {
    pub(super) fn max(self, other: Self) -> Self {
        Self { height: self.height.max(other.height), length: self.length.max(other.length) }
    }

    pub(super) fn min(self, other: Self) -> Self {
        Self { height: self.height.min(other.height), length: self.length.min(other.length) }
    }
}

/// What is left of a jump. A player who stands has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Air {
    rise: u32,
    drift: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    Air,
    Ground,
    Ladder,
}

impl Air {
    /// Whether it allows every step that `other` does.
    #[inline]
    pub(super) fn covers(self, other: Self) -> bool {
        self.rise >= other.rise && self.drift >= other.drift
    }

    #[inline]
    pub(super) fn total(self) -> u32 {
        self.rise + self.drift
    }

    /// What is left after a step, if the player can take it.
    #[inline]
    pub(super) fn after(self, heading: Heading, footing: Footing, jump: Jump) -> Option<Self> {
        let Self { rise, drift } = self;
        Some(match (footing, heading) {
            (Footing::Air, Heading::N) => Self { rise: rise.checked_sub(1)?, drift },
            (Footing::Air, Heading::S) => Self { rise: 0, drift: drift.max(1) },
            (Footing::Air, _) => Self { rise, drift: drift.checked_sub(1)? },
            (Footing::Ground, Heading::N) if jump.height == 0 => return None,
            (_, Heading::N) => Self { rise: jump.height.saturating_sub(1), drift: jump.length },
            _ => Self::default(),
        })
    }
}

/// Where the player is, and what is left of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stance {
    pub(super) place: Place,
    pub(super) air: Air,
}

impl Stance {
    pub(super) fn on(place: Place) -> Self {
        Self { place, air: Air::default() }
    }
}

/// Numbers the stances of a level, place by place.
#[derive(Clone, Copy)]
pub(super) struct Stances {
    drifts: u32,
    per_place: u32,
    pub(super) count: usize,
}

impl Stances {
    /// None if they are too many to number.
    pub(super) fn of(level: &Level) -> Option<Self> {
        let [rises, drifts] = match level.mechanics.jump(|_| true) {
            Some(jump) => [jump.height.max(1), jump.length.max(1).checked_add(1)?],
            None => [1, 1],
        };
        let per_place = rises.checked_mul(drifts)?;
        let count = per_place.checked_mul(level.place_count() as u32)? as usize;
        Some(Self { drifts, per_place, count })
    }

    #[inline]
    pub(super) fn index(self, Stance { place, air }: Stance) -> u32 {
        place * self.per_place + air.rise * self.drifts + air.drift
    }

    #[inline]
    pub(super) fn stance(self, index: u32) -> Stance {
        if self.per_place == 1 {
            return Stance::on(index);
        }
        let (place, air) = (index / self.per_place, index % self.per_place);
        Stance { place, air: Air { rise: air / self.drifts, drift: air % self.drifts } }
    }
}

impl Level {
    /// In a side view. `is_shut` tells of a door, gate or exit that a step down would enter.
    #[inline]
    pub(super) fn footing(
        &self,
        cell: Cell,
        ground: impl Fn(Cell) -> Ground,
        is_shut: impl FnOnce(Cell) -> bool,
    ) -> Footing {
        if ground(cell) == Ground::Ladder {
            return Footing::Ladder;
        }
        let below = Some(cell + self.width).filter(|&below| (below as usize) < self.codes.len());
        let bears = below.is_some_and(|below| match ground(below) {
            Ground::Wall | Ground::Ladder | Ground::Platform => true,
            Ground::Door { .. } | Ground::Gate { .. } | Ground::Exit => is_shut(below),
            // Otherwise the player would hang in the air above it, and never count as stuck.
            Ground::Teleporter(id) => {
                let to = self.teleporters[id].to;
                matches!(ground(to), Ground::Gate { .. } | Ground::Exit) && is_shut(to)
            }
            _ => false,
        });
        if bears { Footing::Ground } else { Footing::Air }
    }
}
