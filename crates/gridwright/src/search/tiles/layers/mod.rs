//! The kernel for routes that count something: knight jumps, broken walls, or the moves of a stretch.
//!
//! A tile holds a stack of layers. With jumps or breaks, layer `k` has the costs with at most `k`
//! spent, and a *leap* leads from one layer to the next. A layer is stored only where it may beat
//! those below it, so the work follows the trade-offs that exist, and not the size of the budget.
//! Under a run limit there are two layers, which [`runs`] explains.
//!
//! A layer has a plane for each of `H` headings, where 1 stands for free turns, and keeps it both by
//! rows and by columns. As in [`planes`](super::planes), a cost includes the turn at its cell. A tile
//! writes what its neighbours gain straight into their layers. Searches only run forward.

mod export;
mod leaps;
mod relax;
mod relaxation;
mod runs;
mod trace;
mod visit;
mod visit_runs;

use super::axes::Axes;
use super::bound::Bound;
use super::frontier::{Frontier, SEEDED};
use super::planes::Pose;
use super::{
    Aligned, Line, Prices, Terrain, TileFlood, TilePos, axis_of, can_count, line_and_lane,
};
use crate::grid::set_bits;
use crate::search::FORBIDDEN;
use crate::search::memory::out_of_memory;
use crate::search::vector::{Cost, LANES, Square, Width};
use crate::{Heading, Interrupt, Pos, Result};
use relaxation::Relaxation;
use visit::LayerVisit;

const MAX_LAYERS: usize = 32;
/// A search gets its [`Relaxation`] after so many more visits than the straight way takes. One that
/// goes straight, or whose start is shut in, is over by then.
const SPARE_VISITS: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    Jumps(u32),
    /// With the price of a move into a wall.
    Breaks(u32, u64),
    /// The fewest moves of a stretch, and the most.
    Runs(u32, Option<u32>),
}

impl Allowance {
    pub(crate) const MAX_LEAPS: u32 = MAX_LAYERS as u32 - 1;
    /// A border passes on a line of costs for each move.
    pub(crate) const MAX_RUN: u32 = 255;

    pub(crate) fn fits(self) -> bool {
        match self {
            Self::Jumps(count) | Self::Breaks(count, _) => count <= Self::MAX_LEAPS,
            Self::Runs(min, max) => max.unwrap_or(min) <= Self::MAX_RUN,
        }
    }

    #[inline(always)]
    fn leaps(self) -> usize {
        if let Self::Jumps(count) | Self::Breaks(count, _) = self { count as usize } else { 0 }
    }
}

/// All of a search but its seeds and its aim. Prices are in whole units.
#[derive(Clone, Copy)]
pub(crate) struct LayerRules<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) allowance: Allowance,
    pub(crate) step: u64,
    /// By the quarters of a circle, clockwise. One that is forbidden costs `FORBIDDEN`.
    pub(crate) turns: [u64; 4],
    pub(crate) width: Width,
    pub(crate) interrupt: &'a Interrupt,
}

impl LayerRules<'_> {
    /// The least and the most that a move costs.
    pub(crate) fn moves(&self) -> [u64; 2] {
        let (least, most) = (self.terrain.cheapest(self.step), self.terrain.dearest(self.step));
        match self.allowance {
            Allowance::Breaks(_, price) => [least.min(price), most.max(price)],
            _ => [least, most],
        }
    }

    pub(crate) fn fit<C: Cost>(&self) -> bool {
        can_count::<C>(self.moves()[1], self.terrain.has_real_weights(), self.terrain)
    }
}

/// By axis and heading.
type Layer<C, const H: usize> = Aligned<[[Square<C>; H]; 2]>;

/// The layers of one tile. Each mask has a bit for each layer.
#[derive(Clone, Copy, Default)]
struct Stack {
    stored: u32,
    /// By axis, those that have been lowered since they were relaxed.
    unswept: [u32; 2],
    /// Where each is stored.
    slots: [u32; MAX_LAYERS],
    /// Under a run limit, where the stretches that enter by each side are stored.
    entering: [Option<u32>; 4],
    /// A bit for each side on which those have been lowered.
    unlanded: u32,
}

