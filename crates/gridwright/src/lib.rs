//! Exact answers, fast, on grids where position is not the whole state: the way you face, the keys
//! you hold, the jumps you have left, the scent on the floor.
//!
//! The cheapest route when a quarter turn costs as much as five steps:
//!
//! ```
//! use gridwright::{formats::MapReader, route::{Map, Query, Rules}};
//!
//! let map = Map::new(MapReader::new().read(b"..#..\n..#..\n.....")?.into_grid());
//! let route = map.route(Query::new((0, 0), (4, 0)), &Rules::new().turn(5.0))?.expect("a route");
//! assert_eq!((route.cost(), route.steps(), route.turns()), (18.0, 8, 2));
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! A position is `(x, y)`: column, then row, from the top left. "No route" is an answer, `Ok(None)`;
//! an [`Error`] means bad input, a limit, or an [`Interrupt`].
//!
//! | Module | Question |
//! | --- | --- |
//! | [`route`] | What is the cheapest route, or the cost from every cell? |
//! | [`fleet`] | How can many robots reach their goals, and never collide? |
//! | [`level`] | Can this level be finished, and can a player get stuck? |
//! | [`scent`] | How does this world of sharks end, or when does it repeat? |
//! | [`judge`] | What is the right output for this contest input? |
//! | [`formats`] | What does this file hold? |
//! | `render` | What does a result look like? |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `editors` | On | Tiled and LDtk files, and rules files |
//! | `images` | On | PNG, BMP and Netpbm maps |
//! | `plans` | On | Saved plans of fleets, and instances of the League of Robot Runners |
//! | `render` | On | Pictures and replays |
//! | `ros` | On | ROS map descriptions |
//! | `schema`, `clap`, `lean` | Off | For this project's bindings: requests and results, the same as flags, and a small build |

#![warn(missing_docs)]

mod clock;
mod error;
mod grid;
mod interrupt;
mod lean;
mod search;
mod wording;

pub mod fleet;
pub mod formats;
pub mod judge;
pub mod level;
#[cfg(feature = "render")]
pub mod render;
pub mod route;
pub mod scent;
#[cfg(feature = "schema")]
pub mod schema;

pub use clock::Clock;
pub use error::{Error, ErrorKind, Result};
pub use grid::{Grid, Heading, Pos};
pub use interrupt::Interrupt;

/// There all memory is within 4 GiB and one allocation within 2. Limits are lower,
/// since an allocation that fails would abort.
const IS_WASM: bool = cfg!(target_family = "wasm");
