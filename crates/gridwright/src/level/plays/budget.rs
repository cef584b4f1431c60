//! The time and memory that a search may use.

use std::cell::Cell;
use std::time::Duration;

use crate::level::report::Resource;
use crate::{Clock, Error, Interrupt};

/// A unit of work is about one node, cell or word looked at.
const WORK_BETWEEN_POLLS: usize = 1 << 16;

/// Why a search ended without its answer.
#[derive(Debug)]
pub(super) enum Cutoff {
    OutOf(Resource),
    Interrupted(Error),
}

/// The answer of a search that may be stopped.
pub(super) type Budgeted<T> = Result<T, Cutoff>;

/// The limits of a whole check.
#[derive(Clone)]
pub(in crate::level) struct Limits {
    pub(in crate::level) clock: Clock,
    pub(in crate::level) deadline: Option<Duration>,
    pub(in crate::level) bytes: usize,
    pub(in crate::level) interrupt: Interrupt,
}

impl Limits {
    /// The first poll comes after some work, so a small search ends even past the deadline.
    pub(super) fn budget(&self) -> Budget {
        let [work, next_poll, held] = [0, WORK_BETWEEN_POLLS, 0].map(Cell::new);
        Budget { limits: self.clone(), most_work: usize::MAX, work, next_poll, held }
    }

    /// Counts work instead of time, so that the outcome is the same on every machine.
    pub(super) fn of_work(&self, most_work: usize) -> Budget {
        Budget { most_work, ..Self { deadline: None, ..self.clone() }.budget() }
    }
}

/// What one search has used of the limits.
pub(super) struct Budget {
    limits: Limits,
    most_work: usize,
    work: Cell<usize>,
    next_poll: Cell<usize>,
    held: Cell<usize>,
}

impl Budget {
    #[inline]
    pub(super) fn work(&self, units: usize) -> Budgeted<()> {
        self.work.set(self.work.get().saturating_add(units));
        if self.work.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&self) -> Budgeted<()> {
        self.next_poll.set(self.work.get().saturating_add(WORK_BETWEEN_POLLS));
        self.limits.interrupt.check().map_err(Cutoff::Interrupted)?;
        let is_late =
            self.limits.deadline.is_some_and(|deadline| self.limits.clock.now() >= deadline);
        if is_late || self.work.get() > self.most_work {
            return Err(Cutoff::OutOf(Resource::Time));
        }
        Ok(())
    }

    /// Counts `bytes` that stay in use until the search ends.
    #[inline]
    pub(super) fn hold(&self, bytes: usize) -> Budgeted<()> {
        // A growing vector may reserve as much again as it holds.
        self.held.set(self.held.get().saturating_add(bytes.saturating_mul(2)));
        if self.held.get() > self.limits.bytes {
            return Err(Cutoff::OutOf(Resource::Memory));
        }
        Ok(())
    }
}
