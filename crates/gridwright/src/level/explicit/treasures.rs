//! What can be told of a level's treasures from the same level without them.
//!
//! Each treasure doubles the states. But where they only open the exit, they change no move, so the
//! graph without them shows which can still be reached, and which can always be collected at the end.

use std::cell::RefCell;
use std::ops::Range;

use super::graph::{Fate, Graph};
use crate::level::budget::{Budget, Budgeted};
use crate::level::components::Groups;
use crate::level::condition::Condition;
use crate::level::game::{Game, World};
use crate::level::gravity::Stance;
use crate::level::layout::{Cell, Ground};
use crate::level::mechanics::Name;
use crate::level::{Goal, Report};

/// A bit for each cell that holds treasures.
type Set = Vec<u64>;

/// Of a strongly connected component. It is *final* if with every treasure the player wins from it.
#[derive(Clone, Default)]
struct Prospect {
    own: Set,
    /// In it and beyond, on some way to a final component.
    reachable: Set,
    /// The final component with the most treasures that it leads to, if any.
    last: Option<usize>,
    /// Those in the last component of every state at rest that may follow, if each has one.
    assured: Option<Set>,
}

/// Stances of one world, numbered in a row, that all lie in one component.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    world: u32,
    start: u32,
    end: u32,
    component: u32,
}

pub(super) struct Prospects<'a> {
    game: &'a Game<'a>,
    /// Of the game without treasures. It is complete.
    pub(super) graph: Graph<'a>,
    cells: Vec<Cell>,
    /// In order. A side view has too many nodes in one world to look through them all.
    runs: Vec<Run>,
    prospects: Vec<Prospect>,
    world: RefCell<Vec<u32>>,
}

impl<'a> Prospects<'a> {
    /// Whether the goal needs every treasure, nothing else heeds them, and each is a place to stop.
    pub(super) fn suit(game: &Game<'_>, report: &Report) -> bool {
        let (level, has_all) = (game.level, Condition::AtLeast(Name::AllTreasures, 1));
        let is_of_treasures = |it: &Condition<Name>| {
            it.comparisons().iter().any(|it| matches!(it.0, Name::Treasures | Name::AllTreasures))
        };
        let heeds_only_all = |cell: Cell| {
            let clauses = level.condition_at(cell).map_or(Vec::new(), |it| it.condition.clauses());
            match level.ground(cell) {
                Ground::Exit => {
                    (game.terms.goal == Goal::TreasuresThenExit || clauses.contains(&&has_all))
                        && clauses.iter().all(|&it| *it == has_all || !is_of_treasures(it))
                }
                _ => !clauses.into_iter().any(is_of_treasures),
            }
        };
        let (start, _) = game.start();
        matches!(game.terms.goal, Goal::Exit | Goal::TreasuresThenExit | Goal::Treasures)
            && !game.treasures.is_empty()
            && game.blocks(&start.world).is_empty()
            && level.special_cells().all(heeds_only_all)
            && game.treasures.iter().all(|&cell| level.ground(cell) != Ground::Ice)
            // One-way floor could keep a player out of the exit that has opened underfoot.
            && !(level.mechanics.gravity.is_some() && report.outline.has_one_way)
    }

