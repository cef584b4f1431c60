//! Reports for people: one level in full, or a line for each of many.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use gridwright::level::{Goal, Report, Walk};
use gridwright::schema::{CheckRequest, has_treasures};
use unicode_width::UnicodeWidthStr;

use super::summary::Summary;
use super::{Entry, Outcome};
use crate::io::printable;
use crate::outcome::Exit;

/// A longer name pushes only its own row aside.
const MAX_NAME_WIDTH: usize = 100;

pub fn write_report(out: &mut impl Write, outcome: &Outcome, report: &Report) -> io::Result<()> {
    let style = style(outcome);
    writeln!(out, "{}: {style}{}{style:#}", printable(outcome.name), outcome.answer())?;
    write!(out, "{}", printable(&report.to_string()))?;
    if outcome.exit() == Exit::Undecided {
        writeln!(out, "\nA larger --seconds or --memory-limit may decide it.")?;
    }
    Ok(())
}

fn style(outcome: &Outcome) -> Style {
    let colour = match outcome.exit() {
        Exit::Yes => AnsiColor::Green,
        Exit::SoftLock | Exit::Undecided => AnsiColor::Yellow,
        Exit::No | Exit::BadInput => AnsiColor::Red,
    };
    colour.on_default().bold()
}

/// One of those between the verdict and its reason.
struct Column {
    title: &'static str,
    width: usize,
    text: fn(&Report) -> Option<String>,
}

/// Rows are printed as they come, so the widths follow from what the levels hold.
pub struct Table {
    name_width: usize,
    columns: Vec<Column>,
    pub summary: Summary,
}

impl Table {
    pub fn new(entries: &[Entry], request: &CheckRequest) -> Self {
        let widths = entries.iter().map(|entry| printable(&entry.name).width());
        let name_width = widths.filter(|&it| it <= MAX_NAME_WIDTH).fold("Level".len(), usize::max);
        let mut levels = entries.iter().filter_map(|entry| entry.level.as_ref().ok());
        let has_treasures = levels.any(|level| has_treasures(level));
        let longest_goal = if has_treasures { Goal::TreasuresThenExit } else { Goal::Targets };
        let column = |title, width, text| Column { title, width, text };
        let columns = [
            (true, column("Goal", longest_goal.to_string().len(), goal as fn(&_) -> _)),
            (has_treasures, column("Treasures", 9, treasures)),
            (request.finishable, column("Steps", 5, solution)),
            (request.tour, column("Tour", 5, tour)),
        ];
        let columns = columns.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        Self { name_width, columns, summary: Summary::default() }
    }

    pub fn write_row(&mut self, out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
        if self.summary.levels() == 0 {
            let titles = self.cells(|column| column.title.into());
            writeln!(out, "{}{:14}{titles}Why", self.padded("Level"), "Verdict")?;
        }
        let report = outcome.report.as_ref();
        let cells = self.cells(|column| report.ok().and_then(column.text).unwrap_or("-".into()));
        let why = match report {
            Err(cause) => cause.clone(),
            Ok(_) if outcome.exit() == Exit::Yes => String::new(),
            Ok(report) => report.summary(),
        };
        let (name, style, rest) =
            (self.padded(outcome.name), style(outcome), cells + &printable(&why));
        self.summary.add(outcome);
        writeln!(out, "{name}{style}{:14}{style:#}{}", outcome.answer(), rest.trim_end())
    }

    fn padded(&self, name: &str) -> String {
        let name = printable(name);
        format!("{name}{}  ", " ".repeat(self.name_width.saturating_sub(name.width())))
    }

    fn cells(&self, text: impl Fn(&Column) -> String) -> String {
        self.columns.iter().map(|column| format!("{:1$}  ", text(column), column.width)).collect()
    }
}

fn goal(report: &Report) -> Option<String> {
    Some(report.goal().to_string())
}

fn treasures(report: &Report) -> Option<String> {
    let count = Some(report.treasures()).filter(|count| count.total() > 0)?;
    let or_more = if count.is_exact() { "" } else { "+" };
    Some(format!("{}{or_more}/{}", count.reachable(), count.total()))
}

fn solution(report: &Report) -> Option<String> {
    report.solution().map(Walk::steps).map(|steps| steps.to_string())
}

fn tour(report: &Report) -> Option<String> {
    let at_most = if report.tour_is_shortest() { "" } else { "≤" };
    Some(format!("{at_most}{}", report.tour()?.steps()))
}
