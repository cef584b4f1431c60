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
        let RouteResult { query, route, best_cells, .. } = self.result;
        let [from, to] = self.ends();
        let (grid, best) = (self.site.map().grid(), best_cells.as_deref().unwrap_or_default());
        let sketch = query.and_then(|query| sketch_route(grid, query, route.as_ref(), best));
        out.extend(sketch.as_deref().unwrap_or_default().as_bytes());
        let Some(route) = route else { return writeln!(out, "No route from {from} to {to}") };
        let (steps, turns) = (counted(route.steps(), "step"), counted(route.turns(), "turn"));
        writeln!(out, "From {from} to {to}: cost {}, {steps}, {turns}", Number(route.cost()))?;
        if sketch.is_none() && !self.request.paths {
            let corners = corners(route);
            match corners.len() {
                0 => {}
                1..=MAX_CORNERS_LISTED => self.list(out, "", "via", &corners)?,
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
        match self.result.query {
            Some(query) => [query.start(), query.goal()].map(|cell| self.site.name(cell)),
            None => ["?", "?"].map(String::from),
        }
    }

    fn details(&self, out: &mut Vec<u8>, indent: &str, route: &Route) -> io::Result<()> {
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

/// The cells at which the direction of travel changes.
fn corners(route: &Route) -> Vec<Pos> {
    let path: Vec<Pos> = route.path().collect();
    let bends = |[a, b, c]: [Pos; 3]| a.x + c.x != 2 * b.x || a.y + c.y != 2 * b.y;
    path.windows(3).filter_map(|at| bends([at[0], at[1], at[2]]).then_some(at[1])).collect()
}
