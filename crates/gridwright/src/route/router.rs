//! Picks the method for each question, and owns the memory that the methods reuse.

use std::fmt;

use super::fast::Fast;
use super::field::Table;
use super::general::General;
use super::{Field, FieldQuery, Map, Query, Route, Rules};
use crate::search::Answer;
use crate::{Interrupt, Pos, Result};

/// Answers questions about any [`Map`], reusing its memory from one to the next.
///
/// Give each thread its own. An answer never depends on the questions before it.
#[derive(Default)]
pub struct Router {
    fast: Fast,
    general: General,
    interrupt: Interrupt,
}

impl Router {
    /// A router that has not allocated anything yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `interrupt` stop long searches.
    #[must_use]
    pub fn interrupt(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// A cheapest route, or `None` if there is none. An end on a wall or off the map is an error.
    pub fn route(
        &mut self,
        map: &Map,
        query: impl Into<Query>,
        rules: &Rules,
    ) -> Result<Option<Route>> {
        let query = query.into();
        rules.validate()?;
        query.validate(&map.grid, rules)?;
        Ok(match self.fast.route(map, &query, rules, &mut self.general, &self.interrupt)? {
            Answer::Found(route) => Some(route),
            Answer::NoRoute => None,
            Answer::Declined => {
                let legs = self.general.route(map, &query, rules, &self.interrupt)?;
                legs.map(|legs| Route::new(query, legs, &map.grid, rules))
            }
        })
    }

    /// Every cell that lies on some route of least cost, row by row; none if there is no route.
    pub fn best_cells(
        &mut self,
        map: &Map,
        query: impl Into<Query>,
        rules: &Rules,
    ) -> Result<Vec<Pos>> {
        let (query, rules) = (query.into(), rules.fewest_turns(false));
        match self.route(map, query, &rules)? {
            Some(best) => {
                self.general.best_cells(map, &query, &rules, best.cost(), &self.interrupt)
            }
            None => Ok(Vec::new()),
        }
    }

    /// The cost of a cheapest route from every cell.
    pub fn field(&mut self, map: &Map, query: &FieldQuery, rules: &Rules) -> Result<Field<'_>> {
        rules.validate()?;
        query.validate(&map.grid, rules)?;
        let rules = rules.fewest_turns(false);
        let table = match self.fast.field(map, query, &rules, &self.interrupt)? {
            Some(table) => table,
            None => Table::Reals(self.general.field(map, query, &rules, &self.interrupt)?),
        };
        Ok(Field { width: map.grid.width(), height: map.grid.height(), table })
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}
