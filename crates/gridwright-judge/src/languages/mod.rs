//! From a source file, as it was submitted, to something that can be run.
//!
//! All work is done on a copy in a scratch folder. The copy keeps its line numbers, so messages
//! point at the right place in the user's file.

mod c_family;
mod java;
mod javascript;
mod python;
mod rust;
mod sanitizer;
mod source;

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};

use super::process::{self, Ending, Launch, Limits, MEGABYTE, Scratch};
pub use python::missing_module;
pub use sanitizer::Fault;
use sanitizer::Sanitized;
use source::Source;

/// The file in the scratch folder that holds the current case.
pub const INPUT_FILE: &str = "input.txt";
/// What a driver prints before a function's result, to set it apart from the function's own prints.
pub const RESULT_MARK: &str = "\u{1e}returned:";

/// What the placeholders of macOS and of rustup say when there is no compiler behind them.
const STAND_INS: [&str; 4] = [
    "Unable to locate a Java Runtime",
    "xcode-select: ",
    "xcrun: error",
    "rustup could not choose",
];

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 2048 * MEGABYTE };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
}

impl Language {
    pub const ENDINGS: &str = ".java, .c, .cpp, .py, .js or .rs";

    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// A problem's limits with the extra that judges give to slower languages.
    pub fn allowance(self, limits: Limits) -> Limits {
        let (factor, seconds, megabytes) = match self {
            Self::C | Self::Cpp | Self::Rust => return limits,
            Self::Java => (2, 1, 16),
            Self::JavaScript | Self::Python => (3, 2, 32),
        };
        Limits {
            time: limits.time * factor + Duration::from_secs(seconds),
            memory: limits.memory * 2 + megabytes * MEGABYTE,
        }
    }
}

/// A solution that is ready to run.
pub struct Built {
    pub launch: Launch,
    /// The same program with sanitizers, where the compiler has them.
    pub sanitized: Option<Sanitized>,
    /// A process that runs case after case, each with fresh state, where starting one is slow.
    pub resident: Option<Launch>,
    /// The answer follows [`RESULT_MARK`] instead of being all of the output.
    pub has_driver: bool,
    /// Resident bytes allowed beyond the limit, for a runtime that caps its own heap.
    pub runtime_memory: u64,
    /// What messages call the copy of the source.
    pub copy_name: String,
    /// What was forgiven that a judge may not forgive.
    pub notes: Vec<String>,
}

impl Built {
    pub fn new(launch: Launch, copy_name: &str, has_driver: bool) -> Self {
        Self {
            launch,
            sanitized: None,
            resident: None,
            has_driver,
            runtime_memory: 0,
            copy_name: copy_name.into(),
            notes: Vec::new(),
        }
    }
}

/// What a compiler said when it refused a solution.
pub struct Refusal {
    pub message: String,
    pub copy_name: String,
}

type Compiled<T> = Result<T, Refusal>;

/// Where and for what a solution is built.
pub struct Workshop<'a> {
    pub scratch: &'a Scratch,
    /// The problem's solutions are `solution(board)` functions.
    pub wants_function: bool,
    pub memory_limit: u64,
}

impl Workshop<'_> {
    pub fn build(&self, language: Language, bytes: &[u8]) -> anyhow::Result<Compiled<Built>> {
        let mut source = Source::new(language, bytes);
        let file_read = source.redirect_input_files();
        let built = match language {
            Language::C | Language::Cpp => c_family::build(self, source),
            Language::Java => java::build(self, source),
            Language::JavaScript => javascript::build(self, source),
            Language::Python => python::build(self, source),
            Language::Rust => rust::build(self, source),
        }?;
        Ok(built.map(|mut built| {
            built.notes.extend(file_read.map(|name| {
                format!(
                    "It names the file {name}, which was given each case. A judge has no such file."
                )
            }));
            built
        }))
    }

    /// Starts a program so that whatever it leaves behind is in the scratch folder.
    fn launch(&self, program: impl AsRef<std::ffi::OsStr>) -> Launch {
        Launch::new(program).inside(self.scratch.path()).env("TMPDIR", self.scratch.path())
    }

    /// Runs the first of `tools` that is installed, and returns its output.
    fn compile(
        &self,
        tools: &[&str],
        copy_name: &str,
        arguments: impl Fn(Launch) -> Launch,
    ) -> anyhow::Result<Compiled<String>> {
        for tool in tools {
            let run = match process::run(&arguments(self.launch(tool)), None, COMPILER_LIMITS) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                run => run.with_context(|| format!("{tool} cannot be run"))?,
            };
            let message = match run.ending {
                Ending::Exited(0) => return Ok(Ok(run.stdout)),
                // A version manager's stand-in for a tool that is not there.
                Ending::Exited(127) => continue,
                Ending::Exited(_) if STAND_INS.iter().any(|it| run.stderr.contains(it)) => continue,
                Ending::Exited(_) => run.stderr + &run.stdout,
                _ => format!("{tool} did not finish.\n{}", run.stderr),
            };
            return Ok(Err(Refusal { message, copy_name: copy_name.into() }));
        }
        bail!("{} is not installed, or not on PATH; install it, or use --run", tools[0])
    }
}
