//! A level that a person plays, key by key, and the move at which they lost it.
//!
//! Each question brings all the keys so far, so an undo is only a shorter list. They are replayed by
//! the [`Game`], and what searches have shown is kept as far as the moves are the same.

#![cfg(all(feature = "render", feature = "schema"))]

mod bounds;
mod controls;

use super::budget::Cutoff;
use super::game::{Change, Detail, Game, Move};
use super::movement::Place;
use super::plays::Plays;
use super::{Check, Level, Report, Thing, Verdict, Walk, explicit};
use crate::Result;
pub(super) use bounds::Bounds;
pub(crate) use controls::Press;

/// One level under the terms of a check, and the latest play of it.
pub(crate) struct Playthrough {
    pub(crate) level: Level,
    /// What the spheres show, with no search.
    pub(crate) survey: Report,
    check: Check,
    things: Vec<Thing>,
    moves: Vec<Move>,
    /// At the start, and after each move.
    places: Vec<Place>,
    bounds: Bounds,
}

/// Where some keys have led.
pub(crate) struct Progress {
    /// A key for each move that was made, which makes just that move.
    pub(crate) made: Vec<Press>,
    /// The places of the keys that changed nothing.
    pub(crate) refused: Vec<usize>,
    /// The moves that can be made next.
    pub(crate) possible: Vec<Press>,
    pub(crate) walk: Walk,
    /// Each key that is held, and how many of it.
    pub(crate) keys: Vec<(String, u32)>,
    /// How many are collected, and how many there are.
    pub(crate) treasures: [usize; 2],
    pub(crate) has_won: bool,
    /// For the start and for each move, its first step in the walk.
    first_steps: Vec<usize>,
    /// After how many moves the player was last at rest.
    last_rest: Option<usize>,
}

/// A move, counted from 1, and the first of its steps. Both are 0 for the start.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) moves: usize,
    pub(crate) step: usize,
}

/// What is known of whether a play can still meet the goal.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    NotLost,
    Lost(Moment),
    /// The goal is out of reach since then, but the player has not landed, and so is not stuck.
    Falling(Moment),
    /// With a moment by which it was lost, if one is known.
    Unknown(Option<Moment>),
}

impl Playthrough {
    pub(crate) fn new(level: Level, check: Check) -> Result<Self> {
        let (things, survey) = check.begin(&level)?;
        let (places, bounds) = (vec![level.start_place()], Bounds::default());
        Ok(Self { level, survey, check, things, moves: Vec::new(), places, bounds })
    }

    fn game(&self) -> Game<'_> {
        Game::new(&self.level, &self.survey.terms, Detail::All)
    }

    /// Plays `presses` from the start, in place of the last play.
    pub(crate) fn play(&mut self, presses: &[Press]) -> Progress {
        let (game, level) = (self.game(), &self.level);
        let (mut state, mut bounds) = (game.start(), self.bounds);
        let (mut moves, mut places, mut path) = (vec![], vec![state.1.place], vec![level.start()]);
        let (mut made, mut refused, mut first_steps) = (vec![], vec![], vec![0]);
        let mut last_rest = game.is_at_rest(&state.0.world, state.1).then_some(0);
        let mut is_as_before = true;
        for (index, &press) in presses.iter().enumerate() {
            let last_cell = path.iter().rev().find_map(|&cell| cell).unwrap_or_default();
            let Some((step, next)) = game.obey(&state, press, last_cell) else {
                refused.push(index);
                continue;
            };
            if is_as_before && self.moves.get(moves.len()) != Some(&step) {
                is_as_before = false;
                bounds.forget_after(moves.len());
            }
            moves.push(step);
            // Most moves only walk, and this spares them a search.
            if bounds.winnable == moves.len() && game.leads_back(&next, &state) {
                bounds.winnable += 1;
            }
            made.push(game.press_for(&state, step));
            state = next;
            places.push(state.1.place);
            first_steps.push(path.len());
            path.extend(state.0.steps().map(|cell| cell.map(|cell| level.pos(cell))));
            if game.is_at_rest(&state.0.world, state.1) {
                last_rest = Some(moves.len());
            }
        }
        bounds.forget_after(moves.len());
        let (world, has_won) = (&state.0.world, state.0.has_won);
        if has_won || self.survey.proved == Verdict::Safe {
            bounds.winnable = moves.len() + 1;
        } else if self.survey.proved == Verdict::Unfinishable {
            bounds.lost_from = Some(0);
        }
        let collected = game.treasures.iter().filter(|&&cell| game.is_taken(world, cell));
        let progress = Progress {
            made,
            refused,
            possible: game.possible_presses(&state),
            walk: Walk(path),
            keys: game.keys_held(world),
            treasures: [collected.count(), game.treasures.len()],
            has_won,
            first_steps,
            last_rest,
        };
        (self.moves, self.places, self.bounds) = (moves, places, bounds);
        progress
    }

    /// Searches for the move at which the latest play was lost, within the check's budget.
    pub(crate) fn search(&mut self) -> Result<()> {
        let Self { level, survey, things, moves, places, bounds, .. } = self;
        if bounds.next_to_ask(moves.len()).is_none() {
            return Ok(());
        }
        let limits = self.check.limits();
        let search = match level.mechanics.are_used {
            true => explicit::narrow(level, things, survey, &limits, moves, bounds),
            false => Plays::new(level, things, survey, limits).narrow(places, bounds),
        };
        match search {
            Err(Cutoff::Interrupted(error)) => Err(error),
            Ok(()) | Err(Cutoff::OutOf(_)) => Ok(()),
        }
    }

    /// What is known so far of the latest play, which made this `progress`.
    pub(crate) fn standing(&self, progress: &Progress) -> Standing {
        let moment = |moves| Moment { moves, step: progress.first_steps[moves] };
        let is_stuck = |from: usize| from == 0 || progress.last_rest >= Some(from);
        match self.bounds.lost_from {
            from if self.bounds.next_to_ask(self.moves.len()).is_some() => {
                Standing::Unknown(from.filter(|&from| is_stuck(from)).map(moment))
            }
            None => Standing::NotLost,
            Some(from) if is_stuck(from) => Standing::Lost(moment(from)),
            Some(from) => Standing::Falling(moment(from)),
        }
    }

    /// What the latest play changes, each with the number of its step.
    pub(crate) fn changes(&self) -> Vec<(usize, Change<'_>)> {
        self.game().changes(&self.moves)
    }
}

impl Progress {
    pub(crate) fn is_at_rest(&self) -> bool {
        self.last_rest == Some(self.made.len())
    }
}
