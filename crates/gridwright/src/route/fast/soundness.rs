//! Which fast methods are sound for a question.
//!
//! This is the only place that decides. It takes the rules and the queries apart field by field, so
//! a new field does not compile until it is used in a row, and a row speaks for every method.

#![deny(unused_variables)]

use crate::lean::IS_LEAN;
use crate::route::{FieldQuery, Motion, Query, Rules};

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Cells that no walk joins have no route.
    Components,
    /// The kernels of axes and of the compass know every move, so they answer if the costs fit.
    Kernels,
    /// A tree of corridors has one route between two cells, and no other route gains by entering it.
    DeadEnds,
    /// A route costs its Manhattan length, its detours and its turns, and nothing else.
    TwoTurns,
    /// No route is cheaper than the kernels found it when the landmarks were placed.
    Landmarks,
    /// A route and its reverse differ only by the weights of their ends, so a flood outward from a
    /// cell tells the costs toward it.
    Reversal,
    /// A state is a cell and a heading, and nothing but cost is counted.
    Planes,
    /// Routes go along rows and columns, the same both ways, and set out with any heading.
    Lockstep,
    /// A route costs its straight and diagonal moves alone, so it need turn only past a corner.
    JumpPoints,
    /// Routes go along rows and columns, the same both ways, and count one thing besides cost.
    Layers,
}

/// Whether each [`Method`] is sound.
#[derive(Clone, Copy)]
pub(super) struct Sound([bool; 10]);

const YES: bool = true;
const NO: bool = false;

#[rustfmt::skip]
impl Sound {
    #[inline]
    pub(super) fn under(motion: &Motion<'_>) -> Self {
        let Motion { map, grid, rules, clearance } = *motion;
        // Prices count only by how they compare. `Units` sees whether they fit.
        let Rules {
            step: _, turn, reverse: _, fewest_turns, backing, diagonal, diagonal_cost, corners,
            min_run, max_run, jumps, breaks,
        } = *rules;
        let (weighted, limits_runs) = (!map.weights.is_even(), min_run > Some(1) || max_run.is_some());
        let (one_way, has_links) = (grid.ways().are_directed(), grid.ways().have_links());
        let counts_two = breaks > 0 && (jumps > 0 || limits_runs);
        // It can then pay to overshoot a corner and come back.
        let cheap_reverse = rules.reverse_cost() < 2.0 * turn;
        // As for a three-point turn, which may use a side passage.
        let backing_to_turn = backing.is_some() && !rules.one_turn_is_cheapest();
        // The octile distance is then no lower bound.
        let odd_diagonal = diagonal_cost.is_some_and(|cost| !(1.0..=2.0).contains(&cost));
        // A zigzag then costs no more than the moves that it could be cut short by.
        let tied_diagonal = diagonal_cost.is_some_and(|cost| cost == 1.0 || cost == 2.0);
        Self([YES; 10]).unless([
            //                           Components  DeadEnds    Landmarks   Planes      JumpPoints
            //                                 Kernels     TwoTurns    Reversal    Lockstep    Layers
            (jumps > 0 || breaks > 0,   [NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   YES]),
            (limits_runs,               [YES,  NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   YES]),
            (counts_two,                [YES,  NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO]),
            (fewest_turns,              [YES,  YES,  YES,  YES,  YES,  YES,  NO,   YES,  NO,   NO]),
            (weighted,                  [YES,  YES,  YES,  NO,   YES,  YES,  YES,  YES,  NO,   YES]),
            (one_way,                   [YES,  NO,   YES,  NO,   NO,   NO,   YES,  NO,   NO,   NO]),
            (backing.is_some(),         [YES,  NO,   YES,  NO,   NO,   NO,   YES,  NO,   NO,   NO]),
            (backing_to_turn,           [YES,  NO,   NO,   NO,   NO,   NO,   YES,  NO,   NO,   NO]),
            (clearance.is_some(),       [YES,  NO,   NO,   NO,   NO,   NO,   YES,  NO,   NO,   NO]),
            (has_links,                 [NO,   NO,   NO,   NO,   NO,   NO,   YES,  NO,   NO,   NO]),
            (diagonal,                  [YES,  YES,  YES,  NO,   YES,  YES,  YES,  NO,   YES,  NO]),
            (diagonal && weighted,      [YES,  YES,  YES,  NO,   YES,  NO,   YES,  NO,   NO,   NO]),
            (diagonal && cheap_reverse, [YES,  NO,   NO,   NO,   NO,   YES,  YES,  NO,   NO,   NO]),
            (diagonal && fewest_turns,  [YES,  NO,   YES,  NO,   YES,  YES,  NO,   NO,   NO,   NO]),
            (!diagonal || turn > 0.0,   [YES,  YES,  YES,  YES,  YES,  YES,  YES,  YES,  NO,   YES]),
            (tied_diagonal,             [YES,  YES,  YES,  YES,  YES,  YES,  YES,  YES,  NO,   NO]),
            (odd_diagonal,              [YES,  NO,   YES,  NO,   NO,   YES,  YES,  NO,   NO,   NO]),
            (corners == 1,              [YES,  NO,   NO,   NO,   NO,   YES,  YES,  NO,   NO,   NO]),
            (corners == 2,              [NO,   NO,   NO,   NO,   NO,   YES,  YES,  NO,   NO,   NO]),
        ])
    }

