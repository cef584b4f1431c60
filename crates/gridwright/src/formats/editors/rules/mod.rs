//! Rules files, which say what the tiles, values and entities of an editor's file mean.

mod parse;
mod selector;
mod table;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub(super) use parse::parse_heading;
pub(super) use selector::Selector;

use super::shape::Point;
use crate::formats::decode_text;
use crate::formats::file::read_file;
use crate::level::Settings;
use crate::{Error, Pos, Result};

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

#[derive(Debug, Default)]
pub(super) struct RuleSet {
    /// What messages call the file.
    pub(super) name: Option<String>,
    pub(super) join: bool,
    pub(super) empty_is_wall: bool,
    pub(super) from_outside: bool,
    pub(super) cell_size: Option<Point>,
    pub(super) settings: Settings,
    /// The first that selects a piece gives its meaning.
    pub(super) rules: Vec<(Selector, Meaning)>,
    /// Things that the editor's file does not hold. Only a selector's `level` is set.
    pub(super) places: Vec<(Selector, Vec<Pos>, Meaning)>,
}

#[derive(Debug)]
pub(super) struct Meaning {
    pub(super) role: Role,
    pub(super) label: Option<Text>,
    /// Where the rule starts in its file.
    pub(super) line: usize,
}

#[derive(Debug)]
pub(super) enum Role {
    /// Left open by a draft.
    Unchosen,
    Ignore,
    Floor,
    Wall,
    /// Floor, even over a wall.
    Bridge,
    Start,
    Exit,
    Treasure,
    Key(Text),
    Door {
        key: Option<Text>,
        merge: bool,
    },
    Button {
        opens: Target,
    },
    Teleporter {
        to: Target,
        both_ways: bool,
    },
    OneWay(Text),
}

/// A word that a rule gives, or takes from a field of the piece.
#[derive(Debug)]
pub(super) enum Text {
    Given(String),
    Field(String),
}

/// What a button opens, or where a teleporter leads.
#[derive(Debug)]
pub(super) enum Target {
    Cells(Vec<Pos>),
    Labels(Vec<String>),
    /// It holds references, points or labels.
    Field(String),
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
    /// Such as "the rule on line 12 of game.toml".
    pub(super) fn cite(&self, meaning: &Meaning) -> String {
        format!(
            "the rule on line {} of {}",
            meaning.line,
            self.name.as_deref().unwrap_or("the rules")
        )
    }
}
