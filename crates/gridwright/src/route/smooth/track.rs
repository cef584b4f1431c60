//! A route cell by cell, and which segments may stand in for its stretches.

use std::f64::consts::{PI, TAU};

use super::ground::{Ground, Toll};
use crate::route::body::{self, Body, Shape, Vector};
use crate::route::{Gait, Leg, Map, Query, Route};
use crate::{Heading, Pos};

/// Angles and costs that differ by a smaller share are equal.
const ROUNDING: f64 = 1e-9;

pub(super) struct Track<'a> {
    route: &'a Route,
    body: &'a Body,
    ground: Ground<'a>,
    cells: Vec<Pos>,
    moves: Vec<Move<'a>>,
    /// The cost of the ground up to each cell.
    costs: Vec<f64>,
    /// The steps that must stay waypoints, in order.
    fixed: Vec<usize>,
}

struct Move<'a> {
    leg: &'a Leg,
    toll: Toll,
}

impl<'a> Track<'a> {
    pub(super) fn new(map: &'a Map, route: &'a Route) -> Self {
        let ground = Ground::new(map.grid(), route);
        let cells: Vec<_> = route.path().collect();
        let legs = route.legs().iter().flat_map(|leg| (0..leg.moves()).map(move |_| leg));
        let moves: Vec<_> = (legs.zip(cells.windows(2)))
            .map(|(leg, ends)| Move { leg, toll: ground.step(ends[0], ends[1]) })
            .collect();
        let mut costs = vec![0.0];
        moves.iter().for_each(|step| costs.push(costs[costs.len() - 1] + step.toll.cost));

        let mut fixed: Vec<_> = (1..moves.len())
            .filter(|&step| {
                let [arrives, leaves] = [step - 1, step].map(|index| moves[index].leg.gait);
                arrives != leaves || !is_walk(leaves) || !ground.is_open(cells[step])
            })
            .chain(route.stop_steps().iter().copied())
            .chain([0, moves.len()])
            .collect();
        fixed.sort_unstable();
        Self { route, body: map.body(), ground, cells, moves, costs, fixed }
    }

    pub(super) fn cell(&self, step: usize) -> Pos {
        self.cells[step]
    }

    pub(super) fn is_fixed(&self, step: usize) -> bool {
        self.fixed.binary_search(&step).is_ok()
    }

    /// `step` is not the last.
    pub(super) fn next_fixed(&self, step: usize) -> usize {
        self.fixed[self.fixed.partition_point(|&fixed| fixed <= step)]
    }

    /// The waypoints of the route itself, after its start.
    pub(super) fn corners(&self) -> Vec<usize> {
        let is_corner = |&step: &usize| self.is_fixed(step) || !self.is_one_leg(step - 1, step + 1);
        (1..self.cells.len()).filter(is_corner).collect()
    }

    pub(super) fn length(&self, chain: &[usize]) -> f64 {
        pairs(chain).map(|(from, to)| Vector::from(self.offset(from, to)).length()).sum()
    }

    /// Whether the body can follow `chain`, coming from the waypoint `before` and going on to `after`.
    pub(super) fn allows(
        &self,
        before: Option<usize>,
        chain: &[usize],
        after: Option<usize>,
    ) -> bool {
        let shortcuts = || pairs(chain).filter(|&(from, to)| !self.is_one_leg(from, to));
        pairs(chain).all(|(from, to)| self.cells[from] != self.cells[to])
            && shortcuts().all(|(from, to)| self.is_fair_ground(from, to))
            && self.can_turn_along(before, chain, after)
            && shortcuts().all(|(from, to)| self.has_room(from, to))
    }

    fn is_one_leg(&self, from: usize, to: usize) -> bool {
        std::ptr::eq(self.moves[from].leg, self.moves[to - 1].leg)
    }

    fn offset(&self, from: usize, to: usize) -> (i32, i32) {
        let (from, to) = (self.cells[from], self.cells[to]);
        (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
    }

    /// The angle that the body faces between two waypoints.
    fn facing(&self, from: usize, to: usize) -> f64 {
        let (leg, along) = (self.moves[from].leg, Vector::from(self.offset(from, to)).angle());
        match leg.gait {
            Gait::Forward => along,
            Gait::Backward => along + PI,
            _ => angle(leg.facing),
        }
    }

    /// Whether the segment is no dearer than the stretch, neither as a whole nor at its dearest.
    fn is_fair_ground(&self, from: usize, to: usize) -> bool {
        let budget = self.costs[to] - self.costs[from] + ROUNDING * self.costs[to];
        let toll = self.ground.segment(self.cells[from], self.offset(from, to), budget);
        toll.is_some_and(|toll| {
            let least = toll.dearest * (1.0 - ROUNDING);
            self.moves[from..to].iter().any(|step| step.toll.dearest >= least)
        })
    }

    fn has_room(&self, from: usize, to: usize) -> bool {
        let (at, way) = (self.cells[from], self.offset(from, to));
        match self.body.shape() {
            Shape::Point => true,
            Shape::Square(size) => self.ground.holds(at, &body::slide_square(*size, way)),
            Shape::Footprint(body) => {
                self.ground.holds(at, &body.slide(self.facing(from, to), way))
            }
        }
    }

    fn can_turn_along(&self, before: Option<usize>, chain: &[usize], after: Option<usize>) -> bool {
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        let Query { facing, arrive, .. } = self.route.query;
        let mut facings = vec![before.map(|step| self.facing(step, first)).or(facing.map(angle))];
        facings.extend(pairs(chain).map(|(from, to)| Some(self.facing(from, to))));
        facings.push(after.map(|step| self.facing(last, step)).or(arrive.map(angle)));
        chain.iter().zip(facings.windows(2)).all(|(&step, turn)| {
            turn[0].zip(turn[1]).is_none_or(|(from, to)| self.can_turn(step, from, to))
        })
    }

    fn can_turn(&self, step: usize, from: f64, to: f64) -> bool {
        let clockwise = (to - from).rem_euclid(TAU);
        let least = clockwise.min(TAU - clockwise);
        if least <= ROUNDING {
            return true;
        }
        if least > self.sharpest_turn() + ROUNDING {
            return false;
        }
        let Shape::Footprint(body) = self.body.shape() else { return true };
        let is_clear = |start, angle: f64| {
            angle <= PI + ROUNDING && self.ground.holds(self.cells[step], &body.turn(start, angle))
        };
        // A teleporter leaves no time to turn.
        self.moves.get(step).is_none_or(|next| next.leg.gait != Gait::Teleport)
            && (is_clear(from, clockwise) || is_clear(to, TAU - clockwise))
    }

    /// Where half turns are forbidden, so is all that is sharper than the route itself may turn.
    fn sharpest_turn(&self) -> f64 {
        let rules = &self.route.rules;
        if rules.reverse_cost().is_finite() { PI } else { PI - TAU / rules.headings().len() as f64 }
    }
}

fn is_walk(gait: Gait) -> bool {
    matches!(gait, Gait::Forward | Gait::Backward)
}

fn angle(heading: Heading) -> f64 {
    Vector::from(heading.delta()).angle()
}

fn pairs(chain: &[usize]) -> impl Iterator<Item = (usize, usize)> + '_ {
    chain.windows(2).map(|pair| (pair[0], pair[1]))
}
