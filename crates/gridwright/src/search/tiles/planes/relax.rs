//! Brings the costs within one tile to their fixed point, a plane at a time.

use super::{PlaneRules, headings};
use crate::Heading;
use crate::search::tiles::{Aligned, Gates, PITCH, TilePos, VERTICAL, axis_of};
use crate::search::vector::{Cost, LANES, Row, Square};
use crate::search::{Direction, FORBIDDEN};

/// `unswept` has a bit for each plane that has lower costs than when this last returned.
#[inline(always)]
pub(super) fn relax<R: Row>(
    planes: &mut [Square<R::Cost>],
    mut unswept: u32,
    rules: &PlaneRules<'_>,
    tile: TilePos,
) {
    let (headings, infinite) = (headings(planes.len()), R::opaque_infinite());
    let Aligned(arrivals) = &mut Aligned([[[Cost::ZERO; LANES]; LANES]; 2]);
    let mut plane = 0;
    while unswept != 0 {
        // Taking the planes in turn lets each gather what the others have to offer.
        let later = unswept >> plane << plane;
        plane = if later != 0 { later } else { unswept }.trailing_zeros() as usize;
        unswept ^= 1 << plane;
        for line in arrivals.as_flattened_mut() {
            infinite.store(line);
        }
        let (facing, [arrived, transposed]) = (headings[plane], &mut *arrivals);
        let sweeps = 1 + usize::from(rules.may_back) * (1 + usize::from(rules.may_double_back));
        for sweep in 0..sweeps {
            let way = if sweep == 1 { facing.opposite() } else { facing };
            drive(&mut planes[plane], arrived, rules, tile, facing, way, infinite);
        }
        if !R::lower_to_transpose(transposed, arrived, Cost::ZERO) {
            continue;
        }
        for (other, &onto) in headings.iter().enumerate() {
            let price = rules.tariff.turn(facing, onto);
            if other == plane || price == FORBIDDEN {
                continue;
            }
            let from = if axis_of(onto) == axis_of(facing) { &*arrived } else { &*transposed };
            let price = R::splat(Cost::saturate(price));
            let is_lowered = match rules.lattice.turn(tile, facing, onto, axis_of(onto)) {
                Some(clear) if clear != [u16::MAX; LANES] => turn::<R, true>(
                    &mut planes[other],
                    from,
                    price,
                    Gates::straight(&clear, infinite),
                ),
                _ => turn::<R, false>(
                    &mut planes[other],
                    from,
                    price,
                    Gates::straight(&[0; LANES], infinite),
                ),
            };
            let may_pay = rules.may_double_back || onto != facing.opposite();
            unswept |= u32::from(is_lowered & may_pay) << other;
        }
    }
}

/// Makes every move toward `way` in one plane, and lowers `arrived` to what those moves cost.
#[inline(always)]
fn drive<R: Row>(
    plane: &mut Square<R::Cost>,
    arrived: &mut Square<R::Cost>,
    rules: &PlaneRules<'_>,
    tile: TilePos,
    facing: Heading,
    way: Heading,
    infinite: R,
) {
    let (open, weights) = rules.lattice.drive(tile, facing, way);
    let price = rules.tariff.drives[usize::from(way != facing)][usize::from(way.is_diagonal())];
    let (dx, dy) = rules.direction.along(way).delta();
    let (by_line, by_lane) = if axis_of(way) == VERTICAL { (dy, dx) } else { (dx, dy) };
    let sweep = Sweep {
        open: Gates::straight(open, infinite),
        price: R::splat(Cost::saturate(price)),
        infinite,
        flip: if by_line < 0 { PITCH } else { 0 },
        is_backward: rules.direction == Direction::Backward,
    };
    match (by_lane, weights) {
        (0, None) => sweep.run::<0>(plane, arrived, None),
        (0, Some(weights)) => sweep.run::<0>(plane, arrived, Some(weights)),
        (1, _) => sweep.run::<1>(plane, arrived, weights),
        _ => sweep.run::<-1>(plane, arrived, weights),
    }
}

struct Sweep<R> {
    open: Gates<R>,
    price: R,
    infinite: R,
    /// Turns a count into a line, for a sweep from the last line to the first.
    flip: usize,
    /// Masks and weights belong to the cell that a move leaves, which such a search enters.
    is_backward: bool,
}

impl<R: Row> Sweep<R> {
    #[inline(always)]
    fn run<const BY_LANE: i32>(
        &self,
        plane: &mut Square<R::Cost>,
        arrived: &mut Square<R::Cost>,
        weights: Option<&Square<u16>>,
    ) {
        let mut carried = R::load(&plane[self.flip % LANES]);
        for count in 1..LANES {
            let line = (count ^ self.flip) % LANES;
            let left = ((count - usize::from(!self.is_backward)) ^ self.flip) % LANES;
            let mut price = self.price;
            if let Some(weights) = weights {
                price = price.mul(R::load_words(&weights[left]));
            }
            let toll = self.open.toll(price, left);
            let arrival = match self.is_backward {
                true => self.aside::<BY_LANE>(carried).add(toll),
                false => self.aside::<BY_LANE>(carried.add(toll)),
            };
            carried = R::load(&plane[line]).min(arrival);
            carried.store(&mut plane[line]);
            R::load(&arrived[line]).min(arrival).store(&mut arrived[line]);
        }
    }

    #[inline(always)]
    fn aside<const BY_LANE: i32>(&self, costs: R) -> R {
        match BY_LANE {
            0 => costs,
            1 => costs.slide_up(self.infinite),
            _ => costs.slide_down(self.infinite),
        }
    }
}

/// Says whether any cost was lowered.
#[inline(always)]
fn turn<R: Row, const IS_MASKED: bool>(
    plane: &mut Square<R::Cost>,
    arrived: &Square<R::Cost>,
    price: R,
    clear: Gates<R>,
) -> bool {
    let mut changes = R::splat(Cost::ZERO);
    for line in 0..LANES {
        let toll = if IS_MASKED { clear.toll(price, line) } else { price };
        let before = R::load(&plane[line]);
        let after = before.min(R::load(&arrived[line]).add(toll));
        after.store(&mut plane[line]);
        changes = changes.or(before.xor(after));
    }
    !changes.is_zero()
}
