//! Requests and results as data: the one layer under the command line and every binding.
//!
//! A request's fields are the options, so an option is declared here once. With the feature `clap`
//! they are the flags too, and their comments are the help. A result serializes as its JSON.
//!
//! ```
//! use gridwright::formats::Resolver;
//! use gridwright::route::Router;
//! use gridwright::schema::{MapRequest, Notation, RouteRequest, Source, from_json};
//!
//! let map = Source::Content { name: None, bytes: b"S.\n#E\n".into() };
//! let site = MapRequest::default().open(&map, &Resolver::default(), Notation::ColumnRow)?;
//! let request: RouteRequest = from_json(r#"{"turn": 5}"#)?;
//! assert_eq!(
//!     serde_json::to_string(&request.run(&site, &mut Router::new())?).unwrap(),
//!     r#"{"from":[0,0],"to":[1,1],"cost":7,"steps":2,"turns":1,"path":[[0,0],[1,0],[1,1]]}"#
//! );
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! The options and the JSON are promised to later releases. The Rust items are not: they serve this
//! project's own bindings, and change with them.

mod batch;
mod check;
mod cores;
mod field;
mod judge;
mod labels;
mod movement;
mod notation;
mod route;
mod site;
mod source;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use crate::grid::Inflation;
pub use crate::wording::counted;
use crate::{Error, Result};
pub use batch::{count_threads, run_batch};
pub use check::{BlockedResult, CheckRequest, CheckResult};
pub use field::{FieldRequest, FieldResult};
pub use judge::{SimulateResult, SolveRequest, SolveResult, TickResult};
pub use movement::{Movement, Reversal};
pub use notation::{Notation, Number, Point};
pub use route::{RouteRequest, RouteResult};
pub use site::{MapRequest, Site};
pub use source::Source;

/// Reads a request from a JSON object. An error names the option that is unknown or ill-formed.
pub fn from_json<Request: DeserializeOwned>(text: &str) -> Result<Request> {
    let options: Map<String, Value> = serde_json::from_str(text)
        .map_err(|error| Error::invalid(format!("the options are not a JSON object: {error}")))?;
    Request::deserialize(&options).map_err(|error| {
        // Every option has a default, so the one at fault also fails by itself.
        let alone = |(name, value): (&String, &Value)| {
            let error = Request::deserialize(&Map::from_iter([(name.clone(), value.clone())]));
            Some(Error::of_option(name, format!("is refused: {}", error.err()?)))
        };
        options.iter().find_map(alone).unwrap_or_else(|| Error::invalid(error.to_string()))
    })
}

/// The option `name` as a count. JavaScript has no other numbers than `f64`, and a count too large
/// for its use means the same as the largest.
fn count(name: &str, value: f64) -> Result<f64> {
    if value >= 0.0 && value.trunc() == value {
        return Ok(value);
    }
    Err(Error::of_option(name, format!("is {value}; it must be a whole number, 0 or more")))
}

/// Reads a string as `FromStr` does.
macro_rules! deserialize_by_name {
    ($($kind:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
deserialize_by_name!(crate::Heading, crate::formats::MapFormat);
