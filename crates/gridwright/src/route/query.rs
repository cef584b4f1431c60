//! Where to go.

use super::Rules;
use crate::{Error, Grid, Heading, Pos, Result};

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

    pub(super) fn validate(&self, grid: &Grid, rules: &Rules) -> Result<()> {
        require_open(grid, "the start", self.start)?;
        require_open(grid, "the goal", self.goal)?;
        require_allowed(self.facing, self.arrive, rules)
    }
}

impl From<(Pos, Pos)> for Query {
    fn from((from, to): (Pos, Pos)) -> Self {
        Self::new(from, to)
    }
}

/// The goals of a [`Field`](super::Field), and its shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct FieldQuery {
    pub(crate) goals: Vec<Pos>,
    pub(crate) facing: Option<Heading>,
    pub(crate) arrive: Option<Heading>,
    pub(super) by_heading: bool,
}

impl FieldQuery {
    /// The cost from every cell to one goal.
    pub fn to(goal: impl Into<Pos>) -> Self {
        Self::nearest([goal.into()])
    }

    /// The cost from every cell to whichever of `goals` is cheapest to reach.
    pub fn nearest(goals: impl IntoIterator<Item = Pos>) -> Self {
        Self { goals: goals.into_iter().collect(), facing: None, arrive: None, by_heading: false }
    }

    /// The heading in every cell before the first move.
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { facing: heading.into(), ..self }
    }

    /// The heading at the goal after the last move.
    pub fn arrive(self, heading: impl Into<Option<Heading>>) -> Self {
        Self { arrive: heading.into(), ..self }
    }

    /// Asks for one layer for each heading that may be faced at first, clockwise from north.
    pub fn by_heading(self, wanted: bool) -> Self {
        Self { by_heading: wanted, ..self }
    }

    /// The heading that each layer of the answer starts with.
    pub(super) fn layers(&self, rules: &Rules) -> Vec<Option<Heading>> {
        if self.by_heading {
            rules.headings().iter().copied().map(Some).collect()
        } else {
            vec![self.facing]
        }
    }

    pub(super) fn validate(&self, grid: &Grid, rules: &Rules) -> Result<()> {
        if self.goals.is_empty() {
            return Err(Error::invalid("a field needs at least one goal"));
        }
        if self.by_heading && self.facing.is_some() {
            return Err(Error::conflict("facing", "by_heading"));
        }
        self.goals.iter().try_for_each(|&goal| require_open(grid, "the goal", goal))?;
        require_allowed(self.facing, self.arrive, rules)
    }
}

#[inline]
fn require_open(grid: &Grid, what: &str, pos: Pos) -> Result<()> {
    if grid.is_open(pos) { Ok(()) } else { refuse_closed(grid, what, pos) }
}

#[cold]
fn refuse_closed(grid: &Grid, what: &str, pos: Pos) -> Result<()> {
    grid.require_inside(what, pos)?;
    Err(Error::invalid(format!("{what} {pos} is on a wall; choose an open cell")))
}

fn require_allowed(facing: Option<Heading>, arrive: Option<Heading>, rules: &Rules) -> Result<()> {
    for (name, heading) in [("facing", facing), ("arrive", arrive)] {
        if let Some(heading) = heading.filter(|heading| heading.is_diagonal() && !rules.diagonal) {
            let error = Error::of_option(name, format!("{heading} needs ")).option("diagonal");
            return Err(error.then("; add that, or use N, E, S or W"));
        }
    }
    Ok(())
}
