//! A layer's integer values, tiles and entities.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::schema::{Definitions, Entity, EntityDefinition, Field, LayerInstance, Tileset};
use crate::formats::editors::document::{
    Layer, Look, OVERSIZED, Object, PARALLAX, Patch, Stamp, TileId, Value,
};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::shape::{Point, Shape, checked_cell, plus};
use crate::formats::editors::stem;
use crate::{Error, Result};

/// An integer value of a layer, or a tile of a tileset, by the definition's uid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Value(i64, u32),
    Tile(i64, u32),
}

/// The kinds of tile and value that the layers read so far have used.
#[derive(Default)]
pub(super) struct Palette<'a> {
    tilesets: HashMap<i64, &'a Tileset>,
    entities: HashMap<&'a str, &'a EntityDefinition>,
    parallax_layers: HashSet<i64>,
    /// A level's own file defines nothing, not even its layers.
    lacks_project: bool,
    /// A value's identifier, or a tile's tags.
    words: HashMap<Source, Vec<&'a str>>,
    known: HashMap<Source, Stamp>,
    pub(super) looks: Vec<Look>,
}

impl<'a> Palette<'a> {
    pub(super) fn new(definitions: &'a Definitions) -> Self {
        let mut palette = Self { lacks_project: definitions.layers.is_empty(), ..Self::default() };
        palette.entities.extend(definitions.entities.iter().map(|kind| (&*kind.identifier, kind)));
        for layer in &definitions.layers {
            if [layer.parallax_factor_x, layer.parallax_factor_y] != [0.0; 2] {
                palette.parallax_layers.insert(layer.uid);
            }
            for (position, named) in (1..).zip(&layer.int_grid_values) {
                let source = Source::Value(layer.uid, named.value.unwrap_or(position));
                palette.words.insert(source, named.identifier.as_deref().into_iter().collect());
            }
        }
        for tileset in &definitions.tilesets {
            palette.tilesets.insert(tileset.uid, tileset);
            for tag in &tileset.enum_tags {
                for &id in &tag.tile_ids {
                    let tags = palette.words.entry(Source::Tile(tileset.uid, id)).or_default();
                    tags.push(&tag.enum_value_id);
                }
            }
        }
        palette
    }

    fn stamp(&mut self, source: Source, layer: &LayerInstance, quota: &Quota) -> Result<Stamp> {
        if let Some(&stamp) = self.known.get(&source) {
            return Ok(stamp);
        }
        let words = self.words.get(&source).into_iter().flatten().map(|&word| word.to_owned());
        let look = match source {
            Source::Value(_, value) => {
                Look { value: Some(value), name: words.collect(), ..Look::default() }
            }
            Source::Tile(uid, id) => {
                let image = || stem(Path::new(layer.tileset_path.as_deref().unwrap_or_default()));
                let tileset =
                    self.tilesets.get(&uid).map_or_else(image, |set| set.identifier.clone());
                let tile = Some(TileId { tileset, id, unread: None });
                Look { tile, tags: words.collect(), ..Look::default() }
            }
        };
        quota.copy(look.bytes())?;
        let stamp = Stamp::new(self.looks.len(), 0);
        self.known.insert(source, stamp);
        self.looks.push(look);
        Ok(stamp)
    }

