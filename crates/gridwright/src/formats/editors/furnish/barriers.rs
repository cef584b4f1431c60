//! Doors and gates, which may be many cells wide.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Furnisher;
use crate::formats::editors::canvas::Piece;
use crate::formats::editors::rules::Role;
use crate::level::{Placed, take_touching};
use crate::{Pos, Result};

/// What opens a barrier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lock<'a> {
    Door { key: Option<&'a str>, cost: u32 },
    Gate { when: Arc<str> },
}

impl<'a> Furnisher<'a> {
    /// Pieces that merge are one barrier where they touch and have the same lock and label.
    pub(super) fn place_barriers(&mut self) -> Result<()> {
        let mut merging: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (id, piece) in self.canvas.pieces.iter().enumerate() {
            let lock = match piece.rule {
                rule if rule.is(Role::Door) => self.lock_of_door(id)?,
                rule if rule.is(Role::Gate) => self.condition(id)?.map(|when| Lock::Gate { when }),
                _ => continue,
            };
            let Some(lock) = lock else {
                // It is not locked, so it is floor, even where it is drawn over a wall.
                piece.cells.iter().for_each(|&pos| _ = self.builder.place("", pos, Placed::Floor));
                continue;
            };
            match piece.rule.merge.unwrap_or(piece.object.is_none()) {
                true => merging.entry((self.kin(id, &lock), lock)).or_default().push(id),
                false => self.place_touching(&[id], &lock),
            }
        }
        merging.into_iter().for_each(|((_, lock), ids)| self.place_touching(&ids, &lock));
        Ok(())
    }

    /// `None` if it stands open.
    fn lock_of_door(&self, id: usize) -> Result<Option<Lock<'a>>> {
        let piece: &Piece<'a> = &self.canvas.pieces[id];
        let keys = self.texts(piece, &piece.rule.key)?;
        if keys.len() > 1 {
            return Err(self.error(piece, "is a door with several keys; a door takes one"));
        }
        let cost = if keys.is_empty() { 1 } else { self.cost(piece)? };
        let key = keys.first().copied().filter(|_| cost > 0);
        self.canvas.quota.copy(key.map_or(0, str::len))?;
        let is_open = key.is_none() && piece.rule.key.is_some() && !self.buttoned.contains(&id);
        Ok((!is_open).then_some(Lock::Door { key, cost }))
    }

    /// What pieces must share to merge. Two halves of a door are often named apart, so neither an
    /// object's own name counts, nor the character of a door with a key.
    fn kin(&self, id: usize, lock: &Lock<'_>) -> &'a str {
        let piece = &self.canvas.pieces[id];
        match piece.look.filter(|_| piece.rule.label.is_none()) {
            Some(look) if piece.object.is_some() && look.class.is_empty() => "door",
            Some(look) if piece.object.is_some() => &look.class,
            Some(look)
                if !look.character.is_empty()
                    && matches!(lock, Lock::Door { key: Some(_), .. }) =>
            {
                "door"
            }
            _ => self.labels[id],
        }
    }

    /// Makes a barrier of each group of touching cells that these pieces cover.
    fn place_touching(&mut self, ids: &[usize], lock: &Lock<'_>) {
        let cells = |&id: &usize| self.canvas.pieces[id].cells.iter().map(move |&pos| (id, pos));
        let mut apart: HashSet<Pos> = ids.iter().flat_map(cells).map(|(_, pos)| pos).collect();
        for (id, first) in ids.iter().flat_map(cells) {
            let (label, cells) = (self.labels[id], take_touching(&mut apart, first));
            match lock {
                _ if cells.is_empty() => continue,
                Lock::Door { key, cost } => self.builder.place_door(label, *key, *cost, cells),
                Lock::Gate { when } => {
                    self.builder.place(label, first, Placed::Gate { when: when.clone(), cells })
                }
            };
        }
    }
}
