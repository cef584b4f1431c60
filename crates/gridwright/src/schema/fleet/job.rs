//! A request whose inputs have been read and checked, and its run.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use super::{FleetAnswer, FleetRequest, FleetResult, Listing, PlanEntry, tick_time};
use crate::fleet::{
    Endless, Fleet, Planner, Pose, Progress, Proposal, Robot, Stepper, WorkProgress,
};
use crate::formats::Resolver;
use crate::schema::Site;
use crate::wording::counted;
use crate::{Clock, Error, Grid, Heading, IS_WASM, Interrupt, Pos, Result};

/// Every path is as long as the longest, so they may be far larger than the plan.
const MAX_PATH_CELLS: u64 = if IS_WASM { 1 << 24 } else { 1 << 30 };

/// A [`FleetRequest`] that is ready to run.
#[derive(Debug)]
pub struct FleetJob {
    /// What a fleet ignores on the map, or misses in a file. They are errors so that they can name options.
    pub warnings: Vec<Error>,
    problem: Problem,
    /// The plan to verify, and the name of its file.
    proposal: Option<(Proposal, Option<String>)>,
    planner: Planner,
    seed: u64,
    tick_time: Option<Duration>,
    actions: bool,
    paths: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Problem {
    OnePlan(Box<Fleet>),
    Endless { endless: Endless, rotates: bool, ticks: u64 },
}

/// How a binding runs a [`FleetJob`].
#[derive(Clone, Default)]
pub struct FleetControl {
    /// At most so many. With none, one for each core.
    pub threads: Option<NonZero<usize>>,
    /// The clock by which the time runs out.
    pub clock: Clock,
    /// Ends planning with the best plan or the ticks so far, and no error.
    pub interrupt: Interrupt,
    /// Is called on the caller's thread.
    pub on_progress: Option<Arc<dyn Fn(FleetProgress) + Send + Sync>>,
    /// Keeps the tracks of endless work even if no actions or paths are asked for. A picture needs them.
    pub records: bool,
}

impl FleetControl {
    pub(super) fn stepper(&self, grid: &Grid) -> Result<Stepper> {
        let stepper = Stepper::new(grid)?.threads(self.threads.map_or(0, NonZero::get));
        Ok(stepper.clock(self.clock.clone()).interrupt(self.interrupt.clone()))
    }
}

/// How far a [`FleetJob`] has come.
#[derive(Clone, Copy, Debug)]
pub enum FleetProgress {
    /// There is a first plan, or a cheaper one.
    Plan(Progress),
    /// A tick of endless work has passed.
    Tick(WorkProgress),
}

impl FleetJob {
    pub(super) fn one_plan(
        request: &FleetRequest,
        site: &Site,
        files: &Resolver,
        robots: Vec<Robot>,
    ) -> Result<Self> {
        let mut fleet = Fleet::new(site.grid(), robots)?.rotate(request.rotate);
        let closed = request.closed.as_ref().map(|closed| closed.close(&mut fleet, site, files));
        let warning = closed.transpose()?.flatten();
        request.around.iter().try_for_each(|plan| plan.avoid(&mut fleet, site, files))?;
        let mut job = Self::new(request, site, files, |_| Problem::OnePlan(fleet.into()))?;
        job.warnings.extend(warning);
        Ok(job)
    }

    pub(super) fn endless(
        request: &FleetRequest,
        site: &Site,
        files: &Resolver,
        starts: Vec<Pose>,
        tasks: Vec<Pos>,
        rotates: bool,
    ) -> Result<Self> {
        Self::new(request, site, files, |proposal| {
            let ticks = request.ticks.map(|ticks| ticks as u64).or(proposal.map(Proposal::ticks));
            Problem::Endless {
                endless: Endless::new(starts, tasks),
                rotates,
                ticks: ticks.unwrap_or(0),
            }
        })
    }

    fn new(
        request: &FleetRequest,
        site: &Site,
        files: &Resolver,
        problem: impl FnOnce(Option<&Proposal>) -> Problem,
    ) -> Result<Self> {
        let read = |plan: &Listing<PlanEntry>| Ok((plan.proposal(site, files)?, plan.name()));
        let proposal = request.verify.as_ref().map(read).transpose()?;
        Ok(Self {
            warnings: ignored_by_fleets(site.grid()),
            problem: problem(proposal.as_ref().map(|(proposal, _)| proposal)),
            proposal,
            planner: request.planner()?,
            seed: request.seed.unwrap_or(0),
            tick_time: tick_time(request.tick_ms)?,
            actions: request.actions,
            paths: request.paths,
        })
    }

