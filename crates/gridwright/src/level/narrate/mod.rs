//! A report as a colleague would say it.

mod assumptions;
mod deeds;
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
            Goal::Targets => "push a block onto every target".into(),
        };
        let start = self.outline.start.map_or("outside".into(), |pos| self.place(pos));
        format!("{goal}, starting from {start}")
    }

    fn briefly(&self, things: &[Thing]) -> String {
        list(things.iter().map(|thing| match (thing.kind, thing.what()) {
            (ThingKind::Treasure, name) if name != "$" => format!("{name} at {}", thing.at),
            (ThingKind::Key, name) => format!("{} at {}", key_called(name), thing.at),
            (ThingKind::Treasure, _) => format!("treasure at {}", thing.at),
            (kind, _) => format!("{} at {}", kind.name(), thing.at),
        }))
    }

    fn write_witness(&self, f: &mut fmt::Formatter<'_>, witness: &Witness) -> fmt::Result {
        writeln!(f, "\nTo get stuck, in {}:", counted(witness.walk.steps(), "step"))?;
        let skipped = witness.choices.len().saturating_sub(2 * LISTED);
        for index in 0..witness.choices.len() {
            if skipped > 0 && index == LISTED {
                writeln!(f, "  ... {skipped} more")?;
            } else if !(LISTED..LISTED + skipped).contains(&index) {
                writeln!(f, "  {}. {}", index + 1, sentence(&self.deed(witness, index)[0]))?;
            }
        }
        writeln!(f, "  The walk: {}.", directions(witness.walk.path()))?;
        if !witness.is_shortest {
            writeln!(f, "  Fewer choices may do: the search for them was cut short.")?;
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
        let tour = if self.lacks_tour { "Best tour" } else { "Tour" };
        for (label, walk) in [("Solution", &self.solution), (tour, &self.tour)] {
            if let Some(walk) = walk {
                row(
                    label,
                    &format!("{}: {}", counted(walk.steps(), "step"), directions(walk.path())),
                )?;
            }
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
        if self.loss.blocked.len()
            > usize::from(self.loss.cut_off.is_none() && self.loss.obstacle.is_none())
        {
            self.write_blocked(f)?;
        }
        writeln!(f)?;
        self.write_facts(f)
    }
}
