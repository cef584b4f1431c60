use serde::Serialize;

use super::{Colour, Point, Symbol, trail};
use crate::{Heading, Pos};

/// Symbols that are painted on the floor. On a large board one stands for a block of cells.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Signs {
    /// The side of a block.
    pub cells: u32,
    pub markers: Vec<Marker>,
}

/// A symbol on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Marker {
    pub symbol: Symbol,
    pub colour: Colour,
    pub at: Point,
    #[serde(serialize_with = "trail::eighths")]
    pub heading: Option<Heading>,
    /// A character or two, written on the symbol.
    pub label: String,
    /// What the page says of it on hover.
    pub name: String,
    pub shown: Shown,
    /// Left out when cells are too small for it.
    pub minor: bool,
    /// Hovering over a marker points out the others of its group.
    pub group: Option<usize>,
}

/// The frames in which a marker is seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shown {
    Always,
    From(u32),
    /// From this frame on only a ghost of it is left.
    Until(u32),
    /// And not when the board is seen whole.
    At(u32),
}

impl Marker {
    pub fn new(symbol: Symbol, colour: Colour, at: impl Into<Point>) -> Self {
        Self {
            symbol,
            colour,
            at: at.into(),
            heading: None,
            label: String::new(),
            name: String::new(),
            shown: Shown::Always,
            minor: false,
            group: None,
        }
    }

    /// A marker for the legend, where it has no place.
    pub fn sample(symbol: Symbol, colour: Colour) -> Self {
        Self::new(symbol, colour, Pos::default())
    }

    pub fn heading(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { heading: heading.into(), ..self }
    }

    pub fn label(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }

    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn shown(self, shown: Shown) -> Self {
        Self { shown, ..self }
    }

    pub fn minor(self, minor: bool) -> Self {
        Self { minor, ..self }
    }
}
