//! A built solution, and the verdict on one run of it.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::entry::{Entry, Kind, LARGEST_SOURCE, read_file};
use crate::languages::{
    Built, Fault, INPUT_FILE, RESULT_MARK, Refusal, Workshop, missing_module, readings,
};
use crate::process::{self, Ending, Launch, Limits, MEGABYTE, OUTPUT_LIMIT, Process, Run};
use crate::suite::Test;

/// How the runtimes say that they were refused memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["java.lang.OutOfMemoryError", "heap out of memory", "\nMemoryError", "std::bad_alloc"];

/// Quick tries are cut off after this long at first, so that only one run waits out a whole limit.
const SHORTEST_PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// A judge's code for it, and what that means.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Pass => ("PASS", "no failure"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::TimeLimit => ("TLE", "too slow"),
            Self::MemoryLimit => ("MLE", "too much memory"),
            Self::OutputLimit => ("OLE", "too much output"),
            Self::CompileError => ("CE", "does not compile"),
        }
    }

    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// Which of the two limits a runaway search meets first is chance.
    pub(crate) fn is_exhaustion(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    pub(crate) fn is_like(self, other: Self) -> bool {
        self == other || self.is_exhaustion() && other.is_exhaustion()
    }
}

impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// What a solution did on one input.
pub struct Attempt {
    pub verdict: Verdict,
    /// What it printed, or what its function returned.
    pub got: String,
    /// How it ended, with its error output.
    pub detail: Option<String>,
    /// What a sanitizer found.
    pub fault: Option<Fault>,
    pub time: Duration,
}

pub struct Solution {
    // Declared before the folder, so that the process ends before the folder goes.
    resident: Option<Process>,
    workshop: Workshop,
    built: Built,
    pub limits: Limits,
    /// How far over the time limit a run may go and still pass.
    pub grace: Duration,
    /// How long a quick try may take. It grows with the runs that end by themselves.
    patience: Duration,
}

impl Solution {
    /// Fails with a [`Refusal`] if it does not compile. `trial` is any quick test.
    pub fn build(
        entry: &Entry,
        wants_function: bool,
        limits: Limits,
        grace: Duration,
        trial: &Test,
    ) -> anyhow::Result<Self> {
        let file_name = entry.file().and_then(|path| path.file_name()).unwrap_or_default();
        let workshop =
            || Workshop::new(file_name.to_string_lossy().into(), wants_function, limits.memory);
        let ready = |built, workshop| Self {
            resident: None,
            workshop,
            built,
            limits,
            grace,
            patience: SHORTEST_PATIENCE,
        };
        match &entry.kind {
            Kind::Source(path, language) => {
                Self::as_written_or_pasted(&read_file(path, LARGEST_SOURCE)?, trial, |text| {
                    let mut workshop = workshop()?;
                    Ok(ready(language.build(&mut workshop, text)?, workshop))
                })
            }
            // The file's name is an argument of the shell, and never part of its script.
            Kind::Command(command, file) => {
                let quoted = ["'{}'", "\"{}\"", "{}"].iter().filter(|_| file.is_some());
                let script =
                    quoted.fold(command.clone(), |script, it| script.replace(it, "\"$1\""));
                let shell = Launch::new("/bin/sh").args(["-c", &script, "sh"]).args(file);
                let workshop = workshop()?;
                Ok(ready(Built::new(shell.env("TMPDIR", workshop.scratch.path()), false), workshop))
            }
        }
    }

    /// A source is taken for pasted only if it fails as it is written, so no right one is changed.
    ///
    /// Compiling is not enough: JavaScript accepts no-break spaces, and even a code fence.
    fn as_written_or_pasted(
        bytes: &[u8],
        trial: &Test,
        build: impl Fn(&str) -> anyhow::Result<Self>,
    ) -> anyhow::Result<Self> {
        let (written, pasted) = readings(bytes);
        let Some(pasted) = pasted else { return build(&written) };
        let mut pasted = match build(&written) {
            Ok(mut written) => {
                let reply = |it: &mut Self| it.try_cleanly(trial).map(|it| (it.verdict, it.got));
                let as_written = reply(&mut written)?;
                let pasted = (as_written.0 != Verdict::Pass).then(|| build(&pasted));
                let Some(Ok(mut pasted)) = pasted else { return Ok(written) };
                if reply(&mut pasted)? == as_written {
                    return Ok(written);
                }
                pasted
            }
            Err(error) => {
                let as_written: Refusal = error.downcast()?;
                build(&pasted).map_err(|mut error| {
                    if let Some(Refusal(message)) = error.downcast_mut() {
                        *message = format!(
                            "Read as pasted text:\n{message}\nAs it is written:\n{as_written}"
                        );
                    }
                    error
                })?
            }
        };
        let note = "It fails as it is written, so it was read as pasted from a web page, with \
            plain spaces and line ends and no code fence. A judge may refuse it.";
        pasted.built.notes.push(note.into());
        Ok(pasted)
    }

