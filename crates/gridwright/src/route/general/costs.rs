//! Reads costs, routes and tables off the labels of a finished search.

use super::walk::LabelWalk;
use crate::route::field::{Table, Tables};
use crate::route::spread::{Costs, Score, Spread, Trace};
use crate::route::{Gait, Leg};
use crate::search::{KNIGHT_JUMPS, Label, Labels, resize_or_refuse};
use crate::{Heading, Pos, Result};

pub(super) struct LabelCosts<'a> {
    pub(super) walk: LabelWalk<'a>,
    pub(super) labels: &'a Labels,
}

impl Costs for LabelCosts<'_> {
    fn score(&self, cell: Pos, heading: Option<Heading>) -> Score {
        let best = self.walk.best(self.labels, cell, heading);
        best.map_or(Score::NONE, |Label { cost, turns, .. }| Score { cost, turns })
    }

    fn rounding(&self) -> f64 {
        self.walk.ranking.rounding
    }

    fn trace(&self, cell: Pos, heading: Option<Heading>) -> Option<Trace> {
        let Self { walk, labels } = self;
        let Spread { motion, direction, .. } = walk.spread;
        let (mut label, mut legs) = (walk.best(labels, cell, heading)?, Vec::new());
        while let Some(&parent) = labels.parent(&label) {
            let (ends, facing) = ([walk.cell(&parent), walk.cell(&label)], label.heading());
            let (from, to) = direction.order(ends[0], ends[1]);
            if walk.rules.budget().is_none() {
                let facings = if walk.tracks_heading { &[facing] } else { walk.rules.headings() };
                motion.add_cheapest_move(ends, facings, direction, &mut legs);
            } else if KNIGHT_JUMPS.iter().any(|&jump| from.offset(jump) == to) {
                legs.push(Leg { from, to, facing, gait: Gait::Jump });
            } else {
                legs.push(Leg::straight(from, to));
            }
            label = parent;
        }
        Some(Trace::new(legs, (walk.cell(&label), label.heading()), direction))
    }

    fn export<'t>(&self, layers: &[Option<Heading>], into: &'t mut Tables) -> Result<Table<'t>> {
        let Self { walk, labels } = self;
        let (area, ceiling) = (walk.grid.area(), walk.spread.ceiling());
        let in_the_open = labels.live().filter(|label| walk.grid.is_open(walk.cell(label)));
        let costs = in_the_open.flat_map(|label| {
            layers.iter().enumerate().filter_map(move |(layer, heading)| {
                let turn = heading.map_or(0.0, |it| walk.turn(label, walk.cell(label), it));
                let cost = label.cost + turn;
                (cost.is_finite() && walk.ranking.is_at_most(cost, ceiling)).then_some((
                    label.cell(),
                    layer,
                    cost,
                ))
            })
        });
        if ceiling.is_finite() {
            return into.sparse(costs, layers.len(), false);
        }
        into.reals.clear();
        resize_or_refuse(&mut into.reals, layers.len() * area, f64::INFINITY)?;
        for (cell, layer, cost) in costs {
            let slot = &mut into.reals[layer * area + cell];
            *slot = slot.min(cost);
        }
        Ok(Table::Reals(&into.reals))
    }
}
