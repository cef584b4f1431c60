//! What people write today: the `pathfinding` crate's A*, and a bucket queue.

use gridwright::{Grid, Pos};
use pathfinding::directed::astar::astar;

pub const STEP: u32 = 1;
pub const TURN: u32 = 5;

const MOVES: [(i16, i16); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const EIGHT_MOVES: [(i16, i16); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64;
/// The start has no heading, so that its first move turns for free.
const ANY_HEADING: u8 = 4;

/// Weights in a flat array, with a border of walls in place of bounds checks.
pub struct Padded {
    stride: usize,
    weights: Vec<u8>,
}

impl Padded {
    pub fn new(grid: &Grid) -> Self {
        let weight =
            |x: u32, y: u32| grid.weight(Pos::new(x.wrapping_sub(1), y.wrapping_sub(1))) as u8;
        let rows =
            (0..grid.height() + 2).flat_map(|y| (0..grid.width() + 2).map(move |x| weight(x, y)));
        Self { stride: grid.width() as usize + 2, weights: rows.collect() }
    }

    fn index(&self, x: i16, y: i16) -> usize {
        (y + 1) as usize * self.stride + (x + 1) as usize
    }

    fn weight(&self, x: i16, y: i16) -> u32 {
        self.weights[self.index(x, y)].into()
    }

    /// A* over (cell, heading), bounded by the Manhattan distance plus a turn if not in line.
    pub fn route(&self, from: Pos, to: Pos) -> f64 {
        let (goal_x, goal_y) = (to.x as i16, to.y as i16);
        let successors = |&(x, y, heading): &(i16, i16, u8)| {
            (0..4u8).filter(move |next| next ^ 2 != heading).filter_map(move |next| {
                let (x, y) = (x + MOVES[next as usize].0, y + MOVES[next as usize].1);
                let turning = if next == heading || heading == ANY_HEADING { 0 } else { TURN };
                let weight = self.weight(x, y);
                (weight > 0).then_some(((x, y, next), STEP * weight + turning))
            })
        };
        let bound = |&(x, y, heading): &(i16, i16, u8)| {
            let distance = u32::from(x.abs_diff(goal_x) + y.abs_diff(goal_y));
            let in_line = if heading % 2 == 0 { x == goal_x } else { y == goal_y };
            STEP * distance + if in_line || heading == ANY_HEADING { 0 } else { TURN }
        };
        let start = (from.x as i16, from.y as i16, ANY_HEADING);
        let found = astar(&start, successors, bound, |&(x, y, _)| (x, y) == (goal_x, goal_y));
        found.map_or(f64::INFINITY, |(_path, cost)| cost.into())
    }

    /// A* over (cell, heading) with eight headings, bounded by the octile distance.
    pub fn turning_diagonal_route(&self, from: Pos, to: Pos) -> f64 {
        let goal = (to.x as i16, to.y as i16);
        let successors = |&(cell, heading): &((i16, i16), Option<u8>)| {
            (0..8u8).filter_map(move |way| {
                let (cell, cost) = self.advance(cell, way.into())?;
                let apart = heading.map_or(0, |heading| heading.abs_diff(way));
                let turning = u64::from(apart.min(8 - apart)) * u64::from(TURN) * STRAIGHT / 2;
                Some(((cell, Some(way)), cost + turning))
            })
        };
        let start = ((from.x as i16, from.y as i16), None);
        let found =
            astar(&start, successors, |&(cell, _)| octile(cell, goal), |&(cell, _)| cell == goal);
        found.map_or(f64::INFINITY, |(_path, cost)| cost as f64 / STRAIGHT as f64)
    }

    /// One of eight moves, if it cuts no corner.
    fn advance(&self, (x, y): (i16, i16), way: usize) -> Option<((i16, i16), u64)> {
        let ((dx, dy), open) = (EIGHT_MOVES[way], |x, y| self.weight(x, y) > 0);
        let cost = if dx * dy == 0 { STRAIGHT } else { DIAGONAL };
        (open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy))
            .then_some(((x + dx, y + dy), cost))
    }
}

fn octile(from: (i16, i16), to: (i16, i16)) -> u64 {
    let (dx, dy) = (u64::from(from.0.abs_diff(to.0)), u64::from(from.1.abs_diff(to.1)));
    dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
}

/// Dial's bucket queue over (cell, axis), with its memory kept between fields.
#[derive(Default)]
pub struct Dial {
    costs: Vec<u32>,
    buckets: [Vec<u32>; 8],
}

impl Dial {
    pub fn field(&mut self, map: &Padded, goal: Pos) {
        self.costs.clear();
        self.costs.resize(2 * map.weights.len(), u32::MAX);
        let goal = 2 * map.index(goal.x as i16, goal.y as i16);
        self.offer(goal, 0);
        self.offer(goal + 1, 0);
        let mut cost = 0;
        while self.buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(state) = self.buckets[cost as usize % 8].pop() {
                let state = state as usize;
                if self.costs[state] < cost {
                    continue;
                }
                let stride = if state.is_multiple_of(2) { 2 * map.stride } else { 2 };
                for next in [state - stride, state + stride] {
                    if map.weights[next / 2] > 0 {
                        self.offer(next, cost + STEP);
                    }
                }
                self.offer(state ^ 1, cost + TURN);
            }
            cost += 1;
        }
    }

    fn offer(&mut self, state: usize, cost: u32) {
        if cost < self.costs[state] {
            self.costs[state] = cost;
            self.buckets[cost as usize % 8].push(state as u32);
        }
    }

    pub fn cost(&self, map: &Padded, cell: Pos) -> Option<f64> {
        let state = 2 * map.index(cell.x as i16, cell.y as i16);
        Some(self.costs[state].min(self.costs[state + 1]))
            .filter(|&cost| cost < u32::MAX)
            .map(f64::from)
    }
}
