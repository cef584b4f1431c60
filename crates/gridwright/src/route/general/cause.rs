//! Why a question needed the general search, and what would avoid it.
//!
//! The fast methods only decline, so the cause is read from the rules and the map.

use super::General;
use crate::Error;
use crate::route::Motion;

const NEEDS: &str = " needs the general search, which can be hundreds of times slower; ";

impl General {
    /// Keeps the first cause until it is taken.
    pub(in crate::route) fn note_cause(&mut self, motion: &Motion<'_>) {
        self.cause.get_or_insert_with(|| cause(motion));
    }

    /// The same where the cause is known to be these two options.
    pub(in crate::route) fn note_together(&mut self, first: &str, second: &str) {
        self.cause.get_or_insert_with(|| both(first, second));
    }
}

fn both(first: &str, second: &str) -> Error {
    Error::of_option(first, "with ").option(second).then(NEEDS).then("leaving one out avoids it")
}

#[cold]
fn cause(motion: &Motion<'_>) -> Error {
    let rules = motion.rules;
    let run_limit = rules.jumps(0).breaks(0).budget();
    match (rules.budget(), run_limit) {
        (Some(budget), _) if rules.diagonal => both(budget, "diagonal"),
        (_, Some(limit)) if rules.breaks > 0 => both(limit, "breaks"),
        _ if rules.fewest_turns && rules.diagonal => both("fewest_turns", "diagonal"),
        _ if rules.fewest_turns => {
            let error = Error::of_option("fewest_turns", "here").then(NEEDS);
            error.then("a small cost for each ").option("turn").then(" in its place avoids it")
        }
        (Some(budget), _) => {
            Error::invalid("so large a ").option(budget).then(NEEDS).then("a smaller one avoids it")
        }
        _ => Error::invalid("so wide a range of costs")
            .then(NEEDS)
            .then("rounding the weights and prices, or bringing them closer together, avoids it"),
    }
}
