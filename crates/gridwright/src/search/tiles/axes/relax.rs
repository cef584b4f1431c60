//! Brings the costs within one tile to their fixed point.
//!
//! The loops work in place, in the first-level cache. Unrolling them to hold a plane in registers
//! is no faster, and takes minutes to compile.

use super::Planes;
use super::fees::{Even, Fees, Listed, Weighed};
use crate::search::tiles::{Aligned, Gates, PITCH, Prices, TileTerrain};
use crate::search::vector::{Cost, LANES, Row, Square, unrolled};

/// `unswept` says which planes have lower costs than when this last returned. With `is_backward`, a
/// diagonal search pays for the cell that it leaves.
#[inline(always)]
pub(in crate::search::tiles) fn relax<R: Row, const DIAGONAL: bool>(
    planes: &mut Planes<R::Cost>,
    ground: TileTerrain<'_>,
    prices: &Prices,
    unswept: [bool; 2],
    is_backward: bool,
) {
    let both = [prices.step, prices.diagonal.unwrap_or(0)];
    match ground.weights {
        None => converge::<R, DIAGONAL>(planes, ground, prices.turn, unswept, Even(both)),
        Some(weights) if !R::Cost::IS_LONG => {
            let fees = Weighed { weights, prices: both, is_backward };
            converge::<R, DIAGONAL>(planes, ground, prices.turn, unswept, fees);
        }
        // Multiplying long lanes takes more than the rest of a sweep, so it is done only once.
        Some(weights) => {
            let Aligned(straight) = &mut Aligned([[[Cost::ZERO; LANES]; LANES]; 2]);
            let mut diagonal = DIAGONAL.then_some(Aligned(*straight));
            for axis in 0..2 {
                let open = Gates::<R>::straight(&ground.masks[axis ^ 1], R::splat(Cost::INFINITE));
                for line in 0..LANES {
                    open.toll(weights.costs(both[0], axis, line), line)
                        .store(&mut straight[axis][line]);
                    if let Some(Aligned(diagonal)) = &mut diagonal {
                        weights.costs::<R>(both[1], axis, line).store(&mut diagonal[axis][line]);
                    }
                }
            }
            let diagonal = diagonal.as_ref().map_or(&*straight, |it| &it.0);
            let fees = Listed { straight, diagonal, is_backward };
            converge::<R, DIAGONAL>(planes, ground, prices.turn, unswept, fees);
        }
    }
}

#[inline(always)]
fn converge<R: Row, const DIAGONAL: bool>(
    planes: &mut Planes<R::Cost>,
    ground: TileTerrain<'_>,
    turn: u64,
    unswept: [bool; 2],
    fees: impl Fees<R>,
) {
    let infinite = R::opaque_infinite();
    let mut axis = usize::from(!unswept[0]);
    let mut other_is_unswept = unswept[0] & unswept[1];
    let [first, second] = &mut planes.0;
    let (mut plane, mut other) = if axis == 0 { (first, second) } else { (second, first) };
    loop {
        // The other axis has the same cells the other way round: a lane each, with a bit per line.
        let open = Gates::straight(&ground.masks[axis ^ 1], infinite);
        sweep::<R, DIAGONAL>(plane, axis, open, &fees);
        if !(R::lower_to_transpose(other, plane, Cost::saturate(turn)) | other_is_unswept) {
            return;
        }
        (plane, other, axis, other_is_unswept) = (other, plane, axis ^ 1, false);
    }
}

/// The two directions are interleaved, since each alone is one chain of dependent instructions.
/// Their order does not matter: going back the way one came never pays.
#[inline(always)]
fn sweep<R: Row, const DIAGONAL: bool>(
    plane: &mut Square<R::Cost>,
    axis: usize,
    open: Gates<R>,
    fees: &impl Fees<R>,
) {
    let squares = open.diagonal();
    let mut carried = [R::load(&plane[0]), R::load(&plane[PITCH])];
    for down in 1..LANES {
        unrolled!(for upward in [0, 1] {
            let (line, left) =
                if upward == 1 { (PITCH - down, LANES - down) } else { (down, down - 1) };
            let (from, is_backward) = (carried[upward], DIAGONAL && fees.is_backward());
            let toll = match is_backward {
                true => open.toll(fees.straight(open, axis, left), line),
                false => fees.straight(open, axis, line),
            };
            let mut costs = R::load(&plane[line]).min(from.add(toll));
            if DIAGONAL {
                let slant = fees.diagonal(axis, if is_backward { left } else { line });
                let slants =
                    if is_backward { [slant.shift_up(), slant.shift_down()] } else { [slant; 2] };
                let rising = from.shift_up().add(squares[0].toll(slants[0], line + upward));
                let falling = from.shift_down().add(squares[1].toll(slants[1], line + upward));
                costs = costs.min(rising.min(falling));
            }
            costs.store(&mut plane[line]);
            carried[upward] = costs;
        });
    }
}
