//! The cells at which a trip may end.

use super::Trip;
use crate::grid::Region;
use crate::route::{Field, Motion};
use crate::{Interrupt, Pos, Result};

/// Seeding more ends than this costs more than a field from the start.
const MAX_ENDS_TO_LIST: usize = 1 << 12;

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
        let count: usize = self.goals.iter().map(|&goal| around(goal).area() - 1).sum();
        let discs = self.goals.iter().flat_map(|&goal| {
            around(goal).cells().filter(move |&cell| squared_distance(cell, goal) <= reach)
        });
        (count <= MAX_ENDS_TO_LIST)
            .then(|| discs.filter(|&it| motion.fits(it, self.arrive)).collect())
    }

    /// The best cells to end on, given the cost of ending on each. With several, their costs tie.
    pub(super) fn best_ends(&self, field: &Field<'_>, interrupt: &Interrupt) -> Result<Vec<Pos>> {
        let reach = self.reach();
        let (mut nearest, mut ends) = (if self.near { u64::MAX } else { reach }, Vec::new());
        let mut least = f64::INFINITY;
        for &goal in &self.goals {
            for y in outward(goal.y, field.height()) {
                if squared_distance(Pos::new(goal.x, y), goal) > nearest {
                    break;
                }
                interrupt.check()?;
                for cell in outward(goal.x, field.width()).map(|x| Pos::new(x, y)) {
                    let distance = squared_distance(cell, goal).max(reach);
                    if distance > nearest {
                        break;
                    }
                    let Some(cost) = field.cost(cell) else { continue };
                    if distance < nearest || cost * TIE < least {
                        (nearest, least) = (distance, cost);
                        ends.clear();
                    }
                    if cost <= least * TIE {
                        ends.push(cell);
                    }
                }
            }
        }
        Ok(ends)
    }

    /// The goal that a route which ends at `end` has served.
    pub(super) fn goal_at(&self, end: Pos) -> Pos {
        self.goals.iter().copied().min_by_key(|&goal| squared_distance(goal, end)).unwrap_or(end)
    }
}

fn squared_distance(a: Pos, b: Pos) -> u64 {
    u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
}

/// The numbers below `end`, by their distance from `centre`.
fn outward(centre: u32, end: u32) -> impl Iterator<Item = u32> {
    let pairs =
        (1..=centre.max(end - centre)).flat_map(move |by| [centre.wrapping_sub(by), centre + by]);
    [centre].into_iter().chain(pairs).filter(move |&at| at < end)
}
