//! Cuts a batch of fields into the groups that its threads take.

use std::num::NonZero;
use std::ops::Range;

use super::count_threads;
use super::mover::Mover;
use crate::Pos;
use crate::route::{FieldQuery, Fields, Router};

/// The ends of a batch of fields, one for each.
#[derive(Clone, Copy, Debug)]
pub struct Groups<'a> {
    pub(super) ends: &'a [Pos],
    size: usize,
    threads: usize,
}

impl<'a> Groups<'a> {
    /// A group is as many fields as one search finds, or fewer so that the threads get equal shares.
    pub(super) fn new(
        mover: &Mover<'_>,
        ends: &'a [Pos],
        threads: Option<NonZero<usize>>,
        query: impl Fn(Pos) -> FieldQuery,
    ) -> Self {
        let Some(&first) = ends.first() else { return Self { ends, size: 1, threads: 1 } };
        let threads = count_threads(threads, ends.len());
        let searches =
            ends.len().div_ceil(Fields::at_once(&mover.map, &query(first), &mover.rules));
        Self { ends, size: ends.len().div_ceil(searches.next_multiple_of(threads)), threads }
    }

    /// How many fields are in each group but the last.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The numbers of the fields in each group.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (count, size) = (self.ends.len(), self.size);
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }

    pub(super) fn fields<'r>(
        &self,
        mover: &'r Mover<'_>,
        router: &'r mut Router,
        group: Range<usize>,
        query: impl Fn(Pos) -> FieldQuery,
    ) -> Fields<'r> {
        let later = (self.ends.len() - group.end) / self.threads;
        let queries = self.ends[group].iter().map(|&end| query(end));
        router.fields(&mover.map, queries, &mover.rules).followed_by(later)
    }
}
