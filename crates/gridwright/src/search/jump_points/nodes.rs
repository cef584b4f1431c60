//! The cells that are jump points for some heading, numbered row by row, and the hops between them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::hops::{Hop, Scanner};
use super::lists::Lists;
use super::{pack, unpack};
use crate::grid::{BitRows, set_bits};
use crate::search::Workers;
use crate::{Heading, Pos, Result};

const NODES_PER_JOB: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Nodes {
    bits: BitRows,
    /// For each word, the number of its first node.
    firsts: Vec<u32>,
    /// Packed.
    pub(super) cells: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Hops {
    /// By node, those in every direction.
    pub(super) all: Lists<Hop>,
    /// By node and then by straight arrival, those that may follow it.
    pub(super) onward: Lists<Hop>,
}

impl Nodes {
    /// A node lies diagonally across a corner from its wall.
    pub(super) fn new(open: &BitRows) -> Self {
        let (mut bits, mut firsts, mut count) = (open.clone(), Vec::new(), 0);
        for y in 0..open.height() {
            for (index, word) in bits.row_mut(y).iter_mut().enumerate() {
                let [north, east, south, west] = open.neighbours(index, y);
                let past_a_wall = |y| {
                    let [_, far_east, _, far_west] = open.neighbours(index, y);
                    east & !far_east | west & !far_west
                };
                *word &= north & past_a_wall(y.saturating_sub(1)) | south & past_a_wall(y + 1);
                firsts.push(count);
                count += word.count_ones();
            }
        }
        Self { cells: bits.ones().map(pack).collect(), bits, firsts }
    }

    #[inline(always)]
    pub(super) fn find(&self, cell: Pos) -> Option<u32> {
        self.bits.get(cell).then(|| self.number(cell))
    }

    #[inline(always)]
    fn number(&self, cell: Pos) -> u32 {
        let index = cell.y as usize * self.bits.row(0).len() + cell.x as usize / 64;
        self.firsts[index] + (self.bits.words()[index] & !(u64::MAX << (cell.x % 64))).count_ones()
    }

    /// Makes hops that end at packed cells end at their nodes.
    #[inline]
    pub(super) fn renumber(&self, hops: &mut [Hop]) {
        hops.iter_mut().for_each(|hop| hop.to = self.number(unpack(hop.to)));
    }

    /// None if the two kinds together are more than `limit`.
    pub(super) fn hops(
        &self,
        scanner: Scanner<'_>,
        limit: usize,
        workers: Workers<'_>,
    ) -> Result<Option<Hops>> {
        let (cells, total) = (self.cells.chunks(NODES_PER_JOB), AtomicUsize::new(0));
        let mut parts: Vec<Hops> = cells.clone().map(|_| Hops::default()).collect();
        let mut scratch = vec![Lists::default(); workers.threads.min(parts.len()).max(1)];
        workers.for_each(cells.zip(&mut parts), &mut scratch, |by_way, (cells, part)| {
            for &cell in cells.iter().take_while(|_| total.load(Relaxed) <= limit) {
                let before = part.all.items.len() + part.onward.items.len();
                self.add_hops(scanner, unpack(cell), by_way, part);
                total.fetch_add(part.all.items.len() + part.onward.items.len() - before, Relaxed);
            }
            Ok(())
        })?;
        Ok((total.into_inner() <= limit).then(|| Hops {
            all: Lists::joined(parts.iter().map(|part| &part.all)),
            onward: Lists::joined(parts.iter().map(|part| &part.onward)),
        }))
    }

    fn add_hops(&self, scanner: Scanner<'_>, cell: Pos, by_way: &mut Lists<Hop>, hops: &mut Hops) {
        by_way.clear();
        for way in 0..8 {
            scanner.scan(cell, 1 << way, &mut by_way.items);
            by_way.close();
        }
        self.renumber(&mut by_way.items);
        hops.all.items.extend_from_slice(&by_way.items);
        hops.all.close();
        for arrival in Heading::FOUR {
            let can_arrive = scanner.sights.ahead(cell, arrival.opposite()).is_open;
            let ways = if can_arrive { scanner.onward(cell, arrival) } else { 0 };
            // With no way on but ahead, no hop ends here.
            if ways != 1 << arrival as u32 {
                let onward = set_bits(ways.into()).flat_map(|way| by_way.get(way as usize));
                hops.onward.items.extend(onward);
            }
            hops.onward.close();
        }
    }
}
