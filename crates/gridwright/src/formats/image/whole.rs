//! The kinds that the `image` crate unpacks in one piece: BMP, PBM, PPM and PAM.

use std::fmt::Display;
use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::{bmp::BmpDecoder, pnm::PnmDecoder};

use super::{Pixel, flags};
use crate::formats::cells::pack_row;
use crate::grid::{BitRows, checked_area};
use crate::{Error, Result};

pub(super) fn read_bmp(bytes: &[u8], select: impl Fn(Pixel) -> bool) -> Result<BitRows> {
    read(BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?, select)
}

pub(super) fn read_netpbm(mut bytes: &[u8], select: impl Fn(Pixel) -> bool) -> Result<BitRows> {
    // No kind packs more than eight pixels into a byte.
    let most_unpacked = 8 * bytes.len() as u64;
    let decoder = PnmDecoder::new(&mut bytes).map_err(damaged)?;
    if decoder.total_bytes() > most_unpacked {
        return Err(damaged("it ends early"));
    }
    let selected = read(decoder, select)?;
    // Bytes left over mean that the pixels were taken from the wrong place.
    match bytes.trim_ascii() {
        [] => Ok(selected),
        _ => Err(damaged("it is longer than its header says")),
    }
}

fn read(decoder: impl ImageDecoder, select: impl Fn(Pixel) -> bool) -> Result<BitRows> {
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
    let mut selected = BitRows::new(width, height);
    for (y, row) in (0..).zip(samples.chunks_exact(width as usize * channels)) {
        pack_row(&flags(row, channels, &select), selected.row_mut(y), |flag| flag == 1);
    }
    Ok(selected)
}

fn damaged(cause: impl Display) -> Error {
    // The decoder quotes parts of a header as they are.
    Error::invalid(format!("the image cannot be read: {cause}").replace(char::is_control, " "))
}
