//! Requests and results as data: the one layer under the command line and every binding.
//!
//! A request's fields are the options, so an option is declared here once. With the feature `clap`
//! they are the flags too, and their comments are the help. A request on a [`Site`] is a job: what
//! its questions share is checked and prepared once. A result serializes as its JSON.
//!
//! ```
//! use gridwright::formats::Resolver;
//! use gridwright::route::Router;
//! use gridwright::schema::{MapRequest, Notation, RouteRequest, Source, from_json};
//!
//! let map = Source::Content { name: None, bytes: b"S.\n#E\n".into() };
//! let site = MapRequest::default().open(&map, &Resolver::default(), Notation::ColumnRow)?;
//! let request: RouteRequest = from_json(r#"{"turn": 5}"#)?;
//! let json = serde_json::to_string(&request.on(&site)?.run(&mut Router::new())?).unwrap();
//! assert!(json.starts_with(r#"{"from":[0,0],"to":[1,1],"cost":7,"steps":2,"turns":1,"path":"#));
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! The options and the JSON are promised to later releases. The Rust items are not: they serve this
//! project's own bindings, and change with them.

mod batch;
mod bodies;
#[cfg(feature = "render")]
mod call;
mod cells;
mod check;
mod field;
mod fleet;
mod groups;
mod judge;
mod labels;
mod map;
mod matrix;
mod movement;
mod mover;
mod notation;
mod options;
mod rounds;
mod route;
mod site;
mod source;
mod stored;
mod values;

use serde::Serialize;

use crate::Error;
pub use crate::grid::Inflation;
#[cfg(feature = "render")]
pub use crate::render::forms::parts::{Sheet, scene_parts};
pub use crate::search::parallel::count_threads;
pub use crate::wording::counted;
pub use batch::{run_batch, run_each};
#[cfg(feature = "render")]
pub use call::{Call, Reply};
#[cfg(feature = "render")]
pub use check::LevelPlay;
pub use check::{
    BlockedResult, CheckRequest, CheckResult, LevelPlan, are_numbered, has_treasures, warnings_of,
    warnings_of_keys,
};
pub use field::{FieldJob, FieldRequest, FieldResult};
pub use fleet::{
    ClosureEntry, FleetAnswer, FleetControl, FleetJob, FleetProgress, FleetRequest, FleetResult,
    Listing, OrderResult, PlanEntry, RobotEntry, StatusEntry, StepperRequest, ignored_by_fleets,
};
pub use groups::Groups;
pub use judge::{SimulateRequest, SimulateResult, SolveRequest, SolveResult, TickResult};
pub use map::MapRequest;
pub use matrix::{MatrixJob, MatrixRequest, MatrixRow};
pub use movement::Movement;
pub use notation::{Notation, Number, Point};
pub use options::{Options, from_json};
pub use rounds::{Round, Rounds};
pub use route::{Ends, RouteJob, RouteRequest, RouteResult};
pub use site::Site;
pub use source::Source;
pub use stored::{restore_link, restore_teleporter};
pub use values::{InflationParameters, Outline, Reversal};

/// The error for bad input that only a binding can see, such as a null pointer.
pub fn invalid(cause: impl Into<String>) -> Error {
    Error::invalid(cause)
}

/// The same for a limit of the binding's own.
pub fn too_large(cause: impl Into<String>) -> Error {
    Error::too_large(cause)
}

/// The JSON of a result.
pub fn to_json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("a result is plain data")
}
