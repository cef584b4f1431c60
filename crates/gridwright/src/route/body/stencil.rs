//! Erosion of rows of bits, by way of a sparse table.
//!
//! A stencil is a union of overlapping *blocks*, whose sides are powers of two. Whether a block is open
//! follows from its two halves, and one such table serves every stencil. A stencil then costs one
//! shift and one AND for each block and each 64 cells.

use std::collections::BTreeMap;

use super::cover::Run;
use crate::grid::{BitRows, Region};
use crate::search::widely;

/// The columns and rows that are eroded together, so that their tables stay in the cache.
const PATCH: (u32, u32) = (1024, 128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Block {
    /// Of its top left cell.
    offset: (i32, i32),
    size: (u32, u32),
}

/// The cells that must be open, as offsets from the cell that is asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stencil {
    blocks: Vec<Block>,
    /// The greatest offset along either axis.
    reach: u32,
}

impl Stencil {
    pub(super) fn new(mut runs: Vec<Run>) -> Self {
        let reach = runs.iter().flat_map(|run| [run.y, run.first, run.last]).map(i32::unsigned_abs);
        let reach = reach.max().unwrap_or(0);
        runs.sort_unstable_by_key(|run| (run.first, run.last, run.y));
        let mut blocks = Vec::new();
        for rectangle in runs.chunk_by(|above, below| Run { y: above.y + 1, ..*above } == *below) {
            let Run { y: top, first, last } = rectangle[0];
            for (y, height) in powers_of_two(top, rectangle[rectangle.len() - 1].y) {
                let block = |(x, width)| Block { offset: (x, y), size: (width, height) };
                blocks.extend(powers_of_two(first, last).map(block));
            }
        }
        Self { blocks, reach }
    }
}

/// One or two stretches that cover `first..=last`, each as its start and its length.
fn powers_of_two(first: i32, last: i32) -> impl Iterator<Item = (i32, u32)> {
    let length = 1 << (last - first + 1).ilog2();
    let second = last + 1 - length as i32;
    [Some(first), (second != first).then_some(second)]
        .into_iter()
        .flatten()
        .map(move |start| (start, length))
}

/// How far from a cell the widest of `stencils` looks.
pub(super) fn reach(stencils: &[Stencil]) -> u32 {
    stencils.iter().map(|stencil| stencil.reach).max().unwrap_or(0)
}

/// Writes into each of `masks`, `within` a region, where all of its stencil is open.
pub(super) fn erode(open: &BitRows, stencils: &[Stencil], within: Region, masks: &mut [BitRows]) {
    let margin = reach(stencils);
    let (width, height) = (PATCH.0.max(4 * margin), PATCH.1.max(2 * margin));
    for top in (within.top..within.bottom).step_by(height as usize) {
        for left in (within.left..within.right).step_by(width as usize) {
            let (right, bottom) = (within.right.min(left + width), within.bottom.min(top + height));
            let mut patch = Patch::new(open, Region { left, top, right, bottom }, margin);
            for (stencil, mask) in stencils.iter().zip(&mut *masks) {
                patch.erode(stencil, mask);
            }
        }
    }
}

/// A region and a margin round it, with its rows end to end, so that any offset is one shift. What a
/// shift carries from one row into the next lands in the margin, where no answer depends on it.
struct Patch {
    region: Region,
    /// The words to the left of the region, and the rows above it.
    margin: (usize, usize),
    words_per_row: usize,
    /// For a size of block, whether the block with its top left at each cell is open.
    tables: BTreeMap<(u32, u32), Vec<u64>>,
}

impl Patch {
    fn new(open: &BitRows, region: Region, margin: u32) -> Self {
        let margin = (margin.div_ceil(64) as usize, margin as usize);
        let (first, end) = (region.left as usize / 64, region.right.div_ceil(64) as usize);
        let words_per_row = end - first + 2 * margin.0;
        // A spare row at each end lets whole rows be read at any offset.
        let margin = (margin.0, margin.1 + 1);
        let rows = (region.bottom - region.top) as usize + 2 * margin.1;
        let mut cells = vec![0; rows * words_per_row];
        for (row, words) in cells.chunks_exact_mut(words_per_row).enumerate() {
            let y = (region.top + row as u32).wrapping_sub(margin.1 as u32);
            if y < open.height() {
                let source = &open.row(y)[first.saturating_sub(margin.0)..];
                let words = &mut words[margin.0.saturating_sub(first)..];
                words.iter_mut().zip(source).for_each(|(word, source)| *word = *source);
            }
        }
        Self { region, margin, words_per_row, tables: BTreeMap::from([((1, 1), cells)]) }
    }

    fn table(&mut self, size: (u32, u32)) -> &[u64] {
        if !self.tables.contains_key(&size) {
            let (half, shift) = match size {
                (width, 1) => ((width / 2, 1), width as usize / 2),
                (width, height) => ((width, height / 2), height as usize / 2 * self.row_bits()),
            };
            let halves = self.table(half);
            let mut table = halves.to_vec();
            and_shifted(&mut table, halves, shift);
            self.tables.insert(size, table);
        }
        &self.tables[&size]
    }

    fn row_bits(&self) -> usize {
        self.words_per_row * 64
    }

    fn erode(&mut self, stencil: &Stencil, mask: &mut BitRows) {
        let Region { left, top, right, bottom } = self.region;
        let mut fits = vec![u64::MAX; (bottom - top) as usize * self.words_per_row];
        for &Block { offset: (x, y), size } in &stencil.blocks {
            let rows = self.margin.1.wrapping_add_signed(y as isize);
            let shift = (rows * self.row_bits()).wrapping_add_signed(x as isize);
            and_shifted(&mut fits, self.table(size), shift);
        }
        let words = left as usize / 64..right.div_ceil(64) as usize;
        let (before, after) = (!(u64::MAX << (left % 64)), !(u64::MAX >> (63 - (right - 1) % 64)));
        for (y, fits) in (top..).zip(fits.chunks_exact(self.words_per_row)) {
            let (row, last) = (&mut mask.row_mut(y)[words.clone()], words.len() - 1);
            let old = (row[0], row[last]);
            row.copy_from_slice(&fits[self.margin.0..][..words.len()]);
            row[0] = row[0] & !before | old.0 & before;
            row[last] = row[last] & !after | old.1 & after;
        }
    }
}

/// Keeps the bits of `target` that are set in `source`, `shift` bits further on, as far as it goes.
fn and_shifted(target: &mut [u64], source: &[u64], shift: usize) {
    let (source, bits) = (&source[shift / 64..], shift % 64);
    widely(
        #[inline(always)]
        || {
            for ((word, low), high) in target.iter_mut().zip(source).zip(&source[1..]) {
                *word &= low >> bits | high << 1 << (63 - bits);
            }
        },
    );
}
