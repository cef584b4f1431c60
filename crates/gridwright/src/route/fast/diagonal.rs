//! Routes with eight headings and free turns, by jump points, on the maps that those suit.
//!
//! Jump points are cheap where walls are long and corners few, and tiles where they are not. The
//! choice is made from counts that follow every edit, so it depends only on the present cells.

use std::sync::OnceLock;

use super::prepared::cell_in_largest_part;
use super::{Fast, Job, Method, Prepared, Sound};
use crate::grid::BitRows;
use crate::route::scale::reduce;
use crate::route::{Leg, Map, Motion, Query, Rules};
use crate::search::jump_points::{Corners, JumpGraph, JumpQuery, MAX_SPAN, Octile, Sights};
use crate::search::{Answer, Workers, get_or_make, payback};
use crate::{Pos, Result};

/// Without a graph, jump points need this many open cells for each corner, and for each cell that
/// sees a jump point. Scattered pillars fail the second: nearly every scan then finds something.
const CELLS_PER_CORNER: usize = 8;
const CELLS_PER_SEEING: usize = 5;
/// A search with the graph takes about as long as so many expansions without, and this part of any others.
const FEWEST_EXPANSIONS: u64 = 24;
const STILL_EXPANDED: u64 = 4;
/// Making the graph takes about as long as so many for each corner.
const EXPANSIONS_TO_PREPARE: u64 = 20;

/// The counts and the sights are made when first needed, so that other rules do not pay for them.
#[derive(Clone, Debug, Default)]
pub(super) struct JumpPoints {
    corners: OnceLock<Corners>,
    /// They hold none if memory was refused.
    sights: OnceLock<Option<Sights>>,
    /// The prices that the map was optimized for, and the graph if one pays.
    optimized: Option<(Octile, Option<JumpGraph>)>,
}

impl JumpPoints {
    /// Opens or closes `cell` in `columns`, and follows that. `rows` have the change already.
    pub(super) fn flip(&mut self, rows: &BitRows, columns: &mut BitRows, cell: Pos) {
        let (is_open, in_columns) = (rows.get(cell), Pos::new(cell.y, cell.x));
        if let Some(corners) = self.corners.get_mut() {
            corners.flip(columns, in_columns);
        }
        columns.set(in_columns, is_open);
        if let Some(Some(sights)) = self.sights.get_mut() {
            sights.update(rows, columns, cell);
        }
        if let Some((_, Some(graph))) = &mut self.optimized {
            graph.flip(cell, is_open);
        }
    }

    /// Makes the graph if it pays. Says whether routes go by jump points even without one, and so have
    /// no use for the landmarks of tiles.
    pub(super) fn optimize(map: &mut Map, rules: &Rules, workers: Workers<'_>) -> Result<bool> {
        let motion = Motion::trusting(map, rules);
        let job = Job::new(&motion, Sound::under(&motion), workers.interrupt);
        let Some((job, octile)) = job.and_then(|job| Some((job, job.octile()?))) else {
            return Ok(false);
        };
        let Prepared { jump_points, columns, .. } = &map.prepared;
        let is_new = jump_points.optimized.as_ref().is_none_or(|(tried, _)| *tried != octile);
        let needs_no_tiles = job.sights_to_scan().is_some();
        if is_new && let Some(first) = cell_in_largest_part(&job) {
            let graph = JumpGraph::new([map.grid.open_rows(), columns], octile, first, workers)?;
            map.prepared.jump_points.optimized = Some((octile, graph));
        }
        Ok(needs_no_tiles)
    }
}

impl<'a> Job<'a> {
    /// None if the question is not for jump points. Dead ends are climbed faster still.
    #[inline]
    fn octile(&self) -> Option<Octile> {
        let (grid, prices) = (&self.map.grid, self.units.prices);
        let suits = self.sound.allows(Method::JumpPoints) && self.dead_ends.is_none();
        (suits && grid.width() + grid.height() <= MAX_SPAN).then_some(())?;
        let mut prices = [prices.step, prices.diagonal?];
        Octile::new(prices).or_else(|| {
            reduce(&mut prices);
            Octile::new(prices)
        })
    }

    fn corners(&self) -> Corners {
        let count = || Corners::count(self.map.grid.open_rows());
        *get_or_make(&self.map.prepared.jump_points.corners, count)
    }

    /// The sights, if scanning them is faster than the tiles.
    fn sights_to_scan(&self) -> Option<&'a Sights> {
        let Corners { corners, open_cells } = self.corners();
        (corners * CELLS_PER_CORNER <= open_cells).then_some(())?;
        let Prepared { jump_points, columns, .. } = &self.map.prepared;
        let new = || Sights::new(self.map.grid.open_rows(), columns).ok();
        let sights = get_or_make(&jump_points.sights, new).as_ref()?;
        (sights.seeing() * CELLS_PER_SEEING <= open_cells).then_some(sights)
    }

    /// The graph, if it holds, with the sights of the map as it is now.
    fn graph(&self, octile: Octile) -> Option<(&'a JumpGraph, &'a Sights)> {
        let (made_for, graph) = self.map.prepared.jump_points.optimized.as_ref()?;
        let graph = graph.as_ref().filter(|graph| *made_for == octile && graph.opened == 0)?;
        if graph.closed == 0 {
            return Some((graph, graph.sights()));
        }
        // The landmarks know nothing of new corners, so those must be a small part.
        let (now, then) = (self.corners().corners, graph.corners.corners);
        (now <= then + then / 4).then(|| Some((graph, self.sights_to_scan()?)))?
    }
}

impl Fast {
    pub(super) fn jump_point_legs(
        &mut self,
        job: &Job<'_>,
        query: &Query,
    ) -> Result<Answer<Vec<Leg>>> {
        let Some(octile) = job.octile() else { return Ok(Answer::Declined) };
        let (Query { start, goal, .. }, interrupt) = (*query, job.interrupt);
        let query = |sights| JumpQuery { sights, octile, start, goal, interrupt };
        let (search, corners) = (&mut self.jump_points, &mut self.corners[2]);
        corners.clear();
        let answer = if let Some((graph, sights)) = job.graph(octile) {
            graph.route(search, &query(sights), corners)?
        } else if let Some(sights) = job.sights_to_scan() {
            let answer = search.route(&query(sights), corners)?;
            note_payback(search.expansions, job);
            answer
        } else {
            Answer::Declined
        };
        corners.reverse();
        Ok(answer.map(|()| Leg::through(corners)))
    }
}

/// After a search that the graph would have guided.
fn note_payback(expansions: u64, job: &Job<'_>) {
    let further = expansions.saturating_sub(FEWEST_EXPANSIONS);
    // Long diagonals take their time too, however few the corners.
    let cost =
        EXPANSIONS_TO_PREPARE * job.corners().corners as u64 + job.map.grid.area() as u64 / 32;
    payback::note(further - further / STILL_EXPANDED, cost);
}
