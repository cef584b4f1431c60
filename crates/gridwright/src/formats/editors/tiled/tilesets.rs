//! From a tile's global id to its tileset, class, properties and picture.

use std::path::Path;

use super::projection::Projection;
use super::schema::Tileset;
use super::{parse, properties};
use crate::formats::editors::document::{Look, OVERSIZED, Stamp, TileId};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::shape::{Point, Shape, plus};
use crate::formats::editors::stem;
use crate::{Error, ErrorKind, Result};

/// The tilesets of a map or of a template, by first id.
pub(super) struct Tilesets(Vec<Tileset>);

/// A tile, and how it is drawn.
pub(super) struct Picture<'a> {
    pub(super) look: Look,
    /// Before any stretching.
    pub(super) size: Point,
    tileset: &'a Tileset,
}

impl Tilesets {
    /// A tileset whose file is missing still numbers its tiles, which is all that some rules need.
    pub(super) fn load(mut tilesets: Vec<Tileset>, path: &Path, quota: &Quota) -> Result<Self> {
        let link_images = |tileset: &Tileset, path: &Path| {
            let images = tileset.tiles.iter().map(|tile| &tile.image).chain([&tileset.image]);
            images.flatten().try_for_each(|image| quota.link(path, image))
        };
        for tileset in &mut tilesets {
            link_images(tileset, path)?;
            if let Some(name) = &tileset.source {
                let read = quota.follow(path, name, |text, path| {
                    parse(text, "tileset").and_then(|read| link_images(&read, path).map(|()| read))
                });
                let read = match read {
                    Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => Tileset {
                        name: stem(Path::new(name)),
                        unread: Some(error),
                        ..Tileset::default()
                    },
                    read => read?,
                };
                *tileset = Tileset { firstgid: tileset.firstgid, ..read };
            }
            tileset.tiles.sort_by_key(|tile| tile.id);
        }
        tilesets.sort_by_key(|tileset| tileset.firstgid);
        Ok(Self(tilesets))
    }

    pub(super) fn picture(&self, gid: u32) -> Result<Picture<'_>> {
        let gid = gid & !Stamp::FLAGS;
        let tileset = self.0[..self.0.partition_point(|tileset| tileset.firstgid <= gid)].last();
        let tileset = tileset.ok_or_else(|| {
            Error::invalid(format!("the tile with the global id {gid} is in no tileset"))
        })?;
        let id = gid - tileset.firstgid;
        let tile = TileId { tileset: tileset.name.clone(), id, unread: tileset.unread.clone() };
        let mut look = Look { tile: Some(tile), ..Look::default() };
        let mut size = [tileset.tilewidth, tileset.tileheight];
        look.doubts.extend(tileset.unread.as_ref().map(|_| UNREAD));
        look.doubts.extend(tileset.tileproperties.map(|_| OLD_PROPERTIES));
        if let Ok(index) = tileset.tiles.binary_search_by_key(&id, |tile| tile.id) {
            let tile = &tileset.tiles[index];
            look.class = tile.class.clone().or(tile.r#type.clone()).unwrap_or_default();
            look.fields = properties::fields(&tile.properties);
            look.doubts.extend(tile.objectgroup.as_ref().map(|_| COLLISION_SHAPES));
            // In a collection, a tile is its own image or a part of it.
            let own = [tile.width.or(tile.imagewidth), tile.height.or(tile.imageheight)];
            size = [0, 1].map(|axis| own[axis].unwrap_or(size[axis]));
        }
        Ok(Picture { look, size, tileset })
    }
}

const UNREAD: &str = "cannot be read, so any offset or alignment of its tiles is left out";
const OLD_PROPERTIES: &str =
    "has properties as Tiled 1.1 wrote them, which are not read; save it again in Tiled";
const COLLISION_SHAPES: &str =
    "has collision shapes, which are not read, so each tile counts whole";

impl Picture<'_> {
    /// The tile in a layer, where it takes one cell.
    pub(super) fn in_layer(mut self, view: Projection) -> Look {
        let fills_cell = self.tileset.tilerendersize.as_deref() == Some("grid");
        let size = if fills_cell { view.grid } else { self.size };
        // Tiled lays the picture's bottom left corner on the cell's.
        let middle = |[width, height]: Point| [width / 2.0, -height / 2.0];
        let foot = middle([0, 1].map(|axis| size[axis].min(view.grid[axis])));
        let stands = self.stand(foot, size, view);
        if stands != foot {
            self.look.shift = view.to_map(plus(stands, middle(view.grid).map(|half| -half)));
        }
        self.look
    }

    /// The tile as an object of `size`, around the object's position.
    pub(super) fn as_object(&mut self, size: Point, stamp: Stamp, view: Projection) -> Shape {
        let along = |low: &str, high: &str| match self.tileset.objectalignment.as_str() {
            "" | "unspecified" if low == "top" => 1.0,
            "" | "unspecified" if !view.is_isometric => 0.0,
            words if words.contains(low) => 0.0,
            words if words.contains(high) => 1.0,
            _ => 0.5,
        };
        let corner = [-along("left", "right") * size[0], (1.0 - along("top", "bottom")) * size[1]];
        if view.is_isometric {
            // The picture is upright, and stands on the cell just above the middle of its lower edge.
            let foot = view.to_map(plus(corner, self.stand([size[0] / 2.0, -1.0], size, view)));
            return Shape::Box(foot, foot);
        }
        let (mut centre, mut drawn) = self.drawn(size);
        if stamp.0 & Stamp::TRANSPOSED != 0 {
            centre = centre.map(|along| along + (size[1] - size[0]) / 2.0);
            drawn.reverse();
        }
        Shape::square([0, 1].map(|axis| corner[axis] + centre[axis] - drawn[axis] / 2.0), drawn)
    }

    /// The picture's centre and size in a frame of `size`, from the frame's bottom left corner.
    fn drawn(&self, size: Point) -> (Point, Point) {
        let mut drawn = size;
        let keeps_aspect = self.tileset.fillmode.as_deref() == Some("preserve-aspect-fit");
        if keeps_aspect && !self.size.contains(&0.0) {
            let scale = (size[0] / self.size[0]).min(size[1] / self.size[1]);
            drawn = self.size.map(|side| side * scale);
        }
        (plus([size[0] / 2.0, -size[1] / 2.0], self.offset(drawn)), drawn)
    }

    /// The tileset's offset is stretched with the picture.
    fn offset(&self, drawn: Point) -> Point {
        let offset = self.tileset.tileoffset.as_ref().map_or([0.0; 2], |by| [by.x, by.y]);
        [0, 1].map(|axis| offset[axis] * drawn[axis].max(1.0) / self.size[axis].max(1.0))
    }

    /// Where a tile that takes one cell stands, if it would stand on `foot` with no offset.
    ///
    /// Most offsets only line a tall picture up with its cell, so one counts only if it takes
    /// the picture off that spot.
    fn stand(&mut self, foot: Point, size: Point, view: Projection) -> Point {
        let (centre, drawn) = self.drawn(size);
        let overhangs = |axis: usize| drawn[axis] > 1.5 * view.grid[axis];
        let is_oversized = overhangs(0) || overhangs(1) && !view.is_isometric;
        self.look.doubts.extend(is_oversized.then_some(OVERSIZED));
        let is_covered = (0..2).all(|axis| (foot[axis] - centre[axis]).abs() < drawn[axis] / 2.0);
        if is_covered { foot } else { plus(foot, self.offset(drawn)) }
    }
}
