//! The search for a soft lock: a player who makes every mistake that there is to make.
//!
//! This player may walk past a key and then drop down a ledge, so while such a drop lies ahead the
//! search moves a node at a time. Once none does, it moves between settled states. The shortest trap
//! is found by A* over the number of choices.
//!
//! A state is left alone if no choice ahead can hurt, or by dominance pruning: the same state has been
//! seen with fewer treasures, from which the same mistakes are open and the goal is no nearer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{States, is_subset};
use super::graph::NodeId;
use super::graph::Way::{Backward, Forward};
use super::marks::Marks;
use super::scout::Scout;
use super::solver::Solver;
use super::{Plays, State};
use crate::level::budget::Budgeted;

/// One move of a losing play.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) to: NodeId,
    pub(super) is_choice: bool,
    /// Whether `to` is a door for which the player may first have to fetch things.
    pub(super) may_fetch: bool,
}

pub(super) struct Trap {
    pub(super) moves: Vec<Move>,
    pub(super) choices: u32,
    pub(super) end: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Any trap. Doors whose keys cannot run short are opened at once, and depth comes first.
    Any,
    /// The shortest trap with fewer choices than this.
    FewerThan(u32),
}

struct Visit {
    /// Its component and its lock words.
    state: u32,
    /// The visit to the same state before it.
    earlier: Option<u32>,
    from: Option<(u32, Move)>,
    choices: u32,
}

/// The visits of one search.
struct Visits {
    aim: Aim,
    states: States,
    /// By state.
    latest: Vec<u32>,
    visits: Vec<Visit>,
    /// The words of the goal's bits, visit by visit.
    collected: Vec<u64>,
    /// A bound on the choices of a trap, then the most choices made, then the oldest visit.
    queue: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
}

pub(super) struct Traps<'a> {
    scout: Scout<'a>,
    solver: Solver<'a>,
    marks: Marks,
    /// By door: whether spending a key on it might lose the goal.
    may_hurt: Vec<bool>,
    /// The nodes from which such a door, or a drop that might lose the goal, lies ahead.
    risky: Marks,
}

impl<'a> Traps<'a> {
    /// The level must be finishable.
    pub(super) fn new(scout: Scout<'a>, mut solver: Solver<'a>) -> Budgeted<Self> {
        let (Plays { graph, inventory, .. }, facts) = (scout.plays, scout.facts);
        let at_start = inventory.at_start();
        let exits = graph.exits().filter(|_| inventory.wanted.is_empty());
        let wins_at_once = graph.reachable(exits, Backward, |id| graph[id].door.is_none());
        let mut may_hurt = vec![false; inventory.doors.len()];
        let mut hazards = Vec::new();
        for (id, door) in graph.doors() {
            may_hurt[door] = inventory.is_contested(door, &at_start)
                && !facts.returns_key[door]
                && !graph[id].out.iter().any(|&next| wins_at_once.has(next));
            hazards.extend(may_hurt[door].then_some(id));
        }
        // If no key can be wasted, a drop is safe for all when it is safe for the poorest player.
        let can_waste = graph.doors().any(|(_, door)| inventory.is_contested(door, &at_start));
        for &(from, to) in &facts.drops {
            let poorest = facts.prerequisites.as_ref().and_then(|all| all.of_all([from, to]));
            match poorest {
                Some(bits) if !can_waste && solver.can_win(to, &bits)? => {}
                _ => hazards.push(from),
            }
        }
        let (marks, risky) = (Marks::new(graph), graph.reachable(hazards, Backward, |_| true));
        Ok(Self { scout, solver, marks, may_hurt, risky })
    }

    pub(super) fn find(&mut self, aim: Aim) -> Budgeted<Option<Trap>> {
        let plays @ Plays { inventory, .. } = self.scout.plays;
        let mut all = Visits {
            aim,
            states: States::new(inventory.lock_words),
            latest: Vec::new(),
            visits: Vec::new(),
            collected: Vec::new(),
            queue: BinaryHeap::new(),
        };
        self.visit(&mut all, plays.start(), None, 0)?;
        let wanted_words = inventory.words - inventory.lock_words;
        while let Some((_, choices, Reverse(id))) = all.queue.pop() {
            let (node, locks) = all.states.get(all.visits[id as usize].state as usize);
            let mut bits =
                [locks, &all.collected[id as usize * wanted_words..][..wanted_words]].concat();
            let may_fetch = self.scout.facts.is_order_free[node as usize];
            let moves = match may_fetch {
                true => self.doors_to_try(aim, node, &mut bits)?,
                false => self.scout.single_steps(node, &bits)?,
            };
            for to in moves {
                let mut after = bits.clone();
                let is_choice = plays.enter(to, &mut after) || self.is_drop(node, to, &after)?;
                let is_safe = !is_choice || may_fetch && !self.can_hurt(to, &bits);
                let step = Move { to, is_choice, may_fetch };
                let choices = choices + u32::from(is_choice);
                // Only one choice was left to the bound of this visit, so no trap is shorter.
                if !is_safe && !self.solver.can_win(to, &after)? {
                    let trail = std::iter::successors(Some((id, step)), |&(id, _)| {
                        all.visits[id as usize].from
                    });
                    let mut moves: Vec<Move> = trail.map(|(_, step)| step).collect();
                    moves.reverse();
                    return Ok(Some(Trap { moves, choices, end: (to, after) }));
                }
                self.visit(&mut all, (to, after), Some((id, step)), choices)?;
            }
        }
        Ok(None)
    }

