//! NumPy's `.npy` files: a Python dictionary that describes the array, then its bytes.

use super::Meaning;
use crate::formats::text::quoted;
use crate::grid::checked_area;
use crate::{Error, Grid, Pos, Result};

pub(in crate::formats) const MAGIC: &[u8] = b"\x93NUMPY";

/// Reads an array of shape (height, width) as a map.
pub(in crate::formats) fn read_npy(bytes: &[u8], meaning: Meaning) -> Result<Grid> {
    let file = File::read(bytes)?;
    let [height, width] = file.shape[..] else {
        return Err(file.misshapen("a map has two axes, (height, width)"));
    };
    checked_area(width, height)?;
    let (width, height) = (width as u32, height as u32);
    let (mut array, mut refusal) = (Array::new(&file, 1, width, height)?, None);
    let mut value = |pos: Pos| {
        if refusal.is_some() {
            return 0.0;
        }
        meaning.check(array.next(0, pos)).unwrap_or_else(|error| {
            refusal = Some(error.within(format_args!("at the cell {pos}")));
            0.0
        })
    };
    let grid = match meaning {
        Meaning::Weights => Grid::from_weights(width, height, value),
        _ => Grid::from_walls(width, height, |pos| value(pos) != 0.0),
    };
    refusal.map_or(grid, Err)
}

/// Reads an array of shape (4 or 8, height, width) as the factors of the grid's moves.
pub(in crate::formats) fn read_moves(bytes: &[u8], grid: &mut Grid) -> Result<()> {
    let (file, width, height) = (File::read(bytes)?, grid.width(), grid.height());
    let layers = match file.shape[..] {
        [layers @ (4 | 8), ref sides @ ..] if sides == [height, width].map(u64::from) => {
            layers as usize
        }
        _ => {
            let (four, eight) =
                (format!("(4, {height}, {width})"), format!("(8, {height}, {width})"));
            let axes = "the moves need (directions, height, width)";
            let expected = format!("{axes}, which on this map is {four}, or {eight} with ");
            return Err(file.misshapen(&expected).option("diagonal"));
        }
    };
    let mut array = Array::new(&file, layers, width, height)?;
    grid.set_moves(layers == 8, |pos, direction| array.next(direction as usize * layers / 8, pos))
}

struct File<'a> {
    header: &'a str,
    shape: Vec<u64>,
    data: &'a [u8],
}

impl<'a> File<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let (header, data) = split_header(bytes).ok_or_else(damaged)?;
        let tuple = entry(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let sides = tuple.ok_or_else(damaged)?.0.split(',').map(str::trim);
        // Python 2 wrote long integers with an `L`.
        let length = |side: &str| side.trim_end_matches('L').parse().map_err(|_| damaged());
        let shape = sides.filter(|side| !side.is_empty()).map(length).collect::<Result<_>>()?;
        Ok(Self { header, shape, data })
    }

    fn written_shape(&self) -> String {
        format!("({})", self.shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
    }

    fn misshapen(&self, expected: &str) -> Error {
        let shape = quoted(&self.written_shape());
        Error::invalid(format!("the array has the shape {shape}; {expected}"))
    }
}

/// Layers of numbers, decoded a row at a time, so that the type is not asked for at each cell.
struct Array<'a> {
    data: &'a [u8],
    big_endian: bool,
    /// How many numbers apart layers, rows and columns lie.
    strides: [usize; 3],
    /// Fills `row`, from the number of this index on.
    load: fn(&mut Self, usize),
    row: Vec<f64>,
}

impl<'a> Array<'a> {
    fn new(file: &File<'a>, layers: usize, width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        let dtype = entry(file.header, "descr")?.split(['\'', '"']).nth(1).ok_or_else(damaged)?;
        let by_columns = entry(file.header, "fortran_order")?.starts_with("True");
        let kind = dtype.trim_start_matches(['<', '>', '|', '=']);
        let load: fn(&mut Self, usize) = match kind {
            // Pillow's true is 255.
            "b1" => |array, at| array.fill(at, |[byte]| (byte != 0).into()),
            "u1" => |array, at| array.fill(at, |[byte]| byte.into()),
            "u2" => |array, at| array.fill(at, |bytes| u16::from_le_bytes(bytes).into()),
            "u4" => |array, at| array.fill(at, |bytes| u32::from_le_bytes(bytes).into()),
            "u8" => |array, at| array.fill(at, |bytes| u64::from_le_bytes(bytes) as f64),
            "i1" => |array, at| array.fill(at, |bytes| i8::from_le_bytes(bytes).into()),
            "i2" => |array, at| array.fill(at, |bytes| i16::from_le_bytes(bytes).into()),
            "i4" => |array, at| array.fill(at, |bytes| i32::from_le_bytes(bytes).into()),
            "i8" => |array, at| array.fill(at, |bytes| i64::from_le_bytes(bytes) as f64),
            "f2" => |array, at| array.fill(at, |bytes| half_float(u16::from_le_bytes(bytes))),
            "f4" => |array, at| array.fill(at, |bytes| f32::from_le_bytes(bytes).into()),
            "f8" => |array, at| array.fill(at, f64::from_le_bytes),
            _ => {
                return Err(Error::invalid(format!(
                    "the array holds {}; save it as booleans, integers or floats of up to 64 bits",
                    quoted(dtype)
                )));
            }
        };
        let length = file.shape.iter().product::<u64>() * u64::from(kind.as_bytes()[1] - b'0');
        if file.data.len() as u64 != length {
            return Err(Error::invalid(format!(
                "an array of shape {} takes {length} bytes, but {} follow the header",
                file.written_shape(),
                file.data.len()
            )));
        }
        Ok(Self {
            data: file.data,
            big_endian: dtype.starts_with('>'),
            strides: if by_columns {
                [1, layers, layers * height]
            } else {
                [height * width, width, 1]
            },
            load,
            row: vec![0.0; width],
        })
    }

    /// The cells of a row must be asked for in order.
    #[inline]
    fn next(&mut self, layer: usize, Pos { x, y }: Pos) -> f64 {
        if x == 0 {
            (self.load)(self, layer * self.strides[0] + y as usize * self.strides[1]);
        }
        self.row[x as usize]
    }

    /// `decode` takes a number's bytes, least significant first.
    fn fill<const SIZE: usize>(&mut self, first: usize, decode: impl Fn([u8; SIZE]) -> f64) {
        let numbers = self.data.as_chunks::<SIZE>().0[first..].iter().step_by(self.strides[2]);
        for (slot, mut bytes) in self.row.iter_mut().zip(numbers.copied()) {
            if self.big_endian {
                bytes.reverse();
            }
            *slot = decode(bytes);
        }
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
