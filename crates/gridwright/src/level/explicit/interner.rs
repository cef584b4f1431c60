//! Numbers lists of words, all of one length, so that each is stored once.

use crate::level::budget::{Budget, Budgeted};

const EMPTY: u32 = u32::MAX;

pub(super) struct Interner {
    length: usize,
    words: Vec<u32>,
    /// Open addressing, at most half full.
    slots: Vec<u32>,
}

impl Interner {
    pub(super) fn new(length: usize) -> Self {
        Self { length, words: Vec::new(), slots: vec![EMPTY; 16] }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len() / self.length
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> &[u32] {
        &self.words[id as usize * self.length..][..self.length]
    }

    #[inline]
    pub(super) fn find(&self, words: &[u32]) -> Option<u32> {
        Some(self.slots[self.slot(words)]).filter(|&id| id != EMPTY)
    }

    /// New lists get the next number.
    #[inline]
    pub(super) fn intern(&mut self, words: &[u32], budget: &Budget) -> Budgeted<u32> {
        budget.work(self.length)?;
        let (slot, new) = (self.slot(words), self.len() as u32);
        if self.slots[slot] != EMPTY {
            return Ok(self.slots[slot]);
        }
        budget.reserve(&mut self.words, self.length)?;
        self.words.extend_from_slice(words);
        self.slots[slot] = new;
        if 2 * self.len() > self.slots.len() {
            let slots = budget.filled(EMPTY, 2 * self.slots.len())?;
            budget.release(std::mem::replace(&mut self.slots, slots));
            for id in 0..=new {
                let slot = self.slot(self.get(id));
                self.slots[slot] = id;
            }
        }
        Ok(new)
    }

    /// Where `words` are, or would go.
    #[inline]
    fn slot(&self, words: &[u32]) -> usize {
        let mix = |hash: u64, &word| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let mask = self.slots.len() - 1;
        let mut slot = (words.iter().fold(0, mix) >> 32) as usize & mask;
        while self.slots[slot] != EMPTY && self.get(self.slots[slot]) != words {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
