//! One search outward from some states, by whichever method can do it.
//!
//! Routes, fields and trips are all made of these. A cost belongs to a state once the turn at its
//! cell is paid: facing the next move, or in a backward search, facing as the last move left it. So
//! the costs at a stop can seed the next search, and the heading still changes only once there.

use super::field::{Table, Tables};
use super::{Leg, Motion};
use crate::search::Direction;
use crate::{Heading, Interrupt, Pos, Result};

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    /// Infinite if there is no route.
    pub(super) cost: f64,
    /// Counted only where the fewest are wanted.
    pub(super) turns: u32,
}

impl Score {
    pub(super) const NONE: Self = Self { cost: f64::INFINITY, turns: 0 };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub(super) cell: Pos,
    pub(super) heading: Heading,
    pub(super) score: Score,
}

/// Which costs are wanted. Others may be too high when the search ends.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    /// Of one cell, at one heading or at its best.
    One(Pos, Option<Heading>),
    /// Of these cells, at every heading.
    Each(&'a [Pos]),
    /// All that are at most this.
    Within(f64),
    /// All that may lie on a route to this cell that costs at most this.
    Toward(Pos, f64),
}

#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) motion: Motion<'a>,
    pub(super) direction: Direction,
    pub(super) seeds: &'a [Seed],
    pub(super) wanted: Wanted<'a>,
    pub(super) interrupt: &'a Interrupt,
}

/// A cheapest way between a seed and a state.
pub(super) struct Trace {
    /// In the order of travel, whichever way the search went.
    pub(super) legs: Vec<Leg>,
    pub(super) seed: (Pos, Heading),
}

impl Trace {
    /// `legs` are listed back toward the seed.
    pub(super) fn new(mut legs: Vec<Leg>, seed: (Pos, Heading), direction: Direction) -> Self {
        if direction == Direction::Forward {
            legs.reverse();
        }
        Self { legs, seed }
    }

    pub(super) fn steps(&self) -> usize {
        self.legs.iter().map(|leg| leg.moves() as usize).sum()
    }
}

/// What a search has found. With no heading, a cell counts at its best.
pub(super) trait Costs {
    fn score(&self, cell: Pos, heading: Option<Heading>) -> Score;

    /// The part by which the cost of a move may be out.
    fn rounding(&self) -> f64;

    /// None if there is no route.
    fn trace(&self, cell: Pos, heading: Option<Heading>) -> Option<Trace>;

    /// Of a search for all costs within a ceiling.
    fn export<'t>(&self, layers: &[Option<Heading>], into: &'t mut Tables) -> Result<Table<'t>>;
}

impl Motion<'_> {
    /// The states in which a search leaves `cells`, which are ends with this heading.
    pub(super) fn seeds(&self, cells: &[Pos], end: Option<Heading>) -> Vec<Seed> {
        let mut seeds = Vec::with_capacity(cells.len() * self.rules.headings().len());
        for &cell in cells {
            for &heading in self.rules.headings() {
                let before = end.unwrap_or(heading);
                let (cost, turns) = (self.turn(cell, before, heading), (before != heading).into());
                if cost.is_finite() {
                    seeds.push(Seed { cell, heading, score: Score { cost, turns } });
                }
            }
        }
        seeds
    }
}

impl Spread<'_> {
    /// The one cell that the search should head for, if there is such.
    pub(super) fn target(&self) -> Option<Pos> {
        match self.wanted {
            Wanted::One(cell, _) | Wanted::Each(&[cell]) | Wanted::Toward(cell, _) => Some(cell),
            Wanted::Each(_) | Wanted::Within(_) => None,
        }
    }

    pub(super) fn ceiling(&self) -> f64 {
        match self.wanted {
            Wanted::Within(ceiling) | Wanted::Toward(_, ceiling) => ceiling,
            Wanted::One(..) | Wanted::Each(_) => f64::INFINITY,
        }
    }

    /// About how many moves the search will go, at least.
    pub(super) fn reach(&self) -> u32 {
        match self.target().zip(self.seeds.first()) {
            Some((cell, seed)) => cell.x.abs_diff(seed.cell.x).max(cell.y.abs_diff(seed.cell.y)),
            None => self.motion.grid.width().max(self.motion.grid.height()),
        }
    }

    /// The states whose costs are wanted, unless a ceiling says which.
    pub(super) fn wanted_states(&self) -> Vec<(Pos, Option<Heading>)> {
        match self.wanted {
            Wanted::One(cell, heading) => vec![(cell, heading)],
            Wanted::Each(cells) => {
                let fitting = self.motion.seeds(cells, None).into_iter();
                fitting.map(|state| (state.cell, Some(state.heading))).collect()
            }
            Wanted::Within(_) | Wanted::Toward(..) => Vec::new(),
        }
    }
}
