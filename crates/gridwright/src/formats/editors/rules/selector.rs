//! Which pieces a rule is about. Each list that it gives must have a match.

use super::Rule;
use super::values::{Characters, TileIds, Word, Words};
use crate::Result;
use crate::formats::editors::document::{InText, Layer, Look, Sheet, Value};

/// `*` in a pattern stands for any run of characters.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let after = |text, part: &str| str::split_once(text, part).map(|(_, after)| after);
    !text.is_empty() && between.and_then(|text| middle.split('*').try_fold(text, after)).is_some()
}

fn any_fits<T: AsRef<str>>(patterns: &Words, texts: impl IntoIterator<Item = T>) -> bool {
    texts
        .into_iter()
        .any(|text| patterns.all().iter().any(|pattern| fits(&pattern.0, text.as_ref())))
}

fn allows<T: AsRef<str>>(patterns: &Option<Words>, texts: impl IntoIterator<Item = T>) -> bool {
    patterns.as_ref().is_none_or(|patterns| any_fits(patterns, texts))
}

impl Rule {
    /// A text level answers to its number, to its file's name, and to both as `file:number`.
    pub(in crate::formats::editors) fn takes_sheet(&self, sheet: &Sheet) -> bool {
        let in_file = |text: &InText| [text.file.clone(), format!("{}:{}", text.file, sheet.name)];
        allows(&self.level, [&sheet.name])
            || allows(&self.level, sheet.in_text.iter().flat_map(in_file))
    }

    /// A layer answers to its own name, to that of each group around it, and to its whole path.
    pub(in crate::formats::editors) fn takes_layer(&self, layer: &Layer) -> bool {
        allows(&self.layer, &layer.path)
            || layer.path.len() > 1 && allows(&self.layer, [layer.name()])
    }

    /// Fails if the answer lies in a tileset that could not be read.
    pub(in crate::formats::editors) fn takes(&self, look: &Look) -> Result<bool> {
        let tile = look.tile.as_ref();
        let has_id =
            |ids: &TileIds| tile.is_some_and(|tile| ids.0.iter().any(|ids| ids.contains(&tile.id)));
        let value_names =
            look.value.into_iter().flat_map(|value| [value.to_string(), look.name.clone()]);
        let has_character = |list: &Characters| look.character.contains(&list.0[..]);
        if !(self.char.as_ref().is_none_or(has_character)
            && self.tile.as_ref().is_none_or(has_id)
            && allows(&self.value, value_names)
            && allows(&self.name, [&look.name]))
        {
            return Ok(false);
        }
        let mut classes = [&self.class, &self.entity].into_iter().flatten().peekable();
        let asks_class = classes.peek().is_some();
        let mut fields = self.r#where.iter().flatten();
        let lacks = |(name, _): (&Word, _)| !look.fields.contains_key(&name.0);
        if let Some(error) = tile.and_then(|tile| tile.unread.as_ref())
            && (asks_class && look.class.is_empty() || fields.clone().any(lacks))
        {
            return Err(error.clone());
        }
        // A field that is absent, null or empty counts as the empty text.
        let has_value = |(name, patterns): (&Word, &Words)| match look.fields.get(&name.0) {
            Some(values) if !values.is_empty() => {
                any_fits(patterns, values.iter().map(|value| Value::text(value).unwrap_or("*")))
            }
            _ => any_fits(patterns, [""]),
        };
        Ok(allows(&self.tileset, tile.map(|tile| &tile.tileset))
            && (!asks_class || classes.any(|patterns| any_fits(patterns, [&look.class])))
            && allows(&self.tag, &look.tags)
            && fields.all(has_value))
    }
}
