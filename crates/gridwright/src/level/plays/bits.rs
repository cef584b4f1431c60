//! Sets of bits, and numbered collections of them.

use std::ops::Range;

use crate::level::budget::{Budget, Budgeted};

pub(super) type Bit = usize;

#[inline]
pub(super) fn has(bits: &[u64], bit: Bit) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

/// Returns whether the bit is new.
#[inline]
pub(super) fn set(bits: &mut [u64], bit: Bit) -> bool {
    let is_new = !has(bits, bit);
    bits[bit / 64] |= 1 << (bit % 64);
    is_new
}

#[inline]
pub(super) fn clear(bits: &mut [u64], bit: Bit) {
    bits[bit / 64] &= !(1 << (bit % 64));
}

#[inline]
pub(super) fn count(bits: &[u64], range: &Range<Bit>) -> usize {
    let (mut bit, mut total) = (range.start, 0);
    while bit < range.end {
        let length = (64 - bit % 64).min(range.end - bit);
        total += (bits[bit / 64] >> (bit % 64) << (64 - length)).count_ones() as usize;
        bit += length;
    }
    total
}

#[inline]
pub(super) fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

pub(super) fn unite(bits: &mut [u64], other: &[u64]) {
    bits.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// Numbers states, each a place and a set of bits, in the order in which they are first seen.
///
/// They lie in one vector, so a state costs little more than its bits and is freed at no cost.
pub(super) struct States {
    /// The words of one state, its place included.
    width: usize,
    words: Vec<u64>,
    /// Open addressing, at most half full. A slot holds a state's number plus one.
    slots: Vec<u32>,
}

impl States {
    pub(super) fn new(words: usize) -> Self {
        Self { width: words + 1, words: Vec::new(), slots: Vec::new() }
    }

    pub(super) fn get(&self, id: usize) -> (u32, &[u64]) {
        let state = &self.words[id * self.width..][..self.width];
        (state[0] as u32, &state[1..])
    }

    /// The state's number, and whether it is new.
    pub(super) fn add(
        &mut self,
        place: u32,
        bits: &[u64],
        budget: &Budget,
    ) -> Budgeted<(usize, bool)> {
        let count = self.words.len() / self.width;
        if 2 * count >= self.slots.len() {
            self.rehash(count, budget)?;
        }
        let slot = self.slot(place, bits);
        if let Some(id) = self.slots[slot].checked_sub(1) {
            return Ok((id as usize, false));
        }
        budget.reserve(&mut self.words, self.width)?;
        self.words.push(place.into());
        self.words.extend_from_slice(bits);
        self.slots[slot] = count as u32 + 1;
        Ok((count, true))
    }

    #[cold]
    fn rehash(&mut self, count: usize, budget: &Budget) -> Budgeted<()> {
        budget.release(std::mem::take(&mut self.slots));
        self.slots = budget.filled(0, (4 * count).next_power_of_two().max(64))?;
        for id in 0..count {
            budget.work(self.width)?;
            let (place, bits) = self.get(id);
            let slot = self.slot(place, bits);
            self.slots[slot] = id as u32 + 1;
        }
        Ok(())
    }

    /// Gives its memory back to the budget.
    pub(super) fn release(self, budget: &Budget) {
        budget.release(self.words);
        budget.release(self.slots);
    }

    /// The slot that holds the state, or the empty one where it belongs.
    fn slot(&self, place: u32, bits: &[u64]) -> usize {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        };
        let seed = mix(0x243F_6A88_85A3_08D3, place.into());
        let mut slot = bits.iter().fold(seed, |hash, &word| mix(hash, word)) as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot].checked_sub(1) {
                Some(id) if self.get(id as usize) != (place, bits) => slot += 1,
                _ => return slot,
            }
        }
    }
}
