//! Sixteen fields at once, one in each 16-bit lane, for four headings.
//!
//! This is fast sweeping again: Bellman–Ford, down the whole map and then up it, until no cost falls.
//! A row takes one step from the row before it, and then spreads its costs along itself. There is no
//! queue and no shuffling of lanes, but it takes a pass for each time that some route changes between
//! going down and going up. So it suits maps that are open and fit in the cache.
//!
//! As in the kernel of axes, a state is a cell and an axis. Only the vertical costs are kept: a
//! horizontal stretch lies within one row, and counts as a single move that pays for its two turns.
//!
//! [`settle`] finds the fixed point, [`part`] adds the horizontal costs and transposes the lanes into
//! tables, and [`facing`] makes the layers of a table by heading.

mod facing;
mod floor;
mod part;
mod settle;

use std::ops::Range;

pub(crate) use floor::Floor;

use super::memory::resize_or_refuse;
use super::vector::{Cost, LANES, Width};
use crate::{Heading, Result};
use facing::Facing;
use part::Parting;
use settle::Settle;

/// A cell's cost in each lane.
type Line = [u16; LANES];

/// A cell from which a lane's routes set out, with any heading.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) y: usize,
    pub(crate) x: usize,
    pub(crate) lane: usize,
    pub(crate) cost: u16,
}

/// What the lanes share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turning {
    pub(crate) turn: u16,
    /// At most two turns.
    pub(crate) reverse: u16,
    /// Whether the tables will be wanted by heading.
    pub(crate) by_heading: bool,
}

#[derive(Default)]
pub(crate) struct Lockstep {
    pub(crate) floor: Floor,
    /// Row by row.
    sources: Vec<Source>,
    turning: Turning,
    /// The vertical costs, which are all infinite between searches.
    plane: AlignedCosts,
    rows: AlignedCosts,
    /// For each lane its least costs, or by heading its costs for east and for west.
    tables: AlignedCosts,
    /// The layers of one lane.
    layers: AlignedCosts,
}

impl Lockstep {
    pub(crate) const LANES: usize = LANES;

    /// Finds the costs from `sources`, and gives the greatest finite one on the vertical axis. Gives
    /// up after `budget` work, of which a unit is one cell's step from row to row.
    pub(crate) fn fill(
        &mut self,
        sources: Vec<Source>,
        turning: Turning,
        budget: usize,
        width: Width,
    ) -> Result<Option<u16>> {
        (self.sources, self.turning) = (sources, turning);
        self.sources.sort_unstable_by_key(|source| source.y);
        let (floor, sources) = (&self.floor, &self.sources[..]);
        // The plane is put back only once it is all infinite again.
        let mut memory = std::mem::take(&mut self.plane);
        let (plane, rows) = (memory.resize(floor.area())?, self.rows.resize(2 * floor.width)?);
        if !width.run(Settle { floor, sources, turn: turning.turn, budget, plane }) {
            return Ok(None);
        }
        // An odd number of cache lines for each lane spreads their writes over the cache's sets.
        let cells = floor.area() * if turning.by_heading { 2 } else { 1 };
        let tables =
            self.tables.resize_flat(LANES * (cells.div_ceil(CACHE_LINE) | 1) * CACHE_LINE)?;
        let dearest = width.run(Parting { floor, sources, turning, plane, rows, tables });
        self.plane = memory;
        Ok(Some(dearest))
    }

    /// The least cost of reaching each cell in `lane`, as many times over as there are `layers`.
    /// `deduct` leaves out the cell's own toll. A lane can be read only once.
    pub(crate) fn table(&mut self, lane: usize, layers: usize, deduct: bool) -> Result<&[u16]> {
        let table = &mut self.tables.part(lane)[..self.floor.area()];
        if deduct {
            self.floor.deduct_tolls(table);
        }
        if layers == 1 {
            return Ok(table);
        }
        let copies = self.layers.resize_flat(layers * table.len())?;
        copies.chunks_mut(table.len()).for_each(|copy| copy.copy_from_slice(table));
        Ok(copies)
    }

    /// The same with a layer for ending with each of the four `headings`.
    pub(crate) fn table_by_heading(
        &mut self,
        lane: usize,
        headings: [Heading; 4],
        deduct: bool,
        width: Width,
    ) -> Result<&[u16]> {
        let Self { ref floor, ref sources, turning, .. } = *self;
        let table = self.layers.resize_flat(4 * floor.area())?;
        let mut layers: [&mut [u16]; 4] = Default::default();
        for (layer, heading) in table.chunks_mut(floor.area()).zip(headings) {
            layers[Heading::N.eighths_to(heading) / 2] = layer;
        }
        let horizontal = self.tables.part(lane);
        width.run(Facing { floor, sources, turning, lane, horizontal, layers });
        if deduct {
            floor.deduct_tolls(table);
        }
        Ok(table)
    }
}

/// Covers `0..len` with blocks of sixteen, of which the last overlaps the one before it.
#[inline(always)]
fn blocks(len: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let count = if len < LANES { 0 } else { len.div_ceil(LANES) };
    (0..count).map(move |block| (block * LANES).min(len - LANES)).map(|first| first..first + LANES)
}

/// In costs.
const CACHE_LINE: usize = 64 / size_of::<u16>();

/// Lines that start on a cache line. New ones are infinite.
#[derive(Default)]
struct AlignedCosts {
    memory: Vec<u16>,
    in_use: Range<usize>,
}

impl AlignedCosts {
    fn resize(&mut self, lines: usize) -> Result<&mut [Line]> {
        Ok(self.resize_flat(lines * LANES)?.as_chunks_mut().0)
    }

    fn resize_flat(&mut self, costs: usize) -> Result<&mut [u16]> {
        resize_or_refuse(&mut self.memory, costs + CACHE_LINE, u16::INFINITE)?;
        let first = self.memory.as_ptr().align_offset(64).min(CACHE_LINE);
        self.in_use = first..first + costs;
        Ok(&mut self.memory[self.in_use.clone()])
    }

    /// One of sixteen equal parts.
    fn part(&mut self, index: usize) -> &mut [u16] {
        let len = self.in_use.len() / LANES;
        &mut self.memory[self.in_use.start + index * len..][..len]
    }
}
