//! Bounds by ALT: a route from a node to the goal costs at least the difference of their costs to any
//! landmark. That stays so when cells are closed.
//!
//! The octile distance is the greatest difference in four linear functions of a cell, so those take
//! the last lanes, like landmarks at infinity.

use super::flood::{Buckets, FAR, Flood};
use super::goal::Goal;
use super::hops::{Hop, Scanner};
use super::lists::Lists;
use super::{Octile, unpack};
use crate::search::{Workers, widely};
use crate::{Pos, Result};

const COUNT: usize = 28;
const LANES: usize = COUNT + 4;
/// So many are chosen at a time, for threads to share their floods.
const WAVE: usize = 4;

/// One cell's costs to the landmarks, and then its slopes.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Marks([u32; LANES]);

impl Marks {
    #[inline(always)]
    fn new(costs: &[u32], octile: Octile, Pos { x, y }: Pos) -> Self {
        let (long, short) = (octile.straight, octile.diagonal - octile.straight);
        let slopes = |x: u32, y: u32| [long * x + short * y, (long * x).wrapping_sub(short * y)];
        let mut lanes = [0; LANES];
        lanes[..COUNT].copy_from_slice(&costs[..COUNT]);
        lanes[COUNT..].copy_from_slice([slopes(x, y), slopes(y, x)].as_flattened());
        Self(lanes)
    }

    /// No route between the two cells is cheaper.
    #[inline(always)]
    pub(super) fn gap(&self, other: &Self) -> u32 {
        let mut widest = 0;
        for lane in 0..LANES {
            widest = widest.max((self.0[lane].wrapping_sub(other.0[lane]) as i32).unsigned_abs());
        }
        widest
    }
}

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    goals: Vec<Goal>,
    /// By node.
    marks: Vec<Marks>,
}

impl Landmarks {
    /// Spreads landmarks over what `first` reaches, each far from those before it. `hops` are those
    /// in every direction from each of `cells`.
    pub(super) fn new(
        scanner: Scanner<'_>,
        cells: &[u32],
        hops: Lists<Hop>,
        first: Pos,
        workers: Workers<'_>,
    ) -> Result<Self> {
        let flood = Flood::new(scanner, cells, hops);
        let blank = |&cell: &u32| Marks::new(&[FAR; COUNT], scanner.octile, unpack(cell));
        let mut placed = Self { goals: Vec::new(), marks: cells.iter().map(blank).collect() };
        let mut buckets = vec![Buckets::new(); workers.threads.min(WAVE)];
        let mut found: [Vec<u32>; WAVE] = Default::default();
        // By node, the cost to the nearest landmark, or 0 where none may go.
        let mut nearest = Vec::new();
        flood.fill(&Goal::new(scanner.sights, first), &mut buckets[0], &mut nearest);
        nearest.iter_mut().filter(|cost| **cost == FAR).for_each(|cost| *cost = 0);
        while placed.goals.len() < COUNT && !cells.is_empty() {
            let wave = placed.choose(nearest.clone());
            let wave = wave.map(|node| Goal::new(scanner.sights, unpack(cells[node])));
            workers.for_each(
                wave.iter().zip(&mut found),
                &mut buckets,
                |buckets, (goal, costs)| {
                    flood.fill(goal, buckets, costs);
                    Ok(())
                },
            )?;
            for (node, (marks, nearest)) in placed.marks.iter_mut().zip(&mut nearest).enumerate() {
                let costs = found.each_ref().map(|costs| costs[node]);
                marks.0[placed.goals.len()..][..WAVE].copy_from_slice(&costs);
                // The cell that the placing began from is no landmark.
                let before = if placed.goals.is_empty() && *nearest > 0 { FAR } else { *nearest };
                *nearest = costs.into_iter().fold(before, u32::min);
            }
            placed.goals.extend(wave);
        }
        Ok(placed)
    }

    /// Each is the farthest from the others, where the costs within the wave are only bounded.
    fn choose(&self, mut nearest: Vec<u32>) -> [usize; WAVE] {
        [(); WAVE].map(|()| {
            let farthest = (0..nearest.len()).max_by_key(|&node| nearest[node]).unwrap_or(0);
            widely(
                #[inline(always)]
                || {
                    for (nearest, marks) in nearest.iter_mut().zip(&self.marks) {
                        *nearest = marks.gap(&self.marks[farthest]).min(*nearest);
                    }
                },
            );
            farthest
        })
    }

    #[inline(always)]
    pub(super) fn of_node(&self, node: u32) -> &Marks {
        &self.marks[node as usize]
    }

    /// Of any open cell, given all its hops. Its route to a landmark takes one, or needs no other.
    #[inline(always)]
    pub(super) fn of_cell(&self, scanner: Scanner<'_>, cell: Pos, hops: &[Hop]) -> Marks {
        let mut costs = [FAR; LANES];
        for hop in hops {
            for (cost, onward) in costs.iter_mut().zip(&self.of_node(hop.to).0) {
                *cost = onward.wrapping_add(hop.cost).min(*cost);
            }
        }
        for (cost, goal) in costs.iter_mut().zip(&self.goals) {
            if goal.is_one_hop_from(scanner.sights, cell) {
                *cost = scanner.octile.between(cell, goal.cell);
            }
        }
        Marks::new(&costs, scanner.octile, cell)
    }
}
