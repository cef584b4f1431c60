//! What a walk changes in its level, step by step, for a picture to show.

#![cfg(feature = "render")]

use std::collections::BTreeMap;

use super::{Detail, Event, FIRST_KEY, Game, Turn, World, has, put};
use crate::level::layout::{Cell, Ground, Item};
use crate::level::mechanics::Name;
use crate::level::{Level, Report, Sets, Thing, ThingKind};
use crate::{Pos, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change<'a> {
    /// By one cell. In a slide there are several in one step.
    BlockMoves {
        from: Pos,
        to: Pos,
    },
    /// The block that has just moved there is gone, and leaves floor.
    Fills(Pos),
    Crumbles(Pos),
    /// It goes on or off. All are off before step 0.
    Flips(Circuit<'a>),
}

/// Things that are always on, or open, together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Circuit<'a> {
    /// The plates or switches of a signal.
    Signal(&'a str),
    /// The gates with a condition.
    Gates(&'a str),
    /// The exits with a condition, or with none.
    Exits(Option<&'a str>),
}

impl Level {
    pub(crate) fn circuit_of(&self, thing: &Thing) -> Option<Circuit<'_>> {
        match thing.kind {
            ThingKind::Plate | ThingKind::Switch => self.wiring_of(thing).map(Circuit::Signal),
            ThingKind::Gate => self.wiring_of(thing).map(Circuit::Gates),
            ThingKind::Exit if self.mechanics.are_used => {
                Some(Circuit::Exits(self.wiring_of(thing)))
            }
            _ => None,
        }
    }

    /// The signal of a switch in this cell, and what the switch does to it.
    pub(crate) fn switch_at(&self, cell: Cell) -> Option<(usize, Sets)> {
        self.tile(cell).items.iter().find_map(|item| match *item {
            Item::Switch { signal, sets, .. } => Some((signal, sets)),
            _ => None,
        })
    }
}

impl Report {
    /// The changes along the path of one of its walks, each with the number of its step. An empty
    /// path gives those of step 0.
    pub(crate) fn replay<'a>(
        &'a self,
        level: &'a Level,
        path: &[Option<Pos>],
    ) -> Result<Vec<(usize, Change<'a>)>> {
        let game = Game::new(level, &self.terms, Detail::All);
        let path = Vec::from_iter(path.iter().map(|at| at.map(|at| level.cell(at))));
        let (mut turn, mut stance) = game.start();
        let mut replay = Replay::new(&game);
        loop {
            replay.follow(&turn);
            if replay.steps >= path.len() {
                return Ok(replay.changes);
            }
            let mut next = None;
            game.moves(&turn.world, stance, |step| {
                let mut tried = turn.clone();
                if let Some(to) = game.make(&mut tried, stance, step)
                    && path[replay.steps..].starts_with(&Vec::from_iter(tried.steps()))
                    // At a corner, two steps in may begin alike.
                    && next.as_ref().is_none_or(|(best, _): &(Turn, _)| best.events.len() < tried.events.len())
                {
                    next = Some((tried, to));
                }
            });
            (turn, stance) = next.ok_or_else(Self::of_another_level)?;
        }
    }
}

struct Replay<'g, 'a> {
    game: &'g Game<'a>,
    /// Each with whether it is on.
    circuits: BTreeMap<Circuit<'a>, (Probe, bool)>,
    /// As far as conditions can tell, the world at the last step, which may be within a slide.
    world: Vec<u32>,
    /// How many cells of the path have been passed.
    steps: usize,
    changes: Vec<(usize, Change<'a>)>,
}

/// How to tell whether a circuit is on.
#[derive(Clone, Copy)]
enum Probe {
    Signal(Name),
    /// The cell of one of its gates or exits.
    Passage(Cell),
}

impl<'g, 'a> Replay<'g, 'a> {
    fn new(game: &'g Game<'a>) -> Self {
        let (level, mechanics) = (game.level, &game.level.mechanics);
        let passages = level.things().into_iter().filter_map(|thing| {
            let circuit = level.circuit_of(&thing).filter(|it| !matches!(it, Circuit::Signal(_)));
            Some((circuit?, Probe::Passage(level.cell(thing.at))))
        });
        let switches = (0..).zip(&mechanics.switches).map(|(id, it)| (&it.0, Name::Switch(id)));
        let plates = (0..).zip(&mechanics.plates).map(|(id, name)| (name, Name::Plate(id)));
        let signals =
            switches.chain(plates).map(|(name, it)| (Circuit::Signal(name), Probe::Signal(it)));
        let circuits = signals.chain(passages).map(|(it, probe)| (it, (probe, false))).collect();
        Self { game, circuits, world: game.at_start.clone(), steps: 0, changes: Vec::new() }
    }

    fn follow(&mut self, turn: &Turn) {
        let mut steps =
            turn.events.chunk_by(|_, next| !matches!(next, Event::Enters(_))).peekable();
        while let Some(events) = steps.next() {
            let [Event::Enters(player), events @ ..] = events else { continue };
            events.iter().for_each(|&event| self.note(event, &turn.world));
            if steps.peek().is_none() {
                self.world.clone_from(&turn.world);
            }
            for (&circuit, (probe, is_on)) in &mut self.circuits {
                if self.game.is_on(&self.world, *player, *probe) != *is_on {
                    *is_on = !*is_on;
                    self.changes.push((self.steps, Change::Flips(circuit)));
                }
            }
            self.steps += 1;
        }
    }

    /// `after` is the world at the end of the move.
    fn note(&mut self, event: Event, after: &World) {
        let (game, level) = (self.game, self.game.level);
        let (counts, blocks) = (..FIRST_KEY + game.key_uses.len(), game.first_block..);
        let mut tell = |change| self.changes.push((self.steps, change));
        match event {
            Event::BlockMoves { from, to } => {
                self.world[blocks.clone()].copy_from_slice(&after[blocks]);
                tell(Change::BlockMoves { from: level.pos(from), to: level.pos(to) });
            }
            Event::Fills(cell) => tell(Change::Fills(level.pos(cell))),
            Event::Crumbles(cell) => tell(Change::Crumbles(level.pos(cell))),
            Event::Takes(_) | Event::Unlocks(_) => {
                self.world[counts].copy_from_slice(&after[counts]);
            }
            Event::Flips(cell) => {
                if let Some(bit) = level.switch_at(cell).and_then(|it| game.switches[it.0]) {
                    let was_on = has(&self.world, bit);
                    put(&mut self.world, bit, !was_on);
                }
            }
            Event::Enters(_) | Event::Opens { .. } => {}
        }
    }
}

impl<'a> Game<'a> {
    /// The changes that some moves from the start make, each with the number of its step.
    #[cfg(feature = "schema")]
    pub(in crate::level) fn changes(&self, moves: &[super::Move]) -> Vec<(usize, Change<'a>)> {
        let ((mut turn, mut stance), mut replay) = (self.start(), Replay::new(self));
        replay.follow(&turn);
        for &step in moves {
            stance = self.make(&mut turn, stance, step).expect("the play has made this move");
            replay.follow(&turn);
        }
        replay.changes
    }

    fn is_on(&self, world: &World, player: Option<Cell>, probe: Probe) -> bool {
        match probe {
            Probe::Signal(name) => self.value(world, player, name) > 0,
            Probe::Passage(cell) => match self.level.ground(cell) {
                Ground::Gate { when, .. } => self.holds(world, player, when),
                _ => self.is_way_out(world, player, cell, self.has_all_treasures(world)),
            },
        }
    }
}
