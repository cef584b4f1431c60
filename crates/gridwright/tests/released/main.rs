//! Programs written against a release keep compiling.
//!
//! Each module uses every public item of one release, with its exact signature, its traits, and the
//! features that it needed. The compiler is the test, so nothing here runs.

// Deprecating an item breaks no program, but removing a feature does.
#![allow(dead_code, deprecated, unused_imports, clippy::all)]
#![deny(unexpected_cfgs)]

#[rustfmt::skip]
mod v0_1_0;