    /// `bare` is `game` without its treasures.
    pub(super) fn new(
        game: &'a Game<'a>,
        bare: &'a Game<'a>,
        budget: &'a Budget,
    ) -> Budgeted<Self> {
        let mut graph = Graph::new(bare, &bare.start(), &|_, _| None, budget)?;
        graph.extend(0, usize::MAX)?;
        let mut cells = game.treasures.clone();
        cells.dedup();
        let (components, mut members) = (graph.components(), Groups::default());
        members.fill(components.count, components.of.iter().copied().zip(0..));
        let (none, mut prospects) = (vec![0; cells.len().div_ceil(64)], Vec::<Prospect>::new());
        budget.reserve(&mut prospects, components.count)?;
        for component in 0..components.count {
            // With what an allocator adds to each set.
            budget.set_aside(3 * (size_of_val(&none[..]) + 16).max(32))?;
            let nodes = || members.get(component).iter().copied();
            let mut own = none.clone();
            for index in nodes().flat_map(|node| graph.region(node).iter().cloned().flatten()) {
                budget.work(1)?;
                if let Ok(index) = cells.binary_search(&graph.stances.stance(index).place) {
                    own[index / 64] |= 1 << (index % 64);
                }
            }
            let is_final = game.terms.goal == Goal::Treasures
                || nodes().any(|node| graph.nodes[node as usize].lacks_only_treasures);
            let assured = Some(vec![u64::MAX; none.len()]);
            prospects.push(Prospect {
                reachable: own.clone(),
                own,
                last: is_final.then_some(component),
                assured,
            });
            let edges =
                nodes().flat_map(|node| graph.edges_of(node)).filter_map(|edge| edge.node());
            for next in
                edges.map(|to| components.of[to as usize] as usize).filter(|&it| it != component)
            {
                budget.work(none.len())?;
                join(&mut prospects, next);
            }
            if prospects[component].last.is_none() {
                prospects[component].reachable.fill(0);
            }
            if nodes().any(|node| graph.nodes[node as usize].has_rest) {
                let in_last = prospects[component].last.map(|last| prospects[last].own.clone());
                intersect(&mut prospects[component].assured, in_last.as_ref());
            }
        }
        let mut runs = Vec::new();
        budget.reserve(&mut runs, graph.runs.len())?;
        for ((id, node), &component) in (0..).zip(&graph.nodes).zip(&components.of) {
            let run = |&Range { start, end }| Run { world: node.world, start, end, component };
            runs.extend(graph.region(id).iter().map(run));
        }
        runs.sort_unstable();
        Ok(Self { game, graph, cells, runs, prospects, world: RefCell::default() })
    }

    pub(super) fn fate(&self, world: &World, stance: Stance) -> Option<Fate> {
        let is_missing = |&(_, &cell): &(usize, &Cell)| !self.game.is_taken(world, cell);
        let mut missing =
            self.cells.iter().enumerate().filter(is_missing).map(|it| it.0).peekable();
        // The exits are then open, so the two games differ.
        missing.peek()?;
        let bare = &mut *self.world.borrow_mut();
        self.game.without_treasures(world, self.graph.game, bare);
        let state = (self.graph.worlds.find(bare)?, self.graph.stances.index(stance));
        let run = self.runs.get(self.runs.partition_point(|run| (run.world, run.end) <= state));
        let component = run.filter(|run| (run.world, run.start) <= state)?.component;
        let Prospect { reachable, last, assured, .. } = &self.prospects[component as usize];
        let covers =
            |set: &Set| missing.clone().all(|index| set[index / 64] >> (index % 64) & 1 == 1);
        let Some(last) = last.filter(|_| covers(reachable)) else { return Some(Fate::Lost) };
        // A fall may come to no rest at all, so what is assured does not show that it can win.
        (assured.as_ref().is_some_and(covers) && covers(&self.prospects[last].own))
            .then_some(Fate::Safe)
    }
}

/// Tells the latest prospect that it leads to an earlier one.
fn join(prospects: &mut [Prospect], next: usize) {
    let size =
        |last: &usize| prospects[*last].own.iter().map(|word| word.count_ones()).sum::<u32>();
    let last = prospects[next]
        .last
        .into_iter()
        .chain(prospects[prospects.len() - 1].last)
        .max_by_key(size);
    let (latest, earlier) = prospects.split_last_mut().expect("it has been added");
    latest.last = last;
    latest.reachable.iter_mut().zip(&earlier[next].reachable).for_each(|(own, more)| *own |= more);
    intersect(&mut latest.assured, earlier[next].assured.as_ref());
}

fn intersect(set: &mut Option<Set>, other: Option<&Set>) {
    match (set.as_mut(), other) {
        (Some(set), Some(other)) => {
            set.iter_mut().zip(other).for_each(|(own, other)| *own &= other)
        }
        _ => *set = None,
    }
}
