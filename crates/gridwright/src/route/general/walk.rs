//! The moves that the rules allow from a label, and the search over them: A* toward a goal, and
//! Dijkstra's method without one.

use crate::route::motion::Pace;
use crate::route::spread::{Seed, Spread};
use crate::route::{Motion, Rules};
use crate::search::{Budget, Direction, KNIGHT_JUMPS, Label, LabelId, Labels, Ranking, Spent};
use crate::{Grid, Heading, Pos, Result};

/// Sums of fractions that differ by less than this part are the same cost.
const ROUNDING: f64 = 1e-12;

/// Whether the numbers of jumps and breaks are held to their limits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Budgets {
    Enforced,
    Ignored,
}

pub(super) struct LabelWalk<'a> {
    pub(super) spread: Spread<'a>,
    pub(super) grid: &'a Grid,
    pub(super) rules: &'a Rules,
    pub(super) ranking: Ranking,
    /// False when no rule looks at the heading, so that a cell is one state.
    pub(super) tracks_heading: bool,
    has_budget: bool,
    pace: Pace,
    /// The cell to head for, and the least that a hop toward it leaves to pay.
    target: Option<(Pos, f64)>,
    pub(super) min_run: u32,
    /// `u32::MAX` when no stretch on this map can be too long.
    pub(super) max_run: u32,
    max_jumps: u32,
    max_breaks: u32,
}

impl<'a> LabelWalk<'a> {
    pub(super) fn new(spread: Spread<'a>, budgets: Budgets) -> Result<Self> {
        let motion @ Motion { grid, rules, .. } = spread.motion;
        let is_exact = motion.require_summable()?;
        let longest_side = grid.width().max(grid.height());
        let max_run = rules.max_run.filter(|&moves| moves < longest_side).unwrap_or(u32::MAX);
        let limit = |count| if budgets == Budgets::Ignored && count > 0 { u32::MAX } else { count };
        let (max_jumps, max_breaks) = (limit(rules.jumps), limit(rules.breaks));
        let binds = |limit: u32| (1..u32::MAX).contains(&limit);
        let sole_budget = match (binds(max_jumps) || binds(max_run), binds(max_breaks)) {
            (true, false) => Some(Budget::JumpsOrRun),
            (false, true) => Some(Budget::Breaks),
            _ => None,
        };
        Ok(Self {
            spread,
            grid,
            rules,
            ranking: Ranking {
                rounding: if is_exact { 0.0 } else { ROUNDING },
                counts_turns: rules.fewest_turns,
                counts_jumps_or_run: max_jumps < u32::MAX,
                counts_breaks: max_breaks < u32::MAX,
                sole_budget,
            },
            tracks_heading: !motion.turns_are_free() || rules.has_run_limit() || rules.fewest_turns,
            has_budget: rules.budget().is_some(),
            pace: motion.pace(),
            target: spread.target().map(|cell| (cell, motion.least_by_hop(cell, spread.direction))),
            min_run: rules.min_run.unwrap_or(1).max(1),
            max_run,
            max_jumps,
            max_breaks,
        })
    }

    /// Searches until the wanted costs are known.
    pub(super) fn settle(&self, labels: &mut Labels) -> Result<()> {
        self.begin(labels)?;
        let (wanted, ceiling) = (self.spread.wanted_states(), self.spread.ceiling());
        let mut dearest: Option<Label> = None;
        while let Some((id, bound)) = labels.pop(self.spread.interrupt)?
            && self.ranking.is_at_most(bound, ceiling)
            && dearest.is_none_or(|dearest| self.ranking.may_beat(bound, &dearest))
        {
            let cell = self.cell(&labels[id]);
            if wanted.iter().any(|state| state.0 == cell) {
                let best = wanted.iter().map(|&(cell, heading)| self.best(labels, cell, heading));
                let best = best.collect::<Option<Vec<_>>>().into_iter().flatten();
                dearest = best.max_by(|a, b| a.cost.total_cmp(&b.cost));
            }
            self.expand(labels, id, cell)?;
        }
        Ok(())
    }

    /// Labels all that can lie on a route to the target within `cost`.
    pub(super) fn flood(&self, labels: &mut Labels, cost: f64) -> Result<()> {
        self.begin(labels)?;
        while let Some((id, bound)) = labels.pop(self.spread.interrupt)?
            && self.ranking.is_at_most(bound, cost)
        {
            self.expand(labels, id, self.cell(&labels[id]))?;
        }
        Ok(())
    }

    fn begin(&self, labels: &mut Labels) -> Result<()> {
        let headings = if self.tracks_heading { self.rules.headings().len() } else { 1 };
        labels.reset(self.grid.area(), headings, self.ranking);
        for &Seed { cell, heading, score } in self.spread.seeds {
            if self.tracks_heading || heading == Heading::N {
                let source = Label::source(self.grid.index(cell), heading, score.cost, score.turns);
                labels.offer(source, |source| self.bound(source, cell))?;
            }
        }
        Ok(())
    }

    /// The best label of a cell, with the turn to `heading` added to its cost and its turns.
    pub(super) fn best(
        &self,
        labels: &Labels,
        cell: Pos,
        heading: Option<Heading>,
    ) -> Option<Label> {
        let turned = labels.at(self.grid.index(cell)).filter_map(|&(mut label)| {
            label.cost += heading.map_or(0.0, |heading| self.turn(&label, cell, heading));
            label.turns += u32::from(heading.is_some_and(|heading| heading != label.heading()));
            label.cost.is_finite().then_some(label)
        });
        turned.reduce(|a, b| if self.ranking.is_as_cheap(&a, &b) { a } else { b })
    }

