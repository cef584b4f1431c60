//! From the pieces on a canvas to the things of a level, with their keys, labels and links.

mod barriers;
mod fields;
mod links;
mod signals;

use std::collections::{HashMap, HashSet};

use super::canvas::{Canvas, Piece};
use super::rules::Role;
use crate::level::{Level, LevelBuilder, Placed};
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
    /// The same for plates and switches.
    signal_at: HashMap<Pos, usize>,
    /// How many pieces are given each signal.
    givers: HashMap<&'a str, usize>,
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
        signal_at: HashMap::new(),
        givers: HashMap::new(),
        buttoned: HashSet::new(),
    };
    for (id, piece) in canvas.pieces.iter().enumerate() {
        let label = furnisher.label(piece)?;
        canvas.quota.copy(label.len().saturating_mul(piece.cells.len()))?;
        furnisher.labels.push(label);
        furnisher.by_label.entry(label).or_default().push(id);
        furnisher.by_id.extend(piece.object.map(|object| (object.id.as_str(), id)));
        let cells = piece.cells.iter().map(|&pos| (pos, id));
        if piece.rule.is(Role::Door) {
            furnisher.door_at.extend(cells);
        } else if piece.rule.is(Role::Plate) || piece.rule.is(Role::Switch) {
            furnisher.signal_at.extend(cells);
            for signal in furnisher.texts(piece, &piece.rule.signal)? {
                *furnisher.givers.entry(signal).or_default() += 1;
            }
        }
    }
    for (id, piece) in canvas.pieces.iter().enumerate() {
        piece.rule.roles.iter().try_for_each(|&role| furnisher.place(id, role))?;
    }
    furnisher.place_barriers()?;
    furnisher.place_teleporters()?;
    if canvas.rules.gravity {
        // Falling out of one level of a world is as deadly as falling out of the lowest.
        canvas.voids_below_levels().for_each(|pos| _ = furnisher.builder.hazard(pos));
    }
    Ok(furnisher.builder)
}

impl<'a> Furnisher<'a> {
    fn error(&self, piece: &Piece<'_>, fault: impl std::fmt::Display) -> Error {
        let rule = self.canvas.rules.cite(piece.rule);
        Error::invalid(format!("by {rule}, {} {fault}", self.canvas.describe(piece)))
    }

    /// Places a piece in one of its meanings, unless that must wait for the other pieces.
    fn place(&mut self, id: usize, role: Role) -> Result<()> {
        let piece = &self.canvas.pieces[id];
        let rule = piece.rule;
        let all = match role {
            Role::Start => vec![Placed::Start],
            Role::Exit => {
                vec![Placed::Exit { when: self.condition(id)?, walk_over: rule.walk_over }]
            }
            Role::Treasure => vec![Placed::Treasure],
            Role::OneWay => vec![Placed::OneWay(self.heading(piece)?)],
            Role::Button => vec![Placed::Button { doors: self.doors_of(id)? }],
            Role::Key => return self.place_keys(piece),
            Role::Block => vec![Placed::Block],
            Role::Target => vec![Placed::Target],
            Role::Plate => {
                self.signals(id)?.into_iter().map(|signal| Placed::Plate { signal }).collect()
            }
            Role::Switch => {
                let switch = |signal| Placed::Switch { signal, sets: rule.sets };
                self.signals(id)?.into_iter().map(switch).collect()
            }
            _ => role.plain_ground().map(Placed::Ground).into_iter().collect(),
        };
        let cells = if role.takes_one_cell() { piece.anchor.as_slice() } else { &piece.cells };
        for placed in all {
            cells
                .iter()
                .for_each(|&pos| _ = self.builder.place(self.labels[id], pos, placed.clone()));
        }
        Ok(())
    }

    fn place_keys(&mut self, piece: &Piece<'a>) -> Result<()> {
        let (names, mut removes) = (self.texts(piece, &piece.rule.key)?, piece.rule.removed_keys());
        if names.is_empty() {
            return Err(self.error(piece, "is a key, but the field that names it is empty"));
        }
        self.canvas.quota.things(names.len() - 1 + removes.len())?;
        self.canvas.quota.copy(names.iter().map(|name| name.len()).sum())?;
        for name in names {
            // Only the first removes any, or it would take away the others of its own piece.
            let key = Placed::Key { removes: std::mem::take(&mut removes) };
            self.builder.place(name, piece.anchor.unwrap_or(piece.cells[0]), key);
            let Some((height, length)) = piece.rule.jump() else { continue };
            if !self.canvas.rules.gravity {
                let rule = self.canvas.rules.cite(piece.rule);
                let doubt =
                    format!("{rule} gives a jump, which means nothing without gravity = true");
                self.canvas.quota.reading.warn(doubt);
            } else {
                self.builder.jump_with(name, height, length);
            }
        }
        Ok(())
    }
}
