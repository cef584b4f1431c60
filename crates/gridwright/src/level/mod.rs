//! Keys, doors, blocks and jumps: what a player can reach, and whether they can get stuck.
//!
//! Describe the question with a [`Check`], run it on a [`Level`], and read the [`Report`].

mod budget;
mod builder;
mod check;
mod components;
mod condition;
mod explicit;
mod flood;
mod game;
mod gravity;
mod layout;
mod lenient;
mod letters;
mod loss;
mod mechanics;
mod movement;
mod narrate;
mod obstacle;
mod plays;
mod playthrough;
mod report;
mod sokoban;
mod spheres;
mod terms;
mod thing;

pub use builder::LevelBuilder;
#[cfg(any(feature = "editors", feature = "schema"))]
pub(crate) use builder::take_touching;
#[cfg(feature = "editors")]
pub(crate) use builder::{Placed, Written};
pub use check::Check;
#[cfg(any(feature = "editors", feature = "render"))]
pub(crate) use condition::Condition;
#[cfg(feature = "render")]
pub(crate) use game::{Change, Circuit};
pub(crate) use layout::Ground;
pub use layout::Level;
#[cfg(feature = "editors")]
pub(crate) use layout::Room;
pub(crate) use letters::Letters;
pub use loss::Blocked;
pub use mechanics::Sets;
#[cfg(all(feature = "render", feature = "schema"))]
pub(crate) use playthrough::{Moment, Playthrough, Press, Progress, Standing};
pub use report::{Goal, Report, Treasures, Verdict, Walk, Witness};
pub(crate) use terms::Settings;
pub use thing::{Thing, ThingKind};
