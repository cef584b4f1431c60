//! Plans for many robots, endless tasks, and checks of anyone's plan.

mod inputs;
mod job;
mod result;
mod stepper;

use serde::Deserialize;

use super::values::{count, duration, one_or_many};
use super::{MapRequest, Notation, Point, Site, Source};
use crate::fleet::{Planner, Pose};
use crate::formats::{Resolver, is_instance};
use crate::{Error, Result};
pub use inputs::{ClosureEntry, Listing, PlanEntry, RobotEntry};
pub use job::{FleetControl, FleetJob, FleetProgress, ignored_by_fleets};
pub use result::{FleetAnswer, FleetResult};
pub use stepper::{OrderResult, StatusEntry, StepperRequest};

/// A fleet, and what to ask of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct FleetRequest {
    /// A Moving AI .scen file, or a CSV with the columns sx,sy,gx,gy and perhaps facing (E if absent)
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub robots: Option<Listing<Vec<RobotEntry>>>,

    /// Take only the first N robots
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub count: Option<f64>,

    /// Robots move only forward, and take a tick for each quarter turn
    #[cfg_attr(feature = "clap", arg(long))]
    pub rotate: bool,

    /// Plan nothing: check the actions or paths of anyone's plan, and tell its first fault
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAN.json", value_hint = clap::ValueHint::FilePath))]
    pub verify: Option<Listing<PlanEntry>>,

    /// Seed the planner's random choices (0 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Give each robot's actions, a letter for each tick: N E S W, or with --rotate F R L, and . to wait
    #[cfg_attr(feature = "clap", arg(long))]
    pub actions: bool,

    /// Give each robot's cell at each tick, from tick 0 until the last robot arrives
    #[cfg_attr(feature = "clap", arg(long))]
    pub paths: bool,

    /// Improve the plan for S seconds at most (10 by default); Ctrl-C gives the best plan so far
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", help_heading = ONE_PLAN))]
    pub seconds: Option<f64>,

    /// Stop at the first plan, which is the same for one --seed at any --threads
    #[cfg_attr(feature = "clap", arg(long, help_heading = ONE_PLAN))]
    pub first: bool,

    /// Keep clear of the robots of a plan that was saved with --paths --json; may be given several times
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAN.json", value_hint = clap::ValueHint::FilePath, help_heading = ONE_PLAN))]
    pub around: Vec<Listing<PlanEntry>>,

    /// Rows x,y,from,until: no robot is in that cell at those ticks, both included
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = ONE_PLAN))]
    pub closed: Option<Listing<Vec<ClosureEntry>>>,

    /// Rows x,y, which are dealt to the robots in turn, round and round; the robots need only sx,sy
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = ENDLESS))]
    pub tasks: Option<Listing<Vec<Point>>>,

    /// Work for T ticks; Ctrl-C gives the ticks so far
    #[cfg_attr(feature = "clap", arg(long, value_name = "T", help_heading = ENDLESS))]
    pub ticks: Option<f64>,

    /// Plan each tick for M milliseconds at most (20 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "M", help_heading = ENDLESS))]
    pub tick_ms: Option<f64>,
}

#[cfg(feature = "clap")]
const ONE_PLAN: &str = "One plan for all";
#[cfg(feature = "clap")]
const ENDLESS: &str = "Work that never ends";

impl FleetRequest {
    /// Reads the `map` and all else. With no robots, it is an instance of the League of Robot Runners.
    pub fn open(
        &self,
        reading: &MapRequest,
        map: &Source,
        files: &Resolver,
        cells: Notation,
    ) -> Result<(Site, FleetJob)> {
        if self.robots.is_none() {
            return self.open_instance(reading, map, files, cells);
        }
        self.require_sound(self.tasks.is_some())?;
        let site = reading.open(map, files, cells).map_err(|error| {
            // A pipe cannot be read again.
            let is_pipe = map.path().is_some_and(|path| path.exists() && !path.is_file());
            let is_mistaken = !is_pipe && map.bytes(files).is_ok_and(|bytes| is_instance(&bytes));
            if is_mistaken { map.blame(has_its_own("robots")) } else { error }
        })?;
        self.on(&site, files).map(|job| (site, job))
    }

    fn open_instance(
        &self,
        reading: &MapRequest,
        map: &Source,
        files: &Resolver,
        cells: Notation,
    ) -> Result<(Site, FleetJob)> {
        let bytes = map.bytes(files)?;
        if !is_instance(&bytes) {
            return Err(no_robots());
        } else if self.tasks.is_some() {
            return Err(map.blame(has_its_own("tasks")));
        }
        self.require_sound(true)?;
        let (reader, path) = (reading.reader(files)?, map.path().unwrap_or("".as_ref()));
        let instance = reader.read_instance(&bytes, path).map_err(|error| map.blame(error))?;
        let site = reading.site(instance.map, &Default::default(), cells)?;
        let starts = self.first_robots(instance.starts).map_err(|error| map.blame(error))?;
        let starts = starts.into_iter().map(Pose::from).collect();
        let job = FleetJob::endless(self, &site, files, starts, instance.tasks, true)?;
        Ok((site, job))
    }

