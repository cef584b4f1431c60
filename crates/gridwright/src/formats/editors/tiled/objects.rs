//! Tiled's objects: what each takes from its template and its tile, and where it lies.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::path::Path;

use super::schema::{self, Template};
use super::tilesets::{Tilesets, add_fields};
use super::xml;
use crate::Result;
use crate::formats::editors::document::{Look, Object, Stamp};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::shape::{Point, Shape, bounds};
use crate::formats::editors::{from_json, is_xml};

const ELLIPSE_CORNERS: u32 = 32;

pub(super) struct ObjectReader<'a> {
    pub(super) path: &'a Path,
    pub(super) quota: &'a Quota<'a>,
    pub(super) tilesets: &'a Tilesets,
    pub(super) is_isometric: bool,
    pub(super) templates: HashMap<String, (schema::Object, Tilesets)>,
}

impl ObjectReader<'_> {
    pub(super) fn read(&mut self, own: schema::Object, offset: Point) -> Result<Object> {
        if let Some(name) = own.template.as_ref().filter(|name| !self.templates.contains_key(*name))
        {
            let template = self.quota.follow(self.path, name, |text, path| {
                let Template { tileset, object } =
                    if is_xml(text) { xml::read_template(text) } else { from_json(text) }?;
                Ok((object, Tilesets::load(tileset.into_iter().collect(), path, self.quota)?))
            })?;
            self.templates.insert(name.clone(), template);
        }
        let (base, base_tilesets) = match &own.template {
            Some(name) => (&self.templates[name].0, &self.templates[name].1),
            None => (&schema::Object::default(), self.tilesets),
        };
        let gid =
            own.gid.map(|gid| (gid, self.tilesets)).or(base.gid.map(|gid| (gid, base_tilesets)));
        let image = gid.map(|(gid, tilesets)| tilesets.tile(gid)).transpose()?;
        let size = [own.width.or(base.width), own.height.or(base.height)];
        let size = [0, 1]
            .map(|axis| size[axis].or(image.as_ref().map(|image| image.size[axis])).unwrap_or(0.0));
        let outline = match (
            &image,
            own.polygon.as_ref().or(base.polygon.as_ref()),
            own.polyline.as_ref().or(base.polyline.as_ref()),
        ) {
            // An isometric map stands its images upright, on the corner of the cell before that point.
            (Some(_), ..) if self.is_isometric => Shape::Box([-1.0; 2], [-1.0; 2]),
            (Some(image), ..) => {
                Shape::square([0, 1].map(|axis| -image.alignment[axis] * size[axis]), size)
            }
            (_, Some(vertices), _) if vertices.len() > 2 => Shape::Polygon(points(vertices)),
            (_, Some(vertices), _) | (.., Some(vertices)) if vertices.len() > 1 => {
                Shape::Line(points(vertices))
            }
            _ if own.ellipse || base.ellipse => ellipse(size),
            _ => Shape::square([0.0; 2], size),
        };
        let degrees = own.rotation.or(base.rotation).unwrap_or(0.0);
        let shape = placed(outline, [own.x + offset[0], own.y + offset[1]], degrees);

        let mut look = image.map_or_else(Look::default, |image| image.look);
        let classes = [&own.class, &own.r#type, &base.class, &base.r#type];
        if let Some(class) = classes.into_iter().flatten().find(|class| !class.is_empty()) {
            look.class.clone_from(class);
        }
        look.name = own.name.or(base.name.clone()).unwrap_or_default();
        add_fields(&mut look.fields, &base.properties);
        add_fields(&mut look.fields, &own.properties);
        let vertices = base.polygon.iter().chain(&base.polyline).map(Vec::len).sum::<usize>();
        self.quota.copy(look.bytes() + 16 * (vertices + base.properties.len()))?;
        Ok(Object {
            id: own.id.to_string(),
            look,
            anchor: shape.centre(),
            shape,
            stamp: Stamp(gid.map_or(0, |(gid, _)| gid & Stamp::FLAGS)),
            quarter_turns: (degrees / 90.0).round().rem_euclid(4.0) as usize,
        })
    }
}

fn points(vertices: &[schema::Vertex]) -> Vec<Point> {
    vertices.iter().map(|vertex| [vertex.x, vertex.y]).collect()
}

fn ellipse([width, height]: Point) -> Shape {
    let corner = |index| {
        let (sin, cos) = (TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS)).sin_cos();
        [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0]
    };
    Shape::Polygon((0..ELLIPSE_CORNERS).map(corner).collect())
}

/// Turns a shape clockwise about its origin, and moves that to `at`.
fn placed(shape: Shape, at: Point, degrees: f64) -> Shape {
    let is_square = degrees % 90.0 == 0.0;
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (sin, cos) = if is_square { (sin.round(), cos.round()) } else { (sin, cos) };
    let place = |[x, y]: Point| [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos];
    match shape {
        Shape::Box(least, most) if is_square => {
            let (least, most) = bounds([least, most].into_iter().map(place));
            Shape::Box(least, most)
        }
        Shape::Box(least, most) => Shape::Polygon(
            [least, [most[0], least[1]], most, [least[0], most[1]]].map(place).into(),
        ),
        Shape::Polygon(points) => Shape::Polygon(points.into_iter().map(place).collect()),
        Shape::Line(points) => Shape::Line(points.into_iter().map(place).collect()),
    }
}
