//! The search that handles every mix of rules: label-setting, as for resource-constrained paths.
//!
//! A state is a cell and a heading. What a route has spent (jumps, breaks, moves since its last
//! turn) is not part of the state: a state keeps the Pareto front of cost against spending. Memory
//! therefore follows the trade-offs that exist, not the size of the budgets.

mod best_cells;
mod cause;
mod costs;
mod walk;

use costs::LabelCosts;
use walk::{Budgets, LabelWalk};

use super::spread::{Costs, Spread, Wanted};
use crate::search::Labels;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct General {
    labels: Labels,
    backward_labels: Labels,
    pub(super) cause: Option<Error>,
}

impl General {
    pub(super) fn spread<'a>(&'a mut self, spread: Spread<'a>) -> Result<impl Costs + use<'a>> {
        let rules = spread.motion.rules;
        // A large budget seldom binds, and ignoring it needs only one label per state.
        if rules.jumps.max(rules.breaks) >= 8 {
            let walk = LabelWalk::new(spread, Budgets::Ignored)?;
            walk.settle(&mut self.labels)?;
            let is_legal = match spread.wanted {
                Wanted::One(cell, heading) => walk
                    .best(&self.labels, cell, heading)
                    .is_none_or(|it| walk.is_within_budgets(&it)),
                _ => self.labels.live().all(|label| walk.is_within_budgets(label)),
            };
            if is_legal {
                return Ok(LabelCosts { walk, labels: &self.labels });
            }
        }
        let walk = LabelWalk::new(spread, Budgets::Enforced)?;
        walk.settle(&mut self.labels)?;
        Ok(LabelCosts { walk, labels: &self.labels })
    }
}
