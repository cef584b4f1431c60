//! Counting the kinds of piece that some files hold.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::formats::editors::document::{Document, Editor, Layer, Look, TileId, Value};

/// How many different values of a field are remembered.
const MOST_VALUES: usize = 40;

/// What one rule of a draft selects. The more specific come first, as their rules must.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Character(char),
    Value {
        layer: String,
        number: u32,
        name: String,
    },
    Class {
        editor_word: &'static str,
        class: String,
    },
    Named(String),
    /// One tile that has properties or tags, or with no `id` all the plain tiles of a layer.
    Tiles {
        layer: String,
        tileset: String,
        id: Option<u32>,
    },
    /// Objects with no class, name or tile.
    Shapes {
        layer: String,
    },
}

impl Kind {
    fn of(look: &Look, layer: String, editor: Editor) -> Self {
        if let Some(character) = look.character.chars().next() {
            return Self::Character(character);
        }
        let editor_word = if editor == Editor::Ldtk { "entity" } else { "class" };
        let is_plain = look.fields.is_empty() && look.tags.is_empty();
        match (look.value, &look.tile) {
            (Some(number), _) => Self::Value { layer, number, name: look.name.clone() },
            _ if !look.class.is_empty() => Self::Class { editor_word, class: look.class.clone() },
            _ if !look.name.is_empty() => Self::Named(look.name.clone()),
            (_, Some(TileId { tileset, id, .. })) => {
                Self::Tiles { layer, tileset: tileset.clone(), id: (!is_plain).then_some(*id) }
            }
            _ => Self::Shapes { layer },
        }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) count: usize,
    /// The number of each tile.
    pub(super) ids: BTreeMap<u32, usize>,
    pub(super) layers: BTreeSet<String>,
    pub(super) tags: BTreeSet<String>,
    pub(super) fields: BTreeMap<String, Field>,
}

#[derive(Default)]
pub(super) struct Field {
    pub(super) texts: BTreeSet<String>,
    pub(super) has_links: bool,
    pub(super) has_empty: bool,
    /// How many pieces have the field at all.
    pub(super) present: usize,
}

impl Field {
    pub(super) fn may_be_empty(&self, of: &Tally) -> bool {
        self.has_empty || self.present < of.count
    }
}

#[derive(Default)]
pub(super) struct Census {
    pub(super) kinds: BTreeMap<Kind, Tally>,
    /// The names of the levels, file by file.
    pub(super) levels: Vec<String>,
    /// Whether some project lays several levels out side by side.
    pub(super) can_join: bool,
    pub(super) has_ldtk: bool,
    /// Whether some text looks like Sokoban levels.
    pub(super) has_pack: bool,
    pub(super) unread_tilesets: BTreeSet<String>,
}

impl Census {
    pub(super) fn add(&mut self, document: &Document) -> Result<()> {
        self.has_ldtk |= document.editor == Editor::Ldtk;
        self.can_join |=
            document.sheets.len() > 1 && document.sheets.iter().all(|sheet| sheet.is_placed);
        for sheet in &document.sheets {
            let file = sheet.in_text.as_ref().map(|text| format!("{}:", text.file));
            self.levels.push(file.unwrap_or_default() + &sheet.name);
            for layer in sheet.layers.as_ref().map_err(Clone::clone)? {
                let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
                let runs =
                    layer.patches.iter().flat_map(|patch| patch.tiles.chunk_by(|a, b| a == b));
                for (look, count) in runs.filter_map(|run| Some((run[0].look()?, run.len()))) {
                    *counts.entry(look).or_default() += count;
                }
                let tiles = counts.into_iter().map(|(look, count)| (&document.looks[look], count));
                for (look, count) in
                    tiles.chain(layer.objects.iter().map(|object| (&object.look, 1)))
                {
                    self.count(document.editor, layer, look, count);
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, editor: Editor, layer: &Layer, look: &Look, count: usize) {
        let tally = self.kinds.entry(Kind::of(look, layer.name(), editor)).or_default();
        tally.count += count;
        tally.layers.extend((editor != Editor::Text).then(|| layer.name()));
        tally.tags.extend(look.tags.iter().cloned());
        if let Some(tile) = &look.tile {
            *tally.ids.entry(tile.id).or_default() += count;
            self.unread_tilesets.extend(tile.unread.as_ref().map(ToString::to_string));
        }
        for (name, values) in &look.fields {
            let field = tally.fields.entry(name.clone()).or_default();
            field.present += count;
            field.has_empty |= values.is_empty();
            field.has_links |= values.iter().any(|value| value.text().is_none());
            for text in values.iter().filter_map(Value::text) {
                field.texts.extend((field.texts.len() < MOST_VALUES).then(|| text.to_owned()));
            }
        }
    }
}
