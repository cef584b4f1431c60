//! Reads costs, routes and tables off a finished search of the planes kernel.

use super::job::PlaneJob;
use crate::route::field::{Table, Tables};
use crate::route::spread::{Costs, Score, Trace};
use crate::route::{Gait, Leg};
use crate::search::tiles::TileFlood;
use crate::search::tiles::planes::{Planes, Stride};
use crate::search::{Cost, Width, resize_or_refuse};
use crate::{Heading, Pos, Result};

/// A table of the cells reached is quicker than one of all cells while they are this small a share.
const SPARSE_SHARE: usize = 16;

pub(super) struct FloodCosts<'a, C: Cost, const N: usize> {
    pub(super) job: PlaneJob<'a>,
    pub(super) ceiling: f64,
    pub(super) flood: &'a TileFlood<Planes<C, N>>,
}

impl<C: Cost, const N: usize> Costs for FloodCosts<'_, C, N> {
    fn score(&self, cell: Pos, heading: Option<Heading>) -> Score {
        let terrain = &self.job.motion.map.prepared.terrain;
        let units =
            self.job.headings(&heading).iter().map(|&it| self.flood.cost(terrain, cell, it));
        let least = units.min().filter(|&units| units < C::INFINITE);
        least.map_or(Score::NONE, |units| Score {
            cost: self.job.fares.scale.cost(units.wide() as f64),
            turns: 0,
        })
    }

    fn trace(&self, cell: Pos, heading: Option<Heading>) -> Option<Trace> {
        let (PlaneJob { motion, direction, .. }, mut legs) = (self.job, Vec::new());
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
        let seed = self
            .job
            .with_rules(|rules| self.flood.trace(rules, cell, self.job.headings(&heading), add))?;
        Some(Trace::new(legs, (seed.cell, seed.way), direction))
    }

    fn export<'t>(&self, layers: &[Option<Heading>], into: &'t mut Tables) -> Result<Table<'t>> {
        let Self { job, flood, .. } = self;
        let (grid, terrain) = (job.motion.grid, &job.motion.map.prepared.terrain);
        let (scale, width) = (job.fares.scale, Width::in_use());
        let too_dear = C::saturate(job.at_most(self.ceiling) + 1);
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
