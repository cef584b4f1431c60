//! The cells on any route of least cost, where turns are free and weights even.
//!
//! Such routes fill whole rectangles, too many cells to [walk back](crate::route::best_cells) through.
//! They are those at which the costs from the two ends add up to the least.

use super::routes::end_states;
use super::{Fast, Job, Scratch, Sound};
use crate::grid::BitRows;
use crate::route::{Leg, Motion, Query};
use crate::search::Cost;
use crate::search::tiles::Landmarks;
use crate::search::tiles::axes::AxisOptions;
use crate::{Interrupt, Pos, Result};

impl Fast {
    /// None if the question is for another method.
    pub(in crate::route) fn tied_cells(
        &mut self,
        motion: Motion<'_>,
        query: &Query,
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<Pos>>> {
        let Motion { map, grid, .. } = motion;
        let suits =
            |job: &Job<'_>| motion.turns_are_free() && map.weights.is_even() && !job.units.is_fine;
        let Some(job) =
            &Job::new(&motion, Sound::for_route(query, &motion), interrupt).filter(suits)
        else {
            return Ok(None);
        };
        if !motion.may_connect(query.start, query.goal) {
            return Ok(Some(Vec::new()));
        }
        let mut cells = BitRows::new(grid.width(), grid.height());
        // Dead ends hold one route, and the rest of it runs between the cells where they join the core.
        let [leaving, entering] = self.climb(job, query.start, query.goal);
        let ends = [leaving.map_or(query.start, |it| it.0), entering.map_or(query.goal, |it| it.0)];
        let climbed =
            self.corners.iter().flat_map(|corners| Leg::through(corners)).flat_map(Leg::cells);
        climbed.chain([query.start, query.goal]).for_each(|cell| cells.set(cell, true));
        let (area, guides) = (grid.area(), job.landmarks());
        let moves = ends[0].x.abs_diff(ends[1].x) + ends[0].y.abs_diff(ends[1].y);
        let is_done = moves == 0
            || job.may_fit::<u16>(moves)
                && self.narrow(area).mark_ties(job, ends, guides.narrow.as_ref(), &mut cells)?
            || job.may_fit::<u32>(moves)
                && self.wide(area).mark_ties(job, ends, guides.wide.as_ref(), &mut cells)?;
        Ok(is_done.then(|| cells.list()))
    }
}

impl<C: Cost> Scratch<C> {
    /// False if there is no route, or it is too dear to count.
    fn mark_ties(
        &mut self,
        job: &Job<'_>,
        [start, goal]: [Pos; 2],
        landmarks: Option<&Landmarks<C>>,
        cells: &mut BitRows,
    ) -> Result<bool> {
        let seeds = end_states(start, None, |_| None);
        let search = job.search(&seeds, AxisOptions::default());
        self.flood.mark_ties(&mut self.flood_back, &search, goal, landmarks, cells)
    }
}
