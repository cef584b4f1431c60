//! The states of a game, as far as they have been found.
//!
//! A node is a world and a *region*: stances among which the player can go to and fro without
//! changing it. An edge stays *pending*, with the state that it leads to, until a search asks for it.

use std::ops::Range;

use super::flood::Flood;
use super::interner::Interner;
use crate::level::budget::{Budget, Budgeted, Cutoff};
use crate::level::game::{Game, Turn, World};
use crate::level::gravity::{Stance, Stances};
use crate::level::report::Resource;

pub(super) type NodeId = u32;
/// It stands for every state that is known to be as good as won.
pub(super) const WON: NodeId = 0;
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Node {
    pub(super) world: u32,
    /// The one before it with the same world.
    pub(super) sibling: NodeId,
    pub(super) runs: Range<u32>,
    pub(super) edges: Range<u32>,
    /// How many changes of the world first led here.
    pub(super) depth: u32,
    /// Whether the player can be at rest in it.
    pub(super) has_rest: bool,
    /// See [`Turn::lacks_only_treasures`].
    pub(super) lacks_only_treasures: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Node(NodeId),
    Pending { world: u32, stance: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub(super) to: Target,
    /// Whether it is only a step onto something that is picked up or pressed, which is no choice.
    pub(super) is_pickup: bool,
}

impl Edge {
    pub(super) fn node(self) -> Option<NodeId> {
        if let Target::Node(id) = self.to { Some(id) } else { None }
    }
}

/// What is known of a state without a search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It can win, and so can every state at rest that follows.
    Safe,
    Lost,
}

pub(super) type Oracle<'a> = &'a dyn Fn(&World, Stance) -> Option<Fate>;

pub(super) struct Graph<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) budget: &'a Budget,
    pub(super) stances: Stances,
    pub(super) worlds: Interner,
    /// By world, its latest node.
    pub(super) latest: Vec<NodeId>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// The regions, as runs of numbers of stances.
    pub(super) runs: Vec<Range<u32>>,
    /// By cell, whether some move enters it.
    pub(super) is_entered: Vec<bool>,
    pub(super) start: NodeId,
    /// Whether some edge leads to [`WON`].
    pub(super) has_win: bool,
    /// Whether the oracle has spared a search.
    pub(super) is_pruned: bool,
    pub(super) oracle: Oracle<'a>,
    pub(super) flood: Flood,
}

impl<'a> Graph<'a> {
    /// With the node of a state that has just been arrived at.
    pub(super) fn new(
        game: &'a Game<'a>,
        (turn, stance): &(Turn, Stance),
        oracle: Oracle<'a>,
        budget: &'a Budget,
    ) -> Budgeted<Self> {
        let stances = Stances::of(game.level).ok_or(Cutoff::OutOf(Resource::Memory))?;
        let mut graph = Self {
            game,
            budget,
            stances,
            worlds: Interner::new(game.words_per_world()),
            latest: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            runs: Vec::new(),
            is_entered: budget.filled(false, game.level.codes.len())?,
            start: WON,
            has_win: turn.has_won,
            is_pruned: false,
            oracle,
            flood: Flood::new(stances, budget)?,
        };
        graph.nodes.push(Node::leaf(NONE, NONE, 0..0));
        turn.steps().flatten().for_each(|cell| graph.is_entered[cell as usize] = true);
        if !turn.has_won {
            let world = graph.intern(&turn.world)?;
            graph.start = graph.node_of(world, stances.index(*stance), 0)?;
        }
        Ok(graph)
    }

    pub(super) fn intern(&mut self, world: &World) -> Budgeted<u32> {
        self.budget.reserve(&mut self.latest, 1)?;
        let id = self.worlds.intern(world, self.budget);
        self.latest.resize(self.worlds.len(), NONE);
        id
    }

    pub(super) fn edges_of(&self, node: NodeId) -> &[Edge] {
        let Range { start, end } = self.nodes[node as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    /// The edges that are not pending.
    pub(super) fn links(&self) -> impl Iterator<Item = (NodeId, NodeId)> + Clone {
        let of_node =
            |from| self.edges_of(from).iter().filter_map(move |edge| Some((from, edge.node()?)));
        (0..self.nodes.len() as NodeId).flat_map(of_node)
    }

    pub(super) fn region(&self, node: NodeId) -> &[Range<u32>] {
        let Range { start, end } = self.nodes[node as usize].runs;
        &self.runs[start as usize..end as usize]
    }

    pub(super) fn holds(&self, node: NodeId, stance: u32) -> bool {
        let runs = self.region(node);
        runs.get(runs.partition_point(|run| run.end <= stance))
            .is_some_and(|run| run.start <= stance)
    }

    pub(super) fn nodes_in(&self, world: u32) -> impl Iterator<Item = NodeId> {
        let known = |id: NodeId| (id != NONE).then_some(id);
        std::iter::successors(known(self.latest[world as usize]), move |&id| {
            known(self.nodes[id as usize].sibling)
        })
    }

    /// Finds where an edge of `from` leads, with all that can be walked to from there.
    pub(super) fn resolve(&mut self, from: NodeId, edge: u32) -> Budgeted<()> {
        if let Target::Pending { world, stance } = self.edges[edge as usize].to {
            let node = self.node_of(world, stance, self.nodes[from as usize].depth + 1)?;
            self.edges[edge as usize].to = Target::Node(node);
        }
        Ok(())
    }

    /// Resolves the edges of the nodes from `first` on, breadth first, until there are `enough` nodes.
    /// Returns the first node that it has not come to, if there is one.
    pub(super) fn extend(&mut self, first: NodeId, enough: usize) -> Budgeted<Option<NodeId>> {
        for node in first.. {
            let Some(edges) = self.nodes.get(node as usize).map(|it| it.edges.clone()) else {
                break;
            };
            if self.nodes.len() >= enough {
                return Ok(Some(node));
            }
            edges.into_iter().try_for_each(|edge| self.resolve(node, edge))?;
        }
        Ok(None)
    }

    fn node_of(&mut self, world: u32, index: u32, depth: u32) -> Budgeted<NodeId> {
        let mut tried = 0;
        let known = self.flood.owner(world, index).unwrap_or_else(|| {
            self.nodes_in(world).inspect(|_| tried += 1).find(|&node| self.holds(node, index))
        });
        self.budget.work(tried)?;
        if let Some(node) = known {
            return Ok(node);
        }
        let (words, stance) = (self.worlds.get(world), self.stances.stance(index));
        // A lost fall has to be followed, since it is a trap only if it comes to rest.
        let fate = (self.oracle)(words, stance)
            .filter(|&fate| fate == Fate::Safe || self.game.is_at_rest(words, stance));
        self.is_pruned |= fate.is_some();
        match fate {
            None => self.flood_from(world, index, depth),
            Some(Fate::Safe) => {
                self.has_win = true;
                Ok(WON)
            }
            Some(Fate::Lost) => {
                let run = self.runs.len() as u32;
                self.budget.push(&mut self.runs, index..index + 1)?;
                self.budget.push(
                    &mut self.nodes,
                    Node::leaf(world, self.latest[world as usize], run..run + 1),
                )?;
                self.latest[world as usize] = self.nodes.len() as NodeId - 1;
                self.flood.claim(world, index, self.latest[world as usize]);
                Ok(self.latest[world as usize])
            }
        }
    }
}

impl Node {
    fn leaf(world: u32, sibling: NodeId, runs: Range<u32>) -> Self {
        Self {
            world,
            sibling,
            runs,
            edges: 0..0,
            depth: 0,
            has_rest: true,
            lacks_only_treasures: false,
        }
    }
}
