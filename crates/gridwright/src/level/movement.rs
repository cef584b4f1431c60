//! Where a player can be, and the steps between such places. Both engines move by these.
//!
//! [`game`](super::game) adds what a step does to a level that changes.

use super::layout::{Cell, Ground, Level};
use super::letters::{FLOOR, WALL};
use crate::{Heading, Pos};

/// A cell that the player stands on. After the cells comes the outside, and then the moment of
/// stepping into each teleporter, which is not the same as having arrived on it.
pub(super) type Place = u32;

impl Level {
    pub(super) fn place_count(&self) -> usize {
        self.codes.len() + 1 + self.teleporters.len()
    }

    fn outside(&self) -> Place {
        self.codes.len() as Place
    }

    pub(super) fn start_place(&self) -> Place {
        self.start.unwrap_or(self.outside())
    }

    /// `None` for the outside.
    #[inline]
    pub(super) fn cell_of(&self, place: Place) -> Option<Cell> {
        match place.checked_sub(self.outside()) {
            None => Some(place),
            Some(0) => None,
            Some(past) => Some(self.teleporters[past as usize - 1].from),
        }
    }

    /// Whether the place is floor with nothing on it, or the outside.
    #[inline]
    pub(super) fn is_bare(&self, place: Place) -> bool {
        self.codes.get(place as usize).map_or(place == self.outside(), |&code| code == FLOOR)
    }

    #[inline]
    pub(super) fn ground_of(&self, place: Place) -> Ground {
        self.cell_of(place).map_or(Ground::Floor, |cell| self.ground(cell))
    }

    /// Whether the player has no say in where the next step goes.
    pub(super) fn is_forced(&self, place: Place) -> bool {
        place > self.outside() || matches!(self.ground_of(place), Ground::OneWay(_))
    }

    /// Tells `step` of each place that is one step from `place`, locked or not.
    #[inline]
    pub(super) fn steps_from(&self, place: Place, mut step: impl FnMut(Place)) {
        let Some(cell) = self.cell_of(place) else {
            return self.border().filter_map(|cell| self.entering(cell)).for_each(step);
        };
        match self.ground_of(place) {
            Ground::Exit => {}
            Ground::Teleporter(id) if place != cell => step(self.teleporters[id].to),
            ground => {
                let pos = self.pos(cell);
                for heading in Heading::FOUR {
                    self.step(pos, ground, heading).into_iter().for_each(&mut step);
                }
            }
        }
    }

    /// Where one step leads from a cell of this ground, as far as the lie of the level decides.
    #[inline]
    pub(super) fn step(&self, from: Pos, ground: Ground, heading: Heading) -> Option<Place> {
        if matches!(ground, Ground::OneWay(only) if only != heading) {
            return None;
        }
        match self.beside(from, heading) {
            Some(next) if heading == Heading::S && self.ground_of(next) == Ground::Platform => None,
            Some(next) => self.entering(next),
            None => self.start.is_none().then(|| self.outside()),
        }
    }

    #[inline]
    pub(super) fn beside(&self, pos: Pos, heading: Heading) -> Option<Cell> {
        let next = pos.offset(heading.delta());
        (next.x < self.width && next.y < self.height).then(|| self.cell(next))
    }

    /// The steps in from the outside. A corner has two.
    pub(super) fn entrances(&self) -> impl Iterator<Item = (Heading, Place)> {
        self.border().flat_map(move |cell| {
            let is_inward =
                move |way: &Heading| self.beside(self.pos(cell), way.opposite()).is_none();
            let ways = Heading::FOUR.into_iter().filter(is_inward);
            ways.filter_map(move |way| Some((way, self.entering(cell)?)))
        })
    }

    /// The cells along the edge of the map, each once.
    fn border(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = (self.width, self.height);
        (0..height).flat_map(move |y| {
            let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
            (0..width).step_by(stride as usize).map(move |x| y * width + x)
        })
    }

    /// Where a step onto `cell` puts the player.
    #[inline]
    pub(super) fn entering(&self, cell: Cell) -> Option<Place> {
        match self.codes[cell as usize] {
            FLOOR => Some(cell),
            WALL => None,
            _ => match self.tile(cell).ground {
                Ground::Wall => None,
                Ground::Teleporter(id) => Some(self.outside() + 1 + id as Place),
                _ => Some(cell),
            },
        }
    }
}
