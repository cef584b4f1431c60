//! Tiled maps, as XML or JSON.

mod data;
mod element;
mod mend;
mod objects;
mod projection;
mod properties;
mod schema;
mod tilesets;
mod xml;

use std::collections::HashMap;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::document::{Document, Editor, Layer, Look, PARALLAX, Patch, Sheet, Stamp};
use super::quota::Quota;
use super::shape::{Point, bounds, plus};
use super::{from_json, is_xml, lacks_place, stem};
use crate::{Error, Result};
use objects::ObjectReader;
use projection::Projection;
use schema::{Chunk, Data, Map};
use tilesets::Tilesets;

pub(super) fn read(text: &str, path: &Path, quota: &Quota) -> Result<Document> {
    let mut map: Map = parse(text, "map")?;
    let view = Projection::of(&map)?;
    let cell = view.cell();
    make_chunks(&mut map.layers, map.infinite, quota)?;
    let tilesets = Tilesets::load(map.tilesets, path, quota)?;
    let objects = ObjectReader { path, quota, tilesets, view, templates: HashMap::new() };
    let mut reader =
        LayerReader { text, objects, known: HashMap::new(), looks: Vec::new(), layers: Vec::new() };
    reader.read_all(map.layers, &Layer::default(), [0.0; 2])?;
    let LayerReader { looks, layers, .. } = reader;
    let (corner, size) = match map.infinite {
        true => extent(&layers, &looks, cell),
        false => ([0.0; 2], [map.width as f64 * cell[0], map.height as f64 * cell[1]]),
    };
    let (name, layers, is_isometric) = (stem(path), Ok(layers), view.is_isometric);
    let sheet =
        Sheet { name, world: None, is_placed: true, depth: 0, corner, size, layers, in_text: None };
    Ok(Document { editor: Editor::Tiled, is_isometric, cell, looks, sheets: vec![sheet] })
}

/// Reads a map, a tileset or a template, in either form.
fn parse<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T> {
    if is_xml(text) {
        return xml::read(text, tag);
    }
    let advice = "this is the JSON of Tiled 1.1 or earlier; open the file in a later Tiled and save it again";
    // Before 1.2, lists of tiles and of properties were objects.
    from_json(text).map_err(|error| match error.to_string().ends_with("map, expected a sequence") {
        true => Error::invalid(advice).at_line(error.line().unwrap_or(1)),
        false => error,
    })
}

/// Makes a finite layer one chunk, and counts the tiles that the layers claim before any is unpacked.
fn make_chunks(layers: &mut [schema::Layer], is_infinite: bool, quota: &Quota) -> Result<()> {
    let is_blank = |data: &Data| match data {
        Data::Numbers(ids) => ids.is_empty(),
        Data::Text(text) => text.trim().is_empty(),
    };
    for layer in layers {
        let is_whole = |data: &Data| layer.chunks.is_empty() && !(is_infinite && is_blank(data));
        if let Some(data) = layer.data.take().filter(is_whole) {
            let (width, height) = (layer.width, layer.height);
            layer.chunks.push(Chunk { x: 0.0, y: 0.0, width, height, data });
        }
        // Starting to unpack a chunk costs about as much as a small one does.
        let tiles = |chunk: &Chunk| chunk.width.saturating_mul(chunk.height).max(256);
        layer.chunks.iter().try_for_each(|chunk| quota.tiles(tiles(chunk)))?;
        make_chunks(&mut layer.layers, is_infinite, quota)?;
    }
    Ok(())
}

