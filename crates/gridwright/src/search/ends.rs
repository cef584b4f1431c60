//! The two ends of a route, what turning there costs, and which of them a search starts from.

use crate::{Heading, Pos};

/// The price of something that is forbidden. Several can be added without overflow.
pub(crate) const FORBIDDEN: u64 = 1 << 60;

/// What turning at one end costs, by the heading of the move there: N, E, S, W. None is free.
pub(crate) type EndTurns = Option<[u64; 4]>;

/// A backward search runs from the goal to the start, so a move pays for the cell that it leaves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Where the search goes, for a move toward `way`.
    #[inline(always)]
    pub(crate) fn along(self, way: Heading) -> Heading {
        if self == Self::Forward { way } else { way.opposite() }
    }

    /// Turns two things in the order of the search into the order of travel, or back.
    #[inline(always)]
    pub(crate) fn order<T>(self, first: T, second: T) -> (T, T) {
        if self == Self::Forward { (first, second) } else { (second, first) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
    pub(crate) at_start: EndTurns,
    pub(crate) at_goal: EndTurns,
}

impl Ends {
    #[inline]
    pub(crate) fn leaving(&self, heading: Heading) -> u64 {
        self.at_start.map_or(0, |turns| turns[heading as usize / 2])
    }

    #[inline]
    pub(crate) fn entering(&self, heading: Heading) -> u64 {
        self.at_goal.map_or(0, |turns| turns[heading as usize / 2])
    }
}
