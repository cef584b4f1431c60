//! The answer to one query for people: in full, or as a row of a table.

use std::io::{self, Write};

use gridwright::Pos;
use gridwright::route::Route;
use gridwright::schema::{Notation, Number, RouteRequest, RouteResult, Site, counted};

use crate::io::printable;
use crate::routing::sketch_route;

/// A report on a map too large to draw names the corners of a route that has no more than this.
const MAX_CORNERS_LISTED: usize = 40;

pub struct Report<'a> {
    pub site: &'a Site,
    pub request: &'a RouteRequest,
    pub result: &'a RouteResult,
}

impl Report<'_> {
    /// In colour.
    pub fn in_full(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let RouteResult { trip, route, best_cells, .. } = self.result;
        let [from, mut to] = self.ends();
        let (grid, best) = (self.site.grid(), best_cells.as_deref().unwrap_or_default());
        let sketch = trip.as_ref().and_then(|trip| sketch_route(grid, trip, route.as_ref(), best));
        out.extend(sketch.as_deref().unwrap_or_default().as_bytes());
        let Some(route) = route else {
            if let Some(goals @ 2..) = trip.as_ref().map(|trip| trip.goals().len()) {
                to = format!("any of {goals} goals");
            }
            return writeln!(out, "No route from {from} to {to}");
        };
        let (steps, turns) = (counted(route.steps(), "step"), counted(route.turns(), "turn"));
        write!(out, "From {from} to {to}: cost {}, {steps}, {turns}", Number(route.cost()))?;
        if self.site.notation().frame().is_some() {
            write!(out, ", {}", self.distance(route.length()))?;
        }
        writeln!(out)?;
        if sketch.is_none() && !self.request.paths && !self.request.smooth {
            let waypoints = route.waypoints();
            match waypoints.get(1..waypoints.len() - 1).unwrap_or_default() {
                [] => {}
                few if few.len() <= MAX_CORNERS_LISTED => self.list(out, "", "corners", few)?,
                _ => writeln!(out, "--picture route.png draws it, and --paths lists its cells")?,
            }
        }
        self.details(out, "", route)
    }

    pub fn table_row(&self, out: &mut Vec<u8>, is_first: bool) -> io::Result<()> {
        let width = if matches!(self.site.notation(), Notation::Metres(_)) { 16 } else { 10 };
        if is_first {
            writeln!(out, "{:width$} {:width$} {:>12}   steps  turns", "from", "to", "cost")?;
        }
        let [from, to] = self.ends();
        write!(out, "{from:width$} {to:width$} ")?;
        match (&self.result.route, &self.result.error) {
            (_, Some(error)) => writeln!(out, "error: {}", printable(error)),
            (None, _) => writeln!(out, "{:>12}", "no route"),
            (Some(route), _) => {
                let cost = Number(route.cost());
                writeln!(out, "{cost:>12} {:>7} {:>6}", route.steps(), route.turns())?;
                self.details(out, "  ", route)
            }
        }
    }

    fn ends(&self) -> [String; 2] {
        match self.result.ends() {
            Some(ends) => ends.map(|cell| self.site.name(cell)),
            None => ["?", "?"].map(String::from),
        }
    }

    /// So many cells, with the unit.
    fn distance(&self, cells: f64) -> String {
        let notation = self.site.notation();
        let unit = match notation {
            Notation::Metres(_) => "m",
            _ if cells == 1.0 => "cell",
            _ => "cells",
        };
        format!("{} {unit}", notation.length(cells))
    }

    fn details(&self, out: &mut Vec<u8>, indent: &str, route: &Route) -> io::Result<()> {
        let (end, goal) = (route.end(), route.goal());
        if end != goal {
            let gap = f64::from(end.x.abs_diff(goal.x)).hypot(end.y.abs_diff(goal.y).into());
            let (end, gap) = (self.site.name(end), self.distance(gap));
            writeln!(out, "{indent}ends at {end}, {gap} from the goal")?;
        }
        if self.request.ends.any_order && !route.stops().is_empty() {
            let order = if route.is_best_order() { "the best order" } else { "a good order" };
            self.list(out, indent, &format!("stops in {order}"), route.stops())?;
        }
        if self.request.smooth {
            self.list(out, indent, "waypoints", &self.result.waypoints().unwrap_or_default())?;
        }
        if self.request.paths {
            self.list(out, indent, "path", &Vec::from_iter(route.path()))?;
        }
        if self.request.actions {
            writeln!(out, "{indent}actions: {}", route.actions())?;
        }
        if let Some(best) = &self.result.best_cells {
            self.list(out, indent, &counted(best.len(), "best cell"), best)?;
        }
        Ok(())
    }

    fn list(&self, out: &mut Vec<u8>, indent: &str, label: &str, cells: &[Pos]) -> io::Result<()> {
        write!(out, "{indent}{label}:")?;
        self.site.write_cells(out, cells);
        writeln!(out)
    }
}
