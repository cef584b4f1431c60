//! The cells at which a trip may end.

use super::Trip;
use crate::Pos;
use crate::grid::{BitRows, Region};
use crate::route::{Field, Motion};

/// Seeding more ends than this costs more than a field from the start.
const MAX_ENDS_TO_LIST: u64 = 1 << 12;

/// Costs within this factor may be equal but for rounding, and then the fewest turns decide.
const TIE: f64 = 1.0 + 1e-12;

impl Trip {
    /// The greatest squared distance from a goal at which it may end, short of going near.
    fn reach(&self) -> u64 {
        // A radius in metres comes out a hair under a whole number of cells.
        self.within.map_or(0, |radius| (radius.0 * radius.0 * (1.0 + 1e-9)) as u64)
    }

    /// None if they are too many to be worth listing.
    pub(super) fn listed_ends(&self, motion: &Motion<'_>) -> Option<Vec<Pos>> {
        let (grid, reach) = (motion.grid, self.reach());
        let around =
            |goal| Region::of(goal).grown(reach.isqrt() as u32, grid.width(), grid.height());
        let count: u64 = self.goals.iter().map(|&goal| around(goal).area() as u64 - 1).sum();
        let discs = self.goals.iter().flat_map(|&goal| {
            around(goal).cells().filter(move |&cell| squared_distance(cell, goal) <= reach)
        });
        (count <= MAX_ENDS_TO_LIST)
            .then(|| discs.filter(|&it| motion.fits(it, self.arrive)).collect())
    }

    /// The cheapest cells to end on, given the cost of ending on each. With several, their costs tie.
    pub(super) fn best_ends(&self, field: &Field<'_>, may_go_near: bool) -> Vec<Pos> {
        let reached_within = |reach| {
            let discs = self.discs(reach, field.width(), field.height());
            Vec::from_iter(discs.ones().filter(|&cell| field.cost(cell).is_some()))
        };
        let whole_map = squared_distance(Pos::default(), Pos::new(field.width(), field.height()));
        let mut reach = self.reach();
        let mut ends = reached_within(reach);
        while ends.is_empty() && may_go_near && reach < whole_map {
            reach = 4 * reach + 4;
            ends = self.least_distance(&reached_within(reach)).map_or(Vec::new(), reached_within);
        }
        let cost = |cell: &Pos| field.cost(*cell).unwrap_or(f64::INFINITY);
        let least = ends.iter().map(cost).fold(f64::INFINITY, f64::min);
        ends.retain(|cell| cost(cell) <= least * TIE);
        ends
    }

    /// The cells within a squared distance of some goal.
    fn discs(&self, reach: u64, width: u32, height: u32) -> BitRows {
        let mut cells = BitRows::new(width, height);
        for &goal in &self.goals {
            let rows = Region::of(goal).grown(reach.isqrt() as u32, width, height);
            for y in rows.top..rows.bottom {
                let half = (reach - u64::from(y.abs_diff(goal.y)).pow(2)).isqrt() as u32;
                let columns = Region::of(goal).grown(half, width, height);
                cells.set_run(y, columns.left..columns.right);
            }
        }
        cells
    }

    /// The least squared distance between a goal and any of `cells`, which are listed row by row.
    fn least_distance(&self, cells: &[Pos]) -> Option<u64> {
        let rows = cells.chunk_by(|a, b| a.y == b.y);
        let pairs = rows.flat_map(|row| self.goals.iter().map(move |&goal| (row, goal)));
        let beside = pairs.flat_map(|(row, goal)| {
            let right = row.partition_point(|cell| cell.x < goal.x);
            row[right.saturating_sub(1)..].iter().take(2).map(move |&it| squared_distance(it, goal))
        });
        beside.min()
    }

    /// The goal that a route which ends at `end` has served.
    pub(super) fn goal_at(&self, end: Pos) -> Pos {
        self.goals.iter().copied().min_by_key(|&goal| squared_distance(goal, end)).unwrap_or(end)
    }
}

fn squared_distance(a: Pos, b: Pos) -> u64 {
    u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
}
