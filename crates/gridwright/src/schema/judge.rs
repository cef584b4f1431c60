//! The judge's answers, and runs of the sharks.

use serde::{Deserialize, Serialize};

use super::{Notation, Point};
use crate::judge::{Input, Problem};
use crate::scent::{Outcome, Simulation, World};
use crate::{Error, Interrupt, Pos, Result};

/// A trace that is held in memory has at most so many cells, over all its ticks.
const MAX_TRACED_CELLS: u64 = 1 << 22;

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

/// How far to run the sharks, and what to tell of it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct SimulateRequest {
    /// The last tick to look at
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().ticks))]
    pub ticks: u64,

    /// First print every tick: the sharks, and each cell's scent as owner:left
    #[cfg_attr(feature = "clap", arg(long))]
    pub trace: bool,
}

impl Default for SimulateRequest {
    fn default() -> Self {
        Self { ticks: 10_000_000, trace: false }
    }
}

impl SimulateRequest {
    /// The outcome, and its result with the whole of any trace.
    pub fn answer(
        &self,
        start: &World,
        interrupt: &Interrupt,
    ) -> Result<(Outcome, SimulateResult)> {
        let simulation = Simulation::new().max_ticks(self.ticks).interrupt(interrupt.clone());
        let outcome = simulation.run(start)?;
        let trace = self.trace.then(|| trace(start.clone(), outcome.last_tick())).transpose()?;
        Ok((outcome, SimulateResult { trace, ..outcome.into() }))
    }
}

fn trace(mut world: World, last: u64) -> Result<Vec<TickResult>> {
    let most = MAX_TRACED_CELLS / (u64::from(world.width()) * u64::from(world.height()));
    if last > most {
        let cause = format!("a trace of this board has at most {most} ticks, not {last}; lower ");
        return Err(Error::too_large(cause).option("ticks"));
    }
    let mut ticks = vec![TickResult::new(&world, &Notation::ColumnRow)];
    while world.tick() < last {
        world.step();
        ticks.push(TickResult::new(&world, &Notation::ColumnRow));
    }
    Ok(ticks)
}

/// How a run of the sharks turns out.
#[derive(Clone, Debug, Serialize)]
pub struct SimulateResult {
    outcome: &'static str,
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<TickResult>>,
}

impl From<Outcome> for SimulateResult {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome: outcome.name(),
            tick: outcome.tick(),
            period: outcome.period(),
            trace: None,
        }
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
