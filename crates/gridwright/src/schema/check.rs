//! Whether levels can be finished, and whether a player can get stuck in them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::notation::Points;
use super::values::count;
use super::{Notation, Point, Source};
use crate::formats::{LevelFile, LevelReader, Resolver};
use crate::level::{Check, Report, Thing, Verdict, Walk};
use crate::{Error, Result};

/// How to read levels, and what to ask of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CheckRequest {
    /// What the tiles and entities of a Tiled or LDtk file mean
    #[cfg(feature = "editors")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub rules: Option<Source>,

    /// Check only the level of this name in an LDtk project
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub level: Option<String>,

    /// Start with these keys: letters such as aab, or names such as brass,iron
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEYS"))]
    #[serde(deserialize_with = "one_or_many")]
    pub holding: Vec<String>,

    /// Make the doors of these keys spend them
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEYS|all"))]
    #[serde(deserialize_with = "one_or_many")]
    pub consume: Vec<String>,

    /// Ask for every treasure, and then the exit
    #[cfg_attr(feature = "clap", arg(long))]
    pub collect_all: bool,

    /// Also find a shortest walk that meets the goal
    #[cfg_attr(feature = "clap", arg(long))]
    pub tour: bool,

    /// The time to spend on each level before it is undecided (60 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seconds: Option<f64>,

    /// The megabytes that the search of a level may use before it is undecided (1024 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "MB"))]
    pub memory_limit: Option<f64>,
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "it must be a string or a list of strings")]
    enum Names {
        One(String),
        Many(Option<Vec<String>>),
    }
    Ok(match Names::deserialize(from)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names.unwrap_or_default(),
    })
}

impl CheckRequest {
    /// A reader of levels, which has read the rules.
    pub fn reader(&self, files: &Resolver) -> Result<LevelReader> {
        let reader = LevelReader::new().resolver(files.clone());
        #[cfg(feature = "editors")]
        let reader = reader.rules(self.rules.as_ref().map(|rules| rules.rules(files)).transpose()?);
        Ok(self.level.as_deref().into_iter().fold(reader, LevelReader::level))
    }

    /// The check to run on each level. A binding adds its clock and its interrupt.
    pub fn check(&self) -> Result<Check> {
        let seconds = self.seconds.unwrap_or(60.0);
        if seconds.is_nan() || seconds < 0.0 {
            let fault = format!("is {seconds}; write a number of seconds, such as 60 or 0.5");
            return Err(Error::of_option("seconds", fault));
        }
        let megabytes = count("memory_limit", self.memory_limit.unwrap_or(1024.0))? as usize;
        let check = Check::new()
            .collect_all(self.collect_all)
            .tour(self.tour)
            .time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            .memory_limit(megabytes.saturating_mul(1 << 20));
        let check = self.holding.iter().fold(check, |check, keys| check.holding(keys));
        Ok(self.consume.iter().fold(check, |check, keys| match keys.trim() {
            "all" => check.consume_all(),
            keys => check.consume(keys),
        }))
    }

    /// The report on the level that is called `level`. `with_kinds` adds each thing's `kind`.
    pub fn result<'a>(
        &self,
        level: Option<&'a str>,
        report: &'a Report,
        notation: &'a Notation,
        with_kinds: bool,
    ) -> CheckResult<'a> {
        let thing = |thing: &'a Thing| ThingResult {
            what: thing.what(),
            at: notation.point(thing.at()),
            kind: with_kinds.then(|| thing.kind().name()),
        };
        let things = |things: &'a [Thing]| things.iter().map(thing).collect();
        let path =
            |walk: &Walk| walk.path().iter().map(|cell| Some(notation.point((*cell)?))).collect();
        let blocked = report.blocked().iter().map(|blocked| BlockedResult {
            door: thing(blocked.door()),
            keys: Points { cells: blocked.keys(), notation },
        });
        let (treasures, witness) = (report.treasures(), report.witness());
        let tour = |tour: &Walk| Tour { steps: tour.steps(), path: path(tour) };
        CheckResult {
            level,
            verdict: report.verdict().to_string(),
            reason: report.summary(),
            treasures: TreasureCount {
                reachable: treasures.reachable(),
                total: treasures.total(),
                is_exact: (!treasures.is_exact()).then_some(false),
            },
            spheres: report.spheres().iter().map(|sphere| things(sphere)).collect(),
            out_of_reach: things(report.out_of_reach()),
            witness: witness.map(|witness| things(witness.choices())),
            witness_path: witness.map(|witness| path(witness.walk())),
            witness_is_shortest: witness.is_some_and(|it| !it.is_shortest()).then_some(false),
            blocked: (report.verdict() == Verdict::Unfinishable).then(|| blocked.collect()),
            tour: self.tour.then(|| report.tour().map(tour)),
        }
    }
}

impl Source {
    /// The levels that it holds.
    pub fn levels(&self, reader: &LevelReader) -> Result<LevelFile> {
        match self {
            Self::File(path) => reader.load(path),
            Self::Content { bytes, .. } => reader.read(bytes).map_err(|error| self.blame(error)),
        }
    }
}

/// The report on one level.
#[derive(Clone, Debug, Serialize)]
pub struct CheckResult<'a> {
    level: Option<&'a str>,
    verdict: String,
    reason: String,
    treasures: TreasureCount,
    spheres: Vec<Vec<ThingResult<'a>>>,
    out_of_reach: Vec<ThingResult<'a>>,
    witness: Option<Vec<ThingResult<'a>>>,
    witness_path: Option<Vec<Option<Point>>>,
    /// Present only to say that it was not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    witness_is_shortest: Option<bool>,
    /// The doors in the way of an unfinishable level.
    pub blocked: Option<Vec<BlockedResult<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<Option<Tour>>,
}

#[derive(Clone, Debug, Serialize)]
struct TreasureCount {
    reachable: usize,
    total: usize,
    /// Present only to say that it is not.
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
struct Tour {
    steps: usize,
    path: Vec<Option<Point>>,
}
