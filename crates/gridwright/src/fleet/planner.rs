//! The settings of a search for a plan, and its stages.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::distances::Distances;
use super::groundwork::Groundwork;
use super::improve::Improver;
use super::path::{Path, total_cost};
use super::plan::NoPlan;
use super::{Fleet, Outcome, Plan, Track, alone, first};
use crate::search::{Workers, count_threads};
use crate::{Clock, Error, ErrorKind, Interrupt, Result};

/// However short the time limit, the search for a first plan gets this long.
const TIME_FOR_FIRST_PLAN: Duration = Duration::from_secs(1);
/// A plan holds an action for each tick of its cost.
const MAX_COST: u64 = if crate::IS_WASM { 10_000_000 } else { 100_000_000 };

/// How far planning has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The [cost](Plan::cost) of the best plan so far.
    pub cost: u64,
    /// Its [bound](Plan::bound).
    pub bound: u64,
    /// The time since planning began.
    pub elapsed: Duration,
}

/// Plans a [`Fleet`]: a first plan at once, and then better ones while there is time.
#[derive(Clone)]
#[must_use]
pub struct Planner {
    time_limit: Duration,
    first: bool,
    seed: u64,
    threads: Option<NonZero<usize>>,
    clock: Clock,
    interrupt: Interrupt,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl Planner {
    /// Takes ten seconds at most, on all cores.
    pub fn new() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            first: false,
            seed: 0,
            threads: None,
            clock: Clock::default(),
            interrupt: Interrupt::default(),
            on_progress: None,
        }
    }

    /// How long planning may take. The search for a first plan gets at least a second. Planning ends
    /// sooner if no plan can be cheaper, or if gains have dried up.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Stops at the first plan, which depends on the seed but not on the threads.
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Seeds the random choices. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses at most this many threads, or with 0 one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// The clock by which the time runs out.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Ends planning early as the time limit does: with the best plan so far, and no error.
    pub fn interrupt(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// Calls `report` on the caller's thread, for the first plan and as it gets cheaper.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// For one robot, the plan is the cheapest there is. An error means that a limit was passed.
    pub fn plan(&self, fleet: &Fleet) -> Result<Outcome> {
        Distances::require_room(fleet)?;
        let (started, threads) = (self.clock.now(), count_threads(self.threads, fleet.len()));
        match (Run { planner: self, fleet, started, threads, halted: Arc::default() }).plan() {
            Ok(plan) => Ok(Outcome::Solved(plan)),
            Err(NoPlan::Impossible(impasse)) => Ok(Outcome::Impossible(impasse)),
            Err(NoPlan::Error(it)) if it.kind() == ErrorKind::Interrupted => Ok(Outcome::Undecided),
            Err(NoPlan::Error(error)) => Err(error),
        }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").finish_non_exhaustive()
    }
}

struct Run<'a> {
    planner: &'a Planner,
    fleet: &'a Fleet,
    started: Duration,
    threads: usize,
    /// The caller's interrupt may say yes only once, and to one thread.
    halted: Arc<AtomicBool>,
}

impl Run<'_> {
    fn plan(&self) -> Result<Plan, NoPlan> {
        let Self { planner, fleet, threads, .. } = *self;
        let interrupt = &self.stop_after(planner.time_limit.max(TIME_FOR_FIRST_PLAN));
        let workers = Workers { threads, interrupt };
        let mut least_costs = alone::costs(fleet, interrupt)?;
        let bound = least_costs.iter().copied().map(u64::from).sum();
        let reported = AtomicU64::new(u64::MAX);
        let report = &|cost| {
            if reported.fetch_min(cost, Relaxed) <= cost {
                return;
            }
            let elapsed = self.elapsed();
            planner.on_progress.iter().for_each(|report| report(Progress { cost, bound, elapsed }));
        };

        let groundwork = Groundwork::new(fleet, workers)?;
        let mut paths = Vec::new();
        if fleet.len() == 1 || !fleet.obstacles.is_empty() {
            paths = alone::paths(groundwork.setting(workers)?, interrupt)?;
            least_costs = paths.iter().map(Path::cost).collect();
        }
        if fleet.len() > 1 {
            paths = first::plan(&groundwork, planner.seed, workers)?;
        }
        report(total_cost(&paths));

        let is_least = paths.iter().map(Path::cost).eq(least_costs.iter().copied());
        let workers = Workers { threads, interrupt: &self.stop_after(planner.time_limit) };
        // With no time or no memory for the tables, the first plan stands.
        if !(planner.first || is_least)
            && let Ok(setting) = groundwork.setting(workers)
        {
            let time_left = planner.time_limit.saturating_sub(self.elapsed());
            let for_afresh = &self.stop_after(planner.time_limit - time_left / 3);
            let improver = Improver { setting, least_costs: &least_costs, workers, report };
            paths = improver.improve(paths, planner.seed, for_afresh);
        }
        Ok(Plan { tracks: self.tracks(&paths)?, bound })
    }

    fn tracks(&self, paths: &[Path]) -> Result<Vec<Track>> {
        let (Fleet { floor, rotates, .. }, cost) = (self.fleet, total_cost(paths));
        if cost > MAX_COST {
            let cause =
                format!("the plan that was found costs {cost} ticks, over the limit of {MAX_COST}");
            return Err(Error::too_large(cause));
        }
        let robots = paths.iter().zip(self.fleet.robots());
        Ok(robots.map(|(path, robot)| path.track(floor, robot.start, *rotates)).collect())
    }

    fn elapsed(&self) -> Duration {
        self.planner.clock.now().saturating_sub(self.started)
    }

    fn stop_after(&self, time: Duration) -> Interrupt {
        let Planner { clock, interrupt, .. } = self.planner.clone();
        let (halted, deadline) = (self.halted.clone(), self.started.saturating_add(time));
        Interrupt::when(move || {
            halted.fetch_or(interrupt.check().is_err(), Relaxed);
            halted.load(Relaxed) || clock.now() >= deadline
        })
    }
}
