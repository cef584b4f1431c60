//! Turning a byte per cell into a bit per cell, 64 at a time.

use crate::Error;
use crate::wording::counted;

/// Sets a bit of `words` for each of `cells` that `is_open` accepts.
///
/// The test compiles to vector comparisons, and one multiplication gathers eight results.
#[inline]
pub(super) fn pack_row(cells: &[u8], words: &mut [u64], is_open: impl Fn(u8) -> bool) {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
        let mut flags = [0; 64];
        for (flag, &cell) in flags.iter_mut().zip(cells) {
            *flag = u8::from(is_open(cell));
        }
        let eights = flags.as_chunks::<8>().0.iter().rev();
        *word = eights.fold(0, |word, &eight| {
            word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        });
    }
}

/// The index of the first of `cells` that `matches`, quickly when there is none.
#[inline]
pub(super) fn find_rare(cells: &[u8], matches: impl Fn(u8) -> bool) -> Option<usize> {
    // Without an early exit the loop runs in vectors.
    let found = cells.iter().fold(0, |found, &cell| found | u8::from(matches(cell)));
    if found == 0 { None } else { cells.iter().position(|&cell| matches(cell)) }
}

pub(super) fn unequal_row(length: usize, width: usize) -> Error {
    let cells = counted(length, "cell");
    Error::invalid(format!(
        "this row has {cells} but the first has {width}; all rows must be equally long"
    ))
}
