//! Bytes to maps, queries, fleets and levels.

mod cells;
mod costmap;
#[cfg(feature = "editors")]
mod editors;
mod file;
#[cfg(feature = "plans")]
mod fleets;
mod frame;
#[cfg(feature = "images")]
mod image;
#[cfg(any(feature = "editors", feature = "plans"))]
mod json;
mod levels;
mod lines;
mod maps;
mod numbers;
mod queries;
#[cfg(feature = "ros")]
mod ros;
mod text;

pub use costmap::Nav2;
#[cfg(all(feature = "editors", feature = "render", feature = "schema"))]
pub(crate) use editors::Draft;
#[cfg(feature = "editors")]
pub use editors::LevelRules;
pub use file::Resolver;
#[cfg(feature = "plans")]
pub use fleets::Instance;
#[cfg(feature = "schema")]
pub(crate) use fleets::{is_instance, read_actions};
pub use frame::Frame;
pub use levels::{LevelFile, LevelReader};
#[cfg(feature = "schema")]
pub(crate) use maps::read_plain_map;
pub use maps::{MapFile, MapFormat, MapReader};
pub(crate) use numbers::read_board;
pub use queries::{Closure, QueryReader, Row};
pub(crate) use text::quoted;
pub use text::{decode, decode_text};
