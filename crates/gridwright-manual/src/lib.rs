//! Each `rust` block of README.md and of the pages in `docs`, as a doc test that `build.rs` made.
//!
//! A block runs from the repository's root, and may use `?`. One marked `rust,no_run` only compiles.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
