//! Looks for any play that wins, by greedy best-first search from both ends.
//!
//! One side pushes from the start and the other pulls from the goal, in turn, until they meet. What is
//! hard for one is often easy for the other, since pulls seldom wedge a block. Neither drops a state
//! that it needs, so if either runs dry there is no such play.

use super::board::{Board, Motion, State};
use super::cells::Cells;
use super::deadlocks::Deadlocks;
use super::matching::Matching;
use super::queue::Queue;
use super::states::{StateId, States};
use crate::level::budget::{Budget, Budgeted};

/// What a state costs, beside its matchings, for each word of the board.
pub(super) const WORK_PER_WORD: usize = 64;

/// How the blocks lie at the start of a play and after each push.
pub(super) type Stages<const N: usize> = Vec<Cells<N>>;

/// A play from `start` that wins.
pub(super) fn solve<const N: usize>(
    board: &Board<N>,
    start: State<N>,
    budget: &Budget,
) -> Budgeted<Option<Stages<N>>> {
    if board.is_won(start.blocks) {
        return Ok(Some(vec![start.blocks]));
    }
    let end = |region| State { blocks: board.targets, region };
    let ends = match start.blocks.len().checked_sub(board.targets.len()) {
        None => return Ok(None),
        Some(0) => board.regions(board.floor - board.targets).map(end).collect(),
        // Spare blocks may end anywhere, which leaves too many states to pull from.
        Some(_) => Vec::new(),
    };
    BestFirst::new(board, budget).run(start, &ends)
}

/// Pushes that lead from one state to another, if no win were to end the play.
pub(super) fn connect<const N: usize>(
    board: &Board<N>,
    [from, to]: [State<N>; 2],
    budget: &Budget,
) -> Budgeted<Option<Stages<N>>> {
    BestFirst::new(&board.with_targets(to.blocks), budget).run(from, &[to])
}

/// How a state was first reached. One that a side starts from is its own parent.
#[derive(Clone, Copy)]
struct Origin {
    parent: StateId,
    motion: Motion,
}

struct Side<const N: usize> {
    motion: Motion,
    /// The cells from which a block can get to where this side is bound.
    live: Cells<N>,
    matching: Matching,
    /// By the cost of the matching.
    queue: Queue,
}

struct BestFirst<'a, const N: usize> {
    board: &'a Board<N>,
    budget: &'a Budget,
    deadlocks: Deadlocks<'a, N>,
    /// Of both sides.
    states: States<N>,
    origins: Vec<Origin>,
}

impl<'a, const N: usize> BestFirst<'a, N> {
    fn new(board: &'a Board<N>, budget: &'a Budget) -> Self {
        let deadlocks = Deadlocks::new(board);
        Self { board, budget, deadlocks, states: States::new(), origins: Vec::new() }
    }

    /// With no `ends`, it only pushes, until every target has a block.
    fn run(mut self, start: State<N>, ends: &[State<N>]) -> Budgeted<Option<Stages<N>>> {
        let mut sides = vec![self.side(Motion::Push, &[start], self.board.targets)?];
        if !ends.is_empty() {
            sides.push(self.side(Motion::Pull, ends, start.blocks)?);
        }
        loop {
            for side in &mut sides {
                let Some(id) = side.queue.pop() else { return Ok(None) };
                if let Some(stages) = self.expand(side, id)? {
                    return Ok(Some(stages));
                }
            }
        }
    }

    fn side(&mut self, motion: Motion, roots: &[State<N>], goals: Cells<N>) -> Budgeted<Side<N>> {
        let live = self.board.range(goals, motion.reversed());
        let matching = Matching::new(self.board, goals, motion, self.budget)?;
        let mut side = Side { motion, live, matching, queue: Queue::default() };
        for &root in roots {
            self.add(&mut side, root, self.states.len() as StateId, 0)?;
        }
        Ok(side)
    }

    fn add(
        &mut self,
        side: &mut Side<N>,
        state: State<N>,
        parent: StateId,
        cost: usize,
    ) -> Budgeted<()> {
        let id = self.states.add(state, self.budget)?;
        self.budget.push(&mut self.origins, Origin { parent, motion: side.motion })?;
        side.queue.push(cost, id, self.budget)
    }

    /// Queues what follows from a state, unless that completes a play.
    fn expand(&mut self, side: &mut Side<N>, id: StateId) -> Budgeted<Option<Stages<N>>> {
        let (board, state) = (self.board, self.states.get(id));
        let movable = match side.motion {
            Motion::Push => self.deadlocks.pushes_to_try(state),
            Motion::Pull => board.movable(state, Motion::Pull, side.live),
        };
        side.matching.set(state.blocks);
        for shove in board.shoves(state.blocks, side.motion, movable) {
            self.budget.work(WORK_PER_WORD * N + side.matching.take_work())?;
            if side.motion == Motion::Push && self.deadlocks.is_lost(shove.blocks) {
                continue;
            }
            if let Some(known) = self.states.find(shove.blocks, shove.player) {
                match (side.motion, self.origins[known as usize].motion) {
                    (Motion::Push, Motion::Pull) => {
                        return Ok(Some(self.join(id, self.line(known))));
                    }
                    (Motion::Pull, Motion::Push) => {
                        return Ok(Some(self.join(known, self.line(id))));
                    }
                    _ => continue,
                }
            }
            if self.deadlocks.spare > 0 && board.is_won(shove.blocks) {
                return Ok(Some(self.join(id, [shove.blocks])));
            }
            if let Some(cost) = side.matching.cost_after(shove.from, shove.to) {
                self.add(side, board.after(state, shove), id, cost)?;
            }
        }
        Ok(None)
    }

    /// The stages from a state to where its side started.
    fn line(&self, id: StateId) -> impl Iterator<Item = Cells<N>> {
        let parent = |&id: &StateId| Some(self.origins[id as usize].parent).filter(|&it| it != id);
        std::iter::successors(Some(id), parent).map(|id| self.states.get(id).blocks)
    }

    /// The stages up to a state that pushes have reached, and then the `rest`.
    fn join(&self, pushed: StateId, rest: impl IntoIterator<Item = Cells<N>>) -> Stages<N> {
        let mut stages = Vec::from_iter(self.line(pushed));
        stages.reverse();
        stages.extend(rest);
        stages
    }
}
