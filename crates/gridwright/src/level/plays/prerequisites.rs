//! What every play must have done by the time it reaches a node.
//!
//! This is a "must" data-flow analysis, as for dominators, and what it finds are the landmarks of
//! automated planning. A node keeps what all the ways into it share, and a door adds what all the
//! ways of getting its key share. The result is a lower bound on the bits of any real state.

use super::bits::{set, unite};
use super::graph::{Graph, NodeId};
use super::inventory::{Gives, Inventory};
use crate::level::budget::{Budget, Budgeted};

/// Beyond this many words in all, the analysis follows fewer bits, which only weakens the bound.
const MOST_WORDS: usize = 1 << 22;

/// `None` where no play is known to get.
type Shared = Option<Vec<u64>>;

pub(super) struct Prerequisites {
    words: usize,
    by_node: Vec<Shared>,
}

/// Keeps in `shared` only what `bits` has too. Returns whether that changed it.
fn narrow(shared: &mut Shared, bits: &[u64]) -> bool {
    let Some(words) = shared else {
        *shared = Some(bits.to_vec());
        return true;
    };
    let mut lost = 0;
    for (word, kept) in words.iter_mut().zip(bits) {
        lost |= *word & !kept;
        *word &= kept;
    }
    lost != 0
}

fn common<'a>(ways: impl Iterator<Item = &'a Shared>) -> Shared {
    let mut shared = None;
    for bits in ways.flatten() {
        narrow(&mut shared, bits);
    }
    shared
}

impl Prerequisites {
    pub(super) fn new(graph: &Graph, inventory: &Inventory, budget: &Budget) -> Budgeted<Self> {
        let fits = |words: &usize| words.saturating_mul(graph.len()) <= MOST_WORDS;
        let followed = [inventory.words, inventory.lock_words].into_iter().find(fits).unwrap_or(0);
        let at_start = inventory.at_start();
        let from_start = || at_start[..followed].to_vec();
        let mut by_node: Vec<Shared> = vec![None; graph.len()];
        let mut by_button: Vec<Shared> = vec![None; inventory.doors.len()];
        let mut by_key: Vec<Shared> = (0..inventory.key_count())
            .map(|key| (inventory.in_hand(key, &at_start) > 0).then(from_start))
            .collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for id in graph.ids() {
                let node = &graph[id];
                budget
                    .work((1 + node.into.len() + node.gains.len()).saturating_mul(4 + followed))?;
                let arrival = match id {
                    Graph::START => Some(from_start()),
                    _ => common(node.into.iter().map(|&from| &by_node[from as usize])),
                };
                let Some(mut bits) = arrival else { continue };
                let mut spent = None;
                if let Some(id) = node.door {
                    let door = &inventory.doors[id];
                    let ways = door.key.map(|key| &by_key[key]).into_iter().chain([&by_button[id]]);
                    let Some(opening) = common(ways) else { continue };
                    unite(&mut bits, &opening);
                    spent = door.spent.filter(|_| door.pressed.is_none());
                }
                let gained = node.gains.iter().map(|gain| gain.bit).chain(spent);
                gained.filter(|&bit| bit < 64 * followed).for_each(|bit| _ = set(&mut bits, bit));
                if narrow(&mut by_node[id as usize], &bits) {
                    has_changed = true;
                    for gain in &node.gains {
                        match gain.gives {
                            Gives::Key(key) => narrow(&mut by_key[key], &bits),
                            Gives::Door(door) => narrow(&mut by_button[door], &bits),
                            Gives::Goal => continue,
                        };
                    }
                }
            }
        }
        Ok(Self { words: inventory.words, by_node })
    }

    /// What a play that has been to all of `nodes` must have. `None` if there is no such play.
    pub(super) fn of_all(&self, nodes: impl IntoIterator<Item = NodeId>) -> Shared {
        let mut bits = vec![0; self.words];
        for id in nodes {
            unite(&mut bits, self.by_node[id as usize].as_ref()?);
        }
        Some(bits)
    }

    /// What a play that has been to one of `nodes` must have.
    pub(super) fn of_any(&self, nodes: impl Iterator<Item = NodeId>) -> Vec<u64> {
        let mut bits = common(nodes.map(|id| &self.by_node[id as usize])).unwrap_or_default();
        bits.resize(self.words, 0);
        bits
    }
}
