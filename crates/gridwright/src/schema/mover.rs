//! The options of movement as they apply on one site, and where they let a route end.

use std::sync::Arc;

use super::{Movement, Site};
use crate::route::{Body, Map, Rules};
use crate::{Error, Heading, Pos, Result};

/// What every question of a batch shares: the rules, and the map prepared for the body.
#[derive(Clone, Debug)]
pub(super) struct Mover<'a> {
    pub(super) site: &'a Site,
    pub(super) map: Arc<Map>,
    pub(super) rules: Rules,
}

impl<'a> Mover<'a> {
    pub(super) fn new(movement: &Movement, site: &'a Site) -> Result<Self> {
        let (rules, map) = (movement.rules()?, site.bodies.get(&movement.body(site.frame)?));
        map.require_suits(&rules)?;
        Ok(Self { site, map, rules })
    }

    /// Refuses an end that no route can have, which an error calls `what`.
    #[inline]
    pub(super) fn end(&self, what: &str, cell: Pos, heading: Option<Heading>) -> Result<Pos> {
        match self.map.fits(cell, heading, &self.rules) {
            true => Ok(cell),
            false => Err(self.misfit(what, cell, heading)),
        }
    }

    /// The same map with these cells open. It is a copy, so it serves only to word an error.
    pub(super) fn with_open(&self, cells: &[Pos]) -> Result<Self> {
        let mut map = Map::clone(&self.map);
        cells.iter().try_for_each(|&cell| map.open(cell))?;
        Ok(Self { map: Arc::new(map), ..*self })
    }

    #[cold]
    fn misfit(&self, what: &str, cell: Pos, heading: Option<Heading>) -> Error {
        if !self.map.grid().is_open(cell) || *self.map.body() == Body::point() {
            return self.site.closed(what, cell);
        }
        let place = format!("the body does not fit at {what} {}", self.site.name(cell));
        Error::invalid(match heading.filter(|_| self.map.fits(cell, None, &self.rules)) {
            Some(heading) => format!("{place} facing {heading}; choose another heading"),
            None => format!("{place}; choose a cell with more room"),
        })
    }
}
