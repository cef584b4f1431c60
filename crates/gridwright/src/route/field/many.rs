//! The fields of many queries, one after another.

use std::fmt;
use std::ops::Range;

use super::Field;
use crate::Result;
use crate::route::fast::Shared;
use crate::route::{FieldQuery, Map, Router, Rules};

/// The answers to [`Router::fields`]. Each borrows the router's memory until the next is asked for.
#[must_use = "no field is found until it is asked for"]
pub struct Fields<'a> {
    router: &'a mut Router,
    map: &'a Map,
    rules: Rules,
    queries: Vec<FieldQuery>,
    answered: usize,
    /// How many more fields the router will be asked for after these.
    later: usize,
    /// The latest search that found several, and its lanes that are yet to be read.
    found: Option<(Shared, Range<usize>)>,
}

impl<'a> Fields<'a> {
    pub(in crate::route) fn new(
        router: &'a mut Router,
        map: &'a Map,
        queries: Vec<FieldQuery>,
        rules: &Rules,
    ) -> Self {
        Self {
            router,
            map,
            rules: rules.fewest_turns(false),
            queries,
            answered: 0,
            later: 0,
            found: None,
        }
    }

    /// Lets the router know of so many more fields, which may help to pay for a search's memory.
    #[cfg(feature = "schema")]
    pub(crate) fn followed_by(self, later: usize) -> Self {
        Self { later, ..self }
    }

    /// How many fields like this one are best asked for together.
    #[cfg(feature = "schema")]
    pub(crate) fn at_once(map: &Map, query: &FieldQuery, rules: &Rules) -> usize {
        crate::route::fast::Fast::fields_at_once(map, query, &rules.fewest_turns(false))
    }

    /// What [`Router::field`] gives for the next query, or `None` after the last. An error is for
    /// that query alone.
    pub fn next_field(&mut self) -> Option<Result<Field<'_>>> {
        let index = self.advance()?;
        Some(self.lane_of(index).and_then(|lane| match lane {
            Some(lane) => self.read(index, lane),
            None => self.router.field(self.map, &self.queries[index], &self.rules),
        }))
    }

    /// The same for [`Router::costs`].
    #[cfg(feature = "schema")]
    pub(crate) fn next_costs(&mut self, cells: &[crate::Pos]) -> Option<Result<Vec<Option<f64>>>> {
        let index = self.advance()?;
        Some(self.lane_of(index).and_then(|lane| match lane {
            Some(lane) => self.read(index, lane).map(|field| field.costs(cells)),
            None => self.router.costs(self.map, &self.queries[index], cells, &self.rules),
        }))
    }

    fn advance(&mut self) -> Option<usize> {
        (self.answered < self.queries.len()).then_some(())?;
        self.answered += 1;
        Some(self.answered - 1)
    }

    /// None if this query has to be answered alone.
    fn lane_of(&mut self, index: usize) -> Result<Option<(Shared, usize)>> {
        if self.found.as_ref().is_none_or(|(_, lanes)| lanes.is_empty()) {
            let (searches, rest) = (&mut self.router.searches, &self.queries[index..]);
            let shared = searches.fast.fill_together(
                self.map,
                rest,
                self.later,
                &self.rules,
                &searches.interrupt,
            )?;
            self.found = shared.map(|shared| (shared, 0..shared.count));
        }
        Ok(self.found.as_mut().and_then(|(shared, lanes)| Some((*shared, lanes.next()?))))
    }

    fn read(&mut self, index: usize, (shared, lane): (Shared, usize)) -> Result<Field<'_>> {
        let table = self.router.searches.fast.table_in_lane(shared, lane, &self.queries[index])?;
        Ok(Field { width: self.map.grid.width(), height: self.map.grid.height(), table })
    }
}

impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fields").finish_non_exhaustive()
    }
}
