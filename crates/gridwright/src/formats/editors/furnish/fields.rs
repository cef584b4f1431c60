//! The words that a rule takes from a piece: its key, label, cost and heading.

use super::Furnisher;
use crate::formats::editors::canvas::Piece;
use crate::formats::editors::document::Value;
use crate::formats::editors::rules::{Role, Text, parse_heading};
use crate::formats::quoted;
use crate::{Heading, Result};

impl<'a> Furnisher<'a> {
    pub(super) fn field(&self, piece: &Piece<'a>, name: &str) -> Result<&'a [Value]> {
        let fields = piece.look.map(|look| &look.fields);
        if let Some(values) = fields.and_then(|fields| fields.get(name)) {
            return Ok(values);
        }
        if let Some(error) = piece.look.and_then(|look| look.tile.as_ref()?.unread.clone()) {
            return Err(error);
        }
        let names: Vec<String> =
            fields.into_iter().flatten().take(12).map(|(name, _)| quoted(name)).collect();
        let has = if names.is_empty() { "none".into() } else { names.join(", ") };
        Err(self.error(piece, format_args!(
            "needs the field {name:?}, but it has {has}; an earlier rule with where = {{ {name:?} = \"\" }} can take those without it"
        )))
    }

    pub(super) fn texts(
        &self,
        piece: &Piece<'a>,
        text: impl Into<Option<&'a Text>>,
    ) -> Result<Vec<&'a str>> {
        let name = match text.into() {
            None => return Ok(Vec::new()),
            Some(Text::Given(text)) => return Ok(vec![text]),
            Some(Text::Field { field }) => &field.0,
        };
        let texts: Option<_> = self.field(piece, name)?.iter().map(Value::text).collect();
        let fault = "which holds a reference or a point";
        texts.ok_or_else(|| {
            self.error(piece, format!("needs a name in its field {name:?}, {fault}"))
        })
    }

    pub(super) fn label(&self, piece: &Piece<'a>) -> Result<&'a str> {
        let given = self.texts(piece, &piece.rule.label)?;
        let own =
            piece.look.into_iter().flat_map(|look| [&look.character, &look.name, &look.class]);
        let mut labels = given.into_iter().chain(own.map(String::as_str));
        let is_called = |role: &&Role| role.is_thing() && !matches!(role, Role::Start | Role::Key);
        let fallback = piece.rule.roles.iter().find(is_called).map_or("", |role| role.name());
        Ok(labels.find(|label| !label.is_empty()).unwrap_or(fallback))
    }

    /// How many keys a door needs: one, if its field is empty.
    pub(super) fn cost(&self, piece: &Piece<'a>) -> Result<u32> {
        let word = self.texts(piece, &piece.rule.cost)?.join(",");
        let cost = if word.is_empty() { Ok(1) } else { word.trim().trim_end_matches(".0").parse() };
        cost.map_err(|_| {
            self.error(piece, format!("has the cost {}, which is no number of keys", quoted(&word)))
        })
    }

    pub(super) fn heading(&self, piece: &Piece<'a>) -> Result<Heading> {
        let word = self.texts(piece, &piece.rule.heading)?.join(",");
        let drawn = parse_heading(&word).ok_or_else(|| {
            let fault = "which is not N, E, S, W, up, right, down or left";
            self.error(piece, format!("has the heading {}, {fault}", quoted(&word)))
        })?;
        let flipped = piece.stamp.flip(drawn, self.canvas.document.is_isometric);
        let turns = piece.object.map_or(0, |object| object.quarter_turns);
        Ok(Heading::EIGHT[(flipped as usize + 2 * turns) % 8])
    }
}
