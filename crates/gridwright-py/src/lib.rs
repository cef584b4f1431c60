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
    use crate::grid::Map;
    #[pymodule_export]
    use crate::judge::{Input, World};
    #[pymodule_export]
    use crate::level::{Report, check, draft_rules};
    #[pymodule_export]
    use crate::picture::Picture;
    #[pymodule_export]
    use crate::route::{Route, Rules};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
