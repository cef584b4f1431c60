//! One grid, prepared for each body that is asked about.
//!
//! A body is an option of each question, but a [`Map`] is prepared for one. The maps are shared, so
//! a copy of the whole is cheap, and an edit copies only a map that a search still holds.

use std::sync::Arc;

use crate::route::{Body, Map, Rules};
use crate::search::Workers;
use crate::{Grid, Result};

/// Every map that is kept takes memory, and a share of each edit.
const MAX_KEPT: usize = 8;

/// The first stays for good, and the others are made from its grid.
#[derive(Clone, Debug)]
pub(super) struct Bodies(Vec<Kept>);

#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub(super) map: Arc<Map>,
    optimized_for: Option<Rules>,
}

impl Bodies {
    pub(super) fn new(map: Map) -> Self {
        Self(vec![Kept { map: Arc::new(map), optimized_for: None }])
    }

    pub(super) fn grid(&self) -> &Grid {
        self.0[0].map.grid()
    }

    /// The map that is kept for `body`, or else a new one.
    pub(super) fn get(&self, body: &Body) -> Arc<Map> {
        match self.position(body) {
            Some(index) => self.0[index].map.clone(),
            None => Arc::new(Map::with_body(self.grid().clone(), body.clone())),
        }
    }

    /// Whether a map is kept for `body`, and is optimized for any rules that are given.
    pub(super) fn has(&self, body: &Body, optimized_for: Option<Rules>) -> bool {
        let suits =
            |index: usize| optimized_for.is_none() || self.0[index].optimized_for == optimized_for;
        self.position(body).is_some_and(suits)
    }

    /// Keeps a map for `body`, in place of the oldest if there are too many.
    pub(super) fn keep(&mut self, body: &Body) -> &mut Kept {
        if self.position(body).is_none() {
            self.0.push(Kept { map: self.get(body), optimized_for: None });
        }
        if self.0.len() > MAX_KEPT {
            self.0.remove(1);
        }
        let index = self.position(body).expect("it is kept");
        &mut self.0[index]
    }

    /// The maps have the same cells, so a change that is refused is refused by the first.
    pub(super) fn edit(&mut self, change: impl Fn(&mut Map) -> Result<()>) -> Result<()> {
        self.0.iter_mut().try_for_each(|kept| kept.change(&change))
    }

    fn position(&self, body: &Body) -> Option<usize> {
        self.0.iter().position(|kept| kept.map.body() == body)
    }
}

impl Kept {
    pub(super) fn optimize(&mut self, rules: Rules, workers: Workers<'_>) -> Result<()> {
        if self.optimized_for == Some(rules) {
            return Ok(());
        }
        if Arc::get_mut(&mut self.map).is_none() {
            self.map.require_room_for_another()?;
        }
        self.change(|map| map.optimize_on(&rules, workers))?;
        self.optimized_for = Some(rules);
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Map) -> Result<()>) -> Result<()> {
        self.optimized_for = None;
        change(Arc::make_mut(&mut self.map))
    }
}
