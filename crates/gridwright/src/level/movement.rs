//! Where a player can be, and the one successor function between such places.

use super::layout::{Cell, Ground, Level};
use super::letters::{FLOOR, WALL};
use crate::Heading;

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
        match self.cell_of(place) {
            Some(cell) if !self.is_bare(cell) => self.tile(cell).ground,
            _ => Ground::Floor,
        }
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
        let only = match self.ground_of(place) {
            Ground::Exit => return,
            Ground::Teleporter(id) if place != cell => return step(self.teleporters[id].to),
            Ground::OneWay(heading) => Some(heading),
            _ => None,
        };
        let pos = self.pos(cell);
        for heading in Heading::FOUR {
            if only.is_some_and(|only| only != heading) {
                continue;
            }
            let next = pos.offset(heading.delta());
            if next.x < self.width && next.y < self.height {
                self.entering(self.cell(next)).into_iter().for_each(&mut step);
            } else if self.start.is_none() {
                step(self.outside());
            }
        }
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
