//! Where to go.

use super::{Map, Motion, Rules};
use crate::search::Direction;
use crate::{Error, Heading, Pos, Result};

/// The two ends of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    pub(super) start: Pos,
    pub(super) goal: Pos,
    pub(crate) facing: Option<Heading>,
    pub(crate) arrive: Option<Heading>,
}

impl Query {
    /// From one cell to another, with any heading at either end.
    pub fn new(from: impl Into<Pos>, to: impl Into<Pos>) -> Self {
        Self { start: from.into(), goal: to.into(), facing: None, arrive: None }
    }

    /// The heading before the first move.
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { facing: heading.into(), ..self }
    }

    /// The heading after the last move.
    pub fn arrive(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { arrive: heading.into(), ..self }
    }

    /// The cell to start from.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The cell to reach.
    pub fn goal(&self) -> Pos {
        self.goal
    }

    #[inline]
    pub(super) fn validate(&self, motion: &Motion<'_>) -> Result<()> {
        require_allowed(self.facing, self.arrive, motion.rules)?;
        motion.require_end("the start", self.start, self.facing)?;
        motion.require_end("the goal", self.goal, self.arrive)
    }
}

impl From<(Pos, Pos)> for Query {
    fn from((from, to): (Pos, Pos)) -> Self {
        Self::new(from, to)
    }
}

/// The goals or the start of a [`Field`](super::Field), and its shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct FieldQuery {
    /// Or the one start, if it is outward.
    pub(crate) goals: Vec<Pos>,
    pub(crate) outward: bool,
    pub(crate) facing: Option<Heading>,
    pub(crate) arrive: Option<Heading>,
    pub(super) by_heading: bool,
    pub(super) max_cost: Option<Limit>,
}

/// A number that equals itself whatever it is, so that a query can be `Eq`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit(pub(super) f64);

impl PartialEq for Limit {
    fn eq(&self, other: &Self) -> bool {
        self.0.total_cmp(&other.0).is_eq()
    }
}

impl Eq for Limit {}

impl FieldQuery {
    /// The cost from every cell to one goal.
    pub fn to(goal: impl Into<Pos>) -> Self {
        Self::nearest([goal.into()])
    }

    /// The cost from every cell to whichever of `goals` is cheapest to reach.
    pub fn nearest(goals: impl IntoIterator<Item = Pos>) -> Self {
        let goals = goals.into_iter().collect();
        Self {
            goals,
            outward: false,
            facing: None,
            arrive: None,
            by_heading: false,
            max_cost: None,
        }
    }

    /// The cost from one start to every cell.
    pub fn from(start: impl Into<Pos>) -> Self {
        Self { outward: true, ..Self::to(start) }
    }

    /// The heading before the first move.
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { facing: heading.into(), ..self }
    }

    /// The heading after the last move.
    pub fn arrive(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { arrive: heading.into(), ..self }
    }

    /// Asks for one layer for each heading that may be faced in a cell, clockwise from north: at
    /// first, or in a field [from](Self::from) a start, at last.
    pub fn by_heading(self, wanted: bool) -> Self {
        Self { by_heading: wanted, ..self }
    }

    /// Counts dearer cells as having no route. The work then grows with the area that is reached.
    pub fn max_cost(self, cost: impl Into<Option<f64>>) -> Self {
        Self { max_cost: cost.into().map(Limit), ..self }
    }

    pub(super) fn direction(&self) -> Direction {
        if self.outward { Direction::Forward } else { Direction::Backward }
    }

    /// The heading at the goals, or at the start.
    pub(super) fn at_origin(&self) -> Option<Heading> {
        if self.outward { self.facing } else { self.arrive }
    }

    /// The heading in every cell.
    pub(super) fn in_cells(&self) -> Option<Heading> {
        if self.outward { self.arrive } else { self.facing }
    }

    /// The heading in the cells of each layer of the answer.
    pub(super) fn layers(&self, rules: &Rules) -> Vec<Option<Heading>> {
        if self.by_heading {
            rules.headings().iter().copied().map(Some).collect()
        } else {
            vec![self.in_cells()]
        }
    }

    pub(crate) fn ceiling(&self) -> f64 {
        self.max_cost.map_or(f64::INFINITY, |limit| limit.0)
    }

    pub(super) fn has_headings(&self) -> bool {
        self.by_heading || self.facing.or(self.arrive).is_some()
    }

    pub(super) fn validate<'a>(&self, map: &'a Map, rules: &'a Rules) -> Result<Motion<'a>> {
        let motion = Motion::new(map, rules)?;
        let (origin, in_cells) =
            if self.outward { ("the start", "arrive") } else { ("the goal", "facing") };
        if self.goals.is_empty() {
            return Err(Error::invalid("a field needs at least one goal"));
        }
        if self.by_heading && self.in_cells().is_some() {
            return Err(Error::conflict(in_cells, "by_heading"));
        }
        require_amount("max_cost", self.ceiling())?;
        require_allowed(self.facing, self.arrive, motion.rules)?;
        self.goals
            .iter()
            .try_for_each(|&cell| motion.require_end(origin, cell, self.at_origin()))?;
        Ok(motion)
    }
}

pub(super) fn require_amount(option: &str, amount: f64) -> Result<()> {
    if amount >= 0.0 {
        return Ok(());
    }
    Err(Error::of_option(option, format!("is {amount}; it must be a number, 0 or more")))
}

pub(super) fn require_allowed(
    facing: Option<Heading>,
    arrive: Option<Heading>,
    rules: &Rules,
) -> Result<()> {
    for (name, heading) in [("facing", facing), ("arrive", arrive)] {
        if let Some(heading) = heading.filter(|heading| heading.is_diagonal() && !rules.diagonal) {
            let error = Error::of_option(name, format!("{heading} needs ")).option("diagonal");
            return Err(error.then("; add that, or use N, E, S or W"));
        }
    }
    Ok(())
}
