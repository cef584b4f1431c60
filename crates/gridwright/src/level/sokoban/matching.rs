//! The fewest moves that could give every goal a block of its own, by the Hungarian method.
//!
//! A move changes the costs of one block, so one augmenting path mends the matching.

use super::board::{Board, Motion};
use super::cells::Cells;
use crate::level::budget::{Budget, Budgeted};

/// More than all the distances of a matching together.
const NEVER: i32 = 1 << 20;
const NO_BLOCK: usize = usize::MAX;

/// A goal, as the method knows it. Each spare block gets a goal that is no distance from anywhere.
#[derive(Clone, Copy)]
struct Goal {
    /// The cell of its block.
    block: usize,
    /// Each block has the goal for which its distance plus the price is least.
    price: i32,
}

/// A goal, during the search for an augmenting path.
#[derive(Clone, Copy, Default)]
struct Label {
    cost: i32,
    /// The goal whose block would move on to this one.
    previous: Option<usize>,
    is_settled: bool,
}

pub(super) struct Matching {
    /// By cell and then by goal.
    distances: Vec<i32>,
    /// The matching of the blocks that were last [`set`](Self::set).
    base: Vec<Goal>,
    goals: Vec<Goal>,
    labels: Vec<Label>,
    work: usize,
}

impl Matching {
    /// There are no more `goals` than blocks.
    pub(super) fn new<const N: usize>(
        board: &Board<N>,
        goals: Cells<N>,
        motion: Motion,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let count = board.start.blocks.len();
        let mut distances = budget.filled(0, 64 * N * count)?;
        distances.chunks_mut(count).for_each(|row| row[..goals.len()].fill(NEVER));
        for (goal, cell) in goals.iter().enumerate() {
            for (distance, ring) in (0..).zip(board.rings(Cells::one(cell), motion.reversed())) {
                ring.iter().for_each(|from| distances[from * count + goal] = distance);
            }
        }
        let goals = vec![Goal { block: NO_BLOCK, price: 0 }; count];
        Ok(Self {
            distances,
            base: goals.clone(),
            goals,
            labels: vec![Label::default(); count],
            work: 0,
        })
    }

    /// Matches these blocks. It is quick if most of them lie where the last ones did.
    pub(super) fn set<const N: usize>(&mut self, blocks: Cells<N>) {
        let mut unmatched = blocks;
        // Only differences of price matter, and this keeps them from drifting upward.
        let least = self.base.iter().map(|goal| goal.price).min().unwrap_or(0);
        for (goal, &Goal { block, price }) in self.goals.iter_mut().zip(&self.base) {
            let stays = block != NO_BLOCK && blocks.has(block);
            *goal = Goal { block: if stays { block } else { NO_BLOCK }, price: price - least };
            if stays {
                unmatched = unmatched - Cells::one(block);
            }
        }
        unmatched.iter().for_each(|block| self.augment(block));
        self.base.copy_from_slice(&self.goals);
    }

    /// The work that was done since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The cost if one of the blocks that were set had moved. None if some goal gets no block.
    pub(super) fn cost_after(&mut self, from: usize, to: usize) -> Option<usize> {
        for (goal, &Goal { block, price }) in self.goals.iter_mut().zip(&self.base) {
            *goal = Goal { block: if block == from { NO_BLOCK } else { block }, price };
        }
        self.augment(to);
        let distance =
            |(index, goal): (usize, &Goal)| self.distances[goal.block * self.goals.len() + index];
        let cost: i32 = self.goals.iter().enumerate().map(distance).sum();
        (cost < NEVER).then_some(cost as usize)
    }

    /// Finds a goal for one more block, by Dijkstra's method.
    fn augment(&mut self, new: usize) {
        let Self { distances, goals, labels, work, .. } = self;
        let count = goals.len();
        labels.fill(Label { cost: i32::MAX, previous: None, is_settled: false });
        let (mut block, mut previous, mut so_far) = (new, None, 0);
        let (mut last, cost) = loop {
            *work += count;
            let (row, mut nearest) = (&distances[block * count..][..count], (0, i32::MAX));
            for (index, ((label, goal), distance)) in
                labels.iter_mut().zip(&*goals).zip(row).enumerate()
            {
                if !label.is_settled {
                    let cost = so_far + distance + goal.price;
                    if cost < label.cost {
                        (label.cost, label.previous) = (cost, previous);
                    }
                    if label.cost < nearest.1 {
                        nearest = (index, label.cost);
                    }
                }
            }
            let (index, cost) = nearest;
            if goals[index].block == NO_BLOCK {
                break nearest;
            }
            labels[index].is_settled = true;
            (block, previous) = (goals[index].block, Some(index));
            so_far = cost - distances[block * count + index] - goals[index].price;
        };
        for (goal, label) in goals.iter_mut().zip(&*labels).filter(|it| it.1.is_settled) {
            goal.price += cost - label.cost;
        }
        while let Some(previous) = labels[last].previous {
            goals[last].block = goals[previous].block;
            last = previous;
        }
        goals[last].block = new;
    }
}
