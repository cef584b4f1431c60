//! Python: one interpreter that forks for every case.

use regex_lite::Regex;

use super::{Built, INPUT_FILE, Source, Workshop};

const COPY: &str = "solution.py";
const PREPARE: &str = include_str!("drivers/prepare.py");
const DRIVER: &str = include_str!("drivers/driver.py");

pub fn build(workshop: &mut Workshop, source: Source) -> anyhow::Result<Built> {
    let has_driver = workshop.wants_function
        && (source.has(r"(?m)^(?:def\s+solution\s*\(\s*[^\s)]|solution\s*=|class\s+Solution\b)")
            || !source.has(r"\b(?:input|stdin|open)\b"));
    let kind = if has_driver { "function" } else { "program" };
    // The copy is UTF-8, whatever the original declared.
    let declaration = Regex::new(r"\A((?:.*\n)?[ \t]*#.*?)coding[:=]")?;
    workshop.write_copy(COPY, &declaration.replace(&source.text, "$1"))?;
    workshop.scratch.write("prepare.py", PREPARE)?;
    workshop.scratch.write("driver.py", DRIVER)?;

    let interpreter = workshop.compile(&["python3", "python", "pypy3"], |launch| {
        launch.env("PYTHONUTF8", "1").args(["-B", "prepare.py", kind])
    })?;
    // A version manager's stand-in is slow to start, so the interpreter is run directly.
    let python = workshop
        .launch(interpreter.lines().last().unwrap_or("python3"))
        .env("PYTHONUTF8", "1")
        .env("PYTHONHASHSEED", "0")
        .args(["-B"]);
    let driver = python.clone().args(["driver.py", kind]);
    let once = if has_driver { driver.clone() } else { python.args([COPY]) };
    Ok(Built { resident: Some(driver.args([INPUT_FILE])), ..Built::new(once, has_driver) })
}

/// The module that a run could not import. That is this machine's lack, and not a wrong answer.
pub fn missing_module(stderr: &str) -> Option<&str> {
    stderr.lines().last()?.strip_prefix("ModuleNotFoundError: No module named ")
}
