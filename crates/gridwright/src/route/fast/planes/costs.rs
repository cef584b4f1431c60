//! Puts one search to the planes kernel, and reads its answers back.

use super::{Cut, Fares};
use crate::route::field::{Table, Tables};
use crate::route::spread::{Costs, Score, Seed, Spread, Trace};
use crate::route::{Gait, Leg};
use crate::search::tiles::planes::{PlaneRules, Planes, Pose, Stride};
use crate::search::tiles::{State, TileFlood, TileSearch};
use crate::search::{Cost, FORBIDDEN, Width, resize_or_refuse};
use crate::{Heading, Pos, Result};

/// A table of the cells reached is quicker than one of all cells while they are this small a share.
const SPARSE_SHARE: usize = 16;

pub(super) struct PlaneJob<'a> {
    spread: Spread<'a>,
    cut: &'a Cut,
    fares: Fares,
    seeds: Vec<Pose>,
}

impl<'a> PlaneJob<'a> {
    pub(super) fn new(spread: Spread<'a>, cut: &'a Cut, fares: Fares) -> Self {
        let pose = |seed: &Seed| State {
            cell: seed.cell,
            way: seed.heading,
            cost: fares.scale.nearest(seed.score.cost),
        };
        Self { spread, cut, fares, seeds: spread.seeds.iter().map(pose).collect() }
    }

    /// False if the costs do not fit `C`.
    pub(super) fn settle<C: Cost, const N: usize>(
        &self,
        flood: &mut TileFlood<Planes<C, N>>,
    ) -> Result<bool> {
        let Self { spread, fares, .. } = self;
        let (motion, target) = (spread.motion, spread.target());
        let by_hop = target.map(|cell| {
            (
                cell,
                self.at_most(
                    motion.least_by_hop(cell, spread.direction) * (1.0 - 2.0 * fares.rounding),
                ),
            )
        });
        let ceiling = self.at_most(spread.ceiling()) + 1;
        let distance = match (target, self.seeds.first()) {
            (Some(cell), Some(seed)) => {
                cell.x.abs_diff(seed.cell.x).max(cell.y.abs_diff(seed.cell.y))
            }
            _ => motion.grid.width().max(motion.grid.height()),
        };
        let likely = ceiling.min(fares.least.step.saturating_mul(distance.into()));
        if fares.dearest_drive >= C::INFINITE.wide() / 16
            || likely >= C::INFINITE.wide() && size_of::<C>() < 4
        {
            return Ok(false);
        }
        let states = spread.wanted_states();
        let wanted: Vec<_> =
            states.iter().map(|(cell, heading)| (*cell, self.headings(heading))).collect();
        self.with_search(|search| {
            flood.settle(search, &wanted, by_hop, ceiling, fares.dearest_move)
        })
    }

    fn with_search<C: Cost, const N: usize, T>(
        &self,
        work: impl FnOnce(&TileSearch<'_, Planes<C, N>>) -> T,
    ) -> T {
        let Spread { motion, direction, interrupt, .. } = self.spread;
        let rules = motion.rules;
        work(&TileSearch {
            terrain: &motion.map.prepared.terrain,
            prices: self.fares.least,
            seeds: &self.seeds,
            options: &PlaneRules {
                lattice: &self.cut.lattice,
                tariff: self.fares.tariff,
                direction,
                may_back: rules.backing.is_some(),
                may_double_back: motion.clearance.is_some()
                    || rules.diagonal && !rules.turns_are_free()
                    || !rules.one_turn_is_cheapest(),
                hops: &|cell, facing| self.hops(cell, facing),
            },
            width: Width::in_use(),
            interrupt,
        })
    }

    /// Each with the turn that may follow it.
    fn hops(&self, cell: Pos, facing: Heading) -> Vec<Pose> {
        let (Spread { motion, direction, .. }, mut poses) = (self.spread, Vec::new());
        motion.hops(cell, facing, direction, |hop| {
            for &way in motion.rules.headings() {
                let cost = hop.cost + motion.turn(hop.far, facing, way);
                poses.push(State { cell: hop.far, way, cost: self.fares.scale.nearest(cost) });
            }
        });
        poses
    }

    /// The most units that do not exceed `cost`.
    fn at_most(&self, cost: f64) -> u64 {
        ((cost / self.fares.scale.cost(1.0) * (1.0 + self.fares.rounding)) as u64).min(FORBIDDEN)
    }

    fn headings<'h>(&self, heading: &'h Option<Heading>) -> &'h [Heading] {
        heading.as_ref().map_or(self.spread.motion.rules.headings(), std::slice::from_ref)
    }
}