/// An infinite map reaches as far as its contents do, and always holds the editor's own origin.
fn extent(layers: &[Layer], looks: &[Look], cell: Point) -> (Point, Point) {
    let tiles = layers.iter().flat_map(|layer| layer.tiles(looks));
    let tiles = tiles.map(|(corner, ..)| plus(corner, cell.map(|side| side / 2.0)));
    let objects = layers.iter().flat_map(|layer| &layer.objects).flat_map(|object| {
        let (least, most) = object.shape.bounds();
        [least, object.anchor, [0, 1].map(|axis| (most[axis] - cell[axis] / 2.0).max(least[axis]))]
    });
    let (least, most) = bounds(tiles.chain(objects).chain([[0.0; 2]]));
    let corner = [0, 1].map(|axis| (least[axis] / cell[axis]).floor() * cell[axis]);
    let end = [0, 1].map(|axis| ((most[axis] / cell[axis]).floor() + 1.0) * cell[axis]);
    (corner, [end[0] - corner[0], end[1] - corner[1]])
}

struct LayerReader<'a> {
    text: &'a str,
    objects: ObjectReader<'a>,
    /// The look of each global id that has come up.
    known: HashMap<u32, usize>,
    looks: Vec<Look>,
    layers: Vec<Layer>,
}

impl LayerReader<'_> {
    fn read_all(&mut self, layers: Vec<schema::Layer>, group: &Layer, offset: Point) -> Result<()> {
        for layer in layers {
            let start = layer.start;
            self.read(layer, group, offset).map_err(|error| match start {
                Some(at) if lacks_place(&error) => xml::point_at_element(error, self.text, at),
                _ => error,
            })?;
        }
        Ok(())
    }

    fn read(&mut self, mut layer: schema::Layer, group: &Layer, offset: Point) -> Result<()> {
        let ObjectReader { quota, view, .. } = self.objects;
        let (offset, cell) =
            (plus(offset, view.to_map([layer.offsetx, layer.offsety])), view.cell());
        let path = [&group.path, std::slice::from_ref(&layer.name)].concat();
        quota.copy(size_of::<Layer>() + path.iter().map(|name| 32 + name.len()).sum::<usize>())?;
        let scrolls =
            [layer.parallaxx, layer.parallaxy].iter().flatten().any(|&factor| factor != 1.0);
        let doubt = group.doubt.or(scrolls.then_some(PARALLAX));
        let mut read = Layer { path, cell, doubt, ..Layer::default() };
        if !layer.layers.is_empty() {
            self.read_all(std::mem::take(&mut layer.layers), &read, offset)?;
            read.doubt = None;
        }
        if let Some(image) = layer.image.as_ref().filter(|image| !image.is_empty()) {
            quota.link(self.objects.path, image)?;
            read.doubt = Some("is an image, which is not read");
        }
        for Chunk { x, y, width, height, data } in std::mem::take(&mut layer.chunks) {
            let gids = data::decode(data, &layer, (width * height) as usize)
                .map_err(|cause| Error::invalid(format!("layer {:?}: {cause}", read.name())))?;
            let (x, y) = (x + layer.x.unwrap_or(0.0), y + layer.y.unwrap_or(0.0));
            let corner = plus(offset, [x * cell[0], y * cell[1]]);
            read.patches.push(Patch { corner, width: width as usize, tiles: self.stamps(gids)? });
        }
        for object in layer.objects {
            read.objects.push(self.objects.read(object, offset)?);
        }
        self.layers.push(read);
        Ok(())
    }

    fn stamps(&mut self, gids: Vec<u32>) -> Result<Vec<Stamp>> {
        let mut last = (0, Stamp::default());
        let stamp = |gid: u32| {
            if gid != last.0 {
                last = (gid, self.stamp(gid)?);
            }
            Ok(last.1)
        };
        gids.into_iter().map(stamp).collect()
    }

    fn stamp(&mut self, gid: u32) -> Result<Stamp> {
        let plain = gid & !Stamp::FLAGS;
        if plain == 0 {
            return Ok(Stamp::default());
        }
        if !self.known.contains_key(&plain) {
            let look = self.objects.tilesets.picture(plain)?.in_layer(self.objects.view);
            self.objects.quota.copy(look.bytes())?;
            self.known.insert(plain, self.looks.len());
            self.looks.push(look);
        }
        Ok(Stamp::new(self.known[&plain], gid))
    }
}
