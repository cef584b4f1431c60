//! The pieces to which no rule gives a meaning. They are gathered, so that one error tells of all.

use super::Canvas;
use crate::formats::editors::document::{Editor, InText, Layer, Look};
use crate::formats::editors::rules::Rule;
use crate::wording::some_of;
use crate::{Error, Pos, Result};

const LISTED: usize = 6;
const MOST_KINDS: usize = 1000;

/// The pieces of one kind.
pub(super) struct Sightings {
    /// `None` if it lies outside its level.
    pub(super) first: Option<Pos>,
    pub(super) count: usize,
}

impl Canvas<'_> {
    /// Counts pieces with no meaning. `rule` selects them but still says `"?"`.
    pub(super) fn miss(&mut self, look: &Look, of: &Layer, rule: Option<&Rule>, seen: Sightings) {
        let mut kind = look.describe(self.document.editor);
        if self.document.editor != Editor::Text {
            kind += &format!(" in layer {:?}", of.name());
        }
        if let Some(rule) = rule {
            kind += &format!(", left as \"?\" by {}", self.rules.cite(rule));
        }
        if let Some(known) = self.unruled.get_mut(&kind) {
            known.count += seen.count;
        } else if self.unruled.len() < MOST_KINDS {
            self.unruled.insert(kind, seen);
        }
    }

    pub(super) fn require_meanings(&self, in_text: Option<&InText>) -> Result<()> {
        if self.unruled.is_empty() {
            return Ok(());
        }
        let pieces = match self.document.editor {
            Editor::Ldtk => "tiles, values or entities",
            Editor::Tiled => "tiles or objects",
            Editor::Text => "characters",
        };
        let kinds = self.unruled.iter().map(|(kind, Sightings { first, count })| {
            let at = first.map_or("off the level".into(), |pos| format!("at {pos}"));
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("{kind}: {at}{more}")
        });
        let kinds = some_of(kinds, LISTED, "\n  ");
        let advice = "Give each a rule, with is = \"ignore\" if it does not matter";
        let cause = format!("no rule says what these {pieces} mean:\n  {kinds}\n{advice}; ");
        let error = Error::invalid(cause).option("draft_rules").then(" lists them all");
        let first =
            self.unruled.values().filter_map(|seen| seen.first).min_by_key(|pos| (pos.y, pos.x));
        Err(match in_text.zip(first) {
            Some((text, pos)) => error.at(text.line + pos.y as usize, text.column + pos.x as usize),
            None => error,
        })
    }
}
