//! States that wait their turn, by a small whole cost and then by age.

use super::states::StateId;
use crate::level::budget::{Budget, Budgeted};

#[derive(Clone, Default)]
struct Bucket {
    ids: Vec<StateId>,
    /// How many have had their turn.
    taken: usize,
}

#[derive(Default)]
pub(super) struct Queue {
    /// By cost.
    buckets: Vec<Bucket>,
    /// Nothing waits at a lower cost.
    least: usize,
}

impl Queue {
    #[inline]
    pub(super) fn push(&mut self, cost: usize, id: StateId, budget: &Budget) -> Budgeted<()> {
        while self.buckets.len() <= cost {
            budget.push(&mut self.buckets, Bucket::default())?;
        }
        self.least = self.least.min(cost);
        budget.push(&mut self.buckets[cost].ids, id)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<StateId> {
        loop {
            let bucket = self.buckets.get_mut(self.least)?;
            if let Some(&id) = bucket.ids.get(bucket.taken) {
                bucket.taken += 1;
                return Some(id);
            }
            self.least += 1;
        }
    }
}
