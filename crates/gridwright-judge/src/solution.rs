//! A built solution, and the verdict on one run of it.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::entry::{Entry, Kind};
use crate::languages::{Built, Fault, INPUT_FILE, RESULT_MARK, Workshop, missing_module};
use crate::process::{self, Ending, Launch, Limits, MEGABYTE, OUTPUT_LIMIT, Process, Run, Scratch};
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
    pub fn code(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }

    /// Which of the two limits a runaway search meets first is chance.
    pub fn is_exhaustion(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    pub fn is_like(self, other: Self) -> bool {
        self == other || self.is_exhaustion() && other.is_exhaustion()
    }
}

/// What a solution did on one input.
#[derive(Clone)]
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
    scratch: Scratch,
    built: Built,
    file_name: String,
    pub limits: Limits,
    /// How far over the time limit a run may go and still pass.
    pub grace: Duration,
    /// How long a quick try may take. It grows with the runs that end by themselves.
    patience: Duration,
}

impl Solution {
    /// The inner error is the compiler's message.
    pub fn build(
        entry: &Entry,
        wants_function: bool,
        limits: Limits,
        grace: Duration,
    ) -> anyhow::Result<Result<Self, String>> {
        let scratch = Scratch::new()?;
        let file_name = entry.file().and_then(|path| path.file_name());
        let file_name = file_name.unwrap_or_default().to_string_lossy().into_owned();
        let built = match &entry.kind {
            Kind::Source(path, language) => {
                let workshop =
                    Workshop { scratch: &scratch, wants_function, memory_limit: limits.memory };
                workshop.build(*language, &std::fs::read(path).context("cannot be read")?)?
            }
            // The file's name is an argument of the shell, and never part of its script.
            Kind::Command(command, file) => {
                let quoted = ["'{}'", "\"{}\"", "{}"].iter().filter(|_| file.is_some());
                let script =
                    quoted.fold(command.clone(), |script, it| script.replace(it, "\"$1\""));
                let shell = Launch::new("/bin/sh").args(["-c", &script, "sh"]).args(file);
                Ok(Built::new(shell.env("TMPDIR", scratch.path()), "", false))
            }
        };
        Ok(match built {
            Ok(built) => {
                let patience = SHORTEST_PATIENCE;
                Ok(Self { resident: None, scratch, built, file_name, limits, grace, patience })
            }
            Err(refusal) => {
                Err(in_users_terms(&refusal.message, &scratch, &refusal.copy_name, &file_name))
            }
        })
    }

    pub fn notes(&self) -> &[String] {
        &self.built.notes
    }

    /// The fastest way to try a case. A failure counts only once a clean run repeats it.
    pub fn try_quickly(&mut self, test: &Test) -> anyhow::Result<Attempt> {
        let time = self.patience.min(self.limits.time);
        let Some(launch) = &self.built.resident else { return self.try_alone(test, time) };
        self.scratch.write(INPUT_FILE, &test.input)?;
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
        let input = self.scratch.write(INPUT_FILE, &test.input)?;
        let run = process::run(&self.built.launch, Some(&input), self.allowing(time));
        let run = run.context("cannot be run")?;
        if let Some(module) = missing_module(&run.stderr).filter(|_| run.stdout.is_empty()) {
            bail!("it needs the Python module {module}; install that, or use --run");
        }
        // These are the shell's codes for a command that it cannot find or start.
        if self.built.copy_name.is_empty() && matches!(run.ending, Ending::Exited(126 | 127)) {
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
                let place =
                    line.as_ref().map(|(line, text)| format!("{}:{line}: {text}", self.file_name));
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
        let limits = self.limits;
        let got = match run.stdout.rsplit_once(RESULT_MARK) {
            _ if !self.built.has_driver => run.stdout.trim_end(),
            Some((_, returned)) => returned.lines().next().unwrap_or_default(),
            None => "",
        };
        let is_right = got.split_whitespace().eq(test.expected.split_whitespace());
        let seconds = limits.time.as_secs_f64();
        let too_large =
            || format!("It needed more than {} MB of memory.", limits.memory / MEGABYTE);
        let crashed = |how: String| {
            let stderr =
                in_users_terms(&run.stderr, &self.scratch, &self.built.copy_name, &self.file_name);
            (Verdict::RuntimeError, Some(format!("{how}\n{stderr}").trim_end().to_owned()))
        };
        let (verdict, detail) = match run.ending {
            Ending::Exited(0) | Ending::Replied if is_right => (Verdict::Pass, None),
            Ending::Exited(0) | Ending::Replied => (Verdict::WrongAnswer, None),
            Ending::OutOfTime => (
                Verdict::TimeLimit,
                Some(format!("It used more than {seconds} s of processor time.")),
            ),
            Ending::Asleep => (
                Verdict::TimeLimit,
                Some(format!("It waited, doing nothing, for more than {seconds} s.")),
            ),
            Ending::Stopped => (
                Verdict::TimeLimit,
                Some(format!("A signal stopped it, and it waited for more than {seconds} s.")),
            ),
            Ending::Flooded => (
                Verdict::OutputLimit,
                Some(format!("It printed more than {} MB.", OUTPUT_LIMIT / MEGABYTE)),
            ),
            Ending::OutOfMemory => (Verdict::MemoryLimit, Some(too_large())),
            _ if OUT_OF_MEMORY.iter().any(|sign| run.stderr.contains(sign)) => {
                (Verdict::MemoryLimit, Some(too_large()))
            }
            Ending::Exited(code) => crashed(format!("It ended with exit code {code}.")),
            Ending::Signalled(signal) => crashed(format!("It was ended by {signal}.")),
        };
        Attempt { verdict, got: got.into(), detail, fault: None, time: run.time }
    }
}

/// A message with the user's own file in place of the copy, and without the driver's stack frames.
fn in_users_terms(message: &str, scratch: &Scratch, copy_name: &str, file_name: &str) -> String {
    let mut message = message.replace(&format!("{}/", scratch.path().display()), "");
    if !copy_name.is_empty() {
        message =
            message.replace(&format!("./{copy_name}"), copy_name).replace(copy_name, file_name);
    }
    let frames = [
        "at gridwright.",
        "reflect.",
        "node:internal",
        "driver.cjs",
        "node:events",
        "driver.py\", line",
        "prepare.py\", line",
    ];
    let (mut kept, mut in_python_frame) = (Vec::new(), false);
    for line in message.lines() {
        // Python follows a frame with its source, indented further.
        in_python_frame &= line.starts_with("    ");
        if line.starts_with([' ', '\t']) && frames.iter().any(|frame| line.contains(frame)) {
            in_python_frame = line.starts_with("  File");
        } else if !in_python_frame {
            kept.push(line);
        }
    }
    kept.join("\n")
}
