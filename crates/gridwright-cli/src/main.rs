//! The `gridwright` command: parse the arguments, run one command, report how it ended.

mod commands;
mod io;
mod outcome;
mod routing;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  gridwright route examples/maps/warehouse.txt --turn 5
  gridwright route --help

Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 a soft lock, 4 undecided within the budget";

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{} ({}-bit vectors)", env!("CARGO_PKG_VERSION"), gridwright::route::vector_bits())
});

/// Exact answers, fast, on grids where position is not the whole state.
#[derive(Parser)]
#[command(name = "gridwright", version = VERSION.as_str(), after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    outcome::report(Cli::parse().command.run())
}
