//! ROS maps, as Nav2's map server and costmaps read them.

mod description;
mod layer;
mod masks;

use std::path::Path;

use description::{OCCUPIED, UNKNOWN};
use layer::Layer;

use super::MapFile;
use super::costmap::Costmap;
use super::file::Reading;
use super::frame::CELL_TOLERANCE;
use crate::grid::{BitRows, Inflation, clear_of_walls};
use crate::{Error, Grid, Result};

/// Reads the map that `text`, the content of `path`, describes.
pub(super) fn read(
    text: &str,
    path: &Path,
    options: &Costmap,
    reading: &Reading,
) -> Result<MapFile> {
    validate(options)?;
    let map = Layer::read(text, path, options, reading)?;
    let (frame, resolution) = (map.frame, map.frame.resolution());
    // Nav2's static layer takes any known occupancy short of full for free space.
    let mut floor = map.select(|share| share < OCCUPIED || options.unknown && share == UNKNOWN);
    let inscribed = options.radius.unwrap_or(0.0) / resolution;
    let radius = inscribed + CELL_TOLERANCE;
    let (masks, (width, height)) = (masks::read(frame, options, reading)?, frame.size());
    let kept_out = (masks.as_ref())
        .map(|masks| BitRows::from_fn(width, height, |it| floor.get(it) && !masks.is_open(it)));
    let grid = match options.inflation {
        Some((cutoff, scaling)) => Inflation {
            masks: masks.unwrap_or_else(|| Grid::from_open_rows(map.select(|_| true))),
            obstacles: Grid::from_open_rows(map.select(|share| share != OCCUPIED)),
            floor: Grid::from_open_rows(floor),
            radius,
            inscribed,
            cutoff: (cutoff / resolution - CELL_TOLERANCE).ceil().max(0.0),
            scaling: scaling * resolution,
        }
        .into_grid()?,
        None => {
            if options.radius.is_some() {
                floor = clear_of_walls(&floor, radius);
            }
            match masks {
                Some(masks) => Grid::from_weights(width, height, |cell| {
                    if floor.get(cell) { masks.weight(cell) } else { 0.0 }
                })?,
                None => Grid::from_open_rows(floor),
            }
        }
    };
    Ok(MapFile { frame: Some(frame), kept_out, ..MapFile::plain(grid) })
}

fn validate(options: &Costmap) -> Result<()> {
    let is_sound = |number: f64| (0.0..f64::INFINITY).contains(&number);
    match (options.radius, options.inflation) {
        (Some(radius), _) if !is_sound(radius) => {
            Err(Error::invalid(format!("the radius is {radius}; give 0 metres or more")))
        }
        (_, Some((radius, scaling))) if !(is_sound(radius) && is_sound(scaling)) => {
            let advice = "give a radius in metres and a scaling factor, both 0 or more";
            Err(Error::of_option("inflation", format!("is {radius},{scaling}; {advice}")))
        }
        _ => Ok(()),
    }
}
