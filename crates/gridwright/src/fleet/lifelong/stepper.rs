//! The planner that is stepped one tick at a time.

use std::fmt;
use std::num::NonZero;
use std::time::Duration;

use super::deadline::Deadline;
use super::guidance::Guidance;
use super::roster::Roster;
use super::window::Window;
use super::{Status, Step, jams};
use crate::fleet::floor::Floor;
use crate::fleet::rng::Rng;
use crate::search::count_threads;
use crate::{Clock, Error, Grid, Interrupt, Result};

/// With more, one batch of tables could take over a gibibyte.
const MAX_CELLS: usize = 1 << 22;
/// One part in so many of a tick's time is kept for what cannot be foreseen.
const MARGIN: u32 = 32;
/// These have no work for a second thread.
const FEW_ROBOTS: usize = 16;

/// Plans one tick at a time, from where the robots really are.
///
/// Robots may run late, change their goals, join and leave between any two ticks. Carry out all orders of a
/// [`Step`] in the same tick, and first [`hold`](Step::hold) the robots that will not act. One on its goal
/// rests there, but steps aside for others. Lanes form by themselves, where traffic would meet head-on.
///
/// It looks only a few ticks ahead, and proves nothing. On a floor with hardly any room to pass, robots may
/// fail to reach goals for which a [`Planner`](crate::fleet::Planner) would find a plan.
///
/// ```
/// use gridwright::fleet::{Status, Stepper};
/// use gridwright::formats::MapReader;
///
/// let grid = MapReader::new().read(b".....\n.....")?.into_grid();
/// let mut stepper = Stepper::new(&grid)?.rotate(true);
/// let mut robots = [Status::new(7, (0, 0)).to((4, 0)), Status::new(8, (1, 0)).to((4, 1))];
/// for tick in 0..12 {
///     let mut step = stepper.step(&robots)?;
///     if tick == 0 {
///         step.hold([8])?; // Robot 8 is late, so 7 must not enter its cell.
///     }
///     robots.iter_mut().zip(step.orders()).for_each(|(robot, order)| robot.pose = order.pose);
/// }
/// assert!(robots.iter().all(|robot| robot.goal == Some(robot.pose.cell)));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[must_use]
pub struct Stepper {
    floor: Floor,
    memory: Memory,
    rotates: bool,
    tick_time: Duration,
    /// How long ticks have lately gone on after their deadline, which is set that much earlier.
    overrun: Option<Duration>,
    rng: Rng,
    threads: Option<NonZero<usize>>,
    /// How many threads that comes to, once it has been asked.
    cores: Option<usize>,
    pub(super) clock: Clock,
    interrupt: Interrupt,
}

/// All that one tick leaves to the next.
struct Memory {
    roster: Roster,
    guidance: Guidance,
    window: Window,
}

impl Memory {
    fn new(floor: &Floor) -> Self {
        Self {
            roster: Roster::default(),
            guidance: Guidance::new(floor),
            window: Window::new(floor),
        }
    }
}

impl Stepper {
    /// Aims at 20 ms a tick, on all cores. Refuses a map of more than 2²² open cells.
    pub fn new(grid: &Grid) -> Result<Self> {
        let floor = Floor::new(grid)?;
        if floor.len() > MAX_CELLS {
            return Err(Error::too_large(format!(
                "{} open cells are over the limit of {MAX_CELLS} for planning tick by tick",
                floor.len()
            )));
        }
        Ok(Self {
            memory: Memory::new(&floor),
            floor,
            rotates: false,
            tick_time: Duration::from_millis(20),
            overrun: None,
            rng: Rng::new(0),
            threads: None,
            cores: None,
            clock: Clock::default(),
            interrupt: Interrupt::default(),
        })
    }

    /// Lets the robots move only forward, and take a tick for each quarter turn.
    pub fn rotate(mut self, rotates: bool) -> Self {
        let has_stepped = self.overrun.is_some() || !self.memory.roster.robots.is_empty();
        if rotates != self.rotates && has_stepped {
            self.memory = Memory::new(&self.floor);
        }
        Self { rotates, ..self }
    }

    /// How long the planning of a tick may take. It ends sooner when gains have dried up. However short it
    /// is, a tick does some work for each robot, and a little of each kind.
    pub fn tick_time(self, tick_time: Duration) -> Self {
        Self { tick_time, ..self }
    }

    /// Seeds the random choices. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// Uses at most this many threads, or with 0 one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), cores: None, ..self }
    }

    /// The clock by which the time runs out.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Ends a [`step`](Self::step) with an error. Later steps still work.
    pub fn interrupt(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// Plans the next tick for these robots, which are all that are on the map now.
    ///
    /// Refuses a robot or a goal that is on a wall or off the map, and two robots with one id or in one
    /// cell. Robots may share a goal. The limits are 65,535 robots, and 8 GiB of tables at 4 bytes for each
    /// robot and open cell, or 2 GiB on WebAssembly.
    pub fn step(&mut self, robots: &[Status]) -> Result<Step> {
        let (floor, clock, interrupt) = (&self.floor, &self.clock, &self.interrupt);
        let (start, rotates) = (clock.now(), self.rotates);
        let overrun = self.overrun.unwrap_or(self.tick_time / 4).min(self.tick_time / 2);
        let length = self.tick_time - self.tick_time / MARGIN - overrun;
        let deadline = Deadline { clock, interrupt, start, length };
        let Memory { roster, guidance, window } = &mut self.memory;

        interrupt.check()?;
        for mut route in roster.update(floor, robots, rotates)? {
            guidance.lanes.replace(&mut route, Vec::new());
        }
        let threads = if robots.len() > FEW_ROBOTS {
            *self.cores.get_or_insert_with(|| count_threads(self.threads, usize::MAX))
        } else {
            1
        };
        jams::update(floor, roster, rotates, &mut self.rng);
        guidance.update(floor, roster, rotates, threads, deadline)?;
        window.plan(floor, &mut roster.robots, rotates, threads, &mut self.rng, deadline)?;

        guidance.observe(floor, &mut roster.robots, rotates);
        let step = Step::new(floor, roster, robots, rotates);
        let late = clock.now().saturating_sub(start).saturating_sub(length);
        self.overrun = Some(late.max(overrun - overrun / 8));
        Ok(step)
    }

    pub(super) fn floor(&self) -> &Floor {
        &self.floor
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").finish_non_exhaustive()
    }
}
