//! Brings the costs within one tile to their fixed point.
//!
//! The loops work in place, in the first-level cache. Unrolling them to hold a plane in registers
//! is no faster, and takes minutes to compile.

use super::Planes;
use crate::search::tiles::weights::Weights;
use crate::search::tiles::{Gates, PITCH, Prices, TileTerrain};
use crate::search::vector::{Cost, LANES, Row, Square};

/// `unswept` says which planes have lower costs than when this last returned.
#[inline(always)]
pub(in crate::search::tiles) fn relax<R: Row, const DIAGONAL: bool>(
    planes: &mut Planes<R::Cost>,
    ground: TileTerrain<'_>,
    prices: &Prices,
    unswept: [bool; 2],
    is_backward: bool,
) {
    let infinite = R::opaque_infinite();
    let mut axis = usize::from(!unswept[0]);
    let mut other_is_unswept = unswept[0] & unswept[1];
    let [first, second] = &mut planes.0;
    let (mut plane, mut other) = if axis == 0 { (first, second) } else { (second, first) };
    loop {
        // The other axis has the same cells the other way round: a lane each, with a bit per line.
        let open = Gates::straight(&ground.masks[axis ^ 1], infinite);
        match ground.weights {
            Some(weights) => {
                sweep::<R, DIAGONAL>(plane, open, prices, Some((weights, axis)), is_backward)
            }
            None => sweep::<R, DIAGONAL>(plane, open, prices, None, false),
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
fn sweep<R: Row, const DIAGONAL: bool>(
    plane: &mut Square<R::Cost>,
    open: Gates<R>,
    prices: &Prices,
    weights_and_axis: Option<(Weights<'_, u8, 2>, usize)>,
    is_backward: bool,
) {
    let (squares, straight, diagonal) =
        (open.diagonal(), prices.step, prices.diagonal.unwrap_or(0));
    let mut carried = [R::load(&plane[0]), R::load(&plane[PITCH])];
    for down in 1..LANES {
        for upward in [0, 1] {
            let (line, left) =
                if upward == 1 { (PITCH - down, LANES - down) } else { (down, down - 1) };
            let mut step = R::splat(Cost::saturate(straight));
            let mut slants = [R::splat(Cost::saturate(diagonal)); 2];
            match weights_and_axis {
                Some((weights, axis)) if DIAGONAL && is_backward => {
                    let slant: R = weights.costs(diagonal, axis, left);
                    step = weights.costs(straight, axis, left);
                    slants = [slant.shift_up(), slant.shift_down()];
                }
                Some((weights, axis)) => {
                    step = weights.costs(straight, axis, line);
                    slants = [weights.costs(diagonal, axis, line); 2];
                }
                None => {}
            }
            let from = carried[upward];
            let mut costs = R::load(&plane[line]).min(from.add(open.toll(step, line)));
            if DIAGONAL {
                let rising = from.shift_up().add(squares[0].toll(slants[0], line + upward));
                let falling = from.shift_down().add(squares[1].toll(slants[1], line + upward));
                costs = costs.min(rising.min(falling));
            }
            costs.store(&mut plane[line]);
            carried[upward] = costs;
        }
    }
}
