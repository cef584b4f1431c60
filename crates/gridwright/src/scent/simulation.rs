//! How a world turns out: it ends, or repeats for ever.
//!
//! The next state depends only on the present one, so a state that comes back proves a cycle.
//! Brent's method finds the period by comparing each tick with one saved world, which is saved anew
//! at ever longer intervals. Two worlds a period apart then meet at the cycle's first tick. That
//! takes two copies of the world, and at most four times the ticks allowed.

use std::fmt;

use super::World;
use crate::{Interrupt, Result};

/// Saving a world costs its whole board, so the shortest intervals are left out.
const FIRST_INTERVAL: u64 = 256;
/// About a millisecond of work.
const MOVES_BETWEEN_POLLS: usize = 1 << 17;

/// How a world turns out. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// One shark is left.
    Ends {
        /// The first tick at which that is so.
        tick: u64,
    },
    /// A state comes back, so several sharks stay for ever.
    Cycle {
        /// The first tick whose state comes back.
        tick: u64,
        /// The fewest ticks after which it does.
        period: u64,
    },
    /// Neither happens within the ticks allowed.
    Undecided {
        /// The last tick allowed.
        tick: u64,
    },
}

impl Outcome {
    /// `ends`, `cycle` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ends { .. } => "ends",
            Self::Cycle { .. } => "cycle",
            Self::Undecided { .. } => "undecided",
        }
    }

    /// Its `tick`, whichever outcome it is.
    pub fn tick(&self) -> u64 {
        let (Self::Ends { tick } | Self::Cycle { tick, .. } | Self::Undecided { tick }) = self;
        *tick
    }

    /// Its `period`, if it is a cycle.
    pub fn period(&self) -> Option<u64> {
        if let Self::Cycle { period, .. } = self { Some(*period) } else { None }
    }

    /// The last tick that it takes to see this outcome: for a cycle, `tick + period`.
    pub fn last_tick(&self) -> u64 {
        self.tick().saturating_add(self.period().unwrap_or(0))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ends { tick } => write!(f, "It ends at tick {tick}, when only shark 1 is left."),
            Self::Cycle { tick, period } => {
                let period = format!("{period} {}", if *period == 1 { "tick" } else { "ticks" });
                write!(f, "It never ends: the state at tick {tick} comes back every {period}.")
            }
            Self::Undecided { tick } => {
                write!(f, "It is undecided: by tick {tick} it has neither ended nor repeated.")
            }
        }
    }
}

/// Runs a world until its [`Outcome`] is known, in memory that does not grow with the ticks.
pub struct Simulation<'a> {
    max_ticks: u64,
    interrupt: Interrupt,
    on_progress: Box<dyn FnMut(u64, u64) + Send + 'a>,
    steps_done: u64,
    steps_at_most: u64,
    moves_since_poll: usize,
}

impl<'a> Simulation<'a> {
    /// A simulation of at most 10,000,000 ticks.
    pub fn new() -> Self {
        Self {
            max_ticks: 10_000_000,
            interrupt: Interrupt::default(),
            on_progress: Box::new(|_, _| {}),
            steps_done: 0,
            steps_at_most: 0,
            moves_since_poll: 0,
        }
    }

    /// The last tick to look at. A cycle counts if its state has come back by then.
    #[must_use]
    pub fn max_ticks(mut self, ticks: u64) -> Self {
        self.max_ticks = ticks;
        self
    }

    /// Lets `interrupt` stop the run.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Interrupt) -> Self {
        self.interrupt = interrupt;
        self
    }

    /// Calls `report` now and then with the work done, and the present estimate of all the work.
    #[must_use]
    pub fn on_progress(mut self, report: impl FnMut(u64, u64) + Send + 'a) -> Self {
        self.on_progress = Box::new(report);
        self
    }

    /// How the world `start` turns out from its present tick on. It fails only when interrupted.
    pub fn run(mut self, start: &World) -> Result<Outcome> {
        self.max_ticks = self.max_ticks.max(start.tick());
        // A cycle that closes by the last tick holds that tick's state, so the search goes on past
        // it for as long as such a cycle could be.
        let (last, longest_period) = (self.max_ticks, self.max_ticks - start.tick());
        self.steps_at_most = longest_period.saturating_mul(2);
        let mut world = start.clone();
        let mut saved = std::borrow::Cow::Borrowed(start);
        let (mut interval, mut suspect) = (FIRST_INTERVAL, 0);
        while world.living() > 1 {
            let since_saved = world.tick() - saved.tick();
            if since_saved > 0 && world.same_state(&saved, &mut suspect) {
                drop((world, saved));
                return self.find_cycle_start(start, since_saved);
            }
            if world.tick() == last || (world.tick() < last && since_saved == interval) {
                // Freed first, so that no third copy is ever held.
                drop(saved);
                saved = std::borrow::Cow::Owned(world.clone());
                interval = interval.saturating_mul(2);
            }
            // A shark that has left never comes back, and so neither does the saved state.
            let hopeless = world.tick() >= last
                && (world.tick() - last == longest_period || world.living() < saved.living());
            if hopeless {
                break;
            }
            self.step(&mut world)?;
        }
        Ok(match world.tick() {
            tick if tick <= last && world.living() <= 1 => Outcome::Ends { tick },
            _ => Outcome::Undecided { tick: last },
        })
    }

    fn find_cycle_start(&mut self, start: &World, period: u64) -> Result<Outcome> {
        let latest_start = self.steps_done - period;
        self.steps_at_most = self.steps_done + period + 2 * latest_start;
        let (mut behind, mut ahead) = (start.clone(), start.clone());
        for _ in 0..period {
            self.step(&mut ahead)?;
        }
        let mut suspect = 0;
        while ahead.tick() <= self.max_ticks {
            if ahead.same_state(&behind, &mut suspect) {
                return Ok(Outcome::Cycle { tick: behind.tick(), period });
            }
            self.step(&mut behind)?;
            self.step(&mut ahead)?;
        }
        Ok(Outcome::Undecided { tick: self.max_ticks })
    }

    #[inline]
    fn step(&mut self, world: &mut World) -> Result<()> {
        world.step();
        self.steps_done += 1;
        self.moves_since_poll += world.living();
        if self.moves_since_poll >= MOVES_BETWEEN_POLLS {
            self.moves_since_poll = 0;
            (self.on_progress)(self.steps_done, self.steps_at_most.max(self.steps_done));
            self.interrupt.check()?;
        }
        Ok(())
    }
}

impl Default for Simulation<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("max_ticks", &self.max_ticks).finish_non_exhaustive()
    }
}
