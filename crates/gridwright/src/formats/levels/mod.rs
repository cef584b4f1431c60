//! Reading levels, from text or from an editor's file.

mod sokoban;
mod text;

use std::path::{Path, PathBuf};

#[cfg(feature = "editors")]
use super::editors::{self, LevelRules};
use super::file::{Notes, Reading, Resolver};
use super::text::{decode, quoted, tidy};
use crate::level::Level;
use crate::{Error, ErrorKind, Result};
pub(super) use sokoban::looks_like_a_pack;

/// Reads text levels, Sokoban packs, and Tiled and LDtk files. The content decides the kind, except
/// that a file whose name ends in `.xsb` or `.sok` is a Sokoban pack.
///
/// ```
/// use gridwright::formats::LevelReader;
///
/// let file = LevelReader::new().read(b"@.a.A.>\n")?;
/// let level = file.levels()[0].clone()?;
/// assert_eq!(level.width(), 7);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelReader {
    #[cfg(feature = "editors")]
    rules: Option<LevelRules>,
    level: Option<String>,
    is_sokoban: bool,
    /// Its rules were to give text levels a legend, but are broken.
    pub(crate) lacks_legend: bool,
    resolver: Resolver,
}

/// The levels of one file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    levels: Vec<Result<Level>>,
    /// Whether there are several, named by their places in the file.
    #[cfg_attr(not(feature = "schema"), expect(dead_code))]
    pub(crate) are_numbered: bool,
    /// Those that an editor's file gives, of broken levels too.
    #[cfg_attr(not(all(feature = "render", feature = "schema")), expect(dead_code))]
    names: Vec<Option<String>>,
    notes: Notes,
}

impl LevelReader {
    /// A reader of text levels. Give it rules to read editors' files too.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the tiles and entities of Tiled and LDtk files mean. Text levels are read by them
    /// only if some rule has `char`.
    #[cfg(feature = "editors")]
    pub fn rules(self, rules: impl Into<Option<LevelRules>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Reads only the level of this name, from a file that holds several. Those of a text file or
    /// a Sokoban pack are named by their numbers, from 1.
    pub fn level(mut self, name: &str) -> Self {
        self.level = Some(name.to_owned());
        self
    }

    /// Takes every file for a pack of Sokoban levels, whatever its name.
    pub fn sokoban(self, is_sokoban: bool) -> Self {
        Self { is_sokoban, ..self }
    }

    /// Takes every file from `resolver` instead of the disk.
    pub fn resolver(self, resolver: Resolver) -> Self {
        Self { resolver, ..self }
    }

    /// Reads the file at `path`, and any files that it names. Errors name the file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<LevelFile> {
        let path = path.as_ref();
        let named = |error: Error| error.in_file(path.display());
        let mut file = self.read_at(&self.resolver.read(path)?, path).map_err(named)?;
        file.levels = file.levels.into_iter().map(|level| level.map_err(named)).collect();
        Ok(file)
    }

    /// Reads a file from memory. Any files that it names are looked for from the current folder.
    pub fn read(&self, bytes: &[u8]) -> Result<LevelFile> {
        self.read_at(bytes, Path::new(""))
    }

    /// Whether the file is an editor's, which cannot be read without rules.
    #[cfg(all(feature = "render", feature = "schema"))]
    pub(crate) fn needs_rules(&self, bytes: &[u8], path: &Path) -> bool {
        !(self.is_sokoban || names_a_pack(path))
            && decode(bytes).is_ok_and(|text| is_from_editor(&tidy(&*text)))
    }

    /// The cells that each rule selects in the one level of this file.
    #[cfg(all(feature = "editors", feature = "render", feature = "schema"))]
    pub(crate) fn selection(&self, bytes: &[u8], path: &Path) -> Result<editors::Selection> {
        let (text, reading) = (decode(bytes)?, Reading::new(&self.resolver));
        let (rules, level) = (self.rules.as_ref(), self.level.as_deref());
        let has_legend =
            !self.is_sokoban && !names_a_pack(path) && editors::takes_as_text(rules, &tidy(&*text));
        if !has_legend && !self.needs_rules(bytes, path) {
            return Err(Error::invalid("this level is not read by ").option("rules"));
        }
        editors::read_selection(&text, path, rules, level, &reading)
    }

