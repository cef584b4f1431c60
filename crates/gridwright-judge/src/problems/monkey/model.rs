//! A breadth-first search with jumps, with a dial for every way in which people bend it.

use std::collections::VecDeque;

use super::{JUMPS, MOST_JUMPS, Monkey};
use crate::problems::board::{Board, OPEN, STEPS};
use crate::problems::{Model, Modelled, Outcome, Trace, rules, trace_of_search};

const TOO_MANY_ROUTES: f64 = 1e6;

/// What tells two visits to a cell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    JumpsUsed,
    Nothing,
    /// Only whether any jump was used.
    HasJumped,
    /// Only whether the last move was a jump.
    JustJumped,
    /// Only whether a jump is left.
    CanJump,
    /// A jump looks in the layer that it leaves.
    ChecksOldLayer,
    /// A jump marks the layer that it leaves.
    MarksOldLayer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    JumpedOver,
    BlockTheFirstLeg,
    LandedOn,
}

rules! {
    memory: Memory = Memory::JumpsUsed,
    jumps_first: bool = false,
    depth_first: bool = false,
    jumps: [Option<(isize, isize)>; 8] = JUMPS.map(Some),
    steps: [bool; 4] = [true; 4],
    extra_jumps: isize = 0,
    most_jumps: usize = MOST_JUMPS + 1,
    walks_with_jumps_left: bool = true,
    must_use_all_jumps: bool = false,
    walls: Walls = Walls::JumpedOver,
    swaps_sides: bool = false,
    /// The answer for a board of one cell.
    already_there: i64 = 0,
    unreachable: i64 = -1,
    extra_moves: i64 = 0,
    /// Gives right answers, but queues a state once for every shortest way to it.
    marks_on_pop: bool = false,
}

#[derive(Clone, Copy)]
struct Visit {
    cell: usize,
    used: usize,
    moves: i64,
    from: Option<usize>,
    /// The shortest ways here.
    routes: f64,
}

/// All visits, and the one at the goal.
fn search(case: &Monkey, rules: &Rules) -> (Vec<Visit>, Option<usize>) {
    let mut board = case.board.clone();
    if rules.swaps_sides {
        (board.width, board.height) = (board.height, board.width);
    }
    let budget = case.jumps.saturating_add_signed(rules.extra_jumps).min(rules.most_jumps);
    let layer = |used: usize, jumped: bool| match rules.memory {
        Memory::Nothing => 0,
        Memory::HasJumped => used.min(1),
        Memory::JustJumped => usize::from(jumped),
        Memory::CanJump => usize::from(used == budget),
        _ => used,
    };
    let cells = board.cells.len();
    let mut seen = vec![None::<u32>; cells * (budget + 2)];
    seen[layer(0, false) * cells] = Some(0);
    let mut visits = vec![Visit { cell: 0, used: 0, moves: 0, from: None, routes: 1.0 }];
    let mut line = VecDeque::from([0]);
    while let Some(index) = if rules.depth_first { line.pop_back() } else { line.pop_front() } {
        let visit: Visit = visits[index];
        if visit.cell == board.last() && (visit.used == budget || !rules.must_use_all_jumps) {
            return (visits, Some(index));
        }
        for (cell, jumped) in moves(&board, rules, visit.cell, visit.used < budget) {
            let used = visit.used + usize::from(jumped);
            let state = |bent: Memory| {
                layer(if rules.memory == bent { visit.used } else { used }, jumped) * cells + cell
            };
            if let Some(known) = seen[state(Memory::ChecksOldLayer)] {
                let known = &mut visits[known as usize];
                known.routes += if known.moves > visit.moves { visit.routes } else { 0.0 };
            } else if visits.len() < 16 * seen.len() {
                seen[state(Memory::MarksOldLayer)] = Some(visits.len() as u32);
                line.push_back(visits.len());
                visits.push(Visit {
                    cell,
                    used,
                    moves: visit.moves + 1,
                    from: Some(index),
                    ..visit
                });
            }
        }
    }
    (visits, None)
}

/// Each cell that one move reaches, and whether by a jump.
fn moves(
    board: &Board,
    rules: &Rules,
    cell: usize,
    can_jump: bool,
) -> impl Iterator<Item = (usize, bool)> {
    let step = move |way: usize| {
        let allowed = rules.steps[way] && (rules.walks_with_jumps_left || !can_jump);
        board.moved_to_open(cell, STEPS[way]).filter(|_| allowed)
    };
    let jump = move |way: usize| {
        let (dx, dy) = rules.jumps[way].filter(|_| can_jump)?;
        if rules.walls == Walls::BlockTheFirstLeg {
            board.moved_to_open(cell, (dx / 2, dy / 2))?;
        }
        let landing = board.moved(cell, (dx, dy));
        landing.filter(|&to| board.cells[to] == OPEN || rules.walls == Walls::LandedOn)
    };
    let first = if rules.jumps_first { STEPS.len() } else { 0 };
    let ways = STEPS.len() + JUMPS.len();
    (first..first + ways).filter_map(move |way| match (way % ways).checked_sub(STEPS.len()) {
        Some(way) => Some((jump(way)?, true)),
        None => Some((step(way % ways)?, false)),
    })
}

impl Modelled for Monkey {
    type Rules = Rules;
    const MODELS: fn() -> Vec<Model<Rules>> = super::mistakes::models;

    fn play(&self, rules: &Rules) -> Outcome {
        let (visits, at_goal) = search(self, rules);
        if rules.marks_on_pop {
            return Outcome::too_slow_if(visits.iter().any(|visit| visit.routes > TOO_MANY_ROUTES));
        }
        Outcome::answer(match at_goal {
            Some(0) => rules.already_there,
            Some(index) => visits[index].moves + rules.extra_moves,
            None => rules.unreachable,
        })
    }

    fn trace(&self, rules: &Rules) -> Option<Trace> {
        if rules.marks_on_pop || rules.swaps_sides {
            return None;
        }
        let (visits, at_goal) = search(self, rules);
        let pos = |index: usize| self.board.pos(visits[index].cell);
        Some(trace_of_search(at_goal, |index| visits[index].from, pos, 0..visits.len()))
    }
}
