//! A breadth-first search with jumps, with a dial for every way in which people bend it.

use std::collections::VecDeque;

use super::{JUMPS, MOST_JUMPS, Monkey};
use crate::problems::board::{Board, OPEN, STEPS};
use crate::problems::{Outcome, Trace};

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

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub memory: Memory,
    pub jumps_first: bool,
    pub depth_first: bool,
    pub jumps: [Option<(isize, isize)>; 8],
    pub steps: [bool; 4],
    pub extra_jumps: isize,
    pub most_jumps: usize,
    pub walks_with_jumps_left: bool,
    pub must_use_all_jumps: bool,
    pub walls: Walls,
    pub swaps_sides: bool,
    /// The answer for a board of one cell.
    pub already_there: i64,
    pub unreachable: i64,
    pub extra_moves: i64,
    /// Gives right answers, but queues a state once for every shortest way to it.
    pub marks_on_pop: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            memory: Memory::JumpsUsed,
            jumps_first: false,
            depth_first: false,
            jumps: JUMPS.map(Some),
            steps: [true; 4],
            extra_jumps: 0,
            most_jumps: MOST_JUMPS + 1,
            walks_with_jumps_left: true,
            must_use_all_jumps: false,
            walls: Walls::JumpedOver,
            swaps_sides: false,
            already_there: 0,
            unreachable: -1,
            extra_moves: 0,
            marks_on_pop: false,
        }
    }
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

pub fn play(case: &Monkey, rules: &Rules) -> Outcome {
    let (visits, at_goal) = search(case, rules);
    if rules.marks_on_pop {
        return Outcome::too_slow_if(visits.iter().any(|visit| visit.routes > TOO_MANY_ROUTES));
    }
    Outcome::answer(match at_goal {
        Some(0) => rules.already_there,
        Some(index) => visits[index].moves + rules.extra_moves,
        None => rules.unreachable,
    })
}

pub fn trace(case: &Monkey, rules: &Rules) -> Option<Trace> {
    if rules.marks_on_pop || rules.swaps_sides {
        return None;
    }
    let (visits, at_goal) = search(case, rules);
    let pos = |visit: &Visit| case.board.pos(visit.cell);
    if at_goal.is_none() {
        return Some(Trace::Reach { case: 0, cells: visits.iter().map(pos).collect() });
    }
    let back = std::iter::successors(at_goal, |&index| visits[index].from);
    let mut walk: Vec<_> = back.map(|index| pos(&visits[index])).collect();
    walk.reverse();
    Some(Trace::Walk(walk))
}
