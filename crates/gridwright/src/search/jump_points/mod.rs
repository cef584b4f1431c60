//! Jump point search, for eight headings and free turns on a map without weights.
//!
//! A diagonal move costs more than one straight move and less than two, and may not cut a corner.
//! Then some cheapest route is a chain of *hops*: each runs diagonally and then straight, and ends
//! just past the corner of a wall, at a *jump point*. Only those are queued (Harabor and Grastien).
//!
//! Whichever way a cell is reached at its least cost, every move that is not followed from there
//! is beaten, or matched by a route that takes its diagonal sooner. So one arrival for a cell is enough.

mod corners;
mod diagonal;
mod flood;
mod goal;
mod graph;
mod hops;
mod landmarks;
mod lines;
mod lists;
mod nodes;
mod queue;
mod search;
mod sights;
#[cfg(test)]
mod tests;
mod visits;

pub(crate) use corners::Corners;
pub(crate) use graph::JumpGraph;
pub(crate) use search::{JumpQuery, JumpSearch};
pub(crate) use sights::Sights;

use crate::Pos;

/// With no more than this for width plus height, a cell packs into 32 bits, and a hop costs under 2³¹.
pub(crate) const MAX_SPAN: u32 = u16::MAX as u32;

/// The prices of a straight and a diagonal move, which are under 2¹⁵.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Octile {
    straight: u32,
    diagonal: u32,
}

impl Octile {
    /// None if the method does not take these prices.
    #[inline]
    pub(crate) fn new([straight, diagonal]: [u64; 2]) -> Option<Self> {
        (straight < diagonal && diagonal < (2 * straight).min(1 << 15))
            .then_some(Self { straight: straight as u32, diagonal: diagonal as u32 })
    }

    /// The cost from `a` to `b` if no wall is in the way.
    #[inline(always)]
    fn between(self, a: Pos, b: Pos) -> u32 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        dx.min(dy) * self.diagonal + dx.abs_diff(dy) * self.straight
    }
}

#[inline(always)]
fn pack(cell: Pos) -> u32 {
    cell.y << 16 | cell.x
}

#[inline(always)]
fn unpack(packed: u32) -> Pos {
    Pos::new(packed & 0xFFFF, packed >> 16)
}

/// Where a hop between these cells stops going diagonally.
#[inline(always)]
fn bend(from: Pos, to: Pos) -> Pos {
    let moves = from.x.abs_diff(to.x).min(from.y.abs_diff(to.y));
    let toward = |from: u32, to: u32| if to < from { from - moves } else { from + moves };
    Pos::new(toward(from.x, to.x), toward(from.y, to.y))
}
