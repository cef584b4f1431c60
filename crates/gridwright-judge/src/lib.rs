//! The counterexample finder behind `gridwright stress` and `gridwright cases`.
//!
//! **It makes no promise as a Rust API.** It serves that command, and any release may change it.
//!
//! `search` feeds the cases of `suite` to a `solution`, then hands a failure to `shrink` and
//! `diagnose`. All that is particular to a problem is in `problems`, and to a language in
//! `languages`. Right answers always come from the library.

mod diagnose;
mod entry;
#[cfg(test)]
mod hunt;
mod languages;
mod problems;
mod process;
mod rng;
mod saved;
mod search;
mod shrink;
mod solution;
mod suite;

use anyhow::bail;
use gridwright::judge::Problem;

pub use diagnose::Diagnosis;
pub use entry::Entry;
use problems::{Keys, Monkey, Racetrack, Sharks};
pub use process::{Cleanup, MEGABYTE, ensure_supported};
pub use saved::read_saved;
pub use search::{Examination, Settings};
pub use solution::Verdict;
pub use suite::Test;

/// Calls a function that is generic over [`problems::Case`].
macro_rules! for_problem {
    ($problem:expr, $module:ident::$function:ident($($argument:expr),*)) => {
        match $problem {
            Problem::Sharks => $module::$function::<Sharks>($($argument),*),
            Problem::Racetrack => $module::$function::<Racetrack>($($argument),*),
            Problem::Keys => $module::$function::<Keys>($($argument),*),
            Problem::Monkey => $module::$function::<Monkey>($($argument),*),
            other => bail!("there are no cases for {other}"),
        }
    };
}

/// Builds one solution and looks for an input on which it fails. `progress` is told each stage.
pub fn examine(
    problem: Problem,
    entry: &Entry,
    settings: &Settings,
    progress: &dyn Fn(&str),
) -> anyhow::Result<Examination> {
    for_problem!(problem, search::examine(entry, settings, progress))
}

/// Cases that between them fail every modelled mistake.
pub fn test_set(problem: Problem, seed: u64) -> anyhow::Result<Vec<Test>> {
    for_problem!(problem, suite::test_set(seed))
}
