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
use crate::{ErrorKind, Heading, Interrupt, Pos, Result};

/// A search takes 66 bytes a cell, and 106 by heading. Beyond the cache, tiles are as fast.
const MAX_AREA: usize = 1 << 17;
/// Touching that memory for the first time takes as long as forty fields by tiles, so it waits for
/// this many to be asked for.
const FIELDS_FOR_MEMORY: usize = 96;
/// Up to this area, that time is too short to matter.
const SMALL_AREA: usize = 1 << 12;
/// A search costs nearly the same however few of its lanes are used.
const FEWEST_FIELDS: usize = 8;
/// A field by tiles takes about this much of a search's work for every two open cells.
const WORK_OF_TILES: usize = 5;
const REST_AFTER_FAILURE: usize = 32 * Lockstep::LANES;

#[derive(Default)]
pub(super) struct Together {
    search: Lockstep,
    /// The version of the map and the price of a step, of which the search has the floor.
    subject: Option<(u64, u64)>,
    /// How many more fields of that subject are to be found alone.
    resting: usize,
    /// Of the maps that have been searched.
    largest_area: usize,
    /// The fields that were found alone for want of memory.
    missed: usize,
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
    /// `later` fields are known to follow.
    pub(in crate::route) fn fill_together(
        &mut self,
        map: &Map,
        queries: &[FieldQuery],
        later: usize,
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<Option<Shared>> {
        let first = &queries[0];
        let rules = &without_idle_backing(map, first, rules);
        let Some(job) = job(map, first, rules, interrupt) else { return Ok(None) };
        if !self.together.is_due(&job, queries.len() + later) {
            return Ok(None);
        }
        let fits = |&cell: &Pos| map.fits(cell, first.at_origin(), rules);
        let is_alike =
            |it: &&FieldQuery| differ_only_in_cells(it, first) && it.goals.iter().all(fits);
        match queries.iter().take(Lockstep::LANES).take_while(is_alike).count() {
            ..FEWEST_FIELDS => Ok(None),
            count => match self.together.fill(&job, &queries[..count]) {
                // One field at a time takes far less memory.
                Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
                filled => filled,
            },
        }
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
    /// Whether to try a search for the first of so many `coming` fields. If not, it counts that one.
    fn is_due(&mut self, job: &Job<'_>, coming: usize) -> bool {
        if self.resting > 0 && self.subject == Some(subject(job)) {
            self.resting -= 1;
            return false;
        }
        let has_memory = job.map.grid.area() <= self.largest_area.max(SMALL_AREA);
        let is_due = has_memory || self.missed + coming >= FIELDS_FOR_MEMORY;
        self.missed += usize::from(!is_due);
        is_due
    }

    /// None if it takes too long, or some cost does not fit 16 bits.
    fn fill(&mut self, job: &Job<'_>, queries: &[FieldQuery]) -> Result<Option<Shared>> {
        let Job { map, units, width, interrupt, .. } = *job;
        let (grid, prices, first) = (&map.grid, units.prices, &queries[0]);
        interrupt.check()?;
        let weights = map.prepared.weighing.cells(grid).and_then(CellWeights::bytes);
        if self.subject != Some(subject(job)) {
            self.search.floor = Floor::new(grid.open_rows(), weights, prices.step as u16)?;
            self.subject = Some(subject(job));
        }
        self.resting = REST_AFTER_FAILURE;
        let (floor, count, is_weighted) = (&self.search.floor, queries.len(), weights.is_some());
        // Tiles pass over solid ground, but every cell has its place in the lanes.
        if floor.open_cells() < grid.area() / 4 {
            return Ok(None);
        }
        let source = |lane, cell: Pos| {
            let cost = if is_weighted && !first.outward { floor.toll(cell) } else { 0 };
            Source { y: cell.y as usize, x: cell.x as usize, lane, cost }
        };
        let mut sources = Vec::with_capacity(count * first.goals.len());
        for (lane, query) in queries.iter().enumerate() {
            sources.extend(query.goals.iter().map(|&cell| source(lane, cell)));
        }
        let needs_headings = prices.turn > 0 && first.has_headings();
        let turning = Turning {
            turn: prices.turn as u16,
            reverse: units.reverse as u16,
            by_heading: needs_headings,
        };
        let budget = count * floor.open_cells() * WORK_OF_TILES / 2;
        let dearest = self.search.fill(sources, turning, budget, width)?;
        // Room for the other axis, one more move and a half turn proves that nothing was cut off.
        let room = 3 * prices.dearest_move(&map.prepared.terrain);
        if dearest.is_none_or(|dearest| dearest.wide() + room >= u16::INFINITE.wide()) {
            return Ok(None);
        }
        (self.resting, self.largest_area) = (0, self.largest_area.max(grid.area()));
        Ok(Some(Shared { count, needs_headings, is_weighted, scale: units.scale }))
    }
}

fn subject(job: &Job<'_>) -> (u64, u64) {
    (job.map.version(), job.units.prices.step)
}

/// The same methods are then sound for both.
fn differ_only_in_cells(a: &FieldQuery, b: &FieldQuery) -> bool {
    let shape = |query: &FieldQuery| {
        let FieldQuery { ref goals, outward, facing, arrive, by_heading, max_cost } = *query;
        (goals.len(), outward, facing, arrive, by_heading, max_cost)
    };
    shape(a) == shape(b)
}

fn without_idle_backing(map: &Map, query: &FieldQuery, rules: &Rules) -> Rules {
    Motion::new(map, rules).map_or(*rules, |it| it.without_idle_backing(query.has_headings()))
}

/// None unless the question is valid, the method is sound for it, and the map and the prices suit it.
fn job<'a>(
    map: &'a Map,
    query: &FieldQuery,
    rules: &'a Rules,
    interrupt: &'a Interrupt,
) -> Option<Job<'a>> {
    let grid = &map.grid;
    (grid.area() <= MAX_AREA && grid.width() as usize >= Floor::LEAST_WIDTH).then_some(())?;
    let motion = query.validate(map, rules).ok()?;
    let sound = Some(Sound::for_field(query, &motion)).filter(|it| it.allows(Method::Lockstep))?;
    let job = Job::new(&motion, sound, interrupt)?;
    let is_narrow = job.field_may_fit::<u16>() && !map.prepared.weighing.is_real();
    // A map with many dead ends is a maze, which tiles are spared and sweeps are not.
    (is_narrow && job.dead_ends.is_none()).then_some(job)
}
