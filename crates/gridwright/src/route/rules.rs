//! What moves are allowed, and what they cost.

use std::f64::consts::SQRT_2;

use crate::search::Width;
use crate::{Error, Heading, Result};

/// The rules of movement. By default a step costs 1, turning is free, and there are four headings.
///
/// The heading changes at most once between two moves, once before the first and once after the
/// last. With whole numbers and four headings, costs are exact up to 2⁵³; otherwise they are within
/// one part in a million of the optimum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Rules {
    pub(super) step: f64,
    pub(super) turn: f64,
    pub(super) reverse: Reverse,
    pub(super) fewest_turns: bool,
    pub(super) backing: Option<f64>,
    pub(super) diagonal: bool,
    pub(super) diagonal_cost: Option<f64>,
    pub(super) corners: u32,
    pub(super) min_run: Option<u32>,
    pub(super) max_run: Option<u32>,
    pub(super) jumps: u32,
    pub(super) breaks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reverse {
    TwoTurns,
    Costs(f64),
    Never,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl Rules {
    /// The default rules.
    pub const fn new() -> Self {
        Self {
            step: 1.0,
            turn: 0.0,
            reverse: Reverse::TwoTurns,
            fewest_turns: false,
            backing: None,
            diagonal: false,
            diagonal_cost: None,
            corners: 0,
            min_run: None,
            max_run: None,
            jumps: 0,
            breaks: 0,
        }
    }

    /// A move costs this much times the weight of the cell entered. It must be above 0.
    pub const fn step(self, cost: f64) -> Self {
        Self { step: cost, ..self }
    }

    /// A quarter turn costs this much. 45° costs half of it, and 135° one and a half times.
    pub const fn turn(self, cost: f64) -> Self {
        Self { turn: cost, ..self }
    }

    /// A half turn on the spot costs this much, in place of two quarter turns.
    pub const fn reverse(self, cost: f64) -> Self {
        Self { reverse: Reverse::Costs(cost), ..self }
    }

    /// Forbids half turns on the spot.
    pub const fn never_reverse(self) -> Self {
        Self { reverse: Reverse::Never, ..self }
    }

    /// Among the routes of least cost, picks one with the fewest changes of heading.
    pub const fn fewest_turns(self, wanted: bool) -> Self {
        Self { fewest_turns: wanted, ..self }
    }

    /// Allows a move against the heading, which stays as it is, at this many times the cost.
    pub const fn backing(self, factor: f64) -> Self {
        Self { backing: Some(factor), ..self }
    }

    /// Allows eight headings. Unless [`diagonal_cost`](Self::diagonal_cost) and
    /// [`corners`](Self::corners) say otherwise, a diagonal move costs √2 as much and needs both cells
    /// beside it open.
    pub const fn diagonal(self, allowed: bool) -> Self {
        Self { diagonal: allowed, ..self }
    }

    /// A diagonal move costs this many times as much as a straight one.
    pub const fn diagonal_cost(self, factor: f64) -> Self {
        Self { diagonal_cost: Some(factor), ..self }
    }

    /// This many of the two cells beside a diagonal move may be walls.
    pub const fn corners(self, walls: u32) -> Self {
        Self { corners: walls, ..self }
    }

    /// Every straight stretch, the first and last too, has at least this many moves.
    pub const fn min_run(self, moves: u32) -> Self {
        Self { min_run: Some(moves), ..self }
    }

    /// Every straight stretch has at most this many moves.
    pub const fn max_run(self, moves: u32) -> Self {
        Self { max_run: Some(moves), ..self }
    }

    /// Allows this many knight jumps. A jump is a move that passes over anything, lands on an open
    /// cell and leaves the heading alone. Jumps do not combine with run limits.
    pub const fn jumps(self, count: u32) -> Self {
        Self { jumps: count, ..self }
    }

    /// Allows this many moves into a wall, at weight 1. Breaks do not combine with diagonals.
    pub const fn breaks(self, count: u32) -> Self {
        Self { breaks: count, ..self }
    }

    /// Says what is wrong with these rules, if anything. Every search does this first.
    pub fn validate(&self) -> Result<()> {
        let refuse = |name, fault: String| Err(Error::of_option(name, fault));
        let (backing, diagonal) = (self.backing.unwrap_or(1.0), self.diagonal_factor());
        for (name, cost) in [("step", self.step), ("backing", backing), ("diagonal_cost", diagonal)]
        {
            if !(cost > 0.0 && cost.is_finite()) {
                return refuse(name, format!("is {cost}; it must be a finite number above 0"));
            }
        }
        let reverse = if let Reverse::Costs(cost) = self.reverse { cost } else { 0.0 };
        for (name, cost) in [("turn", self.turn), ("reverse", reverse)] {
            if !(cost >= 0.0 && cost.is_finite()) {
                return refuse(name, format!("is {cost}; it must be a finite number, 0 or more"));
            }
        }
        match (self.min_run, self.max_run) {
            (_, Some(0)) => return refuse("max_run", "is 0; it must be at least 1".into()),
            (Some(min), Some(max)) if min > max => {
                let error = Error::of_option("min_run", format!("is {min}, which is more than "));
                return Err(error.option("max_run").then(format!(", {max}")));
            }
            (None, None) => {}
            (min_run, _) if self.jumps > 0 => {
                let limit = if min_run.is_some() { "min_run" } else { "max_run" };
                return Err(Error::conflict("jumps", limit));
            }
            _ => {}
        }
        if self.breaks > 0 && self.diagonal {
            return Err(Error::conflict("breaks", "diagonal"));
        }
        if self.corners > 2 {
            return refuse("corners", format!("is {}; it must be 0, 1 or 2", self.corners));
        }
        if !self.diagonal && (self.corners > 0 || self.diagonal_cost.is_some()) {
            let name = if self.corners > 0 { "corners" } else { "diagonal_cost" };
            return Err(Error::of_option(name, "needs ").option("diagonal"));
        }
        if let Some(budget) = self.backing.and_then(|_| self.budget()) {
            return Err(Error::conflict("backing", budget));
        }
        Width::chosen().map(drop)
    }

    /// The name of a rule that counts what a route has done so far, if there is one.
    pub(crate) fn budget(&self) -> Option<&'static str> {
        let budgets = [
            (self.jumps > 0, "jumps"),
            (self.breaks > 0, "breaks"),
            (self.min_run > Some(1), "min_run"),
            (self.max_run.is_some(), "max_run"),
        ];
        budgets.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
    }

    pub(super) fn diagonal_factor(&self) -> f64 {
        self.diagonal_cost.unwrap_or(SQRT_2)
    }

    #[inline]
    pub(super) fn has_root_of_two(&self) -> bool {
        self.diagonal && self.diagonal_factor() == SQRT_2
    }

    pub(super) fn headings(&self) -> &'static [Heading] {
        if self.diagonal { &Heading::EIGHT } else { &Heading::FOUR }
    }

    /// Infinite when half turns are forbidden.
    pub(super) fn reverse_cost(&self) -> f64 {
        match self.reverse {
            Reverse::TwoTurns => 2.0 * self.turn,
            Reverse::Costs(cost) => cost,
            Reverse::Never => f64::INFINITY,
        }
    }

    /// Infinite when the change is forbidden.
    pub(super) fn turn_cost(&self, from: Heading, to: Heading) -> f64 {
        match from.eighths_to(to) {
            4 => self.reverse_cost(),
            eighths => self.turn * (eighths.min(8 - eighths) as f64 / 2.0),
        }
    }

    pub(super) fn turns_are_free(&self) -> bool {
        self.turn == 0.0 && self.reverse_cost() == 0.0
    }

    /// Whether no series of turns is ever cheaper than the one turn that does the same.
    pub(super) fn one_turn_is_cheapest(&self) -> bool {
        let reverse = self.reverse_cost();
        reverse <= 2.0 * self.turn && (!self.diagonal || reverse >= self.turn)
    }

    pub(super) fn has_run_limit(&self) -> bool {
        self.min_run.is_some_and(|moves| moves > 1) || self.max_run.is_some()
    }
}
