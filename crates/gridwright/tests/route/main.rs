//! Routes and fields, held to a plain search.
//!
//! Tests whose names contain `kernel` run again at every narrower vector width, on NEON,
//! and on WebAssembly.

mod address_space;
mod bodies;
mod case;
mod convert;
#[path = "../support/data.rs"]
mod data;
mod directed;
mod edits;
mod examples;
mod jump_points;
mod plain;
mod properties;
mod random;
#[path = "../support/seeds.rs"]
mod seeds;
mod together;
mod undone;
#[cfg(target_family = "wasm")]
#[path = "../support/wasm.rs"]
mod wasm;
mod ways;
#[path = "../support/widths.rs"]
mod widths;
