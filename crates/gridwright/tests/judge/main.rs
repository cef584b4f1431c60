//! The judge's problems: their answers, their limits, and inputs that are damaged or saved oddly.

#[path = "../support/data.rs"]
mod data;
mod inputs;
mod routes;
#[cfg(feature = "render")]
mod traces;
