//! LDtk projects, with their levels inside or in files of their own.
//!
//! Tiles that LDtk's own rules paint follow from the integer values, so they are not read.

mod layers;
mod schema;

use std::path::Path;

use super::document::{Document, Editor, Sheet};
use super::from_json;
use super::quota::Quota;
use super::shape::checked_cell;
use crate::{Error, Result};
use layers::Palette;
use schema::{Level, Project, World};

/// A level's own file, without its project: its integer values have no names.
pub(super) fn read_lone_level(text: &str, path: &Path, quota: &Quota) -> Result<Document> {
    let level: Level = from_json(text)?;
    // Its paths count from the project, which lies beside its folder.
    let project = path.parent().unwrap_or(path).join("../project");
    read(Project { levels: vec![level], ..Project::default() }, &project, quota)
}

pub(super) fn read(mut project: Project, path: &Path, quota: &Quota) -> Result<Document> {
    if !project.levels.is_empty() {
        let (world_layout, levels) = (project.world_layout, project.levels);
        project.worlds.push(World { identifier: "World".into(), world_layout, levels });
    }
    let has_worlds = project.worlds.len() > 1;
    let mut palette = Palette::new(&project.defs);
    let mut images = project.defs.tilesets.iter().flat_map(|tileset| &tileset.rel_path);
    images.try_for_each(|image| quota.link(path, image))?;
    let mut sheets = Vec::new();
    let mut cell = project.default_grid_size;
    for world in project.worlds {
        let is_placed = !world.world_layout.is_some_and(|layout| layout.starts_with("Linear"));
        for level in world.levels {
            let corner = if is_placed { [level.world_x, level.world_y] } else { [0.0; 2] };
            let instances = match (level.layer_instances, &level.external_rel_path) {
                (None, Some(name)) => (quota
                    .follow(path, name, |text, _| from_json::<Level>(text)))
                .map(|level| level.layer_instances.unwrap_or_default()),
                (instances, _) => Ok(instances.unwrap_or_default()),
            };
            let images = instances.iter().flatten().flat_map(|layer| &layer.tileset_path);
            images.chain(&level.bg_rel_path).try_for_each(|image| quota.link(path, image))?;
            cell = cell.or(instances.iter().flatten().next().map(|layer| layer.grid_size));
            // LDtk lists the top layer first.
            let layers = instances.and_then(|instances| {
                let layers = instances.into_iter().rev();
                layers.map(|layer| palette.layer(layer, corner, quota)).collect()
            });
            sheets.push(Sheet {
                name: level.identifier,
                world: has_worlds.then(|| world.identifier.clone()),
                is_placed,
                depth: level.world_depth,
                corner,
                size: [level.px_wid, level.px_hei],
                layers,
                in_text: None,
            });
        }
    }
    if sheets.is_empty() {
        return Err(Error::invalid("the LDtk project has no levels"));
    }
    let cell = checked_cell([cell.unwrap_or(16.0); 2])?;
    Ok(Document { editor: Editor::Ldtk, is_isometric: false, cell, looks: palette.looks, sheets })
}
