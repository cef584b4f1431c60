//! Why a question needed the general search, and what would avoid it.
//!
//! The fast methods only decline, so the cause is read from the rules and the map.

use super::General;
use crate::Error;
use crate::lean::{IS_LEAN, with_remedy};
use crate::route::Motion;
use crate::search::tiles::layers::Allowance;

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
    if IS_LEAN {
        return with_remedy(Error::invalid("with no kernel for it, this question").then(NEEDS));
    }
    let rules = motion.rules;
    let counts = [
        ("jumps", rules.jumps, Allowance::MAX_LEAPS),
        ("breaks", rules.breaks, Allowance::MAX_LEAPS),
        ("min_run", rules.min_run.unwrap_or(0), Allowance::MAX_RUN),
        ("max_run", motion.binding_max_run().unwrap_or(0), Allowance::MAX_RUN),
    ];
    let too_many = counts.into_iter().find(|&(_, count, most)| count > most);
    match (rules.budget(), rules.breaks(0).budget(), too_many) {
        (Some(budget), ..) if rules.diagonal => both(budget, "diagonal"),
        (_, Some(other), _) if rules.breaks > 0 => both(other, "breaks"),
        _ if rules.fewest_turns && rules.diagonal => both("fewest_turns", "diagonal"),
        _ if rules.fewest_turns => {
            let error = Error::of_option("fewest_turns", "here").then(NEEDS);
            error.then("a small cost for each ").option("turn").then(" in its place avoids it")
        }
        (.., Some((budget, _, most))) => {
            Error::of_option(budget, format!("above {most}")).then(NEEDS).then("less avoids it")
        }
        _ if motion.outgrows_planes() => Error::invalid("so large a map under these rules")
            .then(NEEDS)
            .then("a smaller part of it avoids it"),
        _ => Error::invalid("so wide a range of costs")
            .then(NEEDS)
            .then("rounding the weights and prices, or bringing them closer together, avoids it"),
    }
}
