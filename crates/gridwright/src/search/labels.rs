//! The memory of a best-first search in which a state may keep several labels.
//!
//! Each state lists its Pareto front: the labels that no other label of that state beats. The heads
//! of those lists are paged in on first touch, so a short search costs nothing per cell of the map.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::iter;
use std::ops::Index;

use super::memory::out_of_memory;
use crate::{Error, Heading, Interrupt, Result};

pub(crate) type LabelId = u32;

const NONE: u32 = u32::MAX;
/// In [`Label::next`]: the label was beaten, and is in no list.
const BEATEN: u32 = u32::MAX - 1;
/// 4 GB of labels.
const MAX_LABELS: usize = 1 << 27;
const PAGE: usize = 256;

/// What a route has used up. Less is better.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spent {
    /// Jumps, or under a run limit the moves since the last turn. The two rules never mix, and a
    /// field for each would take a label from 32 bytes to 40.
    pub(crate) jumps_or_run: u32,
    pub(crate) breaks: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Budget {
    JumpsOrRun,
    Breaks,
}

/// One way of getting to a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub(crate) cost: f64,
    pub(crate) turns: u32,
    pub(crate) spent: Spent,
    cell_and_heading: u32,
    parent: LabelId,
    next: LabelId,
}

impl Label {
    #[inline]
    pub(crate) fn new(
        cell: usize,
        heading: Heading,
        cost: f64,
        turns: u32,
        spent: Spent,
        parent: LabelId,
    ) -> Self {
        let cell_and_heading = (cell as u32) << 3 | heading as u32;
        Self { cost, turns, spent, cell_and_heading, parent, next: NONE }
    }

    pub(crate) fn source(cell: usize, heading: Heading, cost: f64, turns: u32) -> Self {
        Self::new(cell, heading, cost, turns, Spent::default(), NONE)
    }

    #[inline]
    pub(crate) fn cell(&self) -> usize {
        (self.cell_and_heading >> 3) as usize
    }

    #[inline]
    pub(crate) fn heading(&self) -> Heading {
        Heading::EIGHT[(self.cell_and_heading & 7) as usize]
    }

    #[inline]
    pub(crate) fn is_source(&self) -> bool {
        self.parent == NONE
    }
}

/// When one label is as good as another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranking {
    /// Costs that differ by less than this part are equal.
    pub(crate) rounding: f64,
    /// Whether turns decide between equal costs.
    pub(crate) counts_turns: bool,
    pub(crate) counts_jumps_or_run: bool,
    pub(crate) counts_breaks: bool,
    /// The count that labels trade against cost, if there is just one. Lists are then sorted by it.
    pub(crate) sole_budget: Option<Budget>,
}

impl Ranking {
    #[inline]
    pub(crate) fn is_at_most(&self, cost: f64, limit: f64) -> bool {
        cost <= limit * (1.0 + self.rounding)
    }

    #[inline]
    pub(crate) fn is_as_cheap(&self, a: &Label, b: &Label) -> bool {
        if self.counts_turns && a.turns > b.turns {
            !self.is_at_most(b.cost, a.cost)
        } else {
            self.is_at_most(a.cost, b.cost)
        }
    }

    /// Whether a route that costs at least `bound` could be better than `best`.
    pub(crate) fn may_beat(&self, bound: f64, best: &Label) -> bool {
        match self.counts_turns {
            true => self.is_at_most(bound, best.cost),
            false => !self.is_at_most(best.cost, bound),
        }
    }

    #[inline]
    fn sorts_after(&self, a: &Label, b: &Label) -> bool {
        self.sole_budget.is_some_and(|budget| match budget {
            Budget::JumpsOrRun => a.spent.jumps_or_run > b.spent.jumps_or_run,
            Budget::Breaks => a.spent.breaks > b.spent.breaks,
        })
    }

    #[inline]
    fn dominates(&self, a: &Label, b: &Label) -> bool {
        // A source has made no move, which run limits care about, so it is never compared.
        !a.is_source()
            && !b.is_source()
            && (!self.counts_jumps_or_run || a.spent.jumps_or_run <= b.spent.jumps_or_run)
            && (!self.counts_breaks || a.spent.breaks <= b.spent.breaks)
            && self.is_as_cheap(a, b)
    }
}

/// A label in the queue. Numbers are held as their bits, which sort the same while not negative.
#[derive(PartialEq, Eq)]
#[repr(C)]
struct Waiting {
    id: LabelId,
    /// Breaks ties toward the goal.
    bound: u32,
    cost_and_bound: u64,
}

