//! Several fields in one search, where that pays.
//!
//! How many passes a map needs is not known beforehand, so a search gets about as much work as the
//! tiles would have done. After one that fails, the next is put off until the loss is a small part of
//! the whole. The tables are the same either way, so a router may remember this.
//!
//! A search pays for the cells that it enters, and is repriced as in [`fields`](super::fields).

use super::{Fast, Job, Method, Scale, Sound};
use crate::route::field::Table;
use crate::route::{FieldQuery, Map, Motion, Rules};
use crate::search::lockstep::{Floor, Lockstep, Source, Turning};
use crate::search::tiles::CellWeights;
use crate::search::{Cost, Width};
use crate::{Heading, Interrupt, Pos, Result};

/// A search takes 66 bytes a cell, and 106 by heading. Beyond the cache, tiles are as fast.
const MAX_AREA: usize = 1 << 17;
/// A field by tiles takes about the work of this many steps for every four open cells.
const WORK_OF_TILES: usize = 10;
/// A search costs nearly the same however few of its lanes are used.
const FEWEST_FIELDS: usize = 8;
/// The first on a map must also pay for its floor and its memory.
const FEWEST_AT_FIRST: usize = 12;
const WAIT_AFTER_FAILURE: usize = 32 * Lockstep::LANES;

#[derive(Default)]
pub(super) struct Together {
    search: Lockstep,
    /// The version of the map and the price of a step, for which the rest holds.
    subject: Option<(u64, u64)>,
    has_floor: bool,
    /// The next search is due once this many fields have been asked for, its own included.
    wait: usize,
}

/// What the fields of one search share.
#[derive(Clone, Copy)]
pub(in crate::route) struct Shared {
    /// How many they are.
    pub(in crate::route) count: usize,
    needs_headings: bool,
    is_weighted: bool,
    scale: Scale,
}

impl Fast {
    /// How many fields like this one are best asked for together.
    #[cfg(feature = "schema")]
    pub(in crate::route) fn fields_at_once(map: &Map, query: &FieldQuery, rules: &Rules) -> usize {
        let (rules, interrupt) = (without_idle_backing(map, query, rules), Interrupt::default());
        job(map, query, &rules, &interrupt).map_or(1, |_| Lockstep::LANES)
    }

    /// Finds the first few of `queries`. None if the very first has to be found alone.
    pub(in crate::route) fn fill_together(
        &mut self,
        map: &Map,
        queries: &[FieldQuery],
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<Option<Shared>> {
        let (together, first) = (&mut self.together, &queries[0]);
        let rules = &without_idle_backing(map, first, rules);
        let Some(job) = job(map, first, rules, interrupt) else { return Ok(None) };
        let subject = Some((map.version(), job.units.prices.step));
        if together.subject != subject {
            (together.subject, together.has_floor, together.wait) =
                (subject, false, FEWEST_AT_FIRST);
        }
        let fewest = together.wait.max(FEWEST_FIELDS);
        together.wait = together.wait.saturating_sub(1);
        let queries = &queries[..queries.len().min(Lockstep::LANES)];
        if queries.len() < fewest {
            return Ok(None);
        }
        let shape = |it: &FieldQuery| (it.outward, it.facing, it.arrive, it.by_heading);
        let is_alike = |query: &&FieldQuery| {
            shape(query) == shape(first) && sound_for(map, query, rules).is_some()
        };
        let count = queries.iter().take_while(is_alike).count();
        if count < fewest {
            return Ok(None);
        }
        let shared = together.fill(&job, &queries[..count])?;
        together.wait = if shared.is_some() { 0 } else { WAIT_AFTER_FAILURE };
        Ok(shared)
    }

    /// The table of `query`, which had this place among those that were last found together.
    pub(in crate::route) fn table_in_lane(
        &mut self,
        shared: Shared,
        lane: usize,
        query: &FieldQuery,
    ) -> Result<Table<'_>> {
        let search = &mut self.together.search;
        let layers = if query.by_heading { 4 } else { 1 };
        // A route toward a goal is one from it in reverse, which has paid for its last cell too.
        let is_repriced = shared.is_weighted && !query.outward;
        let table = if shared.needs_headings {
            let headings = Heading::FOUR.map(|it| if query.outward { it } else { it.opposite() });
            let all = search.table_by_heading(lane, headings, is_repriced, Width::in_use())?;
            let first = query.in_cells().map_or(0, |it| Heading::N.eighths_to(it) / 2);
            &all[first * all.len() / 4..][..layers * all.len() / 4]
        } else {
            search.table(lane, layers, is_repriced)?
        };
        Ok(Table::Narrow(table, shared.scale))
    }
}

