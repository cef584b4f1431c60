//! Brings the costs within one tile to their fixed point: drive, turn what has arrived, and again.

use super::drive::drive;
use super::{PlaneRules, headings};
use crate::Heading;
use crate::search::FORBIDDEN;
use crate::search::tiles::{Aligned, Gates, TilePos, axis_of};
use crate::search::vector::{Cost, LANES, Row, Square};

/// `unswept` has a bit for each plane that has lower costs than when this last returned.
#[inline(always)]
pub(super) fn relax<R: Row, const N: usize>(
    planes: &mut [Square<R::Cost>; N],
    unswept: u32,
    rules: &PlaneRules<'_>,
    tile: TilePos,
) {
    let Aligned(arrivals) = &mut Aligned([[[Cost::ZERO; LANES]; LANES]; 2]);
    let bars_a_turn = rules.lattice.bars_a_turn::<N>(tile);
    let rules = &PlaneRules { may_double_back: rules.may_double_back | bars_a_turn, ..*rules };
    let relaxer = Relaxer { rules, tile, bars_a_turn, infinite: R::opaque_infinite() };
    match planes.as_mut_slice().try_into() {
        Ok(four) => relaxer.axis_by_axis(four, arrivals, unswept),
        Err(_) => relaxer.plane_by_plane(planes, arrivals, unswept),
    }
}

type Pair<C> = [Square<C>; 2];

struct Relaxer<'a, R> {
    rules: &'a PlaneRules<'a>,
    tile: TilePos,
    bars_a_turn: bool,
    infinite: R,
}