    fn read_at(&self, bytes: &[u8], path: &Path) -> Result<LevelFile> {
        let reading = Reading::new(&self.resolver);
        let is_pack = self.is_sokoban || names_a_pack(path);
        let exact = match decode(bytes) {
            // A pack's rows are ASCII, so a stray byte in a line is at worst in a title.
            Err(error) if is_pack && error.line().is_some() => String::from_utf8_lossy(bytes),
            text => text?,
        };
        let text = tidy(&*exact);
        let (needs_rules, is_text) = (is_from_editor(&text), !is_from_editor(&text));
        #[cfg(feature = "editors")]
        let (needs_rules, is_text) = match editors::takes_as_text(self.rules.as_ref(), &text) {
            true => (true, true),
            false => (needs_rules, is_text),
        };
        #[cfg(feature = "editors")]
        if let Some(rules) = self.rules.as_ref().filter(|_| is_pack || !needs_rules) {
            editors::warn_of_unused(rules, is_pack, &reading);
        }
        #[cfg_attr(not(feature = "editors"), expect(unused_mut))]
        let mut names = Vec::new();
        let levels = match (needs_rules, self.level.as_deref()) {
            (_, level) if is_pack => sokoban::read(&text, level, &reading)?,
            #[cfg(feature = "editors")]
            (true, level) => {
                let named =
                    editors::read_levels(&exact, path, self.rules.as_ref(), level, &reading)?;
                names.extend(named.iter().map(|(name, _)| name.clone()));
                named.into_iter().map(|(_, level)| level).collect()
            }
            #[cfg(not(feature = "editors"))]
            (true, _) => {
                return Err(Error::invalid("this build has no reader for Tiled and LDtk files"));
            }
            (false, _) if self.lacks_legend => {
                return Err(Error::invalid("the level needs the legend in ").option("rules"));
            }
            (false, Some(_)) => {
                let cause =
                    "a text file with no legend holds one level, which has no name; leave out ";
                return Err(hinted(Error::invalid(cause).option("level"), &text));
            }
            (false, None) => {
                vec![Ok(text::read_text(&text).map_err(|error| hinted(error, &text))?)]
            }
        };
        let are_numbered = (is_pack || is_text) && levels.len() > 1;
        Ok(LevelFile { levels, are_numbered, names, notes: reading.finish() })
    }
}

/// An error in a text level, which may be a pack under another name.
fn hinted(error: Error, text: &str) -> Error {
    match error.kind() == ErrorKind::Invalid && looks_like_a_pack(text) {
        true => {
            error.then("; for a pack of Sokoban levels, give ").option("format").then(" sokoban")
        }
        false => error,
    }
}

pub(super) fn names_a_pack(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["xsb", "sok"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// The index and the name of each of `count` levels, or of the `wanted` one. Names are numbers from
/// 1, and a file's only level has none.
pub(super) fn numbered(
    count: usize,
    wanted: Option<&str>,
) -> Result<impl Iterator<Item = (usize, Option<String>)>> {
    let numbers = match wanted.map(|name| (name, name.parse())) {
        None => 1..=count,
        Some((_, Ok(number))) if (1..=count).contains(&number) => number..=number,
        Some((name, _)) => {
            let known = if count > 1 { format!("1 to {count}") } else { "only 1".into() };
            let name = quoted(name);
            return Err(Error::invalid(format!(
                "the file has no level called {name}; it has {known}"
            )));
        }
    };
    Ok(numbers.map(move |number| (number - 1, (count > 1).then(|| number.to_string()))))
}

/// Neither XML's first character nor JSON's is a cell.
pub(super) fn is_from_editor(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [b'{', ..] | [b'<', b'?' | b'!' | b'a'..=b'z', ..])
}

impl LevelFile {
    /// One or more levels, in the file's order. One that is broken does not spoil the others.
    pub fn levels(&self) -> &[Result<Level>] {
        &self.levels
    }

    /// The name of a level, even if it is broken.
    #[cfg(all(feature = "render", feature = "schema"))]
    pub(crate) fn name_of(&self, index: usize) -> Option<String> {
        match &self.levels[index] {
            Ok(level) => level.name().map(str::to_owned),
            Err(_) if self.are_numbered => Some((index + 1).to_string()),
            Err(_) => self.names.get(index)?.clone(),
        }
    }

    /// The other files that this one names, such as tilesets and their images.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.notes.linked_files
    }

    /// What the file holds that was not understood, and may change the answer.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }
}
