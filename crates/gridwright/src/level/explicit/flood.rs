//! Finds all that the player can get to without changing the world, and makes nodes of it.

use super::graph::{Edge, Fate, Graph, NONE, Node, NodeId, Target, WON};
use crate::level::budget::{Budget, Budgeted, Cutoff};
use crate::level::components::{Components, Groups};
use crate::level::game::{Event, Game, Move, Turn};
use crate::level::gravity::Stances;
use crate::level::layout::Item;
use crate::level::report::Resource;

/// Marks a stance of the flood under way, whose other bits are then its place in that.
const FLOODED: u32 = 1 << 31;

/// The memory of one flood, which the next reuses.
#[derive(Default)]
pub(super) struct Flood {
    /// By stance, its node in `world`.
    owners: Vec<u32>,
    world: Option<u32>,
    found: Vec<Found>,
    /// The moves within the flood, by the places of the stances that they lead to.
    moves: Vec<u32>,
    /// The others.
    exits: Vec<Edge>,
    components: Components,
    members: Groups,
    /// The greatest flood so far, in stances.
    greatest: usize,
    turn: Turn,
    tries: Vec<Move>,
    region: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default)]
struct Found {
    stance: u32,
    /// Where its moves and its exits end. They begin where those of the one before end.
    ends: [u32; 2],
    lacks_only_treasures: bool,
}

impl Flood {
    pub(super) fn new(stances: Stances, budget: &Budget) -> Budgeted<Self> {
        Ok(Self { owners: budget.filled(NONE, stances.count)?, ..Self::default() })
    }

    /// The node of a stance or none, if the last flood was in this world.
    pub(super) fn owner(&self, world: u32, stance: u32) -> Option<Option<NodeId>> {
        (self.world == Some(world))
            .then(|| Some(self.owners[stance as usize]).filter(|&it| it != NONE))
    }

    pub(super) fn claim(&mut self, world: u32, stance: u32, node: NodeId) {
        if self.world == Some(world) {
            self.owners[stance as usize] = node;
        }
    }

    fn span(&self, place: u32, list: usize) -> std::ops::Range<usize> {
        let start = place.checked_sub(1).map_or(0, |before| self.found[before as usize].ends[list]);
        start as usize..self.found[place as usize].ends[list] as usize
    }
}

