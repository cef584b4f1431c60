//! The nodes that wait to be expanded, by a bound on the cost of a route through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::search::memory::out_of_memory;

#[derive(Default)]
pub(super) struct Queue {
    /// The bound of the last node that was taken.
    pub(super) least: u32,
    /// Nodes that tie with it. Taking the newest first runs straight to the goal where bounds are exact.
    ties: Vec<u32>,
    /// The bound above the node.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.least = 0;
        self.ties.clear();
        self.heap.clear();
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        self.heap.try_reserve(more).map_err(out_of_memory)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: u32, bound: u32) {
        if bound == self.least {
            self.ties.push(node);
        } else {
            self.heap.push(Reverse(u64::from(bound) << 32 | u64::from(node)));
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.ties.pop().or_else(|| {
            let Reverse(entry) = self.heap.pop()?;
            self.least = (entry >> 32) as u32;
            Some(entry as u32)
        })
    }
}