impl Together {
    /// None if it takes too long, or some cost does not fit 16 bits.
    fn fill(&mut self, job: &Job<'_>, queries: &[FieldQuery]) -> Result<Option<Shared>> {
        let Job { map, units, width, interrupt, .. } = *job;
        let (grid, prices, first) = (&map.grid, units.prices, &queries[0]);
        interrupt.check()?;
        let weights = map.prepared.weighing.cells(grid).and_then(CellWeights::bytes);
        if !self.has_floor {
            self.search.floor = Floor::new(grid.open_rows(), weights, prices.step as u16)?;
            self.has_floor = true;
        }
        let (floor, count, is_weighted) = (&self.search.floor, queries.len(), weights.is_some());
        // Tiles pass over solid ground, but every cell has its place in the lanes.
        if floor.open_cells() < grid.area() / 4 {
            return Ok(None);
        }
        let source = |lane, cell: Pos| {
            let cost = if is_weighted && !first.outward { floor.toll(cell) } else { 0 };
            Source { y: cell.y as usize, x: cell.x as usize, lane, cost }
        };
        let lanes = queries.iter().enumerate();
        let sources = lanes.flat_map(|(lane, it)| it.goals.iter().map(move |&at| source(lane, at)));
        let needs_headings = prices.turn > 0 && first.has_headings();
        let turning = Turning {
            turn: prices.turn as u16,
            reverse: units.reverse as u16,
            by_heading: needs_headings,
        };
        let budget = count * floor.open_cells() * WORK_OF_TILES / 4;
        let dearest = self.search.fill(sources.collect(), turning, budget, width)?;
        // Room for the other axis, one more move and a half turn proves that nothing was cut off.
        let room = 3 * prices.dearest_move(&map.prepared.terrain);
        let fits = dearest.is_some_and(|dearest| dearest.wide() + room < u16::INFINITE.wide());
        Ok(fits.then_some(Shared { count, needs_headings, is_weighted, scale: units.scale }))
    }
}

fn without_idle_backing(map: &Map, query: &FieldQuery, rules: &Rules) -> Rules {
    Motion::new(map, rules).map_or(*rules, |it| it.without_idle_backing(query.has_headings()))
}

/// None unless the question is valid, and the method sound for it.
fn sound_for(map: &Map, query: &FieldQuery, rules: &Rules) -> Option<Sound> {
    let motion = query.validate(map, rules).ok()?;
    Some(Sound::for_field(query, &motion)).filter(|sound| sound.allows(Method::Lockstep))
}

/// None unless the map and the prices suit the method too.
fn job<'a>(
    map: &'a Map,
    query: &FieldQuery,
    rules: &'a Rules,
    interrupt: &'a Interrupt,
) -> Option<Job<'a>> {
    let grid = &map.grid;
    (grid.area() <= MAX_AREA && grid.width() as usize >= Floor::LEAST_WIDTH).then_some(())?;
    let sound = sound_for(map, query, rules)?;
    let job = Job::new(&Motion::trusting(map, rules), sound, interrupt)?;
    // A map with many dead ends is a maze, which tiles are spared and sweeps are not.
    (job.field_may_fit::<u16>() && job.dead_ends.is_none()).then_some(job)
}
