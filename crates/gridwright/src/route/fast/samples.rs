//! The costs from one start to a few cells: a field's flood, without the table.

use super::routes::end_states;
use super::{Fast, Job, Sound};
use crate::route::{FieldQuery, Motion};
use crate::search::Cost;
use crate::search::tiles::TileFlood;
use crate::search::tiles::axes::{Axes, AxisOptions};
use crate::{Interrupt, Pos, Result};

impl Fast {
    /// None if the costs have to be read off a whole field.
    pub(in crate::route) fn sample_field(
        &mut self,
        motion: Motion<'_>,
        query: &FieldQuery,
        cells: &[Pos],
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<Option<f64>>>> {
        let sound = Sound::for_field(query, &motion);
        let is_plain = |job: &Job<'_>| {
            !job.units.prices.need_compass()
                && job.dead_ends.is_none()
                && query.outward
                && !query.has_headings()
        };
        let Some(job) = &Job::new(&motion, sound, interrupt).filter(is_plain) else {
            return Ok(None);
        };
        let area = motion.grid.area();
        if job.field_may_fit::<u16>() {
            sample(&mut self.narrow(area).flood, job, query.goals[0], cells)
        } else if job.field_may_fit::<u32>() {
            sample(&mut self.wide(area).flood, job, query.goals[0], cells)
        } else if job.field_may_fit::<u64>() {
            sample(&mut self.long(area).flood, job, query.goals[0], cells)
        } else {
            Ok(None)
        }
    }
}

fn sample<C: Cost>(
    flood: &mut TileFlood<Axes<C>>,
    job: &Job<'_>,
    start: Pos,
    cells: &[Pos],
) -> Result<Option<Vec<Option<f64>>>> {
    let Job { map, terrain, units, .. } = *job;
    if !units.prices.fit::<C>(terrain) {
        return Ok(None);
    }
    let seeds = end_states(start, None, |_| None);
    flood.fill(&job.search(&seeds, AxisOptions::default()))?;
    let cost = |&cell: &Pos| {
        if !(map.grid.is_open(cell) && map.components.may_connect(start, cell)) {
            return Some(None);
        }
        // A cell that seems joined and has no cost may be too dear to count.
        let least = flood.cost(terrain, cell, 0).min(flood.cost(terrain, cell, 1));
        (least < C::INFINITE).then(|| Some(units.scale.cost(least.wide() as f64)))
    };
    Ok(cells.iter().map(cost).collect())
}
