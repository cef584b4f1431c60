//! Where a solution is built: its copy, its compiler, and the way back to the user's own file.

use std::ffi::OsStr;
use std::io::ErrorKind;

use anyhow::{Context, bail};

use crate::process::{self, Ending, Launch, Limits, Scratch};

/// What the placeholders of macOS and of rustup say when there is no compiler behind them.
const STAND_INS: [&str; 4] = [
    "Unable to locate a Java Runtime",
    "xcode-select: ",
    "xcrun: error",
    "rustup could not choose",
];

const DRIVER_FRAMES: [&str; 7] = [
    "at gridwright.",
    "reflect.",
    "node:internal",
    "driver.cjs",
    "node:events",
    "driver.py\", line",
    "prepare.py\", line",
];

/// What a compiler said when it refused a solution.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Workshop {
    pub scratch: Scratch,
    /// What the user calls the source.
    pub file_name: String,
    /// What compilers and runtimes call its copy. A command has none.
    pub copy_name: Option<String>,
    /// The problem's solutions are `solution(board)` functions.
    pub wants_function: bool,
    pub memory_limit: u64,
    compiler_limits: Limits,
}

impl Workshop {
    pub fn new(file_name: String, wants_function: bool, memory_limit: u64) -> anyhow::Result<Self> {
        let (scratch, compiler_limits) = (Scratch::new()?, Limits::new(60, 2048));
        Ok(Self {
            scratch,
            file_name,
            copy_name: None,
            wants_function,
            memory_limit,
            compiler_limits,
        })
    }

    pub(super) fn write_copy(&mut self, name: &str, text: &str) -> anyhow::Result<()> {
        self.copy_name = Some(name.into());
        self.scratch.write(name, text).map(drop)
    }

    /// Starts a program so that whatever it leaves behind is in the scratch folder.
    pub(super) fn launch(&self, program: impl AsRef<OsStr>) -> Launch {
        Launch::new(program).inside(self.scratch.path()).env("TMPDIR", self.scratch.path())
    }

    /// Runs the first of `tools` that is installed, and returns its output or its [`Refusal`].
    pub(super) fn compile(
        &self,
        tools: &[&str],
        arguments: impl Fn(Launch) -> Launch,
    ) -> anyhow::Result<String> {
        for tool in tools {
            let run = match process::run(&arguments(self.launch(tool)), None, self.compiler_limits)
            {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                run => run.with_context(|| format!("{tool} cannot be run"))?,
            };
            let message = match run.ending {
                Ending::Exited(0) => return Ok(run.stdout),
                // A version manager's stand-in for a tool that is not there.
                Ending::Exited(127) => continue,
                Ending::Exited(_) if STAND_INS.iter().any(|it| run.stderr.contains(it)) => continue,
                Ending::Exited(_) => run.stderr + &run.stdout,
                Ending::Stopped => bail!("a signal stopped {tool}, and nothing continued it"),
                _ => format!("{tool} did not finish.\n{}", run.stderr),
            };
            bail!(Refusal(self.in_users_terms(&message)));
        }
        bail!("{} is not installed, or not on PATH; install it, or use --run", tools[0])
    }

    /// A message with the user's own file in place of the copy, and no stack frames of the driver.
    pub fn in_users_terms(&self, message: &str) -> String {
        let mut message = message.replace(&format!("{}/", self.scratch.path().display()), "");
        if let Some(copy_name) = &self.copy_name {
            message = message
                .replace(&format!("./{copy_name}"), copy_name)
                .replace(copy_name, &self.file_name);
        }
        let (mut kept, mut in_python_frame) = (Vec::new(), false);
        for line in message.lines() {
            // Python follows a frame with its source, indented further.
            in_python_frame &= line.starts_with("    ");
            if line.starts_with([' ', '\t'])
                && DRIVER_FRAMES.iter().any(|frame| line.contains(frame))
            {
                in_python_frame = line.starts_with("  File");
            } else if !in_python_frame {
                kept.push(line);
            }
        }
        kept.join("\n")
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_that_is_stopped_is_given_up_and_is_no_verdict() {
        let workshop = Workshop::new("a.c".into(), false, 0).unwrap();
        let workshop = Workshop { compiler_limits: Limits::new(1, 2048), ..workshop };
        let script = "sh -c 'kill -STOP $$'; exit";
        let error = workshop.compile(&["sh"], |sh| sh.args(["-c", script])).unwrap_err();
        assert_eq!(error.to_string(), "a signal stopped sh, and nothing continued it");
        assert!(!error.is::<Refusal>());
    }
}
