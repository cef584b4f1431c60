//! The best arrival so far at each node, in a hash table that grows with the search and not the map.

use crate::search::resize_or_refuse;
use crate::{Heading, Result};

#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: u32,
    pub(super) cost: u32,
    pub(super) parent: u32,
    pub(super) arrival: Heading,
    pub(super) is_expanded: bool,
    /// The search that it belongs to. For any other, its slot is free.
    search: u16,
}

const FREE: Visit = Visit {
    node: 0,
    cost: u32::MAX,
    parent: 0,
    arrival: Heading::N,
    is_expanded: false,
    search: 0,
};

#[derive(Default)]
pub(super) struct Visits {
    /// A power of two, and at most a quarter full.
    slots: Vec<Visit>,
    len: usize,
    search: u16,
}

impl Visits {
    pub(super) fn clear(&mut self) {
        if self.search == u16::MAX {
            self.slots.fill(FREE);
        }
        (self.len, self.search) = (0, self.search % u16::MAX + 1);
    }

    /// Makes room for this many more nodes.
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let needed = 4 * (self.len + more);
        if needed > self.slots.len() { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        let mut larger = Self { slots: Vec::new(), len: 0, search: self.search };
        resize_or_refuse(&mut larger.slots, needed.next_power_of_two().max(256), FREE)?;
        for visit in self.slots.iter().filter(|visit| visit.search == self.search) {
            *larger.at(visit.node) = *visit;
        }
        *self = larger;
        Ok(())
    }

    /// A node that is new costs `u32::MAX`.
    #[inline(always)]
    pub(super) fn at(&mut self, node: u32) -> &mut Visit {
        let mut place = (u64::from(node).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize;
        loop {
            place &= self.slots.len() - 1;
            let slot = &mut self.slots[place];
            if slot.search != self.search {
                *slot = Visit { node, search: self.search, ..FREE };
                self.len += 1;
                return &mut self.slots[place];
            } else if slot.node == node {
                return &mut self.slots[place];
            }
            place += 1;
        }
    }
}
