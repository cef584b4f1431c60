//! Gathers rows of numbers into a grid, whatever form they were written in.

use crate::formats::cells::{find_rare, pack_row};
use crate::grid::{BitRows, checked_area};
use crate::{Error, Grid, Pos, Result};

/// What the numbers of a board stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::formats) enum Meaning {
    /// 0 is open and 1 is a wall, and the caller has no use for weights.
    WallsOnly,
    /// 0 is open and 1 is a wall, though the caller could have asked for weights.
    Walls,
    /// 0 is a wall, and any other number the weight of an open cell.
    Weights,
}

impl Meaning {
    #[inline]
    pub(super) fn check(self, value: f64) -> Result<f64> {
        let allowed = match self {
            Self::Weights => value >= 0.0 && value.is_finite(),
            _ => (value == 0.0) | (value == 1.0),
        };
        if allowed { Ok(value) } else { Err(self.refusal(value)) }
    }

    #[cold]
    fn refusal(self, value: f64) -> Error {
        let could_be_weight = value > 0.0 && value.is_finite();
        let value = if value.abs() < 1e16 { format!("{value}") } else { format!("{value:e}") };
        if self == Self::Weights {
            let advice = "write a finite number above 0, or 0 for a wall";
            return Error::invalid(format!("{value} is not a weight; {advice}"));
        }
        let error = Error::invalid(format!("{value} is neither 0 (open) nor 1 (a wall)"));
        if self == Self::Walls && could_be_weight {
            let advice = "; if the numbers are weights, with 0 for a wall, say so with ";
            return error.then(advice).option("weights");
        }
        error
    }
}

/// Errors come without a place, which the reader of the form adds.
pub(super) struct Board {
    meaning: Meaning,
    /// The cells up to the first that is no whole number below 256.
    small: Vec<u8>,
    /// The cells from there on.
    rest: Vec<f64>,
    width: usize,
    height: usize,
    in_row: usize,
}

impl Board {
    pub(super) fn new(meaning: Meaning) -> Self {
        Self { meaning, small: Vec::new(), rest: Vec::new(), width: 0, height: 0, in_row: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, value: f64) -> Result<()> {
        self.meaning.check(value)?;
        if self.rest.is_empty() && f64::from(value as u8) == value {
            self.small.push(value as u8);
        } else {
            self.rest.push(value);
        }
        self.in_row += 1;
        if self.in_row.is_multiple_of(1 << 16) {
            checked_area(self.in_row as u64, 1)?;
        }
        Ok(())
    }

    /// Takes the usual row without splitting it: single digits, all dressed alike, as in `0,1,1`
    /// or `0.0, 1.0, 1.0`.
    ///
    /// Takes nothing, and says so, if any of it needs a closer look.
    pub(super) fn push_digits(&mut self, row: &[u8], separator: &[u8]) -> bool {
        let Some(after_digit) = row.get(1..).filter(|_| self.rest.is_empty()) else { return false };
        let zeros = if separator.is_empty() { 0 } else { zero_fraction(after_digit) };
        let gap = &after_digit[zeros..];
        let padding = match gap.strip_prefix(separator) {
            Some([b' ', ..]) if !separator.is_empty() => 1,
            Some(_) => 0,
            None => return false,
        };
        let stride = 1 + zeros + separator.len() + padding;
        if !gap.len().is_multiple_of(stride) {
            return false;
        }
        let before = self.small.len();
        match stride {
            // A constant stride lets the loop run in vectors.
            1 => gather_digits(row, 1, &mut self.small),
            2 => gather_digits(row, 2, &mut self.small),
            4 => gather_digits(row, 4, &mut self.small),
            _ => gather_digits(row, stride, &mut self.small),
        }
        let digits = &self.small[before..];
        let greatest = if self.meaning == Meaning::Weights { 9 } else { 1 };
        // If only the digits differ from one cell to the next, every cell is dressed as the first.
        let plain = find_rare(digits, |digit| digit > greatest).is_none()
            && changes(digits, 1) == changes(row, stride);
        if plain {
            self.in_row += digits.len();
        } else {
            self.small.truncate(before);
        }
        plain
    }

    pub(super) fn end_row(&mut self) -> Result<()> {
        let length = std::mem::take(&mut self.in_row);
        self.height += 1;
        if self.height == 1 {
            self.width = length;
        }
        if length == 0 {
            return Err(Error::invalid("this row has no cells"));
        }
        if length != self.width {
            return Err(crate::formats::cells::unequal_row(length, self.width));
        }
        checked_area(self.width as u64, self.height as u64).map(drop)
    }

    pub(super) fn finish(self) -> Result<Grid> {
        if self.height == 0 {
            return Err(Error::invalid(
                "there are no numbers; expected rows such as [[0,0],[1,0]]",
            ));
        }
        let (width, height) = (self.width as u32, self.height as u32);
        if self.meaning == Meaning::Weights {
            return Grid::from_weights(width, height, |Pos { x, y }| {
                let index = y as usize * self.width + x as usize;
                let small = self.small.get(index).map(|&weight| weight.into());
                small.unwrap_or_else(|| self.rest[index - self.small.len()])
            });
        }
        let mut open = BitRows::new(width, height);
        for (y, row) in (0..).zip(self.small.chunks(self.width)) {
            pack_row(row, open.row_mut(y), |cell| cell == 0);
        }
        Ok(Grid::from_open_rows(open))
    }
}

/// The length of the `.0` or `.000e+00` that `bytes` starts with.
fn zero_fraction(bytes: &[u8]) -> usize {
    let [b'.', fraction @ ..] = bytes else { return 0 };
    let zeros = fraction.iter().take_while(|&&byte| byte == b'0').count();
    1 + zeros + if fraction[zeros..].starts_with(b"e+00") { 4 } else { 0 }
}

#[inline(always)]
fn gather_digits(row: &[u8], stride: usize, digits: &mut Vec<u8>) {
    let cells = row.chunks_exact(stride);
    let last = cells.remainder().first();
    digits.extend(cells.map(|cell| cell[0].wrapping_sub(b'0')));
    digits.extend(last.map(|byte| byte.wrapping_sub(b'0')));
}

/// How many bytes differ from the one `distance` before them.
fn changes(bytes: &[u8], distance: usize) -> usize {
    // Counts of a block fit in a byte, which keeps the vectors full.
    const BLOCK: usize = 128;
    let blocks = bytes.chunks(BLOCK).zip(bytes.get(distance..).unwrap_or_default().chunks(BLOCK));
    let count = |(earlier, later): (&[u8], &[u8])| {
        earlier.iter().zip(later).fold(0u8, |count, (a, b)| count.wrapping_add(u8::from(a != b)))
    };
    blocks.map(count).map(usize::from).sum()
}
