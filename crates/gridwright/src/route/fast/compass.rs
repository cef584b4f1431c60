//! Routes and fields with eight headings, on the kernel that keeps a plane for each.

use super::{Fast, Job, Memory};
use crate::route::{FieldQuery, Leg, Query};
use crate::search::tiles::State;
use crate::search::{Answer, Cost, Direction, FORBIDDEN, resize_or_refuse};
use crate::{Heading, Pos, Result};

impl Fast {
    /// A cheapest route between ends that differ, if a half turn costs two quarter turns.
    pub(super) fn compass_legs(
        &mut self,
        job: &Job<'_>,
        query: &Query,
    ) -> Result<Answer<Vec<Leg>>> {
        let [leaving, entering] = self.climb(job, query.start, query.goal);
        let at_end = |root: Option<(Pos, Heading)>, given| {
            let (cell, way) = root.map_or(given, |(cell, heading)| (cell, Some(heading)));
            State { cell, way, cost: 0 }
        };
        let start = at_end(leaving, (query.start, query.facing));
        let goal = at_end(entering, (query.goal, query.arrive));
        if start.cell == goal.cell {
            return Ok(Answer::Found(self.joined_legs()));
        }
        if !job.units.prices.fit::<u32>(job.terrain) {
            return Ok(Answer::Declined);
        }
        let (seeds, landmarks) = ([start], job.landmarks().wide.as_ref());
        let search = job.search(&seeds, Direction::Forward);
        self.make_room(job.map.grid.area(), Memory::Compass);
        let reached = self.compass.reach(&search, goal.cell, &[goal], FORBIDDEN, landmarks)?;
        Ok(reached.map(|goal| {
            self.compass.trace(&search, &job.map.grid, goal, &mut self.corners[2]);
            self.joined_legs()
        }))
    }

    /// False if costs do not fit.
    pub(super) fn compass_field(
        &mut self,
        job: &Job<'_>,
        query: &FieldQuery,
        layers: &[Option<Heading>],
    ) -> Result<bool> {
        // Costs are spread into dead ends by axis only, so this floods them too.
        let job = Job { terrain: &job.map.prepared.terrain, ..*job };
        if !job.field_may_fit::<u32>() {
            return Ok(false);
        }
        let (area, direction) = (job.map.grid.area(), query.direction());
        let way = query.at_origin().map(|heading| direction.along(heading));
        let seeds: Vec<_> = query.goals.iter().map(|&cell| State { cell, way, cost: 0 }).collect();
        let search = job.search(&seeds, direction);
        self.make_room(area, Memory::Compass);
        self.compass.fill(&search)?;
        if self.compass.may_have_overflowed(&search, &[]) {
            return Ok(false);
        }
        resize_or_refuse(&mut self.wide.table, layers.len() * area, u32::INFINITE)?;
        for (table, heading) in self.wide.table.chunks_mut(area).zip(layers) {
            self.compass.export(job.terrain, heading.map(|it| direction.along(it)), table);
        }
        Ok(true)
    }
}
