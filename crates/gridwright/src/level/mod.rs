//! Keys and doors: what a player can reach, and whether they can get stuck.
//!
//! Describe the question with a [`Check`], run it on a [`Level`], and read the [`Report`].

mod builder;
mod check;
mod flood;
mod layout;
mod letters;
mod movement;
mod narrate;
mod plays;
mod report;
mod spheres;
mod terms;
mod thing;

pub use builder::LevelBuilder;
#[cfg(feature = "editors")]
pub(crate) use builder::{Placed, take_touching};
pub use check::Check;
pub(crate) use layout::Ground;
pub use layout::Level;
#[cfg(feature = "editors")]
pub(crate) use layout::Room;
pub(crate) use letters::Letters;
pub use report::{Blocked, Goal, Report, Treasures, Verdict, Walk, Witness};
pub(crate) use terms::Settings;
pub use thing::{Thing, ThingKind};
