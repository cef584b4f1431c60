//! The schema as a binding with no disk and no clock would use it: JSON in, and JSON out.
#![cfg(feature = "schema")]

mod batch;
mod bodies;
mod calls;
mod cells;
mod fleets;
mod levels;
mod playing;
mod requests;
mod rounds;
