//! Fields: one flood outward from the goals.
//!
//! A flood pays for the cells that it enters, and a route toward the goal pays for the same cells
//! but its first, and for the goal. So the flood starts at the goal's price, and each cell's own
//! price is taken off at the end.
//!
//! A field from a start is that field for the routes in reverse, with the prices of the ends swapped.
//!
//! Neither holds of diagonal moves between cells of different weights. Such a flood pays for each
//! move what the route does.

use super::routes::end_states;
use super::{Fast, Job, Method, Scale, Scratch, Sound};
use crate::route::field::Table;
use crate::route::{FieldQuery, Motion};
use crate::search::dead_ends::{DeadEnds, TwigCosts};
use crate::search::tiles::axes::{AxisOptions, MoveOn};
use crate::search::tiles::{CellWeights, State, axis_of, weighed};
use crate::search::{Cost, resize_or_refuse, widely};
use crate::{Heading, Interrupt, Result};

/// Its headings are those of routes toward the goals.
struct FieldJob<'a> {
    job: Job<'a>,
    query: &'a FieldQuery,
    arrive: Option<Heading>,
    layers: Vec<Option<Heading>>,
}

/// Which table holds a field.
pub(in crate::route) enum Filled {
    Narrow(Scale),
    Wide(Scale),
    Long(Scale),
}

impl Fast {
    /// None if the question is not for the kernels of axes and of the compass.
    pub(in crate::route) fn fill_field(
        &mut self,
        motion: Motion<'_>,
        query: &FieldQuery,
        interrupt: &Interrupt,
    ) -> Result<Option<Filled>> {
        let sound = Sound::for_field(query, &motion);
        let Some(job) = Job::new(&motion, sound, interrupt) else { return Ok(None) };
        let (map, units, layers) = (motion.map, job.units, query.layers(motion.rules));
        if units.prices.need_compass() {
            let filled = self.compass_field(&job, query, &layers)?;
            return Ok(filled.then_some(Filled::Wide(units.scale)));
        }
        let inward = |heading: Option<Heading>| {
            heading.map(|it| if query.outward { it.opposite() } else { it })
        };
        let (arrive, layers) =
            (inward(query.at_origin()), layers.into_iter().map(inward).collect());
        let field = FieldJob { job, query, arrive, layers };
        let area = map.grid.area();
        Ok(if job.field_may_fit::<u16>() && self.narrow(area).fill(&field)? {
            Some(Filled::Narrow(units.scale))
        } else if job.field_may_fit::<u32>() && self.wide(area).fill(&field)? {
            Some(Filled::Wide(units.scale))
        } else if job.field_may_fit::<u64>() && self.long(area).fill(&field)? {
            Some(Filled::Long(units.scale))
        } else {
            None
        })
    }

    pub(in crate::route) fn table(&self, filled: Filled) -> Table<'_> {
        match filled {
            Filled::Narrow(scale) => Table::Narrow(&self.narrow.table, scale),
            Filled::Wide(scale) => Table::Wide(&self.wide.table, scale),
            Filled::Long(scale) => Table::Long(&self.long.table, scale),
        }
    }
}

