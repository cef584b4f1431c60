//! Where a route may end, and what it passes on its way.

use super::{Cell, Graph, Mover, Score};

#[derive(Clone, Debug, Default)]
pub struct Errand {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub facing: Option<usize>,
    pub arrive: Option<usize>,
    pub within: Option<f64>,
    pub near: bool,
    pub open_ends: bool,
    pub stops: Vec<Cell>,
    pub any_order: bool,
}

pub fn squared_distance(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

impl Errand {
    /// The mover as this errand alone finds the board.
    pub fn prepare<'a>(&self, mut mover: Mover<'a>) -> Mover<'a> {
        for &end in self.goals.iter().chain([&self.start]) {
            if self.open_ends && !mover.board.is_open(end) {
                mover.board[end].weight = 100;
            }
        }
        mover
    }

    pub fn is_bad_input(&self, mover: &Mover) -> bool {
        let is_loose = self.within.is_some() || self.near;
        !mover.fits(self.start, self.facing)
            || self.stops.iter().any(|&stop| !mover.fits(stop, None))
            || !is_loose && self.goals.iter().any(|&goal| !mover.fits(goal, self.arrive))
    }

    /// By how much a route that ends in `end` misses `goal`, squared: 0 if it is close enough.
    pub fn miss(&self, goal: Cell, end: Cell) -> i32 {
        let squared = squared_distance(goal, end);
        if f64::from(squared).sqrt() <= self.within.unwrap_or(0.0) { 0 } else { squared }
    }

    /// The least miss, and the best score with that.
    pub fn solve(&self, graph: &Graph) -> Option<(i32, Score)> {
        let orders = if self.any_order { orders(&self.stops) } else { vec![self.stops.clone()] };
        let outcomes = orders.iter().flat_map(|stops| {
            let endings = graph.endings(&graph.so_far(self.start, self.facing, stops), self.arrive);
            graph.mover.board.cells().zip(endings).filter_map(|(end, score)| {
                Some((self.goals.iter().map(|&goal| self.miss(goal, end)).min()?, score?))
            })
        });
        outcomes.filter(|&(miss, _)| miss == 0 || self.near).min()
    }
}

fn orders(stops: &[Cell]) -> Vec<Vec<Cell>> {
    let Some((&last, others)) = stops.split_last() else { return vec![Vec::new()] };
    let insertions = |order: Vec<Cell>| {
        (0..=order.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    orders(others).into_iter().flat_map(insertions).collect()
}
