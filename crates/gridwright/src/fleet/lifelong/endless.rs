//! A run in which every robot gets a new task as soon as it finishes one.

use std::fmt;
use std::iter::successors;
use std::sync::Arc;
use std::time::Duration;

use super::{Status, Stepper};
use crate::fleet::floor::Floor;
use crate::fleet::problem::require_apart;
use crate::fleet::{Pose, Track};
use crate::{Error, ErrorKind, IS_WASM, Pos, Result};

/// Tracks take a byte for each robot and tick.
const MAX_RECORDED_ACTIONS: u64 = if IS_WASM { 1 << 24 } else { 1 << 30 };

/// Robots with tasks that never run out. A task is a cell to reach.
///
/// Of N robots, robot i gets as its k-th task the one at i + kN, modulo the number of tasks. After each
/// tick, a robot on its task's cell finishes that one task and gets its next. The planner is told only
/// each robot's present task.
///
/// ```
/// use gridwright::fleet::{Endless, Stepper};
/// use gridwright::formats::MapReader;
///
/// let grid = MapReader::new().read(b"....\n....")?.into_grid();
/// let endless = Endless::new([(0, 0), (0, 1)], [(3, 0), (3, 1), (0, 0), (0, 1)]);
/// let work = endless.run(Stepper::new(&grid)?, 30)?;
/// assert_eq!(work.finished(), 20);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Endless {
    starts: Vec<Pose>,
    tasks: Vec<Pos>,
    pub(in crate::fleet) records: bool,
    on_progress: Option<Arc<dyn Fn(WorkProgress) + Send + Sync>>,
}

/// How far a run of [`Endless`] tasks has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WorkProgress {
    /// The ticks that have passed.
    pub ticks: u64,
    /// The tasks that were finished in them.
    pub finished: u64,
    /// The time since the run began.
    pub elapsed: Duration,
}

/// What a run of [`Endless`] tasks got done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    pub(in crate::fleet) ticks: u64,
    pub(in crate::fleet) finished: u64,
    pub(in crate::fleet) cut_off: Vec<usize>,
    pub(in crate::fleet) tracks: Option<Vec<Track>>,
}

impl Endless {
    /// A start that is only a cell faces east. The cells are checked by [`run`](Self::run).
    pub fn new(
        starts: impl IntoIterator<Item = impl Into<Pose>>,
        tasks: impl IntoIterator<Item = impl Into<Pos>>,
    ) -> Self {
        let starts = starts.into_iter().map(Into::into).collect();
        let tasks = tasks.into_iter().map(Into::into).collect();
        Self { starts, tasks, records: false, on_progress: None }
    }

    /// Keeps the robots' [tracks](Work::tracks), at a byte for each robot and tick, up to 2³⁰, or
    /// 2²⁴ on WebAssembly.
    pub fn record(self, records: bool) -> Self {
        Self { records, ..self }
    }

    /// Calls `report` after each tick, on the caller's thread.
    pub fn on_progress(self, report: impl Fn(WorkProgress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Each robot's pose at tick 0.
    pub fn starts(&self) -> &[Pose] {
        &self.starts
    }

    /// The tasks, as they were given.
    pub fn tasks(&self) -> &[Pos] {
        &self.tasks
    }

    /// One robot's tasks, in order. They never end, unless there are none.
    pub(crate) fn tasks_of(&self, robot: usize) -> impl Iterator<Item = Pos> {
        let (robots, rows) = (self.starts.len(), self.tasks.len());
        successors(robot.checked_rem(rows), move |row| Some((row + robots) % rows))
            .map(|row| self.tasks[row])
    }

    /// Lets `stepper` drive the robots for so many ticks. Its interrupt ends the run early, with the
    /// work so far and no error.
    ///
    /// Refuses a start or a task that is on a wall or off the map, a start that two robots share,
    /// and an empty list of tasks.
    pub fn run(&self, mut stepper: Stepper, ticks: u64) -> Result<Work> {
        self.require_fit(stepper.floor(), ticks)?;
        let (started, count) = (stepper.clock.now(), self.starts.len());
        let mut queues = Vec::from_iter((0..count).map(|robot| self.tasks_of(robot)));
        let mut robots =
            Vec::from_iter((0..).zip(&self.starts).zip(&mut queues).map(
                |((id, &start), queue)| Status { goal: queue.next(), ..Status::new(id, start) },
            ));
        let mut actions = vec![Vec::new(); if self.records { count } else { 0 }];
        let mut work = Work { ticks: 0, finished: 0, cut_off: Vec::new(), tracks: None };

        while work.ticks < ticks {
            let step = match stepper.step(&robots) {
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                step => step?,
            };
            for ((robot, queue), order) in robots.iter_mut().zip(&mut queues).zip(step.orders()) {
                robot.pose = order.pose;
                if robot.goal == Some(order.pose.cell) {
                    robot.goal = queue.next();
                    work.finished += 1;
                }
            }
            actions.iter_mut().zip(step.orders()).for_each(|(all, order)| all.push(order.action));
            work.cut_off = (0..count).filter(|&robot| step.orders()[robot].is_cut_off).collect();
            work.ticks += 1;
            if let Some(report) = &self.on_progress {
                let elapsed = stepper.clock.now().saturating_sub(started);
                report(WorkProgress { ticks: work.ticks, finished: work.finished, elapsed });
            }
        }
        let tracks = self.starts.iter().zip(actions).map(|(&start, all)| Track::new(start, all));
        Ok(Work { tracks: self.records.then(|| tracks.collect()), ..work })
    }

    pub(in crate::fleet) fn require_fit(&self, floor: &Floor, ticks: u64) -> Result<()> {
        for (number, &start) in self.starts.iter().enumerate() {
            let of_robot = |error: Error| error.within(format_args!("robot {number}"));
            floor.require_pose("the start", start).map_err(of_robot)?;
        }
        require_apart("start", self.starts.iter().map(|start| start.cell))?;
        for (number, &task) in self.tasks.iter().enumerate() {
            let of_task = |error: Error| error.within(format_args!("task {number}"));
            floor.require_cell("the cell", task).map_err(of_task)?;
        }
        let robots = self.starts.len();
        if self.tasks.is_empty() {
            Err(Error::invalid("there are no tasks"))
        } else if self.records && ticks.saturating_mul(robots as u64) > MAX_RECORDED_ACTIONS {
            Err(Error::too_large(format!(
                "the tracks of {robots} robots for {ticks} ticks are over the limit of \
                 {MAX_RECORDED_ACTIONS} actions"
            )))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endless").finish_non_exhaustive()
    }
}

impl Work {
    /// The ticks that passed, which are fewer than were asked for only after an interrupt.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The number of tasks that were finished.
    pub fn finished(&self) -> u64 {
        self.finished
    }

    /// The robots that were left with a task to which no route leads.
    pub fn cut_off(&self) -> &[usize] {
        &self.cut_off
    }

    /// One for each robot, with an action for each tick, if they were [recorded](Endless::record).
    pub fn tracks(&self) -> Option<&[Track]> {
        self.tracks.as_deref()
    }
}
