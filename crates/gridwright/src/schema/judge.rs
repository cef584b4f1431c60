//! The judge's answers, and runs of the sharks.

use serde::{Deserialize, Serialize};

use super::{Notation, Point};
use crate::judge::{Input, Problem};
use crate::scent::{Outcome, World};
use crate::{Pos, Result};

/// How to answer an input of a contest problem.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct SolveRequest {
    /// Refuse an input that breaks a limit or guarantee of the statement
    #[cfg_attr(feature = "clap", arg(long))]
    pub strict: bool,

    /// After the answer, show why it is what it is
    #[cfg_attr(feature = "clap", arg(long))]
    pub explain: bool,
}

impl SolveRequest {
    /// Reads an input of `problem`.
    pub fn read(&self, problem: Problem, bytes: &[u8]) -> Result<Input> {
        if self.strict { problem.read_strict(bytes) } else { problem.read(bytes) }
    }

    /// Answers an input of `problem`.
    pub fn answer(&self, problem: Problem, input: &Input) -> Result<SolveResult> {
        Ok(SolveResult {
            problem: problem.name(),
            output: input.answer()?,
            explanation: self.explain.then(|| input.explain()).transpose()?,
        })
    }
}

/// The answer to an input of a contest problem.
#[derive(Clone, Debug, Serialize)]
pub struct SolveResult {
    problem: &'static str,
    /// The judge's output.
    pub output: String,
    /// If it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

/// How a run of the sharks turns out.
#[derive(Clone, Debug, Serialize)]
pub struct SimulateResult {
    outcome: &'static str,
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
}

impl From<Outcome> for SimulateResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome: outcome.name(), tick: outcome.tick(), period: outcome.period() }
    }
}

/// The whole state of the sharks' world at one tick.
#[derive(Clone, Debug, Serialize)]
pub struct TickResult {
    tick: u64,
    sharks: Vec<SharkResult>,
    scents: Vec<ScentResult>,
}

#[derive(Clone, Debug, Serialize)]
struct SharkResult {
    number: u32,
    at: Point,
    heading: String,
}

#[derive(Clone, Debug, Serialize)]
struct ScentResult {
    at: Point,
    owner: u32,
    left: u32,
}

impl TickResult {
    /// The state of `world`.
    pub fn new(world: &World, notation: &Notation) -> Self {
        let cells =
            (0..world.height()).flat_map(|y| (0..world.width()).map(move |x| Pos::new(x, y)));
        let scents = cells.filter_map(|cell| {
            let scent = world.scent(cell)?;
            Some(ScentResult { at: notation.point(cell), owner: scent.owner(), left: scent.left() })
        });
        Self { scents: scents.collect(), ..Self::without_scents(world, notation) }
    }

    /// For a binding that gives the scents as arrays.
    pub fn without_scents(world: &World, notation: &Notation) -> Self {
        let sharks = world.sharks().into_iter().map(|shark| SharkResult {
            number: shark.number(),
            at: notation.point(shark.pos()),
            heading: shark.heading().to_string(),
        });
        Self { tick: world.tick(), sharks: sharks.collect(), scents: Vec::new() }
    }
}