pub(super) struct PlaneCosts<'a, C: Cost, const N: usize> {
    pub(super) job: PlaneJob<'a>,
    pub(super) flood: &'a TileFlood<Planes<C, N>>,
}

impl<C: Cost, const N: usize> Costs for PlaneCosts<'_, C, N> {
    fn score(&self, cell: Pos, heading: Option<Heading>) -> Score {
        let terrain = &self.job.spread.motion.map.prepared.terrain;
        let units =
            self.job.headings(&heading).iter().map(|&it| self.flood.cost(terrain, cell, it));
        let least = units.min().filter(|&units| units < C::INFINITE);
        least.map_or(Score::NONE, |units| Score {
            cost: self.job.fares.scale.cost(units.wide() as f64),
            turns: 0,
        })
    }

    fn trace(&self, cell: Pos, heading: Option<Heading>) -> Option<Trace> {
        let (Spread { motion, direction, .. }, mut legs) = (self.job.spread, Vec::new());
        let add = |Stride { near, far, facing, way }| {
            let (from, to) = direction.order(near, far);
            match way {
                Some(way) => {
                    let gait = if way == facing { Gait::Forward } else { Gait::Backward };
                    legs.push(Leg { from, to, facing, gait });
                }
                None => motion.add_cheapest_move([near, far], &[facing], direction, &mut legs),
            }
        };
        let seed = self.job.with_search(|search| {
            self.flood.trace(search, cell, self.job.headings(&heading), add)
        })?;
        Some(Trace::new(legs, (seed.cell, seed.way), direction))
    }

    fn export<'t>(&self, layers: &[Option<Heading>], into: &'t mut Tables) -> Result<Table<'t>> {
        let Self { job, flood } = self;
        let (grid, terrain) = (job.spread.motion.grid, &job.spread.motion.map.prepared.terrain);
        let (scale, width) = (job.fares.scale, Width::in_use());
        let too_dear = C::saturate(job.at_most(job.spread.ceiling()) + 1);
        if flood.area_visited() * SPARSE_SHARE < grid.area() {
            let mut costs = Vec::new();
            for (layer, heading) in layers.iter().enumerate() {
                flood.for_each_row(terrain, width, job.headings(heading), |first, row| {
                    let within =
                        (grid.index(first)..).zip(row).filter(|(_, units)| **units < too_dear);
                    costs.extend(
                        within.map(|(cell, units)| (cell, layer, scale.cost(units.wide() as f64))),
                    );
                });
            }
            return Ok(into.sparse(costs, layers.len()));
        }
        into.units.clear();
        resize_or_refuse(&mut into.units, layers.len() * grid.area(), u32::INFINITE)?;
        for (table, heading) in into.units.chunks_mut(grid.area()).zip(layers) {
            flood.for_each_row(terrain, width, job.headings(heading), |first, row| {
                for (slot, &units) in table[grid.index(first)..].iter_mut().zip(row) {
                    // Costs are below 2³¹, and the signed minimum has more ways to be vectorised.
                    let units = if units < too_dear { units.into() } else { u32::INFINITE };
                    *slot = (*slot as i32).min(units as i32) as u32;
                }
            });
        }
        Ok(Table::Wide(&into.units, scale))
    }
}
