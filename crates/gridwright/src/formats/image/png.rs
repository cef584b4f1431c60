//! PNG of every colour type and depth, interlaced or not.
//!
//! Rows are judged as they are unpacked. The `image` crate would hold them all, which is 2 GiB at
//! the limit of a map from a file of 2 MB, and it gives no way to check the palette.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::{Pixel, Plane, values};
use crate::grid::checked_area;
use crate::{Error, Pos, Result};

/// The first column, first row, column step and row step of each pass over an interlaced image.
const INTERLACED: [[u32; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];
const PLAIN: [[u32; 4]; 1] = [[0, 0, 1, 1]];

pub(super) fn read<P: Plane>(bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    let passes = if header.interlaced { &INTERLACED[..] } else { &PLAIN };
    checked_area(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    // The decoder panics on such a palette.
    if reader.info().palette.as_ref().is_some_and(|rgb| rgb.len() % 3 != 0 || rgb.len() > 3 * 256) {
        return Err(damaged("its palette is not up to 256 colours"));
    }
    let channels = reader.output_color_type().0.samples();

    let mut plane = P::new(width, height);
    for &[left, top, across, down] in passes.iter().filter(|pass| pass[0] < width) {
        for y in (top..height).step_by(down as usize) {
            let row = reader.next_row().map_err(damaged)?;
            let row = row.ok_or_else(|| Error::invalid("the PNG image ends early"))?.data();
            let values = values(row, channels, &value);
            if across == 1 {
                plane.put_row(y, &values);
            } else {
                for (x, byte) in (left..width).step_by(across as usize).zip(values) {
                    plane.put(Pos::new(x, y), byte);
                }
            }
        }
    }
    Ok(plane)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the PNG image is damaged: {cause}"))
}
