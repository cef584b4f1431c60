//! Exact answers about every play, where keys are spent or steps cannot be taken back.
//!
//! The level is contracted to a graph of regions and doors. A state is a node of that graph and an
//! inventory, which suffices since nothing else in a level changes. States can number 2 to the power of
//! the doors and keys, so each search cuts what it can prove needless, and stops at its budget.
//!
//! A few words are this module's own:
//!
//! - A *gain* is a bit of the inventory that entering a cell sets.
//! - A *drop* is a step that may have no way back. A *choice* is a drop taken, or a key spent.
//! - A door is *contested* while spending its key could leave another door without one.
//! - A *risk* is a choice that might lose the goal, and a *trap* is a play whose last choice does.

mod bits;
mod facts;
mod graph;
mod inventory;
mod marks;
mod midplay;
mod obstacles;
mod prerequisites;
mod reach;
mod retrace;
mod risks;
mod safety;
mod scout;
mod solution;
mod solver;
mod tour;
mod tour_bound;
mod traps;
mod visits;
mod walker;
mod zone;

use super::budget::{Budgeted, Cutoff, Limits};
use super::report::{Report, Wants};
use super::{Level, Thing, ThingKind, Verdict, Witness};
use crate::Result;
use facts::Facts;
use graph::{Graph, NodeId};
use inventory::{Door, Inventory};
use marks::Marks;
use reach::Reach;
use scout::Scout;
use solver::Solver;
use traps::Traps;

/// How hard to look for the best account of a loss, before making do with one play's.
const WORK_TO_EXPLAIN: u64 = 1 << 22;

/// How long a solution waits for the treasures to be counted.
const WORK_TO_COUNT: u64 = 1 << 24;
/// A soft lock that is found gets one of so many parts of the time left, to be proved shortest.
const PARTS_TO_SHORTEN: u32 = 10;

/// Where the player is, and the bits of the inventory.
type State = (NodeId, Vec<u64>);

/// A level as the searches see it.
pub(super) struct Plays<'a> {
    level: &'a Level,
    things: &'a [Thing],
    limits: Limits,
    inventory: Inventory,
    graph: Graph,
}

impl<'a> Plays<'a> {
    pub(super) fn new(
        level: &'a Level,
        things: &'a [Thing],
        report: &Report,
        limits: Limits,
    ) -> Self {
        let inventory = Inventory::new(level, &report.terms);
        let order_matters = report.outline.has_one_way
            || report.outline.has_teleporters
            || inventory.doors.iter().any(Door::may_waste_a_key);
        let graph = Graph::new(level, &inventory, order_matters);
        Self { level, things, limits, inventory, graph }
    }

    fn start(&self) -> State {
        let mut bits = self.inventory.at_start();
        self.enter(Graph::START, &mut bits);
        (Graph::START, bits)
    }

    /// Steps into a node. Returns whether that spends a key.
    #[inline]
    fn enter(&self, id: NodeId, bits: &mut [u64]) -> bool {
        self.inventory.enter(self.graph[id].door, &self.graph[id].gains, bits)
    }

    /// Whether the player can step into a node without spending a key, and play on.
    #[inline]
    fn is_open(&self, id: NodeId, bits: &[u64]) -> bool {
        let node = &self.graph[id];
        node.door.map_or(!node.is_exit, |door| self.inventory.is_open(door, bits))
    }

    /// Completes a report that holds what the spheres show.
    pub(super) fn judge(&self, report: &mut Report) -> Result<()> {
        let facts = report.within_budget(Facts::new(self, &self.limits.budget()))?;
        let facts = facts.unwrap_or_else(|| Facts::none(self));
        let Wants { tour, solution } = report.wants;
        if (tour || solution) && report.is_finishable != Some(false) {
            let search = self.find_solution(&facts, report);
            report.within_budget(search)?;
        }
        let seeks_traps = report.proved != Verdict::Safe && !solution;
        if report.is_finishable == Some(false) || seeks_traps && report.ran_out_of.is_none() {
            let verdict = self.find_verdict(&facts, report);
            report.within_budget(verdict)?;
        }
        self.count_treasures(&facts, report)?;
        if tour && report.is_finishable == Some(true) {
            let tour = report.within_budget(tour::shortest_tour(self, &self.limits.budget()))?;
            report.lacks_tour = tour.is_none();
            report.tour = tour.flatten().or(report.tour.take());
        }
        Ok(())
    }

