//! Looks for any play that meets the goal, by best-first search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::{Fate, Graph, NONE, NodeId, Target};
use super::guide::Guide;
use crate::level::budget::Budgeted;

impl Graph<'_> {
    /// If there is none, the graph is complete but for what the oracle has spared.
    pub(super) fn find_win(&mut self, guide: &Guide<'_>) -> Budgeted<bool> {
        let (mut queue, mut queued) = (BinaryHeap::new(), 0);
        while !self.has_win {
            for (id, node) in self.nodes.iter().enumerate().skip(queued) {
                for edge in node.edges.clone() {
                    if let Target::Pending { world, stance } = self.edges[edge as usize].to {
                        let rest =
                            guide.estimate(self.worlds.get(world), self.stances.stance(stance));
                        let entry = (Reverse(rest + u64::from(node.depth)), edge, id as NodeId);
                        self.budget.enqueue(&mut queue, entry)?;
                    }
                }
            }
            queued = self.nodes.len();
            let Some((_, edge, from)) = queue.pop() else { return Ok(false) };
            if self.is_lost_fall(edge) {
                self.is_pruned = true;
            } else {
                self.resolve(from, edge)?;
            }
        }
        self.budget.release(queue.into_vec());
        Ok(true)
    }

    /// Such an edge stays pending, or the search would try every play below the fall.
    fn is_lost_fall(&self, edge: u32) -> bool {
        let Target::Pending { world, stance } = self.edges[edge as usize].to else { return false };
        let (world, stance) = (self.worlds.get(world), self.stances.stance(stance));
        !self.game.is_at_rest(world, stance) && (self.oracle)(world, stance) == Some(Fate::Lost)
    }

    /// The nodes of a path with the fewest edges from `first` to one that is wanted, if there is any.
    pub(super) fn path(
        &self,
        first: NodeId,
        is_wanted: impl Fn(NodeId) -> bool,
    ) -> Option<Vec<NodeId>> {
        let (mut parents, mut queue) = (vec![NONE; self.nodes.len()], VecDeque::from([first]));
        parents[first as usize] = first;
        while let Some(node) = queue.pop_front() {
            if is_wanted(node) {
                return Some(path_to(node, &parents));
            }
            for to in self.edges_of(node).iter().filter_map(|edge| edge.node()) {
                if parents[to as usize] == NONE {
                    parents[to as usize] = node;
                    queue.push_back(to);
                }
            }
        }
        None
    }
}

/// The first node is its own parent.
pub(super) fn path_to(last: NodeId, parents: &[NodeId]) -> Vec<NodeId> {
    let parent = |&node: &NodeId| Some(parents[node as usize]).filter(|&it| it != node);
    let mut path = Vec::from_iter(std::iter::successors(Some(last), parent));
    path.reverse();
    path
}
