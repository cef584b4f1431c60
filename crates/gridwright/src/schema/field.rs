//! The cost from every cell to a goal.

use serde::{Deserialize, Serialize};

use super::route::unmarked;
use super::{Movement, Number, Point, Site};
use crate::route::{Field, FieldQuery, Router};
use crate::{Pos, Result};

/// A field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct FieldRequest {
    /// The goal; several mean the nearest of them (every E of a text map by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Vec<Point>,

    /// One layer for each heading faced in a cell, clockwise from N
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "facing"))]
    pub by_heading: bool,

    /// Their options stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: Movement,
}

impl FieldRequest {
    /// The request's own goals.
    pub fn goals(&self, site: &Site) -> Result<Vec<Pos>> {
        if !self.to.is_empty() {
            return self.to.iter().map(|&point| site.end("the goal", point)).collect();
        }
        if site.goals.is_empty() {
            return Err(unmarked("goal", 'E', "to"));
        }
        site.goals.iter().map(|&goal| site.require_open("the goal", goal)).collect()
    }

    /// The length of each axis of a field: its layers if it has several, its rows, its columns.
    pub fn shape(&self, site: &Site) -> Vec<usize> {
        let grid = site.map().grid();
        let layers = self.by_heading.then(|| self.movement.headings().len());
        layers.into_iter().chain([grid.height() as usize, grid.width() as usize]).collect()
    }

    /// The field to the nearest of `goals`.
    pub fn answer<'a>(
        &self,
        site: &Site,
        router: &'a mut Router,
        goals: &[Pos],
    ) -> Result<Field<'a>> {
        router.field(site.map(), &self.query(goals), &self.movement.rules()?)
    }

    /// The field that [`answer`](Self::answer) gave, as a heat map.
    #[cfg(feature = "render")]
    pub fn picture(&self, site: &Site, goals: &[Pos], field: &Field) -> crate::render::Picture {
        crate::render::Picture::field(site.map().grid(), &self.query(goals), field)
    }

    fn query(&self, goals: &[Pos]) -> FieldQuery {
        FieldQuery::nearest(goals.iter().copied())
            .facing(self.movement.facing)
            .arrive(self.movement.arrive)
            .by_heading(self.by_heading)
    }
}

/// What is said of a field. Its costs go out as an array.
#[derive(Clone, Debug, Serialize)]
pub struct FieldResult {
    to: Vec<Point>,
    reached: usize,
    max: Option<Number>,
}

impl FieldResult {
    /// Sums up the field to `goals`.
    pub fn new(site: &Site, goals: &[Pos], field: &Field) -> Self {
        let to = goals.iter().map(|&goal| site.notation().point(goal)).collect();
        Self { to, reached: field.reached(), max: field.max().map(Number) }
    }
}
