//! The files that were named, and the levels in them.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::anyhow;
use gridwright::formats::{LevelFile, LevelReader};
use gridwright::level::{Check, Level, Report};
use gridwright::schema::{Source, are_numbered, count_threads, run_each};
use gridwright::{Error, Interrupt};

use crate::io::{self, name_of};

/// A file, or why it could not be read.
pub struct Input {
    pub name: String,
    file: anyhow::Result<LevelFile>,
}

/// A level, or whatever is broken in its place.
pub struct Entry<'a> {
    pub name: String,
    pub input: &'a Input,
    /// Whether it is the first of its file.
    pub is_first: bool,
    pub level: anyhow::Result<&'a Level>,
}

pub fn read(
    paths: &[PathBuf],
    reader: &LevelReader,
    threads: Option<NonZero<usize>>,
) -> anyhow::Result<Vec<Input>> {
    // One thread at a time takes a job, so standard input is read in its turn.
    let sources = paths.iter().map(|path| (name_of(path), io::source(path)));
    let read = |(name, source): (_, anyhow::Result<Source>)| Input {
        name,
        file: source.and_then(|source| Ok(source.levels(reader)?)),
    };
    let (mut inputs, threads) = (Vec::new(), count_threads(threads, paths.len()));
    run_each(sources, threads, &Interrupt::default(), read, |input| {
        inputs.push(input);
        anyhow::Ok(())
    })?;
    Ok(inputs)
}

impl Input {
    pub fn warnings(&self) -> &[String] {
        self.file.as_ref().map_or(&[], LevelFile::warnings)
    }

    pub fn linked_files(&self) -> &[PathBuf] {
        self.file.as_ref().map_or(&[], LevelFile::linked_files)
    }

    pub fn entries(&self) -> Vec<Entry<'_>> {
        let blame = |error: &Error| error.clone().in_file(&self.name).into();
        let levels = match &self.file {
            Ok(file) => file.levels().iter().map(|level| level.as_ref().map_err(blame)).collect(),
            Err(error) => vec![Err(copy_of(error))],
        };
        let is_numbered = self.file.as_ref().is_ok_and(are_numbered);
        let entry = |(number, level): (usize, anyhow::Result<_>)| {
            let name = match level.as_ref().ok().and_then(|&level| Level::name(level)) {
                Some(level) => format!("{}:{level}", self.name),
                None if is_numbered => format!("{}:{number}", self.name),
                None => self.name.clone(),
            };
            Entry { name, input: self, is_first: number == 1, level }
        };
        (1..).zip(levels).map(entry).collect()
    }
}

impl Entry<'_> {
    pub fn check(&self, check: &Check) -> anyhow::Result<Report> {
        let level = self.level.as_ref().map_err(copy_of)?;
        Ok(check.run(level).map_err(|error| error.in_file(&self.name))?)
    }
}

/// The library's errors keep the options that they name.
fn copy_of(error: &anyhow::Error) -> anyhow::Error {
    error.downcast_ref::<Error>().map_or_else(|| anyhow!("{error:#}"), |it| it.clone().into())
}
