//! A first rules file for some levels: all that they hold, with a guess at what it means.

mod census;
mod guess;

use std::fmt::{self, Write};
use std::path::Path;

use super::quota::Quota;
use super::{LevelRules, read_document};
use crate::formats::file::{Reading, read_file};
use crate::formats::levels::is_from_editor;
use crate::formats::{decode_text, quoted};
use crate::{Error, Result};
use census::{Census, Kind, Tally};
use guess::{Guess, guess};

const HEADER: &str = r#"# A draft of the rules. Each meaning below is a guess from a name: read them all, and replace each "?".
# The first rule that selects a tile or an entity gives its meaning:
#
#   is = "wall", "floor", "bridge" (floor over a wall), "ignore", "start", "exit" or "treasure"
#   is = "key"         with key = "red", or key = { field = "colour" }
#   is = "door"        with key as for a key; with none, only a button opens it
#   is = "button"      with opens = { field = "targets" }, a door's label, or a cell [x, y]
#   is = "teleporter"  with to, written as opens is, and perhaps both_ways = true
#   is = "one-way"     with heading = "N", "E", "S" or "W"

version = 1

# consume = "all"      # doors spend their keys; or list the keys that are spent
# holding = ["red"]    # the keys that the player starts with
# collect_all = true   # the exit needs every treasure
# empty = "wall"       # a cell with nothing on it is floor unless this is set
"#;

/// How many entries a comment lists.
const LISTED: usize = 12;

impl LevelRules {
    /// The text of a rules file that lists all that these Tiled or LDtk files hold.
    ///
    /// Meanings are guessed from names, for a person to check. Where no name gives a hint the rule says
    /// `is = "?"`, and a level that has such a piece is refused. The wording may change between releases.
    pub fn draft(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<String> {
        let mut census = Census::default();
        for path in paths {
            let path = path.as_ref();
            let count =
                decode_text(&read_file(path)?).and_then(|text| match is_from_editor(&text) {
                    true => {
                        census.add(&read_document(&text, path, &Quota::new(&Reading::default()))?)
                    }
                    false => Err(Error::invalid(
                        "this is not a Tiled or LDtk file; a text level needs no rules",
                    )),
                });
            count.map_err(|error| error.in_file(path.display()))?;
        }
        Ok(census.to_string())
    }
}

/// A TOML string. JSON's escapes are TOML's too, but for DEL.
fn toml_text(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007F")
}

fn some_of(entries: impl ExactSizeIterator<Item = String>) -> String {
    let more = entries.len().saturating_sub(LISTED);
    let more = (more > 0).then(|| format!("and {more} more"));
    entries.take(LISTED).chain(more).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules: Vec<_> =
            self.kinds.iter().map(|(kind, tally)| (kind, tally, guess(kind, tally))).collect();
        // A class or a name is more specific than a tile or a layer, so its rule has to come first.
        rules.sort_by_key(|(kind, ..)| match kind {
            Kind::Value { .. } => 0,
            Kind::Class { .. } => 1,
            Kind::Named(_) => 2,
            Kind::Tiles { .. } => 3,
            Kind::Shapes { .. } => 4,
        });
        let is_start =
            |guesses: &[(_, Guess)]| guesses.iter().any(|(_, guess)| guess.is == "start");
        let starts: usize = rules
            .iter()
            .filter(|(.., guesses)| is_start(guesses))
            .map(|(_, tally, _)| tally.count)
            .sum();

        f.write_str(HEADER)?;
        if self.can_join {
            let is_one_world = (1..self.levels.len()).contains(&starts);
            let line = if is_one_world { "join = true  " } else { "# join = true" };
            writeln!(f, "{line}          # the levels lie side by side, and are one world")?;
        }
        writeln!(f, "\n# Levels: {}", some_of(self.levels.iter().map(|name| quoted(name))))?;
        if self.has_ldtk {
            writeln!(
                f,
                "# Tiles that LDtk's auto-layers paint are not read, so they need no rules."
            )?;
        }
        for error in &self.unread_tilesets {
            writeln!(
                f,
                "# A tileset is missing, so its tiles are known by number only: {}",
                error.escape_debug()
            )?;
        }
        if starts == 0 {
            writeln!(
                f,
                "\n# Nothing looks like the player. Make one of the rules a start, or place one:"
            )?;
            writeln!(f, "# [[place]]\n# at = [0, 0]\n# is = \"start\"")?;
        }
        for (kind, tally, guesses) in rules {
            write!(f, "\n{}", comment(tally)?)?;
            for (index, (condition, Guess { is, settings })) in guesses.into_iter().enumerate() {
                writeln!(f, "{}[[rule]]", if index > 0 { "\n" } else { "" })?;
                let lines = selector(kind, tally).into_iter().chain(condition);
                lines
                    .chain([format!("is = \"{is}\"")])
                    .chain(settings)
                    .try_for_each(|line| writeln!(f, "{line}"))?;
            }
        }
        Ok(())
    }
}

fn comment(tally: &Tally) -> Result<String, fmt::Error> {
    let mut text = format!(
        "# {} in {}\n",
        tally.count,
        some_of(tally.layers.iter().map(|layer| quoted(layer)))
    );
    if tally.ids.len() > 1 {
        let mut ids: Vec<_> = tally.ids.iter().collect();
        ids.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        writeln!(
            text,
            "#   tiles: {}",
            some_of(ids.into_iter().map(|(id, count)| format!("{id} ({count}×)")))
        )?;
    }
    if !tally.tags.is_empty() {
        writeln!(text, "#   tags: {}", some_of(tally.tags.iter().map(|tag| quoted(tag))))?;
    }
    for (name, field) in &tally.fields {
        let mut values: Vec<String> = field.texts.iter().map(|text| quoted(text)).collect();
        values.extend(field.has_links.then(|| "references or points".into()));
        values.extend((field.empty > 0 || field.present < tally.count).then(|| "nothing".into()));
        writeln!(text, "#   field {}: {}", quoted(name), some_of(values.into_iter()))?;
    }
    Ok(text)
}

fn selector(kind: &Kind, tally: &Tally) -> Vec<String> {
    let line = |key: &str, text: &str| format!("{key} = {}", toml_text(text));
    match kind {
        Kind::Value { layer, number, name } if name.is_empty() => {
            vec![line("layer", layer), format!("value = {number}")]
        }
        Kind::Value { layer, name, .. } => vec![line("layer", layer), line("value", name)],
        Kind::Class { editor_word, class } => vec![line(editor_word, class)],
        Kind::Named(name) => vec![line("name", name)],
        Kind::Shapes { layer } => vec![line("layer", layer)],
        Kind::Tiles { layer, tileset, .. } => {
            let ids: Vec<u32> = tally.ids.keys().copied().collect();
            let runs: Vec<String> = (ids.chunk_by(|a, b| a + 1 == *b))
                .map(|run| match run {
                    [first, _, .., last] => format!("\"{first}-{last}\""),
                    _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
                })
                .collect();
            let ids = if ids.len() == 1 { runs.concat() } else { format!("[{}]", runs.join(", ")) };
            vec![line("layer", layer), line("tileset", tileset), format!("tile = {ids}")]
        }
    }
}
