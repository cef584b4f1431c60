//! Images as maps.

mod pgm;
mod png;
mod whole;

use crate::grid::BitRows;
use crate::{Error, Grid, Result};

#[derive(Clone, Copy)]
pub(super) struct Pixel {
    /// From 0 for black to 255 for white.
    pub(super) grey: u8,
    /// From 0 for clear to 255 for opaque.
    pub(super) alpha: u8,
}

/// Pixels darker than half, when laid on white, are walls.
pub(super) fn read_walls(bytes: &[u8]) -> Result<Grid> {
    let darkness = |Pixel { grey, alpha }| u32::from(255 - grey) * u32::from(alpha);
    Ok(Grid::from_open_rows(select_pixels(bytes, |pixel| 2 * darkness(pixel) <= 255 * 255)?))
}

/// A bit per pixel, set where `select` accepts it.
pub(super) fn select_pixels(bytes: &[u8], select: impl Fn(Pixel) -> bool) -> Result<BitRows> {
    let opaque: [bool; 256] =
        std::array::from_fn(|grey| select(Pixel { grey: grey as u8, alpha: 255 }));
    let select = |pixel: Pixel| {
        if pixel.alpha == 255 { opaque[usize::from(pixel.grey)] } else { select(pixel) }
    };
    match bytes.trim_ascii_start() {
        [0x89, b'P', b'N', b'G', ..] => png::read(bytes, select),
        [b'P', b'2', rest @ ..] => pgm::read_plain(rest, select),
        [b'P', b'5', rest @ ..] => pgm::read_raw(rest, select),
        netpbm @ [b'P', b'1'..=b'7', ..] => whole::read_netpbm(netpbm, select),
        [b'B', b'M', ..] => whole::read_bmp(bytes, select),
        _ => Err(Error::invalid("this is not a PNG, BMP or Netpbm image; save it as one of those")),
    }
}

/// A byte per pixel of `row`, which is 1 where `select` accepts it.
fn flags(row: &[u8], channels: usize, select: impl Fn(Pixel) -> bool) -> Vec<u8> {
    row.chunks_exact(channels).map(|pixel| select(shade(pixel)).into()).collect()
}

#[inline]
fn shade(samples: &[u8]) -> Pixel {
    let grey = match *samples {
        // The brightness of Rec. 601, which Nav2's image library also uses.
        [red, green, blue, ..] => {
            let sum = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
            ((sum + 500) / 1000) as u8
        }
        _ => samples[0],
    };
    let alpha = match *samples {
        [_, alpha] | [_, _, _, alpha] => alpha,
        _ => 255,
    };
    Pixel { grey, alpha }
}
