//! The cells on any route of least cost, under jumps, breaks or run limits: those where a walk from
//! the start and a walk from the goal meet at that cost, and within the budgets.

use super::General;
use super::walk::{Budgets, LabelWalk};
use crate::route::spread::{Spread, Wanted};
use crate::route::{Motion, Query, Rules};
use crate::search::{Direction, Label, Labels};
use crate::{Grid, Heading, Interrupt, Pos, Result};

impl General {
    pub(in crate::route) fn best_cells(
        &mut self,
        motion: Motion<'_>,
        query: &Query,
        best: f64,
        interrupt: &Interrupt,
    ) -> Result<Vec<Pos>> {
        let Motion { grid, rules, .. } = motion;
        let most_moves = best / motion.pace().straight;
        let may_bind = |budget: u32| budget > 0 && f64::from(budget) < most_moves.ceil();
        let budgets = match may_bind(rules.jumps) || may_bind(rules.breaks) {
            true => Budgets::Enforced,
            false => Budgets::Ignored,
        };
        let Query { start, goal, facing, arrive } = *query;
        let (at_start, at_goal) = (motion.seeds(&[start], facing), motion.seeds(&[goal], arrive));
        let walk = |direction, seeds, toward| {
            let wanted = Wanted::One(toward, None);
            LabelWalk::new(Spread { motion, direction, seeds, wanted, interrupt }, budgets)
        };
        let forward = walk(Direction::Forward, &at_start, goal)?;
        forward.flood(&mut self.labels, best)?;
        walk(Direction::Backward, &at_goal, start)?.flood(&mut self.backward_labels, best)?;

        let meeting = Meeting { grid, rules, walk: &forward, rests: &self.backward_labels, best };
        let mut cells = vec![start, goal];
        for label in self.labels.live() {
            let cell = forward.cell(label);
            for heading in meeting.best_ways_on(label, cell) {
                cells.push(cell);
                if rules.has_run_limit() {
                    interrupt.check()?;
                    meeting.add_stretch(label, cell, heading, &mut cells);
                }
            }
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        Ok(cells)
    }
}

struct Meeting<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    walk: &'a LabelWalk<'a>,
    /// The labels of the backward walk.
    rests: &'a Labels,
    best: f64,
}

impl Meeting<'_> {
    /// The headings with which a best route goes on from `label`. Under a run limit, labels stand
    /// for whole stretches, so they meet only at corners and at the two ends.
    fn best_ways_on(&self, label: &Label, cell: Pos) -> impl Iterator<Item = Heading> {
        self.rests.at(self.grid.index(cell)).filter_map(move |rest| {
            let onward = rest.heading();
            let splits_stretch = self.rules.has_run_limit()
                && onward == label.heading()
                && !(label.is_source() || rest.is_source());
            let counted_twice = u32::from(!self.grid.is_open(cell));
            let breaks = label.spent.breaks + rest.spent.breaks - counted_twice;
            let turn = self.walk.turn(label, cell, onward);
            let turn = turn.max(self.walk.turn(rest, cell, label.heading()));
            (!splits_stretch
                && self.walk.affords(label.spent.jumps_or_run + rest.spent.jumps_or_run, breaks)
                && self.walk.ranking.is_at_most(label.cost + turn + rest.cost, self.best))
            .then_some(onward)
        })
    }

    /// Adds the longest stretch from `corner` that ends at another corner of a best route.
    fn add_stretch(&self, corner: &Label, mut cell: Pos, heading: Heading, cells: &mut Vec<Pos>) {
        if heading == corner.heading() && !corner.is_source() {
            return;
        }
        let mut cost = corner.cost + self.rules.turn_cost(corner.heading(), heading);
        let (mut spent, mut confirmed) = (corner.spent, cells.len());
        for moves in 1..=self.walk.max_run {
            let Some(step) = self.walk.step(&mut cell, heading, &mut spent) else { break };
            cost += step;
            cells.push(cell);
            let end = Label::new(self.grid.index(cell), heading, cost, 0, spent, 0);
            if moves >= self.walk.min_run && self.best_ways_on(&end, cell).next().is_some() {
                confirmed = cells.len();
            }
        }
        cells.truncate(confirmed);
    }
}
