//! Long lists of positions as text. Through serde, a path takes longer to print than to find: see
//! `--paths` in the benchmark `batches`.

use std::io::Write;

use super::{Notation, Point, Site};
use crate::Pos;

/// The text of every position of one grid.
#[derive(Clone, Debug)]
pub(super) enum Labels {
    /// Up to five digits, with their punctuation.
    Short(Slots<8>),
    /// A frame keeps metres to 17 digits and 9 decimals.
    Long(Slots<32>),
}

impl Labels {
    /// Each position is its two numbers and a comma between them, with this around it.
    pub(super) fn new(site: &Site, around: [&str; 2]) -> Self {
        let long = || Slots::new(site, around).expect("a frame bounds its coordinates");
        Slots::new(site, around).map_or_else(|| Self::Long(long()), Self::Short)
    }

    pub(super) fn write(&self, out: &mut Vec<u8>, cells: &[Pos]) {
        match self {
            Self::Short(slots) => slots.write(out, cells),
            Self::Long(slots) => slots.write(out, cells),
        }
    }

    /// For a list that has more to say between its cells.
    pub(super) fn write_one(&self, out: &mut Vec<u8>, cell: Pos) {
        match self {
            Self::Short(slots) => slots.write_one(out, cell),
            Self::Long(slots) => slots.write_one(out, cell),
        }
    }
}

/// Half of a position for each column, and the other half for each row.
///
/// Each is text in a slot of fixed size, which copies in an instruction or two. The last byte of a
/// slot is the length of its text.
#[derive(Clone, Debug)]
pub(super) struct Slots<const SIZE: usize> {
    firsts: Vec<[u8; SIZE]>,
    seconds: Vec<[u8; SIZE]>,
    row_first: bool,
}

impl<const SIZE: usize> Slots<SIZE> {
    /// `None` if a text does not fit.
    fn new(site: &Site, [before, after]: [&str; 2]) -> Option<Self> {
        let (grid, notation) = (site.grid(), site.notation());
        let slot = |before: &str, number: f64, after: &str| {
            let mut slot = [0; SIZE];
            let mut rest = &mut slot[..SIZE - 1];
            write!(rest, "{before}{number}{after}").ok()?;
            slot[SIZE - 1] = (SIZE - 1 - rest.len()) as u8;
            Some(slot)
        };
        // The cell in column and row `index` has both numbers, whichever comes first.
        let point = |index| notation.point(Pos::new(index, index));
        let first = |Point(number, _)| slot(before, number.0, ",");
        let second = |Point(_, number)| slot("", number.0, after);
        let row_first = matches!(notation, Notation::RowColumn);
        let [firsts, seconds] = ordered([grid.width(), grid.height()], row_first);
        Some(Self {
            firsts: (0..firsts).map(point).map(first).collect::<Option<_>>()?,
            seconds: (0..seconds).map(point).map(second).collect::<Option<_>>()?,
            row_first,
        })
    }

    fn write(&self, out: &mut Vec<u8>, cells: &[Pos]) {
        let (firsts, seconds) = (&self.firsts[..], &self.seconds[..]);
        let (mut piece, mut length) = ([0; 4096], 0);
        for cell in cells {
            if length > piece.len() - 2 * SIZE {
                out.extend_from_slice(&piece[..std::mem::take(&mut length)]);
            }
            let [first, second] = ordered([cell.x, cell.y], self.row_first);
            for slot in [&firsts[first as usize], &seconds[second as usize]] {
                piece[length..][..SIZE].copy_from_slice(slot);
                // The remainder changes nothing, and spares the bounds checks.
                length += usize::from(slot[SIZE - 1]) % SIZE;
            }
        }
        out.extend_from_slice(&piece[..length]);
    }

    fn write_one(&self, out: &mut Vec<u8>, cell: Pos) {
        let [first, second] = ordered([cell.x, cell.y], self.row_first);
        for slot in [&self.firsts[first as usize], &self.seconds[second as usize]] {
            let end = out.len() + usize::from(slot[SIZE - 1]);
            out.extend_from_slice(slot);
            out.truncate(end);
        }
    }
}

#[inline]
fn ordered([x, y]: [u32; 2], row_first: bool) -> [u32; 2] {
    if row_first { [y, x] } else { [x, y] }
}
