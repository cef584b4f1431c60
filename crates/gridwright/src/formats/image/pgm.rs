//! Netpbm's grey images: `P2` in decimal text and `P5` in bytes.
//!
//! The `image` crate misreads a header with CRLF or with a comment close behind a number, lets a
//! grey above the greatest pass, and rounds other ranges than 255 differently.

use super::{Pixel, Plane};
use crate::grid::checked_area;
use crate::{Error, Result};

struct Header {
    width: u32,
    height: u32,
    white: u32,
}

/// Reads what follows `P2`.
pub(super) fn read_plain<P: Plane>(mut bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    let header = Header::read(&mut bytes)?;
    let plane = header.gather(|| take_number(&mut bytes), value)?;
    match take_number(&mut bytes) {
        Some(_) => Err(header.misfit("has more pixels than that")),
        None => Ok(plane),
    }
}

/// Reads what follows `P5`.
pub(super) fn read_raw<P: Plane>(mut bytes: &[u8], value: impl Fn(Pixel) -> u8) -> Result<P> {
    let header = Header::read(&mut bytes)?;
    let sample_size = if header.white > 255 { 2 } else { 1 };
    let length = header.width as usize * header.height as usize * sample_size;
    // One byte ends the header, since the next may be a dark pixel. Windows programs write two.
    let samples = match bytes {
        [b'\r', b'\n', rest @ ..] if rest.len() == length => rest,
        _ => bytes.get(1..=length).ok_or_else(|| header.misfit("ends early"))?,
    };
    if sample_size == 2 {
        let mut samples = samples.as_chunks::<2>().0.iter();
        header.gather(|| samples.next().map(|&pair| u16::from_be_bytes(pair).into()), value)
    } else {
        let mut samples = samples.iter();
        header.gather(|| samples.next().map(|&sample| sample.into()), value)
    }
}

impl Header {
    fn read(bytes: &mut &[u8]) -> Result<Self> {
        match [(); 3].map(|()| take_number(bytes)) {
            [Some(width), Some(height), Some(white @ 1..=65535)] => {
                checked_area(width, height)?;
                Ok(Self { width: width as u32, height: height as u32, white: white as u32 })
            }
            _ => Err(Error::invalid(
                "a PGM image starts with its width, its height and a greatest grey of 1 to 65535",
            )),
        }
    }

    fn gather<P: Plane>(
        &self,
        mut next_sample: impl FnMut() -> Option<u64>,
        value: impl Fn(Pixel) -> u8,
    ) -> Result<P> {
        let white = self.white;
        let pixel = |sample| Pixel::of(&[((sample * 255 + white / 2) / white) as u8]);
        let values: Vec<u8> = (0..=white).map(pixel).map(value).collect();
        let mut plane = P::new(self.width, self.height);
        let mut row = vec![0; self.width as usize];
        for y in 0..self.height {
            for (x, slot) in row.iter_mut().enumerate() {
                let value =
                    next_sample().and_then(|sample| values.get(usize::try_from(sample).ok()?));
                *slot = *value.ok_or_else(|| {
                    self.misfit(&format!("has no grey from 0 to {white} for the pixel {x},{y}"))
                })?;
            }
            plane.put_row(y, &row);
        }
        Ok(plane)
    }

    fn misfit(&self, how: &str) -> Error {
        Error::invalid(format!("the PGM image is {} × {}, but {how}", self.width, self.height))
    }
}

/// Passes spaces and comments, then a decimal number.
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    *bytes = bytes.trim_ascii_start();
    while bytes.first() == Some(&b'#') {
        let comment = bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        *bytes = bytes[comment..].trim_ascii_start();
    }
    let digits;
    (digits, *bytes) = bytes.split_at(bytes.iter().take_while(|b| b.is_ascii_digit()).count());
    std::str::from_utf8(digits).ok()?.parse().ok()
}
