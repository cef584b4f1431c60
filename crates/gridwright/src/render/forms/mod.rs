//! The file formats that a scene is saved in.

pub(super) mod html;
mod markup;
#[cfg(feature = "schema")]
pub(crate) mod parts;
pub(super) mod png;
pub(super) mod svg;
