//! The kinds that the `image` crate unpacks in one piece: BMP, PBM, PPM and PAM.

use std::fmt::Display;
use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::{bmp::BmpDecoder, pnm::PnmDecoder};

use super::{Pixel, Plane, values};
use crate::grid::checked_area;
use crate::{Error, Result};

pub(super) fn read_bmp<P: Plane>(bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    read(BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?, value)
}

pub(super) fn read_netpbm<P: Plane>(mut bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    // No kind packs more than eight pixels into a byte.
    let most_unpacked = 8 * bytes.len() as u64;
    let decoder = PnmDecoder::new(&mut bytes).map_err(damaged)?;
    if decoder.total_bytes() > most_unpacked {
        return Err(damaged("it ends early"));
    }
    let plane = read(decoder, value)?;
    // Bytes left over mean that the pixels were taken from the wrong place.
    match bytes.trim_ascii() {
        [] => Ok(plane),
        _ => Err(damaged("it is longer than its header says")),
    }
}

fn read<P: Plane>(decoder: impl ImageDecoder, value: impl Fn(Pixel) -> u8) -> Result<P> {
    let (width, height) = decoder.dimensions();
    checked_area(width.into(), height.into())?;
    let colour = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(damaged)?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        let narrow = |&pair| ((u32::from(u16::from_ne_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(narrow).collect();
    }
    let channels = usize::from(colour.channel_count());
    let mut plane = P::new(width, height);
    for (y, row) in (0..).zip(samples.chunks_exact(width as usize * channels)) {
        plane.put_row(y, &values(row, channels, &value));
    }
    Ok(plane)
}

fn damaged(cause: impl Display) -> Error {
    // The decoder quotes parts of a header as they are.
    Error::invalid(format!("the image cannot be read: {cause}").replace(char::is_control, " "))
}
