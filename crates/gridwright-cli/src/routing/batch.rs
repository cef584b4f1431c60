//! Batches that print as they go, with a progress bar.

use std::io::{BufWriter, IsTerminal, Write};
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridwright::route::Router;
use gridwright::schema::{count_threads, run_batch};
use gridwright::{Error, Interrupt};
use indicatif::ProgressBar;

use crate::io::{Stdout, progress_bar};
use crate::outcome::warn;

/// A batch that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// Work through a batch on at most N threads (all cores by default)
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZero<usize>>,
}

fn threads(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().map_err(|_| "write 1 or more, or leave the flag out to use all cores")
}

impl ThreadsArg {
    /// A long batch shows a progress bar that counts in `unit`, if it is given one.
    pub fn batch<State>(&self, unit: Option<&'static str>) -> Batch<State> {
        let out = BufWriter::with_capacity(1 << 16, Stdout::plain());
        Batch {
            threads: self.threads,
            unit,
            progress: None,
            has_warned: false,
            states: Vec::new(),
            out,
        }
    }
}

/// Keeps the state of each thread from one round of jobs to the next.
pub struct Batch<State> {
    threads: Option<NonZero<usize>>,
    unit: Option<&'static str>,
    progress: Option<Progress>,
    has_warned: bool,
    states: Vec<State>,
    out: BufWriter<Stdout>,
}

/// What one thread keeps.
pub trait HasRouter: Default + Send {
    fn router(&mut self) -> &mut Router;
}

impl HasRouter for Router {
    fn router(&mut self) -> &mut Router {
        self
    }
}

impl<More: Default + Send> HasRouter for (Router, More) {
    fn router(&mut self) -> &mut Router {
        &mut self.0
    }
}

/// What some jobs print. Warnings come in the jobs' order too, so the first is always the same.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    warning: Option<Error>,
}

struct Progress {
    bar: ProgressBar,
    started: Instant,
    done: u64,
}

impl Progress {
    fn new(jobs: usize, unit: &'static str) -> Self {
        Self { bar: progress_bar(jobs as u64, unit), started: Instant::now(), done: 0 }
    }

    /// Counts some more jobs, and gives the bar if it is to be seen.
    fn advance(&mut self, jobs: usize) -> Option<&ProgressBar> {
        self.done += jobs as u64;
        (!self.bar.is_hidden() && self.started.elapsed() > PATIENCE).then_some(())?;
        self.bar.set_position(self.done);
        Some(&self.bar)
    }
}

impl<State: HasRouter> Batch<State> {
    /// Keeps one progress bar for so many jobs, which come in several rounds.
    pub fn expect(&mut self, jobs: usize) {
        self.progress = self.unit.map(|unit| Progress::new(jobs, unit));
    }

    pub fn threads(&self) -> Option<NonZero<usize>> {
        self.threads
    }

    pub fn is_read(&self) -> bool {
        self.out.get_ref().is_read()
    }

    /// Calls `work` with its thread's state, each job's number, and a buffer for what it prints.
    /// Once nobody reads there is no buffer, and a job need only do what it does besides printing.
    /// All is printed by the time that it returns.
    pub fn print_each(
        &mut self,
        jobs: usize,
        work: impl Fn(&mut State, usize, Option<&mut Vec<u8>>) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        self.print_groups(jobs, 1, |state, group, text| work(state, group.start, text))
    }

    /// The same for work that takes the numbers of `size` jobs at a time.
    pub fn print_groups(
        &mut self,
        jobs: usize,
        size: usize,
        work: impl Fn(&mut State, Range<usize>, Option<&mut Vec<u8>>) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let groups = (0..jobs).step_by(size).map(|first| first..jobs.min(first + size));
        let on_terminal = std::io::stdout().is_terminal();
        let (is_read, out) = (AtomicBool::new(self.is_read()), &mut self.out);
        let mut own =
            self.unit.filter(|_| self.progress.is_none()).map(|it| Progress::new(jobs, it));
        let mut progress = self.progress.as_mut().or(own.as_mut());
        let print = |Printed { text, warning }: &mut Printed, count: usize| {
            let bar = progress.as_mut().and_then(|progress| progress.advance(count * size));
            if let Some(warning) = warning.take().filter(|_| !self.has_warned) {
                let say = || warn(&warning.to_string());
                bar.map_or_else(say, |bar| bar.suspend(say));
                self.has_warned = true;
            }
            let mut show = || out.write_all(text).and_then(|()| out.flush());
            match (on_terminal, bar) {
                (true, Some(bar)) => bar.suspend(show)?,
                (true, None) => show()?,
                (false, _) => out.write_all(text)?,
            }
            text.clear();
            is_read.store(out.get_ref().is_read(), Relaxed);
            Ok(())
        };
        let threads = count_threads(self.threads, groups.len());
        self.states.resize_with(threads.max(self.states.len()), State::default);
        let work = |state: &mut State, group, Printed { text, warning }: &mut Printed| {
            let result = work(state, group, is_read.load(Relaxed).then_some(text));
            *warning = warning.take().or(state.router().take_warning());
            result
        };
        let states = &mut self.states[..threads];
        let result = run_batch(groups, states, &Interrupt::default(), work, print);
        result.and(self.out.flush().map_err(Into::into))
    }
}
