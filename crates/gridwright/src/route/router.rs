//! Every question that can be asked of a map.

use std::fmt;

use super::map::Opened;
use super::searches::Searches;
use super::{Field, FieldQuery, Fields, Flow, Map, Motion, Query, Route, Rules, Trip};
use crate::{Error, Interrupt, Pos, Result};

/// Answers questions about any [`Map`], reusing its memory from one to the next.
///
/// Give each thread its own. An answer never depends on the questions before it.
#[derive(Default)]
pub struct Router {
    pub(super) searches: Searches,
    opened: Opened,
}

impl Router {
    /// A router that has not allocated anything yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `interrupt` stop long searches.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Interrupt) -> Self {
        self.searches.interrupt = interrupt;
        self
    }

    /// A cheapest route, or `None` if there is none. An end that is on a wall, off the map, or too
    /// tight for the body is an error.
    pub fn route(
        &mut self,
        map: &Map,
        query: impl Into<Query>,
        rules: &Rules,
    ) -> Result<Option<Route>> {
        let (query, motion) = (query.into(), Motion::new(map, rules)?);
        query.validate(&motion)?;
        self.searches.route(motion, query)
    }

    /// The same for a trip, which may have stops and looser ends.
    pub fn trip(&mut self, map: &Map, trip: &Trip, rules: &Rules) -> Result<Option<Route>> {
        if let Some(query) = trip.as_query() {
            return self.route(map, query, rules);
        }
        trip.validate(map, rules)?;
        let mut plan = |map: &Map| trip.plan(Motion::trusting(map, rules), &mut self.searches);
        match &trip.ends_to_open(map)[..] {
            [] => plan(map),
            closed => self.opened.with(map, closed, plan),
        }
    }

    /// Every cell that lies on some route of least cost, row by row; none if there is no route.
    pub fn best_cells(
        &mut self,
        map: &Map,
        query: impl Into<Query>,
        rules: &Rules,
    ) -> Result<Vec<Pos>> {
        let (query, rules) = (query.into(), rules.fewest_turns(false));
        let motion = Motion::new(map, &rules)?;
        query.validate(&motion)?;
        self.searches.best_cells(motion, query)
    }

    /// The cost of a cheapest route from every cell, or to every cell.
    pub fn field(&mut self, map: &Map, query: &FieldQuery, rules: &Rules) -> Result<Field<'_>> {
        let rules = rules.fewest_turns(false);
        self.searches.field(query.validate(map, &rules)?, query)
    }

    /// The [`field`](Self::field) of each of `queries`, in their order.
    ///
    /// On small, open maps, such as those of robot fleets, it finds sixteen at a time, which is several
    /// times faster. It gains most when queries that follow each other have goals near each other.
    ///
    /// ```
    /// use gridwright::{Grid, route::{FieldQuery, Map, Router, Rules}};
    ///
    /// let (map, mut router) = (Map::new(Grid::from_walls(32, 32, |_| false)?), Router::new());
    /// let queries = (0..32).map(|x| FieldQuery::to((x, 0)).by_heading(true));
    /// let (mut fields, mut tables) = (router.fields(&map, queries, &Rules::new()), Vec::new());
    /// while let Some(field) = fields.next_field() {
    ///     tables.push(field?.to_vec());
    /// }
    /// assert_eq!((tables.len(), tables[5][0]), (32, 5.0));
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn fields<'a>(
        &'a mut self,
        map: &'a Map,
        queries: impl IntoIterator<Item = FieldQuery>,
        rules: &Rules,
    ) -> Fields<'a> {
        Fields::new(self, map, queries.into_iter().collect(), rules)
    }

    /// What [`field`](Self::field) has for these cells alone, such as a row of a matrix of costs.
    pub fn costs(
        &mut self,
        map: &Map,
        query: &FieldQuery,
        cells: &[Pos],
        rules: &Rules,
    ) -> Result<Vec<Option<f64>>> {
        let rules = rules.fewest_turns(false);
        self.searches.costs(query.validate(map, &rules)?, query, cells)
    }

    /// For every cell of a field toward goals, which way to go and which goal that leads to.
    pub fn flow(&mut self, map: &Map, query: &FieldQuery, rules: &Rules) -> Result<Flow> {
        let rules = rules.fewest_turns(false);
        Flow::find(query.validate(map, &rules)?, query, &mut self.searches)
    }

    /// If any question since the last call needed the general search, which can be hundreds of times
    /// slower: why the first did, and what would avoid it. It is an [`Error`] to name its options.
    ///
    /// ```
    /// use gridwright::{Grid, route::{Map, Query, Router, Rules}};
    ///
    /// let (map, mut router) = (Map::new(Grid::from_walls(9, 9, |_| false)?), Router::new());
    /// router.route(&map, Query::new((0, 0), (8, 5)), &Rules::new().jumps(1).diagonal(true))?;
    /// assert!(router.take_warning().unwrap().options().eq(["jumps", "diagonal"]));
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn take_warning(&mut self) -> Option<Error> {
        self.searches.general.cause.take()
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}