    #[inline]
    pub(super) fn for_route(query: &Query, motion: &Motion<'_>) -> Self {
        // Every method prices the turns at both ends.
        let Query { start, goal, facing: _, arrive: _ } = *query;
        Self::under(motion).unless([
            (start == goal,             [YES,  NO,   NO,   NO,   YES,  YES,  YES,  YES,  NO,   YES]),
        ])
    }

    pub(super) fn for_field(query: &FieldQuery, motion: &Motion<'_>) -> Self {
        // Which way it runs matters only through the heading at its origin.
        let FieldQuery { ref goals, outward: _, facing: _, arrive: _, by_heading: _, max_cost } = *query;
        let (rules, has_headings) = (motion.rules, query.has_headings());
        // Facing about at an end may then be cheapest by a loop, which differs from cell to cell.
        let may_loop = has_headings && rules.reverse_cost() > 2.0 * rules.turn;
        // Axes price the last turn by closing the goal, which bars routes through it to another.
        let closes = query.at_origin().is_some() && rules.turn > 0.0 && !rules.diagonal;
        // Costs are spread into dead ends as if a route and its reverse were alike.
        let is_lopsided = rules.diagonal && !motion.map.weights.is_even();
        Self::under(motion).unless([
            (is_lopsided,               [YES,  YES,  NO,   YES,  YES,  NO,   YES,  NO,   NO,   NO]),
            (max_cost.is_some(),        [YES,  NO,   NO,   YES,  YES,  YES,  YES,  NO,   NO,   YES]),
            (may_loop,                  [YES,  NO,   NO,   NO,   YES,  YES,  YES,  NO,   NO,   YES]),
            (closes,                    [YES,  YES,  NO,   YES,  YES,  YES,  YES,  NO,   NO,   YES]),
            (closes && goals.len() > 1, [YES,  NO,   NO,   YES,  YES,  YES,  YES,  NO,   NO,   YES]),
        ])
    }

    #[inline(always)]
    pub(super) fn allows(self, method: Method) -> bool {
        use Method::{Landmarks, Layers, Lockstep, Planes};
        self.0[method as usize] && !(IS_LEAN && matches!(method, Landmarks | Planes | Lockstep | Layers))
    }

    /// A row is whether something is so, and which methods are sound if it is.
    #[inline(always)]
    fn unless<const N: usize>(mut self, rows: [(bool, [bool; 10]); N]) -> Self {
        for (is_so, then) in rows {
            for (sound, then) in self.0.iter_mut().zip(then) {
                *sound &= !is_so | then;
            }
        }
        self
    }
}
