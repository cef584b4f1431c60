//! Cheapest routes and distance tables when turning costs extra.
//!
//! One cost per cell is not enough: a dearer arrival may already face the right way and win
//! later. Every search here therefore tells headings apart, and its answer is exact.
//!
//! ```
//! use gridwright::{Grid, route::{Map, Query, Rules}};
//!
//! let map = Map::new(Grid::from_walls(5, 3, |cell| cell.x == 2 && cell.y < 2)?);
//! let route = map.route(Query::new((0, 0), (4, 0)), &Rules::new().turn(5.0))?.unwrap();
//! assert_eq!((route.cost(), route.steps(), route.turns()), (18.0, 8, 2));
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! For many questions, share one [`Map`] and give each thread a [`Router`].

mod best_cells;
mod body;
mod fast;
mod field;
mod flow;
mod general;
mod leg;
mod map;
mod motion;
mod path;
mod query;
mod router;
mod rules;
mod scale;
mod searches;
mod smooth;
mod spread;
mod trip;

pub use body::Body;
pub use field::{Field, Fields};
pub use flow::Flow;
pub(crate) use leg::{Gait, Leg};
pub use map::Map;
use motion::Motion;
pub use path::Route;
pub use query::{FieldQuery, Query};
pub use router::Router;
pub use rules::Rules;
pub use trip::Trip;

use crate::search::Width;

/// The width of the vectors in use: 512, 256 or 128 bits, or 64 where there are none.
///
/// It is the widest that the processor has, unless the environment variable
/// `GRIDWRIGHT_VECTOR_BITS` asks for a narrower one. Answers are the same at every width.
pub fn vector_bits() -> u32 {
    Width::in_use().bits()
}
