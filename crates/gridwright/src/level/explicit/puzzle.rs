//! Hands a level of plain Sokoban to the solver for those, and replays what that finds.

use super::Search;
use super::play::Play;
use crate::level::budget::Budgeted;
use crate::level::game::Turn;
use crate::level::gravity::Stance;
use crate::level::layout::{Cell, Level};
use crate::level::sokoban::{Mistake, Puzzle};
use crate::level::{Goal, Report, ThingKind, Verdict};

impl Search<'_> {
    /// The puzzle that begins in this state. None if the level holds anything else, or is too large.
    pub(super) fn as_puzzle(&self, (turn, stance): &(Turn, Stance)) -> Option<Puzzle> {
        let (game, level) = (self.game, self.game.level);
        let is_plain = |kind| matches!(kind, ThingKind::Block | ThingKind::Target);
        let suits = game.terms.goal == Goal::Targets
            && level.mechanics.gravity.is_none()
            && self.things.iter().all(|thing| is_plain(thing.kind));
        let start = (suits && level.start.is_some()).then_some(stance.place)?;
        let blocks = game.blocks(&turn.world);
        let mut floor = floor_around(level, start)?;
        // Nothing changes elsewhere, so all that counts there is a target that has no block.
        floor.extend(game.targets.iter().filter(|it| blocks.binary_search(it).is_err()));
        floor.sort_unstable();
        floor.dedup();

        let columns = || floor.iter().map(|&cell| level.pos(cell).x);
        let (left, top) = (columns().min()?, level.pos(*floor.first()?).y);
        let width = (columns().max()? - left + 1) as usize;
        let height = (level.pos(*floor.last()?).y - top + 1) as usize;
        let number = |cell| {
            let pos = level.pos(cell);
            (pos.y - top) as usize * width + (pos.x - left) as usize
        };
        let numbers = |cells: &[Cell]| {
            cells.iter().copied().filter(|it| floor.binary_search(it).is_ok()).map(number).collect()
        };
        (width <= Puzzle::MAX_WIDTH && width * height <= Puzzle::MAX_CELLS).then(|| Puzzle {
            width,
            height,
            floor: numbers(&floor),
            blocks: numbers(blocks),
            targets: numbers(&game.targets),
            player: number(start),
        })
    }

    pub(super) fn search_puzzle(&self, puzzle: &Puzzle, report: &mut Report) -> Budgeted<()> {
        let solved = puzzle.solve(&self.limits)?;
        let Some(solved) = solved else { return self.note_unfinishable(None, report) };
        report.is_finishable = Some(true);
        if report.wants.solution || report.wants.tour {
            report.keep_solution(Play::of_headings(self.game, &solved.steps(), &[]).walk);
        }
        if report.wants.solution {
            return Ok(());
        }
        let Some(Mistake { steps, choices, is_shortest }) = solved.find_mistake(&self.limits)?
        else {
            report.proved = Verdict::Safe;
            return Ok(());
        };
        self.add_witness(Play::of_headings(self.game, &steps, &choices), is_shortest, report)
    }
}

/// The cells that only blocks could keep the player from, unless they are too many for a puzzle.
fn floor_around(level: &Level, start: Cell) -> Option<Vec<Cell>> {
    let (mut floor, mut is_seen) = (vec![start], vec![false; level.codes.len()]);
    is_seen[start as usize] = true;
    for next in 0..=Puzzle::MAX_CELLS {
        let Some(&cell) = floor.get(next) else { return Some(floor) };
        level.steps_from(cell, |to| {
            if !std::mem::replace(&mut is_seen[to as usize], true) {
                floor.push(to);
            }
        });
    }
    None
}
