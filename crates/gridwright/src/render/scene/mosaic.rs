//! The colour of each cell.

use std::collections::HashMap;

use serde::Serialize;

use super::{Colour, Symbol};
use crate::Pos;

/// A longer side is drawn in blocks of cells, which bounds the size of every form.
pub(super) const MAX_SIDE: u32 = 2048;
/// Leaves room for repainting within the 16 bits of a paint's index.
const MOST_BLENDS: usize = 10_000;

/// One kind of cell. Hatching lies under the board, so a paint that is not opaque is hatched.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Paint {
    pub colour: Colour,
    pub name: String,
    /// Before this frame, its cells have the colour of the first paint.
    pub from: u32,
    pub pattern: Option<Pattern>,
}

/// A symbol on every cell of a paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Pattern {
    pub symbol: Symbol,
    pub colour: Colour,
    /// The colour of cells that are too small for it.
    pub distant: Colour,
}

impl Paint {
    pub fn new(colour: Colour, name: impl Into<String>) -> Self {
        Self { colour, name: name.into(), from: 0, pattern: None }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Mosaic {
    pub width: u32,
    pub height: u32,
    /// How many cells make a block, across and down.
    block: (u32, u32),
    pub paints: Vec<Paint>,
    /// The paint of each block, row by row.
    blocks: Vec<u16>,
}

impl Mosaic {
    /// `paint_of` gives an index into `paints`.
    pub fn new(
        (width, height): (u32, u32),
        paints: Vec<Paint>,
        paint_of: impl Fn(Pos) -> usize,
    ) -> Self {
        let block = (width.div_ceil(MAX_SIDE), height.div_ceil(MAX_SIDE));
        let mut mosaic = Self { width, height, block, paints, blocks: Vec::new() };
        if mosaic.merged_cells().is_some() {
            mosaic.merge_cells(paint_of);
        } else {
            mosaic.blocks = tabulate(width, height, |pos| paint_of(pos) as u16);
        }
        mosaic
    }

    /// Gives each block a blend of its two commonest paints, so that thin walls stay in view.
    fn merge_cells(&mut self, paint_of: impl Fn(Pos) -> usize) {
        let mut blends = HashMap::new();
        let mut counts: Vec<(usize, u32)> = Vec::new();
        let (across, down) = self.block;
        for block in cells(self.columns(), self.rows()) {
            let (left, top) = (block.x * across, block.y * down);
            counts.clear();
            for inner in cells(across.min(self.width - left), down.min(self.height - top)) {
                let paint = paint_of(Pos::new(left + inner.x, top + inner.y));
                match counts.iter_mut().find(|(seen, _)| *seen == paint) {
                    Some((_, count)) => *count += 1,
                    None => counts.push((paint, 1)),
                }
            }
            counts.sort_unstable_by_key(|&(paint, count)| (u32::MAX - count, paint));
            let paint = match counts[..] {
                [(most, many), (next, few), ..] => {
                    let quarters = if 3 * few > 2 * many { 2 } else { 1 };
                    let blend = blends.entry((most, next, quarters));
                    *blend.or_insert_with(|| self.blend(most, next, f64::from(quarters) / 4.0))
                }
                _ => counts[0].0,
            };
            self.blocks.push(paint as u16);
        }
    }

    fn blend(&mut self, most: usize, next: usize, share: f64) -> usize {
        if self.paints.len() >= MOST_BLENDS {
            return most;
        }
        let (most, next) = (&self.paints[most], &self.paints[next]);
        self.paints.push(Paint {
            colour: most.colour.mix(next.colour, share),
            name: format!("{}, and {}", most.name, next.name),
            ..*most
        });
        self.paints.len() - 1
    }

    /// Gives each of `cells` a variant of the paint that it has. Cells off the board are ignored.
    pub fn repaint(
        &mut self,
        cells: impl IntoIterator<Item = Pos>,
        vary: impl Fn(&Paint) -> Paint,
    ) {
        let mut variants = vec![None; self.paints.len()];
        for pos in cells.into_iter().filter(|pos| pos.x < self.width && pos.y < self.height) {
            let block = self.block_of(pos);
            let paint = usize::from(self.blocks[block]);
            // A block that is out of this range has been repainted already.
            let Some(variant) = variants.get_mut(paint) else { continue };
            self.blocks[block] = *variant.get_or_insert_with(|| {
                self.paints.push(vary(&self.paints[paint]));
                self.paints.len() as u16 - 1
            });
        }
    }

    /// The size of a block, if it is more than one cell.
    pub fn merged_cells(&self) -> Option<(u32, u32)> {
        Some(self.block).filter(|&block| block != (1, 1))
    }

    pub fn columns(&self) -> u32 {
        self.width.div_ceil(self.block.0)
    }

    pub fn rows(&self) -> u32 {
        self.height.div_ceil(self.block.1)
    }

    /// The index of the block that holds a cell.
    pub fn block_of(&self, pos: Pos) -> usize {
        (pos.y / self.block.1 * self.columns() + pos.x / self.block.0) as usize
    }

    /// It cannot be drawn afterwards.
    #[cfg(feature = "schema")]
    pub fn take_blocks(&mut self) -> Vec<u16> {
        std::mem::take(&mut self.blocks)
    }

    pub fn uses(&self, paint: usize) -> bool {
        self.blocks.contains(&(paint as u16))
    }

    /// The colour of each block when the board is seen whole, under its pattern or in place of it.
    pub fn colours(&self, with_patterns: bool) -> Vec<Colour> {
        let colour = |paint: &Paint| match paint.pattern {
            Some(pattern) if !with_patterns => pattern.distant,
            _ => paint.colour,
        };
        self.blocks.iter().map(|&paint| colour(&self.paints[usize::from(paint)])).collect()
    }

    /// The blocks that have a pattern, by column and row.
    pub fn patterns(&self) -> impl Iterator<Item = (Pos, Pattern)> {
        let blocks = cells(self.columns(), self.rows()).zip(&self.blocks);
        blocks.filter_map(|(at, &paint)| Some((at, self.paints[usize::from(paint)].pattern?)))
    }
}

/// Every cell of a rectangle, row by row.
pub(crate) fn cells(width: u32, height: u32) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

/// A value for each of the [`cells`]. To collect from those is several times slower.
pub(super) fn tabulate<T>(width: u32, height: u32, of: impl Fn(Pos) -> T) -> Vec<T> {
    let mut table = Vec::with_capacity(width as usize * height as usize);
    for y in 0..height {
        table.extend((0..width).map(|x| of(Pos::new(x, y))));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thin_wall_shows_in_its_block() {
        let paints = vec![Paint::new(Colour::WHITE, "open"), Paint::new(Colour::hex(0), "wall")];
        let mosaic =
            Mosaic::new((4 * MAX_SIDE, 1), paints, |pos| usize::from(pos.x == 5 || pos.x >= 10));
        assert_eq!(mosaic.merged_cells(), Some((4, 1)));
        assert_eq!(mosaic.colours(true)[..4], [0xffffff, 0xbfbfbf, 0x808080, 0].map(Colour::hex));
    }
}
