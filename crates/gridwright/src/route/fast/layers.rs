//! Searches with jumps, breaks or run limits, on the kernel that has a stack of layers.
//!
//! That kernel only runs forward. These moves are the same both ways, but for the cell that they pay
//! for. So a backward search is a forward one with every heading reversed, which starts by paying for
//! its seed and at the end is refunded the price of each cell.

use super::{Fast, Memory, Method, Sound};
use crate::route::field::{Table, Tables};
use crate::route::scale::{FINE_ROUNDING, Scale, in_common_units};
use crate::route::spread::{Costs, Score, Seed, Spread, Trace, Wanted};
use crate::route::{Gait, Leg, Motion};
use crate::search::tiles::TileFlood;
use crate::search::tiles::axes::Axes;
use crate::search::tiles::layers::{Allowance, LayerFlood, LayerRules};
use crate::search::tiles::planes::{Pose, Stride};
use crate::search::{Cost, Direction, FORBIDDEN, Width};
use crate::{Heading, Pos, Result};

#[derive(Default)]
pub(super) struct LayerFloods {
    free: Floods<1>,
    turning: Floods<4>,
}

#[derive(Default)]
struct Floods<const H: usize> {
    narrow: Flood<u16, H>,
    wide: Flood<u32, H>,
    long: Flood<u64, H>,
}

#[derive(Default)]
struct Flood<C: Cost, const H: usize> {
    layers: LayerFlood<C, H>,
    from_goal: TileFlood<Axes<C>>,
}

impl Fast {
    /// None if the search is for another method.
    pub(super) fn spread_in_layers<'a>(
        &'a mut self,
        spread: Spread<'a>,
    ) -> Result<Option<Box<dyn Costs + 'a>>> {
        let Some(job) = LayerJob::new(spread) else { return Ok(None) };
        self.make_room(spread.motion.grid.area(), Memory::Layers);
        match spread.motion.turns_are_free() && !matches!(job.rules.allowance, Allowance::Runs(..))
        {
            true => self.layers.free.settle(job),
            false => self.layers.turning.settle(job),
        }
    }
}

impl<const H: usize> Floods<H> {
    fn settle<'a>(&'a mut self, job: LayerJob<'a>) -> Result<Option<Box<dyn Costs + 'a>>> {
        Ok(if job.settle(&mut self.narrow)? {
            Some(Box::new(LayerCosts { job, flood: &self.narrow.layers }))
        } else if job.settle(&mut self.wide)? {
            Some(Box::new(LayerCosts { job, flood: &self.wide.layers }))
        } else if job.settle(&mut self.long)? {
            Some(Box::new(LayerCosts { job, flood: &self.long.layers }))
        } else {
            None
        })
    }
}

struct LayerJob<'a> {
    spread: Spread<'a>,
    rules: LayerRules<'a>,
    scale: Scale,
    /// The part by which costs may be out.
    rounding: f64,
    seeds: Vec<Pose>,
}

impl<'a> LayerJob<'a> {
    fn new(spread: Spread<'a>) -> Option<Self> {
        let Spread { motion: motion @ Motion { map, rules, .. }, interrupt, .. } = spread;
        let is_simple = matches!(spread.wanted, Wanted::One(..) | Wanted::Within(_));
        (is_simple && Sound::under(&motion).allows(Method::Layers)).then_some(())?;
        let weighing = &map.prepared.weighing;
        let reverse = Some(rules.reverse_cost()).filter(|cost| cost.is_finite());
        let into_wall = if rules.breaks > 0 { rules.step } else { 0.0 };
        let prices = [rules.step * weighing.unit(), into_wall, rules.turn, reverse.unwrap_or(0.0)];
        let rounding = if map.weights.is_rounded { FINE_ROUNDING } else { 1e-12 };
        let exact = || {
            Some((in_common_units(&prices, &mut [0; 4]).filter(|_| !weighing.is_real())?, rounding))
        };
        let [lightest, heaviest] = [map.weights.min, map.weights.max].map(|it| rules.step * it);
        let dearest = heaviest + prices.iter().sum::<f64>();
        motion.require_summable().ok()?;
        let (scale, rounding) = exact()
            .or_else(|| Scale::fine(&motion, prices.into_iter().chain([lightest]), dearest))?;
        let [step, into_wall, turn, half_turn] = prices.map(|price| scale.nearest(price));
        let allowance = match (rules.jumps, rules.breaks) {
            (0, 0) => Allowance::Runs(rules.min_run.unwrap_or(1).max(1), motion.binding_max_run()),
            (jumps, 0) => Allowance::Jumps(jumps),
            (_, breaks) => Allowance::Breaks(breaks, into_wall),
        };
        let turns = [0, turn, reverse.map_or(FORBIDDEN, |_| half_turn), turn];
        let (terrain, width) = (&map.prepared.terrain, Width::in_use());
        let rules = LayerRules { terrain, allowance, step, turns, width, interrupt };
        let mut job = Self { spread, rules, scale, rounding, seeds: Vec::new() };
        let pose = |&Seed { cell, heading, score }: &Seed| {
            let cost = scale.nearest(score.cost) + job.refund(cell);
            Pose { cell, way: spread.direction.along(heading), cost }
        };
        job.seeds = spread.seeds.iter().map(pose).collect();
        allowance.fits().then_some(job)
    }

