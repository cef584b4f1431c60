//! `gridwright._native`: the library, with the GIL released and Ctrl-C heeded.
//!
//! It is private. The Python package around it checks arguments and holds the public names.

mod convert;
mod grid;
mod judge;
mod level;
mod picture;
mod route;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        grid::Map,
        judge::{Input, World},
        level::{Report, check, draft_rules},
        picture::Picture,
        route::{Route, Rules},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