    pub fn notes(&self) -> &[String] {
        &self.built.notes
    }

    /// The fastest way to try a case. A failure counts only once a clean run repeats it.
    pub fn try_quickly(&mut self, test: &Test) -> anyhow::Result<Attempt> {
        let time = self.patience.min(self.limits.time);
        let Some(launch) = &self.built.resident else { return self.try_alone(test, time) };
        self.workshop.scratch.write(INPUT_FILE, &test.input)?;
        let mut resident = match self.resident.take() {
            Some(resident) => resident,
            None => Process::start(launch, Stdio::piped()).context("cannot be started")?,
        };
        let run = resident.ask(self.allowing(time))?;
        self.resident = (run.ending == Ending::Replied).then_some(resident);
        Ok(self.judge(&run, test))
    }

    /// Tries a case in a process of its own with all its time, as a judge would.
    pub fn try_cleanly(&mut self, test: &Test) -> anyhow::Result<Attempt> {
        self.try_alone(test, self.limits.time + self.grace)
    }

    fn try_alone(&mut self, test: &Test, time: Duration) -> anyhow::Result<Attempt> {
        self.resident = None;
        let input = self.workshop.scratch.write(INPUT_FILE, &test.input)?;
        let run = process::run(&self.built.launch, Some(&input), self.allowing(time));
        let run = run.context("cannot be run")?;
        if let Some(module) = missing_module(&run.stderr).filter(|_| run.stdout.is_empty()) {
            bail!("it needs the Python module {module}; install that, or use --run");
        }
        // These are the shell's codes for a command that it cannot find or start.
        if self.workshop.copy_name.is_none() && matches!(run.ending, Ending::Exited(126 | 127)) {
            bail!("the command cannot be started: {}", run.stderr.trim());
        }
        let mut attempt = self.judge(&run, test);
        if !matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_)) {
            return Ok(attempt);
        }
        self.patience = self.patience.max(run.time * 3);
        if let Some(sanitized) = &self.built.sanitized {
            // Only a finding counts here: sanitizers take more time and memory than a judge gives.
            let roomy = Limits { memory: self.limits.memory * 2 + 256 * MEGABYTE, ..self.limits };
            let stderr = process::run(&sanitized.launch, Some(&input), roomy)?.stderr;
            attempt.fault = sanitized.fault(&stderr);
            if let Some(Fault { line, .. }) = &attempt.fault {
                attempt.verdict = Verdict::RuntimeError;
                let place = line
                    .as_ref()
                    .map(|(line, text)| format!("{}:{line}: {text}", self.workshop.file_name));
                attempt.detail = place.or(attempt.detail.take());
            }
        }
        Ok(attempt)
    }

    /// From now on every case gets a process of its own. Says whether that is a change.
    pub fn stop_sharing_a_process(&mut self) -> bool {
        self.built.resident.take().is_some()
    }

    fn allowing(&self, time: Duration) -> Limits {
        Limits { time, memory: self.limits.memory + self.built.runtime_memory }
    }

    fn judge(&self, run: &Run, test: &Test) -> Attempt {
        let got = match run.stdout.rsplit_once(RESULT_MARK) {
            _ if !self.built.has_driver => run.stdout.trim_end(),
            Some((_, returned)) => returned.lines().next().unwrap_or_default(),
            None => "",
        };
        let is_right = got.split_whitespace().eq(test.expected.split_whitespace());
        let (time, memory) = (self.limits.time.as_secs_f64(), self.limits.memory / MEGABYTE);
        let slow = |how| (Verdict::TimeLimit, Some(how));
        let too_large =
            (Verdict::MemoryLimit, Some(format!("It needed more than {memory} MB of memory.")));
        let crashed = |how: String| {
            let stderr = self.workshop.in_users_terms(&run.stderr);
            (Verdict::RuntimeError, Some(format!("{how}\n{stderr}").trim_end().to_owned()))
        };
        let (verdict, detail) = match run.ending {
            Ending::Exited(0) | Ending::Replied if is_right => (Verdict::Pass, None),
            Ending::Exited(0) | Ending::Replied => (Verdict::WrongAnswer, None),
            Ending::OutOfTime => slow(format!("It used more than {time} s of processor time.")),
            Ending::Asleep => slow(format!("It waited, doing nothing, for more than {time} s.")),
            Ending::Stopped => slow(format!("A signal stopped it for more than {time} s.")),
            Ending::Flooded => (
                Verdict::OutputLimit,
                Some(format!("It printed more than {} MB.", OUTPUT_LIMIT / MEGABYTE)),
            ),
            Ending::OutOfMemory => too_large,
            _ if OUT_OF_MEMORY.iter().any(|sign| run.stderr.contains(sign)) => too_large,
            Ending::Exited(code) => crashed(format!("It ended with exit code {code}.")),
            Ending::Signalled(signal) => crashed(format!("It was ended by {signal}.")),
        };
        Attempt { verdict, got: got.into(), detail, fault: None, time: run.time }
    }
}
