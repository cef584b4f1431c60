//! A first rules file for some levels: all that they hold, with a guess at what it means.

mod census;
mod characters;
mod guess;
mod notes;
mod words;

use std::fmt;
use std::mem::discriminant;
use std::path::Path;

use super::quota::Quota;
use super::rules::{Role, as_written};
use super::{LevelRules, legend, read_document};
use crate::formats::file::{Reading, Resolver};
use crate::formats::levels::{is_from_editor, looks_like_a_pack, names_a_pack};
use crate::formats::text::{decode, tidy};
use crate::wording::{counted, some_of};
use crate::{Error, Result};
use census::{Census, Field, Kind, Tally};
use guess::{Game, Guess};
use words::hint_of;

const HEADER: &str = r#"# A draft of the rules. Each meaning below is a guess from a name: read them all, and replace each "?".
# The first rule that selects a tile, an entity or a character gives its meaning:
#
#   is = "wall", "floor", "bridge" (floor over a wall), "ignore", "start" or "treasure"
#   is = "exit"        perhaps with when, as a gate has it, and walk_over = true
#   is = "key"         with key = "red", or key = { field = "colour" }; perhaps removes, jump_height, jump_length
#   is = "door"        with key as for a key, and perhaps cost = 3; with no key, only a button opens it
#   is = "button"      with opens = { field = "targets" }, a door's label, or a cell [x, y]
#   is = "teleporter"  with to, written as opens is, and perhaps both_ways = true
#   is = "one-way"     with heading = "N", "E", "S" or "W"
#   is = "block", "target", "pit", "ice", "crumble" or "hazard"; or a list, as ["block", "target"]
#   is = "plate"       with signal = "red", or signal = { field = "colour" }
#   is = "switch"      with signal, and perhaps sets = "on" or "off"; else it toggles
#   is = "gate"        with when = "red and not blue", or when = { all = { field = "switches" } }
#   is = "ladder" or "platform", in a side view

version = 1

# consume = "all"      # doors spend their keys; or list the keys that are spent
# holding = ["red"]    # the keys that the player starts with
# on = ["blue"]        # the signals of switches that start on
# collect_all = true   # the exit needs every treasure
# empty = "wall"       # a cell with nothing on it is floor unless this is set
"#;

const PACK: &str =
    "# These look like Sokoban levels, which --format sokoban reads with no rules.\n\n";

const FROM_ABOVE: &str =
    "# gravity = true       # a side view, with jump_height and jump_length in cells\n";

const SIDE_VIEW: &str = "gravity = true         # the levels look like a side view
jump_height = 1        # set these two to how many cells a jump rises, and goes sideways
jump_length = 1
";

const AUTO_LAYERS: &str =
    "# Tiles that LDtk's auto-layers paint are not read, so they need no rules.\n";

const NO_START: &str = r#"
# Nothing looks like the player. Make one of the rules a start, or place one:
# [[place]]
# at = [0, 0]
# is = "start"
"#;