impl Graph<'_> {
    /// Returns the node of `first`, which has none yet. If the budget runs out, no node is added.
    pub(super) fn flood_from(&mut self, world: u32, first: u32, depth: u32) -> Budgeted<NodeId> {
        let mut flood = std::mem::take(&mut self.flood);
        self.show(&mut flood, world)?;
        self.spread(&mut flood, world, first)?;
        self.add_nodes(&mut flood, world, depth)?;
        self.flood = flood;
        Ok(self.flood.owners[first as usize])
    }

    /// Makes the owners those of `world`.
    fn show(&self, flood: &mut Flood, world: u32) -> Budgeted<()> {
        let before = flood.world.replace(world);
        if before == Some(world) {
            return Ok(());
        }
        let hidden =
            before.into_iter().flat_map(|world| self.nodes_in(world)).map(|node| (node, NONE));
        for (node, owner) in hidden.chain(self.nodes_in(world).map(|node| (node, node))) {
            self.budget.work(self.region(node).len())?;
            for run in self.region(node) {
                flood.owners[run.start as usize..run.end as usize].fill(owner);
            }
        }
        Ok(())
    }

    fn spread(&mut self, flood: &mut Flood, world: u32, first: u32) -> Budgeted<()> {
        let Self { game, budget, stances, .. } = *self;
        let Flood { owners, found, moves, exits, turn, tries, .. } = flood;
        turn.world.clear();
        turn.world.extend_from_slice(self.worlds.get(world));
        found.clear();
        moves.clear();
        exits.clear();
        budget.push(found, Found { stance: first, ..Found::default() })?;
        owners[first as usize] = FLOODED;
        for place in 0.. {
            let Some(from) = found.get(place).map(|it| stances.stance(it.stance)) else { break };
            tries.clear();
            game.moves(&turn.world, from, |step| tries.push(step));
            for &step in &*tries {
                let to = game.make(turn, from, step);
                budget.work(1 + turn.events.len())?;
                found[place].lacks_only_treasures |= turn.lacks_only_treasures;
                let is_changed = turn.is_eventful() && turn.world != self.worlds.get(world);
                if let Some(stance) = to.map(|to| stances.index(to)) {
                    turn.steps().flatten().for_each(|cell| self.is_entered[cell as usize] = true);
                    let is_pickup = is_changed && is_pickup(game, turn);
                    let mut exit = |to| budget.push(exits, Edge { to, is_pickup });
                    match owners[stance as usize] {
                        _ if turn.has_won => exit(Target::Node(WON))?,
                        _ if is_changed => {
                            exit(Target::Pending { world: self.intern(&turn.world)?, stance })?
                        }
                        NONE => {
                            owners[stance as usize] = FLOODED | found.len() as u32;
                            budget.push(moves, found.len() as u32)?;
                            budget.push(found, Found { stance, ..Found::default() })?;
                        }
                        node @ ..FLOODED => exit(Target::Node(node))?,
                        flooded => budget.push(moves, flooded - FLOODED)?,
                    }
                }
                if is_changed {
                    turn.world.copy_from_slice(self.worlds.get(world));
                }
            }
            found[place].ends = [moves.len() as u32, exits.len() as u32];
        }
        Ok(())
    }

    /// One for each strongly connected component.
    fn add_nodes(&mut self, flood: &mut Flood, world: u32, depth: u32) -> Budgeted<()> {
        let (budget, count, first) = (self.budget, flood.found.len(), self.nodes.len() as NodeId);
        budget.hold(count.saturating_sub(flood.greatest) * Components::BYTES)?;
        flood.greatest = flood.greatest.max(count);
        let mut components = std::mem::take(&mut flood.components);
        components
            .find(count, |place, nth| flood.moves[flood.span(place, 0)].get(nth as usize).copied());
        flood.members.fill(components.count, components.of.iter().copied().zip(0..));
        let most_edges = flood.moves.len() + flood.exits.len();
        if (self.runs.len() + count).max(self.edges.len() + most_edges) >= FLOODED as usize {
            return Err(Cutoff::OutOf(Resource::Memory));
        }
        // So that a graph which has filled the memory can still be searched for a trap.
        budget.set_aside(
            Components::BYTES * components.count + size_of::<NodeId>() * flood.exits.len(),
        )?;
        budget.reserve(&mut self.nodes, components.count)?;
        budget.reserve(&mut self.runs, count)?;
        budget.reserve(&mut self.edges, most_edges)?;

        let (mut region, mut edges) =
            (std::mem::take(&mut flood.region), std::mem::take(&mut flood.edges));
        for (component, id) in (0..components.count).zip(first..) {
            let mut lacks_only_treasures = false;
            for &place in flood.members.get(component) {
                let found = flood.found[place as usize];
                region.push(found.stance);
                flood.owners[found.stance as usize] = id;
                lacks_only_treasures |= found.lacks_only_treasures;
                let others = flood.moves[flood.span(place, 0)]
                    .iter()
                    .map(|&to| first + components.of[to as usize]);
                edges.extend(
                    others
                        .filter(|&to| to != id)
                        .map(|to| Edge { to: Target::Node(to), is_pickup: false }),
                );
                edges.extend(&flood.exits[flood.span(place, 1)]);
            }
            region.sort_unstable();
            edges.sort_unstable();
            edges.dedup_by_key(|edge| edge.to);
            self.has_win |= edges.first().is_some_and(|edge| edge.node() == Some(WON));
            let words = self.worlds.get(world);
            let mut stances = region.iter().map(|&it| self.stances.stance(it));
            let rest = stances.find(|&it| self.game.is_at_rest(words, it));
            if rest.is_some_and(|it| (self.oracle)(words, it) == Some(Fate::Lost)) {
                self.is_pruned = true;
                edges.clear();
            }
            let before = [self.runs.len(), self.edges.len()];
            let runs = region.chunk_by(|a, b| a + 1 == *b);
            self.runs.extend(runs.map(|run| run[0]..run[0] + run.len() as u32));
            self.edges.append(&mut edges);
            region.clear();
            self.nodes.push(Node {
                world,
                sibling: std::mem::replace(&mut self.latest[world as usize], id),
                runs: before[0] as u32..self.runs.len() as u32,
                edges: before[1] as u32..self.edges.len() as u32,
                depth,
                has_rest: rest.is_some(),
                lacks_only_treasures,
            });
        }
        (flood.components, flood.region, flood.edges) = (components, region, edges);
        Ok(())
    }
}

/// Whether the move did nothing but step onto something harmless.
fn is_pickup(game: &Game<'_>, turn: &Turn) -> bool {
    let is_removal = |item: &Item| matches!(item, Item::Removal(_));
    turn.events[1..].iter().all(|event| match *event {
        Event::Takes(cell) => !game.level.tile(cell).items.iter().any(is_removal),
        Event::Unlocks(door) => !game.spends_keys(door),
        Event::Opens { .. } => true,
        _ => false,
    })
}
