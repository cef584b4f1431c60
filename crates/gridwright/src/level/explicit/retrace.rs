//! Turns a path through a graph into the moves that make it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use super::graph::{Graph, NodeId, WON};
use crate::level::game::{Move, Turn};
use crate::level::gravity::Stance;

impl Graph<'_> {
    /// The moves from the start of the game along `path` until the player is at rest or has won, and
    /// for each node how many of them lead into it.
    pub(super) fn retrace(&self, path: &[NodeId]) -> (Vec<Move>, Vec<usize>) {
        let ((mut turn, mut stance), mut moves, mut counts) =
            (self.game.start(), Vec::new(), vec![0]);
        for pair in path.windows(2) {
            let arrives = |turn: &Turn, to: Stance| match pair[1] {
                WON => turn.has_won,
                next => {
                    !turn.has_won
                        && turn.world == self.worlds.get(self.nodes[next as usize].world)
                        && self.holds(next, self.stances.index(to))
                }
            };
            moves.extend(self.cross(pair[0], &mut turn, &mut stance, arrives));
            counts.push(moves.len());
        }
        if !turn.has_won && !self.game.is_at_rest(&turn.world, stance) {
            let (last, world) = (path[path.len() - 1], turn.world.clone());
            let lands = |turn: &Turn, to| {
                turn.world == world
                    && self.holds(last, self.stances.index(to))
                    && self.game.is_at_rest(&world, to)
            };
            moves.extend(self.cross(last, &mut turn, &mut stance, lands));
        }
        (moves, counts)
    }

    /// Makes the fewest moves within a node whose last `arrives`.
    fn cross(
        &self,
        node: NodeId,
        turn: &mut Turn,
        stance: &mut Stance,
        arrives: impl Fn(&Turn, Stance) -> bool,
    ) -> Vec<Move> {
        let (world, mut queue) = (turn.world.clone(), VecDeque::from([*stance]));
        let mut came_by = HashMap::from([(self.stances.index(*stance), None)]);
        loop {
            let (from, mut tries) = (queue.pop_front().expect("an edge has its move"), Vec::new());
            self.game.moves(&world, from, |step| tries.push(step));
            for step in tries {
                turn.world.copy_from_slice(&world);
                let Some(to) = self.game.make(turn, from, step) else { continue };
                if arrives(turn, to) {
                    let before = |&(from, _): &(Stance, Move)| came_by[&self.stances.index(from)];
                    let backward = std::iter::successors(Some((from, step)), before);
                    *stance = to;
                    return Vec::from_iter(backward.map(|it| it.1)).into_iter().rev().collect();
                }
                let index = self.stances.index(to);
                if !turn.has_won
                    && turn.world == world
                    && self.holds(node, index)
                    && let Entry::Vacant(entry) = came_by.entry(index)
                {
                    entry.insert(Some((from, step)));
                    queue.push_back(to);
                }
            }
        }
    }
}
