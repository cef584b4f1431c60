//! The configurations that a search has met. Each is a word for every robot, and perhaps the time.

use super::floor::NONE;
use crate::IS_WASM;

/// About a gigabyte or a quarter of one, with what the searches keep beside each.
const MAX_WORDS: usize = if IS_WASM { 1 << 25 } else { 1 << 27 };
const WORDS_BESIDE: usize = 6;

pub(super) type Id = u32;

/// A hash set that numbers its members in order, and keeps the one that each was reached from.
pub(super) struct Configurations {
    width: usize,
    words: Vec<u32>,
    parents: Vec<Id>,
    /// Open addressing, at most half full.
    slots: Vec<Id>,
}

impl Configurations {
    /// Each has `width` words.
    pub(super) fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), parents: Vec::new(), slots: vec![NONE; 64] }
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> &[u32] {
        &self.words[id as usize * self.width..][..self.width]
    }

    pub(super) fn is_full(&self) -> bool {
        self.parents.len() * (self.width + WORDS_BESIDE) >= MAX_WORDS
    }

    /// Its number, and whether it is new. One that is not keeps its parent.
    pub(super) fn insert(&mut self, configuration: &[u32], parent: Option<Id>) -> (Id, bool) {
        let slot = self.slot(configuration);
        if self.slots[slot] != NONE {
            return (self.slots[slot], false);
        }
        let id = self.parents.len() as Id;
        self.slots[slot] = id;
        self.words.extend(configuration);
        self.parents.push(parent.unwrap_or(NONE));
        if 2 * self.parents.len() > self.slots.len() {
            self.slots = vec![NONE; 2 * self.slots.len()];
            for id in 0..=id {
                let slot = self.slot(self.get(id));
                self.slots[slot] = id;
            }
        }
        (id, true)
    }

    /// Its number, if it is new or `cost` is below its entry in `costs`. It then has that and `parent`.
    pub(super) fn relax<C: Copy + Ord>(
        &mut self,
        configuration: &[u32],
        parent: Id,
        costs: &mut Vec<C>,
        cost: C,
    ) -> Option<Id> {
        match self.insert(configuration, Some(parent)) {
            (id, true) => {
                costs.push(cost);
                Some(id)
            }
            (id, false) if cost < costs[id as usize] => {
                (costs[id as usize], self.parents[id as usize]) = (cost, parent);
                Some(id)
            }
            _ => None,
        }
    }

    /// `id`, its parent, and so on.
    pub(super) fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        let parent = |&id: &Id| Some(self.parents[id as usize]).filter(|&parent| parent != NONE);
        std::iter::successors(Some(id), parent)
    }

    /// From the first to `last`.
    pub(super) fn lineage(&self, last: Id) -> Vec<&[u32]> {
        let mut lineage: Vec<_> = self.ancestors(last).map(|id| self.get(id)).collect();
        lineage.reverse();
        lineage
    }

    /// Where `configuration` is, or belongs.
    fn slot(&self, configuration: &[u32]) -> usize {
        let mix = |hash: u64, &word| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mask = self.slots.len() - 1;
        let mut slot = (configuration.iter().fold(0, mix) >> 32) as usize & mask;
        while self.slots[slot] != NONE && self.get(self.slots[slot]) != configuration {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
