//! When a batch of routes optimizes its map.
//!
//! The batch runs in rounds, whose searches note what optimizing would have spared them. Between two
//! rounds it optimizes if that will pay on the rows that are left. Where nobody knows how many will
//! come, it waits until it would have paid already, which is the rule of ski rental and at worst
//! doubles the time.
//!
//! Optimizing can change which of two equal routes comes back. So nothing here depends on the
//! threads, on a clock, or on how the rows of a stream arrive.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Site;
use crate::search::payback::{self, WHOLE};

/// Threads wait for each other at the end of a round, so rounds grow between these lengths.
const FIRST_ROUND: usize = 8;
const LONGEST_ROUND: usize = 4096;
/// Batches that were each too short to pay must together have paid so many times, since an edit may
/// soon undo the work.
const OVER_EARLIER_BATCHES: u64 = 4;
/// A few rows are not trusted to tell of many: they must have missed this part of the price already.
const EVIDENCE: u64 = 4;

/// The rounds of one batch.
#[derive(Debug)]
pub struct Rounds {
    /// Unless the batch is a stream.
    total: Option<usize>,
    done: usize,
    /// The rows at which this round starts and ends. The last has no end.
    start: usize,
    end: usize,
    /// The payback of this round, and of its dearest row.
    sum: AtomicU64,
    greatest: AtomicU64,
    /// That of the rounds before, in any batch on the site.
    missed: Arc<AtomicU64>,
}

/// Rows that threads can answer in any order.
#[derive(Debug)]
pub struct Round<'a, Row> {
    /// They follow those of the round before.
    pub rows: &'a [Row],
    /// Whether to [optimize](Site::optimize_if_room) before them. That is so at most once.
    pub optimize_first: bool,
}

impl Rounds {
    /// For a batch of `total` rows, or for a stream.
    pub fn new(site: &Site, total: Option<usize>) -> Self {
        let (sum, greatest) = Default::default();
        Self { total, done: 0, start: 0, end: 0, sum, greatest, missed: site.missed.clone() }
    }

    /// Takes what is to be answered next off the rows that are `waiting`, unless there are none.
    pub fn next<'a, Row>(&mut self, waiting: &mut &'a [Row]) -> Option<Round<'a, Row>> {
        if waiting.is_empty() {
            return None;
        }
        let optimize_first = self.done == self.end && self.begin_round();
        let rows = waiting.split_off(..waiting.len().min(self.end - self.done))?;
        self.done += rows.len();
        Some(Round { rows, optimize_first })
    }

    /// Each row is to be answered within this.
    pub fn count<T>(&self, answer: impl FnOnce() -> T) -> T {
        let (answer, payback) = payback::of(answer);
        if payback > 0 {
            self.sum.fetch_add(payback, Relaxed);
            self.greatest.fetch_max(payback, Relaxed);
        }
        answer
    }

    /// Whether it is time to optimize.
    fn begin_round(&mut self) -> bool {
        let (sum, greatest) = (self.sum.swap(0, Relaxed), self.greatest.swap(0, Relaxed));
        let missed = self.missed.fetch_add(sum, Relaxed) + sum;
        let pays = match self.total {
            None => missed >= WHOLE,
            Some(_) if self.done == 0 => missed >= OVER_EARLIER_BATCHES * WHOLE,
            // The last round alone tells of the rest, since files are often sorted by length. One
            // long route among short ones tells nothing.
            Some(total) => {
                let each = (sum - greatest) / (self.end - self.start - 1) as u64;
                let ahead = each.saturating_mul((total - self.done) as u64);
                ahead >= WHOLE && missed >= WHOLE / EVIDENCE
            }
        };
        let length = if sum == 0 { 3 * self.done } else { self.done };
        (self.start, self.end) = (self.done, self.done + length.clamp(FIRST_ROUND, LONGEST_ROUND));
        if pays {
            self.missed.store(0, Relaxed);
            self.end = usize::MAX;
        }
        pays
    }
}

impl Drop for Rounds {
    fn drop(&mut self) {
        self.missed.fetch_add(*self.sum.get_mut(), Relaxed);
    }
}