    /// `origin` is the corner of its level.
    pub(super) fn layer(
        &mut self,
        layer: LayerInstance,
        origin: Point,
        quota: &Quota,
    ) -> Result<Layer> {
        let cell = checked_cell([layer.grid_size; 2])?;
        let corner = plus(origin, [layer.offset_x, layer.offset_y]);
        let mut patches = Vec::new();
        if layer.kind == "IntGrid" || !layer.int_grid_csv.is_empty() {
            if Some(layer.int_grid_csv.len()) != layer.columns.checked_mul(layer.rows) {
                let LayerInstance { identifier, columns, rows, int_grid_csv, .. } = &layer;
                return Err(Error::invalid(format!(
                    "layer {identifier:?} is {columns} × {rows} cells, but its intGridCsv has {} values; save the project again with LDtk 1.0 or later",
                    int_grid_csv.len()
                )));
            }
            quota.tiles(layer.int_grid_csv.len() as u64)?;
            let stamp = |&value: &u32| match value {
                0 => Ok(Stamp::default()),
                _ => self.stamp(Source::Value(layer.layer_def_uid, value), &layer, quota),
            };
            let tiles = layer.int_grid_csv.iter().map(stamp).collect::<Result<_>>()?;
            patches.push(Patch { corner, width: layer.columns, tiles });
        }
        for tile in &layer.grid_tiles {
            let source = Source::Tile(layer.tileset.unwrap_or_default(), tile.t);
            let flags = ((tile.f & 1) * Stamp::FLIPPED_X) | ((tile.f >> 1 & 1) * Stamp::FLIPPED_Y);
            let tiles = vec![Stamp(self.stamp(source, &layer, quota)?.0 | flags)];
            patches.push(Patch { corner: plus(corner, tile.px), width: 1, tiles });
        }
        let tile_size = layer.tileset.and_then(|uid| self.tilesets.get(&uid)?.tile_grid_size);
        let doubt = match layer.kind.as_str() {
            "AutoLayer" => Some("is painted by LDtk's own rules, and is not read"),
            _ if self.parallax_layers.contains(&layer.layer_def_uid) => Some(PARALLAX),
            "Tiles" if tile_size > Some(1.5 * layer.grid_size) => Some(OVERSIZED),
            _ => None,
        };
        let object = |entity| self.object(entity, corner, cell[0], quota);
        let objects = layer.entity_instances.into_iter().map(object).collect::<Result<_>>()?;
        Ok(Layer { path: vec![layer.identifier], cell, patches, objects, doubt })
    }

    fn object(&self, entity: Entity, corner: Point, grid: f64, quota: &Quota) -> Result<Object> {
        let unknown = EntityDefinition::default();
        let kind = self.entities.get(&*entity.identifier).copied().unwrap_or(&unknown);
        let size = [entity.width.or(kind.width), entity.height.or(kind.height)]
            .map(|side| side.unwrap_or(grid));
        let pivot = entity.pivot.unwrap_or([kind.pivot_x, kind.pivot_y]);
        let at = plus(corner, entity.px);
        let field = |Field { identifier, value }| {
            let values = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
            let values = values.iter().filter_map(|value| field_value(value, corner, grid));
            (identifier, values.collect())
        };
        let fields = entity.field_instances.into_iter().map(field).collect();
        let mut look = Look { class: entity.identifier, fields, ..Look::default() };
        if entity.tags.is_none() {
            quota.copy(kind.tags.iter().map(|tag| 32 + tag.len()).sum())?;
            let doubt = "has its tags in the project, which is not read";
            look.doubts.extend((self.lacks_project && kind.identifier.is_empty()).then_some(doubt));
        }
        look.tags = entity.tags.unwrap_or_else(|| kind.tags.clone());
        Ok(Object {
            id: entity.iid,
            shape: Shape::square([0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]), size),
            // LDtk lays the pivot on the same point of a cell, whatever the entity's size.
            anchor: [0, 1].map(|axis| at[axis] + (0.5 - pivot[axis]) * grid.min(size[axis])),
            look,
            stamp: Stamp::default(),
            quarter_turns: 0,
        })
    }
}

fn field_value(json: &serde_json::Value, corner: Point, grid: f64) -> Option<Value> {
    match (json["entityIid"].as_str(), json["cx"].as_f64().zip(json["cy"].as_f64())) {
        (Some(id), _) => Some(Value::Reference(id.to_owned())),
        (_, Some((x, y))) => Some(Value::Point(plus(corner, [x, y].map(|at| (at + 0.5) * grid)))),
        _ => Value::of_json(json),
    }
}
