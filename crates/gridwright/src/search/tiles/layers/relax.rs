//! Brings the costs of one layer of a tile to their fixed point.

use super::runs::Course;
use super::{Allowance, Layer, LayerRules, plane_along};
use crate::search::tiles::{Gates, PITCH, TileTerrain};
use crate::search::vector::{Cost, LANES, Row, Square, unrolled};

/// What it costs to enter each line, and infinity at walls.
#[inline(always)]
pub(super) fn toll<R: Row>(ground: &TileTerrain<'_>, step: u64, axis: usize, line: usize) -> R {
    let open = Gates::straight(&ground.masks[axis ^ 1], R::splat(Cost::INFINITE));
    open.toll(ground.costs(step, axis, line), line)
}

/// The same for all of a tile, by axis and line. Its layers share them.
pub(super) type Tolls<C> = [Square<C>; 2];

/// `unswept` says which axes have lower costs than when this last returned.
#[inline(always)]
pub(super) fn relax<R: Row, const H: usize>(
    layer: &mut Layer<R::Cost, H>,
    mut ended: Option<&mut Layer<R::Cost, H>>,
    tolls: &Tolls<R::Cost>,
    rules: &LayerRules<'_>,
    unswept: [bool; 2],
) {
    let (mut axis, mut other_is_unswept) = (usize::from(!unswept[0]), unswept[0] & unswept[1]);
    let [first, second] = &mut layer.0;
    let (mut planes, mut others) = if axis == 0 { (first, second) } else { (second, first) };
    // Only a jump takes a heading along the other axis.
    let is_jumping = matches!(rules.allowance, Allowance::Jumps(_));
    let mut ways = [true; 2];
    loop {
        match (rules.allowance, &mut ended) {
            (Allowance::Runs(min, max), Some(ended)) if H == 4 => {
                let course =
                    Course { axis, to_last: false, tolls: &tolls[axis], limits: (min, max) };
                course.sweep::<R, H>(planes, &mut ended.0[axis], rules, ways);
            }
            _ => sweep::<R, H>(planes, axis, &tolls[axis], rules),
        }
        (axis, ways) = (axis ^ 1, [std::mem::take(&mut other_is_unswept); 2]);
        for plane in 0..H {
            if H == 1 || plane % 2 == axis || is_jumping {
                ways[usize::from(plane == plane_along::<H>(axis, true))] |=
                    R::lower_to_transpose(&mut others[plane], &planes[plane], Cost::ZERO);
            }
        }
        if ways == [false; 2] {
            return;
        }
        (planes, others) = (others, planes);
    }
}

/// The two directions are interleaved, and their order does not matter: going back the way one came
/// never pays, since one could have turned there.
#[inline(always)]
fn sweep<R: Row, const H: usize>(
    planes: &mut [Square<R::Cost>; H],
    axis: usize,
    tolls: &Square<R::Cost>,
    rules: &LayerRules<'_>,
) {
    let (along, turns) =
        ([false, true].map(|it| plane_along::<H>(axis, it)), Turns::<R>::new(rules));
    let mut carried = [R::load(&planes[along[0]][PITCH]), R::load(&planes[along[1]][0])];
    for count in 1..LANES {
        unrolled!(for way in [0, 1] {
            let line = [PITCH - count, count][way];
            let arrival = carried[way].add(R::load(&tolls[line]));
            carried[way] = R::load(&planes[along[way]][line]).min(arrival);
            carried[way].store(&mut planes[along[way]][line]);
            if H == 4 {
                turns.turn_from(along[way], arrival, planes, line);
            }
        });
    }
}

/// The prices of a quarter turn and of a half turn.
#[derive(Clone, Copy)]
pub(super) struct Turns<R>(R, R);

impl<R: Row> Turns<R> {
    #[inline(always)]
    pub(super) fn new(rules: &LayerRules<'_>) -> Self {
        Self(R::splat(Cost::saturate(rules.turns[1])), R::splat(Cost::saturate(rules.turns[2])))
    }

    /// Offers an arrival in `plane` to the other three. Returns what changed in the opposite one.
    #[inline(always)]
    pub(super) fn turn_from<const H: usize>(
        self,
        plane: usize,
        arrival: R,
        planes: &mut [Square<R::Cost>; H],
        line: usize,
    ) -> R {
        let arrival = arrival.min(R::splat(Cost::INFINITE));
        arrival.add(self.0).lower(&mut planes[(plane + 1) % H][line]);
        arrival.add(self.0).lower(&mut planes[(plane + 3) % H][line]);
        arrival.add(self.1).lower(&mut planes[(plane + 2) % H][line])
    }

    /// The costs in each plane, after arriving in any and turning.
    #[inline(always)]
    pub(super) fn turned<const H: usize>(self, mut arrivals: [R; H]) -> [R; H] {
        for arrival in &mut arrivals {
            *arrival = arrival.min(R::splat(Cost::INFINITE));
        }
        let mut costs = arrivals;
        for plane in (0..H).filter(|_| H == 4) {
            let aside = arrivals[(plane + 1) % H].min(arrivals[(plane + 3) % H]).add(self.0);
            costs[plane] = costs[plane].min(aside).min(arrivals[(plane + 2) % H].add(self.1));
        }
        costs
    }
}
