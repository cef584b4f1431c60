//! The report on a level, as data.

use serde::Serialize;

use super::CheckRequest;
use crate::level::{Report, Thing, Verdict, Walk, Witness};
use crate::schema::notation::Points;
use crate::schema::{Notation, Point};

/// All the warnings about a level: those about its file, and then its own.
pub fn warnings_of(report: &Report, of_file: &[String]) -> Vec<String> {
    of_file.iter().cloned().chain(report.warnings()).collect()
}

/// Those of a level's warnings that tell of a key which was given, but which it does not have.
pub fn warnings_of_keys(report: &Report) -> Vec<String> {
    report.warnings_of_keys().collect()
}

impl CheckRequest {
    /// The report on the level that is called `level`. `with_kinds` gives every thing its `kind`.
    pub fn result<'a>(
        &self,
        level: Option<&'a str>,
        report: &'a Report,
        file_warnings: &[String],
        notation: &'a Notation,
        with_kinds: bool,
    ) -> CheckResult<'a> {
        let thing = |thing| ThingResult::new(thing, notation, with_kinds);
        let things = |things: &'a [Thing]| things.iter().map(thing).collect();
        let path =
            |walk: &Walk| walk.path().iter().map(|cell| Some(notation.point((*cell)?))).collect();
        let walk = |walk: &Walk, is_shortest| WalkResult {
            steps: walk.steps(),
            path: path(walk),
            is_shortest,
        };
        let blocked = report.blocked().iter().map(|blocked| BlockedResult {
            door: thing(blocked.door()),
            keys: Points { cells: blocked.keys(), notation },
        });
        let (treasures, witness) = (report.treasures(), report.witness());
        let tour = || Some(walk(report.tour()?, only_if_false(report.tour_is_shortest())));
        CheckResult {
            level,
            verdict: report.answer(),
            reason: report.summary(),
            goal: report.goal().to_string(),
            assumed: report.assumptions(),
            warnings: warnings_of(report, file_warnings),
            treasures: TreasureCount {
                reachable: treasures.reachable(),
                total: treasures.total(),
                is_exact: only_if_false(treasures.is_exact()),
            },
            spheres: report.spheres().iter().map(|sphere| things(sphere)).collect(),
            out_of_reach: things(report.out_of_reach()),
            witness: witness.map(|witness| choices(witness, notation, with_kinds)),
            witness_path: witness.map(|witness| path(witness.walk())),
            witness_is_shortest: witness.and_then(|it| only_if_false(it.is_shortest())),
            blocked: (report.verdict() == Verdict::Unfinishable).then(|| blocked.collect()),
            obstacle: report.obstacle().map(|it| ThingResult::new(it, notation, true)),
            solution: self.finishable.then(|| Some(walk(report.solution()?, None))),
            tour: self.tour.then(tour),
        }
    }
}

/// For a field that is present only to say that something was not proved.
fn only_if_false(is_proved: bool) -> Option<bool> {
    (!is_proved).then_some(false)
}

fn choices<'a>(witness: &'a Witness, notation: &Notation, with_kinds: bool) -> Vec<Choice<'a>> {
    let choice = |(index, thing)| {
        let made = witness.move_of_choice(index);
        Choice {
            thing: ThingResult::new(thing, notation, with_kinds || made.is_some()),
            direction: made.map(|(_, heading)| heading.to_string()),
            step: made.map(|(step, _)| step),
        }
    };
    witness.choices().iter().enumerate().map(choice).collect()
}

/// The report on one level.
#[derive(Clone, Debug, Serialize)]
pub struct CheckResult<'a> {
    level: Option<&'a str>,
    verdict: &'static str,
    reason: String,
    goal: String,
    assumed: String,
    warnings: Vec<String>,
    treasures: TreasureCount,
    spheres: Vec<Vec<ThingResult<'a>>>,
    out_of_reach: Vec<ThingResult<'a>>,
    witness: Option<Vec<Choice<'a>>>,
    witness_path: Option<Vec<Option<Point>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness_is_shortest: Option<bool>,
    /// The doors in the way of an unfinishable level.
    pub blocked: Option<Vec<BlockedResult<'a>>>,
    obstacle: Option<ThingResult<'a>>,
    /// A walk is left out unless it was asked for, and is null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Option<WalkResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<Option<WalkResult>>,
}

#[derive(Clone, Debug, Serialize)]
struct TreasureCount {
    reachable: usize,
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_exact: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ThingResult<'a> {
    what: &'a str,
    at: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
}

impl<'a> ThingResult<'a> {
    fn new(thing: &'a Thing, notation: &Notation, with_kind: bool) -> Self {
        let kind = with_kind.then(|| thing.kind().name());
        Self { what: thing.what(), at: notation.point(thing.at()), kind }
    }
}

/// In a level with mechanics, a thing alone does not say what is done with it.
#[derive(Clone, Debug, Serialize)]
struct Choice<'a> {
    #[serde(flatten)]
    thing: ThingResult<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<String>,
    /// Its place in the witness's path.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
}

/// A door that stays shut.
#[derive(Clone, Debug, Serialize)]
pub struct BlockedResult<'a> {
    /// The door.
    #[serde(flatten)]
    pub door: ThingResult<'a>,
    /// Doors with the same keys share one slice of them.
    pub keys: Points<'a>,
}

#[derive(Clone, Debug, Serialize)]
struct WalkResult {
    steps: usize,
    path: Vec<Option<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_shortest: Option<bool>,
}
