//! From the pieces on a canvas to the things of a level, with their keys, labels and links.

mod fields;
mod links;

use std::collections::{BTreeMap, HashMap, HashSet};

use super::canvas::{Canvas, Piece};
use super::rules::Role;
use crate::level::{Level, LevelBuilder, Placed, take_touching};
use crate::{Error, Pos, Result};

struct Furnisher<'a> {
    canvas: &'a Canvas<'a>,
    builder: LevelBuilder,
    /// By piece.
    labels: Vec<&'a str>,
    by_id: HashMap<&'a str, usize>,
    by_label: HashMap<&'a str, Vec<usize>>,
    /// The piece of a door that covers each cell.
    door_at: HashMap<Pos, usize>,
    /// The doors that some button opens.
    buttoned: HashSet<usize>,
}

/// A builder with the walls and things of the canvas.
pub(super) fn furnish(canvas: &Canvas<'_>) -> Result<LevelBuilder> {
    let mut furnisher = Furnisher {
        canvas,
        builder: Level::builder(&canvas.walls()?),
        labels: Vec::new(),
        by_id: HashMap::new(),
        by_label: HashMap::new(),
        door_at: HashMap::new(),
        buttoned: HashSet::new(),
    };
    for (id, piece) in canvas.pieces.iter().enumerate() {
        let label = furnisher.label(piece)?;
        canvas.quota.copy(label.len() * piece.cells.len())?;
        furnisher.labels.push(label);
        furnisher.by_label.entry(label).or_default().push(id);
        furnisher.by_id.extend(piece.object.map(|object| (object.id.as_str(), id)));
        if piece.rule.is == Role::Door {
            furnisher.door_at.extend(piece.cells.iter().map(|&pos| (pos, id)));
        }
    }
    (0..canvas.pieces.len()).try_for_each(|id| furnisher.place(id))?;
    furnisher.place_doors()?;
    furnisher.place_teleporters()?;
    furnisher.builder.settings = canvas.rules.settings();
    Ok(furnisher.builder)
}

impl<'a> Furnisher<'a> {
    fn error(&self, piece: &Piece<'_>, fault: impl std::fmt::Display) -> Error {
        let rule = self.canvas.rules.cite(piece.rule);
        Error::invalid(format!("by {rule}, {} {fault}", self.canvas.describe(piece)))
    }

    fn place(&mut self, id: usize) -> Result<()> {
        let piece = &self.canvas.pieces[id];
        let placed = match piece.rule.is {
            Role::Start => Placed::Start,
            Role::Exit => Placed::Exit { when: None, walk_over: false },
            Role::Treasure => Placed::Treasure,
            Role::OneWay => Placed::OneWay(self.heading(piece)?),
            Role::Button => Placed::Button { doors: self.doors_of(id)? },
            Role::Key => {
                let names = self.texts(piece, &piece.rule.key)?;
                if names.is_empty() {
                    return Err(self.error(piece, "is a key, but the field that names it is empty"));
                }
                self.canvas.quota.things(names.len() - 1)?;
                self.canvas.quota.copy(names.iter().map(|name| name.len()).sum())?;
                names.into_iter().for_each(|name| _ = self.builder.key(name, piece.cells[0]));
                return Ok(());
            }
            _ => return Ok(()),
        };
        for &pos in &piece.cells {
            self.builder.place(self.labels[id], pos, placed.clone());
        }
        Ok(())
    }

    /// Pieces that merge are one door where they touch and have the same key and label.
    fn place_doors(&mut self) -> Result<()> {
        let mut merging: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let pieces = self.canvas.pieces.iter().enumerate();
        for (id, piece) in pieces.filter(|(_, piece)| piece.rule.is == Role::Door) {
            let key = match &self.texts(piece, &piece.rule.key)?[..] {
                [_, _, ..] => {
                    return Err(self.error(piece, "is a door with several keys; a door takes one"));
                }
                [] if piece.rule.key.is_some() && !self.buttoned.contains(&id) => {
                    // It is not locked, so it is floor, even where it is drawn over a wall.
                    for &pos in &piece.cells {
                        self.builder.place("", pos, Placed::Floor);
                    }
                    continue;
                }
                keys => keys.first().copied(),
            };
            self.canvas.quota.copy(key.map_or(0, str::len))?;
            // Two halves of a door are often named apart, so an object's own name does not count.
            let label = match piece.object.filter(|_| piece.rule.label.is_none()) {
                Some(object) if object.look.class.is_empty() => "door",
                Some(object) => &object.look.class,
                None => self.labels[id],
            };
            match piece.rule.merge.unwrap_or(piece.object.is_none()) {
                true => merging.entry((label, key)).or_default().push(id),
                false => self.place_touching(&[id], key),
            }
        }
        merging.into_iter().for_each(|((_, key), ids)| self.place_touching(&ids, key));
        Ok(())
    }

    /// Makes a door of each group of touching cells that these pieces cover.
    fn place_touching(&mut self, ids: &[usize], key: Option<&str>) {
        let cells = |&id: &usize| self.canvas.pieces[id].cells.iter().map(move |&pos| (id, pos));
        let mut apart: HashSet<Pos> = ids.iter().flat_map(cells).map(|(_, pos)| pos).collect();
        for (id, first) in ids.iter().flat_map(cells) {
            let door = take_touching(&mut apart, first);
            if !door.is_empty() {
                self.builder.place_door(self.labels[id], key, 1, door);
            }
        }
    }
}
