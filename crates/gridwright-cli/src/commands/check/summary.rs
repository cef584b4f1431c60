//! The lines under a table of levels. They stay few, however long it is.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use gridwright::schema::counted;

use super::Outcome;
use crate::io::printable;
use crate::outcome::Exit;

/// More rows than these may have scrolled away, so the levels that failed are named again.
const ROWS_IN_VIEW: usize = 20;
const NAMES_SHOWN: usize = 5;
const ASSUMPTIONS_SHOWN: usize = 8;

/// Levels that have something in common.
#[derive(Default)]
struct Group {
    first_names: Vec<String>,
    count: usize,
}

impl Group {
    fn add(&mut self, name: &str) {
        if self.count < NAMES_SHOWN {
            self.first_names.push(printable(name).into());
        }
        self.count += 1;
    }

    fn names(&self, most: usize) -> String {
        let shown = self.first_names[..most.min(self.count)].join(", ");
        match self.count.saturating_sub(most) {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }
}

#[derive(Default)]
pub struct Summary {
    /// Each with whether it is a pass.
    verdicts: BTreeMap<(&'static str, bool), Group>,
    assumptions: HashMap<String, Group>,
}

impl Summary {
    pub fn add(&mut self, outcome: &Outcome) {
        let verdict = (outcome.answer(), outcome.exit() == Exit::Yes);
        self.verdicts.entry(verdict).or_default().add(outcome.name);
        if let Ok(report) = &outcome.report {
            self.assumptions.entry(report.assumptions()).or_default().add(outcome.name);
        }
    }

    pub fn levels(&self) -> usize {
        self.verdicts.values().map(|group| group.count).sum()
    }

    pub fn write(&self, out: &mut impl Write, warnings: usize) -> io::Result<()> {
        let count = |((verdict, _), group): (&(_, _), &Group)| format!("{} {verdict}", group.count);
        let counts = Vec::from_iter(self.verdicts.iter().map(count)).join(", ");
        let warnings = match warnings {
            0 => String::new(),
            _ => format!(" {}.", counted(warnings, "warning")),
        };
        writeln!(out, "\n{} levels: {counts}.{warnings}", self.levels())?;
        for ((verdict, passes), group) in &self.verdicts {
            if !passes && self.levels() > ROWS_IN_VIEW {
                writeln!(out, "  {verdict}: {}", group.names(NAMES_SHOWN))?;
            }
        }
        self.write_assumptions(out)
    }

    /// The commonest first.
    fn write_assumptions(&self, out: &mut impl Write) -> io::Result<()> {
        let mut groups = Vec::from_iter(&self.assumptions);
        groups.sort_by_key(|&(text, group)| (std::cmp::Reverse(group.count), text));
        let (shown, rest) = groups.split_at(groups.len().min(ASSUMPTIONS_SHOWN));
        for (text, group) in shown {
            let levels = if group.count == self.levels() { "all".into() } else { group.names(1) };
            writeln!(out, "Assumed for {levels}: {}.", printable(text))?;
        }
        match rest.iter().map(|(_, group)| group.count).sum() {
            0 => Ok(()),
            levels => {
                writeln!(out, "--json says what was assumed for {}.", counted(levels, "more level"))
            }
        }
    }
}
