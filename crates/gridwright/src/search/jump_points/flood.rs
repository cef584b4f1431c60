//! The cost from every node to one cell, by Dijkstra's method with Dial's buckets.

use super::goal::Goal;
use super::hops::{Hop, Scanner};
use super::lists::Lists;
use super::unpack;

/// No route, or a dearer one. Holding costs at a limit only makes their differences smaller.
pub(super) const FAR: u32 = u32::MAX / 2;

/// A ring of nodes and their costs. A bucket is no wider than a move, so the order in it does not matter.
pub(super) type Buckets = Vec<Vec<(u32, u32)>>;

pub(super) struct Flood<'a> {
    scanner: Scanner<'a>,
    cells: &'a [u32],
    /// By node, where each hop to it begins, and its cost.
    inward: Lists<(u32, u32)>,
    dearest_hop: u32,
}

impl<'a> Flood<'a> {
    /// `hops` are those in every direction from each of `cells`.
    pub(super) fn new(scanner: Scanner<'a>, cells: &'a [u32], hops: Lists<Hop>) -> Self {
        let from_each = hops.iter().zip(0..);
        let turned =
            from_each.flat_map(|(hops, from)| hops.iter().map(move |it| (it.to, (from, it.cost))));
        let dearest_hop = hops.items.iter().map(|hop| hop.cost).max().unwrap_or(0);
        Self { scanner, cells, inward: Lists::grouped(cells.len(), turned), dearest_hop }
    }

    /// `buckets` are empty, and are left so.
    pub(super) fn fill(&self, goal: &Goal, buckets: &mut Buckets, costs: &mut Vec<u32>) {
        let Scanner { sights, octile, .. } = self.scanner;
        let cells = self.cells.iter().map(|&cell| unpack(cell));
        let in_sight = (0..).zip(cells).filter(|&(_, cell)| goal.is_one_hop_from(sights, cell));
        let seeds =
            Vec::from_iter(in_sight.map(|(node, it)| (node, octile.between(it, goal.cell))));

        let (shift, dearest) = (octile.straight.ilog2(), seeds.iter().map(|seed| seed.1).max());
        let spread = self.dearest_hop.max(dearest.unwrap_or(0)) >> shift;
        buckets.resize((spread as usize + 2).next_power_of_two().max(buckets.len()), Vec::new());
        let last = buckets.len() - 1;
        costs.clear();
        costs.resize(self.cells.len(), FAR);
        for &(node, cost) in &seeds {
            costs[node as usize] = cost;
            buckets[(cost >> shift) as usize].push((node, cost));
        }
        let (mut waiting, mut current) = (seeds.len(), 0);
        while waiting > 0 {
            let Some((node, paid)) = buckets[current].pop() else {
                current = (current + 1) & last;
                continue;
            };
            waiting -= 1;
            if paid > costs[node as usize] {
                continue;
            }
            for &(from, cost) in self.inward.get(node as usize) {
                let cost = paid + cost;
                if cost < costs[from as usize] {
                    costs[from as usize] = cost;
                    buckets[(cost >> shift) as usize & last].push((from, cost));
                    waiting += 1;
                }
            }
        }
    }
}
