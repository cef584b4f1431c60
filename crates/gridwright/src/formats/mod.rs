//! Bytes to maps, queries and levels.

mod cells;
mod costmap;
#[cfg(feature = "editors")]
mod editors;
mod file;
mod frame;
#[cfg(feature = "images")]
mod image;
mod levels;
mod lines;
mod maps;
mod numbers;
mod queries;
#[cfg(feature = "ros")]
mod ros;
mod text;

pub use costmap::Nav2;
#[cfg(feature = "editors")]
pub use editors::LevelRules;
pub use file::Resolver;
pub use frame::Frame;
pub use levels::{LevelFile, LevelReader};
pub use maps::{MapFile, MapFormat, MapReader};
pub(crate) use numbers::read_board;
pub use queries::{QueryReader, Row};
pub(crate) use text::quoted;
pub use text::{decode, decode_text};