    /// Reads and checks all that it names, on a map that is at hand.
    pub fn on(&self, site: &Site, files: &Resolver) -> Result<FleetJob> {
        let robots = self.robots.as_ref().ok_or_else(no_robots)?;
        self.require_sound(self.tasks.is_some())?;
        let Some(tasks) = &self.tasks else {
            return FleetJob::one_plan(self, site, files, robots.robots(self, site, files)?);
        };
        let (starts, tasks) = (robots.starts(self, site, files)?, tasks.tasks(site, files)?);
        FleetJob::endless(self, site, files, starts, tasks, self.rotate)
    }

    /// The options that are files, for a binding that supplies or protects them.
    pub fn sources(&mut self) -> impl Iterator<Item = &mut Source> {
        let plans = self.around.iter_mut().chain(&mut self.verify).map(Listing::source);
        let robots = self.robots.iter_mut().map(Listing::source);
        let closed = self.closed.iter_mut().map(Listing::source);
        robots
            .chain(closed)
            .chain(self.tasks.iter_mut().map(Listing::source))
            .chain(plans)
            .flatten()
    }

    /// Refuses options that do not go together, or are out of range.
    fn require_sound(&self, is_endless: bool) -> Result<()> {
        let (seconds, first) = (("seconds", self.seconds.is_some()), ("first", self.first));
        let (ticks, tick_ms) =
            (("ticks", self.ticks.is_some()), ("tick_ms", self.tick_ms.is_some()));
        let (around, closed) =
            (("around", !self.around.is_empty()), ("closed", self.closed.is_some()));
        let given =
            |options: &[(&'static str, bool)]| options.iter().find(|it| it.1).map(|it| it.0);

        if self.verify.is_some()
            && let Some(name) = given(&[seconds, first, tick_ms, ("seed", self.seed.is_some())])
        {
            let error = Error::of_option(name, "is for planning, and ").option("verify");
            return Err(error.then(" plans nothing; leave one out"));
        } else if is_endless && let Some(name) = given(&[seconds, first, around, closed]) {
            let error = Error::of_option(name, "is for one plan, and cannot be combined with ");
            return Err(match self.tasks {
                Some(_) => error.option("tasks"),
                None => error.then("an instance's endless tasks"),
            });
        } else if !is_endless && let Some(name) = given(&[ticks, tick_ms]) {
            return Err(Error::of_option(name, "is for endless work; add ").option("tasks"));
        } else if is_endless && self.ticks.is_none() && self.verify.is_none() {
            return Err(
                Error::invalid("the tasks never end; say how long to work with ").option("ticks")
            );
        } else if let Some(count) = self.count.filter(|&it| !(it >= 1.0 && it.trunc() == it)) {
            return Err(Error::of_option(
                "count",
                format!("is {count}; it must be a whole number, 1 or more"),
            ));
        }
        self.ticks.map(|ticks| count("ticks", ticks)).transpose()?;
        tick_time(self.tick_ms).and(self.planner()).map(drop)
    }

    fn planner(&self) -> Result<Planner> {
        let planner = Planner::new().first(self.first).seed(self.seed.unwrap_or(0));
        let limit =
            self.seconds.map(|it| duration("seconds", it, 1.0, "seconds, such as 10 or 0.5"));
        Ok(limit.transpose()?.into_iter().fold(planner, Planner::time_limit))
    }

    /// Those that the count takes.
    fn first_robots<T>(&self, mut robots: Vec<T>) -> Result<Vec<T>> {
        match (self.count, robots.len()) {
            (_, 0) => return Err(Error::invalid("there are no robots")),
            (Some(count), all) if count > all as f64 => {
                let verb = if all == 1 { "is" } else { "are" };
                let all = crate::wording::counted(all, "robot");
                return Err(Error::of_option(
                    "count",
                    format!("is {count}, but there {verb} only {all}"),
                ));
            }
            (count, all) => robots.truncate(count.map_or(all, |count| count as usize)),
        }
        Ok(robots)
    }
}

fn tick_time(tick_ms: Option<f64>) -> Result<Option<std::time::Duration>> {
    tick_ms.map(|it| duration("tick_ms", it, 1e-3, "milliseconds, such as 20")).transpose()
}

fn no_robots() -> Error {
    let error = Error::invalid("there are no robots; give them with ").option("robots");
    error.then(", or give an instance of the League of Robot Runners in place of the map")
}

fn has_its_own(option: &str) -> Error {
    let cause =
        format!("an instance of the League of Robot Runners has its own {option}; leave out ");
    Error::invalid(cause).option(option)
}
