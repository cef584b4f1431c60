//! Many jobs on all cores, with their output handed over in order.
//!
//! A thread takes the next chunk of jobs, and at once queues the channel on which their output will
//! come. The caller reads those channels in turn. The queue is bounded, and so is memory.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use crate::search::cores;
use crate::search::parallel::POLL_INTERVAL;
use crate::{Clock, Error, Interrupt};

const CHUNKS_AHEAD_PER_THREAD: usize = 16;
/// Long enough to outweigh waking the caller, and short enough that the threads end together.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const MAX_CHUNK_JOBS: usize = 256;

/// The output of some jobs, how many they are, and the failure that cut them short.
type Chunk<Output, E> = (Output, usize, Result<(), E>);

/// How many threads to use: one for each core, unless `at_most` or the jobs are fewer.
pub fn count_threads(at_most: Option<NonZero<usize>>, jobs: usize) -> usize {
    match at_most.map_or(jobs, |threads| jobs.min(threads.get())) {
        // Counting the cores reads files, which takes longer than a short route.
        0 | 1 => 1,
        wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}

/// Does the jobs on one thread for each of `states`. The threads end with the call, so a process
/// may fork afterwards, and for one state none is started.
///
/// `work` adds to an output. `deliver` gets the outputs in the order of the jobs, each with the
/// number of jobs that it covers, and leaves it empty. The first failure in that order ends the
/// batch. So does `interrupt`, which a long job has to ask too.
pub fn run_batch<Job, State: Send, Output: Default + Send, E: From<Error> + Send>(
    jobs: impl Iterator<Item = Job> + Send,
    states: &mut [State],
    interrupt: &Interrupt,
    work: impl Fn(&mut State, Job, &mut Output) -> Result<(), E> + Sync,
    mut deliver: impl FnMut(&mut Output, usize) -> Result<(), E>,
) -> Result<(), E> {
    let work = |state: &mut State, job, output: &mut Output| {
        interrupt.check()?;
        work(state, job, output)
    };
    let mut jobs = Mutex::new(jobs);
    if states.len() > 1 {
        thread::scope(|scope| {
            let (queue, chunks) = sync_channel(states.len() * CHUNKS_AHEAD_PER_THREAD);
            let (move_on, jobs, work) = (cores::mover(), &jobs, &work);
            for (number, state) in states.iter_mut().enumerate() {
                let queue = queue.clone();
                // If the system has no more threads, those that started do all the work.
                drop(thread::Builder::new().spawn_scoped(scope, move || {
                    move_on(number);
                    work_in_chunks(jobs, &queue, |job, output| work(state, job, output));
                }));
            }
            drop(queue);
            chunks.into_iter().try_for_each(|chunk| {
                let (mut output, count, result) = wait_for(&chunk, interrupt)?;
                deliver(&mut output, count).and(result)
            })
        })?;
    }
    // What no thread has taken.
    let mut output = Output::default();
    jobs.get_mut().expect("a thread's panic has ended the scope").try_for_each(|job| {
        let result = work(&mut states[0], job, &mut output);
        deliver(&mut output, 1).and(result)
    })
}

/// Goes on until the jobs or the reader of `queue` are gone.
fn work_in_chunks<Job, Output: Default, E>(
    jobs: &Mutex<impl Iterator<Item = Job>>,
    queue: &SyncSender<Receiver<Chunk<Output, E>>>,
    mut work: impl FnMut(Job, &mut Output) -> Result<(), E>,
) {
    let (clock, mut size) = (Clock::default(), 1);
    while let Ok(mut rest) = jobs.lock() {
        let (chunk, (done, awaited)) = (Vec::from_iter(rest.by_ref().take(size)), sync_channel(1));
        // The lock keeps the queue in the order of the jobs.
        if chunk.is_empty() || queue.send(awaited).is_err() {
            return;
        }
        drop(rest);
        let (started, count, mut output) = (clock.now(), chunk.len(), Output::default());
        let result = chunk.into_iter().try_for_each(|job| work(job, &mut output));
        let is_short = clock.now() - started < CHUNK_TIME;
        size = if is_short { MAX_CHUNK_JOBS.min(2 * size) } else { size.div_ceil(2) };
        drop(done.send((output, count, result)));
    }
}

fn wait_for<T>(chunk: &Receiver<T>, interrupt: &Interrupt) -> Result<T, Error> {
    loop {
        interrupt.check()?;
        match chunk.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => {}
            // Otherwise its thread has panicked, which the scope passes on.
            received => return received.map_err(|_| Error::interrupted()),
        }
    }
}
