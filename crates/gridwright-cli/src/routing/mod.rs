//! What `route`, `field` and `matrix` share: the map, batches that print, files of tables, and
//! sketches for the terminal.

mod batch;
mod map;
mod sketch;
mod table_file;

pub use batch::{Batch, ThreadsArg};
pub use map::{MapArgs, NamedSite};
pub use sketch::{sketch_costs, sketch_route};
pub use table_file::{Dtype, OutArgs, TableFile};
