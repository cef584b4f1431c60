//! Lists, counts, and the names of things and places.

use std::fmt::Display;

use crate::Pos;
use crate::level::{Report, Thing, ThingKind};
use crate::wording::key_called;

/// How many entries of a list are spelled out. The report's getters have them all.
pub(super) const LISTED: usize = 8;

/// Such as "a, b and c", or "a, b and 12 more".
pub(super) fn list(entries: impl ExactSizeIterator<Item = impl Display>) -> String {
    let more = entries.len().saturating_sub(LISTED);
    let mut words: Vec<String> = entries.take(LISTED).map(|entry| entry.to_string()).collect();
    words.extend((more > 0).then(|| format!("{more} more")));
    match words.split_last() {
        Some((last, [_, ..])) => format!("{} and {last}", words[..words.len() - 1].join(", ")),
        _ => words.concat(),
    }
}

pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Report {
    /// With where the editor shows the cell, if that differs.
    pub(super) fn place(&self, pos: Pos) -> String {
        let shown = self.outline.rooms.iter().find_map(|room| {
            let (x, y) = (pos.x.checked_sub(room.corner.x)?, pos.y.checked_sub(room.corner.y)?);
            let (shown_x, shown_y) =
                (room.shown_at[0] + i64::from(x), room.shown_at[1] + i64::from(y));
            (x < room.width && y < room.height).then(|| match &room.name {
                Some(name) => format!(" ({name} {shown_x},{shown_y})"),
                None => format!(" ({shown_x},{shown_y} in the editor)"),
            })
        });
        format!("{pos}{}", shown.unwrap_or_default())
    }

    pub(super) fn mention(&self, thing: &Thing) -> String {
        let at = self.place(thing.at);
        match thing.kind {
            ThingKind::Key => format!("{} at {at}", key_called(&thing.name)),
            ThingKind::Treasure if thing.what().chars().count() == 1 => {
                format!("the treasure at {at}")
            }
            ThingKind::Treasure => format!("the {} at {at}", thing.name),
            ThingKind::OneWay => format!("the one-way passage at {at}"),
            ThingKind::Crumble => format!("the crumbling floor at {at}"),
            kind => format!("the {} at {at}", kind.name()),
        }
    }

    pub(super) fn some_exit(&self) -> &'static str {
        if self.outline.exits == 1 { "the exit" } else { "an exit" }
    }

    pub(super) fn mention_goal(&self, thing: &Thing) -> String {
        if thing.kind == ThingKind::Exit { self.some_exit().into() } else { self.mention(thing) }
    }
}
