//! The moves that the rules allow from a label, and the search over them: A* toward a goal, and
//! Dijkstra's method without one.

use std::f64::consts::SQRT_2;

use crate::route::{Leg, Map, Query, Rules};
use crate::search::{Budget, Direction, Label, LabelId, Labels, Ranking, Spent};
use crate::{Error, Grid, Heading, Interrupt, Pos, Result};

const KNIGHT_JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];

/// Sums of fractions that differ by less than this part are the same cost.
const ROUNDING: f64 = 1e-12;

/// Whether the numbers of jumps and breaks are held to their limits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Budgets {
    Enforced,
    Ignored,
}

impl Budgets {
    /// A large budget seldom binds, and ignoring it needs only one label per state.
    pub(super) fn attempts(rules: &Rules) -> &'static [Self] {
        if rules.jumps.max(rules.breaks) >= 8 {
            &[Self::Ignored, Self::Enforced]
        } else {
            &[Self::Enforced]
        }
    }
}

pub(super) struct LabelWalk<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    interrupt: &'a Interrupt,
    direction: Direction,
    ranking: Ranking,
    /// False when no rule looks at the heading, so that a cell is one state.
    tracks_heading: bool,
    cheapest_move: f64,
    pub(super) min_run: u32,
    /// `u32::MAX` when no stretch on this map can be too long.
    pub(super) max_run: u32,
    max_jumps: u32,
    max_breaks: u32,
}

