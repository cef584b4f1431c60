//! Every push from the states near the start, and what that proves of them.
//!
//! States come in the order of how many blocks are out of their first places. So all that can be done
//! with one block is known early, and with it most ways to lose and most ways to undo a push.

use std::collections::VecDeque;
use std::ops::Range;

use super::board::{Board, Motion, Shove, State};
use super::cells::Cells;
use super::deadlocks::Deadlocks;
use super::queue::Queue;
use super::search::WORK_PER_WORD;
use super::states::{StateId, States};
use crate::level::budget::{Budget, Budgeted};
use crate::level::components::{Components, Groups};

const START: StateId = 0;
/// The most that [`Graph::best_trap`] takes for a state.
const BYTES_TO_JUDGE: usize = Components::BYTES + 40;

/// Whether a state can win. It is the best among those of the states that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    Lost,
    Unknown,
    Wins,
}

#[derive(Clone, Default)]
struct Node {
    /// None until it is expanded. A push that wins or makes a deadlock has no edge.
    edges: Option<Range<u32>>,
    is_known_to_win: bool,
    can_deadlock: bool,
}

/// A play that ends in a state that cannot win.
pub(super) struct Trap<const N: usize> {
    /// From the start, up to the last push.
    pub(super) states: Vec<State<N>>,
    /// The blocks after that push.
    pub(super) lost: Cells<N>,
    /// The places in `states` of those from which an earlier push is not known to be undone.
    pub(super) choices: Vec<usize>,
    /// Whether the last of `states` is known to win.
    pub(super) is_sure: bool,
}

pub(super) struct Graph<'a, const N: usize> {
    board: &'a Board<N>,
    budget: &'a Budget,
    deadlocks: Deadlocks<'a, N>,
    states: States<N>,
    nodes: Vec<Node>,
    edges: Vec<StateId>,
    queue: Queue,
}

impl<'a, const N: usize> Graph<'a, N> {
    /// It begins with the states of a `solution`, which are known to win.
    pub(super) fn new(
        board: &'a Board<N>,
        solution: &[Cells<N>],
        budget: &'a Budget,
    ) -> Budgeted<Self> {
        let (deadlocks, states, queue) = (Deadlocks::new(board), States::new(), Queue::default());
        let mut graph =
            Self { board, budget, deadlocks, states, nodes: Vec::new(), edges: Vec::new(), queue };
        let mut next = Some(graph.add(board.start)?);
        for &stage in &solution[1..] {
            let Some(id) = next else { break };
            graph.expand(id)?;
            graph.nodes[id as usize].is_known_to_win = true;
            next =
                graph.edges_of(id).iter().copied().find(|&to| graph.states.get(to).blocks == stage);
        }
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Grows to so many states, and tells whether it has become complete before that.
    pub(super) fn grow_to(&mut self, len: usize) -> Budgeted<bool> {
        while self.len() < len {
            let Some(id) = self.queue.pop() else { return Ok(true) };
            self.expand(id)?;
        }
        Ok(false)
    }

    fn add(&mut self, state: State<N>) -> Budgeted<StateId> {
        self.budget.set_aside(BYTES_TO_JUDGE)?;
        self.budget.push(&mut self.nodes, Node::default())?;
        let id = self.states.add(state, self.budget)?;
        self.queue.push((state.blocks - self.board.start.blocks).len(), id, self.budget)?;
        Ok(id)
    }

    fn pushes(&self, state: State<N>) -> impl Iterator<Item = Shove<N>> + use<'a, N> {
        let movable = self.board.movable(state, Motion::Push, self.board.floor);
        self.board.shoves(state.blocks, Motion::Push, movable)
    }

