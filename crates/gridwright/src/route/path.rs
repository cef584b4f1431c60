//! A route that was found, kept as its straight stretches.

use std::f64::consts::SQRT_2;
use std::iter;

use super::{Query, Rules};
use crate::{Grid, Heading, Pos};

/// One straight stretch, or one jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub(crate) from: Pos,
    pub(crate) to: Pos,
    /// The direction of travel; none for a jump.
    pub(crate) heading: Option<Heading>,
    /// The way faced, which a jump has too.
    pub(super) facing: Heading,
}

impl Leg {
    /// `from` and `to` differ, and share a row, a column or a diagonal.
    #[inline]
    pub(super) fn straight(from: Pos, to: Pos) -> Self {
        let heading = Heading::between(from, to);
        Self { from, to, heading: Some(heading), facing: heading }
    }

    /// The legs from corner to corner. A corner may be repeated.
    pub(super) fn through(corners: &[Pos]) -> Vec<Self> {
        let mut legs = Vec::with_capacity(corners.len());
        let pairs = corners.windows(2).filter(|pair| pair[0] != pair[1]);
        legs.extend(pairs.map(|pair| Self::straight(pair[0], pair[1])));
        legs
    }

    pub(super) fn jump(from: Pos, to: Pos, facing: Heading) -> Self {
        Self { from, to, heading: None, facing }
    }

    #[inline]
    fn moves(&self) -> u32 {
        match self.heading {
            Some(_) => self.from.x.abs_diff(self.to.x).max(self.from.y.abs_diff(self.to.y)),
            None => 1,
        }
    }

    /// The cells entered, in order.
    #[inline]
    fn cells(self) -> impl Iterator<Item = Pos> {
        let (dx, dy) = self.heading.map_or((0, 0), Heading::delta);
        (1 - self.moves() as i32..1).map(move |back| self.to.offset((dx * back, dy * back)))
    }
}

/// A cheapest route. Which of several equally cheap routes it is may change between releases.
#[derive(Clone, Debug)]
pub struct Route {
    query: Query,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    rules: Rules,
    legs: Vec<Leg>,
    cost: f64,
    steps: usize,
    turns: usize,
}

/// The same moves at the same cost are the same route, whatever rules they were found by.
impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        (self.query, &self.legs, self.cost) == (other.query, &other.legs, other.cost)
    }
}

impl Route {
    /// Prices the legs afresh, so that a cost does not depend on the method that found it.
    pub(super) fn new(query: Query, mut legs: Vec<Leg>, grid: &Grid, rules: &Rules) -> Self {
        legs.dedup_by(|next, kept| {
            let continues = next.heading.is_some() && next.heading == kept.heading;
            kept.to = if continues { next.to } else { kept.to };
            continues
        });
        let (mut steps, mut straight, mut diagonal) = (0, 0.0, 0.0);
        for leg in &legs {
            steps += leg.moves() as usize;
            let weight = if grid.is_weighted() {
                leg.cells().map(|cell| grid.entry_weight(cell)).sum()
            } else {
                f64::from(leg.moves())
            };
            let is_diagonal = leg.heading.is_some_and(Heading::is_diagonal);
            *if is_diagonal { &mut diagonal } else { &mut straight } += weight;
        }
        let mut route = Self { query, rules: *rules, legs, cost: 0.0, steps, turns: 0 };
        let (mut turns, mut reversals, mut eighths) = (0, 0u64, 0);
        route.changes().for_each(|clockwise| {
            turns += usize::from(clockwise != 0);
            reversals += u64::from(clockwise == 4);
            eighths += [0u64, 1, 2, 3, 0, 3, 2, 1][clockwise];
        });
        let reversing = if reversals > 0 { rules.reverse_cost() * reversals as f64 } else { 0.0 };
        let turning = rules.turn * (eighths as f64 / 2.0) + reversing;
        route.cost = rules.step * (straight + diagonal * SQRT_2) + turning;
        route.turns = turns;
        route
    }

