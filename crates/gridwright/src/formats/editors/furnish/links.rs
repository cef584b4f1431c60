//! What buttons open, and where teleporters lead.

use std::collections::HashSet;

use super::Furnisher;
use crate::formats::editors::canvas::Piece;
use crate::formats::editors::document::Value;
use crate::formats::editors::rules::{Role, Target};
use crate::formats::text::{quoted, tidy};
use crate::level::Placed;
use crate::{Pos, Result};

/// What a button, a teleporter or a gate refers to.
#[derive(Clone, Copy)]
pub(super) enum Referent {
    Piece(usize),
    Cell(Pos),
}

impl<'a> Furnisher<'a> {
    pub(super) fn referents(
        &self,
        id: usize,
        target: impl Into<Option<&'a Target>>,
    ) -> Result<Vec<Referent>> {
        let piece = &self.canvas.pieces[id];
        let lists: Result<Vec<Vec<Referent>>> = match target.into() {
            None => return Ok(Vec::new()),
            Some(Target::Cells(cells)) => {
                let Pos { x: left, y: top } = piece.origin;
                let shifted = |&(x, y): &_| Pos::new(left.saturating_add(x), top.saturating_add(y));
                return Ok(cells.all().iter().map(shifted).map(Referent::Cell).collect());
            }
            Some(Target::Labels(labels)) => {
                labels.all().iter().map(|label| self.labelled(id, &tidy(label))).collect()
            }
            Some(Target::Field { field }) => {
                let values = self.field(piece, &field.0)?;
                values.iter().map(|value| self.named_by(id, value, field.0.contains('.'))).collect()
            }
        };
        Ok(lists?.concat())
    }

    /// The pieces with this label, but for the one that asks.
    fn labelled(&self, id: usize, label: &str) -> Result<Vec<Referent>> {
        let others = self.by_label.get(label).into_iter().flatten().filter(|&&other| other != id);
        let others: Vec<Referent> = others.map(|&other| Referent::Piece(other)).collect();
        self.canvas.quota.things(others.len())?;
        if others.is_empty() {
            let label = quoted(label);
            let fault = format!("refers to {label}, but nothing else in the level has that label");
            return Err(self.error(&self.canvas.pieces[id], fault));
        }
        Ok(others)
    }

    fn named_by(&self, id: usize, value: &Value, is_member: bool) -> Result<Vec<Referent>> {
        // Tiled's JSON gives the members of a class no types, so a reference is a bare number.
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let is_id = |text| is_member && is_number(text) && !self.by_label.contains_key(text);
        let referent = match value {
            Value::Text(label) if !is_id(label.as_str()) => return self.labelled(id, label),
            Value::Text(none) if none == "0" => return Ok(Vec::new()),
            Value::Text(other) | Value::Reference(other) => {
                self.by_id.get(other.as_str()).copied().map(Referent::Piece).ok_or_else(|| {
                    let hint = "if it is in another, set join = true";
                    format!("refers to {}, which is not in this level; {hint}", quoted(other))
                })
            }
            Value::Point(point) => (self.canvas.lattice.cell_at(*point).map(Referent::Cell))
                .ok_or_else(|| "refers to a point that is off the level".into()),
        };
        Ok(vec![referent.map_err(|fault| self.error(&self.canvas.pieces[id], fault))?])
    }

    /// A button may also refer to lamps and the like, which are passed over.
    pub(super) fn doors_of(&mut self, id: usize) -> Result<Vec<Pos>> {
        let pieces = &self.canvas.pieces;
        let refuse_gate = |gate: &Piece<'_>| {
            let hint = r#"make the button a switch with sets = "on", and name its signal in the gate's `when`"#;
            let gate = self.canvas.describe(gate);
            self.error(&pieces[id], format!("opens {gate}, which is a gate and not a door; {hint}"))
        };
        let mut opened = Vec::new();
        for referent in self.referents(id, &pieces[id].rule.opens)? {
            let door = match referent {
                Referent::Piece(other) if pieces[other].rule.is(Role::Door) => other,
                Referent::Piece(other) if pieces[other].rule.is(Role::Gate) => {
                    return Err(refuse_gate(&pieces[other]));
                }
                Referent::Piece(_) => continue,
                Referent::Cell(pos) => *self.door_at.get(&pos).ok_or_else(|| {
                    match pieces.iter().find(|it| it.rule.is(Role::Gate) && it.cells.contains(&pos))
                    {
                        Some(gate) => refuse_gate(gate),
                        None => {
                            self.error(&pieces[id], format!("opens {pos}, where there is no door"))
                        }
                    }
                })?,
            };
            opened.push(door);
        }
        let doors = Vec::from_iter(opened.iter().map(|&door| pieces[door].cells[0]));
        self.buttoned.extend(opened);
        self.canvas.quota.things(doors.len().saturating_mul(pieces[id].cells.len()))?;
        Ok(doors)
    }

    pub(super) fn place_teleporters(&mut self) -> Result<()> {
        let (mut pads, mut returns) = (HashSet::new(), Vec::new());
        for (id, piece) in self.canvas.pieces.iter().enumerate() {
            let to = match self.referents(id, &piece.rule.to)?[..] {
                // Other pieces lead nowhere, and nor does a teleporter at which others only arrive.
                [] => continue,
                [Referent::Cell(pos)] => pos,
                [Referent::Piece(other)] => (self.canvas.pieces[other].anchor)
                    .ok_or_else(|| self.error(piece, "leads to something that is off the level"))?,
                ref many => {
                    let fault =
                        format!("leads to {} places; a teleporter leads to one", many.len());
                    return Err(self.error(piece, fault));
                }
            };
            for &pos in &piece.cells {
                self.builder.place(self.labels[id], pos, Placed::Teleporter { to });
                pads.insert(pos);
            }
            let back = piece.anchor.filter(|_| piece.rule.both_ways == Some(true));
            returns.extend(back.map(|from| (self.labels[id], to, from)));
        }
        for (label, pos, to) in returns.into_iter().filter(|(_, pos, _)| !pads.contains(pos)) {
            self.builder.place(label, pos, Placed::Teleporter { to });
        }
        Ok(())
    }
}