    fn doors_to_try(&mut self, aim: Aim, node: NodeId, bits: &mut [u64]) -> Budgeted<Vec<NodeId>> {
        let Plays { graph, inventory, .. } = self.scout.plays;
        self.scout.settle(node, bits)?;
        let is_free =
            |&&id: &&NodeId| graph[id].door.is_some_and(|door| !inventory.is_contested(door, bits));
        if let Some(&door) = self.scout.choices.iter().find(is_free).filter(|_| aim == Aim::Any) {
            return Ok(vec![door]);
        }
        self.scout.merge_alike_choices(true);
        Ok(self.scout.choices.clone())
    }

    fn is_drop(&mut self, from: NodeId, to: NodeId, bits: &[u64]) -> Budgeted<bool> {
        Ok(self.scout.facts.drops.binary_search(&(from, to)).is_ok()
            && !self.marks.can_walk(self.scout.plays, (to, from), bits, self.scout.budget)?)
    }

    fn can_hurt(&self, node: NodeId, bits: &[u64]) -> bool {
        let Plays { graph, inventory, .. } = self.scout.plays;
        let hurts = |door: usize| self.may_hurt[door] && inventory.is_contested(door, bits);
        graph[node].door.is_some_and(hurts)
    }

    /// Queues a state, unless no trap that is wanted can come of it.
    fn visit(
        &mut self,
        all: &mut Visits,
        (mut node, mut bits): State,
        from: Option<(u32, Move)>,
        choices: u32,
    ) -> Budgeted<()> {
        let (inventory, budget) = (&self.scout.plays.inventory, self.scout.budget);
        if !self.risky.has(node) || inventory.meets_goal(&bits, false) {
            return Ok(());
        }
        let is_order_free = self.scout.facts.is_order_free[node as usize];
        if is_order_free {
            node = self.scout.settle(node, &mut bits)?;
            if self.scout.meets_goal(&bits) {
                return Ok(());
            }
        }
        let (locks, collected) = bits.split_at(inventory.lock_words);
        let (state, is_new) = all.states.add(node, locks, budget)?;
        let earlier = (!is_new).then(|| all.latest[state]);
        for id in std::iter::successors(earlier, |&id| all.visits[id as usize].earlier) {
            budget.work(1 + collected.len())?;
            let theirs = &all.collected[id as usize * collected.len()..][..collected.len()];
            let is_no_longer = all.aim == Aim::Any || all.visits[id as usize].choices <= choices;
            if is_no_longer && is_subset(theirs, collected) {
                return Ok(());
            }
        }
        budget.hold(size_of::<Visit>() + 16 + 8 * collected.len())?;
        let id = all.visits.len() as u32;
        all.visits.push(Visit { state: state as u32, earlier, from, choices });
        all.collected.extend_from_slice(collected);
        all.latest.resize(all.latest.len().max(state + 1), id);
        all.latest[state] = id;
        match (all.aim, if is_order_free { self.choices_to_harm(node, &bits)? } else { Some(1) }) {
            (Aim::Any, Some(_)) => all.queue.push((Reverse(0), choices, Reverse(id))),
            (Aim::FewerThan(most), Some(more)) if choices + more < most => {
                all.queue.push((Reverse(choices + more), choices, Reverse(id)));
            }
            _ => {}
        }
        Ok(())
    }

    /// The fewest keys that must be spent to go through a door that can hurt, if one is ahead.
    fn choices_to_harm(&mut self, node: NodeId, bits: &[u64]) -> Budgeted<Option<u32>> {
        let Plays { graph, inventory, .. } = self.scout.plays;
        let spends_key =
            |door: usize| inventory.doors[door].spent.is_some() && !inventory.is_open(door, bits);
        self.marks.restart(node);
        let mut found = None;
        for choices in 1.. {
            let mut doors = Vec::new();
            self.marks.spread(graph, Forward, |_, to| {
                let spends = graph[to].door.is_some_and(spends_key);
                doors.extend(spends.then_some(to));
                !spends
            });
            found = doors.iter().any(|&id| self.can_hurt(id, bits)).then_some(choices);
            if found.is_some() || doors.is_empty() {
                break;
            }
            self.marks.extend(doors);
        }
        self.scout.budget.work(self.marks.nodes().len())?;
        Ok(found)
    }
}
