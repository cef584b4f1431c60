//! The library for C: a thin layer over the schema.
//!
//! `include/gridwright.h` is generated from this crate, so the comments on what it exports speak to
//! C programmers, and the types have their C names. Its preamble is in `cbindgen.toml`.
//!
//! A pointer to one value arrives as an optional reference, and a handle to free as an optional box.
//! Strings and arrays are raw pointers. So is a handle that the call changes, which C must not see as
//! `const` and Rust must not see as `&mut`. The caller vouches for each by the header's rules.

#![allow(unsafe_code, non_camel_case_types)]

// The header follows this order.
mod cells;
mod pointers;
mod shared;
mod status;

mod options;

mod grid;

mod edits;
mod route;
mod tables;

mod stepper;

mod commands;
