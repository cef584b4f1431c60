//! Positions, headings and the storage of cells.

mod bits;
mod cells;
mod heading;
mod inflation;
mod links;
mod patch;
mod pos;
mod region;
mod ways;

pub(crate) use bits::{BitRows, set_bits};
pub use cells::Grid;
pub(crate) use cells::checked_area;
pub use heading::Heading;
pub use inflation::Inflation;
#[cfg(feature = "ros")]
pub(crate) use inflation::clear_of_walls;
pub(crate) use links::Links;
pub(crate) use patch::Patch;
pub use pos::Pos;
pub(crate) use region::Region;
pub(crate) use ways::Ways;
#[cfg(feature = "schema")]
pub(crate) use ways::require_factor;
