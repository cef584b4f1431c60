//! The time and memory that a search may use.

use std::cell::Cell;
use std::collections::BinaryHeap;
use std::time::Duration;

use super::report::{Report, Resource};
use crate::{Clock, Error, Interrupt};

/// A unit of work is about one node, cell or word looked at. A minute's work outgrows 32 bits.
const WORK_BETWEEN_POLLS: u64 = 1 << 16;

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
pub(super) struct Limits {
    pub(super) clock: Clock,
    pub(super) deadline: Option<Duration>,
    pub(super) bytes: usize,
    pub(super) interrupt: Interrupt,
}

impl Limits {
    /// The first poll comes after some work, so a small search ends even past the deadline.
    pub(super) fn budget(&self) -> Budget {
        let [work, next_poll] = [0, WORK_BETWEEN_POLLS].map(Cell::new);
        let (deadline, held) = (Cell::new(self.deadline), Cell::new(0));
        Budget { limits: self.clone(), deadline, most_work: u64::MAX, work, next_poll, held }
    }

    /// Counts work instead of time, so that the outcome is the same on every machine.
    pub(super) fn of_work(&self, most_work: u64) -> Budget {
        Budget { most_work, ..Self { deadline: None, ..self.clone() }.budget() }
    }
}

/// What one search has used of the limits.
pub(super) struct Budget {
    limits: Limits,
    deadline: Cell<Option<Duration>>,
    most_work: u64,
    work: Cell<u64>,
    next_poll: Cell<u64>,
    held: Cell<usize>,
}

impl Budget {
    #[inline]
    pub(super) fn work(&self, units: usize) -> Budgeted<()> {
        self.work.set(self.work.get().saturating_add(units as u64));
        if self.work.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    pub(super) fn work_done(&self) -> u64 {
        self.work.get()
    }

    pub(super) fn limit_work(&mut self, most_work: u64) {
        self.most_work = most_work;
    }

    /// Keeps only one of so many `parts` of the time that is left.
    pub(super) fn hurry(&self, parts: u32) {
        self.deadline.set(self.deadline.get().map(|deadline| {
            let now = self.limits.clock.now();
            now + deadline.saturating_sub(now) / parts
        }));
    }

    #[cold]
    fn poll(&self) -> Budgeted<()> {
        self.next_poll.set(self.work.get().saturating_add(WORK_BETWEEN_POLLS));
        self.limits.interrupt.check().map_err(Cutoff::Interrupted)?;
        let is_late =
            self.deadline.get().is_some_and(|deadline| self.limits.clock.now() >= deadline);
        if is_late || self.work.get() > self.most_work {
            return Err(Cutoff::OutOf(Resource::Time));
        }
        Ok(())
    }

    /// Counts `bytes` that stay in use until the search ends.
    #[inline]
    pub(super) fn hold(&self, bytes: usize) -> Budgeted<()> {
        // A growing vector may reserve as much again as it holds.
        self.set_aside(bytes.saturating_mul(2))
    }

    /// Counts just `bytes`.
    #[inline]
    pub(super) fn set_aside(&self, bytes: usize) -> Budgeted<()> {
        self.held.set(self.held.get().saturating_add(bytes));
        if self.held.get() > self.limits.bytes {
            return Err(Cutoff::OutOf(Resource::Memory));
        }
        Ok(())
    }

    /// Makes room for `more` items, and counts the memory that this takes.
    #[inline]
    pub(super) fn reserve<T>(&self, items: &mut Vec<T>, more: usize) -> Budgeted<()> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    /// By a quarter, and by less near the limit, so that little is lost to room that is never used.
    #[cold]
    fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> Budgeted<()> {
        let left = self.limits.bytes.saturating_sub(self.held.get()) / size_of::<T>().max(1);
        let more = more.max((items.len() / 4).min(left / 4)).max(16);
        let added = more - (items.capacity() - items.len());
        if added > left || items.try_reserve_exact(more).is_err() {
            return Err(Cutoff::OutOf(Resource::Memory));
        }
        self.held.set(self.held.get() + added * size_of::<T>());
        Ok(())
    }

    #[inline]
    pub(super) fn push<T>(&self, items: &mut Vec<T>, item: T) -> Budgeted<()> {
        self.reserve(items, 1).map(|()| items.push(item))
    }

    #[inline]
    pub(super) fn enqueue<T: Ord>(&self, queue: &mut BinaryHeap<T>, item: T) -> Budgeted<()> {
        if queue.len() == queue.capacity() {
            let mut items = std::mem::take(queue).into_vec();
            let room = self.reserve(&mut items, 1);
            *queue = items.into();
            room?;
        }
        queue.push(item);
        Ok(())
    }

    /// So many copies of `item`, whose memory is counted.
    pub(super) fn filled<T: Clone>(&self, item: T, len: usize) -> Budgeted<Vec<T>> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        items.resize(len, item);
        Ok(items)
    }

    /// The limits of other searches, while this one keeps its memory.
    pub(super) fn left_over(&self) -> Limits {
        Limits { bytes: self.limits.bytes.saturating_sub(self.held.get()), ..self.limits.clone() }
    }

    /// Gives back what [`reserve`](Self::reserve) has counted.
    pub(super) fn release<T>(&self, items: Vec<T>) {
        self.held.set(self.held.get().saturating_sub(items.capacity() * size_of::<T>()));
    }
}

impl Report {
    /// The answer of a search, or `None` if its budget ran out, which the report then tells of.
    pub(super) fn within_budget<T>(&mut self, search: Budgeted<T>) -> Result<Option<T>, Error> {
        match search {
            Ok(answer) => Ok(Some(answer)),
            Err(Cutoff::Interrupted(error)) => Err(error),
            Err(Cutoff::OutOf(resource)) => {
                self.ran_out_of.get_or_insert(resource);
                Ok(None)
            }
        }
    }
}
