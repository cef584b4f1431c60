//! Tiled's objects: what each takes from its template and its tile, and where it lies.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::path::Path;

use super::projection::Projection;
use super::schema::{self, Template, Vertex};
use super::tilesets::Tilesets;
use super::{parse, properties};
use crate::Result;
use crate::formats::editors::document::{Look, Object, Stamp};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::shape::{Point, Shape, plus};

const EDGES_IN_A_QUARTER: u32 = 8;

pub(super) struct ObjectReader<'a> {
    pub(super) path: &'a Path,
    pub(super) quota: &'a Quota<'a>,
    pub(super) tilesets: Tilesets,
    pub(super) view: Projection,
    pub(super) templates: HashMap<String, (schema::Object, Tilesets)>,
}

impl ObjectReader<'_> {
    pub(super) fn read(&mut self, own: schema::Object, offset: Point) -> Result<Object> {
        if let Some(name) = own.template.as_ref().filter(|name| !self.templates.contains_key(*name))
        {
            let template = self.quota.follow(self.path, name, |text, path| {
                let Template { tileset, object } = parse(text, "template")?;
                Ok((object, Tilesets::load(tileset.into_iter().collect(), path, self.quota)?))
            })?;
            self.templates.insert(name.clone(), template);
        }
        let (base, base_tilesets) = match &own.template {
            Some(name) => (&self.templates[name].0, &self.templates[name].1),
            None => (&schema::Object::default(), &self.tilesets),
        };
        let (gid, tilesets) = match own.gid {
            Some(gid @ 1..) => (gid, &self.tilesets),
            _ => (base.gid.unwrap_or(0), base_tilesets),
        };
        let mut picture = (gid != 0).then(|| tilesets.picture(gid)).transpose()?;
        let stamp = Stamp(gid & Stamp::FLAGS);
        // Zero stands for the size of the template, and then of the tile.
        let side = |sides: [Option<f64>; 2]| sides.into_iter().flatten().find(|&side| side != 0.0);
        let size = [side([own.width, base.width]), side([own.height, base.height])];
        let natural = picture.as_ref().map_or([0.0; 2], |picture| picture.size);
        let size = [0, 1].map(|axis| size[axis].unwrap_or(natural[axis]));
        let view = self.view;
        let outline = match &mut picture {
            Some(picture) => picture.as_object(size, stamp, view),
            None => outline(&own, size, view)
                .or_else(|| outline(base, size, view))
                .unwrap_or(Shape::square([0.0; 2], size)),
        };
        let degrees = own.rotation.or(base.rotation).unwrap_or(0.0);
        let shape = outline.mapped(|point| view.turn(point, degrees), plus([own.x, own.y], offset));

        let mut look = picture.map_or_else(Look::default, |picture| picture.look);
        let given = |words: &[&Option<String>]| {
            words.iter().copied().flatten().find(|word| !word.is_empty()).cloned()
        };
        look.class =
            given(&[&own.class, &own.r#type, &base.class, &base.r#type]).unwrap_or(look.class);
        look.name = given(&[&own.name, &base.name]).unwrap_or_default();
        look.fields.extend(properties::fields(&base.properties));
        look.fields.extend(properties::fields(&own.properties));
        let vertices = base.polygon.iter().chain(&base.polyline).map(Vec::len).sum::<usize>();
        self.quota.copy(look.bytes() + 16 * (vertices + base.properties.len()))?;
        let quarter_turns = (degrees / 90.0).round().rem_euclid(4.0) as usize;
        let (id, anchor) = (own.id.to_string(), shape.centre());
        Ok(Object { id, look, anchor, shape, stamp, quarter_turns })
    }
}

/// The shape that an object names, if any, around its position.
fn outline(object: &schema::Object, size: Point, view: Projection) -> Option<Shape> {
    let points = |vertices: &[Vertex]| vertices.iter().map(|vertex| [vertex.x, vertex.y]).collect();
    Some(match (&object.polygon, &object.polyline) {
        (Some(ring), _) if ring.len() > 2 => Shape::Polygon(points(ring)),
        (Some(line), _) | (_, Some(line)) if line.len() > 1 => Shape::Line(points(line)),
        _ if object.point == Some(true) => Shape::square([0.0; 2], [0.0; 2]),
        _ if object.ellipse => rounded(size, size),
        _ if object.capsule == Some(true) => rounded(size, [size[0].min(size[1]); 2]),
        // Text is upright on the screen.
        _ if object.text.is_some() => {
            Shape::square([0.0; 2], size).mapped(|point| view.to_map(point), [0.0; 2])
        }
        _ => return None,
    })
}

/// A rectangle whose corners are the quarters of an ellipse.
fn rounded(size: Point, ellipse: Point) -> Shape {
    let quarter = |(index, side): (u32, Point)| {
        (index * EDGES_IN_A_QUARTER..=(index + 1) * EDGES_IN_A_QUARTER).map(move |step| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(4 * EDGES_IN_A_QUARTER)).sin_cos();
            let straight = [0, 1].map(|axis| side[axis] * (size[axis] - ellipse[axis]));
            plus(straight, [ellipse[0] * (1.0 + cos) / 2.0, ellipse[1] * (1.0 + sin) / 2.0])
        })
    };
    let sides = [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]];
    Shape::Polygon((0..).zip(sides).flat_map(quarter).collect())
}
