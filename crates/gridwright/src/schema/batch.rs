//! Many jobs on all cores, with their output handed over in order.
//!
//! Each thread takes the next chunk of jobs and does it. Whoever completes the oldest chunk delivers
//! what is ready while the others work on, so there is no delivering thread to wait for. Threads
//! stay within a window of the oldest chunk, which bounds memory.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::cores;
use crate::{Clock, Error, Interrupt};

const CHUNKS_AHEAD_PER_THREAD: usize = 16;
/// Long enough to outweigh taking a lock, and short enough that the threads end together.
const CHUNK_TIME: Duration = Duration::from_micros(500);
const MAX_CHUNK_JOBS: usize = 64;
/// How often a waiting thread asks the interrupt. Python hears Ctrl-C on the calling thread alone.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs jobs side by side. Its threads end with the call, so a process may fork afterwards.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Asked before each job. A long job has to ask it too.
    pub interrupt: Interrupt,
    /// By which chunks are sized.
    pub clock: Clock,
}

impl Batch {
    /// How many threads to use: one for each core, unless `at_most` or the jobs are fewer.
    pub fn threads(at_most: Option<NonZero<usize>>, jobs: usize) -> usize {
        match at_most.map_or(jobs, |threads| jobs.min(threads.get())) {
            // Counting the cores reads files, which takes longer than a short route.
            0 | 1 => 1,
            wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get)),
        }
    }

    /// Does the jobs on one thread for each of `states`, the calling thread among them.
    ///
    /// `work` adds to an output. `deliver` gets the outputs in the order of the jobs, each with the
    /// number of jobs that it covers, and leaves it empty for reuse. The first failure in that order
    /// ends the batch.
    pub fn run<Job, State: Default + Send, Output: Default + Send, E: From<Error> + Send>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        states: &mut [State],
        work: impl Fn(&mut State, Job, &mut Output) -> Result<(), E> + Sync,
        deliver: impl FnMut(&mut Output, usize) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let line = Line {
            jobs: Mutex::new(jobs),
            queue: Mutex::new(Queue {
                oldest: 0,
                undelivered: VecDeque::new(),
                spare_outputs: Vec::new(),
                deliver: Some(Box::new(deliver)),
                failure: None,
                working: 0,
            }),
            moved_on: Condvar::new(),
            window: states.len() * CHUNKS_AHEAD_PER_THREAD,
            interrupt: &self.interrupt,
        };
        let worker = |home: &mut State| {
            let _presence = Presence::new(&line);
            // On its own thread's stack, a state shares no cache line with the next.
            let (mut state, mut jobs, mut size) = (std::mem::take(home), Vec::new(), 1);
            while let Some((number, mut output)) = line.take(size, &mut jobs) {
                let (started, count) = (self.clock.now(), jobs.len());
                let result = jobs.drain(..).try_for_each(|job| {
                    self.interrupt.check()?;
                    work(&mut state, job, &mut output)
                });
                let is_short = self.clock.now().saturating_sub(started) < CHUNK_TIME;
                size = if is_short { MAX_CHUNK_JOBS.min(2 * size) } else { size.div_ceil(2) };
                line.hand_in(number, Chunk { output, count, result });
            }
            *home = state;
        };
        let (own, others) = states.split_first_mut().expect("a batch has a state for its caller");
        thread::scope(|scope| {
            let home = cores::current();
            for (number, state) in (1..).zip(others) {
                // If the system has no more threads, those that started do all the work.
                drop(thread::Builder::new().spawn_scoped(scope, move || {
                    cores::move_on(home, number);
                    worker(state);
                }));
                thread::yield_now();
            }
            worker(own);
            drop(line.wait_while(|queue| queue.working > 0));
        });
        lock(&line.queue).failure.take().map_or(Ok(()), Err)
    }
}

struct Chunk<Output, E> {
    output: Output,
    count: usize,
    result: Result<(), E>,
}

