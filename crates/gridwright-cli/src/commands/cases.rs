//! `gridwright cases`: a strong set of test files for one problem.

use std::io::Write;
use std::path::PathBuf;

use gridwright::judge::Problem;

use super::solve::problem_parser;
use crate::io::{Stdout, printable};
use crate::outcome::Exit;
use crate::stress::{CaseFolder, test_set};

const EXAMPLES: &str = "\
Examples:
  gridwright cases monkey --out test
  oj test --command 'python3 monkey.py' --directory test";

/// Write a strong test set for a contest problem, as NAME.in and NAME.out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem to write cases for
    #[arg(value_parser = problem_parser(), ignore_case = true)]
    problem: Problem,

    /// The folder to write them in; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The same seed gives the same files
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print one JSON object for each case: `in` and `out`, the paths of its files
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut folder = CaseFolder::create(&args.out)?;
    let tests = test_set(args.problem, args.seed)?;
    let saved = tests.iter().map(|test| folder.save(&test.name, test));
    let saved = saved.collect::<anyhow::Result<Vec<_>>>()?;

    let mut out = Stdout::plain();
    if args.json {
        for [input, output] in saved {
            let (input, output) = (input.to_string_lossy(), output.to_string_lossy());
            writeln!(out, "{}", serde_json::json!({ "in": input, "out": output }))?;
        }
    } else {
        let place = args.out.to_string_lossy();
        writeln!(out, "Wrote {} cases of {} to {}", saved.len(), args.problem, printable(&place))?;
    }
    Ok(Exit::Yes)
}
