//! The jump points that follow a cell.
//!
//! A diagonal is not queued where it has a jump point in sight. It goes on, and each such point is
//! one hop from where it began.

use super::diagonal::Diagonal;
use super::sights::oriented;
use super::{Octile, Sights, pack};
use crate::grid::set_bits;
use crate::{Heading, Pos};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    /// A packed cell, or the number of a node.
    pub(super) to: u32,
    pub(super) cost: u32,
    /// The heading of its last move.
    pub(super) arrival: Heading,
}

/// A bit for each heading, clockwise from north.
pub(super) type Headings = u8;

const STRAIGHT: Headings = 0b0101_0101;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) sights: &'a Sights,
    pub(super) octile: Octile,
    /// Soon after this many moves, a diagonal ends in a hop of its own, to be taken up again if need be.
    pub(super) patience: u32,
}

impl<'a> Scanner<'a> {
    /// One whose hops all end at jump points.
    #[inline]
    pub(super) fn thorough(sights: &'a Sights, octile: Octile) -> Self {
        Self { sights, octile, patience: u32::MAX }
    }

    /// The ways on that a cheapest route may need: ahead, and round any corner that was just passed.
    #[inline(always)]
    pub(super) fn onward(&self, cell: Pos, arrival: Heading) -> Headings {
        // Rotated so that the fifth bit is straight on.
        let mut ways: Headings = 0b0011_1000;
        if !arrival.is_diagonal() {
            let before = cell.offset(arrival.opposite().delta());
            let has_corner = |eighths: usize| {
                let side = Heading::EIGHT[(arrival as usize + eighths) % 8];
                let [now, then] = [self.sights.ahead(cell, side), self.sights.ahead(before, side)];
                u8::from(now.is_open & !then.is_open)
            };
            ways = (has_corner(2) * 0b0110_0000) | 0b0001_0000 | (has_corner(6) * 0b0000_1100);
        }
        ways.rotate_left(arrival.opposite() as u32)
    }

    /// Adds the hops that set off in these ways.
    #[inline(always)]
    pub(super) fn scan(&self, from: Pos, ways: Headings, hops: &mut Vec<Hop>) {
        for way in set_bits((ways & STRAIGHT).into()).map(|it| Heading::EIGHT[it as usize % 8]) {
            if self.sights.ahead(from, way).has_jump_point {
                hops.push(self.finish(from, 0, way));
            }
        }
        for way in set_bits((ways & !STRAIGHT).into()) {
            self.scan_diagonal(from, Heading::EIGHT[way as usize % 8], hops);
        }
    }

    fn scan_diagonal(&self, from: Pos, way: Heading, hops: &mut Vec<Hop>) {
        let mut walk = Diagonal::new(self.sights, from, way);
        let [mut in_row, mut in_column] = walk.ahead();
        while in_row.is_open & in_column.is_open {
            [in_row, in_column] = walk.advance(self.patience);
            let (bend, paid) = (walk.cell(), walk.moves * self.octile.diagonal);
            if walk.moves >= self.patience && in_row.is_open & in_column.is_open {
                return hops.push(Hop { to: pack(bend), cost: paid, arrival: way });
            }
            if in_row.has_jump_point {
                hops.push(self.finish(bend, paid, walk.parts[0]));
            }
            if in_column.has_jump_point {
                hops.push(self.finish(bend, paid, walk.parts[1]));
            }
        }
    }

    /// The hop to the jump point that `bend` sees.
    #[inline(always)]
    fn finish(&self, bend: Pos, paid: u32, arrival: Heading) -> Hop {
        let moves = self.sights.lines(arrival).to_jump_point(oriented(bend, arrival));
        let (dx, dy) = arrival.delta();
        let to = pack(bend.offset((dx * moves as i32, dy * moves as i32)));
        Hop { to, cost: paid + moves * self.octile.straight, arrival }
    }
}
