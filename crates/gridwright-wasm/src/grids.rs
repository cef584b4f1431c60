//! Making a grid, reading its cells, and changing them.

use gridwright::schema::{Point, Site, invalid};
use gridwright::{Heading, Pos, Result};
use serde::Serialize;

use crate::host::{self, take_cells};
use crate::objects::Objects;

#[derive(Serialize)]
struct Description {
    width: u32,
    height: u32,
    starts: Vec<Point>,
    goals: Vec<Point>,
    frame: Option<FrameNumbers>,
}

#[derive(Serialize)]
struct FrameNumbers {
    origin: [f64; 3],
    resolution: f64,
}

/// Gives what no change alters, and a handle.
pub fn keep(objects: &mut Objects, site: Site) -> Result<()> {
    let points = |cells: &[Pos]| cells.iter().map(|&cell| site.notation().point(cell)).collect();
    let ([starts, goals], grid) = (site.marks().map(points), site.grid());
    let frame = (site.frame)
        .map(|frame| FrameNumbers { origin: frame.origin(), resolution: frame.resolution() });
    site.warnings.iter().for_each(host::warn);
    host::give_json(&Description {
        width: grid.width(),
        height: grid.height(),
        starts,
        goals,
        frame,
    });
    objects.give(site);
    Ok(())
}

pub fn from_text(objects: &mut Objects) -> Result<()> {
    let options = host::take_options()?;
    keep(objects, Site::of_text(&host::take_text(), &options)?)
}

pub fn from_walls(objects: &mut Objects) -> Result<()> {
    let [width, height] = take_size()?;
    keep(objects, Site::of_walls(width, height, &host::take())?)
}

pub fn from_weights(objects: &mut Objects) -> Result<()> {
    let [width, height] = take_size()?;
    keep(objects, Site::of_weights(width, height, &host::take())?)
}

/// A side too long for `u32` stays too long for the library.
pub fn take_size() -> Result<[u32; 2]> {
    match host::take::<f64>()[..] {
        [width, height]
            if [width, height].iter().all(|side| *side >= 0.0 && side.fract() == 0.0) =>
        {
            Ok([width as u32, height as u32])
        }
        _ => Err(invalid("the width and the height must be whole numbers, 1 or more")),
    }
}

pub fn weights_at(site: &mut Site) -> Result<()> {
    let cells = take_cells(site, "the cell")?;
    host::give(&Vec::from_iter(cells.into_iter().map(|cell| site.grid().weight(cell))));
    Ok(())
}

pub fn weights(site: &mut Site) -> Result<()> {
    host::give(&Vec::from_iter(site.cells().map(|cell| site.grid().weight(cell))));
    Ok(())
}

/// 0 is no arrow, and 1 to 8 go clockwise from north.
pub fn arrows(site: &mut Site) -> Result<()> {
    let code = |cell| site.grid().arrow(cell).map_or(0, |arrow| arrow as u8 + 1);
    host::give(&Vec::from_iter(site.cells().map(code)));
    Ok(())
}

pub fn open(site: &mut Site) -> Result<()> {
    site.open_cells(&take_cells(site, "the cell")?)
}

pub fn set_weights(site: &mut Site) -> Result<()> {
    site.set_weights(&take_cells(site, "the cell")?, &host::take())
}

pub fn set_arrow(site: &mut Site) -> Result<()> {
    site.set_arrows(&take_cells(site, "the cell")?, &[Some(host::take_text().parse()?)])
}

pub fn clear_arrow(site: &mut Site) -> Result<()> {
    site.set_arrows(&take_cells(site, "the cell")?, &[None])
}

pub fn set_move(site: &mut Site) -> Result<()> {
    let cells = take_cells(site, "the cell")?;
    site.set_move(&cells, host::take_text().parse::<Heading>()?, &host::take())
}

pub fn add_link(site: &mut Site) -> Result<()> {
    let [from, to] = take_link(site)?;
    site.add_link(from, to, host::take()[0])
}

pub fn remove_link(site: &mut Site) -> Result<()> {
    let [from, to] = take_link(site)?;
    site.remove_link(from, to).map(|was_there| host::give_json(&was_there))
}

fn take_link(site: &Site) -> Result<[Pos; 2]> {
    Ok([take_cells(site, "the link's start")?[0], take_cells(site, "the link's end")?[0]])
}
