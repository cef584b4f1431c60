//! Reports for people: one level in full, or a line for each of many.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use gridwright::level::{Report, Verdict};

use super::Outcome;
use crate::io::printable;

pub fn write(out: &mut impl Write, outcomes: &[Outcome], has_tours: bool) -> io::Result<()> {
    match outcomes {
        [Outcome { report: Err(_), .. }] => Ok(()),
        [Outcome { name, report: Ok(report) }] => {
            let style = style(Some(report));
            writeln!(out, "{}: {style}{}{style:#}", printable(name), report.verdict())?;
            write!(out, "{}", printable(&report.to_string()))?;
            if report.verdict() == Verdict::Undecided {
                writeln!(out, "\nA larger --seconds or --memory-limit may decide it.")?;
            }
            Ok(())
        }
        _ => write_table(out, outcomes, has_tours),
    }
}

fn style(report: Option<&Report>) -> Style {
    let colour = match report.map(Report::verdict) {
        Some(Verdict::Safe) => AnsiColor::Green,
        Some(Verdict::SoftLock | Verdict::Undecided) => AnsiColor::Yellow,
        Some(Verdict::Unfinishable) | None => AnsiColor::Red,
    };
    colour.on_default().bold()
}

fn write_table(out: &mut impl Write, outcomes: &[Outcome], has_tours: bool) -> io::Result<()> {
    let names: Vec<_> = outcomes.iter().map(|outcome| printable(&outcome.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).clamp(5, 200);
    let tour_column = |text: &str| if has_tours { format!("{text:<6}") } else { String::new() };
    writeln!(out, "{:width$}  {:14}Treasures  {}Why", "Level", "Verdict", tour_column("Tour"))?;
    let mut verdicts: BTreeMap<String, usize> = BTreeMap::new();
    let mut assumed: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (name, outcome) in names.iter().zip(outcomes) {
        let report = outcome.report.as_ref().ok();
        let style = style(report);
        let verdict = report.map_or("broken".into(), |report| report.verdict().to_string());
        let treasures = report.map(Report::treasures).filter(|count| count.total() > 0);
        let treasures = treasures.map_or("-".into(), |count| {
            let or_more = if count.is_exact() { "" } else { "+" };
            format!("{}{or_more}/{}", count.reachable(), count.total())
        });
        let tour = report.and_then(Report::tour).map(|tour| tour.steps().to_string());
        let tour = tour_column(tour.as_deref().unwrap_or("-"));
        let why = match &outcome.report {
            Err(cause) => cause.clone(),
            Ok(report) if report.verdict() == Verdict::Safe => String::new(),
            Ok(report) => report.summary(),
        };
        let rest = format!("{treasures:10} {tour}{}", printable(&why));
        writeln!(out, "{name:width$}  {style}{verdict:14}{style:#}{}", rest.trim_end())?;
        *verdicts.entry(verdict).or_default() += 1;
        if let Some(report) = report {
            assumed.entry(report.assumptions()).or_default().push(name);
        }
    }
    let counts: Vec<String> =
        verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    writeln!(out, "\n{} levels: {}.", outcomes.len(), counts.join(", "))?;
    for (assumptions, levels) in assumed {
        let levels = match levels[..] {
            [only] => only.to_owned(),
            _ if levels.len() == outcomes.len() => "all".into(),
            _ => format!("{} and {} more", levels[0], levels.len() - 1),
        };
        writeln!(out, "Assumed for {levels}: {}.", printable(&assumptions))?;
    }
    Ok(())
}
