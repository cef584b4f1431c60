//! Every state that a player can reach, one step at a time and with no pruning.

use std::collections::{HashMap, VecDeque};

use gridwright::level::{Report, Verdict, Witness};

use crate::sketch::{Sketch, State};

pub struct EveryPlay<'a> {
    sketch: &'a Sketch,
    /// The start is 0.
    numbers: HashMap<State, usize>,
    next: Vec<Vec<usize>>,
    can_win: Vec<bool>,
    /// States that lead to each other have the same.
    component: Vec<usize>,
}

impl<'a> EveryPlay<'a> {
    /// None if there are more states than `most`.
    pub fn new(sketch: &'a Sketch, most: usize) -> Option<Self> {
        let mut states = vec![sketch.start.clone()];
        let (mut numbers, mut next) = (HashMap::from([(sketch.start.clone(), 0)]), Vec::new());
        while let Some(state) = states.get(next.len()).cloned() {
            let number = |to: State| {
                *numbers.entry(to).or_insert_with_key(|to| {
                    states.push(to.clone());
                    states.len() - 1
                })
            };
            next.push(Vec::from_iter(
                (0..4).filter_map(|way| sketch.step(&state, way)).map(number),
            ));
            if states.len() > most {
                return None;
            }
        }
        let mut previous = vec![Vec::new(); states.len()];
        for (from, next) in next.iter().enumerate() {
            next.iter().for_each(|&to| previous[to].push(from));
        }
        let mut can_win = vec![false; states.len()];
        for won in (0..states.len()).filter(|&it| sketch.is_won(&states[it])) {
            post_order(&previous, won, &mut can_win);
        }
        // Kosaraju's method.
        let (mut component, mut is_seen) = (vec![0; states.len()], vec![false; states.len()]);
        for root in post_order(&next, 0, &mut is_seen.clone()).into_iter().rev() {
            post_order(&previous, root, &mut is_seen)
                .into_iter()
                .for_each(|it| component[it] = root);
        }
        Some(Self { sketch, numbers, next, can_win, component })
    }

    pub fn verdict(&self) -> Verdict {
        match (self.can_win[0], self.can_win.contains(&false)) {
            (false, _) => Verdict::Unfinishable,
            (true, true) => Verdict::SoftLock,
            (true, false) => Verdict::Safe,
        }
    }

    /// That lead to a state that cannot win.
    pub fn fewest_choices(&self) -> Option<usize> {
        let (mut queue, mut is_seen) = (VecDeque::from([(0, 0)]), vec![false; self.next.len()]);
        while let Some((state, choices)) = queue.pop_front() {
            if !self.can_win[state] {
                return Some(choices);
            }
            if !std::mem::replace(&mut is_seen[state], true) {
                for &to in &self.next[state] {
                    match self.component[to] == self.component[state] {
                        true => queue.push_front((to, choices)),
                        false => queue.push_back((to, choices + 1)),
                    }
                }
            }
        }
        None
    }

    /// Panics unless the verdict is right, and any witness is true and has the fewest choices.
    pub fn confirm(&self, report: &Report) {
        assert_eq!(report.verdict(), self.verdict());
        assert_eq!(report.witness().is_some(), self.verdict() == Verdict::SoftLock);
        if let Some(witness) = report.witness() {
            self.confirm_witness(witness);
            assert!(witness.is_shortest());
        }
    }

    pub fn confirm_witness(&self, witness: &Witness) {
        let states = self.sketch.replay(witness.walk());
        let path = Vec::from_iter(states.iter().map(|state| self.numbers[state]));
        let [.., before, after] = path[..] else { panic!("a witness has a step") };
        assert!(self.can_win[before] && !self.can_win[after]);
        let is_choice = |&at: &usize| self.component[path[at - 1]] != self.component[path[at]];
        let pushed = (1..path.len()).filter(is_choice).map(|at| self.sketch.pos(states[at].player));
        assert_eq!(
            Vec::from_iter(witness.choices().iter().map(|it| it.at())),
            Vec::from_iter(pushed)
        );
        if witness.is_shortest() {
            assert_eq!(Some(witness.choices().len()), self.fewest_choices());
        }
    }
}

/// The unseen states that `root` leads to, each after all that the search finds from it.
fn post_order(edges: &[Vec<usize>], root: usize, is_seen: &mut [bool]) -> Vec<usize> {
    let (mut order, mut stack) = (Vec::new(), vec![(root, false)]);
    while let Some((state, is_done)) = stack.pop() {
        if is_done {
            order.push(state);
        } else if !std::mem::replace(&mut is_seen[state], true) {
            stack.push((state, true));
            stack.extend(edges[state].iter().map(|&to| (to, false)));
        }
    }
    order
}
