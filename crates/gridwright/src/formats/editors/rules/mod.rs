//! Rules files, which say what the tiles, values and entities of an editor's file mean.

mod parse;
mod selector;
mod values;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;

pub(super) use values::{Target, Text, parse_heading};

use crate::formats::decode_text;
use crate::formats::file::read_file;
use crate::level::Settings;
use crate::{Error, Result};
use values::{CellSize, OneOrMore, TileIds, Word, Words};

/// A rules file: what the tiles, values and entities of Tiled and LDtk files mean in one game.
///
/// The file is TOML and states its `version`. A file that one release reads, every later one reads.
///
/// ```
/// use gridwright::formats::{LevelReader, LevelRules};
///
/// let rules: LevelRules = r#"
///     version = 1
///
///     [[rule]]
///     layer = "Walls"
///     is = "wall"
/// "#.parse()?;
/// let reader = LevelReader::new().rules(rules);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelRules(pub(super) Arc<RuleSet>);

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RuleSet {
    consume: Option<Words>,
    holding: Option<Words>,
    collect_all: bool,
    pub(super) join: bool,
    pub(super) from_outside: bool,
    pub(super) empty: Empty,
    pub(super) cell_size: Option<CellSize>,
    /// What messages call the file.
    #[serde(skip)]
    name: Option<String>,
    /// The first that selects a piece gives its meaning.
    #[serde(skip)]
    pub(super) rules: Vec<Rule>,
    /// Things that the editor's file does not hold.
    #[serde(skip)]
    pub(super) places: Vec<Rule>,
}

/// What a cell with no piece is.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Empty {
    #[default]
    Floor,
    Wall,
}

/// Selects pieces, and gives them a meaning. A place has `at`, and selects only by `level`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub(super) level: Option<Words>,
    layer: Option<Words>,
    tileset: Option<Words>,
    tile: Option<TileIds>,
    /// Numbers and identifiers alike.
    value: Option<Words>,
    class: Option<Words>,
    /// LDtk's word for a class.
    entity: Option<Words>,
    name: Option<Words>,
    tag: Option<Words>,
    r#where: Option<BTreeMap<Word, Words>>,
    pub(super) at: Option<OneOrMore<(u32, u32)>>,

    /// Its lack is refused later, with a hint.
    #[serde(default)]
    pub(super) is: Role,
    pub(super) label: Option<Text>,
    pub(super) key: Option<Text>,
    /// By default tiles merge, and objects do not.
    pub(super) merge: Option<bool>,
    pub(super) opens: Option<Target>,
    pub(super) to: Option<Target>,
    pub(super) both_ways: Option<bool>,
    #[serde(default, deserialize_with = "values::heading")]
    pub(super) heading: Option<Text>,
    /// Where it starts in its file.
    #[serde(skip)]
    line: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    Wall,
    Floor,
    /// Floor, even over a wall.
    Bridge,
    Ignore,
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    Button,
    Teleporter,
    OneWay,
    /// Left open by a draft.
    #[default]
    #[serde(rename = "?")]
    Unchosen,
}

impl LevelRules {
    /// Reads the rules file at `path`. Errors name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        Self::read(&read_file(path.as_ref())?, Some(name.clone()))
            .map_err(|error| error.in_file(name))
    }

    /// Reads the bytes of a rules file, which later messages call `name`.
    pub(crate) fn read(bytes: &[u8], name: Option<String>) -> Result<Self> {
        Ok(Self(Arc::new(RuleSet { name, ..parse::parse(&decode_text(bytes)?)? })))
    }
}

impl FromStr for LevelRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), None)
    }
}

impl RuleSet {
    /// The terms of play. Here "all" in small letters means every key, whatever the keys are called.
    pub(super) fn settings(&self) -> Settings {
        let [mut consume, holding] = [&self.consume, &self.holding].map(|words| {
            words.iter().flat_map(OneOrMore::all).map(|word| word.0.clone()).collect::<Vec<_>>()
        });
        let consume_all = consume.extract_if(.., |word| word == "all").count() > 0;
        Settings { holding, consume, consume_all, collect_all: self.collect_all }
    }

    /// Such as "the rule on line 12 of game.toml".
    pub(super) fn cite(&self, rule: &Rule) -> String {
        let name = self.name.as_deref().unwrap_or("the rules");
        format!("the rule on line {} of {name}", rule.line)
    }
}
