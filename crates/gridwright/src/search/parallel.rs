//! The threads that share the work of preparing a map.

use std::num::NonZero;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use super::cores;
use crate::{Interrupt, Result};

/// How often a waiting caller asks the interrupt. Python hears Ctrl-C on that thread alone.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How many threads to use: one for each core, unless `at_most` or the jobs are fewer.
pub fn count_threads(at_most: Option<NonZero<usize>>, jobs: usize) -> usize {
    match at_most.map_or(jobs, |threads| jobs.min(threads.get())) {
        // Counting the cores reads files, which takes longer than a short route.
        0 | 1 => 1,
        wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}

/// What is made must be the same for any number of them.
#[derive(Clone, Copy)]
pub(crate) struct Workers<'a> {
    pub(crate) threads: usize,
    pub(crate) interrupt: &'a Interrupt,
}

impl Workers<'_> {
    /// Does the jobs in any order, until one fails. Each thread has one of `states`, so there are no
    /// more threads than those. The first is the caller's, and the others end with the call.
    pub(crate) fn for_each<Job, State: Send>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        states: &mut [State],
        work: impl Fn(&mut State, Job) -> Result<()> + Sync,
    ) -> Result<()> {
        let threads = self.threads.min(states.len()).min(jobs.size_hint().1.unwrap_or(usize::MAX));
        let (jobs, failure) = (Mutex::new(jobs), OnceLock::new());
        let note = |result: Result<()>| drop(result.map_err(|error| failure.set(error)));
        let next_job = || jobs.lock().ok()?.next().filter(|_| failure.get().is_none());
        let do_jobs = &|state: &mut State| {
            while let Some(job) = next_job() {
                note(self.interrupt.check().and_then(|()| work(state, job)));
            }
        };
        let (own, others) = states[..threads.max(1)].split_first_mut().expect("there is a state");
        if others.is_empty() {
            // WebAssembly has neither threads nor a clock to wait by.
            do_jobs(own);
            return failure.get().cloned().map_or(Ok(()), Err);
        }
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            for (number, state) in (1..).zip(others) {
                let running = running.clone();
                cores::spawn(scope, number, move || {
                    do_jobs(state);
                    drop(running);
                });
            }
            drop(running);
            do_jobs(own);
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                note(self.interrupt.check());
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }
}