    fn expand(&mut self, id: StateId) -> Budgeted<()> {
        if self.nodes[id as usize].edges.is_some() {
            return Ok(());
        }
        let (state, first) = (self.states.get(id), self.edges.len() as u32);
        for push in self.pushes(state) {
            self.budget.work(WORK_PER_WORD * N)?;
            if self.board.is_won(push.blocks) {
                self.nodes[id as usize].is_known_to_win = true;
            } else if self.deadlocks.is_lost(push.blocks) {
                self.nodes[id as usize].can_deadlock = true;
            } else {
                let to = match self.states.find(push.blocks, push.player) {
                    Some(known) => known,
                    None => self.add(self.board.after(state, push))?,
                };
                self.budget.push(&mut self.edges, to)?;
            }
        }
        self.nodes[id as usize].edges = Some(first..self.edges.len() as u32);
        Ok(())
    }

    fn edges_of(&self, id: StateId) -> &[StateId] {
        let edges = self.nodes[id as usize].edges.clone().unwrap_or_default();
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// By component.
    fn outlooks(&self, components: &Components) -> Vec<Outlook> {
        let (mut members, mut outlooks) =
            (Groups::default(), vec![Outlook::Lost; components.count]);
        members.fill(components.count, components.of.iter().copied().zip(0..));
        for component in 0..components.count {
            for &id in members.get(component) {
                let own = match self.nodes[id as usize] {
                    Node { is_known_to_win: true, .. } => Outlook::Wins,
                    Node { edges: None, .. } => Outlook::Unknown,
                    _ => Outlook::Lost,
                };
                let ahead = self
                    .edges_of(id)
                    .iter()
                    .map(|&to| outlooks[components.of[to as usize] as usize]);
                outlooks[component] = ahead.fold(own.max(outlooks[component]), Outlook::max);
            }
        }
        outlooks
    }

    /// One with the fewest choices, among the sure ones if there are any. It goes breadth first through
    /// all that one number of choices reaches, before the next.
    pub(super) fn best_trap(&self) -> Option<Trap<N>> {
        let mut components = Components::default();
        components.find(self.len(), |id, nth| self.edges_of(id).get(nth as usize).copied());
        let outlooks = self.outlooks(&components);
        let component = |id: StateId| components.of[id as usize];
        let outlook = |id| outlooks[component(id) as usize];
        let lost_after = |id| {
            let next = self.edges_of(id).iter().find(|&&to| outlook(to) == Outlook::Lost);
            self.deadlock_after(id).or(next.map(|&to| self.states.get(to).blocks))
        };

        let (mut parents, mut best) = (vec![None; self.len()], None);
        let (mut now, mut later) = (VecDeque::from([(START, START)]), VecDeque::new());
        while let Some((id, parent)) = now.pop_front().or_else(|| {
            std::mem::swap(&mut now, &mut later);
            now.pop_front()
        }) {
            if parents[id as usize].is_some() {
                continue;
            }
            parents[id as usize] = Some(parent);
            let is_sure = outlook(id) == Outlook::Wins;
            if (is_sure || best.is_none())
                && let Some(lost) = lost_after(id)
            {
                best = Some((id, lost, is_sure));
                if is_sure {
                    break;
                }
            }
            for &to in self.edges_of(id) {
                if parents[to as usize].is_none() && outlook(to) != Outlook::Lost {
                    let is_choice = component(to) != component(id);
                    if is_choice { &mut later } else { &mut now }.push_back((to, id));
                }
            }
        }
        let (last, lost, is_sure) = best?;
        let parent = |&id: &StateId| parents[id as usize].filter(|_| id != START);
        let mut path = Vec::from_iter(std::iter::successors(Some(last), parent));
        path.reverse();
        let choices =
            (0..path.len() - 1).filter(|&at| component(path[at]) != component(path[at + 1]));
        let states = path.iter().map(|&id| self.states.get(id)).collect();
        Some(Trap { states, lost, choices: choices.collect(), is_sure })
    }

    /// The blocks after some push that makes a deadlock.
    fn deadlock_after(&self, id: StateId) -> Option<Cells<N>> {
        self.nodes[id as usize].can_deadlock.then_some(())?;
        let mut stages = self.pushes(self.states.get(id)).map(|push| push.blocks);
        stages.find(|&blocks| self.deadlocks.is_lost(blocks))
    }
}
