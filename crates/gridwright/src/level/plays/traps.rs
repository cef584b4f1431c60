//! The search for a soft lock: a player who makes every mistake that there is to make.
//!
//! This player may walk past a key and then drop down a ledge, so while such a drop lies ahead the
//! search moves from [zone](super::zone) to zone. Once none does, it moves between settled states.
//! A state is left alone if no risk lies ahead, or if it is [proved safe](super::safety).
//!
//! A depth-first search finds a long trap soon, and has the fewest states to try if there is none. A*
//! over the number of choices finds a short one soon, and proves it shortest. So they take turns.

use super::bits::{clear, has};
use super::facts::OptionalKey;
use super::graph::NodeId;
use super::marks::Marks;
use super::risks::Risks;
use super::safety::Safety;
use super::scout::Scout;
use super::solver::Solver;
use super::visits::{Aim, Move, Position, Visits};
use super::zone::Zone;
use super::{Plays, State};
use crate::level::budget::Budgeted;

/// How many turns the depth-first search has for each of A*'s.
const TURNS: usize = 3;
/// How many times the work of the search may go into proofs of safety.
const PROOF_SHARE: u64 = 3;
/// The work that they may take before the search has done any.
const PROOF_CREDIT: u64 = 1 << 10;

pub(super) struct Trap {
    pub(super) moves: Vec<Move>,
    pub(super) choices: u32,
    pub(super) end: State,
    pub(super) is_shortest: bool,
}

/// What comes of one turn of a search.
enum Turn {
    Found(Trap),
    Exhausted,
    Open,
}

pub(super) struct Traps<'a> {
    scout: Scout<'a>,
    solver: Solver<'a>,
    zone: Zone<'a>,
    risks: Risks<'a>,
    marks: Marks,
    /// Made once the search has done as much work as that takes.
    safety: Option<Safety<'a>>,
    proof_work: u64,
    /// A*, once it has begun.
    shortest: Option<Visits<'a>>,
}

impl<'a> Traps<'a> {
    /// The level must be finishable.
    pub(super) fn new(scout: Scout<'a>, mut solver: Solver<'a>) -> Budgeted<Self> {
        let Scout { plays, facts, budget, .. } = scout;
        Ok(Self {
            risks: Risks::new(plays, facts, &mut solver)?,
            zone: Zone::new(plays, facts, budget),
            marks: Marks::new(&plays.graph),
            scout,
            solver,
            safety: None,
            proof_work: 0,
            shortest: None,
        })
    }

    /// Some trap, if there is one.
    pub(super) fn find(&mut self) -> Budgeted<Option<Trap>> {
        let (mut deepest, mut turns) = (self.begin(Aim::Any)?, 0..);
        let trap = loop {
            let is_long = deepest.len() > self.scout.plays.graph.len();
            let turn = match is_long && turns.next().is_some_and(|turn| turn % (TURNS + 1) == 0) {
                true => self.turn_of_shortest(u32::MAX)?,
                false => self.turn(&mut deepest)?,
            };
            match turn {
                Turn::Found(trap) => break Some(trap),
                Turn::Exhausted => break None,
                Turn::Open => {}
            }
        };
        deepest.release();
        Ok(trap)
    }

    /// Makes `trap` one with the fewest choices.
    pub(super) fn shorten(&mut self, trap: &mut Trap) -> Budgeted<()> {
        while !trap.is_shortest {
            match self.turn_of_shortest(trap.choices)? {
                Turn::Found(shorter) => *trap = shorter,
                Turn::Exhausted => trap.is_shortest = true,
                Turn::Open => {}
            }
        }
        Ok(())
    }

    fn start(&self) -> Position {
        let (plays, (node, bits)) = (self.scout.plays, self.scout.plays.start());
        let can_pass = !self.scout.facts.optional_keys.is_empty();
        Position { node, bits, passed: vec![0; usize::from(can_pass) * plays.inventory.lock_words] }
    }

