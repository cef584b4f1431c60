//! Starting a program and watching it.
//!
//! Time is the processor time of the program and its descendants, so a busy machine does not make
//! it look slow. One that waits instead of working is caught by the time that it spends asleep.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::OnInterrupt;
use super::family::{self, SAMPLE_EVERY};
use super::system::{self, Pid, Reaped};
use super::{Ending, Launch, Limits, OUTPUT_LIMIT, Run};

/// How much of each end of standard error is kept.
const STDERR_KEPT: usize = 32 << 10;
/// The last byte of a reply to [`Process::ask`].
const END_OF_REPLY: u8 = 0;

pub fn ensure_supported() -> io::Result<()> {
    Ok(())
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Process {
    pid: Pid,
    /// Whoever takes the number out, this thread or the interrupt's, ends the family.
    unreaped: Arc<Mutex<Option<Pid>>>,
    stdin: Option<ChildStdin>,
    /// Standard output and standard error, until they close.
    pipes: [Option<File>; 2],
    received: [Vec<u8>; 2],
    /// Processor time last seen, which earlier replies have used.
    time_seen: Duration,
    /// Time spent asleep since the last reply.
    slept: Duration,
    _end: OnInterrupt,
}

fn lock(unreaped: &Mutex<Option<Pid>>) -> MutexGuard<'_, Option<Pid>> {
    unreaped.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Process {
    pub fn start(launch: &Launch, stdin: Stdio) -> io::Result<Self> {
        let mut command = Command::new(&launch.program);
        command.args(&launch.args).envs(launch.env.iter().cloned());
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        system::isolate(&mut command);
        family::prepare();

        let unreaped = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&unreaped);
        let _end = OnInterrupt::run(move || {
            let mut unreaped = lock(&shared);
            drop(unreaped.take().map(family::end));
            // Stays locked until we exit, so that nothing is started or reported meanwhile.
            std::mem::forget(unreaped);
        });
        let mut slot = lock(&unreaped);
        let mut child = command.spawn()?;
        let pid = *slot.insert(child.id() as Pid);
        drop(slot);

        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Ok(Self {
            pid,
            unreaped,
            stdin: child.stdin.take(),
            pipes: pipes.map(|pipe| pipe.map(File::from)),
            received: Default::default(),
            time_seen: Duration::ZERO,
            slept: Duration::ZERO,
            _end,
        })
    }

    /// Waits for the program to end, or to break a limit.
    pub fn finish(mut self, limits: Limits) -> io::Result<Run> {
        self.watch(limits, false)
    }

    /// Sends a newline and waits for output that ends in a zero byte. Unless the run ends as
    /// [`Ending::Replied`], the program is gone afterwards.
    pub fn ask(&mut self, limits: Limits) -> io::Result<Run> {
        // If it has died, watching finds out how.
        let _ = self.stdin.as_mut().map(|stdin| stdin.write_all(b"\n"));
        self.watch(Limits { time: limits.time + self.time_seen, ..limits }, true)
    }

    fn watch(&mut self, limits: Limits, expects_reply: bool) -> io::Result<Run> {
        let (ending, total_time) = match self.wait(limits, expects_reply)? {
            Some(Ending::Replied) => {
                self.received[0].pop();
                let usage = family::usage(self.pid);
                // What a case leaves running must not pile up, so it ends the process for good.
                if usage.processes > 1 {
                    self.end()?;
                }
                (if usage.processes > 1 { Ending::Exited(0) } else { Ending::Replied }, usage.time)
            }
            broken_limit => {
                let reaped = self.end()?;
                while !self.flooded() && self.receive(Duration::ZERO) {}
                (broken_limit.unwrap_or_else(|| self.ending(&reaped, limits)), reaped.time)
            }
        };
        let time_before = std::mem::replace(&mut self.time_seen, total_time);
        let time = total_time.saturating_sub(time_before).max(std::mem::take(&mut self.slept));
        let [stdout, stderr] = std::mem::take(&mut self.received)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Run { ending, time, stdout, stderr })
    }

    /// Returns `None` once the program has exited by itself.
    fn wait(&mut self, limits: Limits, expects_reply: bool) -> io::Result<Option<Ending>> {
        let started = Instant::now();
        let (mut sampled, mut time_sampled) = (started, self.time_seen);
        while !system::has_exited(self.pid) {
            if self.pipes.iter().any(Option::is_some) {
                self.receive(SAMPLE_EVERY / 4);
            } else {
                std::thread::sleep(Duration::from_micros(200));
            }
            if self.flooded() {
                return Ok(Some(Ending::Flooded));
            }
            if expects_reply && self.received[0].last() == Some(&END_OF_REPLY) {
                return Ok(Some(Ending::Replied));
            }
            if sampled.elapsed() < SAMPLE_EVERY {
                continue;
            }
            let usage = family::usage(self.pid);
            // Threads that take turns can all be caught asleep, but then their time advances.
            let is_idle = usage.asleep && usage.time == time_sampled;
            // If we were held up ourselves, it may have been waiting for us to empty a pipe.
            self.slept += u32::from(is_idle) * sampled.elapsed().min(SAMPLE_EVERY * 2);
            (sampled, time_sampled) = (Instant::now(), usage.time);
            if usage.memory > limits.memory {
                return Ok(Some(Ending::OutOfMemory));
            } else if usage.time > limits.time {
                return Ok(Some(Ending::OutOfTime));
            } else if self.slept > limits.time - self.time_seen {
                return Ok(Some(Ending::Asleep));
            } else if started.elapsed() > limits.time * 30 + Duration::from_secs(120) {
                return Err(io::Error::other(
                    "it was given almost no processor time; try again when the machine is less busy",
                ));
            }
        }
        Ok(None)
    }

    /// Reads what has arrived, and says whether anything had.
    fn receive(&mut self, patience: Duration) -> bool {
        let open = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(File::as_raw_fd));
        let ready = system::readable(open, patience);
        let mut buffer = [0; 1 << 16];
        for stream in (0..2).filter(|&stream| ready[stream]) {
            match self.pipes[stream].as_mut().map(|pipe| pipe.read(&mut buffer)) {
                Some(Ok(count @ 1..)) => self.received[stream].extend(&buffer[..count]),
                Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => self.pipes[stream] = None,
            }
        }
        let stderr = &mut self.received[1];
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.drain(STDERR_KEPT..stderr.len() - STDERR_KEPT);
        }
        ready.contains(&true)
    }

    fn flooded(&self) -> bool {
        self.received[0].len() as u64 > OUTPUT_LIMIT
    }

    fn ending(&self, reaped: &Reaped, limits: Limits) -> Ending {
        if self.flooded() {
            Ending::Flooded
        } else if reaped.memory > limits.memory {
            Ending::OutOfMemory
        } else if reaped.time > limits.time {
            Ending::OutOfTime
        } else if let Some(signal) = reaped.status.signal() {
            Ending::Signalled(system::describe_signal(signal))
        } else {
            Ending::Exited(reaped.status.code().unwrap_or(-1))
        }
    }

    fn end(&mut self) -> io::Result<Reaped> {
        let mut unreaped = lock(&self.unreaped);
        unreaped.take().map_or_else(|| Err(io::Error::other("it has ended already")), family::end)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
