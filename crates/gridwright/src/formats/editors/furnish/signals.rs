//! The signals of plates and switches, and the conditions of gates and exits.

use std::sync::Arc;

use super::Furnisher;
use super::links::Referent;
use crate::Result;
use crate::formats::editors::rules::{Role, Target, When};
use crate::formats::quoted;

impl<'a> Furnisher<'a> {
    /// At least one. A plate or switch that is given none has its own, such as `Lever at 3,4`.
    pub(super) fn signals(&self, id: usize) -> Result<Vec<Arc<str>>> {
        let piece = &self.canvas.pieces[id];
        let given = self.texts(piece, &piece.rule.signal)?;
        self.canvas
            .quota
            .things(given.len().saturating_sub(1).saturating_mul(piece.cells.len()))?;
        self.canvas.quota.copy(given.iter().map(|signal| signal.len()).sum())?;
        if let Some(signal) = given.iter().find(|signal| signal.contains('"')) {
            let fault = "which no condition can name; take the double quote out of it";
            return Err(self.error(piece, format!("has the signal {}, {fault}", quoted(signal))));
        }
        Ok(match given.is_empty() {
            true => {
                vec![format!("{} at {}", self.labels[id].replace('"', "'"), piece.cells[0]).into()]
            }
            false => given.into_iter().map(Arc::from).collect(),
        })
    }

    /// `None` if the piece has none.
    pub(super) fn condition(&self, id: usize) -> Result<Option<Arc<str>>> {
        let piece = &self.canvas.pieces[id];
        let text = match &piece.rule.when {
            None => return Ok(None),
            Some(When::All { all }) => self.listed_signals(id, all)?.join(" and "),
            Some(When::Any { any }) => self.listed_signals(id, any)?.join(" or "),
            Some(When::Text(text)) => match self.texts(piece, text)?[..] {
                [] => return Ok(None),
                [only] => only.to_owned(),
                _ => {
                    let hint = "for a list of switches, write when = { all = … } or { any = … }";
                    return Err(self.error(piece, format!("has several conditions; {hint}")));
                }
            },
        };
        self.canvas.quota.copy(text.len())?;
        Ok(Some(text.into()))
    }

    /// The signals of the plates and switches that `list` refers to, as a condition names them.
    fn listed_signals(&self, id: usize, list: &'a Target) -> Result<Vec<String>> {
        let pieces = &self.canvas.pieces;
        let refuse = |fault: String| self.error(&pieces[id], fault);
        let mut names = Vec::new();
        for referent in self.referents(id, list)? {
            let source = match referent {
                Referent::Piece(other) => other,
                Referent::Cell(pos) => *self.signal_at.get(&pos).ok_or_else(|| {
                    refuse(format!("waits for {pos}, where there is no plate or switch"))
                })?,
            };
            if !(pieces[source].rule.is(Role::Plate) || pieces[source].rule.is(Role::Switch)) {
                let other = self.canvas.describe(&pieces[source]);
                return Err(refuse(format!("waits for {other}, which is no plate or switch")));
            }
            // A shared signal does not tell which of its pieces is on.
            let signals = self.signals(source)?;
            let is_own = |signal: &&Arc<str>| self.givers.get(&***signal).is_none_or(|&it| it == 1);
            let Some(own) = signals.iter().find(is_own) else {
                let (other, signal) = (self.canvas.describe(&pieces[source]), quoted(&signals[0]));
                return Err(refuse(format!(
                    "waits for {other}, which shares its signal {signal} with another; leave out `signal` so that each has its own, or name the signal in `when`"
                )));
            };
            names.push(format!("\"{own}\""));
        }
        if names.is_empty() {
            let hint = "an earlier rule with `where` can take those whose field is empty";
            return Err(refuse(format!("lists no plate or switch; {hint}")));
        }
        names.dedup();
        Ok(names)
    }
}
