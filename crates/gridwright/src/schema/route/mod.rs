//! The cheapest route from a start to a goal.

mod ends;
mod json;
mod result;

use serde::Deserialize;

use super::mover::Mover;
use super::values::one_or_many;
use super::{Movement, Point, Site};
use crate::route::{Query, Router, Trip};
use crate::{Error, ErrorKind, Pos, Result};
pub use ends::Ends;
pub use result::RouteResult;
use result::Shown;

/// A route, and what to say of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct RouteRequest {
    /// The start: column, then row, from 0,0 at the top left (the S of a text map by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Option<Point>,

    /// The goal; several mean the cheapest of them (every E of a text map by default)
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Vec<Point>,

    /// Print every cell of each route, also with --queries
    #[cfg_attr(feature = "clap", arg(long))]
    pub paths: bool,

    /// Print what a robot would execute: F forward, B back, R and L a quarter turn, r and l an eighth, U a half turn, J a jump, T a link
    #[cfg_attr(feature = "clap", arg(long))]
    pub actions: bool,

    /// Give waypoints that are joined by clear straight lines at any angle
    #[cfg_attr(feature = "clap", arg(long))]
    pub smooth: bool,

    /// Also list every cell that lies on some route of least cost
    #[cfg_attr(feature = "clap", arg(long))]
    pub all_best: bool,

    /// Their options stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub ends: Ends,

    /// So do theirs.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: Movement,
}

impl RouteRequest {
    /// Refuses what would be wrong with every query on `site`.
    pub fn on<'a>(&'a self, site: &'a Site) -> Result<RouteJob<'a>> {
        let mover = Mover::new(&self.movement, site)?;
        if let Some(option) = self.ends.one_given().filter(|_| self.all_best) {
            return Err(Error::conflict("all_best", option));
        }
        let stop = |&point| mover.end("the stop", site.cell("the stop", point)?, None);
        let stops = self.ends.via.iter().map(stop).collect::<Result<_>>()?;
        let radius = self.ends.radius(site.notation())?;
        let job = RouteJob { request: self, mover, radius, stops };
        if let Some(&stop) = job.stops.first() {
            // Nothing but its options can be wrong with this trip.
            job.with_options(Trip::new(stop, stop)).validate(&job.mover.map, &job.mover.rules)?;
        }
        Ok(job)
    }
}

/// A [`RouteRequest`] on a site. Threads can share it.
#[derive(Clone, Debug)]
pub struct RouteJob<'a> {
    request: &'a RouteRequest,
    mover: Mover<'a>,
    radius: Option<f64>,
    stops: Vec<Pos>,
}

impl RouteJob<'_> {
    /// The route between the request's own ends. A route by itself always has its path.
    pub fn run(&self, router: &mut Router) -> Result<RouteResult> {
        let (RouteRequest { from, to, .. }, site) = (self.request, self.mover.site);
        let mut result = self.between(router, site.start(*from)?, &site.goals(to)?)?;
        result.shown.path = true;
        Ok(result)
    }

    /// The route from `start` to the cheapest of `goals`, with the request's own headings.
    pub fn between(&self, router: &mut Router, start: Pos, goals: &[Pos]) -> Result<RouteResult> {
        let [goal, others @ ..] = goals else { return Err(Error::invalid("there is no goal")) };
        let Movement { facing, arrive, .. } = self.request.movement;
        self.answer(router, Query::new(start, *goal).facing(facing).arrive(arrive), others)
    }

    /// The route for `query`, or to one of `other_goals` if that is cheaper, in place of the
    /// request's own ends and headings.
    pub fn answer(
        &self,
        router: &mut Router,
        query: Query,
        other_goals: &[Pos],
    ) -> Result<RouteResult> {
        let Mover { map, rules, .. } = &self.mover;
        let trip = self.trip(query, other_goals)?;
        let mut result = self.blank(None);
        result.route = router.trip(map, &trip, rules).map_err(|error| self.reword(error, &trip))?;
        result.trip = Some(trip);
        if let Some(route) = &result.route {
            result.smoothed = self.request.smooth.then(|| map.smooth(route));
            if self.request.all_best {
                result.best_cells = Some(router.best_cells(map, query, rules)?);
            }
        }
        Ok(result)
    }

    /// What is to be searched, unless it is bad in a way that takes no search to find.
    pub fn trip(&self, query: Query, other_goals: &[Pos]) -> Result<Trip> {
        let RouteRequest { ends, movement, all_best, .. } = self.request;
        movement.require_headings(query.facing, query.arrive)?;
        if *all_best && !other_goals.is_empty() {
            let error = Error::of_option("all_best", "needs a single goal; choose one with ");
            return Err(error.option("to"));
        }
        let trip = other_goals.iter().copied().fold(Trip::from(query), Trip::or_to);
        let Mover { site, map, rules } = &self.mover;
        site.inside("the start", trip.start())?;
        trip.goals().iter().try_for_each(|&goal| site.inside("the goal", goal))?;
        let is_closed = |&end: &Pos| !map.fits(end, None, rules);
        if !(ends.open_ends && ends_of(&trip).iter().any(is_closed)) {
            self.require_room(&self.mover, &trip)?;
        }
        Ok(self.with_options(trip))
    }

    /// The row for a query of a batch that has no answer, or that could not even be read.
    pub fn refusal(&self, query: Option<Query>, error: String) -> RouteResult {
        RouteResult { error: Some(error), ..self.blank(query.map(Trip::from)) }
    }

    fn with_options(&self, trip: Trip) -> Trip {
        let Ends { near, open_ends, any_order, .. } = self.request.ends;
        let trip = self.stops.iter().copied().fold(trip, Trip::via);
        let trip = trip.any_order(any_order && !self.stops.is_empty());
        trip.within(self.radius).near(near).open_ends(open_ends)
    }

    fn require_room(&self, mover: &Mover, trip: &Trip) -> Result<()> {
        mover.end("the start", trip.start(), trip.facing)?;
        let mut goals = trip.goals().iter().filter(|_| !self.request.ends.are_loose());
        goals.try_for_each(|&goal| mover.end("the goal", goal, trip.arrive).map(drop))
    }

    /// Only the search finds that a footprint has no room at an end that it has opened, and it
    /// names that end as a column and a row.
    #[cold]
    fn reword(&self, error: Error, trip: &Trip) -> Error {
        let RouteRequest { ends, movement, .. } = self.request;
        if !(error.kind() == ErrorKind::Invalid && ends.open_ends && movement.footprint.is_some()) {
            return error;
        }
        let opened = self.mover.with_open(&ends_of(trip));
        opened.and_then(|opened| self.require_room(&opened, trip)).err().unwrap_or(error)
    }

    fn blank(&self, trip: Option<Trip>) -> RouteResult {
        let RouteRequest { paths: path, actions, smooth, all_best, .. } = *self.request;
        RouteResult {
            trip,
            route: None,
            best_cells: all_best.then(Vec::new),
            error: None,
            smoothed: None,
            body: self.mover.map.body().clone(),
            rules: self.mover.rules,
            notation: *self.mover.site.notation(),
            shown: Shown { path, actions, smooth, order: self.request.ends.any_order },
        }
    }
}

fn ends_of(trip: &Trip) -> Vec<Pos> {
    [&[trip.start()], trip.goals()].concat()
}
