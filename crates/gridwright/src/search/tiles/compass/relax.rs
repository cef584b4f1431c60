//! Brings the costs within one tile to their fixed point.

use super::Planes;
use crate::Heading;
use crate::search::tiles::{Aligned, Gates, HORIZONTAL, PITCH, Prices, TileTerrain, VERTICAL};
use crate::search::vector::{Cost, LANES, Row, unrolled};

/// The passes that may have work to do, as bits.
pub(super) const DOWN: u32 = 1;
pub(super) const UP: u32 = 2;
pub(super) const ACROSS: u32 = 4;

pub(super) struct Relaxer<'a> {
    pub(super) ground: TileTerrain<'a>,
    pub(super) prices: &'a Prices,
    /// Whether a move pays for the cell that it leaves, as it does when walked backwards.
    pub(super) backward: bool,
}

impl Relaxer<'_> {
    /// For planes that have been lowered anywhere. `first` is [`DOWN`] or [`UP`].
    #[inline(always)]
    pub(super) fn relax<R: Row<Cost = u32>>(&self, planes: &mut Planes, first: u32) {
        let (mut pending, mut unturned, mut pass) = (DOWN | UP | ACROSS, true, first);
        while pending != 0 {
            if pending & ACROSS != 0 {
                pending ^= ACROSS;
                if self.across::<R>(planes) {
                    (pending, unturned) = (DOWN | UP, true);
                }
            }
            if pending & pass != 0 {
                pending ^= pass;
                if self.upright::<R>(planes, pass == UP, std::mem::take(&mut unturned)) {
                    pending = (DOWN | UP | ACROSS) ^ pass;
                }
            }
            pass ^= DOWN | UP;
        }
    }

    /// Moves along the three headings that lead down or up, and turns in each row that changes.
    /// With `unturned` it turns in every row. Says whether anything changed.
    #[inline(always)]
    fn upright<R: Row<Cost = u32>>(&self, planes: &mut Planes, up: bool, unturned: bool) -> bool {
        let [straight, right, left] = match up {
            true => [Heading::N as usize, Heading::NE as usize, Heading::NW as usize],
            false => [Heading::S as usize, Heading::SE as usize, Heading::SW as usize],
        };
        let step = R::splat(self.prices.step as u32);
        let diagonal = self.prices.diagonal.unwrap_or(0);
        let slant = R::splat(diagonal as u32);
        let open = Gates::straight(&self.ground.masks[HORIZONTAL], R::opaque_infinite());
        let squares = open.diagonal();
        let mut changed = false;
        for count in 0..LANES {
            let row = if up { PITCH - count } else { count };
            let mut improved = false;
            if count > 0 {
                let from = (if up { row + 1 } else { row - 1 }) % LANES;
                let mut prices = [step, slant, slant];
                if let Some(weights) = self.ground.weights {
                    let paid_for = if self.backward { from } else { row };
                    let step = weights.costs(self.prices.step, VERTICAL, paid_for);
                    let slant: R = weights.costs(diagonal, VERTICAL, paid_for);
                    prices = match self.backward {
                        true => [step, slant.shift_up(), slant.shift_down()],
                        false => [step, slant, slant],
                    };
                }
                let ahead = R::load(&planes[straight][from]).add(open.toll(prices[0], row));
                let mut changes = ahead.lower(&mut planes[straight][row]);
                let price = squares[0].toll(prices[1], row.max(from));
                let ahead = R::load(&planes[right][from]).shift_up().add(price);
                changes = changes.or(ahead.lower(&mut planes[right][row]));
                let price = squares[1].toll(prices[2], row.max(from));
                let ahead = R::load(&planes[left][from]).shift_down().add(price);
                improved = !changes.or(ahead.lower(&mut planes[left][row])).is_zero();
            }
            if improved | unturned {
                changed |= improved | turn::<R>(planes, row, self.prices.turn as u32);
            }
        }
        changed
    }

    /// Moves east and west, on transposed copies. Says whether anything changed.
    #[inline(always)]
    fn across<R: Row<Cost = u32>>(&self, planes: &mut Planes) -> bool {
        let open = Gates::straight(&self.ground.masks[VERTICAL], R::opaque_infinite());
        let mut changed = false;
        for heading in [Heading::E, Heading::W] {
            let plane = &mut planes[heading as usize];
            let Aligned(columns) = &mut Aligned([[u32::INFINITE; LANES]; LANES]);
            if !R::lower_to_transpose(columns, plane, 0) {
                continue;
            }
            let flip = if heading == Heading::W { PITCH } else { 0 };
            let (mut carried, mut changes) = (R::load(&columns[flip]), R::splat(0));
            for count in 1..LANES {
                let (from, column) = ((count - 1) ^ flip, count ^ flip);
                let paid_for = if self.backward { from } else { column };
                let price = self.ground.costs(self.prices.step, HORIZONTAL, paid_for);
                let before = R::load(&columns[column]);
                carried = before.min(carried.add(open.toll(price, column)));
                carried.store(&mut columns[column]);
                changes = changes.or(before.xor(carried));
            }
            changed |= !changes.is_zero() && R::lower_to_transpose(plane, columns, 0);
        }
        changed
    }
}

/// Offers every heading of one row to every other. A turn costs in proportion to its angle, so one
/// onto a diagonal may as well pass through a straight heading.
#[inline(always)]
fn turn<R: Row<Cost = u32>>(planes: &mut Planes, row: usize, quarter: u32) -> bool {
    let (eighth, half, quarter) = (R::splat(quarter / 2), R::splat(2 * quarter), R::splat(quarter));
    let (mut near, mut straight, mut changes) = ([eighth; 4], [eighth; 4], R::splat(0));
    unrolled!(for way in [0, 1, 2, 3] {
        let beside = R::load(&planes[2 * way + 1][row]);
        let beside = beside.min(R::load(&planes[(2 * way + 7) % 8][row]));
        near[way] = R::load(&planes[2 * way][row]).min(beside.add(eighth));
    });
    unrolled!(for way in [0, 1, 2, 3] {
        let aside = near[(way + 1) % 4].min(near[(way + 3) % 4]).add(quarter);
        straight[way] = near[way].min(aside).min(near[(way + 2) % 4].add(half));
        changes = changes.or(straight[way].lower(&mut planes[2 * way][row]));
    });
    unrolled!(for way in [0, 1, 2, 3] {
        let beside = straight[way].min(straight[(way + 1) % 4]).add(eighth);
        changes = changes.or(beside.lower(&mut planes[2 * way + 1][row]));
    });
    !changes.is_zero()
}
