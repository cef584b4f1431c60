//! Reads costs, routes and tables off a finished search of the planes kernel.

use super::job::PlaneJob;
use crate::route::field::{Table, Tables};
use crate::route::spread::{Costs, Score, Trace};
use crate::route::{Gait, Leg};
use crate::search::tiles::TileFlood;
use crate::search::tiles::planes::{Planes, Stride};
use crate::search::{Cost, Width};
use crate::{Heading, Pos, Result};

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

    fn rounding(&self) -> f64 {
        self.job.fares.rounding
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
        let Self { job, flood, ceiling } = self;
        let (grid, terrain) = (job.motion.grid, &job.motion.map.prepared.terrain);
        let (scale, too_dear) = (job.fares.scale, C::saturate(job.at_most(*ceiling) + 1));
        let rows = |layer: usize, each: &mut dyn FnMut(Pos, &[C])| {
            flood.for_each_row(terrain, Width::in_use(), job.headings(&layers[layer]), each);
        };
        into.gather(grid, layers.len(), flood.area_visited(), (scale, too_dear), rows)
    }
}
