//! The terms of a play: the goal, the keys held at the start, and the keys that doors spend.

use std::collections::HashSet;

use super::layout::{KeyId, Level};
use super::{Goal, Thing, ThingKind};
use crate::{Error, Result};

/// Terms as a person gives them, with keys by name. A level and a check each bring some.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// Each entry is a list of keys, as [`Check::holding`](super::Check::holding) takes it.
    pub(crate) holding: Vec<String>,
    pub(crate) consume: Vec<String>,
    pub(crate) consume_all: bool,
    pub(crate) collect_all: bool,
    /// Names that are no slip, even in a level that has no such key.
    pub(crate) keys_of_game: Vec<String>,
}

/// Whether `list` says "all", and cannot be read as the name or the letters of keys among `things`.
fn means_every_key(list: &str, things: &[Thing]) -> bool {
    let is_key = |name: &str| things.iter().any(|thing| thing.key() == Some(name));
    list.eq_ignore_ascii_case("all") && !is_key(list) && !list.split_inclusive(|_| true).all(is_key)
}

/// The terms for one level.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) goal: Goal,
    /// By key.
    pub(super) held: Vec<u32>,
    /// By key.
    pub(super) is_spent: Vec<bool>,
    /// Names that were given, but that no key or door of the level has.
    pub(super) unknown_keys: Vec<String>,
    /// Those of them that the rules do not know either, each once.
    pub(super) doubtful_keys: Vec<String>,
}

impl Terms {
    /// Adds `asked` to the level's own settings. The goal follows from the level's `things`.
    pub(super) fn new(level: &Level, things: &[Thing], asked: &Settings) -> Result<Self> {
        let both = [&level.settings, asked];
        let has = |kind| things.iter().any(|thing| thing.kind == kind);
        let collect_all = both.iter().any(|settings| settings.collect_all);
        let goal = match (has(ThingKind::Exit), has(ThingKind::Treasure)) {
            (true, true) if collect_all => Goal::TreasuresThenExit,
            (true, _) => Goal::Exit,
            (false, _) if has(ThingKind::Target) => Goal::Targets,
            (false, true) => Goal::Treasures,
            (false, false) => Goal::Keys,
        };
        let count = level.key_names.len();
        let mut terms = Self {
            goal,
            held: vec![0; count],
            is_spent: vec![both.iter().any(|settings| settings.consume_all); count],
            unknown_keys: Vec::new(),
            doubtful_keys: Vec::new(),
        };
        for list in both.iter().flat_map(|settings| &settings.holding) {
            terms.keys_in(level, list)?.into_iter().for_each(|key| terms.held[key] += 1);
        }
        for list in both.iter().flat_map(|settings| &settings.consume) {
            if means_every_key(list.trim(), things) {
                terms.is_spent.fill(true);
            } else {
                terms.keys_in(level, list)?.into_iter().for_each(|key| terms.is_spent[key] = true);
            }
        }
        let mut settled: HashSet<&String> = level.settings.keys_of_game.iter().collect();
        terms.doubtful_keys =
            terms.unknown_keys.iter().filter(|key| settled.insert(key)).cloned().collect();
        Ok(terms)
    }

    /// Reads `list` as one name if it can, else as names between commas, else between spaces, and
    /// last as letters.
    fn keys_in(&mut self, level: &Level, list: &str) -> Result<Vec<KeyId>> {
        let find = |name: &str| level.key_names.iter().position(|known| **known == *name);
        let list = list.trim();
        if let Some(key) = find(list) {
            return Ok(vec![key]);
        }
        let parts: Vec<&str> = match list.contains(',') {
            true => list.split(',').collect(),
            false => list.split_whitespace().collect(),
        };
        if parts != [list] {
            let keys = parts.into_iter().map(|part| self.keys_in(level, part));
            return Ok(keys.collect::<Result<Vec<_>>>()?.concat());
        }
        match list.chars().map(|letter| find(letter.encode_utf8(&mut [0; 4]))).collect() {
            Some(keys) => Ok(keys),
            // The keys problem writes "no keys" so.
            None if list == "0" => Ok(Vec::new()),
            None if level.is_lettered => Err(Error::invalid(format!(
                "{list:?} names no keys: those of a text level are the small letters a to z"
            ))),
            // One list may serve many levels, of which only some have that key.
            None => {
                self.unknown_keys.push(list.to_owned());
                Ok(Vec::new())
            }
        }
    }
}