/// Where the threads take chunks and hand them in.
struct Line<'a, Jobs, Output, E> {
    jobs: Mutex<Jobs>,
    queue: Mutex<Queue<'a, Output, E>>,
    moved_on: Condvar,
    window: usize,
    interrupt: &'a Interrupt,
}

type Deliver<'a, Output, E> = Box<dyn FnMut(&mut Output, usize) -> Result<(), E> + Send + 'a>;

struct Queue<'a, Output, E> {
    /// The number of the first chunk in `undelivered`.
    oldest: usize,
    /// `None` while a chunk is being worked on.
    undelivered: VecDeque<Option<Chunk<Output, E>>>,
    spare_outputs: Vec<Output>,
    /// `None` while a thread is delivering.
    deliver: Option<Deliver<'a, Output, E>>,
    /// The earliest failure, after which nothing is delivered.
    failure: Option<E>,
    /// The number of threads that have begun and not ended.
    working: usize,
}

impl<'a, Jobs: Iterator, Output: Default, E: From<Error>> Line<'a, Jobs, Output, E> {
    /// Moves up to `size` jobs to `jobs`, and gives the number of their chunk and an empty output.
    fn take(&self, size: usize, jobs: &mut Vec<Jobs::Item>) -> Option<(usize, Output)> {
        let mut queue = self
            .wait_while(|queue| queue.failure.is_none() && queue.undelivered.len() >= self.window);
        jobs.extend(lock(&self.jobs).by_ref().take(size));
        if queue.failure.is_some() || jobs.is_empty() {
            return None;
        }
        let number = queue.oldest + queue.undelivered.len();
        queue.undelivered.push_back(None);
        Some((number, queue.spare_outputs.pop().unwrap_or_default()))
    }

    fn hand_in(&self, number: usize, chunk: Chunk<Output, E>) {
        let mut queue = lock(&self.queue);
        let place = number - queue.oldest;
        queue.undelivered[place] = Some(chunk);
        // A thread that is delivering looks for more before it puts `deliver` back.
        let Some(mut deliver) = queue.deliver.take() else { return };
        while queue.failure.is_none()
            && let Some(mut chunk) = queue.undelivered.front_mut().and_then(Option::take)
        {
            drop(queue);
            let failure = deliver(&mut chunk.output, chunk.count).and(chunk.result).err();
            queue = lock(&self.queue);
            queue.failure = queue.failure.take().or(failure);
            queue.undelivered.pop_front();
            queue.oldest += 1;
            queue.spare_outputs.push(chunk.output);
            self.moved_on.notify_all();
        }
        queue.deliver = Some(deliver);
    }

    fn wait_while(
        &self,
        must_wait: impl Fn(&mut Queue<'a, Output, E>) -> bool,
    ) -> MutexGuard<'_, Queue<'a, Output, E>> {
        loop {
            let waited =
                self.moved_on.wait_timeout_while(lock(&self.queue), POLL_INTERVAL, &must_wait);
            let (queue, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            if !wait.timed_out() {
                return queue;
            }
            drop(queue);
            if let Err(error) = self.interrupt.check() {
                lock(&self.queue).failure.get_or_insert(error.into());
            }
        }
    }
}

/// Counts a thread as working, and keeps the others from waiting for ever if it panics.
struct Presence<'l, 'a, Jobs, Output, E: From<Error>>(&'l Line<'a, Jobs, Output, E>);

impl<'l, 'a, Jobs, Output, E: From<Error>> Presence<'l, 'a, Jobs, Output, E> {
    fn new(line: &'l Line<'a, Jobs, Output, E>) -> Self {
        lock(&line.queue).working += 1;
        Self(line)
    }
}

impl<Jobs, Output, E: From<Error>> Drop for Presence<'_, '_, Jobs, Output, E> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.working -= 1;
        if thread::panicking() {
            queue.failure = Some(Error::interrupted().into());
        }
        self.0.moved_on.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
