//! What passes between tiles.
//!
//! A border passes on only the planes in which a move can cross it. A move along it lies in both
//! tiles, so either may make it, and a cost on a border is the least that any tile has.

use super::{PlaneRules, headings};
use crate::Heading;
use crate::grid::set_bits;
use crate::search::tiles::{Line, Side, axis_of};
use crate::search::vector::{Cost, LANES, Row, Square};

/// The planes in which the search can cross `side` on its way out.
#[inline(always)]
pub(super) fn crossing<const N: usize>(
    side: Side,
    rules: &PlaneRules<'_>,
) -> impl Iterator<Item = usize> + use<N> {
    let out = rules.direction.along(Heading::FOUR[(4 - side.0) % 4]) as u32;
    let planes = match (N, rules.may_back) {
        (8, false) => 0b1000_0011u8.rotate_left(out),
        (8, true) => 0b1011_1011u8.rotate_left(out),
        (_, false) => 1 << (out / 2),
        (_, true) => 0b101 << (out / 2 % 2),
    };
    set_bits(planes.into()).map(|plane| plane as usize % N)
}

/// The costs along `side` in a plane that crosses it. Only a diagonal plane has to gather them.
#[inline(always)]
pub(super) fn edge<R: Row, const N: usize>(
    planes: &[Square<R::Cost>; N],
    plane: usize,
    side: Side,
) -> R {
    if N == 4 || axis_of(headings(N)[plane]) == side.axis() {
        return R::load(&planes[plane][side.line()]);
    }
    R::load(&planes[plane].each_ref().map(|row| row[side.line()]))
}

#[inline(always)]
pub(super) fn set_edge<R: Row, const N: usize>(
    planes: &mut [Square<R::Cost>; N],
    plane: usize,
    side: Side,
    costs: R,
) {
    if N == 4 || axis_of(headings(N)[plane]) == side.axis() {
        return costs.store(&mut planes[plane][side.line()]);
    }
    let mut column: Line<R::Cost> = [Cost::ZERO; LANES];
    costs.store(&mut column);
    for (row, cost) in planes[plane].iter_mut().zip(column) {
        row[side.line()] = cost;
    }
}
