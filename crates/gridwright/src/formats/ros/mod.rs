//! ROS maps, as Nav2's map server and costmaps read them.

mod description;
mod inflate;

use std::path::Path;

use description::{Description, OCCUPIED};

use super::file::Reading;
use super::frame::CELL_TOLERANCE;
use super::image::select_pixels;
use super::text::{decode, exact_or_tidied};
use super::{Frame, MapFile};
use crate::{Error, Grid, Pos, Result};

/// Reads the map that `text`, the content of `path`, describes.
pub(super) fn read(
    text: &str,
    path: &Path,
    radius: Option<f64>,
    keepout: Option<&Path>,
    reading: &Reading,
) -> Result<MapFile> {
    if let Some(radius) = radius.filter(|radius| !(0.0..f64::INFINITY).contains(radius)) {
        return Err(Error::invalid(format!("the radius is {radius}; give 0 metres or more")));
    }
    // Nav2's static layer takes any known occupancy short of full for free space.
    let is_free = |occupancy: Option<u8>| occupancy.is_some_and(|share| share < OCCUPIED);
    let (mut grid, frame) = read_layer(text, path, reading, is_free)?;
    if let Some(radius) = radius {
        let cells = radius / frame.resolution() + CELL_TOLERANCE;
        grid = Grid::from_open_rows(inflate::clear_of_walls(grid.open_rows(), cells));
    }
    if let Some(path) = keepout {
        let masked = keep_out(&grid, frame, path, reading);
        grid = masked.map_err(|error| error.in_file(path.display()))?;
    }
    Ok(MapFile { frame: Some(frame), ..MapFile::plain(grid) })
}

/// Reads a map or a mask.
fn read_layer(
    text: &str,
    path: &Path,
    reading: &Reading,
    is_open: impl Fn(Option<u8>) -> bool,
) -> Result<(Grid, Frame)> {
    // The image is part of the attempt, since pasting may have changed its name alone.
    exact_or_tidied(text, |text| {
        let description = Description::parse(text)?;
        let image = path.parent().unwrap_or(path).join(&description.image);
        let is_open = |pixel| is_open(description.occupancy(pixel));
        let open = select_pixels(&reading.read_linked(&image)?, is_open);
        let grid = Grid::from_open_rows(open.map_err(|error| error.in_file(image.display()))?);
        let origin = description.origin.map(|number| number.0);
        Frame::new(&grid, origin, description.resolution.0).map(|frame| (grid, frame))
    })
}

/// The mask at `path` has a size, resolution and origin of its own: each cell's centre is looked up in it.
fn keep_out(grid: &Grid, frame: Frame, path: &Path, reading: &Reading) -> Result<Grid> {
    // Only a fully occupied cell of a mask forbids; an unknown one says nothing.
    let allows = |occupancy| occupancy != Some(OCCUPIED);
    let (mask, own) = read_layer(&decode(&reading.read_given(path)?)?, path, reading, allows)?;
    let centre = |x, y| frame.centre(Pos::new(x, y));
    let columns: Vec<_> = (0..grid.width()).map(|x| own.column(centre(x, 0).0)).collect();
    let rows: Vec<_> = (0..grid.height()).map(|y| own.row(centre(0, y).1)).collect();
    Grid::from_walls(grid.width(), grid.height(), |pos| {
        let in_mask = columns[pos.x as usize].zip(rows[pos.y as usize]);
        !grid.is_open(pos) || in_mask.is_some_and(|cell| !mask.is_open(cell.into()))
    })
}
