use std::fmt;
use std::str::FromStr;

use crate::{Error, Pos, Result};

/// The way something faces. North is up. It prints and parses as `N`, `NE`, `E` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Up.
    N,
    /// Up and right.
    NE,
    /// Right.
    E,
    /// Down and right.
    SE,
    /// Down.
    S,
    /// Down and left.
    SW,
    /// Left.
    W,
    /// Up and left.
    NW,
}

impl Heading {
    /// The four straight headings, clockwise from north.
    pub const FOUR: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
    /// All eight headings, clockwise from north.
    pub const EIGHT: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// How one move this way changes `x` and `y`.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        // By reference, or it is copied to the stack at each call.
        let deltas = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        deltas[self as usize]
    }

    /// The heading from one cell to another in its row, column or diagonal.
    #[inline]
    pub(crate) fn between(from: Pos, to: Pos) -> Self {
        use Heading::*;
        let side = |from: u32, to: u32| (to.cmp(&from) as i8 + 1) as usize;
        [[NW, N, NE], [W, N, E], [SW, S, SE]][side(from.y, to.y)][side(from.x, to.x)]
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self::EIGHT[(self as usize + 4) % 8]
    }

    /// Eighths of a circle, clockwise, from this heading to `other`: 0 to 7.
    #[inline]
    pub(crate) const fn eighths_to(self, other: Self) -> usize {
        (other as usize + 8 - self as usize) % 8
    }

    fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::EIGHT
            .into_iter()
            .find(|heading| heading.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| {
                Error::invalid(format!(
                    "{text:?} is not a heading; write N, E, S or W, or NE, SE, SW or NW for diagonals"
                ))
            })
    }
}
