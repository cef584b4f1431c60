//! Batches that print as they go, with a progress bar.

use std::io::{BufWriter, IsTerminal, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridwright::Interrupt;
use gridwright::schema::{count_threads, run_batch};

use crate::io::{Stdout, progress_bar};

/// A batch that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// Work through a batch on at most N threads (all cores by default)
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
}

fn threads(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().map_err(|_| "write 1 or more, or leave the flag out to use all cores")
}

impl ThreadsArg {
    /// A long batch shows a progress bar that counts in `unit`, if it is given one.
    pub fn batch<State>(&self, unit: Option<&'static str>) -> Batch<State> {
        let out = BufWriter::with_capacity(1 << 16, Stdout::plain());
        Batch { threads: self.threads, unit, states: Vec::new(), out }
    }
}

/// Keeps the state of each thread from one round of jobs to the next.
pub struct Batch<State> {
    threads: Option<NonZero<usize>>,
    unit: Option<&'static str>,
    states: Vec<State>,
    out: BufWriter<Stdout>,
}

impl<State: Default + Send> Batch<State> {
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
        let on_terminal = std::io::stdout().is_terminal();
        let (is_read, out) = (AtomicBool::new(self.is_read()), &mut self.out);
        let bar = self.unit.map(|unit| progress_bar(jobs as u64, unit));
        let (started, mut done) = (Instant::now(), 0);
        let print = |text: &mut Vec<u8>, count: usize| {
            let bar = bar.as_ref().filter(|bar| !bar.is_hidden() && started.elapsed() > PATIENCE);
            let mut show = || out.write_all(text).and_then(|()| out.flush());
            match (on_terminal, bar) {
                (true, Some(bar)) => bar.suspend(show)?,
                (true, None) => show()?,
                (false, _) => out.write_all(text)?,
            }
            text.clear();
            done += count as u64;
            bar.inspect(|bar| bar.set_position(done));
            is_read.store(out.get_ref().is_read(), Relaxed);
            Ok(())
        };
        let threads = count_threads(self.threads, jobs);
        self.states.resize_with(threads.max(self.states.len()), State::default);
        let work = |state: &mut State, job, text: &mut Vec<u8>| {
            work(state, job, is_read.load(Relaxed).then_some(text))
        };
        let states = &mut self.states[..threads];
        let result = run_batch(0..jobs, states, &Interrupt::default(), work, print);
        result.and(self.out.flush().map_err(Into::into))
    }
}
