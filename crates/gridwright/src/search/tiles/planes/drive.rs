//! Makes every drive of one plane within a tile.

use super::PlaneRules;
use super::lattice::DriveWeights;
use crate::Heading;
use crate::search::Direction;
use crate::search::tiles::{Gates, PITCH, TilePos, by_line_and_lane};
use crate::search::vector::{Cost, LANES, Row, Square};

/// Lowers `plane`, and `arrived` to what the moves alone cost.
#[inline(always)]
pub(super) fn drive<R: Row, const N: usize>(
    plane: &mut Square<R::Cost>,
    arrived: &mut Square<R::Cost>,
    facing: Heading,
    rules: &PlaneRules<'_>,
    tile: TilePos,
    infinite: R,
) {
    // Backing and then driving on again lowers nothing, but is a way to arrive anew and turn twice.
    let sweeps = 1 + usize::from(rules.may_back) * (1 + usize::from(rules.may_double_back));
    for is_backing in [false, true, false].into_iter().take(sweeps) {
        let way = if is_backing { facing.opposite() } else { facing };
        let (open, weights) = rules.lattice.drive::<N>(rules.terrain, tile, facing, way);
        let price = rules.tariff.drives[usize::from(is_backing)][usize::from(way.is_diagonal())];
        let (by_line, by_lane) = by_line_and_lane(rules.direction.along(way));
        let sweep = Sweep {
            open: Gates::straight(open, infinite),
            price,
            infinite,
            is_backward: rules.direction == Direction::Backward,
        };
        match (by_line < 0, if N == 8 { by_lane } else { 0 }, weights) {
            (false, 0, None) => sweep.run::<false, 0>(plane, arrived, None),
            (true, 0, None) => sweep.run::<true, 0>(plane, arrived, None),
            (false, 0, Some(weights)) => sweep.run::<false, 0>(plane, arrived, Some(weights)),
            (true, 0, Some(weights)) => sweep.run::<true, 0>(plane, arrived, Some(weights)),
            (false, 1, _) => sweep.run::<false, 1>(plane, arrived, weights),
            (true, 1, _) => sweep.run::<true, 1>(plane, arrived, weights),
            (false, ..) => sweep.run::<false, -1>(plane, arrived, weights),
            (true, ..) => sweep.run::<true, -1>(plane, arrived, weights),
        }
    }
}

struct Sweep<R> {
    open: Gates<R>,
    price: u64,
    infinite: R,
    /// A move's mask and weight are in the lane that it leaves, which such a search enters.
    is_backward: bool,
}

impl<R: Row> Sweep<R> {
    #[inline(always)]
    fn run<const UP: bool, const BY_LANE: i32>(
        &self,
        plane: &mut Square<R::Cost>,
        arrived: &mut Square<R::Cost>,
        weights: Option<DriveWeights<'_>>,
    ) {
        let mut carried = R::load(&plane[if UP { PITCH } else { 0 }]);
        for count in 1..LANES {
            let (gap, line) = if UP { (PITCH - count, PITCH - count) } else { (count - 1, count) };
            let price = match weights {
                Some(weights) => weights.costs(self.price, gap),
                None => R::splat(Cost::saturate(self.price)),
            };
            let toll = self.open.toll(price, gap);
            let arrival = match BY_LANE == 0 || self.is_backward {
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