    fn is_backward(&self) -> bool {
        self.spread.direction == Direction::Backward
    }

    fn refund(&self, cell: Pos) -> u64 {
        if self.is_backward() { self.rules.terrain.cost(self.rules.step, cell) } else { 0 }
    }

    /// The heading as the search has it.
    fn along(&self, heading: Option<Heading>) -> Option<Heading> {
        heading.map(|heading| self.spread.direction.along(heading))
    }

    fn too_dear(&self) -> u64 {
        self.scale.at_most(self.spread.ceiling(), self.rounding) + 1
    }

    /// False if the costs do not fit `C`.
    fn settle<C: Cost, const H: usize>(&self, flood: &mut Flood<C, H>) -> Result<bool> {
        let goal = match self.spread.wanted {
            Wanted::One(cell, heading) => Some((cell, self.along(heading))),
            _ => None,
        };
        let ([cheapest, dearest], too_dear) = (self.rules.moves(), self.too_dear());
        let likely = too_dear.min(cheapest.saturating_mul(self.spread.reach().into()));
        let ceiling = too_dear + if self.is_backward() { dearest } else { 0 };
        Ok(self.rules.fit::<C>()
            && (C::IS_LONG || likely < C::INFINITE.wide())
            && flood.layers.settle(
                &mut flood.from_goal,
                &self.rules,
                &self.seeds,
                goal,
                ceiling,
            )?)
    }
}

struct LayerCosts<'a, C: Cost, const H: usize> {
    job: LayerJob<'a>,
    flood: &'a LayerFlood<C, H>,
}

impl<C: Cost, const H: usize> Costs for LayerCosts<'_, C, H> {
    fn score(&self, cell: Pos, heading: Option<Heading>) -> Score {
        let Self { job, flood } = self;
        let units = flood.best(job.rules.terrain, cell, job.along(heading));
        let cost = |units: u64| job.scale.cost((units - job.refund(cell)) as f64);
        if units < C::INFINITE { Score { cost: cost(units.wide()), turns: 0 } } else { Score::NONE }
    }

    fn rounding(&self) -> f64 {
        self.job.rounding
    }

    fn trace(&self, cell: Pos, heading: Option<Heading>) -> Option<Trace> {
        let Self { job, flood } = self;
        let (Spread { motion, direction, .. }, mut legs) = (job.spread, Vec::new());
        let add = |Stride { near, far, facing, way }| {
            let (from, to) = direction.order(near, far);
            let gait = if way.is_some() { Gait::Forward } else { Gait::Jump };
            legs.push(Leg { from, to, facing: direction.along(facing), gait });
        };
        let seed =
            flood.trace(&job.rules, motion.grid, &job.seeds, (cell, job.along(heading)), add)?;
        Some(Trace::new(legs, (seed.cell, direction.along(seed.way)), direction))
    }

    fn export<'t>(&self, layers: &[Option<Heading>], into: &'t mut Tables) -> Result<Table<'t>> {
        let Self { job, flood } = self;
        let rows = |layer: usize, each: &mut dyn FnMut(Pos, &[C])| {
            flood.for_each_row(&job.rules, job.along(layers[layer]), job.is_backward(), each);
        };
        let (grid, too_dear) = (job.spread.motion.grid, C::saturate(job.too_dear()));
        into.gather(grid, layers.len(), flood.area_visited(), (job.scale, too_dear), rows)
    }
}