    /// The total cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves. A jump is one.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The number of changes of heading, of any angle, those at the two ends too.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The first cell.
    pub fn start(&self) -> Pos {
        self.query.start
    }

    /// The last cell.
    pub fn goal(&self) -> Pos {
        self.query.goal
    }

    /// The heading before the first move. Only a route of no moves with free ends has none.
    pub fn start_heading(&self) -> Option<Heading> {
        self.query.facing.or(self.legs.first().map(|leg| leg.facing)).or(self.query.arrive)
    }

    /// The heading after the last move. Only a route of no moves with free ends has none.
    pub fn end_heading(&self) -> Option<Heading> {
        self.query.arrive.or(self.legs.last().map(|leg| leg.facing)).or(self.query.facing)
    }

    /// Every cell from the start to the goal, both included.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Pos> + '_ {
        let mut cells = Vec::with_capacity(self.steps + 1);
        cells.push(self.start());
        self.legs.iter().for_each(|leg| cells.extend(leg.cells()));
        cells.into_iter()
    }

    /// What a robot would execute: `F` forward, `R` and `L` a quarter turn, `r` and `l` an eighth,
    /// `U` a half turn, and `J` a jump.
    pub fn actions(&self) -> String {
        let mut actions = String::with_capacity(self.steps + self.turns);
        let mut legs = self.legs.iter();
        for clockwise in self.changes() {
            actions += ["", "r", "R", "Rr", "U", "Ll", "L", "l"][clockwise];
            if let Some(leg) = legs.next() {
                let letter = if leg.heading.is_some() { 'F' } else { 'J' };
                actions.extend(iter::repeat_n(letter, leg.moves() as usize));
            }
        }
        actions
    }

    pub(super) fn reverses(&self) -> bool {
        self.changes().any(|clockwise| clockwise == 4)
    }

    /// The eighths turned clockwise before each leg, and then after the last.
    fn changes(&self) -> impl Iterator<Item = usize> + '_ {
        let mut heading = self.start_heading().unwrap_or(Heading::N);
        let faced = self.legs.iter().map(|leg| leg.facing).chain(self.end_heading());
        faced.map(move |next| std::mem::replace(&mut heading, next).eighths_to(next))
    }
}

#[cfg(feature = "render")]
impl Route {
    /// The route through `path`, which is not empty. A jump joins cells that do not touch.
    pub(crate) fn along(path: &[Pos], grid: &Grid, rules: &Rules) -> Self {
        let mut facing = Heading::N;
        let legs = path.windows(2).map(|pair| {
            let heading =
                Heading::EIGHT.into_iter().find(|it| pair[0].offset(it.delta()) == pair[1]);
            facing = heading.unwrap_or(facing);
            Leg { from: pair[0], to: pair[1], heading, facing }
        });
        Self::new(Query::new(path[0], path[path.len() - 1]), legs.collect(), grid, rules)
    }

    pub(crate) fn jumps(&self) -> usize {
        self.legs.iter().filter(|leg| leg.heading.is_none()).count()
    }

    /// The cost on reaching each cell of the path. The last includes a turn on arrival.
    pub(crate) fn running_costs(&self, grid: &Grid) -> Vec<f64> {
        let (mut costs, mut cost) = (vec![0.0], 0.0);
        let mut facing = self.start_heading().unwrap_or(Heading::N);
        for leg in &self.legs {
            cost += self.rules.turn_cost(std::mem::replace(&mut facing, leg.facing), leg.facing);
            let length = if leg.heading.is_some_and(Heading::is_diagonal) { SQRT_2 } else { 1.0 };
            for cell in leg.cells() {
                // A picture may be given another grid than the route's, which lacks this cell.
                let weight = if grid.is_open(cell) { grid.weight(cell) } else { 1.0 };
                cost += self.rules.step * length * weight;
                costs.push(cost);
            }
        }
        costs[self.steps] = self.cost;
        costs
    }
}
