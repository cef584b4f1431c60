//! Rules files, which say what the tiles, values and entities of an editor's file mean.

mod parse;
mod roles;
mod selector;
mod terms;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;

pub(super) use roles::{Role, as_written};
pub(super) use terms::Names;
pub(super) use values::{Target, Text, When, parse_heading};

use crate::formats::decode_text;
use crate::formats::file::read_file;
use crate::level::{Sets, Written};
use crate::{Error, Result};
use values::{CellSize, Characters, OneOrMore, TileIds, Word, Words};

/// A rules file: what the tiles, values and entities of Tiled and LDtk files, or the characters of
/// text levels, mean in one game.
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
    /// The signals that start on.
    on: Option<Words>,
    pub(super) gravity: bool,
    jump_height: Option<u32>,
    jump_length: Option<u32>,
    pub(super) join: bool,
    pub(super) from_outside: bool,
    pub(super) empty: Empty,
    pub(super) cell_size: Option<CellSize>,
    /// What messages call the file.
    #[serde(skip)]
    name: Arc<str>,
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
    char: Option<Characters>,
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
    #[serde(default, rename = "is", deserialize_with = "roles::one_or_more")]
    pub(super) roles: Vec<Role>,
    pub(super) label: Option<Text>,
    pub(super) key: Option<Text>,
    /// By default tiles merge, and objects do not.
    pub(super) merge: Option<bool>,
    pub(super) opens: Option<Target>,
    pub(super) to: Option<Target>,
    pub(super) both_ways: Option<bool>,
    #[serde(default, deserialize_with = "values::heading")]
    pub(super) heading: Option<Text>,
    #[serde(default, deserialize_with = "values::cost")]
    pub(super) cost: Option<Text>,
    removes: Option<Words>,
    jump_height: Option<u32>,
    jump_length: Option<u32>,
    pub(super) signal: Option<Text>,
    #[serde(default, deserialize_with = "values::sets")]
    pub(super) sets: Sets,
    pub(super) when: Option<When>,
    #[serde(default)]
    pub(super) walk_over: bool,
    /// Where its file has the condition, if it spells one out.
    #[serde(skip)]
    when_at: Option<Written>,
    /// Where it starts in its file.
    #[serde(skip)]
    line: usize,
}

impl Rule {
    pub(super) fn is(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }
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
        let name = name.unwrap_or_else(|| "the rules".into());
        Ok(Self(Arc::new(parse::parse(&decode_text(bytes)?, name.into())?)))
    }

    /// Whether a rules file, which may be broken, was meant to give text levels a legend.
    #[cfg(feature = "schema")]
    pub(crate) fn mentions_characters(bytes: &[u8]) -> bool {
        let text = decode_text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes));
        parse::has_key(&text, "char")
    }
}

impl FromStr for LevelRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), None)
    }
}

impl RuleSet {
    /// Whether text levels are read by these rules.
    pub(super) fn has_legend(&self) -> bool {
        self.rules.iter().any(|rule| rule.char.is_some())
    }

    /// The characters that rules select by name.
    pub(super) fn legend(&self) -> BTreeSet<char> {
        let lists = self.rules.iter().filter_map(|rule| rule.char.as_ref());
        lists.flat_map(|list| &list.0).copied().collect()
    }

    /// Such as "the rule on line 12 of game.toml".
    pub(super) fn cite(&self, rule: &Rule) -> String {
        format!("the rule on line {} of {}", rule.line, self.name)
    }
}
