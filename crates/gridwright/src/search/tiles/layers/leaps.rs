//! The moves that lead from one layer to the next: knight jumps, and steps into walls.
//!
//! The planes of an axis make the jumps that go two lines along it, and one lane aside.

use super::relax::Turns;
use super::{Allowance, LayerRules, plane_along};
use crate::search::tiles::{Gates, PITCH, Terrain, TilePos, VERTICAL};
use crate::search::vector::{Cost, LANES, Row, Square};

/// Lowers `planes` by the leaps from `below`, and says whether that changed them.
#[inline(always)]
pub(super) fn leap<R: Row, const H: usize>(
    planes: &mut [Square<R::Cost>; H],
    below: &[Square<R::Cost>; H],
    axis: usize,
    tolls: &Square<R::Cost>,
    rules: &LayerRules<'_>,
    tile: TilePos,
) -> bool {
    let (turns, infinite) = (Turns::<R>::new(rules), R::splat(Cost::INFINITE));
    let walls = Gates::straight(&walls(rules.terrain, tile, axis), infinite);
    let mut changes = R::splat(Cost::ZERO);
    for line in 0..LANES {
        let mut arrivals = [infinite; H];
        if let Allowance::Breaks(_, price) = rules.allowance {
            let toll = walls.toll(R::splat(Cost::saturate(price)), line);
            for (to_last, from) in [(true, line.wrapping_sub(1)), (false, line + 1)] {
                let plane = plane_along::<H>(axis, to_last);
                if let Some(from) = below[plane].get(from) {
                    arrivals[plane] = arrivals[plane].min(R::load(from).add(toll));
                }
            }
        } else {
            for (arrival, below) in arrivals.iter_mut().zip(below) {
                let mut from = infinite;
                for other in [line.wrapping_sub(2), line + 2] {
                    if let Some(other) = below.get(other) {
                        from = from.min(R::load(other));
                    }
                }
                *arrival = land(from, R::load(&tolls[line]));
            }
        }
        for (plane, costs) in planes.iter_mut().zip(turns.turned(arrivals)) {
            changes = changes.or(costs.lower(&mut plane[line]));
        }
    }
    !changes.is_zero()
}

/// The costs after a jump from a line two away.
#[inline(always)]
pub(super) fn land<R: Row>(from: R, toll: R) -> R {
    let infinite = R::splat(Cost::INFINITE);
    from.slide_up(infinite).min(from.slide_down(infinite)).add(toll)
}

/// As [`Gates`] take them for `axis`. What lies beyond the map is no wall.
#[inline(always)]
pub(super) fn walls(terrain: &Terrain, tile: TilePos, axis: usize) -> [u16; LANES] {
    let (columns, rows) = (terrain.width - tile.origin.x, terrain.height - tile.origin.y);
    let (lines, lanes) = if axis == VERTICAL { (rows, columns) } else { (columns, rows) };
    let on_the_map = u16::MAX >> (PITCH as u32 + 1).saturating_sub(lines);
    let mut walls = terrain.ground(tile).masks[axis ^ 1];
    for (lane, cells) in (0..).zip(&mut walls) {
        *cells = if lane < lanes { !*cells & on_the_map } else { 0 };
    }
    walls
}
