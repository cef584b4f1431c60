//! The cost between every two of some cells, a row at a time.

use std::num::NonZero;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mover::Mover;
use super::{Groups, Movement, Number, Point, Site};
use crate::route::{FieldQuery, Router};
use crate::{Error, Pos, Result};

/// A matrix.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct MatrixRequest {
    /// Pairs that cost more than C count as having no route, and are not searched
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub max_cost: Option<f64>,

    /// Their options stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: Movement,
}

impl MatrixRequest {
    /// Refuses what would be wrong with every row on `site`.
    pub fn on<'a>(&'a self, site: &'a Site) -> Result<MatrixJob<'a>> {
        Ok(MatrixJob { request: self, mover: Mover::new(&self.movement, site)? })
    }
}

/// A [`MatrixRequest`] on a site. Threads can share it.
#[derive(Clone, Debug)]
pub struct MatrixJob<'a> {
    request: &'a MatrixRequest,
    mover: Mover<'a>,
}

impl MatrixJob<'_> {
    /// Refuses a cell at which routes cannot both start and end.
    pub fn station(&self, cell: Pos) -> Result<Pos> {
        let Movement { facing, arrive, .. } = self.request.movement;
        self.mover.end("the station", cell, facing)?;
        self.mover.end("the station", cell, arrive)
    }

    /// A batch with a row for each of `stations`, for at most so many threads.
    pub fn groups<'s>(&self, stations: &'s [Pos], threads: Option<NonZero<usize>>) -> Groups<'s> {
        Groups::new(&self.mover, stations, threads, |from| self.query(from))
    }

    /// The rows of one group.
    pub fn rows<'r>(
        &'r self,
        router: &'r mut Router,
        groups: &Groups<'r>,
        group: Range<usize>,
    ) -> impl Iterator<Item = Result<MatrixRow>> + use<'r> {
        let (stations, notation) = (groups.ends, self.mover.site.notation());
        let mut fields = groups.fields(&self.mover, router, group.clone(), |from| self.query(from));
        stations[group].iter().map(move |&from| {
            let costs = fields.next_costs(stations).expect("each station has a field")?;
            let costs = costs.into_iter().map(|cost| cost.map(Number)).collect();
            Ok(MatrixRow { from: notation.point(from), costs })
        })
    }

    fn query(&self, from: Pos) -> FieldQuery {
        let Movement { facing, arrive, .. } = self.request.movement;
        FieldQuery::from(from).facing(facing).arrive(arrive).max_cost(self.request.max_cost)
    }
}

/// The costs from one station.
#[derive(Clone, Debug, Serialize)]
pub struct MatrixRow {
    from: Point,
    /// To each station, where there is a route.
    pub costs: Vec<Option<Number>>,
}

impl MatrixRow {
    /// With infinity where there is no route.
    pub fn to_f64(&self) -> Vec<f64> {
        self.costs.iter().map(|cost| cost.map_or(f64::INFINITY, |cost| cost.0)).collect()
    }

    /// With `u32::MAX` where there is no route. Any other cost must be whole and below that.
    pub fn to_u32(&self) -> Result<Vec<u32>> {
        let compact = |cost: &Option<Number>| match *cost {
            None => Ok(u32::MAX),
            Some(Number(cost)) if cost.fract() == 0.0 && cost < u32::MAX.into() => Ok(cost as u32),
            Some(Number(cost)) => {
                Err(Error::invalid(format!("the cost {cost} does not fit uint32; use float64")))
            }
        };
        self.costs.iter().map(compact).collect()
    }
}