impl LevelRules {
    /// The text of a rules file that lists all that these Tiled, LDtk or text files hold.
    ///
    /// Meanings are guessed from names, for a person to check. Where they leave a doubt the rule says
    /// `is = "?"`, and a level that has such a piece is refused. The wording may change between releases.
    pub fn draft(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<String> {
        let (mut draft, files) = (Draft::default(), Resolver::default());
        for path in paths {
            let path = path.as_ref();
            (files.read(path).and_then(|bytes| draft.add(&bytes, path, &files)))
                .map_err(|error| error.in_file(path.display()))?;
        }
        Ok(draft.0.to_string())
    }
}

/// A draft in the making.
#[derive(Default)]
pub(crate) struct Draft(Census);

impl Draft {
    /// Takes in the `bytes` of the file at `path`. `files` supplies those that it names.
    pub(crate) fn add(&mut self, bytes: &[u8], path: &Path, files: &Resolver) -> Result<()> {
        let (exact, reading) = (decode(bytes)?, Reading::new(files));
        let text = tidy(&*exact);
        if names_a_pack(path) {
            return Err(Error::invalid("a pack of Sokoban levels needs no rules"));
        } else if is_from_editor(&text) {
            return self.0.add(&read_document(&exact, path, &reading)?.0);
        }
        self.0.has_pack |= looks_like_a_pack(&text);
        self.0.add(&legend::read(&text, path, |_| false, &Quota::for_text(&reading))?)
    }
}

/// With TOML's escape for each character that could steer a terminal, or end or reorder a line.
fn escaped(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{61C}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let escape = |c| format!("\\u{:04X}", u32::from(c));
    text.chars().map(|c| if c.is_control() || reorders(c) { escape(c) } else { c.into() }).collect()
}

/// A TOML string. JSON's escapes are TOML's too.
fn toml_text(text: &str) -> String {
    escaped(&serde_json::Value::from(text).to_string())
}

/// Cut short for a comment.
fn quoted(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    toml_text(&format!("{text:.40}")) + text.chars().nth(40).map_or("", |_| "…")
}

fn listed(entries: impl Iterator<Item = String>) -> String {
    some_of(entries, 12, ", ")
}

impl Census {
    /// Each kind with its rules, in the order of the draft.
    fn guesses(&self, game: &Game) -> Vec<(&Kind, &Tally, Vec<Guess>)> {
        let mut rules: Vec<_> =
            self.kinds.iter().map(|(kind, tally)| (kind, tally, game.guess(kind, tally))).collect();
        // A `*` in a name would select other kinds too, so those go before it.
        let has_star = |kind, tally| selector(kind, tally).concat().contains('*');
        for alike in rules.chunk_by_mut(|a, b| discriminant(a.0) == discriminant(b.0)) {
            alike.sort_by_cached_key(|&(kind, tally, _)| has_star(kind, tally));
        }
        rules
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = Game::of(self);
        let rules = self.guesses(&game);
        let starts = rules
            .iter()
            .filter(|(.., rules)| rules.iter().any(|rule| rule.roles.contains(&Role::Start)));
        let starts: usize = starts.map(|(_, tally, _)| tally.count).sum();

        f.write_str(if self.has_pack { PACK } else { "" })?;
        f.write_str(HEADER)?;
        f.write_str(if game.is_side_view { SIDE_VIEW } else { FROM_ABOVE })?;
        if self.can_join {
            let is_one_world = (1..self.levels.len()).contains(&starts);
            let line = if is_one_world { "join = true  " } else { "# join = true" };
            writeln!(f, "{line}          # the levels lie side by side, and are one world")?;
        }
        writeln!(f, "\n# Levels: {}", listed(self.levels.iter().map(quoted)))?;
        f.write_str(if self.has_ldtk { AUTO_LAYERS } else { "" })?;
        for error in self.unread_tilesets.iter().map(|error| escaped(error)) {
            writeln!(f, "# A tileset is missing, so its tiles are known by number only: {error}")?;
        }
        f.write_str(if starts == 0 { NO_START } else { "" })?;
        for (kind, tally, guesses) in rules {
            write_comment(f, tally, &guesses)?;
            for (index, guess) in guesses.into_iter().enumerate() {
                let meaning = vec![meaning(&guess)];
                writeln!(f, "{}[[rule]]", if index > 0 { "\n" } else { "" })?;
                let lines = [selector(kind, tally), guess.filter, meaning, guess.settings];
                writeln!(f, "{}", lines.concat().join("\n"))?;
            }
        }
        Ok(())
    }
}

fn meaning(guess: &Guess) -> String {
    let advice = guess.advice.as_ref().map(|advice| format!("  # {advice}")).unwrap_or_default();
    format!("is = {}{advice}", as_written(&guess.roles))
}

fn write_comment(f: &mut fmt::Formatter<'_>, tally: &Tally, guesses: &[Guess]) -> fmt::Result {
    match tally.layers.is_empty() {
        true => writeln!(f, "\n# {}", counted(tally.count, "cell"))?,
        false => writeln!(f, "\n# {} in {}", tally.count, listed(tally.layers.iter().map(quoted)))?,
    }
    if tally.ids.len() > 1 {
        let mut ids: Vec<_> = tally.ids.iter().collect();
        ids.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let ids = ids.into_iter().map(|(id, count)| format!("{id} ({count}×)"));
        writeln!(f, "#   tiles: {}", listed(ids))?;
    }
    if !tally.tags.is_empty() {
        writeln!(f, "#   tags: {}", listed(tally.tags.iter().map(quoted)))?;
    }
    for (name, field) in &tally.fields {
        let links = field.has_links.then(|| "references or points".into());
        let none = field.may_be_empty(tally).then(|| "nothing".into());
        let values = field.texts.iter().map(quoted).chain(links).chain(none);
        let note = if is_unread(name, field, guesses) { ", which no rule reads" } else { "" };
        writeln!(f, "#   field {}{note}: {}", quoted(name), listed(values))?;
    }
    Ok(())
}

/// Whether a field may matter, and none of its kind's rules reads it.
fn is_unread(name: &str, field: &Field, guesses: &[Guess]) -> bool {
    let matters = guesses.iter().any(|guess| guess.roles != [Role::Ignore]);
    let is_read = guesses.iter().flat_map(|guess| &guess.fields).any(|read| read == name);
    // A word that the whole kind shares has gone into the guess.
    let is_name =
        field.texts.len() == 1 && hint_of(field.texts.iter().map(String::as_str)).is_some();
    matters && !is_read && !is_name
}

fn selector(kind: &Kind, tally: &Tally) -> Vec<String> {
    let line = |key: &str, text: &str| format!("{key} = {}", toml_text(text));
    match kind {
        Kind::Character(character) => vec![line("char", &character.to_string())],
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