    /// How many ticks it runs for, if its work is endless.
    pub fn ticks(&self) -> Option<u64> {
        if let Problem::Endless { ticks, .. } = self.problem { Some(ticks) } else { None }
    }

    /// Plans, works or verifies. `site` is the one that it was made for.
    pub fn run(mut self, site: &Site, control: &FleetControl) -> Result<FleetResult> {
        if let Problem::Endless { endless, .. } = &mut self.problem {
            *endless = endless.clone().record(control.records || self.actions || self.paths);
        }
        let answer = match &self.proposal {
            Some((proposal, file)) => (self.verify(site.grid(), proposal))
                .map_err(|error| file.iter().fold(error, Error::in_file))?,
            None => self.plan(site.grid(), control)?,
        };
        let Self { problem, actions, paths, .. } = self;
        let result = FleetResult { answer, problem, notation: *site.notation(), actions, paths };
        let cells = result.plan().map_or(0, |plan| plan.makespan() * plan.tracks().len() as u64);
        if paths && cells > MAX_PATH_CELLS {
            let cause =
                format!("the plan has {cells} cells, over the limit of {MAX_PATH_CELLS} for ");
            return Err(Error::too_large(cause).option("paths").then("; use ").option("actions"));
        }
        Ok(result)
    }

    fn verify(&self, grid: &Grid, proposal: &Proposal) -> Result<FleetAnswer> {
        match &self.problem {
            Problem::OnePlan(fleet) => fleet.verify(proposal).map(FleetAnswer::CheckedPlan),
            &Problem::Endless { ref endless, rotates, ticks } => {
                endless.verify(grid, rotates, ticks, proposal).map(FleetAnswer::CheckedWork)
            }
        }
    }

    fn plan(&self, grid: &Grid, control: &FleetControl) -> Result<FleetAnswer> {
        let FleetControl { threads, clock, interrupt, on_progress, .. } = control.clone();
        let threads = threads.map_or(0, NonZero::get);
        let report = move |progress| on_progress.iter().for_each(|report| report(progress));
        match &self.problem {
            Problem::OnePlan(fleet) => {
                let planner =
                    self.planner.clone().threads(threads).clock(clock).interrupt(interrupt);
                let planner = planner.on_progress(move |it| report(FleetProgress::Plan(it)));
                planner.plan(fleet).map(FleetAnswer::Planned)
            }
            &Problem::Endless { ref endless, rotates, ticks } => {
                let stepper = control.stepper(grid)?.rotate(rotates).seed(self.seed);
                let stepper = self.tick_time.into_iter().fold(stepper, Stepper::tick_time);
                let endless =
                    endless.clone().on_progress(move |it| report(FleetProgress::Tick(it)));
                endless.run(stepper, ticks).map(FleetAnswer::Worked)
            }
        }
    }
}

/// A warning for each thing on the map that routes heed and fleets do not.
pub fn ignored_by_fleets(grid: &Grid) -> Vec<Error> {
    let factors = || {
        let of_cell = |cell| Heading::FOUR.map(|way| grid.move_factor(cell, way));
        grid.open_rows().ones().flat_map(of_cell)
    };
    let has_factors = grid.has_moves() && factors().any(|factor| factor != 0.0 && factor != 1.0);
    let things = |count, noun| (count > 0).then(|| format!("the map's {}", counted(count, noun)));
    let ignored = [
        (
            grid.is_weighted().then(|| "the weights of the cells".into()),
            "every move takes one tick",
        ),
        (
            has_factors.then(|| "the factors of the moves, but for 0".into()),
            "every move takes one tick",
        ),
        (things(grid.links().count(), "link"), "robots move only to a cell beside theirs"),
        (
            things(grid.teleporters().count(), "teleporter"),
            "robots move only to a cell beside theirs",
        ),
    ];
    let warning = |(what, why): (Option<String>, _)| {
        Some(Error::invalid(format!("a fleet ignores {}: {why}", what?)))
    };
    ignored.into_iter().filter_map(warning).collect()
}