    fn begin(&mut self, aim: Aim) -> Budgeted<Visits<'a>> {
        let (start, lock_words) = (self.start(), self.scout.plays.inventory.lock_words);
        let mut all = Visits::new(aim, &start, lock_words, self.scout.budget);
        self.visit(&mut all, start, None, 0, true)?;
        Ok(all)
    }

    fn turn_of_shortest(&mut self, most: u32) -> Budgeted<Turn> {
        let aim = Aim::FewerThan(most);
        let mut all = self.shortest.take().map_or_else(|| self.begin(aim), Ok)?;
        all.aim = aim;
        let turn = self.turn(&mut all)?;
        self.shortest = Some(all);
        Ok(turn)
    }

    /// Tries every move from the next position in the queue.
    fn turn(&mut self, all: &mut Visits<'_>) -> Budgeted<Turn> {
        let Some((id, mut here, choices)) = all.pop() else { return Ok(Turn::Exhausted) };
        if self.is_proved_safe(&here)? {
            return Ok(Turn::Open);
        }
        let may_fetch = self.scout.facts.is_order_free[here.node as usize];
        for (from, to, key) in self.steps(all.aim, &mut here)? {
            self.scout.budget.work(8 + here.bits.len())?;
            let mut next = here.clone();
            let is_choice = self.step(&mut next, to, key) || self.is_drop(from, to, &next.bits)?;
            let step = Move { to, key: key.map(|key| key.node), is_choice, may_fetch };
            let choices = choices + u32::from(is_choice);
            let is_risk = is_choice && self.risks.has(from, to, &here.bits);
            if is_risk && !self.solver.can_win(to, &next.bits)? {
                // Under A*, only one choice was left to the bound of this visit, so no trap is shorter.
                let (moves, end) = self.replay(all.moves(id, step))?;
                let is_shortest = all.aim != Aim::Any;
                return Ok(Turn::Found(Trap { moves, choices, end, is_shortest }));
            }
            let locks = ..self.scout.plays.inventory.lock_words;
            let has_new_lock = next.bits[locks] != here.bits[locks];
            self.visit(all, next, Some((id, step)), choices, has_new_lock)?;
        }
        Ok(Turn::Open)
    }

    fn is_proved_safe(&mut self, here: &Position) -> Budgeted<bool> {
        let Scout { plays, facts, budget, .. } = self.scout;
        let before = budget.work_done();
        let is_due = match self.safety {
            Some(_) => self.proof_work / PROOF_SHARE <= PROOF_CREDIT + before - self.proof_work,
            None => Safety::cost(plays, facts).is_some_and(|cost| cost <= PROOF_CREDIT + before),
        };
        if !is_due {
            return Ok(false);
        }
        let safety = match &mut self.safety {
            Some(safety) => safety,
            none => none.insert(Safety::new(plays, facts, budget)?),
        };
        let is_safe = safety.holds(here.node, &here.bits)?;
        self.proof_work += budget.work_done() - before;
        Ok(is_safe)
    }

    /// The steps that are worth trying, each with the key passed earlier that it needs.
    fn steps(
        &mut self,
        aim: Aim,
        Position { node, bits, passed }: &mut Position,
    ) -> Budgeted<Vec<(NodeId, NodeId, Option<OptionalKey>)>> {
        let Plays { graph, inventory, .. } = self.scout.plays;
        let mut steps = Vec::new();
        if self.scout.facts.is_order_free[*node as usize] {
            self.scout.settle(*node, bits)?;
            let is_free = |door| !inventory.is_contested(door, bits);
            let free = self.scout.choices.iter().find(|&&id| graph[id].door.is_some_and(is_free));
            if let Some(&door) = free.filter(|_| aim == Aim::Any) {
                return Ok(vec![(*node, door, None)]);
            }
            self.scout.merge_alike_choices(true);
            let shut =
                self.scout.frontier.nodes().iter().filter(|&&id| {
                    graph[id].door.is_some_and(|door| !inventory.admits(door, bits))
                });
            steps.extend(self.scout.choices.iter().chain(shut).map(|&to| (*node, to)));
        } else {
            self.zone.find(*node, bits)?;
            steps = self.zone.steps_out()?;
        }
        let keys = self.zone.passed_keys(bits, passed)?;
        let mut paid = Vec::new();
        for (from, to) in steps {
            match graph[to].door.filter(|&door| !inventory.admits(door, bits)) {
                None => paid.push((from, to, None)),
                Some(door) => {
                    let fitting =
                        keys.iter().filter(|it| inventory.doors[door].key == Some(it.key));
                    paid.extend(fitting.map(|&key| (from, to, Some(key))));
                }
            }
        }
        Ok(paid)
    }

    /// Returns whether the step spends a key.
    fn step(&self, position: &mut Position, to: NodeId, key: Option<OptionalKey>) -> bool {
        if let Some(key) = key {
            self.scout.plays.enter(key.node, &mut position.bits);
            clear(&mut position.passed, key.bit);
        }
        position.node = to;
        self.scout.plays.enter(to, &mut position.bits)
    }

    fn is_drop(&mut self, from: NodeId, to: NodeId, bits: &[u64]) -> Budgeted<bool> {
        Ok(self.scout.facts.drops.binary_search(&(from, to)).is_ok()
            && !self.marks.can_walk(self.scout.plays, (to, from), bits, self.scout.budget)?)
    }

    /// Settles the position, or else passes the keys of its zone. Returns whether the play is over.
    fn arrive(&mut self, position: &mut Position, sorts_keys: bool) -> Budgeted<bool> {
        let Position { node, bits, passed } = position;
        let is_order_free = self.scout.facts.is_order_free[*node as usize];
        if is_order_free {
            *node = self.scout.settle(*node, bits)?;
        } else {
            self.zone.find(*node, bits)?;
            if sorts_keys {
                self.zone.sort_keys(bits);
            }
            self.zone.pass_keys(bits, passed);
        }
        passed.iter_mut().zip(&*bits).for_each(|(passed, taken)| *passed &= !taken);
        let is_at_exit = is_order_free && self.scout.meets_goal(bits);
        Ok(self.scout.plays.inventory.meets_goal(bits, is_at_exit))
    }

    /// Queues a position, unless no trap that is wanted can come of it.
    fn visit(
        &mut self,
        all: &mut Visits<'_>,
        mut position: Position,
        from: Option<(u32, Move)>,
        choices: u32,
        has_new_lock: bool,
    ) -> Budgeted<()> {
        if !self.risks.before.has(position.node) || self.arrive(&mut position, true)? {
            return Ok(());
        }
        // One node may stand for the zone only after a key, door or button. Otherwise a step across
        // a treasure would be dominated by the position that it was taken from.
        let Scout { plays, facts, budget, .. } = self.scout;
        if has_new_lock && !facts.is_order_free[position.node as usize] {
            let node = plays.graph.representative(self.zone.nodes.nodes());
            position.node = if facts.is_order_free[node as usize] { position.node } else { node };
        }
        if let Some(id) = all.add(&position, from, choices)?
            && let Some(more) = self.risks.distance(position.node, &position.bits, budget)?
        {
            all.queue(id, more)?;
        }
        Ok(())
    }

    /// The search swaps alike keys as it goes. This makes the same moves with keys that stay put.
    fn replay(&mut self, mut moves: Vec<Move>) -> Budgeted<(Vec<Move>, State)> {
        let (keys, mut position) = (&self.scout.facts.optional_keys, self.start());
        for step in &mut moves {
            self.arrive(&mut position, false)?;
            let mut key = keys.iter().find(|key| Some(key.node) == step.key).copied();
            if let Some(like) = key {
                self.zone.find(like.beside, &position.bits)?;
                let is_left =
                    |it: &&OptionalKey| it.is_like(&like) && has(&position.passed, it.bit);
                key = self.zone.keys(keys).find(is_left).copied();
            }
            step.key = key.map(|key| key.node);
            self.step(&mut position, step.to, key);
        }
        Ok((moves, (position.node, position.bits)))
    }
}
