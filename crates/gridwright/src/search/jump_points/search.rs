//! A* from jump point to jump point.

use super::goal::Goal;
use super::hops::{Hop, Scanner};
use super::queue::Queue;
use super::visits::Visits;
use super::{Octile, Sights, bend, unpack};
use crate::search::Answer;
use crate::{Heading, Interrupt, Pos, Result};

/// Scanning further than this is put off, since most diagonals lead away from the goal.
const PATIENCE: u32 = 48;
const EXPANSIONS_BETWEEN_CHECKS: u64 = 1 << 12;
/// The parent of the first hops.
const START: u32 = u32::MAX;

/// The nodes of one search, and the hops between them.
pub(super) trait Network {
    fn cell(&self, node: u32) -> Pos;

    /// At least the octile distance to the goal, and at most the true one.
    fn to_go(&self, node: u32) -> u32;

    fn first_hops(&self, start: Pos, hops: &mut Vec<Hop>);

    /// `spare` is empty, and may be used to hold them.
    fn hops<'a>(&'a self, node: u32, arrival: Heading, spare: &'a mut Vec<Hop>) -> &'a [Hop];
}

/// Hops that are scanned for when they are needed, between packed cells.
pub(super) struct Scanned<'a, B> {
    scanner: Scanner<'a>,
    to_go: B,
}

impl<'a, B: Fn(Pos) -> u32> Scanned<'a, B> {
    #[inline(always)]
    pub(super) fn new(query: &JumpQuery<'a>, to_go: B) -> Self {
        let JumpQuery { sights, octile, .. } = *query;
        Self { scanner: Scanner { sights, octile, patience: PATIENCE }, to_go }
    }
}

impl<B: Fn(Pos) -> u32> Network for Scanned<'_, B> {
    #[inline(always)]
    fn cell(&self, node: u32) -> Pos {
        unpack(node)
    }

    #[inline(always)]
    fn to_go(&self, node: u32) -> u32 {
        (self.to_go)(unpack(node))
    }

    fn first_hops(&self, start: Pos, hops: &mut Vec<Hop>) {
        self.scanner.scan(start, u8::MAX, hops);
    }

    #[inline(always)]
    fn hops<'a>(&'a self, node: u32, arrival: Heading, spare: &'a mut Vec<Hop>) -> &'a [Hop] {
        let cell = unpack(node);
        self.scanner.scan(cell, self.scanner.onward(cell, arrival), spare);
        spare
    }
}

/// One route that is wanted, between open cells.
#[derive(Clone, Copy)]
pub(crate) struct JumpQuery<'a> {
    pub(crate) sights: &'a Sights,
    pub(crate) octile: Octile,
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
    pub(crate) interrupt: &'a Interrupt,
}

impl JumpQuery<'_> {
    /// The goal to search for. But if one hop leads there, adds the corners of that, backwards.
    #[inline]
    pub(super) fn unless_one_hop(&self, corners: &mut Vec<Pos>) -> Option<Goal> {
        let goal = Goal::new(self.sights, self.goal);
        if !goal.is_one_hop_from(self.sights, self.start) {
            return Some(goal);
        }
        corners.extend([self.goal, bend(self.start, self.goal), self.start]);
        None
    }
}

/// The memory that searches reuse.
#[derive(Default)]
pub(crate) struct JumpSearch {
    visits: Visits,
    queue: Queue,
    pub(super) hops: Vec<Hop>,
    /// By the last search.
    pub(crate) expansions: u64,
}

impl JumpSearch {
    /// Adds the corners of a cheapest route to `corners`, from the goal backwards.
    pub(crate) fn route(
        &mut self,
        query: &JumpQuery<'_>,
        corners: &mut Vec<Pos>,
    ) -> Result<Answer<()>> {
        self.expansions = 0;
        let Some(goal) = query.unless_one_hop(corners) else { return Ok(Answer::Found(())) };
        let network = Scanned::new(query, |cell| query.octile.between(cell, query.goal));
        self.run(query, &goal, &network, corners)
    }

    /// The last hop of a route costs its octile distance, so the bound of a node that has one is
    /// exact, and the first such node to be expanded ends the search.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        query: &JumpQuery<'_>,
        goal: &Goal,
        network: &impl Network,
        corners: &mut Vec<Pos>,
    ) -> Result<Answer<()>> {
        let JumpQuery { sights, start, interrupt, .. } = *query;
        let Self { visits, queue, hops: spare, expansions } = self;
        visits.clear();
        queue.clear();
        spare.clear();
        network.first_hops(start, spare);
        let (mut parent, mut paid, mut hops) = (START, 0, &spare[..]);
        *expansions = 0;
        loop {
            visits.reserve(hops.len())?;
            queue.reserve(hops.len())?;
            for &Hop { to, cost, arrival } in hops {
                let (visit, cost) = (visits.at(to), paid + cost);
                if cost < visit.cost {
                    (visit.cost, visit.parent) = (cost, parent);
                    (visit.arrival, visit.is_expanded) = (arrival, false);
                    queue.push(to, cost.saturating_add(network.to_go(to)));
                }
            }
            let arrival = loop {
                let Some(node) = queue.pop() else { return Ok(Answer::NoRoute) };
                let visit = visits.at(node);
                if !std::mem::replace(&mut visit.is_expanded, true) {
                    (parent, paid) = (node, visit.cost);
                    break visit.arrival;
                }
            };
            if queue.least > u32::MAX / 2 {
                return Ok(Answer::Declined);
            }
            // A diagonal that was put off has no last hop that its first cell lacked.
            if !arrival.is_diagonal() && goal.is_one_hop_from(sights, network.cell(parent)) {
                break;
            }
            *expansions += 1;
            if *expansions % EXPANSIONS_BETWEEN_CHECKS == 0 {
                interrupt.check()?;
            }
            spare.clear();
            hops = network.hops(parent, arrival, spare);
        }
        self.trace(query, network, parent, corners);
        Ok(Answer::Found(()))
    }

    fn trace(
        &mut self,
        query: &JumpQuery<'_>,
        network: &impl Network,
        last: u32,
        corners: &mut Vec<Pos>,
    ) {
        let (mut to, mut node) = (query.goal, last);
        while node != START {
            let from = network.cell(node);
            corners.extend([to, bend(from, to)]);
            (to, node) = (from, self.visits.at(node).parent);
        }
        corners.extend([to, bend(query.start, to), query.start]);
    }
}