impl<R: Row> Relaxer<'_, R> {
    /// Takes opposite headings together, which is faster than taking each alone.
    #[inline(always)]
    fn axis_by_axis(
        &self,
        planes: &mut [Square<R::Cost>; 4],
        arrivals: &mut Pair<R::Cost>,
        mut unswept: u32,
    ) {
        let Self { rules, tile, bars_a_turn, infinite } = *self;
        let quarter = Cost::saturate(rules.tariff.turns[2]);
        // The planes of an axis are `axis` and `axis + 2`. The other axis goes next if it has work.
        let mut axis = 1;
        while unswept != 0 {
            axis ^= usize::from(unswept >> (axis ^ 1) & 0b101 != 0);
            self.clear(arrivals);
            for (arrived, plane) in arrivals.iter_mut().zip([axis & 1, axis & 1 | 2]) {
                if unswept >> plane & 1 == 1 {
                    drive::<R, 4>(
                        &mut planes[plane],
                        arrived,
                        Heading::FOUR[plane],
                        rules,
                        tile,
                        infinite,
                    );
                }
            }
            let [ahead, right, behind, left] = [0, 1, 2, 3].map(|quarters| (axis + quarters) % 4);
            let pair = planes.get_disjoint_mut([ahead, behind]).expect("opposite planes differ");
            let reversed = match bars_a_turn {
                true => self.turn_within(pair, arrivals, rules.lattice.quarter_turns(tile, axis)),
                false => self.turn_anywhere(pair, arrivals),
            };
            unswept &= !(0b101 << axis);
            if rules.may_double_back {
                unswept |= u32::from(reversed[0]) << ahead | u32::from(reversed[1]) << behind;
            }
            for (plane, offer) in [(right, 0), (left, usize::from(bars_a_turn))] {
                unswept |=
                    u32::from(R::lower_to_transpose(&mut planes[plane], &arrivals[offer], quarter))
                        << plane;
            }
        }
    }

    /// Makes the half turns between two opposite planes, and says which that lowered. Leaves in the
    /// first of `arrivals` what may turn aside.
    #[inline(always)]
    fn turn_anywhere(
        &self,
        [ahead, behind]: [&mut Square<R::Cost>; 2],
        arrivals: &mut Pair<R::Cost>,
    ) -> [bool; 2] {
        let half = R::splat(Cost::saturate(self.rules.tariff.turns[4]));
        let mut changes = [R::splat(Cost::ZERO); 2];
        for line in 0..LANES {
            let (forth, back) = (R::load(&arrivals[0][line]), R::load(&arrivals[1][line]));
            changes[0] = changes[0].or(back.add(half).lower(&mut ahead[line]));
            changes[1] = changes[1].or(forth.add(half).lower(&mut behind[line]));
            forth.min(back).store(&mut arrivals[0][line]);
        }
        [!changes[0].is_zero(), !changes[1].is_zero()]
    }

    /// The same where `masks` allow each quarter turn, clockwise from the first plane. Leaves in
    /// `arrivals` what may turn to face its right, and its left.
    #[inline(always)]
    fn turn_within(
        &self,
        [ahead, behind]: [&mut Square<R::Cost>; 2],
        arrivals: &mut Pair<R::Cost>,
        masks: [&[u16; LANES]; 4],
    ) -> [bool; 2] {
        let (half, free) =
            (R::splat(Cost::saturate(self.rules.tariff.turns[4])), R::splat(Cost::ZERO));
        let mut changes = [free; 2];
        for line in 0..LANES {
            let mut barred = [free; 4];
            for (barred, mask) in barred.iter_mut().zip(masks) {
                *barred = Gates::straight(mask, self.infinite).toll(free, line);
            }
            let half = half.or(barred[0].or(barred[1]).and(barred[2].or(barred[3])));
            let (forth, back) = (R::load(&arrivals[0][line]), R::load(&arrivals[1][line]));
            changes[0] = changes[0].or(back.add(half).lower(&mut ahead[line]));
            changes[1] = changes[1].or(forth.add(half).lower(&mut behind[line]));
            forth.or(barred[0]).min(back.or(barred[1])).store(&mut arrivals[0][line]);
            forth.or(barred[3]).min(back.or(barred[2])).store(&mut arrivals[1][line]);
        }
        [!changes[0].is_zero(), !changes[1].is_zero()]
    }

    #[inline(always)]
    fn plane_by_plane<const N: usize>(
        &self,
        planes: &mut [Square<R::Cost>; N],
        arrivals: &mut Pair<R::Cost>,
        mut unswept: u32,
    ) {
        let Self { rules, tile, bars_a_turn, infinite } = *self;
        let mut plane = 0;
        while unswept != 0 {
            // Taking the planes in turn lets each gather what the others have to offer.
            let later = unswept >> plane << plane;
            plane = if later != 0 { later } else { unswept }.trailing_zeros() as usize;
            unswept ^= 1 << plane;
            self.clear(arrivals);
            let (facing, [arrived, transposed]) = (headings(N)[plane], &mut *arrivals);
            drive::<R, N>(&mut planes[plane], arrived, facing, rules, tile, infinite);
            if !R::lower_to_transpose(transposed, arrived, Cost::ZERO) {
                continue;
            }
            for (other, &onto) in headings(N).iter().enumerate() {
                let price = rules.tariff.turn(facing, onto);
                if other == plane || price == FORBIDDEN {
                    continue;
                }
                let from = &arrivals[axis_of(onto) ^ axis_of(facing)];
                let clear = if bars_a_turn {
                    rules.lattice.turn::<N>(tile, facing, onto, axis_of(onto))
                } else {
                    None
                };
                let is_lowered =
                    self.turn(&mut planes[other], from, R::splat(Cost::saturate(price)), clear);
                unswept |=
                    u32::from(is_lowered & (rules.may_double_back | (onto != facing.opposite())))
                        << other;
            }
        }
    }

    /// Says whether any cost was lowered.
    #[inline(always)]
    fn turn(
        &self,
        plane: &mut Square<R::Cost>,
        arrived: &Square<R::Cost>,
        price: R,
        clear: Option<[u16; LANES]>,
    ) -> bool {
        let mut changes = R::splat(Cost::ZERO);
        if let Some(clear) = &clear {
            let clear = Gates::straight(clear, self.infinite);
            for line in 0..LANES {
                changes = changes.or(R::load(&arrived[line])
                    .add(clear.toll(price, line))
                    .lower(&mut plane[line]));
            }
        } else {
            for line in 0..LANES {
                changes = changes.or(R::load(&arrived[line]).add(price).lower(&mut plane[line]));
            }
        }
        !changes.is_zero()
    }

    #[inline(always)]
    fn clear(&self, arrivals: &mut Pair<R::Cost>) {
        for line in arrivals.as_flattened_mut() {
            self.infinite.store(line);
        }
    }
}
