//! How a command ends: its exit code, and the message if it failed.

use std::io::Write;
use std::process::ExitCode;

use crate::io::printable;

/// The exit codes, which are the same for every command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    SoftLock = 3,
    Undecided = 4,
}

/// Prints a failure, and turns a command's result into the exit code.
pub fn report(result: anyhow::Result<Exit>) -> ExitCode {
    let exit = result.inspect_err(print_error).unwrap_or(Exit::BadInput);
    ExitCode::from(exit as u8)
}

/// Prints an error and its causes on standard error.
pub fn print_error(error: &anyhow::Error) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "error: {}", printable(&format!("{error:#}")));
}

/// Prints a warning on standard error.
pub fn warn(message: &str) {
    let _ = writeln!(std::io::stderr(), "warning: {}", printable(message));
}
