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
    /// Calls `work` with its thread's state, each job's number, and a buffer for what it prints.
    /// Once nobody reads there is no buffer, and a job need only do what it does besides printing.
    pub fn print_each<State: Default + Send>(
        &self,
        jobs: usize,
        unit: &'static str,
        work: impl Fn(&mut State, usize, Option<&mut Vec<u8>>) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Stdout::plain());
        let (on_terminal, is_read) = (std::io::stdout().is_terminal(), AtomicBool::new(true));
        let (bar, started, mut done) = (progress_bar(jobs as u64, unit), Instant::now(), 0);
        let print = |text: &mut Vec<u8>, count: usize| {
            let shows_bar = !bar.is_hidden() && started.elapsed() > PATIENCE;
            let mut show = || out.write_all(text).and_then(|()| out.flush());
            match (on_terminal, shows_bar) {
                (true, true) => bar.suspend(show)?,
                (true, false) => show()?,
                (false, _) => out.write_all(text)?,
            }
            text.clear();
            done += count as u64;
            if shows_bar {
                bar.set_position(done);
            }
            is_read.store(out.get_ref().is_read(), Relaxed);
            Ok(())
        };
        let mut states = Vec::new();
        states.resize_with(count_threads(self.threads, jobs), State::default);
        let work = |state: &mut State, job, text: &mut Vec<u8>| {
            work(state, job, is_read.load(Relaxed).then_some(text))
        };
        let result = run_batch(0..jobs, &mut states, &Interrupt::default(), work, print);
        result.and(out.flush().map_err(Into::into))
    }
}
