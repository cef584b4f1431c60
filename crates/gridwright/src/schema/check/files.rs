//! What a page asks of a file of levels besides a verdict: its levels, its rules, and one to play.

#![cfg(feature = "render")]

use std::path::Path;

use serde::Serialize;

use super::{CheckRequest, LevelPlay};
#[cfg(feature = "editors")]
use crate::formats::Draft;
use crate::formats::LevelFile;
use crate::schema::call::several_levels;
use crate::schema::{Call, Source, to_json};
use crate::{Error, Result};

#[derive(Serialize)]
struct LevelList<'a> {
    needs_rules: bool,
    error: Option<String>,
    levels: Vec<LevelEntry>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct LevelEntry {
    name: Option<String>,
    size: Option<[u32; 2]>,
    error: Option<String>,
}

impl Call<'_> {
    /// The levels of `source`, read by the options of `check`. `spell` words each error.
    ///
    /// | JSON field | Content |
    /// | --- | --- |
    /// | `needs_rules` | Whether it is a Tiled or LDtk file, whether or not rules were given |
    /// | `error` | Why the file or its rules cannot be read at all, or `null` |
    /// | `levels` | Each has the `name` to give as `level`, or `null`, and a `size` as `[width, height]` or an `error` |
    /// | `warnings` | Those about the file |
    pub fn list_levels(&self, source: &Source, spell: impl Fn(&Error) -> String) -> Result<String> {
        let request: CheckRequest = self.options.read()?;
        let (reader, fault) = request.lenient_reader(&self.files)?;
        let needs_rules = reader.needs_rules(&source.bytes(&self.files)?, path_of(source));
        let file = fault.map_or_else(|| source.levels(&reader), Err);
        let entries = |file: &LevelFile| {
            Vec::from_iter(file.levels().iter().enumerate().map(|(index, level)| LevelEntry {
                name: file.name_of(index),
                size: level.as_ref().ok().map(|level| [level.width(), level.height()]),
                error: level.as_ref().err().map(&spell),
            }))
        };
        Ok(to_json(&LevelList {
            needs_rules,
            error: file.as_ref().err().map(&spell),
            levels: file.as_ref().map(entries).unwrap_or_default(),
            warnings: file.as_ref().map_or(&[], LevelFile::warnings),
        }))
    }

    /// The one level of `source`, to be played. The options are those of `check`, but for
    /// `finishable` and `tour`.
    pub fn open_level(&self, source: &Source) -> Result<LevelPlay> {
        let request: CheckRequest = self.options.lacking(&["finishable", "tour"])?.read()?;
        let (clock, interrupt) = (self.control.clock.clone(), self.control.interrupt.clone());
        let check = request.check()?.clock(clock).interrupt(interrupt);
        let file = source.levels(&request.reader(&self.files)?)?;
        let open = || {
            let [level] = file.levels() else { return Err(several_levels(file.levels())) };
            let play = LevelPlay::new(level.clone()?, check)?;
            request.tolerate(&play.warnings(file.warnings())).map(|()| play)
        };
        open().map_err(|error| source.blame(error))
    }

    /// A draft of the rules for `source`, which takes no options. The JSON has its `text`, and under
    /// `rules` what its comments say, with an entry for each `[[rule]]` in order.
    ///
    /// | Field of an entry | Content |
    /// | --- | --- |
    /// | `selector` | The rule's lines that select a kind of piece. Rules that share a kind by `where` have the same, and the same counts |
    /// | `count` | How many pieces of that kind the file has |
    /// | `layers`, `tags` | Lists of their names |
    /// | `tiles` | How many there are of each tile, by its id |
    /// | `fields` | Each has a `name`, some `values`, `has_links`, `may_be_empty`, and `is_unread` if it may matter and no rule reads it |
    /// | `clues` | The names that the guess rests on |
    /// | `advice` | A list of remarks, such as what to choose from for a `"?"` |
    #[cfg(feature = "editors")]
    pub fn draft_rules(&self, source: &Source) -> Result<String> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NoOptions {}

        self.options.read::<NoOptions>()?;
        let mut draft = Draft::default();
        source.parse(&self.files, |bytes| draft.add(bytes, path_of(source), &self.files))?;
        Ok(to_json(&draft.notes()))
    }

    /// Where the pieces of each rule lie in the one level of `source`, even if some have no meaning yet.
    /// The options are those of `check`.
    ///
    /// The JSON has the level's `width` and `height`, under `rules` a list of cells for each `[[rule]]`
    /// in order, and the `unruled` cells. A cell is the number `y * width + x`.
    #[cfg(feature = "editors")]
    pub fn rule_cells(&self, source: &Source) -> Result<String> {
        let reader = self.options.read::<CheckRequest>()?.reader(&self.files)?;
        Ok(to_json(&source.parse(&self.files, |bytes| reader.selection(bytes, path_of(source)))?))
    }
}

fn path_of(source: &Source) -> &Path {
    source.path().unwrap_or(Path::new(""))
}
