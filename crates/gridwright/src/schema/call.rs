//! Whole commands, from options to JSON, for a binding that has no types of its own for them.

use serde::Serialize;

use super::{
    CheckRequest, FleetControl, FleetJob, FleetRequest, MapRequest, Notation, Options,
    SimulateRequest, Site, SolveRequest, Source, to_json, warnings_of,
};
use crate::formats::Resolver;
use crate::judge::{Problem, read_world};
use crate::level::{Level, Report};
use crate::render::Picture;
use crate::wording::some_of;
use crate::{Error, Result};

/// All that a command takes besides its main input.
#[derive(Clone)]
pub struct Call<'a> {
    /// Those of its request.
    pub options: &'a Options,
    /// Supplies the files that the options and the input name.
    pub files: Resolver,
    /// Its threads, clock and interrupt. With `records`, the reply has a picture.
    pub control: FleetControl,
}

/// What a command answers.
#[derive(Debug)]
pub struct Reply {
    /// What the command line prints with `--json`.
    pub json: String,
    /// Those that the JSON does not hold. They are errors so that they can name options.
    pub warnings: Vec<Error>,
    /// If one was asked for.
    pub picture: Option<Picture>,
}

impl Call<'_> {
    /// Reads a map of any kind.
    pub fn load(&self, map: &Source) -> Result<Site> {
        self.options.read::<MapRequest>()?.open(map, &self.files, Notation::ColumnRow)
    }

    /// `fleet` on a map that is at hand.
    pub fn fleet(&self, site: &Site) -> Result<Reply> {
        self.run_fleet(site, self.options.read::<FleetRequest>()?.on(site, &self.files)?)
    }

    /// `fleet` on an instance of the League of Robot Runners, or on a map that needs no options.
    pub fn fleet_on_file(&self, map: &Source) -> Result<Reply> {
        let request: FleetRequest = self.options.read()?;
        let (site, mut job) =
            request.open(&MapRequest::default(), map, &self.files, Notation::ColumnRow)?;
        job.warnings.extend_from_slice(&site.warnings);
        self.run_fleet(&site, job)
    }

    /// `check` on the one level of `source`.
    pub fn check(&self, source: &Source) -> Result<Reply> {
        self.check_levels(source, true)
    }

    /// `check` on every level of `source`. The JSON is a list.
    pub fn check_each(&self, source: &Source) -> Result<Reply> {
        self.check_levels(source, false)
    }

    /// `solve`.
    pub fn solve(&self, problem: Problem, source: &Source) -> Result<Reply> {
        let request: SolveRequest = self.options.read()?;
        source.parse(&self.files, |bytes| {
            let input = request.read(problem, bytes)?.interrupt(self.control.interrupt.clone());
            self.reply(&request.answer(problem, &input)?, || input.picture())
        })
    }

    /// `simulate`. With `trace`, the JSON has each tick under that name.
    pub fn simulate(&self, source: &Source) -> Result<Reply> {
        let request: SimulateRequest = self.options.read()?;
        let world = source.parse(&self.files, |bytes| read_world(bytes))?;
        let (outcome, result) = request.answer(&world, &self.control.interrupt)?;
        let draw = || Picture::sharks(&world, outcome.last_tick()).summarised(outcome.to_string());
        self.reply(&result, || Ok(draw()))
    }

    fn run_fleet(&self, site: &Site, mut job: FleetJob) -> Result<Reply> {
        let warnings = std::mem::take(&mut job.warnings);
        let result = job.run(site, &self.control)?;
        let picture = self.control.records.then(|| result.picture(site)).flatten();
        Ok(Reply { json: to_json(&result), warnings, picture })
    }

    fn check_levels(&self, source: &Source, only_one: bool) -> Result<Reply> {
        let request: CheckRequest = self.options.read()?;
        let FleetControl { clock, interrupt, .. } = self.control.clone();
        let check = request.check()?.clock(clock).interrupt(interrupt);
        let file = source.levels(&request.reader(&self.files)?)?;
        if only_one && file.levels().len() > 1 {
            return Err(source.blame(several_levels(file.levels())));
        }
        // A broken level is found before any time goes into the others.
        let levels = file.levels().iter().map(|level| level.as_ref().map_err(Error::clone));
        let run = |level| {
            let report = check.run(level)?;
            request.tolerate(&warnings_of(&report, file.warnings())).map(|()| (level, report))
        };
        let checked: Vec<(&Level, Report)> = (levels.collect::<Result<Vec<_>>>())
            .and_then(|levels| levels.into_iter().map(run).collect())
            .map_err(|error| source.blame(error))?;
        let results = Vec::from_iter(checked.iter().map(|(level, report)| {
            request.result(level.name(), report, file.warnings(), &Notation::ColumnRow, false)
        }));
        let pictures = checked.iter().map(|(level, report)| Picture::level(level, report));
        match &results[..] {
            [result] if only_one => {
                self.reply(result, || Picture::level(checked[0].0, &checked[0].1))
            }
            _ => self.reply(&results, || {
                let first = pictures.take(Picture::MAX_SIDE_BY_SIDE).collect::<Result<Vec<_>>>();
                first.map(Picture::side_by_side)
            }),
        }
    }

    fn reply(
        &self,
        result: &impl Serialize,
        draw: impl FnOnce() -> Result<Picture>,
    ) -> Result<Reply> {
        let picture = self.control.records.then(draw).transpose()?;
        Ok(Reply { json: to_json(result), warnings: Vec::new(), picture })
    }
}

pub(super) fn several_levels(levels: &[Result<Level>]) -> Error {
    let names =
        levels.iter().filter_map(|level| Some(format!("{:?}", level.as_ref().ok()?.name()?)));
    Error::invalid(format!("there are {} levels; check each, or choose with ", levels.len()))
        .option("level")
        .then(format!(" one of {}", some_of(names, 20, ", ")))
}
