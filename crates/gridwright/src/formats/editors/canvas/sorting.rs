//! Finding the rule for each piece of a layer, and warning of what was not read of those that matter.

use std::collections::HashMap;

use crate::Result;
use crate::formats::editors::document::{Document, Editor, Layer, Look, Sheet};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::rules::{Role, Rule, RuleSet};
use crate::formats::quoted;

/// A layer, with the meaning of each kind of tile in it and of each object.
pub(super) struct SortedLayer<'a> {
    pub(super) layer: &'a Layer,
    pub(super) tiles: HashMap<usize, Option<&'a Rule>>,
    pub(super) objects: Vec<Option<&'a Rule>>,
}

impl<'a> SortedLayer<'a> {
    pub(super) fn new(
        document: &Document,
        sheet: &Sheet,
        layer: &'a Layer,
        rules: &'a RuleSet,
        quota: &Quota,
    ) -> Result<Self> {
        quota.paint(rules.rules.len() as u64)?;
        let is_here = |rule: &&Rule| rule.takes_sheet(sheet) && rule.takes_layer(layer);
        let candidates: Vec<_> = rules.rules.iter().filter(is_here).collect();
        let warn = |kind: &str, name: &str, doubt: &str| {
            quota.reading.warn(format!("{kind} {} {doubt}", quoted(name)));
        };
        let rule_of = |look: &Look| {
            for &rule in &candidates {
                quota.paint(1)?;
                if !rule.takes(look)? {
                    continue;
                }
                for doubt in look.doubts.iter().filter(|_| !rule.is(Role::Ignore)) {
                    match &look.tile {
                        Some(tile) => warn("tileset", &tile.tileset, doubt),
                        None => warn("entity", &look.class, doubt),
                    }
                }
                return Ok(Some(rule));
            }
            Ok(None)
        };
        let (mut tiles, mut last) = (HashMap::new(), None);
        let stamps = layer.patches.iter().flat_map(|patch| &patch.tiles);
        for look in stamps.filter_map(|stamp| stamp.look()) {
            if last.replace(look) != Some(look) && !tiles.contains_key(&look) {
                tiles.insert(look, rule_of(&document.looks[look])?);
            }
        }
        let objects = layer.objects.iter().map(|object| rule_of(&object.look));
        let objects: Vec<_> = objects.collect::<Result<_>>()?;
        if let Some(doubt) = layer.doubt {
            let mut used: Vec<_> = tiles.values().chain(&objects).copied().collect();
            if used.is_empty() {
                // A layer that is not read at all can still be ignored by a rule.
                used.push(rule_of(&Look::default())?);
            }
            // What LDtk paints by itself follows from values that are read, so it needs no rule.
            let needs_rule = document.editor == Editor::Tiled;
            if used.iter().any(|rule| rule.map_or(needs_rule, |rule| !rule.is(Role::Ignore))) {
                warn("layer", &layer.name(), doubt);
            }
        }
        Ok(Self { layer, tiles, objects })
    }

    pub(super) fn has_meaningful_tiles(&self) -> bool {
        self.tiles.values().flatten().any(|rule| !rule.is(Role::Ignore))
    }
}
