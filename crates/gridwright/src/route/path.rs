//! A route that was found, kept as its legs.

use std::iter;

use super::leg::CostSum;
use super::{Gait, Leg, Motion, Query, Rules};
use crate::{Grid, Heading, Pos};

/// A cheapest route. Which of several equally cheap routes it is may change between releases.
#[derive(Clone, Debug)]
pub struct Route {
    /// Its goal is the last cell.
    pub(super) query: Query,
    pub(super) rules: Rules,
    legs: Vec<Leg>,
    cost: f64,
    steps: usize,
    turns: usize,
    /// For a footprint, the places among the changes of heading of the half turns that go left.
    leftward: Option<Vec<usize>>,
    pub(super) itinerary: Option<Box<Itinerary>>,
}

/// What a route made of the choices that its [`Trip`](super::Trip) left open.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Itinerary {
    pub(super) goal: Pos,
    pub(super) stops: Vec<Pos>,
    pub(super) order: Vec<usize>,
    pub(super) is_best_order: bool,
    /// For each stop, its place in the path.
    pub(super) steps: Vec<usize>,
}

/// The same moves at the same cost are the same route, whatever rules they were found by.
impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        (self.query, &self.legs, self.cost) == (other.query, &other.legs, other.cost)
            && (self.goal(), self.stops(), self.order())
                == (other.goal(), other.stops(), other.order())
    }
}

impl Route {
    pub(super) fn new(mut query: Query, mut legs: Vec<Leg>, motion: &Motion<'_>) -> Self {
        if motion.turns_are_free() {
            keep_heading_through_leaps(&mut legs, &query);
        }
        let is_weighted = !motion.map.weights.is_even();
        if motion.clearance.is_none() {
            return Self::priced(query, legs, motion.grid, is_weighted, motion.rules);
        }
        if legs.is_empty() && query.facing.or(query.arrive).is_none() {
            query.facing = motion.seeds(&[query.start], None).first().map(|seed| seed.heading);
        }
        let mut route = Self::priced(query, legs, motion.grid, is_weighted, motion.rules);
        let cells = route.legs.iter().map(|leg| leg.from).chain([query.goal]);
        let goes_left = |(index, ([from, to], cell)): (usize, ([Heading; 2], Pos))| {
            (to == from.opposite() && !motion.can_turn_clockwise(cell, from, to)).then_some(index)
        };
        route.leftward =
            Some(route.turnings().zip(cells).enumerate().filter_map(goes_left).collect());
        route
    }

    /// Prices the legs afresh, so that a cost does not depend on the method that found it.
    fn priced(
        query: Query,
        mut legs: Vec<Leg>,
        grid: &Grid,
        is_weighted: bool,
        rules: &Rules,
    ) -> Self {
        legs.dedup_by(|next, kept| {
            let continues =
                (next.facing, next.gait) == (kept.facing, kept.gait) && next.way().is_some();
            kept.to = if continues { next.to } else { kept.to };
            continues
        });
        let (mut steps, mut sum) = (0, CostSum::default());
        for leg in &legs {
            steps += leg.moves() as usize;
            leg.pay(grid, is_weighted, rules, &mut sum);
        }
        let (rules, cost) = (*rules, sum.cost(rules));
        let mut route =
            Self { query, rules, legs, cost, steps, turns: 0, leftward: None, itinerary: None };
        let (mut turns, mut reversals, mut eighths) = (0, 0u64, 0);
        route.turnings().for_each(|[from, to]| {
            let clockwise = from.eighths_to(to);
            turns += usize::from(clockwise != 0);
            reversals += u64::from(clockwise == 4);
            eighths += [0u64, 1, 2, 3, 0, 3, 2, 1][clockwise];
        });
        let reversing = if reversals > 0 { rules.reverse_cost() * reversals as f64 } else { 0.0 };
        route.cost += rules.turn * (eighths as f64 / 2.0) + reversing;
        route.turns = turns;
        route
    }

    /// The total cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves. A jump or a link is one.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The number of changes of heading, of any angle, those at the two ends too.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The distance travelled, in cells. Links and teleporters add nothing.
    pub fn length(&self) -> f64 {
        self.legs.iter().fold(0.0, |length, leg| length + leg.length())
    }

    /// The first cell.
    pub fn start(&self) -> Pos {
        self.query.start
    }

    /// The goal, or the one that was chosen. It is the last cell unless a trip may end short of it.
    pub fn goal(&self) -> Pos {
        self.itinerary.as_ref().map_or(self.query.goal, |itinerary| itinerary.goal)
    }

    /// The last cell.
    pub fn end(&self) -> Pos {
        self.query.goal
    }

    /// A trip's stops, in the order in which they are passed.
    pub fn stops(&self) -> &[Pos] {
        self.itinerary.as_ref().map_or(&[], |itinerary| &itinerary.stops)
    }

    /// The same stops, each as its place among those that the trip was given, counted from 0.
    pub fn order(&self) -> &[usize] {
        self.itinerary.as_ref().map_or(&[], |itinerary| &itinerary.order)
    }

    /// False if the stops could come in any order, and were too many to prove this one the best.
    pub fn is_best_order(&self) -> bool {
        self.itinerary.as_ref().is_none_or(|itinerary| itinerary.is_best_order)
    }

    /// The heading before the first move. Only a route of no moves with free ends may have none.
    pub fn start_heading(&self) -> Option<Heading> {
        self.query.facing.or(self.legs.first().map(|leg| leg.facing)).or(self.query.arrive)
    }

    /// The heading after the last move. Only a route of no moves with free ends may have none.
    pub fn end_heading(&self) -> Option<Heading> {
        self.query.arrive.or(self.legs.last().map(|leg| leg.facing)).or(self.query.facing)
    }

