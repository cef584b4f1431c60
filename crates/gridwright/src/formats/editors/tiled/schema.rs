//! The parts of a Tiled map that matter here, as its JSON form has them. The XML form is read into the same.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};

#[derive(Deserialize)]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    #[serde(default)]
    pub(super) infinite: bool,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

/// A tileset, or the mention of one in another file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tileoffset: Option<Vertex>,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: Option<String>,
    pub(super) fillmode: Option<String>,
    pub(super) image: Option<String>,
    pub(super) tileproperties: Option<IgnoredAny>,
    pub(super) tiles: Vec<Tile>,
    /// Why its file could not be read.
    #[serde(skip)]
    pub(super) unread: Option<crate::Error>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) id: u32,
    /// Tiled 1.9 calls it `class`, and the releases before and after call it `type`.
    pub(super) class: Option<String>,
    pub(super) r#type: Option<String>,
    pub(super) image: Option<String>,
    pub(super) imagewidth: Option<f64>,
    pub(super) imageheight: Option<f64>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) objectgroup: Option<IgnoredAny>,
    #[serde(default)]
    pub(super) properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) r#type: String,
    pub(super) value: serde_json::Value,
}

/// A layer of tiles, of objects, of other layers, or of one image.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) parallaxx: Option<f64>,
    pub(super) parallaxy: Option<f64>,
    /// In tiles. Only early releases could set them.
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) image: Option<String>,
    pub(super) encoding: Option<String>,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
    /// Where its XML element starts in the text.
    #[serde(rename = "$start")]
    pub(super) start: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

/// What is absent may come from a template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: u64,
    pub(super) template: Option<String>,
    pub(super) name: Option<String>,
    pub(super) class: Option<String>,
    pub(super) r#type: Option<String>,
    pub(super) gid: Option<u32>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) point: Option<bool>,
    pub(super) ellipse: bool,
    pub(super) capsule: Option<bool>,
    pub(super) text: Option<IgnoredAny>,
    pub(super) polygon: Option<Vec<Vertex>>,
    pub(super) polyline: Option<Vec<Vertex>>,
    pub(super) properties: Vec<Property>,
}

#[derive(Deserialize)]
pub(super) struct Vertex {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

/// An untagged enum would first copy the array into a far larger form.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an array of tile ids, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut ids: A) -> Result<Data, A::Error> {
                std::iter::from_fn(|| ids.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Data::Numbers)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
