//! The time and memory that a search may use.

use std::cell::Cell;
use std::time::Duration;

use crate::level::report::Resource;
use crate::{Clock, Error, Interrupt};

/// A unit of work is about one node, cell or word looked at.
const WORK_BETWEEN_POLLS: usize = 1 << 16;

/// Why a search ended without its answer.
#[derive(Debug)]
pub(in crate::level) enum Stop {
    OutOf(Resource),
    Interrupted(Error),
}

/// The answer of a search that may be stopped.
pub(in crate::level) type Budgeted<T> = Result<T, Stop>;

/// The limits of a whole check.
#[derive(Clone)]
pub(in crate::level) struct Limits {
    pub(in crate::level) clock: Clock,
    pub(in crate::level) deadline: Option<Duration>,
    pub(in crate::level) bytes: usize,
    pub(in crate::level) interrupt: Interrupt,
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
    /// The first poll comes after some work, so a small search ends even past the deadline.
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            most_work: usize::MAX,
            work: Cell::new(0),
            next_poll: Cell::new(WORK_BETWEEN_POLLS),
            held: Cell::new(0),
        }
    }

    /// Counts work instead of time, so that the outcome is the same on every machine.
    pub(super) fn of_work(limits: &Limits, most_work: usize) -> Self {
        Self { most_work, ..Self::new(&Limits { deadline: None, ..limits.clone() }) }
    }

    #[inline]
    pub(super) fn work(&self, units: usize) -> Budgeted<()> {
        self.work.set(self.work.get().saturating_add(units));
        if self.work.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&self) -> Budgeted<()> {
        self.next_poll.set(self.work.get().saturating_add(WORK_BETWEEN_POLLS));
        self.limits.interrupt.check().map_err(Stop::Interrupted)?;
        let is_late =
            self.limits.deadline.is_some_and(|deadline| self.limits.clock.now() >= deadline);
        if is_late || self.work.get() > self.most_work {
            return Err(Stop::OutOf(Resource::Time));
        }
        Ok(())
    }

    /// Counts `bytes` that stay in use until the search ends.
    #[inline]
    pub(super) fn hold(&self, bytes: usize) -> Budgeted<()> {
        // A growing vector may reserve as much again as it holds.
        self.held.set(self.held.get().saturating_add(bytes.saturating_mul(2)));
        if self.held.get() > self.limits.bytes {
            return Err(Stop::OutOf(Resource::Memory));
        }
        Ok(())
    }
}
