//! Shortest walks from cell to cell.

use crate::level::budget::{Budget, Budgeted};
use crate::level::movement::Place;
use crate::level::{Level, Walk};

const UNSEEN: Place = Place::MAX;

/// What a walk does on coming to a place.
#[derive(PartialEq, Eq)]
pub(super) enum Meet {
    Cross,
    Avoid,
    Arrive,
}

/// A breadth-first search that clears only what it touched.
pub(super) struct Walker<'a> {
    level: &'a Level,
    came_from: Vec<Place>,
    touched: Vec<Place>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self { level, came_from: vec![UNSEEN; level.place_count()], touched: Vec::new() }
    }

    /// Asks `meet(place, steps)` about each place, nearest first, and returns the one arrived at.
    pub(super) fn search(
        &mut self,
        from: Place,
        budget: &Budget,
        mut meet: impl FnMut(Place, u32) -> Meet,
    ) -> Budgeted<Option<Place>> {
        self.touched.drain(..).for_each(|place| self.came_from[place as usize] = UNSEEN);
        self.came_from[from as usize] = from;
        self.touched.push(from);
        let mut ring = 0..1;
        for steps in 0.. {
            budget.work(ring.len())?;
            for index in ring.clone() {
                let place = self.touched[index];
                match if steps == 0 { Meet::Cross } else { meet(place, steps) } {
                    Meet::Arrive => return Ok(Some(place)),
                    Meet::Avoid => {}
                    Meet::Cross => self.level.steps_from(place, |next| {
                        if self.came_from[next as usize] == UNSEEN {
                            self.came_from[next as usize] = place;
                            self.touched.push(next);
                        }
                    }),
                }
            }
            ring = ring.end..self.touched.len();
            if ring.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// Adds to `path` a shortest walk from its end to a place that `meet` arrives at, if there is one.
    pub(super) fn extend(
        &mut self,
        path: &mut Vec<Place>,
        budget: &Budget,
        mut meet: impl FnMut(Place) -> Meet,
    ) -> Budgeted<bool> {
        let (from, first) = (path[path.len() - 1], path.len());
        let Some(mut place) = self.search(from, budget, |place, _| meet(place))? else {
            return Ok(false);
        };
        while place != from {
            budget.push(path, place)?;
            place = self.came_from[place as usize];
        }
        path[first..].reverse();
        Ok(true)
    }

    pub(super) fn finish(&self, path: &[Place]) -> Walk {
        Walk(path.iter().map(|&place| Some(self.level.pos(self.level.cell_of(place)?))).collect())
    }
}
