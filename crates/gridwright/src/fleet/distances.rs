//! A table for each robot: the ticks from everywhere to its goal, with nobody in the way.

use super::Fleet;
use super::floor::{self, Cell, Floor, Way};
use crate::route::{FieldQuery, Map, Router};
use crate::search::{Workers, resize_or_refuse};
use crate::{Error, IS_WASM, Pos, Result};

pub(super) const UNREACHABLE: u32 = u16::MAX as u32;
/// Longer distances count as this, so a table never overestimates.
pub(super) const FARTHEST: u32 = UNREACHABLE - 1;
const MAX_BYTES: u64 = if IS_WASM { 2 << 30 } else { 8 << 30 };
/// Enough for a router to find them sixteen at a time.
const TABLES_PER_JOB: usize = 96;

pub(super) struct Distances {
    /// Cell by cell, and within a cell heading by heading.
    tables: Vec<Vec<u16>>,
    headings: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    ticks: &'a [u16],
    headings: usize,
}

impl Distances {
    /// Refuses a fleet whose tables would be too large.
    pub(super) fn require_room(fleet: &Fleet) -> Result<()> {
        // A plain table, one by heading, and one round the obstacles.
        let layers = 1 + 4 * usize::from(fleet.rotates) + usize::from(!fleet.obstacles.is_empty());
        require_room_for_tables(&fleet.floor, fleet.len(), 2 * layers)
    }

    /// The routes are those of `map`, which is the floor's own, or has more walls.
    pub(super) fn new(
        fleet: &Fleet,
        map: &Map,
        rotates: bool,
        workers: Workers<'_>,
    ) -> Result<Self> {
        let Fleet { floor, goals, .. } = fleet;
        let (grid, headings) = (floor.grid(), headings(rotates));
        let places: Vec<_> = floor.positions().iter().map(|&pos| grid.index(pos) as u32).collect();
        let mut tables = vec![Vec::new(); goals.len()];
        let mut jobs: Vec<_> = goals.iter().map(|&goal| floor.pos(goal)).zip(&mut tables).collect();
        // Goals that are near each other are found faster together.
        jobs.sort_by_key(|&(Pos { x, y }, _)| (y / 32, x));

        let new_state = |_| (Router::new().interrupt(workers.interrupt.clone()), Vec::new());
        let mut states = Vec::from_iter((0..workers.threads).map(new_state));
        workers.for_each(
            jobs.chunks_mut(TABLES_PER_JOB),
            &mut states,
            |(router, costs), job| {
                resize_or_refuse(costs, headings * grid.area(), 0)?;
                let queries = job.iter().map(|&(goal, _)| FieldQuery::to(goal).by_heading(rotates));
                let mut fields = router.fields(map, queries, &floor::rules(rotates));
                for (_, table) in job {
                    fields.next_field().expect("each goal has a field")?.copy_to_u32(0, costs)?;
                    resize_or_refuse(table, headings * places.len(), 0)?;
                    for (heading, layer) in costs.chunks(grid.area()).enumerate() {
                        for (ticks, &place) in table.chunks_exact_mut(headings).zip(&places) {
                            ticks[heading] = narrowed(layer[place as usize]);
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(Self { tables, headings })
    }

    #[inline]
    pub(super) fn of(&self, robot: usize) -> Table<'_> {
        Table { ticks: &self.tables[robot], headings: self.headings }
    }
}

impl Table<'_> {
    /// The heading counts only in a table of robots that rotate.
    #[inline]
    pub(super) fn facing(self, cell: Cell, heading: Way) -> u32 {
        self.ticks[cell as usize * self.headings + (heading & (self.headings - 1))].into()
    }

    /// For a table of robots that do not rotate.
    #[inline]
    pub(super) fn at(self, cell: Cell) -> u32 {
        self.facing(cell, 0)
    }
}

/// Refuses a table for each robot, if they would be too large.
pub(super) fn require_room_for_tables(
    floor: &Floor,
    robots: usize,
    bytes_per_cell: usize,
) -> Result<()> {
    let bytes = robots as u64 * (floor.len() * bytes_per_cell) as u64;
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::too_large(format!(
        "{robots} robots on {} open cells need {:.1} GiB of tables, over the limit of {} GiB",
        floor.len(),
        bytes as f64 / f64::from(1 << 30),
        MAX_BYTES >> 30
    )))
}

fn headings(rotates: bool) -> usize {
    if rotates { 4 } else { 1 }
}

#[inline]
fn narrowed(ticks: u32) -> u16 {
    (ticks.min(FARTHEST) + u32::from(ticks == u32::MAX)) as u16
}