impl Stack {
    /// Those that are stored, up to `layer`.
    #[inline(always)]
    fn up_to(&self, layer: usize) -> u32 {
        self.stored & u32::MAX >> (MAX_LAYERS - 1 - layer)
    }

    /// The slot of the highest of those.
    #[inline(always)]
    fn nearest(&self, layer: usize) -> Option<usize> {
        Some(self.slots[self.up_to(layer).checked_ilog2()? as usize] as usize)
    }
}

/// The costs of one search.
#[derive(Default)]
pub(crate) struct LayerFlood<C: Cost, const H: usize> {
    frontier: Frontier<Stack, C>,
    layers: Vec<Layer<C, H>>,
    stretches: Vec<Line<C>>,
}

impl<C: Cost, const H: usize> LayerFlood<C, H> {
    /// Finds every cost below `ceiling`, or with a `goal` only its least over its headings.
    /// False if the costs may not fit `C`. `from_goal` is only memory.
    pub(crate) fn settle(
        &mut self,
        from_goal: &mut TileFlood<Axes<C>>,
        rules: &LayerRules<'_>,
        seeds: &[Pose],
        goal: Option<(Pos, Option<Heading>)>,
        ceiling: u64,
    ) -> Result<bool> {
        let LayerRules { terrain, allowance, width, interrupt, .. } = *rules;
        self.begin(rules, seeds)?;
        let [step, dearest_move] = rules.moves();
        // A jump goes aside without a turn.
        let turn = if let Allowance::Jumps(_) = allowance { 0 } else { rules.turns[1] };
        let least = Prices { step, turn, diagonal: None };
        let bound = goal.map(|(cell, _)| Bound::new(cell, least, None));
        let mut limit = ceiling.min(C::INFINITE.wide());
        let mut from_goal = matches!(allowance, Allowance::Runs(..)).then_some(from_goal);
        let (mut relaxation, mut visits) = (None, 0u64);
        while let Some((tile, key)) = self.frontier.pop(terrain)
            && key < limit
        {
            visits += 1;
            if let Some((goal, _)) = goal
                && let start = seeds[0].cell
                && let apart = start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y)
                && let Some(flood) =
                    from_goal.take_if(|_| visits > u64::from(apart / 8 + SPARE_VISITS))
            {
                relaxation = Relaxation::new(flood, rules, start, goal)?;
            }
            self.stack(tile, interrupt)?;
            let (bound, relaxation) = (bound.as_ref(), relaxation.as_ref());
            width.run(LayerVisit { flood: self, rules, tile, bound, relaxation, limit })?;
            if let Some((cell, heading)) = goal.filter(|goal| tile.local(goal.0).is_some()) {
                limit = limit.min(self.best(terrain, cell, heading).wide());
            }
        }
        if limit < C::INFINITE.wide() {
            return Ok(true);
        }
        let costs = self.layers.iter().map(|layer| layer.0.as_flattened().as_flattened());
        let dearest = costs.filter_map(|lines| C::greatest_finite(lines.as_flattened())).max();
        let dearest_turn = rules.turns.into_iter().filter(|&it| it < FORBIDDEN).max();
        let moves = if let Allowance::Runs(min, _) = allowance { min.into() } else { 1 };
        let across = goal.map_or(0, |_| u64::from(terrain.width + terrain.height));
        let bound = (step * across + turn).max(relaxation.map_or(0, |it| it.cost.wide()));
        // Room for one more stretch, its turn and its bound proves that nothing was cut off.
        let room = dearest_move.saturating_mul(moves) + dearest_turn.unwrap_or(0) + bound;
        let seeded = seeds.iter().map(|seed| seed.cost).max();
        Ok(dearest.map(C::wide).max(seeded).unwrap_or(0).saturating_add(room) < C::INFINITE.wide())
    }

    /// The least cost of ending in `cell`, at this heading or at any.
    pub(crate) fn best(&self, terrain: &Terrain, cell: Pos, heading: Option<Heading>) -> C {
        let headings = heading.as_ref().map_or(&Heading::FOUR[..H], std::slice::from_ref);
        let costs = headings.iter().map(|&heading| self.cost(terrain, u32::MAX, cell, heading));
        costs.fold(C::INFINITE, Ord::min)
    }

    /// The least that any tile has for this state, in the layers that have a bit in `layers`.
    #[inline]
    fn cost(&self, terrain: &Terrain, layers: u32, cell: Pos, heading: Heading) -> C {
        let (axis, mut least) = (axis_of(heading), C::INFINITE);
        for (tile, local) in terrain.tiles_with(cell) {
            let Some(stack) = self.frontier.get(tile.index) else { continue };
            let (line, lane) = line_and_lane(local, axis);
            for layer in set_bits((stack.stored & layers).into()) {
                let Aligned(planes) = &self.layers[stack.slots[layer as usize] as usize];
                least = least.min(planes[axis][plane_of::<H>(heading)][line][lane]);
            }
        }
        least
    }

    fn begin(&mut self, rules: &LayerRules<'_>, seeds: &[Pose]) -> Result<()> {
        self.frontier.reset(rules.terrain)?;
        self.layers.clear();
        self.stretches.clear();
        for seed in seeds {
            for (tile, local) in rules.terrain.tiles_with(seed.cell) {
                let axis = axis_of(seed.way);
                let (line, lane) = line_and_lane(local, axis);
                let planes = self.lowering(tile, 0, axis, rules)?;
                let cost = &mut planes[plane_of::<H>(seed.way)][line][lane];
                *cost = C::saturate(seed.cost).min(*cost);
                self.frontier.push(tile.index, SEEDED, 0);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn stack(&mut self, tile: TilePos, interrupt: &Interrupt) -> Result<&mut Stack> {
        let (stack, is_new) = self.frontier.claim(tile, Stack::default, interrupt)?;
        if is_new {
            *stack = Stack::default();
        }
        Ok(stack)
    }

    /// The slot of a layer. With leaps, a new one starts as a copy of the one below it.
    #[inline(always)]
    fn slot(&mut self, tile: TilePos, layer: usize, rules: &LayerRules<'_>) -> Result<usize> {
        let new = self.layers.len();
        let stack = self.stack(tile, rules.interrupt)?;
        if stack.stored >> layer & 1 == 1 {
            return Ok(stack.slots[layer] as usize);
        }
        let below = stack.nearest(layer).filter(|_| layer <= rules.allowance.leaps());
        (stack.stored, stack.slots[layer]) = (stack.stored | 1 << layer, new as u32);
        self.layers.try_reserve(1).map_err(out_of_memory)?;
        match below {
            Some(below) => self.layers.extend_from_within(below..=below),
            None => self.layers.push(Aligned([[[[C::INFINITE; LANES]; LANES]; H]; 2])),
        }
        Ok(new)
    }

    /// The planes of one axis of a layer, which the next visit to its tile will relax.
    #[inline(always)]
    fn lowering(
        &mut self,
        tile: TilePos,
        layer: usize,
        axis: usize,
        rules: &LayerRules<'_>,
    ) -> Result<&mut [Square<C>; H]> {
        let slot = self.slot(tile, layer, rules)?;
        self.frontier.get_mut(tile.index).unswept[axis] |= 1 << layer;
        Ok(&mut self.layers[slot].0[axis])
    }
}

#[inline(always)]
fn plane_of<const H: usize>(heading: Heading) -> usize {
    heading as usize / 2 % H
}

/// The plane of the moves along `axis` toward its last line, or toward its first.
#[inline(always)]
fn plane_along<const H: usize>(axis: usize, to_last: bool) -> usize {
    let headings = [[Heading::N, Heading::S], [Heading::W, Heading::E]];
    plane_of::<H>(headings[axis & 1][usize::from(to_last)])
}
