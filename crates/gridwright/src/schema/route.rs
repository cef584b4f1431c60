//! The cheapest route between two cells.

use std::io;

use serde::{Deserialize, Serialize, Serializer};

use super::{Movement, Notation, Number, Point, Site};
use crate::route::{Query, Route, Router, Rules};
use crate::{Error, Pos, Result};

/// A route, and what to say of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct RouteRequest {
    /// The start: column, then row, from 0,0 at the top left (the S of a text map by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Option<Point>,

    /// The goal (the E of a text map by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Option<Point>,

    /// Print every cell of each route, also with --queries
    #[cfg_attr(feature = "clap", arg(long))]
    pub paths: bool,

    /// Print what a robot would execute: F forward, R and L a quarter turn, r and l an eighth, U a half turn, J a jump
    #[cfg_attr(feature = "clap", arg(long))]
    pub actions: bool,

    /// Also list every cell that lies on some route of least cost
    #[cfg_attr(feature = "clap", arg(long))]
    pub all_best: bool,

    /// Their options stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: Movement,
}

impl RouteRequest {
    /// The route between the request's own ends. A route by itself always has its path.
    pub fn run(&self, site: &Site, router: &mut Router) -> Result<RouteResult> {
        let end = |option, given: Option<Point>, what, letter, marked: &[Pos]| match (given, marked)
        {
            (Some(point), _) => site.cell(&format!("the {what}"), point),
            (None, &[only]) => Ok(only),
            (None, []) => Err(unmarked(what, letter, option)),
            (None, [a, b, ..]) => {
                let cause = format!("both {a} and {b} are marked as the {what}; choose with ");
                Err(Error::invalid(cause).option(option))
            }
        };
        let from = end("from", self.from, "start", 'S', &site.starts)?;
        let query = Query::new(from, end("to", self.to, "goal", 'E', &site.goals)?);
        let query = query.facing(self.movement.facing).arrive(self.movement.arrive);
        Ok(RouteResult { has_path: true, ..self.answer(site, router, query)? })
    }

    /// The route for one query of a batch, in place of the request's own ends and headings.
    pub fn answer(&self, site: &Site, router: &mut Router, query: Query) -> Result<RouteResult> {
        let rules = self.validate(site, query)?;
        let mut result = self.blank(site, Some(query));
        result.route = router.route(site.map(), query, &rules)?;
        if self.all_best && result.route.is_some() {
            result.best_cells = Some(router.best_cells(site.map(), query, &rules)?);
        }
        Ok(result)
    }

    /// The rules for `query`, unless it is bad in a way that takes no search to find.
    pub fn validate(&self, site: &Site, query: Query) -> Result<Rules> {
        site.require_open("the start", query.start())?;
        site.require_open("the goal", query.goal())?;
        Movement { facing: query.facing, arrive: query.arrive, ..self.movement }.rules()
    }

    /// The row for a query of a batch that has no answer, or that could not even be read.
    pub fn refusal(&self, site: &Site, query: Option<Query>, error: String) -> RouteResult {
        RouteResult { error: Some(error), ..self.blank(site, query) }
    }

    fn blank(&self, site: &Site, query: Option<Query>) -> RouteResult {
        RouteResult {
            query,
            route: None,
            best_cells: self.all_best.then(Vec::new),
            error: None,
            notation: *site.notation(),
            has_path: self.paths,
            has_actions: self.actions,
        }
    }
}

/// Asks for the option that gives an end which the map does not mark.
pub(super) fn unmarked(what: &str, letter: char, option: &str) -> Error {
    Error::invalid(format!("the map marks no {what} ({letter}); give ")).option(option).then(" X,Y")
}

/// The answer to one query.
#[derive(Clone, Debug)]
pub struct RouteResult {
    /// None if its row could not be read.
    pub query: Option<Query>,
    /// None if there is no route, or no answer.
    pub route: Option<Route>,
    /// If they were asked for.
    pub best_cells: Option<Vec<Pos>>,
    /// Why there is no answer.
    pub error: Option<String>,
    notation: Notation,
    has_path: bool,
    has_actions: bool,
}

/// A field that was not asked for is absent, and one that has no route to tell of is null.
#[derive(Serialize)]
struct Row<'a, Cells> {
    from: Option<Point>,
    to: Option<Point>,
    cost: Option<Number>,
    steps: Option<usize>,
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<Cells>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cells: Option<Option<Cells>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl RouteResult {
    fn row<Cells>(&self, list: impl Fn(&[Pos]) -> Cells) -> Row<'_, Cells> {
        let route = self.route.as_ref();
        Row {
            from: self.query.map(|query| self.notation.point(query.start())),
            to: self.query.map(|query| self.notation.point(query.goal())),
            cost: route.map(|route| Number(route.cost())),
            steps: route.map(Route::steps),
            turns: route.map(Route::turns),
            path: self.has_path.then(|| route.map(|route| list(&Vec::from_iter(route.path())))),
            actions: self.has_actions.then(|| route.map(Route::actions)),
            best_cells: self.best_cells.as_ref().map(|cells| route.map(|_| list(cells))),
            error: self.error.as_deref(),
        }
    }

    /// Writes what it serializes as, several times faster if that has a path.
    pub fn write_json(&self, site: &Site, out: &mut Vec<u8>) -> io::Result<()> {
        let row = self.row(|cells| {
            let mut json = Vec::with_capacity(12 * cells.len());
            site.write_json(&mut json, cells);
            Verbatim(json)
        });
        Ok(row.serialize(&mut serde_json::Serializer::with_formatter(out, CopyBytes))?)
    }

    /// The route on its map.
    #[cfg(feature = "render")]
    pub fn picture(&self, site: &Site) -> Option<crate::render::Picture> {
        use crate::render::Picture;
        let picture = Picture::route(site.map().grid(), self.query?, self.route.as_ref());
        Some(self.best_cells.as_deref().into_iter().fold(picture, Picture::with_best_cells))
    }
}

impl Serialize for RouteResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let point = |&cell: &Pos| self.notation.point(cell);
        self.row(|cells| Vec::from_iter(cells.iter().map(point))).serialize(serializer)
    }
}

/// JSON that is written already. It passes through [`CopyBytes`] without being parsed again.
struct Verbatim(Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

struct CopyBytes;

impl serde_json::ser::Formatter for CopyBytes {
    fn write_byte_array<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        out.write_all(json)
    }
}
