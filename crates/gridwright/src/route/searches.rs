//! Picks the method for each search, and owns the memory that the methods reuse.

use super::best_cells::walk_back;
use super::fast::Fast;
use super::field::Tables;
use super::general::General;
use super::spread::{Costs, Seed, Spread, Wanted};
use super::{Field, FieldQuery, Motion, Query, Route};
use crate::search::{Answer, Direction};
use crate::{Heading, Interrupt, Pos, Result};

/// Its questions have been checked.
#[derive(Default)]
pub(super) struct Searches {
    pub(super) fast: Fast,
    pub(super) general: General,
    tables: Tables,
    pub(super) interrupt: Interrupt,
}

impl Searches {
    #[inline]
    pub(super) fn route(&mut self, motion: Motion<'_>, query: Query) -> Result<Option<Route>> {
        match motion.map.splits.as_ref().filter(|_| motion.stays_in_component()) {
            Some(splits) => splits.unless_apart(motion.grid, [query.start, query.goal], || {
                self.search_route(motion, query)
            }),
            None => self.search_route(motion, query),
        }
    }

    fn search_route(&mut self, motion: Motion<'_>, query: Query) -> Result<Option<Route>> {
        let rules = &motion.without_idle_backing(query.facing.or(query.arrive).is_some());
        Ok(
            match self.fast.route(
                Motion { rules, ..motion },
                &query,
                &mut self.general,
                &self.interrupt,
            )? {
                Answer::Found(route) => Some(route),
                Answer::NoRoute => None,
                Answer::Declined => {
                    let seeds = motion.seeds(&[query.start], query.facing);
                    let wanted = Wanted::One(query.goal, query.arrive);
                    let costs = self.spread(motion, Direction::Forward, &seeds, wanted)?;
                    let trace = costs.trace(query.goal, query.arrive);
                    trace.map(|trace| Route::new(query, trace.legs, &motion))
                }
            },
        )
    }

    pub(super) fn best_cells(&mut self, motion: Motion<'_>, query: Query) -> Result<Vec<Pos>> {
        if let Some(cells) = self.fast.tied_cells(motion, &query, &self.interrupt)? {
            return Ok(cells);
        }
        let Some(best) = self.route(motion, query)? else { return Ok(Vec::new()) };
        let interrupt = self.interrupt.clone();
        if let Some(budget) = motion.rules.budget() {
            self.general.note_together("all_best", budget);
            return self.general.best_cells(motion, &query, best.cost(), &interrupt);
        }
        let (seeds, wanted) =
            (motion.seeds(&[query.start], query.facing), Wanted::Toward(query.goal, best.cost()));
        walk_back(
            motion,
            &query,
            &*self.spread(motion, Direction::Forward, &seeds, wanted)?,
            &interrupt,
        )
    }

    pub(super) fn field(&mut self, motion: Motion<'_>, query: &FieldQuery) -> Result<Field<'_>> {
        let Self { fast, general, tables, interrupt } = self;
        let rules = &motion.without_idle_backing(query.has_headings());
        let (width, height) = (motion.grid.width(), motion.grid.height());
        if let Some(filled) = fast.fill_field(Motion { rules, ..motion }, query, interrupt)? {
            return Ok(Field { width, height, table: fast.table(filled) });
        }
        let seeds = &motion.seeds(&query.goals, query.at_origin());
        let (direction, wanted) = (query.direction(), Wanted::Within(query.ceiling()));
        let costs =
            by_any_method(fast, general, Spread { motion, direction, seeds, wanted, interrupt })?;
        Ok(Field { width, height, table: costs.export(&query.layers(motion.rules), tables)? })
    }

    pub(super) fn costs(
        &mut self,
        motion: Motion<'_>,
        query: &FieldQuery,
        cells: &[Pos],
    ) -> Result<Vec<Option<f64>>> {
        if let Some(costs) = self.fast.sample_field(motion, query, cells, &self.interrupt)? {
            return Ok(costs);
        }
        Ok(self.field(motion, query)?.costs(cells))
    }

    /// The cost of ending in each cell with this heading, after setting out from `seeds`.
    pub(super) fn field_from(
        &mut self,
        motion: Motion<'_>,
        seeds: &[Seed],
        arrive: Option<Heading>,
    ) -> Result<Field<'_>> {
        let Self { fast, general, tables, interrupt } = self;
        let (direction, wanted) = (Direction::Forward, Wanted::Within(f64::INFINITY));
        let costs =
            by_any_method(fast, general, Spread { motion, direction, seeds, wanted, interrupt })?;
        let table = costs.export(&[arrive], tables)?;
        Ok(Field { width: motion.grid.width(), height: motion.grid.height(), table })
    }

    pub(super) fn spread<'a>(
        &'a mut self,
        motion: Motion<'a>,
        direction: Direction,
        seeds: &'a [Seed],
        wanted: Wanted<'a>,
    ) -> Result<Box<dyn Costs + 'a>> {
        let Self { fast, general, interrupt, .. } = self;
        by_any_method(fast, general, Spread { motion, direction, seeds, wanted, interrupt })
    }
}

pub(super) fn by_any_method<'a>(
    fast: &'a mut Fast,
    general: &'a mut General,
    spread: Spread<'a>,
) -> Result<Box<dyn Costs + 'a>> {
    Ok(match fast.spread(spread)? {
        Some(costs) => costs,
        None => {
            spread.motion.require_summable()?;
            // A route that is over before it begins takes no time by any method.
            let is_there = |seed: &Seed| {
                matches!(spread.wanted, Wanted::One(cell, heading)
                    if cell == seed.cell && seed.score.cost == 0.0 && heading.is_none_or(|it| it == seed.heading))
            };
            if !spread.seeds.iter().any(is_there) {
                general.note_cause(&spread.motion);
            }
            Box::new(general.spread(spread)?)
        }
    })
}
