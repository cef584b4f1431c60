//! One visit to a tile: take in its neighbours' borders, relax it, and see which neighbours gain.

use super::border::{crossing, edge, set_edge};
use super::landmarks::DirectedGuide;
use super::relax::relax;
use super::{PlaneCosts, PlaneRules};
use crate::search::tiles::bound::Bound;
use crate::search::tiles::{Side, TilePos};
use crate::search::vector::{Cost, Kernel, Row};

pub(super) struct PlaneVisit<'a, C, const N: usize> {
    pub(super) tile: TilePos,
    pub(super) rules: &'a PlaneRules<'a>,
    pub(super) costs: &'a mut PlaneCosts<C, N>,
    pub(super) is_new: bool,
    /// By side, the neighbour if it has been visited.
    pub(super) beyond: [Option<&'a PlaneCosts<C, N>>; 4],
    pub(super) bound: Option<&'a Bound<'a, C>>,
    pub(super) guide: Option<&'a DirectedGuide<'a, C>>,
    pub(super) keys: &'a mut [u64; 4],
}

impl<C: Cost, const N: usize> Kernel<C> for PlaneVisit<'_, C, N> {
    /// A bit for each side beyond which a tile gains.
    type Output = u32;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> u32 {
        let Self { tile, rules, costs: PlaneCosts { planes, unswept }, beyond, .. } = self;
        let (terrain, infinite) = (rules.terrain, R::opaque_infinite());
        if self.is_new {
            *unswept = 0;
            for line in planes.as_flattened_mut() {
                infinite.store(line);
            }
        }
        for side in Side::ALL {
            if let Some(guide) = self.guide.filter(|_| terrain.is_inner_side(tile, side)) {
                for plane in crossing::<N>(side, rules) {
                    guide.prefetch::<N>(terrain.border_owner(tile, side), side, plane);
                }
            }
            let Some(theirs) = beyond[side.0] else { continue };
            for plane in crossing::<N>(side.opposite(), rules) {
                let known = edge::<R, N>(planes, plane, side);
                let least = known.min(edge::<R, N>(&theirs.planes, plane, side.opposite()));
                *unswept |= u32::from(!known.xor(least).is_zero()) << plane;
                set_edge(planes, plane, side, least);
            }
        }

        relax::<R, N>(planes, std::mem::take(unswept), rules, tile);

        let mut gains = 0;
        for side in Side::ALL {
            if !terrain.is_inner_side(tile, side) {
                continue;
            }
            let owner = terrain.border_owner(tile, side);
            let mut keys = infinite;
            for plane in crossing::<N>(side, rules) {
                let mut gainers = edge::<R, N>(planes, plane, side);
                if let Some(theirs) = beyond[side.0] {
                    let known = edge::<R, N>(&theirs.planes, plane, side.opposite());
                    gainers = gainers.or(gainers.max(known).infinite_where_equal(gainers));
                }
                if gainers.xor(infinite).is_zero() {
                    continue;
                }
                gains |= 1 << side.0;
                let mut to_go = match self.bound {
                    Some(bound) if N == 8 => bound.along::<R, true>(tile, side, owner),
                    Some(bound) => bound.along::<R, false>(tile, side, owner),
                    None => R::splat(C::ZERO),
                };
                if let Some(guide) = self.guide {
                    to_go = to_go.max(guide.along::<R, N>(owner, side, plane));
                }
                keys = keys.min(gainers.add(to_go));
            }
            self.keys[side.0] = keys.least().into();
        }
        gains
    }
}
