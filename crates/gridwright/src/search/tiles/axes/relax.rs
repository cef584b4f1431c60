//! Brings the costs within one tile to their fixed point.
//!
//! The loops work in place, in the first-level cache. Unrolling them to hold a plane in registers
//! is no faster, and takes minutes to compile.

use super::Planes;
use crate::search::tiles::{Gates, PITCH, Prices, TileTerrain};
use crate::search::vector::{Cost, LANES, Row, Square};

/// `unswept` says which planes have lower costs than when this last returned.
#[inline(always)]
pub(in crate::search::tiles) fn relax<R: Row, const DIAGONAL: bool>(
    planes: &mut Planes<R::Cost>,
    ground: TileTerrain<'_>,
    prices: &Prices,
    unswept: [bool; 2],
) {
    let step = R::splat(Cost::saturate(prices.step));
    let slant = R::splat(Cost::saturate(prices.diagonal.unwrap_or(0)));
    let infinite = R::opaque_infinite();
    let mut axis = usize::from(!unswept[0]);
    let mut other_is_unswept = unswept[0] & unswept[1];
    let [first, second] = &mut planes.0;
    let (mut plane, mut other) = if axis == 0 { (first, second) } else { (second, first) };
    loop {
        // The other axis has the same cells the other way round: a lane each, with a bit per line.
        let open = Gates::straight(&ground.masks[axis ^ 1], infinite);
        match ground.weights {
            Some(weights) => sweep::<R, DIAGONAL, true>(plane, open, [step, slant], &weights[axis]),
            None => sweep::<R, DIAGONAL, false>(plane, open, [step, slant], &[[1; LANES]; LANES]),
        }
        if !(R::lower_to_transpose(other, plane, Cost::saturate(prices.turn)) | other_is_unswept) {
            return;
        }
        (plane, other, axis, other_is_unswept) = (other, plane, axis ^ 1, false);
    }
}

/// The two directions are interleaved, since each alone is one chain of dependent instructions.
/// Their order does not matter: going back the way one came never pays.
#[inline(always)]
fn sweep<R: Row, const DIAGONAL: bool, const WEIGHTED: bool>(
    plane: &mut Square<R::Cost>,
    open: Gates<R>,
    [step, slant]: [R; 2],
    weights: &Square<u8>,
) {
    let squares = open.diagonal();
    let mut carried = [R::load(&plane[0]), R::load(&plane[PITCH])];
    for down in 1..LANES {
        for upward in [0, 1] {
            let line = if upward == 1 { PITCH - down } else { down };
            let (mut step, mut slant, from) = (step, slant, carried[upward]);
            if WEIGHTED {
                let weights = R::load_bytes(&weights[line]);
                (step, slant) = (step.mul(weights), slant.mul(weights));
            }
            let mut costs = R::load(&plane[line]).min(from.add(open.toll(step, line)));
            if DIAGONAL {
                let rising = from.shift_up().add(squares[0].toll(slant, line + upward));
                let falling = from.shift_down().add(squares[1].toll(slant, line + upward));
                costs = costs.min(rising.min(falling));
            }
            costs.store(&mut plane[line]);
            carried[upward] = costs;
        }
    }
}
