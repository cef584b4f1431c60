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
    let map =
        Layer::read(text, path, reading, |occupancy| occupancy.is_some_and(|o| o < OCCUPIED))?;
    let mut grid = map.grid;
    if let Some(radius) = radius {
        let cells = radius / map.frame.resolution() + CELL_TOLERANCE;
        grid = Grid::from_open_rows(inflate::clear_of_walls(grid.open_rows(), cells));
    }
    if let Some(path) = keepout {
        let mask = read_mask(path, reading).map_err(|error| error.in_file(path.display()))?;
        grid = keep_out(&grid, &map.frame, &mask)?;
    }
    Ok(MapFile { frame: Some(map.frame), ..MapFile::plain(grid) })
}

/// A map or a mask.
struct Layer {
    grid: Grid,
    frame: Frame,
}

impl Layer {
    fn read(
        text: &str,
        path: &Path,
        reading: &Reading,
        is_open: impl Fn(Option<u8>) -> bool,
    ) -> Result<Self> {
        // The image is part of the attempt, since pasting may have changed its name alone.
        exact_or_tidied(text, |text| {
            let description = Description::parse(text)?;
            let image = path.parent().unwrap_or(path).join(&description.image);
            let is_open = |pixel| is_open(description.occupancy(pixel));
            let open = select_pixels(&reading.read_linked(&image)?, is_open);
            let grid = Grid::from_open_rows(open.map_err(|error| error.in_file(image.display()))?);
            let origin = description.origin.map(|number| number.0);
            Ok(Self { frame: Frame::new(&grid, origin, description.resolution.0)?, grid })
        })
    }
}

/// Only a fully occupied cell of a mask forbids; an unknown one says nothing.
fn read_mask(path: &Path, reading: &Reading) -> Result<Layer> {
    Layer::read(&decode(&reading.read_given(path)?)?, path, reading, |occupancy| {
        occupancy != Some(OCCUPIED)
    })
}

/// A mask has a size, resolution and origin of its own: each cell's centre is looked up in it.
fn keep_out(grid: &Grid, frame: &Frame, mask: &Layer) -> Result<Grid> {
    let columns: Vec<_> =
        (0..grid.width()).map(|x| mask.frame.column(frame.centre(Pos::new(x, 0)).0)).collect();
    let rows: Vec<_> =
        (0..grid.height()).map(|y| mask.frame.row(frame.centre(Pos::new(0, y)).1)).collect();
    Grid::from_walls(grid.width(), grid.height(), |pos| {
        let in_mask = columns[pos.x as usize].zip(rows[pos.y as usize]);
        !grid.is_open(pos) || in_mask.is_some_and(|cell| !mask.grid.is_open(cell.into()))
    })
}
