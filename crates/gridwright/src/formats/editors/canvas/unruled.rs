//! The pieces to which no rule gives a meaning. They are gathered, so that one error tells of all.

use std::collections::BTreeMap;

use crate::formats::editors::document::{Described, Editor, Layer, Look};
use crate::formats::editors::rules::{Meaning, RuleSet};
use crate::{Error, Pos, Result};

const LISTED: usize = 6;
const MOST_KINDS: usize = 1000;

/// The pieces of one kind.
pub(super) struct Sightings {
    /// `None` if it lies outside its level.
    pub(super) first: Option<Pos>,
    pub(super) count: usize,
}

pub(super) struct Unruled<'a> {
    editor: Editor,
    rules: &'a RuleSet,
    kinds: BTreeMap<String, Sightings>,
}

impl<'a> Unruled<'a> {
    pub(super) fn new(editor: Editor, rules: &'a RuleSet) -> Self {
        Self { editor, rules, kinds: BTreeMap::new() }
    }

    /// `left_open` is the rule that selects the pieces but still says `"?"`, if there is one.
    pub(super) fn note(
        &mut self,
        look: &Look,
        layer: &Layer,
        left_open: Option<&Meaning>,
        sightings: Sightings,
    ) {
        let mut kind = format!("{} in layer {:?}", Described(look, self.editor), layer.name());
        if let Some(meaning) = left_open {
            kind += &format!(", left as \"?\" by {}", self.rules.cite(meaning));
        }
        if let Some(known) = self.kinds.get_mut(&kind) {
            known.count += sightings.count;
        } else if self.kinds.len() < MOST_KINDS {
            self.kinds.insert(kind, sightings);
        }
    }

    pub(super) fn require_none(&self) -> Result<()> {
        if self.kinds.is_empty() {
            return Ok(());
        }
        let pieces = match self.editor {
            Editor::Ldtk => "tiles, values or entities",
            Editor::Tiled => "tiles or objects",
        };
        let mut cause = format!("no rule says what these {pieces} mean:");
        for (kind, Sightings { first, count }) in self.kinds.iter().take(LISTED) {
            let at = first.map_or("off the level".into(), |pos| format!("at {pos}"));
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            cause += &format!("\n  {kind}: {at}{more}");
        }
        if self.kinds.len() > LISTED {
            cause += "\n  and others";
        }
        cause += "\nGive each a rule, with is = \"ignore\" if it does not matter; ";
        Err(Error::invalid(cause).option("draft_rules").then(" lists them all"))
    }
}
