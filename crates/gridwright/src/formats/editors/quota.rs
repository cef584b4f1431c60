//! The limits on what one editor's file, with the files that it names, may make the reader do.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use crate::formats::file::Reading;
use crate::formats::text::{decode, exact_or_tidied};
use crate::{Error, Result};

const MAX_TEXT_BYTES: u64 = 1 << 27;
const MAX_LINKED_FILES: u64 = 1 << 14;
/// In all layers, once unpacked.
const MAX_TILES: u64 = 1 << 26;
/// Counts each cell of each level, each cell that a tile or shape covers, and each rule tried.
const MAX_PAINTED: u64 = 1 << 27;
const MAX_THINGS: u64 = 1 << 19;
/// A text file may hold thousands of levels.
const MAX_THINGS_IN_TEXT: u64 = 1 << 22;

pub(super) struct Quota<'a> {
    pub(super) reading: &'a Reading,
    text_bytes: Cell<u64>,
    tiles: Cell<u64>,
    painted: Cell<u64>,
    things: Cell<u64>,
    most_things: u64,
    linked_files: Cell<u64>,
}

#[inline]
fn spend(used: &Cell<u64>, amount: u64, limit: u64, what: &str) -> Result<()> {
    used.set(used.get().saturating_add(amount));
    if used.get() > limit {
        return Err(Error::too_large(format!("the file is over the limit of {limit} {what}")));
    }
    Ok(())
}

fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}

impl<'a> Quota<'a> {
    pub(super) fn new(reading: &'a Reading) -> Self {
        let [text_bytes, tiles, painted, things, linked_files] = Default::default();
        Self { reading, text_bytes, tiles, painted, things, most_things: MAX_THINGS, linked_files }
    }

    pub(super) fn for_text(reading: &'a Reading) -> Self {
        Self { most_things: MAX_THINGS_IN_TEXT, ..Self::new(reading) }
    }

    /// Counts text that is read, or that the file has the reader repeat, as each use of a template does.
    pub(super) fn copy(&self, bytes: usize) -> Result<()> {
        let what = "bytes, with its tilesets, templates and levels";
        spend(&self.text_bytes, bytes as u64, MAX_TEXT_BYTES, what)
    }

    pub(super) fn tiles(&self, count: u64) -> Result<()> {
        spend(&self.tiles, count, MAX_TILES, "tiles in all its layers")
    }

    #[inline]
    pub(super) fn paint(&self, cells: u64) -> Result<()> {
        let what = "cells covered by all its levels, tiles and objects";
        spend(&self.painted, cells, MAX_PAINTED, what)
    }

    pub(super) fn things(&self, count: usize) -> Result<()> {
        let what = "cells and links that are more than wall or floor";
        spend(&self.things, count as u64, self.most_things, what)
    }

    /// Notes a file that is named but not read, such as an image.
    pub(super) fn link(&self, from: &Path, name: &str) -> Result<()> {
        self.reading.link(&beside(from, name));
        self.copy(from.as_os_str().len())
    }

    /// Reads the file that the file at `from` calls `name`, and hands `parse` its text and path.
    pub(super) fn follow<T>(
        &self,
        from: &Path,
        name: &str,
        parse: impl Fn(&str, &Path) -> Result<T>,
    ) -> Result<T> {
        spend(&self.linked_files, 1, MAX_LINKED_FILES, "other files that it names")?;
        let path = beside(from, name);
        let bytes = self.reading.read_linked(&path)?;
        self.copy(bytes.len())?;
        decode(&bytes)
            .and_then(|text| exact_or_tidied(&text, |text| parse(text, &path)))
            .map_err(|error| error.in_file(path.display()))
    }
}
