//! Exact answers about every play, where keys are spent or steps cannot be taken back.
//!
//! The level is contracted to a graph of regions and doors. A state is a node of that graph and an
//! inventory, which suffices since nothing else in a level changes. States can number 2 to the power of
//! the doors and keys, so each search cuts what it can prove needless, and stops at its budget.

mod bits;
mod budget;
mod facts;
mod graph;
mod inventory;
mod marks;
mod musts;
mod obstacles;
mod places;
mod reach;
mod retrace;
mod scout;
mod tour;
mod tour_bound;
mod traps;
mod walker;
mod winning;

use super::report::{Loss, Report};
use super::{Level, Thing, ThingKind, Verdict, Witness};
use crate::Result;
pub(super) use budget::Limits;
use budget::{Budget, Budgeted, Stop};
use facts::Facts;
use graph::{Graph, NodeId};
use inventory::Inventory;
use reach::Reach;
use scout::Scout;
use traps::{Aim, Trap, Traps};
use winning::Winning;

/// How hard to look for the best account of a loss, before making do with one play's.
const WORK_TO_EXPLAIN: usize = 1 << 22;

/// A level as the searches see it.
pub(super) struct Plays<'a> {
    level: &'a Level,
    inventory: Inventory,
    graph: Graph,
}

/// The answer of a search, or `None` if its budget ran out, which `report` then tells of.
fn within_budget<T>(report: &mut Report, search: Budgeted<T>) -> Result<Option<T>> {
    match search {
        Ok(answer) => Ok(Some(answer)),
        Err(Stop::Interrupted(error)) => Err(error),
        Err(Stop::OutOf(resource)) => {
            report.ran_out_of.get_or_insert(resource);
            Ok(None)
        }
    }
}

impl<'a> Plays<'a> {
    pub(super) fn new(level: &'a Level, report: &Report) -> Self {
        let inventory = Inventory::new(level, &report.terms);
        let is_directed = report.outline.has_one_way || report.outline.has_teleporters;
        Self { level, graph: Graph::new(level, &inventory, is_directed), inventory }
    }

    fn start(&self) -> (NodeId, Vec<u64>) {
        let mut bits = self.inventory.at_start();
        self.graph.enter(Graph::START, &self.inventory, &mut bits);
        (Graph::START, bits)
    }

    /// Completes a report that holds what the spheres show.
    pub(super) fn judge(
        &self,
        things: &[Thing],
        report: &mut Report,
        limits: &Limits,
    ) -> Result<()> {
        let facts = Facts::new(&self.graph, &self.inventory, &Budget::new(limits));
        let facts = match within_budget(report, facts)? {
            Some(facts) => facts,
            None => Facts::none(&self.graph, &self.inventory),
        };
        if report.proved == Verdict::Unfinishable || report.ran_out_of.is_none() {
            self.find_verdict(&facts, things, report, limits)?;
        }
        self.count_treasures(&facts, report, limits)
    }

    pub(super) fn add_tour(&self, report: &mut Report, limits: &Limits) -> Result<()> {
        let tour = within_budget(report, tour::shortest_tour(self, &Budget::new(limits)))?;
        report.lacks_tour = tour.is_none();
        report.tour = tour.flatten();
        Ok(())
    }

    fn find_verdict(
        &self,
        facts: &Facts,
        things: &[Thing],
        report: &mut Report,
        limits: &Limits,
    ) -> Result<()> {
        let budget = Budget::new(limits);
        let scout = || Scout::new(self, facts, &budget);
        let mut winning = Winning::new(scout());
        if report.is_finishable.is_none() {
            let (node, bits) = self.start();
            report.is_finishable = within_budget(report, winning.can_win(node, &bits))?;
        }
        match report.is_finishable {
            None => {}
            Some(false) => {
                drop(winning);
                report.proved = Verdict::Unfinishable;
                let loss = self.explain_loss(facts, things, self.start(), limits);
                report.loss = within_budget(report, loss)?.unwrap_or_default();
            }
            Some(true) => {
                let Some(mut traps) = within_budget(report, Traps::new(scout(), winning))? else {
                    return Ok(());
                };
                let Some(trap) = within_budget(report, traps.find(Aim::Any))? else {
                    return Ok(());
                };
                report.proved = if trap.is_some() { Verdict::SoftLock } else { Verdict::Safe };
                let Some(trap) = trap else { return Ok(()) };
                let shorter = within_budget(report, traps.find(Aim::FewerThan(trap.choices)))?;
                drop(traps);
                let (is_shortest, trap) = (shorter.is_some(), shorter.flatten().unwrap_or(trap));
                let witness = self.witness(facts, things, trap, is_shortest, limits);
                report.witness = within_budget(report, witness)?;
            }
        }
        Ok(())
    }

    /// A soft lock that is found is always shown, so this takes what it needs.
    fn witness(
        &self,
        facts: &Facts,
        things: &[Thing],
        trap: Trap,
        is_shortest: bool,
        limits: &Limits,
    ) -> Budgeted<Witness> {
        let (choices, walk) = retrace::retrace(self, &trap, &Budget::of_work(limits, usize::MAX))?;
        let loss = self.explain_loss(facts, things, trap.end, limits)?;
        Ok(Witness { choices, walk, is_shortest, loss })
    }

    /// Blames the doors that no play opens, or else those that are shut when one play ends.
    fn explain_loss(
        &self,
        facts: &Facts,
        things: &[Thing],
        state: (NodeId, Vec<u64>),
        limits: &Limits,
    ) -> Budgeted<Loss> {
        let mut seen = vec![false; self.graph.len()];
        let budget = Budget::of_work(limits, WORK_TO_EXPLAIN);
        let everything = self.graph.ids().collect();
        let search = Scout::new(self, facts, &budget).explore(state.clone(), everything, &mut seen);
        let of_all_plays = Reach::of_all_plays(seen);
        let reach = match search {
            Ok(()) if !self.missing(things, &state.1, &of_all_plays).is_empty() => of_all_plays,
            Err(stop @ Stop::Interrupted(_)) => return Err(stop),
            _ => Scout::new(self, facts, &Budget::of_work(limits, usize::MAX))
                .play_out(state.clone())?,
        };
        Ok(self.obstacles(things, &state.1, &reach))
    }

    /// Takes from the count the treasures that are in a sphere but in no play.
    fn count_treasures(&self, facts: &Facts, report: &mut Report, limits: &Limits) -> Result<()> {
        let treasures =
            report.spheres.iter().flatten().filter(|thing| thing.kind == ThingKind::Treasure);
        let treasures: Vec<(Thing, NodeId)> =
            treasures.filter_map(|thing| Some((thing.clone(), self.node_at(thing.at)?))).collect();
        if treasures.is_empty() || !report.outline.has_choices() {
            return Ok(());
        }
        let mut seen = vec![false; self.graph.len()];
        let targets = treasures.iter().map(|&(_, node)| node).collect();
        let budget = Budget::new(limits);
        let search = Scout::new(self, facts, &budget).explore(self.start(), targets, &mut seen);
        report.treasures.is_exact = within_budget(report, search)?.is_some();
        for (treasure, _) in treasures.into_iter().filter(|&(_, node)| !seen[node as usize]) {
            report.treasures.reachable -= 1;
            report.out_of_reach.extend(report.treasures.is_exact.then_some(treasure));
        }
        report.out_of_reach.sort_by_key(|thing| self.level.cell(thing.at));
        Ok(())
    }
}
