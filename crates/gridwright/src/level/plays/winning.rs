//! Whether the goal can be met from a state: a depth-first search of settled states.
//!
//! Every answer is remembered, since the search for a soft lock asks about many related states.

use super::bits::States;
use super::budget::Budgeted;
use super::graph::NodeId;
use super::scout::Scout;

pub(super) struct Winning<'a> {
    scout: Scout<'a>,
    states: States,
    /// By state; `None` while it is being searched.
    wins: Vec<Option<bool>>,
}

impl<'a> Winning<'a> {
    pub(super) fn new(scout: Scout<'a>) -> Self {
        Self { states: States::new(scout.plays.inventory.words), scout, wins: Vec::new() }
    }

    pub(super) fn can_win(&mut self, node: NodeId, bits: &[u64]) -> Budgeted<bool> {
        let plays = self.scout.plays;
        // Each state on the way, with the choices that are still to try.
        let mut trail: Vec<(usize, std::vec::IntoIter<NodeId>)> = Vec::new();
        let (mut node, mut bits) = (node, bits.to_vec());
        loop {
            let home = self.scout.settle(node, &mut bits)?;
            let (id, is_new) = self.states.add(home, &bits, self.scout.budget)?;
            if is_new {
                self.wins.push(self.scout.meets_goal(&bits).then_some(true));
            }
            match self.wins[id] {
                Some(true) => {
                    trail.into_iter().for_each(|(id, _)| self.wins[id] = Some(true));
                    return Ok(true);
                }
                Some(false) => {}
                None => {
                    self.scout.keep_useful_choices(&bits);
                    trail.push((id, self.scout.choices.clone().into_iter()));
                }
            }
            node = loop {
                let Some((id, choices)) = trail.last_mut() else { return Ok(false) };
                if let Some(choice) = choices.next() {
                    bits.copy_from_slice(self.states.get(*id).1);
                    break choice;
                }
                self.wins[*id] = Some(false);
                trail.pop();
            };
            plays.graph.enter(node, &plays.inventory, &mut bits);
        }
    }
}
