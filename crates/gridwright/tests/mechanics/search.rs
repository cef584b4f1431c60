//! A search that keeps every state of every play.

use std::collections::{BTreeSet, HashMap};

use gridwright::level::Walk;

use crate::plain::{Set, State};
use crate::sketch::Sketch;

pub struct EveryPlay<'a> {
    pub sketch: &'a Sketch,
    /// Those between turns.
    pub states: Vec<State>,
    ids: HashMap<State, usize>,
    /// Where each turn leads, and in how many steps.
    onward: Vec<Vec<(usize, usize)>>,
    can_win: Vec<bool>,
    /// The cells that the player is ever in.
    pub visited: Set,
}

impl<'a> EveryPlay<'a> {
    /// `None` if there are more than `most_states`.
    pub fn new(sketch: &'a Sketch, most_states: usize) -> Option<Self> {
        let mut states = vec![sketch.first_state()];
        let mut ids = HashMap::from([(states[0], 0)]);
        let (mut onward, mut back) = (Vec::new(), vec![Vec::new()]);
        let mut visited = Set::default();
        sketch.start.into_iter().for_each(|cell| visited.add(cell));
        while let Some(state) = states.get(onward.len()) {
            let mut ends = Vec::new();
            for turn in sketch.turns(state) {
                turn.iter().filter_map(|state| state.at).for_each(|cell| visited.add(cell));
                let end = turn[turn.len() - 1];
                let id = *ids.entry(end).or_insert_with(|| {
                    states.push(end);
                    back.push(Vec::new());
                    states.len() - 1
                });
                back[id].push(onward.len());
                ends.push((id, turn.len()));
            }
            onward.push(ends);
            if states.len() > most_states {
                return None;
            }
        }
        let mut can_win = vec![false; states.len()];
        let mut stack: Vec<_> = (0..states.len()).filter(|&id| states[id].has_won).collect();
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut can_win[id], true) {
                stack.extend(&back[id]);
            }
        }
        Some(Self { sketch, states, ids, onward, can_win, visited })
    }

    pub fn verdict(&self) -> &'static str {
        match (self.can_win[0], self.states.iter().any(|state| self.is_stuck(state))) {
            (false, _) => "unfinishable",
            (true, true) => "softlock",
            (true, false) => "safe",
        }
    }

    pub fn can_win(&self, state: &State) -> bool {
        self.can_win[self.ids[state]]
    }

    pub fn is_stuck(&self, state: &State) -> bool {
        !self.can_win(state) && self.sketch.is_at_rest(state)
    }

    pub fn is_ever_taken(&self, item: usize) -> bool {
        self.states.iter().any(|state| state.taken.has(item))
    }

    pub fn shortest_tour(&self) -> Option<usize> {
        let mut is_done = vec![false; self.states.len()];
        let mut queue = BTreeSet::from([(0, 0)]);
        while let Some((steps, id)) = queue.pop_first() {
            if self.states[id].has_won {
                return Some(steps);
            }
            if !std::mem::replace(&mut is_done[id], true) {
                queue.extend(self.onward[id].iter().map(|&(next, more)| (steps + more, next)));
            }
        }
        None
    }
}

impl Sketch {
    /// The plays that a walk may stand for, each as its states between turns. There can be several,
    /// since a walk does not say from which side a corner is entered.
    pub fn replay(&self, walk: &Walk) -> Vec<Vec<State>> {
        let cells = Vec::from_iter(walk.path().iter().map(|pos| pos.map(|pos| self.cell(pos))));
        assert_eq!(cells[0], self.start);
        let (mut plays, mut stack) = (Vec::new(), vec![(vec![self.first_state()], &cells[1..])]);
        while let Some((states, rest)) = stack.pop() {
            let mut turns = self.turns(&states[states.len() - 1]);
            turns.dedup();
            for turn in turns {
                let entered = Vec::from_iter(turn.iter().map(|state| state.at));
                if let Some(rest) = rest.strip_prefix(&entered[..]) {
                    let longer = ([&states[..], &turn[turn.len() - 1..]].concat(), rest);
                    if !stack.contains(&longer) {
                        stack.push(longer);
                    }
                }
            }
            if rest.is_empty() {
                plays.push(states);
            }
        }
        assert!(!plays.is_empty(), "no play goes {:?}", walk.path());
        plays
    }
}
