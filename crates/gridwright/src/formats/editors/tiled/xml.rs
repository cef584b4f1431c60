//! Tiled's XML form: `.tmx` maps, `.tsx` tilesets and `.tx` templates, within limits.

use std::cell::Cell;

use roxmltree::{Document, Error as XmlError, Node, ParsingOptions};
use serde::de::DeserializeOwned;

use super::element::Part;
use crate::formats::text::point_at;
use crate::{Error, Result};

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1 << 21;
const MAX_ATTRIBUTES: usize = 64;
const MAX_NAMESPACES: usize = 1024;
/// Enough for a layer that gives each tile an element and a line, and fills the limit on text.
const MAX_NODES: u32 = 1 << 25;

/// Reads a file whose root is the element `tag`.
pub(super) fn read<T: DeserializeOwned>(whole: &str, tag: &str) -> Result<T> {
    // Like Tiled, pass over what follows the root. Blank lines may come before the declaration.
    let end = whole.rfind('>').map_or(whole.len(), |last| last + 1);
    let text = whole[..end].trim_start();
    let at = |node: Node<'_, '_>, cause| {
        point_at(Error::invalid(cause), whole, &text[node.range().start..])
    };
    require_cheap_parse(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    let blank_lines = whole[..end - text.len()].matches('\n').count();
    let document = Document::parse_with_options(text, options);
    let document = document.map_err(|error| broken(&error, blank_lines, whole, tag))?;
    let root = document.root_element();
    let name = root.tag_name().name();
    if name != tag {
        return Err(at(root, format!("expected a Tiled <{tag}>, but this file holds a <{name}>")));
    }
    // A layer's own tiles become a few digits each, so they do not count.
    let elements = root.descendants().filter(Node::is_element);
    let counted = elements.filter(|node| !node.has_tag_name("tile") || node.has_attribute("id"));
    let is_deep = |node: Node<'_, '_>| node.ancestors().nth(MAX_DEPTH + 1).is_some();
    if counted.enumerate().any(|(index, node)| index > MAX_ELEMENTS || is_deep(node)) {
        return Err(too_large());
    }
    let reached = Cell::new(root);
    T::deserialize(Part::Element(root, &reached)).map_err(|error| {
        at(reached.get(), format!("<{}> {error}", reached.get().tag_name().name()))
    })
}

fn broken(error: &XmlError, lines_before: usize, text: &str, tag: &str) -> Error {
    let broken = |cause| Error::invalid(format!("the XML is broken: {cause}"));
    let pos = error.pos();
    match error {
        XmlError::NodesLimitReached => too_large(),
        XmlError::UnclosedRootNode | XmlError::UnexpectedEndOfStream => {
            broken(format!("the file ends before </{tag}>")).at_line(text.lines().count())
        }
        _ => broken(error.to_string().replace(&format!(" at {pos}"), ""))
            .at(lines_before + pos.row as usize, pos.col as usize),
    }
}

fn too_large() -> Error {
    Error::too_large(format!(
        "the XML is over the limit of {MAX_ELEMENTS} elements, nested {MAX_DEPTH} deep and with {MAX_ATTRIBUTES} attributes each"
    ))
}

/// Refuses what would cost the parser the square of its size: entities, and many attributes or namespaces.
fn require_cheap_parse(text: &str) -> Result<()> {
    let built_in = ["#", "amp;", "lt;", "gt;", "quot;", "apos;"];
    let is_own = |name: &str| !built_in.iter().any(|known| name.starts_with(known));
    if text.contains("<!ENTITY") && text.split('&').skip(1).any(is_own) {
        return Err(Error::invalid("the XML is broken: it uses entities that Tiled never writes"));
    }
    let is_crowded = |tag| (0..=MAX_ATTRIBUTES).try_fold(tag, |tag, _| after_value(tag)).is_some();
    if text.matches("xmlns").count() > MAX_NAMESPACES || text.split('<').any(is_crowded) {
        return Err(too_large());
    }
    Ok(())
}

/// What follows the next quoted value, unless the tag ends first.
fn after_value(tag: &str) -> Option<&str> {
    let start = tag.find(['"', '\'', '>'])?;
    let quote = tag[start..].chars().next().filter(|&mark| mark != '>')?;
    Some(tag[start + 1..].split_once(quote)?.1)
}
