//! Routes with stops and loose ends.
//!
//! A trip is searched backward, from all the cells at which it may end, stop by stop to its start.
//! Where those cells are too many or not yet known, a search forward picks them first.

mod ends;
mod order;
mod plan;

use super::query::{Limit, require_allowed, require_amount};
use super::{Map, Motion, Query, Rules};
use crate::{Error, Heading, Pos, Result};

const MAX_STOPS_TO_ORDER: usize = 200;

/// A [`Query`] that may have several goals, end short of them, or pass stops on its way.
///
/// ```
/// use gridwright::{Grid, route::{Map, Router, Rules, Trip}};
///
/// let map = Map::new(Grid::from_walls(9, 5, |cell| cell.x == 7)?);
/// let trip = Trip::new((0, 0), (8, 4)).near(true).via((5, 0)).via((2, 0)).any_order(true);
/// let route = Router::new().trip(&map, &trip, &Rules::new())?.unwrap();
/// assert_eq!((route.cost(), route.end(), route.order()), (10.0, (6, 4).into(), &[1, 0][..]));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Trip {
    start: Pos,
    goals: Vec<Pos>,
    stops: Vec<Pos>,
    pub(crate) facing: Option<Heading>,
    pub(crate) arrive: Option<Heading>,
    within: Option<Limit>,
    near: bool,
    open_ends: bool,
    any_order: bool,
}

impl From<Query> for Trip {
    fn from(query: Query) -> Self {
        Self::new(query.start, query.goal).facing(query.facing).arrive(query.arrive)
    }
}

impl Trip {
    /// From one cell to another, with any heading at either end.
    pub fn new(from: impl Into<Pos>, to: impl Into<Pos>) -> Self {
        Self {
            start: from.into(),
            goals: vec![to.into()],
            stops: Vec::new(),
            facing: None,
            arrive: None,
            within: None,
            near: false,
            open_ends: false,
            any_order: false,
        }
    }

    /// Adds a goal. The route goes to the cheapest.
    pub fn or_to(mut self, goal: impl Into<Pos>) -> Self {
        self.goals.push(goal.into());
        self
    }

    /// The heading before the first move.
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { facing: heading.into(), ..self }
    }

    /// The heading after the last move.
    pub fn arrive(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { arrive: heading.into(), ..self }
    }

    /// The route ends on the cheapest cell whose centre is at most this many cells from a goal's.
    /// A goal may then be a wall.
    pub fn within(self, radius: impl Into<Option<f64>>) -> Self {
        Self { within: radius.into().map(Limit), ..self }
    }

    /// With no other route, it ends on the cell nearest to a goal in a straight line at which it can,
    /// and on the cheapest among equals. A goal may then be a wall.
    pub fn near(self, wanted: bool) -> Self {
        Self { near: wanted, ..self }
    }

    /// A start or goal on a wall counts as open, at weight 1, for this trip alone.
    pub fn open_ends(self, wanted: bool) -> Self {
        Self { open_ends: wanted, ..self }
    }

    /// Adds a stop. The heading carries through it, and the cost is the least for the whole way.
    pub fn via(mut self, stop: impl Into<Pos>) -> Self {
        self.stops.push(stop.into());
        self
    }

    /// Passes the stops in the best order for up to 12, and in a good one for up to 200.
    pub fn any_order(self, wanted: bool) -> Self {
        Self { any_order: wanted, ..self }
    }

    /// The cell to start from.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The cells to choose from.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// The cells to pass, as they were given.
    pub fn stops(&self) -> &[Pos] {
        &self.stops
    }

    /// That of [`within`](Self::within).
    #[cfg(feature = "render")]
    pub(crate) fn radius(&self) -> Option<f64> {
        self.within.map(|radius| radius.0)
    }

    /// The query that asks the same, if there is one.
    pub(crate) fn as_query(&self) -> Option<Query> {
        let is_plain = self.goals.len() == 1 && self.stops.is_empty() && !self.is_loose();
        (is_plain && !self.open_ends).then(|| self.query_to(self.goals[0]))
    }

    fn query_to(&self, end: Pos) -> Query {
        Query::new(self.start, end).facing(self.facing).arrive(self.arrive)
    }

    /// Whether it may end elsewhere than on a goal.
    fn is_loose(&self) -> bool {
        self.near || self.within.is_some()
    }

    /// Refuses what is wrong with it, short of a body that does not fit at an end still to be opened.
    pub(crate) fn validate(&self, map: &Map, rules: &Rules) -> Result<()> {
        let motion = Motion::new(map, rules)?;
        require_allowed(self.facing, self.arrive, rules)?;
        self.within.iter().try_for_each(|radius| require_amount("within", radius.0))?;
        if let Some(budget) = rules.budget().filter(|_| !self.stops.is_empty()) {
            return Err(Error::conflict("via", budget));
        }
        if self.any_order && rules.fewest_turns {
            return Err(Error::conflict("any_order", "fewest_turns"));
        }
        if self.any_order && self.stops.len() > MAX_STOPS_TO_ORDER {
            let fault =
                format!(" is limited to {MAX_STOPS_TO_ORDER} stops, not {}", self.stops.len());
            return Err(Error::too_large("").option("any_order").then(fault));
        }
        map.grid.require_inside("the start", self.start)?;
        self.goals.iter().try_for_each(|&goal| map.grid.require_inside("the goal", goal))?;
        self.stops.iter().try_for_each(|&stop| map.grid.require_inside("the stop", stop))?;
        if self.ends_to_open(map).is_empty() { self.require_room(&motion) } else { Ok(()) }
    }

    fn require_room(&self, motion: &Motion<'_>) -> Result<()> {
        motion.require_end("the start", self.start, self.facing)?;
        let mut strict_goals = self.goals.iter().filter(|_| !self.is_loose());
        strict_goals.try_for_each(|&goal| motion.require_end("the goal", goal, self.arrive))?;
        self.stops.iter().try_for_each(|&stop| motion.require_end("the stop", stop, None))
    }

    pub(super) fn ends_to_open(&self, map: &Map) -> Vec<Pos> {
        let ends = self.goals.iter().copied().chain([self.start]);
        ends.filter(|&end| self.open_ends && !map.grid.is_open(end)).collect()
    }
}