    /// Every cell from the first to the last, both included.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Pos> + '_ {
        let mut cells = Vec::with_capacity(self.steps + 1);
        cells.push(self.start());
        self.legs.iter().for_each(|leg| cells.extend(leg.cells()));
        cells.into_iter()
    }

    /// For each cell of the [`path`](Self::path), the way faced on reaching it. The last is after any
    /// turn on arrival.
    pub fn headings(&self) -> Vec<Option<Heading>> {
        let of_leg = |leg: &Leg| iter::repeat_n(Some(leg.facing), leg.moves() as usize);
        let on_the_way = iter::once(self.start_heading()).chain(self.legs.iter().flat_map(of_leg));
        on_the_way.take(self.steps).chain([self.end_heading()]).collect()
    }

    /// The first and last cells, each change of the direction of travel, and both ends of each jump
    /// or link.
    pub fn waypoints(&self) -> Vec<Pos> {
        let stretches = self.legs.chunk_by(|a, b| a.way().is_some() && a.way() == b.way());
        iter::once(self.start()).chain(stretches.map(|legs| legs[legs.len() - 1].to)).collect()
    }

    /// What a robot would execute: `F` forward, `B` backing, `R` and `L` a quarter turn, `r` and `l`
    /// an eighth, `U` a half turn, `J` a jump, and `T` a link or a teleporter's jump. With a
    /// footprint a half turn is `RR` or `LL`, since only one may be clear.
    pub fn actions(&self) -> String {
        let mut actions = String::with_capacity(self.steps + self.turns);
        let mut legs = self.legs.iter();
        for clockwise in self.changes() {
            actions += match clockwise {
                4 if self.leftward.is_none() => "U",
                _ => ["LL", "Ll", "L", "l", "", "r", "R", "Rr", "RR"][(clockwise + 4) as usize],
            };
            if let Some(leg) = legs.next() {
                let letter = match leg.gait {
                    Gait::Forward => 'F',
                    Gait::Backward => 'B',
                    Gait::Jump => 'J',
                    Gait::Link | Gait::Teleport => 'T',
                };
                actions.extend(iter::repeat_n(letter, leg.moves() as usize));
            }
        }
        actions
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// For each stop, its place in the path.
    pub(crate) fn stop_steps(&self) -> &[usize] {
        self.itinerary.as_ref().map_or(&[], |itinerary| &itinerary.steps)
    }

    pub(super) fn reverses(&self) -> bool {
        self.turnings().any(|[from, to]| to == from.opposite())
    }

    /// The eighths turned clockwise, from −4 to 4, before each leg and then after the last.
    pub(crate) fn changes(&self) -> impl Iterator<Item = i8> + '_ {
        let leftward = self.leftward.as_deref().unwrap_or_default();
        self.turnings().enumerate().map(|(index, [from, to])| match from.eighths_to(to) as i8 {
            4 if leftward.binary_search(&index).is_ok() => -4,
            right @ ..=4 => right,
            left => left - 8,
        })
    }

    /// The headings before and after each of those changes.
    fn turnings(&self) -> impl Iterator<Item = [Heading; 2]> + '_ {
        let mut heading = self.start_heading().unwrap_or(Heading::N);
        let faced = self.legs.iter().map(|leg| leg.facing).chain(self.end_heading());
        faced.map(move |next| [std::mem::replace(&mut heading, next), next])
    }
}

/// Where turns are free, a search may face any way for a leap.
fn keep_heading_through_leaps(legs: &mut [Leg], query: &Query) {
    let first_driven = legs.iter().find(|leg| leg.way().is_some()).map(|leg| leg.facing);
    let mut facing = query.facing.or(first_driven).or(query.arrive).unwrap_or(Heading::N);
    for leg in legs {
        facing = if leg.way().is_some() { leg.facing } else { facing };
        leg.facing = facing;
    }
}

#[cfg(feature = "render")]
impl Route {
    /// The route through `path`, which is not empty. A jump joins cells that do not touch.
    pub(crate) fn along(path: &[Pos], grid: &Grid, rules: &Rules) -> Self {
        let mut facing = Heading::N;
        let legs = path.windows(2).map(|pair| {
            let way = Heading::EIGHT.into_iter().find(|it| pair[0].offset(it.delta()) == pair[1]);
            facing = way.unwrap_or(facing);
            let gait = if way.is_some() { Gait::Forward } else { Gait::Jump };
            Leg { from: pair[0], to: pair[1], facing, gait }
        });
        Self::priced(
            Query::new(path[0], path[path.len() - 1]),
            legs.collect(),
            grid,
            grid.is_weighted(),
            rules,
        )
    }

    pub(crate) fn jumps(&self) -> usize {
        self.legs.iter().filter(|leg| leg.gait == Gait::Jump).count()
    }

    /// The cost on reaching each cell of the path. The last includes a turn on arrival.
    pub(crate) fn running_costs(&self, grid: &Grid) -> Vec<f64> {
        let (mut costs, mut sum, mut turning) = (vec![0.0], CostSum::default(), 0.0);
        for (leg, [before, after]) in self.legs.iter().zip(self.turnings()) {
            turning += self.rules.turn_cost(before, after);
            let mut from = leg.from;
            for to in leg.cells() {
                // A picture may be given another grid than the route's, which lacks this cell.
                if grid.contains(to) {
                    Leg { from, to, ..*leg }.pay(grid, grid.is_weighted(), &self.rules, &mut sum);
                }
                costs.push(sum.cost(&self.rules) + turning);
                from = to;
            }
        }
        costs[self.steps] = self.cost;
        costs
    }
}
