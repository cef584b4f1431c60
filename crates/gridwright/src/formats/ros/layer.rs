//! A map or a mask as Nav2's map server publishes it: an occupancy for each cell, and a frame.

use std::path::Path;

use super::description::Description;
use crate::formats::Frame;
use crate::formats::cells::pack_row;
use crate::formats::costmap::Costmap;
use crate::formats::file::Reading;
use crate::formats::image::{ByteRows, read_pixels};
use crate::formats::text::exact_or_tidied;
use crate::grid::BitRows;
use crate::{Pos, Result};

pub(super) struct Layer {
    pub(super) description: Description,
    pub(super) frame: Frame,
    /// In per cent, or `UNKNOWN`.
    occupancy: ByteRows,
}

impl Layer {
    /// Reads what `text`, the content of `path`, describes.
    pub(super) fn read(
        text: &str,
        path: &Path,
        options: &Costmap,
        reading: &Reading,
    ) -> Result<Self> {
        // The image is part of the attempt, since pasting may have changed its name alone.
        exact_or_tidied(text, |text| {
            let description = Description::parse(text)?;
            let image = path.parent().unwrap_or(path).join(&description.image);
            let of_pixel = |pixel| description.occupancy(pixel, options.nav2.unwrap_or_default());
            let occupancy: ByteRows = read_pixels(&reading.read_linked(&image)?, of_pixel)
                .map_err(|error| error.in_file(image.display()))?;
            let origin = description.origin.map(|number| number.0);
            let frame = Frame::of_size(occupancy.size(), origin, description.resolution.0)?;
            Ok(Self { description, frame, occupancy })
        })
    }

    /// The cells whose occupancy is accepted.
    pub(super) fn select(&self, accept: impl Fn(u8) -> bool) -> BitRows {
        let (width, height) = self.occupancy.size();
        let mut selected = BitRows::new(width, height);
        (0..height).for_each(|y| pack_row(self.occupancy.row(y), selected.row_mut(y), &accept));
        selected
    }

    /// The occupancy at the centre of each cell of another frame, or `None` off this layer.
    pub(super) fn seen_from(&self, other: Frame) -> impl Fn(Pos) -> Option<u8> {
        let ((width, height), centre) = (other.size(), |x, y| other.centre(Pos::new(x, y)));
        let columns: Vec<_> = (0..width).map(|x| self.frame.column(centre(x, 0).0)).collect();
        let rows: Vec<_> = (0..height).map(|y| self.frame.row(centre(0, y).1)).collect();
        move |Pos { x, y }| {
            Some(self.occupancy.row(rows[y as usize]?)[columns[x as usize]? as usize])
        }
    }
}
