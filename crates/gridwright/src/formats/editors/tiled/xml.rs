//! Tiled's XML form: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::cell::Cell;

use roxmltree::{Document, Error as XmlError, Node};
use serde::de::DeserializeOwned;

use super::element::Part;
use super::mend::mended;
use crate::formats::text::point_at;
use crate::{Error, Result};

/// Reads a file whose root is the element `tag`.
pub(super) fn read<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T> {
    let text = &mended(text)?;
    let document = Document::parse(text).map_err(|error| broken(&error, text, tag))?;
    let root = document.root_element();
    let at = |node: Node, cause| point_at(Error::invalid(cause), text, &text[node.range()]);
    let name = root.tag_name().name();
    if name != tag {
        return Err(at(root, format!("expected a Tiled <{tag}>, but this file holds a <{name}>")));
    }
    let reached = Cell::new(root);
    T::deserialize(Part::Element(root, &reached)).map_err(|error| {
        at(reached.get(), format!("<{}> {error}", reached.get().tag_name().name()))
    })
}

/// Gives `error` the place of the element that [`read`] found at `start` in this text.
pub(super) fn point_at_element(error: Error, text: &str, start: usize) -> Error {
    let text = mended(text).unwrap_or_default();
    text.get(start..).map_or(error.clone(), |element| point_at(error, &text, element))
}

fn broken(error: &XmlError, text: &str, tag: &str) -> Error {
    let broken = |cause| Error::invalid(format!("the XML is broken: {cause}"));
    let pos = error.pos();
    match error {
        XmlError::NoRootNode | XmlError::UnclosedRootNode | XmlError::UnexpectedEndOfStream => {
            broken(format!("the file ends before </{tag}>")).at_line(text.lines().count())
        }
        _ => broken(error.to_string().replace(&format!(" at {pos}"), ""))
            .at(pos.row as usize, pos.col as usize),
    }
}