    fn find_solution(&self, facts: &Facts, report: &mut Report) -> Budgeted<()> {
        let budget = self.limits.budget();
        let win = Solver::new(Scout::new(self, facts, &budget)).find_win(self.start())?;
        report.is_finishable = Some(win.is_some());
        if let Some(choices) = win {
            report.keep_solution(solution::solution(self, facts, &choices, &self.limits.budget())?);
        }
        Ok(())
    }

    /// Writes each finding into `report` at once, so that it stands if the budget runs out.
    fn find_verdict(&self, facts: &Facts, report: &mut Report) -> Budgeted<()> {
        let (budget, start) = (self.limits.budget(), self.start());
        let scout = || Scout::new(self, facts, &budget);
        let mut solver = Solver::new(scout());
        if report.is_finishable.is_none() {
            report.is_finishable = Some(solver.can_win(start.0, &start.1)?);
        }
        if report.is_finishable == Some(false) {
            drop(solver);
            report.proved = Verdict::Unfinishable;
            let reach = self.reach(facts, &start)?;
            report.loss = self.obstacles(&start.1, &reach);
            self.add_obstacle(&start.1, &reach, &mut report.loss);
            return Ok(());
        }
        let mut traps = Traps::new(scout(), solver)?;
        let trap = traps.find()?;
        report.proved = if trap.is_some() { Verdict::SoftLock } else { Verdict::Safe };
        let Some(mut trap) = trap else { return Ok(()) };
        budget.hurry(PARTS_TO_SHORTEN);
        let proof = traps.shorten(&mut trap);
        drop(traps);
        if let Err(Cutoff::Interrupted(_)) = proof {
            return proof;
        }
        // A soft lock that is found is always shown, so this takes what it needs.
        let ample = Limits { bytes: usize::MAX, ..self.limits.clone() }.of_work(u64::MAX);
        let (choices, walk) = retrace::retrace(self, facts, &trap, &ample)?;
        let loss = self.obstacles(&trap.end.1, &self.reach(facts, &trap.end)?);
        report.witness =
            Some(Witness { choices, deeds: Vec::new(), walk, is_shortest: proof.is_ok(), loss });
        proof
    }

    /// How far all plays get, so as to blame the doors that none opens, or else how far one play gets.
    fn reach(&self, facts: &Facts, state: &State) -> Budgeted<Reach> {
        let mut seen = Marks::new(&self.graph);
        let budget = self.limits.of_work(WORK_TO_EXPLAIN);
        let solver = Solver::new(Scout::new(self, facts, &budget));
        let search = solver.explore(state.clone(), self.graph.ids().collect(), &mut seen);
        let of_all_plays = Reach { at_end: seen.clone(), visited: seen, declined: Vec::new() };
        match search {
            Ok(_) if !self.missing(&state.1, &of_all_plays).is_empty() => Ok(of_all_plays),
            Err(cutoff @ Cutoff::Interrupted(_)) => Err(cutoff),
            _ => Scout::new(self, facts, &self.limits.of_work(u64::MAX)).play_out(state.clone()),
        }
    }

    /// Takes from the count the treasures that are in a sphere but in no play.
    fn count_treasures(&self, facts: &Facts, report: &mut Report) -> Result<()> {
        let treasures =
            report.spheres.iter().flatten().filter(|thing| thing.kind == ThingKind::Treasure);
        let treasures: Vec<(Thing, NodeId)> =
            treasures.filter_map(|thing| Some((thing.clone(), self.node_at(thing)?))).collect();
        if treasures.is_empty() || !report.outline.has_choices() {
            return Ok(());
        }
        let (mut seen, mut budget) = (Marks::new(&self.graph), self.limits.budget());
        if report.solution.is_some() {
            budget.limit_work(WORK_TO_COUNT + 64 * self.graph.len() as u64);
        }
        let targets = treasures.iter().map(|&(_, node)| node).collect();
        let solver = Solver::new(Scout::new(self, facts, &budget));
        let search = solver.explore(self.start(), targets, &mut seen);
        let ran_out_of = report.ran_out_of;
        report.treasures.is_exact = report.within_budget(search)?.is_some();
        if report.solution.is_some() {
            // This search had a limit of its own, so it tells nothing of the check's.
            report.ran_out_of = ran_out_of;
        }
        for (treasure, _) in treasures.into_iter().filter(|&(_, node)| !seen.has(node)) {
            report.treasures.reachable -= 1;
            report.out_of_reach.extend(report.treasures.is_exact.then_some(treasure));
        }
        report.out_of_reach.sort_by_key(|thing| self.level.cell(thing.at));
        Ok(())
    }

    fn node_at(&self, thing: &Thing) -> Option<NodeId> {
        self.graph.node_of(self.level.cell(thing.at))
    }
}
