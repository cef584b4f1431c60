//! Images as maps.

mod pgm;
mod plane;
mod png;
mod whole;

#[cfg(feature = "ros")]
pub(super) use plane::ByteRows;
use plane::Plane;

use crate::{Error, Grid, Result};

#[derive(Clone, Copy)]
pub(super) struct Pixel {
    /// Red, green and blue.
    pub(super) colour: [u8; 3],
    /// From 0 for clear to 255 for opaque, if the image has such a channel.
    pub(super) alpha: Option<u8>,
}

impl Pixel {
    #[inline]
    fn of(samples: &[u8]) -> Self {
        match *samples {
            [red, green, blue, ..] => {
                Self { colour: [red, green, blue], alpha: samples.get(3).copied() }
            }
            _ => Self { colour: [samples[0]; 3], alpha: samples.get(1).copied() },
        }
    }

    /// From 0 for black to 255 for white, by Rec. 601, which Nav2's image library also uses.
    pub(super) fn brightness(self) -> u8 {
        let [red, green, blue] = self.colour.map(u32::from);
        ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }

    pub(super) fn opacity(self) -> u8 {
        self.alpha.unwrap_or(255)
    }
}

/// Pixels darker than half, when laid on white, are walls.
pub(super) fn read_walls(bytes: &[u8]) -> Result<Grid> {
    let darkness = |pixel: Pixel| u32::from(255 - pixel.brightness()) * u32::from(pixel.opacity());
    read_pixels(bytes, |pixel| (2 * darkness(pixel) <= 255 * 255).into()).map(Grid::from_open_rows)
}

/// The `value` of each pixel.
pub(super) fn read_pixels<P: Plane>(bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    // Nearly all pixels of a map are opaque and grey.
    let [plain, opaque]: [[u8; 256]; 2] = [None, Some(255)]
        .map(|alpha| std::array::from_fn(|grey| value(Pixel { colour: [grey as u8; 3], alpha })));
    let value = |pixel: Pixel| match (pixel.colour, pixel.alpha) {
        ([grey, ..], None) if pixel.colour == [grey; 3] => plain[usize::from(grey)],
        ([grey, ..], Some(255)) if pixel.colour == [grey; 3] => opaque[usize::from(grey)],
        _ => value(pixel),
    };
    match bytes.trim_ascii_start() {
        [0x89, b'P', b'N', b'G', ..] => png::read(bytes, value),
        [b'P', b'2', rest @ ..] => pgm::read_plain(rest, value),
        [b'P', b'5', rest @ ..] => pgm::read_raw(rest, value),
        netpbm @ [b'P', b'1'..=b'7', ..] => whole::read_netpbm(netpbm, value),
        [b'B', b'M', ..] => whole::read_bmp(bytes, value),
        _ => Err(Error::invalid("this is not a PNG, BMP or Netpbm image; save it as one of those")),
    }
}

/// The `value` of each pixel of `row`.
fn values(row: &[u8], channels: usize, value: impl Fn(Pixel) -> u8) -> Vec<u8> {
    row.chunks_exact(channels).map(|samples| value(Pixel::of(samples))).collect()
}
