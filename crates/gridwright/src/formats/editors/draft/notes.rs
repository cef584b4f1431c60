//! What a draft says in its comments, as data for a form.

#![cfg(all(feature = "render", feature = "schema"))]

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::census::{Kind, Tally};
use super::guess::{Game, Guess, clues_of};
use super::{Draft, is_unread, selector};

#[derive(Serialize)]
pub(crate) struct DraftNotes<'a> {
    text: String,
    rules: Vec<RuleNotes<'a>>,
}

#[derive(Serialize)]
struct RuleNotes<'a> {
    selector: String,
    count: usize,
    layers: &'a BTreeSet<String>,
    tags: &'a BTreeSet<String>,
    tiles: &'a BTreeMap<u32, usize>,
    fields: Vec<FieldNotes<'a>>,
    clues: Vec<&'a str>,
    advice: Vec<String>,
}

#[derive(Serialize)]
struct FieldNotes<'a> {
    name: &'a str,
    values: &'a BTreeSet<String>,
    has_links: bool,
    may_be_empty: bool,
    is_unread: bool,
}

impl Draft {
    pub(crate) fn notes(&self) -> DraftNotes<'_> {
        let mut rules = Vec::new();
        for (kind, tally, guesses) in self.0.guesses(&Game::of(&self.0)) {
            rules.extend(guesses.iter().map(|guess| RuleNotes::new(kind, tally, guess, &guesses)));
        }
        DraftNotes { text: self.0.to_string(), rules }
    }
}

impl<'a> RuleNotes<'a> {
    /// `guess` is one of `all` for its kind.
    fn new(kind: &'a Kind, tally: &'a Tally, guess: &Guess, all: &[Guess]) -> Self {
        let fields = tally.fields.iter().map(|(name, field)| FieldNotes {
            name,
            values: &field.texts,
            has_links: field.has_links,
            may_be_empty: field.may_be_empty(tally),
            is_unread: is_unread(name, field, all),
        });
        // A setting that is only offered is a comment as a whole.
        let remarks = guess.settings.iter().filter_map(|line| match line.strip_prefix("# ") {
            Some(offer) => Some(offer.replace("  # ", ", ")),
            None => line.rsplit_once("\"  # ").map(|(_, remark)| remark.to_owned()),
        });
        Self {
            selector: selector(kind, tally).join("\n"),
            count: tally.count,
            layers: &tally.layers,
            tags: &tally.tags,
            tiles: &tally.ids,
            fields: fields.collect(),
            clues: clues_of(kind, tally),
            advice: guess.advice.iter().cloned().chain(remarks).collect(),
        }
    }
}
