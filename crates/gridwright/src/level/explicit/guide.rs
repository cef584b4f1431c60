//! How far a state seems to be from the goal, and which blocks can no longer help.

use std::collections::VecDeque;

use crate::Heading;
use crate::level::Goal;
use crate::level::budget::{Budget, Budgeted};
use crate::level::game::{Game, World};
use crate::level::gravity::Stance;
use crate::level::layout::{Cell, Ground, Level};

const NEVER: u32 = u32::MAX;
/// In steps, what one thing that is still to be collected counts for.
const ERRAND: u64 = 64;

pub(super) struct Guide<'a> {
    game: &'a Game<'a>,
    /// By cell, the steps to an exit if only walls were in the way.
    to_exit: Vec<u32>,
    /// By cell, the fewest moves that could take a block from there to a target. Where there is no
    /// such way, Sokoban solvers speak of a dead square.
    to_target: Vec<u32>,
}

impl<'a> Guide<'a> {
    pub(super) fn new(game: &'a Game<'a>, budget: &Budget) -> Budgeted<Self> {
        let level = game.level;
        let ground = |cell: Cell| level.ground(cell);
        let exits = level.special_cells().filter(|&cell| ground(cell) == Ground::Exit);
        let to_exit = distances(level, exits, budget, |_, _| true)?;
        let to_target = distances(level, game.targets.iter().copied(), budget, |from, heading| {
            let behind = level.beside(level.pos(from), heading.opposite());
            ground(from) == Ground::Ice
                || behind.map_or(level.start.is_none(), |cell| ground(cell) != Ground::Wall)
        })?;
        Ok(Self { game, to_exit, to_target })
    }

    /// It may be too much, so it only orders a search.
    pub(super) fn estimate(&self, world: &World, stance: Stance) -> u64 {
        let known = |distance: &u32| if *distance == NEVER { 0 } else { u64::from(*distance) };
        let blocks = self.game.blocks(world).iter();
        let pushes: u64 =
            blocks.filter_map(|&cell| self.to_target.get(cell as usize)).map(known).sum();
        match self.game.missing(world) {
            0 => 4 * pushes + self.to_exit.get(stance.place as usize).map_or(0, known),
            missing => 4 * pushes + ERRAND * u64::from(missing) + self.to_exit.len() as u64,
        }
    }

    /// Whether the goal is of targets, and too few blocks can get to one.
    pub(super) fn lacks_blocks(&self, world: &World) -> bool {
        self.game.terms.goal == Goal::Targets
            && self.game.blocks(world).len() - self.stranded(world).count()
                < self.game.targets.len()
    }

    /// The blocks that can get to no target, in a level that has some.
    pub(super) fn stranded(&self, world: &World) -> impl Iterator<Item = Cell> {
        self.game
            .blocks(world)
            .iter()
            .copied()
            .filter(|&cell| self.to_target[cell as usize] == NEVER)
    }
}

/// By cell, the fewest moves to one of `ends`, or nothing if there are none. `can_move` tells of a
/// move from a cell that is no wall.
fn distances(
    level: &Level,
    ends: impl Iterator<Item = Cell>,
    budget: &Budget,
    can_move: impl Fn(Cell, Heading) -> bool,
) -> Budgeted<Vec<u32>> {
    let mut queue = VecDeque::from_iter(ends);
    let mut distances =
        budget.filled(NEVER, if queue.is_empty() { 0 } else { level.codes.len() })?;
    queue.iter().for_each(|&end| distances[end as usize] = 0);
    while let Some(cell) = queue.pop_front() {
        budget.work(1)?;
        for heading in Heading::FOUR {
            if let Some(from) = level.beside(level.pos(cell), heading.opposite())
                && distances[from as usize] == NEVER
                && level.ground(from) != Ground::Wall
                && can_move(from, heading)
            {
                distances[from as usize] = distances[cell as usize] + 1;
                queue.push_back(from);
            }
        }
    }
    Ok(distances)
}
