//! NumPy's `.npy` files: a Python dictionary that describes the array, then its bytes.

use super::Meaning;
use crate::formats::text::quoted;
use crate::grid::checked_area;
use crate::{Error, Grid, Pos, Result};

pub(in crate::formats) const MAGIC: &[u8] = b"\x93NUMPY";

struct Array<'a> {
    width: u32,
    height: u32,
    by_columns: bool,
    big_endian: bool,
    data: &'a [u8],
}

pub(in crate::formats) fn read_npy(bytes: &[u8], meaning: Meaning) -> Result<Grid> {
    let (header, data) = split_header(bytes).ok_or_else(damaged)?;
    let (height, width) = shape(header)?;
    checked_area(width, height)?;
    let dtype = entry(header, "descr")?.split(['\'', '"']).nth(1).ok_or_else(damaged)?;
    let array = Array {
        width: width as u32,
        height: height as u32,
        by_columns: entry(header, "fortran_order")?.starts_with("True"),
        big_endian: dtype.starts_with('>'),
        data,
    };
    match dtype.trim_start_matches(['<', '>', '|', '=']) {
        // Pillow's true is 255.
        "b1" => array.grid(meaning, |[byte]| (byte != 0).into()),
        "u1" => array.grid(meaning, |[byte]| byte.into()),
        "u2" => array.grid(meaning, |bytes| u16::from_le_bytes(bytes).into()),
        "u4" => array.grid(meaning, |bytes| u32::from_le_bytes(bytes).into()),
        "u8" => array.grid(meaning, |bytes| u64::from_le_bytes(bytes) as f64),
        "i1" => array.grid(meaning, |bytes| i8::from_le_bytes(bytes).into()),
        "i2" => array.grid(meaning, |bytes| i16::from_le_bytes(bytes).into()),
        "i4" => array.grid(meaning, |bytes| i32::from_le_bytes(bytes).into()),
        "i8" => array.grid(meaning, |bytes| i64::from_le_bytes(bytes) as f64),
        "f2" => array.grid(meaning, |bytes| half_float(u16::from_le_bytes(bytes))),
        "f4" => array.grid(meaning, |bytes| f32::from_le_bytes(bytes).into()),
        "f8" => array.grid(meaning, f64::from_le_bytes),
        _ => Err(Error::invalid(format!(
            "the array holds {}; save it as booleans, integers or floats of up to 64 bits",
            quoted(dtype)
        ))),
    }
}

impl Array<'_> {
    /// `decode` takes a cell's bytes, least significant first.
    fn grid<const SIZE: usize>(
        &self,
        meaning: Meaning,
        decode: impl Fn([u8; SIZE]) -> f64,
    ) -> Result<Grid> {
        let (width, height) = (self.width as usize, self.height as usize);
        let (cells, spare) = self.data.as_chunks::<SIZE>();
        if cells.len() != width * height || !spare.is_empty() {
            return Err(Error::invalid(format!(
                "an array of shape ({height}, {width}) takes {} bytes, but {} follow the header",
                (width * height) as u64 * SIZE as u64,
                self.data.len()
            )));
        }
        let (across, down) = if self.by_columns { (height, 1) } else { (1, width) };
        let mut refusal = None;
        let mut value = |pos: Pos| {
            let mut bytes = cells[pos.x as usize * across + pos.y as usize * down];
            if self.big_endian {
                bytes.reverse();
            }
            if refusal.is_some() {
                return 0.0;
            }
            meaning.check(decode(bytes)).unwrap_or_else(|error| {
                refusal = Some(error.within(format_args!("at the cell {pos}")));
                0.0
            })
        };
        let grid = match meaning {
            Meaning::Weights => Grid::from_weights(self.width, self.height, value),
            _ => Grid::from_walls(self.width, self.height, |pos| value(pos) != 0.0),
        };
        refusal.map_or(grid, Err)
    }
}

fn damaged() -> Error {
    Error::invalid("this is not a whole .npy file; write it again with numpy.save")
}

fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((std::str::from_utf8(header).ok()?, data))
}

/// The header from the value of `key` on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
    value.map(|(_, value)| value.trim_start()).ok_or_else(damaged)
}

fn shape(header: &str) -> Result<(u64, u64)> {
    let tuple = entry(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let sides = tuple.ok_or_else(damaged)?.0;
    // Python 2 wrote long integers with an `L`.
    let mut numbers = sides.split_terminator(',').map(|side| side.trim().trim_end_matches('L'));
    match (numbers.next(), numbers.next(), numbers.find(|side| !side.is_empty())) {
        (Some(height), Some(width), None) => {
            height.parse().ok().zip(width.parse().ok()).ok_or_else(damaged)
        }
        _ => Err(Error::invalid(format!(
            "the array has the shape {}; a map has two axes, (height, width)",
            quoted(&format!("({sides})"))
        ))),
    }
}

fn half_float(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3FF) / 1024.0;
    let magnitude = match i32::from(bits >> 10 & 0x1F) {
        0 => fraction * 2f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1.0 + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
