//! The parts of LDtk's JSON that matter here.

use serde::Deserialize;

use crate::formats::editors::shape::Point;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Project {
    pub(super) default_grid_size: Option<f64>,
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) entities: Vec<EntityDefinition>,
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<Tileset>,
}

/// Early releases did not repeat these in each entity.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) identifier: String,
    pub(super) tags: Vec<String>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) parallax_factor_x: f64,
    pub(super) parallax_factor_y: f64,
    pub(super) int_grid_values: Vec<IntGridValue>,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: Option<f64>,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) world_x: f64,
    #[serde(default)]
    pub(super) world_y: f64,
    #[serde(default)]
    pub(super) world_depth: i64,
    pub(super) px_wid: f64,
    pub(super) px_hei: f64,
    pub(super) bg_rel_path: Option<String>,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: usize,
    #[serde(rename = "__cHei")]
    pub(super) rows: usize,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f64,
    #[serde(default, rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    pub(super) tileset_path: Option<String>,
    #[serde(default)]
    pub(super) layer_def_uid: i64,
    #[serde(default)]
    pub(super) int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<GridTile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct GridTile {
    pub(super) px: Point,
    pub(super) t: u32,
    /// Bit 0 flips it across, and bit 1 down.
    #[serde(default)]
    pub(super) f: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<Point>,
    #[serde(rename = "__tags")]
    pub(super) tags: Option<Vec<String>>,
    #[serde(default)]
    pub(super) iid: String,
    pub(super) px: Point,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(default, rename = "__value")]
    pub(super) value: serde_json::Value,
}
