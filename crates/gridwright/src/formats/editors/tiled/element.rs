//! Presents Tiled's XML to serde in the shape of its JSON, so that one schema reads both.

use std::borrow::Cow;
use std::cell::Cell;
use std::str::FromStr;

use roxmltree::Node;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Visitor};

use crate::formats::text::{quoted, without_stand_ins};

/// The element that is being read, and so the one that an error is in.
pub(super) type Reached<'a> = &'a Cell<Node<'a, 'a>>;

pub(super) enum Part<'a> {
    Element(Node<'a, 'a>, Reached<'a>),
    /// With the name of its field.
    Text(&'static str, Cow<'a, str>),
    List(Box<dyn Iterator<Item = Self> + 'a>),
    Members(Vec<(String, Self)>),
}

type Visited<'a, V> = Result<<V as Visitor<'a>>::Value, Error>;

fn text_in(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// What JSON would hold under `name` in this element.
fn field<'a>(node: Node<'a, 'a>, name: &'static str, reached: Reached<'a>) -> Option<Part<'a>> {
    let child = |tag: &str| node.children().find(|child| child.has_tag_name(tag));
    let element = move |node| Part::Element(node, reached);
    let list = |parent: Node<'a, 'a>, tags: &'static [&str]| {
        let wanted = parent.children().filter(|child| tags.contains(&child.tag_name().name()));
        Part::List(Box::new(wanted.map(element)))
    };
    let text = move |text: &'a str| Part::Text(name, text.into());
    let image_side = |side: &str| child("image")?.attribute(side).filter(|side| !side.is_empty());
    Some(match (name, node.attribute("type").unwrap_or_default()) {
        ("tilesets", _) => list(node, &["tileset"]),
        ("tiles", _) => list(node, &["tile"]),
        ("objects", _) => list(node, &["object"]),
        ("layers", _) => list(node, &["layer", "objectgroup", "imagelayer", "group"]),
        ("properties", _) => list(child(name)?, &["property"]),
        ("chunks", _) => list(child("data")?, &["chunk"]),
        ("encoding", _) => text(child("data")?.attribute(name).unwrap_or("csv")),
        ("compression", _) => text(child("data")?.attribute(name)?),
        ("data", _) if node.has_tag_name("layer") || node.has_tag_name("chunk") => {
            Part::Text(name, text_in(child(name).unwrap_or(node)).into())
        }
        ("image", _) => text(child(name)?.attribute("source")?),
        ("imagewidth", _) => text(image_side("width")?),
        ("imageheight", _) => text(image_side("height")?),
        ("polygon" | "polyline", _) => {
            let vertex = move |pair: &'a str| Part::List(Box::new(pair.split(',').map(text)));
            Part::List(Box::new(child(name)?.attribute("points")?.split_whitespace().map(vertex)))
        }
        ("value", "list") => list(node, &["item"]),
        ("value", "class") => {
            // Only the items of a list have types in JSON, so a reference becomes a list of one.
            let member = |member: Node<'a, 'a>| {
                let key = without_stand_ins(member.attribute("name")?.into());
                Some(match member.attribute("type") {
                    Some("object") => (key, Part::List(Box::new([element(member)].into_iter()))),
                    _ => (key, field(member, name, reached)?),
                })
            };
            Part::Members(
                child("properties").iter().flat_map(Node::children).filter_map(member).collect(),
            )
        }
        ("value", _) if !node.has_attribute(name) => Part::Text(name, text_in(node).into()),
        ("x" | "y", _) if node.has_tag_name("tileoffset") => {
            text(node.attribute(name).unwrap_or("0"))
        }
        ("$start", _) => Part::Text(name, node.range().start.to_string().into()),
        _ => return node.attribute(name).map(text).or_else(|| child(name).map(element)),
    })
}

impl Part<'_> {
    /// Refuses `inf` and `nan`, which a float would take.
    fn number<T: FromStr>(&self) -> Result<T, Error> {
        let Self::Text(name, text) = self else { return Err(Error::custom("lacks a number")) };
        let number =
            text.trim().parse().ok().filter(|_| text.trim().parse().is_ok_and(f64::is_finite));
        let fault = "which is not a number that fits";
        number.ok_or_else(|| Error::custom(format!("has {name}={}, {fault}", quoted(text))))
    }
}

impl<'a> IntoDeserializer<'a> for Part<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Part<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self {
            // It is an item of a list.
            Self::Element(..) => self.deserialize_struct("", &["type", "value"], visitor),
            Self::Text(_, text) => visitor.visit_string(without_stand_ins(text.into_owned())),
            Self::List(items) => SeqDeserializer::new(items).deserialize_any(visitor),
            Self::Members(members) => visitor.visit_map(MapDeserializer::new(members.into_iter())),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&str],
        visitor: V,
    ) -> Visited<'de, V> {
        let Self::Element(node, reached) = self else { return self.deserialize_any(visitor) };
        let outer = reached.replace(node);
        let fields = names.iter().filter_map(|&name| Some((name, field(node, name, reached)?)));
        visitor.visit_map(MapDeserializer::new(fields)).inspect(|_| reached.set(outer))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_some(self)
    }

    /// True is `1`, or an element such as `<ellipse/>`.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_bool(!matches!(self, Self::Text(_, text) if text != "1"))
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_u32(self.number()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_u64(self.number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_f64(self.number()?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str string bytes byte_buf unit unit_struct newtype_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}
