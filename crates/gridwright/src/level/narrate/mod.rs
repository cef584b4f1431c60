//! A report as a colleague would say it.

mod directions;
mod reasons;
mod words;

use std::fmt::{self, Display};

use super::{Goal, Report, Thing, ThingKind, Witness};
use crate::wording::{counted, key_called};
use directions::directions;
use words::{LISTED, list, sentence};

impl Report {
    fn goal_line(&self) -> String {
        let exit = self.some_exit();
        let goal = match self.terms.goal {
            Goal::Exit => format!("reach {exit}"),
            Goal::TreasuresThenExit => format!("collect every treasure, then reach {exit}"),
            Goal::Treasures => "collect every treasure".into(),
            Goal::Keys => "collect every key".into(),
        };
        let start = self.outline.start.map_or("outside".into(), |pos| self.place(pos));
        format!("{goal}, starting from {start}")
    }

    /// The rules that the verdict rests on, in a few words for people.
    pub fn assumptions(&self) -> String {
        let outline = &self.outline;
        let spent = outline.spent_keys.iter().map(|key| key_called(key));
        let mut clauses = vec![match (spent.len(), outline.keeps_keys) {
            (0, _) => "keys are never spent".to_owned(),
            (_, false) => "every door spends its key".to_owned(),
            (_, true) => format!("doors spend {}, and no other", list(spent)),
        }];
        let held = outline.key_names.iter().zip(&self.terms.held).filter(|(_, count)| **count > 0);
        let with_count = |(key, &count)| match count {
            1 => format!("{key}"),
            _ => format!("{count} × {key}"),
        };
        let held: Vec<String> = held.map(with_count).collect();
        if !held.is_empty() {
            clauses.push(format!("the player starts with {}", list(held.iter())));
        }
        clauses.push(
            match (outline.has_one_way, outline.has_teleporters) {
                (true, true) => "some floor is one-way, and teleporters work when stepped on",
                (true, false) => "some floor is one-way",
                (false, true) => "teleporters work when stepped on",
                (false, false) if outline.has_choices() => "all passages go both ways",
                (false, false) => "all passages go both ways, so there can be no soft lock",
            }
            .into(),
        );
        clauses.join("; ")
    }

    fn briefly(&self, things: &[Thing]) -> String {
        list(things.iter().map(|thing| match (thing.kind, thing.what()) {
            (ThingKind::Treasure, name) if name != "$" => format!("{name} at {}", thing.at),
            (ThingKind::Key, name) => format!("{} at {}", key_called(name), thing.at),
            (ThingKind::Treasure, _) => format!("treasure at {}", thing.at),
            (ThingKind::Button, _) => format!("button at {}", thing.at),
            _ => format!("exit at {}", thing.at),
        }))
    }

    fn write_witness(&self, f: &mut fmt::Formatter<'_>, witness: &Witness) -> fmt::Result {
        writeln!(f, "\nTo get stuck, in {}:", counted(witness.walk.steps(), "step"))?;
        let skipped = witness.choices.len().saturating_sub(2 * LISTED);
        for (number, choice) in (1..).zip(&witness.choices) {
            match choice.key().map(key_called) {
                _ if skipped > 0 && number == LISTED + 1 => writeln!(f, "  ... {skipped} more")?,
                _ if (LISTED + 1..=LISTED + skipped).contains(&number) => {}
                Some(key) => writeln!(f, "  {number}. Spend {key} on {}.", self.mention(choice))?,
                None => writeln!(f, "  {number}. Take {}.", self.mention(choice))?,
            }
        }
        writeln!(f, "  The walk: {}.", directions(witness.walk.path()))?;
        if !witness.is_shortest {
            writeln!(f, "  Fewer choices may do: {} in the search for them.", self.shortage())?;
        }
        Ok(())
    }

    fn write_blocked(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nIn the way:")?;
        for blocked in self.loss.blocked.iter().take(LISTED) {
            writeln!(f, "  {}", sentence(&self.why_shut(blocked)))?;
        }
        match self.loss.blocked.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => writeln!(f, "  And {}.", counted(more, "more door")),
        }
    }

    fn write_facts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |label: &str, text: &str| writeln!(f, "{label:<13} {text}");
        row("Goal", &self.goal_line())?;
        row("Assumed", &self.assumptions())?;
        if self.treasures.total > 0 {
            let (reachable, total) = (self.treasures.reachable, self.treasures.total);
            let at_least = if self.treasures.is_exact { "" } else { "at least " };
            row("Treasures", &format!("{at_least}{reachable} of {total} can be reached"))?;
        }
        for (number, things) in (1..).zip(&self.spheres).take(4 * LISTED) {
            row(&format!("Sphere {number}"), &self.briefly(things))?;
        }
        if self.spheres.len() > 4 * LISTED {
            row("...", &counted(self.spheres.len() - 4 * LISTED, "more sphere"))?;
        }
        if !self.out_of_reach.is_empty() {
            row("Out of reach", &self.briefly(&self.out_of_reach))?;
        }
        if let Some(tour) = &self.tour {
            let steps = counted(tour.steps(), "step");
            row("Tour", &format!("{steps}: {}", directions(tour.path())))?;
        }
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary())?;
        if let Some(witness) = &self.witness {
            self.write_witness(f, witness)?;
        }
        // The summary has told of one door, unless it blames the walls.
        if self.loss.blocked.len() > usize::from(self.loss.cut_off.is_none()) {
            self.write_blocked(f)?;
        }
        writeln!(f)?;
        self.write_facts(f)
    }
}
