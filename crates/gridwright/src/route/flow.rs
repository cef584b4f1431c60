//! Which way to go from every cell: a flow field, with the goal that each cell drains to.
//!
//! A breadth-first search goes back from the goals along the moves that the field's costs show to be
//! cheapest. Each state points at one found before it, so links that cost nothing make no cycle.

use std::collections::VecDeque;

use super::fast::COARSE_ROOT;
use super::motion::Move;
use super::scale::FINE_ROUNDING;
use super::searches::Searches;
use super::{Field, FieldQuery, Gait, Motion};
use crate::search::{Direction, resize_or_refuse};
use crate::{Error, Heading, Pos, Result};

/// For each cell, the next move of a cheapest route and the goal of that route. Both tables are laid
/// out as the [`Field`](super::Field) of the same query is.
#[derive(Clone, Debug)]
pub struct Flow {
    directions: Vec<i8>,
    nearest: Vec<i32>,
}

const NONE: i8 = -1;
const LINK: i8 = -2;

impl Flow {
    /// The direction of travel, counted clockwise from north among the four or eight. It is −1 where
    /// the route is over or there is none, and −2 where the next move is a link.
    pub fn directions(&self) -> &[i8] {
        &self.directions
    }

    /// The goal's place among those of the query, counted from 0, or −1 where there is no route.
    pub fn nearest(&self) -> &[i32] {
        &self.nearest
    }

    pub(super) fn find(
        motion: Motion<'_>,
        query: &FieldQuery,
        searches: &mut Searches,
    ) -> Result<Self> {
        if let Some(other) = motion.rules.budget().or(query.outward.then_some("from")) {
            return Err(Error::of_option("flow", "and ")
                .option("nearest")
                .then(" cannot be combined with ")
                .option(other));
        }
        let (by_heading, interrupt) = (!motion.turns_are_free(), searches.interrupt.clone());
        let field = searches.field(motion, &query.clone().facing(None).by_heading(by_heading))?;
        let headings = motion.rules.headings();
        let states = if by_heading { headings } else { &headings[..1] };
        let layers = query.layers(motion.rules);
        let mut flow = Self { directions: Vec::new(), nearest: Vec::new() };
        resize_or_refuse(&mut flow.directions, layers.len() * motion.grid.area(), NONE)?;
        resize_or_refuse(&mut flow.nearest, layers.len() * motion.grid.area(), -1)?;
        let mut is_found = Vec::new();
        resize_or_refuse(&mut is_found, field.len(), false)?;
        let exact_below = if motion.require_summable()? { 2f64.powi(53) } else { 0.0 };
        let queue = VecDeque::new();
        let mut drain =
            Drain { motion, field, states, layers: &layers, exact_below, is_found, queue, flow };

        for (&goal, index) in query.goals.iter().zip(0..) {
            drain.offer(goal, query.arrive, [0.0; 2], NONE, index);
        }
        for count in 0u64.. {
            let Some((cell, heading, cost, goal)) = drain.queue.pop_front() else { break };
            if count % (1 << 16) == 0 {
                interrupt.check()?;
            }
            for &facing in if by_heading { std::slice::from_ref(&heading) } else { headings } {
                motion.moves(cell, facing, Direction::Backward, |it| {
                    let way = direction(it, facing, headings.len());
                    drain.offer(it.far, Some(facing), [it.cost, cost], way, goal);
                });
            }
        }
        Ok(drain.flow)
    }
}

struct Drain<'a> {
    motion: Motion<'a>,
    /// With a layer for each of `states`.
    field: Field<'a>,
    /// The headings that are told apart.
    states: &'a [Heading],
    /// Of the flow.
    layers: &'a [Option<Heading>],
    /// Sums below this are not rounded.
    exact_below: f64,
    is_found: Vec<bool>,
    /// States with their costs and goals.
    queue: VecDeque<(Pos, Heading, f64, i32)>,
    flow: Flow,
}

impl Drain<'_> {
    /// Takes a way on from `cell` for each state there that has none yet and can do no better. It
    /// faces `onward`, and costs its `next` move and the `rest`.
    #[inline]
    fn offer(
        &mut self,
        cell: Pos,
        onward: Option<Heading>,
        [next, rest]: [f64; 2],
        direction: i8,
        goal: i32,
    ) {
        let (area, index) = (self.motion.grid.area(), self.motion.grid.index(cell));
        for (state, &heading) in (index..).step_by(area).zip(self.states) {
            if self.is_found[state] {
                continue;
            }
            let (least, turn) =
                (self.field.at(state), self.motion.turn(cell, heading, onward.unwrap_or(heading)));
            // The kernels count √2 as a fraction.
            let has_root = self.motion.rules.has_root_of_two() && direction % 2 == 1;
            let of_move = if has_root { next * COARSE_ROOT.rounding } else { 0.0 };
            let is_rounded =
                self.field.table.may_be_rounded() || self.motion.map.weights.is_rounded;
            let of_sum =
                least * 1e-12 + if is_rounded { (turn + next) * FINE_ROUNDING } else { 0.0 };
            let slack = of_move + if least < self.exact_below { 0.0 } else { of_sum };
            if least.is_infinite() || turn.is_infinite() || turn + next + rest > least + slack {
                continue;
            }
            self.is_found[state] = true;
            self.queue.push_back((cell, heading, least, goal));
            for (at, facing) in (index..).step_by(area).zip(self.layers) {
                let serves = match facing {
                    _ if self.states.len() == 1 => true,
                    Some(facing) => *facing == heading,
                    None => self.field.cost(cell) == Some(least),
                };
                if serves && self.flow.nearest[at] < 0 {
                    (self.flow.directions[at], self.flow.nearest[at]) = (direction, goal);
                }
            }
        }
    }
}

fn direction(next: Move, facing: Heading, headings: usize) -> i8 {
    match next.gait {
        Gait::Forward => (facing as usize * headings / 8) as i8,
        Gait::Backward => (facing.opposite() as usize * headings / 8) as i8,
        _ => LINK,
    }
}
