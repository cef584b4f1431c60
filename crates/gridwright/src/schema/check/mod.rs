//! Whether levels can be finished, and whether a player can get stuck in them.

mod files;
mod memory;
mod plan;
mod play;
mod result;

use std::num::NonZero;

use serde::Deserialize;

use super::values::{count, duration, one_or_many};
use super::{Source, count_threads};
use crate::formats::{LevelFile, LevelReader, Resolver};
use crate::level::{Check, Level};
use crate::wording::some_of;
use crate::{Error, Result};
pub use plan::LevelPlan;
#[cfg(feature = "render")]
pub use play::LevelPlay;
pub use result::{BlockedResult, CheckResult, warnings_of, warnings_of_keys};

const SOKOBAN: &str = "sokoban";
const DEFAULT_MEGABYTES: f64 = 1024.0;

/// How to read levels, and what to ask of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CheckRequest {
    /// What the tiles and entities of a Tiled or LDtk file mean, or the characters of a text level
    #[cfg(feature = "editors")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub rules: Option<Source>,

    /// Read every file as a pack of Sokoban levels, whatever its name
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", value_parser = [SOKOBAN], ignore_case = true))]
    pub format: Option<String>,

    /// Check only the level of this name or number in a file that holds several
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

    /// Ask only whether the goal can be met, as for a puzzle with undo, and show a way
    #[cfg_attr(feature = "clap", arg(long))]
    pub finishable: bool,

    /// Also find a shortest walk that meets the goal
    #[cfg_attr(feature = "clap", arg(long))]
    pub tour: bool,

    /// Treat any warning as bad input
    #[cfg_attr(feature = "clap", arg(long))]
    pub strict: bool,

    /// The time to spend on each level before it is undecided (60 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seconds: Option<f64>,

    /// The megabytes that the search of each level may use before it is undecided (1024 by
    /// default). Each thread runs one search
    #[cfg_attr(feature = "clap", arg(long, value_name = "MB"))]
    pub memory_limit: Option<f64>,
}

impl CheckRequest {
    /// A reader of levels, which has read the rules.
    pub fn reader(&self, files: &Resolver) -> Result<LevelReader> {
        let (reader, fault) = self.lenient_reader(files)?;
        fault.map_or(Ok(reader), Err)
    }

    /// The same, but broken rules give their error beside a reader of the levels that need none.
    pub fn lenient_reader(&self, files: &Resolver) -> Result<(LevelReader, Option<Error>)> {
        if let Some(other) = self.format.as_ref().filter(|it| !it.eq_ignore_ascii_case(SOKOBAN)) {
            let fault =
                format!("is {other:?}; write {SOKOBAN}, or leave it out for any other kind");
            return Err(Error::of_option("format", fault));
        }
        let reader = LevelReader::new().resolver(files.clone()).sokoban(self.format.is_some());
        let reader = self.level.as_deref().into_iter().fold(reader, LevelReader::level);
        #[cfg(feature = "editors")]
        if let Some(source) = &self.rules {
            use crate::formats::LevelRules;

            let mut reader = reader;
            let rules = source.parse(files, |bytes| {
                LevelRules::read(bytes, source.path().and(source.name()))
                    .inspect_err(|_| reader.lacks_legend = LevelRules::mentions_characters(bytes))
            });
            return Ok((reader.rules(rules.clone().ok()), rules.err()));
        }
        Ok((reader, None))
    }

    /// The check to run on each level. A binding adds its clock and its interrupt.
    pub fn check(&self) -> Result<Check> {
        let seconds = self.seconds.unwrap_or(60.0);
        let time_limit = duration("seconds", seconds, 1.0, "seconds, such as 60 or 0.5")?;
        let megabytes =
            count("memory_limit", self.memory_limit.unwrap_or(DEFAULT_MEGABYTES))? as usize;
        let check = Check::new()
            .collect_all(self.collect_all)
            .finishable(self.finishable)
            .tour(self.tour)
            .time_limit(time_limit)
            .memory_limit(megabytes.saturating_mul(1 << 20));
        let check = self.holding.iter().fold(check, |check, keys| check.holding(keys));
        Ok(self.consume.iter().fold(check, |check, keys| match keys.trim() {
            "all" => check.consume_all(),
            keys => check.consume(keys),
        }))
    }

    /// How many threads to check so many levels on. Each search may fill the memory limit, so unless
    /// their number is `given` there are no more than the machine's memory holds.
    pub fn count_threads(&self, given: Option<NonZero<usize>>, levels: usize) -> usize {
        match count_threads(given, levels) {
            threads @ 2.. if given.is_none() => {
                let each = self.memory_limit.unwrap_or(DEFAULT_MEGABYTES) * f64::from(1 << 20);
                let room = memory::of_machine().map_or(f64::INFINITY, |bytes| bytes as f64 / each);
                threads.min(room as usize).max(1)
            }
            threads => threads,
        }
    }

    /// Refuses what has these warnings, if the request is strict.
    pub fn tolerate(&self, warnings: &[String]) -> Result<()> {
        if !self.strict || warnings.is_empty() {
            return Ok(());
        }
        let listed = some_of(warnings.iter().cloned(), 5, "; ");
        Err(Error::of_option("strict", format!("allows no warning, but {listed}")))
    }
}

/// Whether the level has any, which a table of reports needs to know before it has a report.
pub fn has_treasures(level: &Level) -> bool {
    level.has_treasures()
}

/// Whether its levels are named by their places in it, so that a broken one's name is known too.
pub fn are_numbered(file: &LevelFile) -> bool {
    file.are_numbered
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
