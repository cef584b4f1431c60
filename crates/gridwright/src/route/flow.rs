//! Which way to go from every cell: a flow field, with the goal that each cell drains to.
//!
//! A breadth-first search goes back from the goals along the moves that the field's costs show to be
//! cheapest. Each state points at one found before it, so links that cost nothing make no cycle.

use std::collections::VecDeque;

use super::motion::Move;
use super::searches::Searches;
use super::{FieldQuery, Gait, Motion};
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
        let by_heading = !motion.turns_are_free();
        let interrupt = searches.interrupt.clone();
        let field = searches.field(motion, &query.clone().facing(None).by_heading(by_heading))?;
        let (headings, area) = (motion.rules.headings(), motion.grid.area());
        let layer =
            |heading: Heading| heading as usize * headings.len() / 8 * usize::from(by_heading);
        let state = |cell, heading| layer(heading) * area + motion.grid.index(cell);
        let told_apart = if by_heading { headings } else { &headings[..1] };

        let (mut states, mut queue) = (Self::blank(field.len())?, VecDeque::new());
        let mut offer =
            |queue: &mut VecDeque<_>, cell: Pos, onward: Option<Heading>, cost: f64, choice| {
                for &heading in told_apart {
                    let at = state(cell, heading);
                    if states.nearest[at] < 0 {
                        let by_turn = cost + motion.turn(cell, heading, onward.unwrap_or(heading));
                        if is_as_cheap(by_turn, field.at(at), motion) {
                            (states.directions[at], states.nearest[at]) = choice;
                            queue.push_back((cell, heading, choice.1));
                        }
                    }
                }
            };
        for (&goal, index) in query.goals.iter().zip(0..) {
            offer(&mut queue, goal, query.arrive, 0.0, (NONE, index));
        }
        for count in 0u64.. {
            let Some((cell, heading, goal)) = queue.pop_front() else { break };
            if count % (1 << 16) == 0 {
                interrupt.check()?;
            }
            let cost = field.at(state(cell, heading));
            for &facing in if by_heading { std::slice::from_ref(&heading) } else { headings } {
                motion.moves(cell, facing, Direction::Backward, |it| {
                    let choice = (direction(it, facing, headings.len()), goal);
                    offer(&mut queue, it.far, Some(facing), cost + it.cost, choice);
                });
            }
        }

        let layers = query.layers(motion.rules);
        let mut flow = Self::blank(layers.len() * area)?;
        for index in 0..flow.nearest.len() {
            let (cell, facing) = (index % area, layers[index / area]);
            let choices = facing.as_ref().map_or(told_apart, std::slice::from_ref).iter();
            let cheapest = choices.map(|&heading| layer(heading) * area + cell);
            let at = cheapest.min_by(|&a, &b| field.at(a).total_cmp(&field.at(b))).unwrap_or(cell);
            (flow.directions[index], flow.nearest[index]) =
                (states.directions[at], states.nearest[at]);
        }
        Ok(flow)
    }

    fn blank(len: usize) -> Result<Self> {
        let mut flow = Self { directions: Vec::new(), nearest: Vec::new() };
        resize_or_refuse(&mut flow.directions, len, NONE)?;
        resize_or_refuse(&mut flow.nearest, len, -1)?;
        Ok(flow)
    }
}

/// The kernels count √2 as a fraction, which is out by a part in 10⁹.
fn is_as_cheap(cost: f64, least: f64, motion: Motion<'_>) -> bool {
    let rounding = if motion.rules.diagonal { 2e-9 } else { 1e-12 };
    least.is_finite() && cost <= least + least * rounding
}

fn direction(next: Move, facing: Heading, headings: usize) -> i8 {
    match next.gait {
        Gait::Forward => (facing as usize * headings / 8) as i8,
        Gait::Backward => (facing.opposite() as usize * headings / 8) as i8,
        _ => LINK,
    }
}
