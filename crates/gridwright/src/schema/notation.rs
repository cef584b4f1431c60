//! How positions and costs are written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::values::pair;
use crate::formats::Frame;
use crate::{Error, Grid, Pos, Result};

/// Swapped axes are the usual cause of a bad cell in this notation.
pub(super) const ROW_FIRST: &str = "; a cell is (row, column)";

/// A cost or a coordinate. In JSON it is exact, and has no fraction if it is whole. For people it
/// prints to four decimals, or to five significant digits if it is below 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if whole.abs() < 1e18 && whole as i64 as f64 == whole => {
                serializer.serialize_i64(whole as i64)
            }
            other => serializer.serialize_f64(other),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.fract() == 0.0 {
            return fmt::Display::fmt(&self.0, f);
        }
        let leading_zeros = (-self.0.abs().log10()).ceil().max(0.0) as usize;
        let digits = format!("{:.*}", 4 + leading_zeros, self.0);
        f.pad(digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A position in some [`Notation`]. It parses as `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point(pub Number, pub Number);

impl From<(f64, f64)> for Point {
    fn from((first, second): (f64, f64)) -> Self {
        Self(Number(first), Number(second))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        pair(text).map(Self::from).ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a position; write X,Y, such as 3,0"))
        })
    }
}

/// What the two numbers of a position are.
#[derive(Clone, Copy, Debug, Default)]
pub enum Notation {
    /// The column, then the row.
    #[default]
    ColumnRow,
    /// The row, then the column, as arrays are indexed.
    RowColumn,
    /// Metres in a frame. A cell is written as its centre.
    Metres(Frame),
}

impl Notation {
    /// The position of a cell.
    pub fn point(&self, cell: Pos) -> Point {
        Point::from(match self {
            Self::ColumnRow => (cell.x.into(), cell.y.into()),
            Self::RowColumn => (cell.y.into(), cell.x.into()),
            Self::Metres(frame) => frame.centre(cell),
        })
    }

    /// The cell of `grid` at a position. An error calls it `what`.
    pub(super) fn cell(&self, grid: &Grid, what: &str, point: Point) -> Result<Pos> {
        let (x, y) = match (self, point.0.0, point.1.0) {
            (Self::Metres(frame), x, y) => {
                return frame.cell((x, y)).map_err(|error| error.within(what));
            }
            (Self::ColumnRow, x, y) | (Self::RowColumn, y, x) => (x, y),
        };
        let cell = Pos::new(x as u32, y as u32);
        if grid.contains(cell) && (x, y) == (cell.x.into(), cell.y.into()) {
            return Ok(cell);
        }
        let (width, height) = (grid.width(), grid.height());
        let fault = match self {
            Self::RowColumn => {
                format!("off the grid, whose shape is ({height}, {width}){ROW_FIRST}")
            }
            _ if x.fract() != 0.0 || y.fract() != 0.0 => "not a column and a row".into(),
            _ => format!("off the map, which is {width} wide and {height} high"),
        };
        Err(Error::invalid(format!("{what} {} is {fault}", self.write(point))))
    }

    /// Puts the cells of one of the library's sentences into this notation. There a cell is a word
    /// of the form `X,Y`, and a user's own text is in double quotes.
    pub(super) fn reword(&self, sentence: &str) -> String {
        let mut is_quoted = false;
        let reword = |word: &str| {
            let bare = word.trim_end_matches([',', ';', ':']);
            is_quoted ^= word.replace(r"\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
            match bare.parse() {
                Ok(cell) if !is_quoted => self.write(self.point(cell)) + &word[bare.len()..],
                _ => word.to_owned(),
            }
        };
        Vec::from_iter(sentence.split(' ').map(reword)).join(" ")
    }

    /// The frame, if positions are in metres.
    pub fn frame(&self) -> Option<Frame> {
        if let Self::Metres(frame) = self { Some(*frame) } else { None }
    }

    /// A length of so many cells, in this notation's unit. Metres are rounded as a frame's are.
    pub fn length(&self, cells: f64) -> Number {
        Number(self.frame().map_or(cells, |frame| (cells * frame.resolution() * 1e9).round() / 1e9))
    }

    /// A position as its user would write it.
    pub fn write(&self, Point(Number(first), Number(second)): Point) -> String {
        match self {
            Self::RowColumn => format!("({first}, {second})"),
            Self::ColumnRow | Self::Metres(_) => format!("{first},{second}"),
        }
    }
}

/// Cells that serialize as a list of positions, without a copy of them.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    pub cells: &'a [Pos],
    pub notation: &'a Notation,
}

impl Serialize for Points<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.iter().map(|&cell| self.notation.point(cell)))
    }
}
