//! What a walk changes in its level, step by step, for a picture to show.

#![cfg(feature = "render")]

use super::{Detail, Event, Game, Turn};
use crate::level::layout::{Cell, Ground};
use crate::level::mechanics::Name;
use crate::level::{Level, Report, ThingKind, Walk};
use crate::{Error, Pos, Result};

/// A wide door or gate is named by its first cell.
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
    /// All keys and treasures in the cell.
    Takes(Pos),
    /// A door, for good.
    Opens(Pos),
    /// A gate, or an exit that does not always end the play. Step 0 tells of each.
    Passage {
        at: Pos,
        is_open: bool,
    },
    /// Of switches or of plates. Step 0 tells of each.
    Signal {
        name: &'a str,
        is_on: bool,
    },
}

impl Report {
    /// The changes along one of its walks, each with the number of its step. Gates and signals are
    /// told of when a slide has ended.
    pub(crate) fn replay<'a>(
        &'a self,
        level: &'a Level,
        walk: &Walk,
    ) -> Result<Vec<(usize, Change<'a>)>> {
        let game = Game::new(level, &self.terms, Detail::All);
        let may_shut =
            |it: &crate::level::Thing| matches!(it.kind, ThingKind::Gate | ThingKind::Exit);
        let passages = Vec::from_iter(
            level.things().iter().filter(|it| may_shut(it)).map(|it| level.cell(it.at)),
        );
        let path = Vec::from_iter(walk.path().iter().map(|at| at.map(|at| level.cell(at))));
        let ((mut turn, mut stance), mut changes, mut shown) =
            (game.start(), Vec::new(), Vec::new());
        let mut steps = 0;
        loop {
            for &event in &turn.events {
                steps += usize::from(matches!(event, Event::Enters(_)));
                changes.extend(change(level, event).map(|change| (steps - 1, change)));
            }
            let now = game.indicators(&turn.world, level.cell_of(stance.place), &passages);
            let news = now.iter().enumerate().filter(|&(index, it)| shown.get(index) != Some(it));
            changes.extend(news.map(|(_, &change)| (steps - 1, change)));
            shown = now;
            if steps >= path.len() {
                return Ok(changes);
            }
            let mut next = None;
            game.moves(&turn.world, stance, |step| {
                let mut tried = turn.clone();
                if let Some(to) = game.make(&mut tried, stance, step)
                    && path[steps..].starts_with(&Vec::from_iter(tried.steps()))
                    // At a corner, two steps in may begin alike.
                    && next.as_ref().is_none_or(|(best, _): &(Turn, _)| best.events.len() < tried.events.len())
                {
                    next = Some((tried, to));
                }
            });
            (turn, stance) =
                next.ok_or_else(|| Error::invalid("this report is of another level"))?;
        }
    }
}

impl<'a> Game<'a> {
    /// The state of each passage and each signal, always in the same order.
    fn indicators(
        &self,
        world: &[u32],
        player: Option<Cell>,
        passages: &[Cell],
    ) -> Vec<Change<'a>> {
        let (level, has_all) = (self.level, self.has_all_treasures(world));
        let passage = |&cell: &Cell| {
            let is_open = match level.tile(cell).ground {
                Ground::Gate { when, .. } => self.holds(world, player, when),
                _ => self.is_way_out(world, player, cell, has_all),
            };
            Change::Passage { at: level.pos(cell), is_open }
        };
        let switches =
            (0..).zip(&level.mechanics.switches).map(|(id, it)| (&it.0, Name::Switch(id)));
        let plates = (0..).zip(&level.mechanics.plates).map(|(id, name)| (name, Name::Plate(id)));
        let signals = switches.chain(plates).map(|(name, signal)| Change::Signal {
            name,
            is_on: self.value(world, player, signal) > 0,
        });
        passages.iter().map(passage).chain(signals).collect()
    }
}

fn change(level: &Level, event: Event) -> Option<Change<'_>> {
    Some(match event {
        Event::Enters(_) | Event::Flips(_) => return None,
        Event::BlockMoves { from, to } => {
            Change::BlockMoves { from: level.pos(from), to: level.pos(to) }
        }
        Event::Fills(cell) => Change::Fills(level.pos(cell)),
        Event::Crumbles(cell) => Change::Crumbles(level.pos(cell)),
        Event::Takes(cell) => Change::Takes(level.pos(cell)),
        Event::Unlocks(door) | Event::Opens { door, .. } => {
            Change::Opens(level.ground_thing(door)?.at)
        }
    })
}