impl<'a> LabelWalk<'a> {
    pub(super) fn new(
        map: &'a Map,
        rules: &'a Rules,
        direction: Direction,
        budgets: Budgets,
        interrupt: &'a Interrupt,
    ) -> Result<Self> {
        let grid = &map.grid;
        let reverse = Some(rules.reverse_cost()).filter(|cost| cost.is_finite()).unwrap_or(0.0);
        let lightest = if rules.breaks > 0 { map.weights.min.min(1.0) } else { map.weights.min };
        let dearest = rules.step * map.weights.max.max(1.0) + rules.turn + reverse;
        if dearest.max(map.weights.max) > 1e290 || rules.step * lightest < 1e-290 {
            return Err(Error::too_large(
                "costs must lie between 1e-290 and 1e290 to be added up; rescale them",
            ));
        }
        let is_exact = !rules.diagonal
            && map.weights.all_whole
            && [rules.step, rules.turn, reverse].iter().all(|cost| cost.fract() == 0.0);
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
            grid,
            rules,
            interrupt,
            direction,
            ranking: Ranking {
                rounding: if is_exact { 0.0 } else { ROUNDING },
                counts_turns: rules.fewest_turns,
                counts_jumps_or_run: max_jumps < u32::MAX,
                counts_breaks: max_breaks < u32::MAX,
                sole_budget,
            },
            tracks_heading: !rules.turns_are_free() || rules.has_run_limit() || rules.fewest_turns,
            cheapest_move: rules.step * lightest,
            min_run: rules.min_run.unwrap_or(1).max(1),
            max_run,
            max_jumps,
            max_breaks,
        })
    }

    /// The last label of a cheapest route.
    pub(super) fn cheapest(&self, labels: &mut Labels, query: &Query) -> Result<Option<LabelId>> {
        self.begin(labels, &[query.start], query.facing)?;
        let mut best: Option<(LabelId, Label)> = None;
        while let Some((id, bound)) = labels.pop(self.interrupt)? {
            if best.is_some_and(|(_, best)| !self.ranking.may_beat(bound, &best)) {
                break;
            }
            let label = labels[id];
            if self.cell(&label) == query.goal {
                let turned = query.arrive.is_some_and(|arrive| arrive != label.heading());
                let mut finished = label;
                finished.cost += self.last_turn(&label, query.arrive);
                finished.turns += u32::from(turned);
                if finished.cost.is_finite()
                    && best.is_none_or(|(_, best)| !self.ranking.is_as_cheap(&best, &finished))
                {
                    best = Some((id, finished));
                }
            }
            self.expand(labels, id, query.facing.is_some(), Some(query.goal))?;
        }
        Ok(best.map(|(id, _)| id))
    }

    /// Labels everything within reach of `sources`; with `toward`, only what can lie on a route to
    /// that cell within that cost.
    pub(super) fn flood(
        &self,
        labels: &mut Labels,
        sources: &[Pos],
        heading: Option<Heading>,
        toward: Option<(Pos, f64)>,
    ) -> Result<()> {
        self.begin(labels, sources, heading)?;
        while let Some((id, bound)) = labels.pop(self.interrupt)? {
            if toward.is_some_and(|(_, cost)| !self.is_at_most(bound, cost)) {
                break;
            }
            self.expand(labels, id, heading.is_some(), toward.map(|(cell, _)| cell))?;
        }
        Ok(())
    }

    fn begin(&self, labels: &mut Labels, sources: &[Pos], heading: Option<Heading>) -> Result<()> {
        let headings = if self.tracks_heading { self.rules.headings() } else { &[Heading::N] };
        labels.reset(self.grid.area(), headings.len(), self.ranking);
        let fixed = heading.filter(|_| self.tracks_heading).map(|heading| self.oriented(heading));
        for &source in sources {
            for &heading in fixed.as_ref().map_or(headings, std::slice::from_ref) {
                labels.add_source(self.grid.index(source), heading)?;
            }
        }
        Ok(())
    }

    fn expand(
        &self,
        labels: &mut Labels,
        id: LabelId,
        source_may_turn: bool,
        target: Option<Pos>,
    ) -> Result<()> {
        let label = labels[id];
        let from = self.cell(&label);
        let may_turn = !label.is_source() || source_may_turn || !self.tracks_heading;
        let may_jump = label.spent.jumps_or_run < self.max_jumps
            && (self.direction == Direction::Forward || self.grid.is_open(from));
        for &heading in self.rules.headings() {
            let turned = heading != label.heading();
            let turn_cost = self.rules.turn_cost(label.heading(), heading);
            if turn_cost.is_infinite() || turned && !may_turn {
                continue;
            }
            let faced = if self.tracks_heading { heading } else { Heading::N };
            let mut offer = |to: Pos, cost: f64, spent: Spent| {
                let turns = label.turns + u32::from(turned);
                let cost = label.cost + turn_cost + cost;
                let next = Label::new(self.grid.index(to), faced, cost, turns, spent, id);
                labels.offer(next, |next| target.map_or(0.0, |goal| self.bound(next, to, goal)))
            };
            if let Some((to, cost, spent)) = self.advance(&label, from, heading) {
                offer(to, cost, spent)?;
            }
            // Turning before a jump helps only where two turns can beat one.
            if may_jump && (!turned || !self.rules.one_turn_is_cheapest()) {
                for to in KNIGHT_JUMPS.map(|jump| from.offset(jump)) {
                    let mut spent = label.spent;
                    spent.jumps_or_run += 1;
                    if (self.direction == Direction::Backward || self.grid.is_open(to))
                        && let Some(cost) = self.enter(from, to, &mut spent)
                    {
                        offer(to, cost, spent)?;
                    }
                }
            }
        }
        Ok(())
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

    /// Moves `cell` once along `heading`, if that is allowed, and returns the cost.
    #[inline]
    pub(super) fn step(&self, cell: &mut Pos, heading: Heading, spent: &mut Spent) -> Option<f64> {
        let (from, to) = (*cell, cell.offset(heading.delta()));
        let cost = self.enter(from, to, spent)?;
        *cell = to;
        if !heading.is_diagonal() {
            return Some(cost);
        }
        let beside = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        beside.iter().all(|&cell| self.grid.is_open(cell)).then_some(cost * SQRT_2)
    }

    #[inline(always)]
    fn enter(&self, from: Pos, to: Pos, spent: &mut Spent) -> Option<f64> {
        if !self.grid.is_open(to) {
            if spent.breaks >= self.max_breaks || !self.grid.contains(to) {
                return None;
            }
            spent.breaks += 1;
        }
        let paid_for = if self.direction == Direction::Forward { to } else { from };
        Some(self.rules.step * self.grid.entry_weight(paid_for))
    }

    /// A lower bound on the cost from `label`, which is at `cell`, to `goal`.
    #[inline]
    fn bound(&self, label: &Label, cell: Pos, goal: Pos) -> f64 {
        let (dx, dy) = (f64::from(cell.x.abs_diff(goal.x)), f64::from(cell.y.abs_diff(goal.y)));
        let mut moves =
            if self.rules.diagonal { dx.max(dy) + dx.min(dy) * (SQRT_2 - 1.0) } else { dx + dy };
        let mut turning = 0.0;
        if self.max_jumps > 0 {
            let reach = if self.rules.diagonal { 1.0 + SQRT_2 } else { 3.0 };
            let jumps_left = f64::from(self.max_jumps - label.spent.jumps_or_run);
            let all_jumps =
                if self.rules.diagonal { moves / reach } else { (moves / reach).ceil() };
            moves = all_jumps.max(moves - (reach - 1.0) * jumps_left);
        } else if !self.rules.diagonal {
            let sideways = if label.heading().delta().0 == 0 { dx } else { dy };
            turning = if sideways > 0.0 { self.rules.turn } else { 0.0 };
        }
        let bound = moves * self.cheapest_move + turning;
        // A little slack makes every move raise the key, so no tie on cost is expanded too early.
        if self.rules.fewest_turns { bound * 0.999 } else { bound }
    }

    /// The cost of turning from `label` to the heading asked for at this walk's far end.
    pub(super) fn last_turn(&self, label: &Label, heading: Option<Heading>) -> f64 {
        heading.map_or(0.0, |heading| self.rules.turn_cost(label.heading(), self.oriented(heading)))
    }

    pub(super) fn legs(&self, labels: &Labels, last: LabelId, query: &Query) -> Vec<Leg> {
        let mut legs = Vec::new();
        let mut label = &labels[last];
        while let Some(parent) = labels.parent(label) {
            let (from, to) = (self.cell(parent), self.cell(label));
            let is_jump = KNIGHT_JUMPS.iter().any(|&jump| from.offset(jump) == to);
            legs.push(match is_jump {
                true => Leg::jump(from, to, label.heading()),
                false => Leg::straight(from, to),
            });
            label = parent;
        }
        legs.reverse();
        if !self.tracks_heading {
            let first_walked = legs.iter().find_map(|leg| leg.heading);
            let mut facing = query.facing.or(first_walked).or(query.arrive).unwrap_or(Heading::N);
            for leg in &mut legs {
                facing = leg.heading.unwrap_or(facing);
                leg.facing = facing;
            }
        }
        legs
    }

    pub(super) fn is_within_budgets(&self, label: &Label) -> bool {
        (self.rules.jumps == 0 || label.spent.jumps_or_run <= self.rules.jumps)
            && label.spent.breaks <= self.rules.breaks
    }

    /// Whether a route that has spent this much is legal, as far as this walk enforces budgets.
    pub(super) fn affords(&self, jumps: u32, breaks: u32) -> bool {
        (self.max_jumps == 0 || jumps <= self.max_jumps) && breaks <= self.max_breaks
    }

    pub(super) fn is_at_most(&self, cost: f64, limit: f64) -> bool {
        self.ranking.is_at_most(cost, limit)
    }

    #[inline]
    pub(super) fn cell(&self, label: &Label) -> Pos {
        let index = label.cell() as u32;
        Pos::new(index % self.grid.width(), index / self.grid.width())
    }

    fn oriented(&self, heading: Heading) -> Heading {
        if self.direction == Direction::Forward { heading } else { heading.opposite() }
    }
}