    /// Infinite if it is forbidden. A source has had its turn.
    #[inline]
    pub(super) fn turn(&self, label: &Label, cell: Pos, heading: Heading) -> f64 {
        match label.heading() {
            before if before == heading || !self.tracks_heading => 0.0,
            _ if label.is_source() => f64::INFINITY,
            before => self.spread.motion.turn(cell, before, heading),
        }
    }

    fn expand(&self, labels: &mut Labels, id: LabelId, cell: Pos) -> Result<()> {
        let (label, Spread { motion, direction, .. }) = (labels[id], self.spread);
        let may_jump = label.spent.jumps_or_run < self.max_jumps
            && (direction == Direction::Forward || self.grid.is_open(cell));
        let mut stored = Ok(());
        for &heading in self.rules.headings() {
            let (turned, turn_cost) =
                (heading != label.heading(), self.turn(&label, cell, heading));
            if turn_cost.is_infinite() {
                continue;
            }
            let faced = if self.tracks_heading { heading } else { Heading::N };
            let mut offer = |far: Pos, cost: f64, spent: Spent| {
                let (cost, turns) =
                    (label.cost + turn_cost + cost, label.turns + u32::from(turned));
                let next = Label::new(self.grid.index(far), faced, cost, turns, spent, id);
                if let Err(error) = labels.offer(next, |next| self.bound(next, far)) {
                    stored = Err(error);
                }
            };
            if !self.has_budget {
                motion.moves(cell, heading, direction, |it| offer(it.far, it.cost, label.spent));
            } else if let Some((far, cost, spent)) = self.advance(&label, cell, heading) {
                offer(far, cost, spent);
            }
            // Turning before a jump helps only where two turns can beat one.
            if may_jump && (!turned || !self.rules.one_turn_is_cheapest()) {
                for far in KNIGHT_JUMPS.map(|jump| cell.offset(jump)) {
                    let mut spent = label.spent;
                    spent.jumps_or_run += 1;
                    if (direction == Direction::Backward || self.grid.is_open(far))
                        && self.may_enter(far, &mut spent)
                    {
                        let landing = direction.order(cell, far).1;
                        offer(far, self.rules.step * self.grid.entry_weight(landing), spent);
                    }
                }
            }
        }
        stored
    }

    /// One move, or at the start of a stretch all the moves that it must have.
    #[inline]
    fn advance(&self, label: &Label, from: Pos, heading: Heading) -> Option<(Pos, f64, Spent)> {
        let continues = heading == label.heading() && !label.is_source();
        let moves = if continues { 1 } else { self.min_run };
        let mut spent = label.spent;
        if self.max_run < u32::MAX {
            spent.jumps_or_run = if continues { spent.jumps_or_run + 1 } else { moves };
            if spent.jumps_or_run > self.max_run {
                return None;
            }
        }
        let (mut cell, mut cost) = (from, 0.0);
        for _ in 0..moves {
            cost += self.step(&mut cell, heading, &mut spent)?;
        }
        Some((cell, cost, spent))
    }

    /// Takes `cell` over one drive along `heading`, if that is allowed, and returns the cost.
    #[inline]
    pub(super) fn step(&self, cell: &mut Pos, heading: Heading, spent: &mut Spent) -> Option<f64> {
        let Spread { motion, direction, .. } = &self.spread;
        let far = cell.offset(direction.along(heading).delta());
        let (from, _) = direction.order(std::mem::replace(cell, far), far);
        self.may_enter(far, spent).then(|| motion.drive(from, heading, heading))?
    }

    #[inline(always)]
    fn may_enter(&self, cell: Pos, spent: &mut Spent) -> bool {
        if self.grid.is_open(cell) {
            return true;
        }
        spent.breaks += 1;
        spent.breaks <= self.max_breaks && self.grid.contains(cell)
    }

    /// A lower bound on the cost from `label`, which is at `cell`, to the target.
    #[inline]
    fn bound(&self, label: &Label, cell: Pos) -> f64 {
        let Some((target, by_hop)) = self.target else { return 0.0 };
        let mut bound = self.pace.between(cell, target);
        if self.max_jumps > 0 {
            let jump = self.pace.straight / self.rules.diagonal_factor().min(1.0);
            let reach = (self.pace.straight + self.pace.diagonal).max(jump);
            let jumps_left = f64::from(self.max_jumps - label.spent.jumps_or_run);
            let all_jumps = match self.rules.diagonal {
                true => bound / reach,
                false => (cell.x.abs_diff(target.x) + cell.y.abs_diff(target.y)).div_ceil(3).into(),
            };
            bound = (all_jumps * jump).max(bound - (reach - jump) * jumps_left);
        } else if !self.rules.diagonal {
            let is_upright = label.heading().delta().0 == 0;
            let in_line = if is_upright { cell.x == target.x } else { cell.y == target.y };
            bound += if in_line { 0.0 } else { self.rules.turn };
        }
        // A little slack makes every move raise the key, so no tie on cost is expanded too early.
        bound.min(by_hop) * if self.rules.fewest_turns { 0.999 } else { 1.0 }
    }

    pub(super) fn is_within_budgets(&self, label: &Label) -> bool {
        (self.rules.jumps == 0 || label.spent.jumps_or_run <= self.rules.jumps)
            && label.spent.breaks <= self.rules.breaks
    }

    /// Whether a route that has spent this much is legal, as far as this walk enforces budgets.
    pub(super) fn affords(&self, jumps: u32, breaks: u32) -> bool {
        (self.max_jumps == 0 || jumps <= self.max_jumps) && breaks <= self.max_breaks
    }

    #[inline]
    pub(super) fn cell(&self, label: &Label) -> Pos {
        let index = label.cell() as u32;
        Pos::new(index % self.grid.width(), index / self.grid.width())
    }
}
