//! The search that handles every mix of rules: label-setting, as for resource-constrained paths.
//!
//! A state is a cell and a heading. What a route has spent (jumps, breaks, moves since its last
//! turn) is not part of the state: a state keeps the Pareto front of cost against spending. Memory
//! therefore follows the trade-offs that exist, not the size of the budgets.

mod best_cells;
mod walk;

use walk::{Budgets, LabelWalk};

use super::{FieldQuery, Leg, Map, Query, Rules};
use crate::search::{Direction, Labels, resize_or_refuse};
use crate::{Interrupt, Result};

#[derive(Default)]
pub(super) struct General {
    labels: Labels,
    backward_labels: Labels,
    table: Vec<f64>,
}

impl General {
    pub(super) fn route(
        &mut self,
        map: &Map,
        query: &Query,
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<Leg>>> {
        for &budgets in Budgets::attempts(rules) {
            let walk = LabelWalk::new(map, rules, Direction::Forward, budgets, interrupt)?;
            match walk.cheapest(&mut self.labels, query)? {
                Some(last) if walk.is_within_budgets(&self.labels[last]) => {
                    return Ok(Some(walk.legs(&self.labels, last, query)));
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    pub(super) fn field(
        &mut self,
        map: &Map,
        query: &FieldQuery,
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<&[f64]> {
        let (layers, area) = (query.layers(rules), map.grid.area());
        self.table.clear();
        resize_or_refuse(&mut self.table, layers.len() * area, f64::INFINITY)?;
        for &budgets in Budgets::attempts(rules) {
            let walk = LabelWalk::new(map, rules, Direction::Backward, budgets, interrupt)?;
            walk.flood(&mut self.labels, &query.goals, query.arrive, None)?;
            if !self.labels.live().all(|label| walk.is_within_budgets(label)) {
                continue;
            }
            for label in self.labels.live().filter(|label| map.grid.is_open(walk.cell(label))) {
                for (layer, &facing) in layers.iter().enumerate() {
                    let slot = &mut self.table[layer * area + label.cell()];
                    *slot = slot.min(label.cost + walk.last_turn(label, facing));
                }
            }
            break;
        }
        Ok(&self.table)
    }
}