impl<C: Cost> Scratch<C> {
    /// False if some cost does not fit `C`.
    fn fill(&mut self, field: &FieldJob<'_>) -> Result<bool> {
        let FieldJob { job, query, arrive, ref layers } = *field;
        let Job { map, units, dead_ends, terrain, .. } = job;
        let (grid, prices, area) = (&map.grid, units.prices, map.grid.area());
        let price_into = |cell| map.prepared.terrain.cost(prices.step, cell);
        let is_reversed = job.sound.allows(Method::Reversal);
        let weights = map.prepared.weighing.cells(grid).filter(|_| is_reversed);
        let own_price = |cell| weights.map_or(0, |_| price_into(cell));
        let at_goal = units.end_turns(arrive);
        let needs_headings = prices.turn > 0 && *layers != [None];
        resize_or_refuse(&mut self.table, layers.len() * area, C::INFINITE)?;
        let by_axis = if needs_headings { 2 * area } else { 0 };
        resize_or_refuse(&mut self.by_axis, by_axis, C::INFINITE)?;

        self.twigs.clear();
        let twigs = dead_ends.map_or(0, DeadEnds::len);
        resize_or_refuse(&mut self.twigs, twigs, [C::INFINITE; 2])?;
        let mut twigs = TwigCosts { costs: &mut self.twigs, weights, prices };

        let mut seeds = Vec::new();
        if let Some(dead_ends) = dead_ends {
            for &goal in &query.goals {
                let (cell, costs) =
                    dead_ends.cost_to_core(goal, C::saturate(own_price(goal)), &mut twigs);
                seeds.extend([0, 1].map(|way| State { cell, way, cost: costs[way].wide() }));
            }
        } else {
            for &goal in &query.goals {
                let states = end_states(goal, at_goal, |heading| {
                    let cell = goal.offset(heading.opposite().delta());
                    grid.is_open(cell).then(|| (cell, price_into(cell)))
                });
                let own = own_price(goal);
                seeds.extend(states.into_iter().map(|at| State { cost: at.cost + own, ..at }));
            }
        }
        let (closed, is_backward) =
            (at_goal.map(|_| query.goals[0]), !(is_reversed || query.outward));
        let search = job.search(&seeds, AxisOptions { closed: [closed, None], is_backward });
        self.flood.fill(&search)?;

        let costs = if needs_headings { &mut self.by_axis[..] } else { &mut self.table[..area] };
        let mut dearest = self.flood.export(&search, costs);
        if let Some(dead_ends) = dead_ends {
            let in_core = |cell, axis| self.flood.cost(terrain, cell, axis);
            dead_ends.spread(&mut twigs, in_core, |cell, [vertical, horizontal]| {
                if needs_headings {
                    (costs[cell], costs[area + cell]) = (vertical, horizontal);
                } else {
                    costs[cell] = vertical.min(horizontal);
                }
            });
            let in_twigs = C::greatest_finite(twigs.costs.as_flattened());
            dearest = dearest.max(in_twigs.map_or(0, C::wide));
        }
        // Room for the other axis, one more move and a half turn proves that nothing was cut off.
        if dearest + 3 * prices.dearest_move(terrain) >= C::INFINITE.wide() {
            return Ok(false);
        }
        for table in costs.chunks_mut(area) {
            if let Some(weights) = weights {
                reprice(table, weights, prices.step, C::minus);
            }
            if let Some(goal) = closed {
                table[grid.index(goal)] = C::ZERO;
            }
        }
        self.fill_layers(field, needs_headings);
        if let Some(weights) = weights.filter(|_| query.outward) {
            let start = C::saturate(own_price(query.goals[0]));
            for table in self.table.chunks_mut(area) {
                reprice(table, weights, prices.step, |cost, own| cost.plus(own).minus(start));
            }
        }
        Ok(true)
    }

    fn fill_layers(&mut self, field: &FieldJob<'_>, needs_headings: bool) {
        let FieldJob { job: Job { map, units, width, .. }, ref layers, .. } = *field;
        let (area, terrain, step) = (map.grid.area(), &map.prepared.terrain, units.prices.step);
        if needs_headings {
            for (table, &heading) in self.table.chunks_mut(area).zip(layers.iter().flatten()) {
                fill_turning_first(table, &self.by_axis, heading, field);
                width.run(MoveOn { terrain, step, heading, table });
            }
        } else {
            (1..layers.len()).for_each(|layer| self.table.copy_within(..area, layer * area));
        }
    }
}

/// Gives each cost a new value, from itself and the price of entering its cell.
#[inline]
fn reprice<C: Cost>(table: &mut [C], weights: CellWeights<'_>, step: u64, new: impl Fn(C, C) -> C) {
    widely(
        #[inline(always)]
        move || match weights {
            CellWeights::Bytes(bytes) => {
                for (cost, &weight) in table.iter_mut().zip(bytes) {
                    *cost = new(*cost, C::saturate(step).times(weight.into()));
                }
            }
            CellWeights::Reals(reals, factor) => {
                for (cost, &weight) in table.iter_mut().zip(reals) {
                    *cost = new(*cost, C::saturate(weighed(step, weight * factor)));
                }
            }
        },
    );
}

/// The costs of turning aside or about before the first move.
fn fill_turning_first<C: Cost>(
    layer: &mut [C],
    by_axis: &[C],
    heading: Heading,
    field: &FieldJob<'_>,
) {
    let (grid, units, axis) = (&field.job.map.grid, &field.job.units, axis_of(heading));
    let (along, across) = (&by_axis[axis * grid.area()..], &by_axis[(axis ^ 1) * grid.area()..]);
    let (turn, reverse) = (C::saturate(units.prices.turn), C::saturate(units.reverse));
    let cells = layer.iter_mut().zip(along).zip(across);
    widely(
        #[inline(always)]
        move || {
            cells.for_each(|((cost, &along), &across)| {
                *cost = along.plus(reverse).min(across.plus(turn))
            });
        },
    );
    let at_goal = field.arrive.map_or(0, |arrive| units.turn(heading, arrive));
    for &goal in &field.query.goals {
        layer[grid.index(goal)] = C::saturate(at_goal);
    }
}