impl Ord for Waiting {
    /// The fields lie so that this is one comparison. A derived order branches at every tie.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |it: &Self| {
            u128::from(it.cost_and_bound) << 64 | u128::from(it.bound) << 32 | u128::from(it.id)
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Waiting {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
pub(crate) struct Labels {
    labels: Vec<Label>,
    /// Beaten labels that were never expanded, and so are nobody's parent.
    free: Vec<LabelId>,
    queue: BinaryHeap<Reverse<Waiting>>,
    heads: Vec<LabelId>,
    /// Where each page of states starts in `heads`.
    page_starts: Vec<u32>,
    pages_in_use: Vec<u32>,
    headings: usize,
    ranking: Ranking,
    pops: u32,
}

impl Labels {
    /// Forgets everything. `headings` is 1, 4 or 8.
    pub(crate) fn reset(&mut self, cells: usize, headings: usize, ranking: Ranking) {
        for page in self.pages_in_use.drain(..) {
            self.page_starts[page as usize] = NONE;
        }
        self.page_starts.resize((cells * headings).div_ceil(PAGE), NONE);
        self.labels.clear();
        self.free.clear();
        self.queue.clear();
        self.heads.clear();
        (self.headings, self.ranking) = (headings, ranking);
    }

    /// Queues `label` unless another is as good. `bound` is a lower bound on the cost to come.
    #[inline]
    pub(crate) fn offer(&mut self, label: Label, bound: impl Fn(&Label) -> f64) -> Result<()> {
        let state = label.cell() * self.headings + label.heading() as usize * self.headings / 8;
        let head = self.head_slot(state)?;
        let (mut previous, mut id) = (NONE, self.heads[head]);
        while id != NONE {
            let rival = &mut self.labels[id as usize];
            let next = rival.next;
            if self.ranking.dominates(rival, &label) {
                return Ok(());
            } else if self.ranking.dominates(&label, rival) {
                rival.next = BEATEN;
                match previous {
                    NONE => self.heads[head] = next,
                    _ => self.labels[previous as usize].next = next,
                }
            } else if self.ranking.sorts_after(rival, &label) {
                // This rival and all after it have spent more and cost less.
                break;
            } else {
                previous = id;
            }
            id = next;
        }
        let id = if previous != NONE && self.ranking.sole_budget.is_some() {
            let stored = self.store(Label { next: id, ..label })?;
            self.labels[previous as usize].next = stored;
            stored
        } else {
            self.heads[head] = self.store(Label { next: self.heads[head], ..label })?;
            self.heads[head]
        };
        let bound = bound(&label);
        let (cost_and_bound, bound) = ((label.cost + bound).to_bits(), (bound as f32).to_bits());
        self.queue.try_reserve(1).map_err(out_of_memory)?;
        self.queue.push(Reverse(Waiting { cost_and_bound, bound, id }));
        Ok(())
    }

    /// The waiting label with the least cost plus bound, and that sum.
    #[inline]
    pub(crate) fn pop(&mut self, interrupt: &Interrupt) -> Result<Option<(LabelId, f64)>> {
        self.pops = self.pops.wrapping_add(1);
        if self.pops.is_multiple_of(1 << 13) {
            interrupt.check()?;
        }
        while let Some(Reverse(Waiting { cost_and_bound, id, .. })) = self.queue.pop() {
            if self[id].next != BEATEN {
                return Ok(Some((id, f64::from_bits(cost_and_bound))));
            }
            self.free.push(id);
        }
        Ok(None)
    }

    pub(crate) fn parent(&self, label: &Label) -> Option<&Label> {
        self.labels.get(label.parent as usize)
    }

    /// Every label that has not been beaten.
    pub(crate) fn live(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(|label| label.next != BEATEN)
    }

    /// The live labels of one cell.
    pub(crate) fn at(&self, cell: usize) -> impl Iterator<Item = &Label> {
        let first = cell * self.headings;
        let heads = match self.page_starts[first / PAGE] {
            NONE => &[][..],
            start => &self.heads[start as usize + first % PAGE..][..self.headings],
        };
        let get = |id: LabelId| self.labels.get(id as usize);
        heads
            .iter()
            .flat_map(move |&head| iter::successors(get(head), move |label| get(label.next)))
    }

    #[inline(always)]
    fn head_slot(&mut self, state: usize) -> Result<usize> {
        let page = state / PAGE;
        if self.page_starts[page] == NONE {
            self.heads.try_reserve(PAGE).map_err(out_of_memory)?;
            self.page_starts[page] = self.heads.len() as u32;
            self.pages_in_use.push(page as u32);
            self.heads.extend([NONE; PAGE]);
        }
        Ok(self.page_starts[page] as usize + state % PAGE)
    }

    #[inline(always)]
    fn store(&mut self, label: Label) -> Result<LabelId> {
        if let Some(id) = self.free.pop() {
            self.labels[id as usize] = label;
            return Ok(id);
        }
        if self.labels.len() == MAX_LABELS {
            return Err(Error::too_large(format!(
                "the search is over the limit of {MAX_LABELS} states; try a smaller map or budget"
            )));
        }
        self.labels.try_reserve(1).map_err(out_of_memory)?;
        self.labels.push(label);
        Ok(self.labels.len() as LabelId - 1)
    }
}

impl Index<LabelId> for Labels {
    type Output = Label;

    #[inline]
    fn index(&self, id: LabelId) -> &Label {
        &self.labels[id as usize]
    }
}
