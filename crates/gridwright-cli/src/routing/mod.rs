//! What `route` and `field` share: the map, batches that print, and sketches for the terminal.

mod batch;
mod map;
mod sketch;

pub use batch::ThreadsArg;
pub use map::{MapArgs, NamedSite};
pub use sketch::{sketch_costs, sketch_route};
