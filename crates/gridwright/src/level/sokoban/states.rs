//! The states that a search has seen, each with a number.

use super::board::State;
use super::cells::Cells;
use crate::level::budget::{Budget, Budgeted};

pub(super) type StateId = u32;

#[derive(Clone, Copy)]
struct Slot {
    /// Spares most looks at states that do not match.
    hash: u32,
    id: StateId,
}

const EMPTY: Slot = Slot { hash: 0, id: StateId::MAX };

/// It hashes only the blocks, so a state is found without a flood to learn the player's region.
pub(super) struct States<const N: usize> {
    states: Vec<State<N>>,
    /// Open addressing, at most half full.
    slots: Vec<Slot>,
}

impl<const N: usize> States<N> {
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![EMPTY; 256] }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn get(&self, id: StateId) -> State<N> {
        self.states[id as usize]
    }

    #[inline]
    pub(super) fn find(&self, blocks: Cells<N>, player: usize) -> Option<StateId> {
        let hash = blocks.hash();
        let is_it = |state: State<N>| state.blocks == blocks && state.region.has(player);
        let slots = self.probes(hash).map(|at| self.slots[at]);
        let mut filled = slots.take_while(|slot| slot.id != EMPTY.id);
        filled.find(|slot| slot.hash == hash && is_it(self.get(slot.id))).map(|slot| slot.id)
    }

    /// Gives a new state the next number.
    #[inline]
    pub(super) fn add(&mut self, state: State<N>, budget: &Budget) -> Budgeted<StateId> {
        if 2 * self.len() >= self.slots.len() {
            self.grow(budget)?;
        }
        let id = self.len() as StateId;
        budget.push(&mut self.states, state)?;
        self.place(Slot { hash: state.blocks.hash(), id });
        Ok(id)
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Budgeted<()> {
        let more = budget.filled(EMPTY, 2 * self.slots.len())?;
        let old = std::mem::replace(&mut self.slots, more);
        old.iter().filter(|slot| slot.id != EMPTY.id).for_each(|&slot| self.place(slot));
        budget.release(old);
        Ok(())
    }

    fn place(&mut self, slot: Slot) {
        let free = self.probes(slot.hash).find(|&at| self.slots[at].id == EMPTY.id);
        self.slots[free.expect("half of the slots are empty")] = slot;
    }

    fn probes(&self, hash: u32) -> impl Iterator<Item = usize> + use<N> {
        let mask = self.slots.len() - 1;
        (hash as usize & mask..).map(move |at| at & mask)
    }
}
