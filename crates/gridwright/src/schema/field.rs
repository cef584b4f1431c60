//! The cost from every cell to a goal, or from a start to every cell.

use std::num::NonZero;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mover::Mover;
use super::values::one_or_many;
use super::{Groups, Movement, Number, Point, Site};
use crate::route::{Field, FieldQuery, Fields, Flow, Router};
use crate::{Error, Pos, Result};

/// A field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct FieldRequest {
    /// The goal; several mean the nearest of them (every E of a text map by default)
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Vec<Point>,

    /// The cost from this cell to every cell, in place of the cost to a goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Option<Point>,

    /// Cells that cost more than C count as having no route, and are not searched
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub max_cost: Option<f64>,

    /// One layer for each heading faced in a cell, clockwise from N
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_heading: bool,

    /// Their options stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: Movement,
}

impl FieldRequest {
    /// Refuses what would be wrong with every field on `site`.
    pub fn on<'a>(&'a self, site: &'a Site) -> Result<FieldJob<'a>> {
        if self.from.is_some() && !self.to.is_empty() {
            return Err(Error::conflict("from", "to"));
        }
        Ok(FieldJob { request: self, mover: Mover::new(&self.movement, site)? })
    }
}

/// A [`FieldRequest`] on a site. Threads can share it.
///
/// The *ends* of a field are its goals, or with `from` its one start.
#[derive(Clone, Debug)]
pub struct FieldJob<'a> {
    request: &'a FieldRequest,
    mover: Mover<'a>,
}

impl FieldJob<'_> {
    /// The request's own ends.
    pub fn ends(&self) -> Result<Vec<Pos>> {
        let ends = match self.request.from {
            Some(_) => vec![self.mover.site.start(self.request.from)?],
            None => self.mover.site.goals(&self.request.to)?,
        };
        ends.into_iter().map(|cell| self.end(cell)).collect()
    }

    /// Refuses a cell that cannot be an end of these fields.
    pub fn end(&self, cell: Pos) -> Result<Pos> {
        match self.request.from {
            Some(_) => self.mover.end("the start", cell, self.request.movement.facing),
            None => self.mover.end("the goal", cell, self.request.movement.arrive),
        }
    }

    /// The length of each axis of a field: its layers if it has several, its rows, its columns.
    pub fn shape(&self) -> Vec<usize> {
        let grid = self.mover.site.grid();
        let layers = self.request.by_heading.then(|| self.request.movement.headings().len());
        layers.into_iter().chain([grid.height() as usize, grid.width() as usize]).collect()
    }

    /// The field for `ends`.
    pub fn answer<'r>(&self, router: &'r mut Router, ends: &[Pos]) -> Result<Field<'r>> {
        router.field(&self.mover.map, &self.query(ends), &self.mover.rules)
    }

    /// A batch with a field for each of `ends`, for at most so many threads.
    pub fn groups<'e>(&self, ends: &'e [Pos], threads: Option<NonZero<usize>>) -> Groups<'e> {
        Groups::new(&self.mover, ends, threads, |end| self.query(&[end]))
    }

    /// The fields of one group.
    pub fn answer_group<'r>(
        &'r self,
        router: &'r mut Router,
        groups: &Groups,
        group: Range<usize>,
    ) -> Fields<'r> {
        groups.fields(&self.mover, router, group, |end| self.query(&[end]))
    }

    /// The next move from each cell of that field, and the goal that it leads to.
    pub fn flow(&self, router: &mut Router, ends: &[Pos]) -> Result<Flow> {
        router.flow(&self.mover.map, &self.query(ends), &self.mover.rules)
    }

    /// Sums up the field that [`answer`](Self::answer) gave.
    pub fn result(&self, ends: &[Pos], field: &Field) -> FieldResult {
        let point = |&cell: &Pos| self.mover.site.notation().point(cell);
        let ends = match (self.request.from, ends) {
            (Some(_), [start]) => FieldEnds::From(point(start)),
            _ => FieldEnds::To(ends.iter().map(point).collect()),
        };
        FieldResult { ends, reached: field.reached(), max: field.max().map(Number) }
    }

    /// The field that [`answer`](Self::answer) gave, as a heat map.
    #[cfg(feature = "render")]
    pub fn picture(&self, ends: &[Pos], field: &Field) -> crate::render::Picture {
        let site = self.mover.site;
        site.mark_keepout(crate::render::Picture::field(site.grid(), &self.query(ends), field))
    }

    fn query(&self, ends: &[Pos]) -> FieldQuery {
        let FieldRequest { from, max_cost, by_heading, movement, .. } = self.request;
        let query = match (from, ends) {
            (Some(_), &[start]) => FieldQuery::from(start),
            _ => FieldQuery::nearest(ends.iter().copied()),
        };
        let query = query.facing(movement.facing).arrive(movement.arrive);
        query.by_heading(*by_heading).max_cost(*max_cost)
    }
}

/// What is said of a field. Its costs go out as an array.
#[derive(Clone, Debug, Serialize)]
pub struct FieldResult {
    #[serde(flatten)]
    ends: FieldEnds,
    reached: usize,
    max: Option<Number>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum FieldEnds {
    From(Point),
    To(Vec<Point>),
}
