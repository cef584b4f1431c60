//! Every state that can come about, and the cheapest ways between them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{Cell, Gait, Mover, Score, State};

/// A change of heading, if any, and then a move. Its ends are places in [`Graph::states`].
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub gait: Gait,
    cost: u128,
    turns: u32,
}

impl Edge {
    pub fn added_to(&self, score: Score) -> Score {
        (score.0 + self.cost, score.1 + self.turns)
    }
}

/// One for each state.
pub type Scores = Vec<Option<Score>>;

pub struct Graph<'a> {
    pub mover: Mover<'a>,
    pub states: Vec<State>,
    /// For each [`key`](Self::key), the place in `states`.
    places: Vec<Option<u32>>,
    /// In the order of the states that they leave.
    edges: Vec<Edge>,
    first_edges: Vec<usize>,
    /// For each state, the edges that lead to it.
    arrivals: Vec<Vec<u32>>,
}

impl<'a> Graph<'a> {
    pub fn new(mover: Mover<'a>) -> Self {
        let (states, places, edges, arrivals) = Default::default();
        let mut graph =
            Self { mover: mover.clone(), states, places, edges, arrivals, first_edges: vec![0] };
        for cell in mover.board.cells() {
            for heading in mover.law.headings().filter(|&it| mover.fits(cell, Some(it))) {
                graph.place(State::new(cell, heading));
            }
        }
        let mut from = 0;
        while let Some(&state) = graph.states.get(from) {
            for (turned, turn) in mover.law.headings().filter_map(|it| mover.turn(state, it)) {
                for gait in mover.gaits(state.cell) {
                    let Some((next, cost)) = mover.go(turned, gait) else { continue };
                    let to = graph.place(next);
                    graph.arrivals[to].push(graph.edges.len() as u32);
                    graph.edges.push(Edge { from, to, gait, cost: turn.0 + cost, turns: turn.1 });
                }
            }
            graph.first_edges.push(graph.edges.len());
            from += 1;
        }
        graph
    }

    fn key(&self, state: State) -> usize {
        let law = &self.mover.law;
        let digits = [
            (state.heading as u32, 8),
            (state.is_carried.into(), 2),
            (state.run, law.longest_counted_run() + 1),
            (state.jumps, law.jumps + 1),
            (state.breaks, law.breaks + 1),
        ];
        let cell = self.mover.board.index(state.cell);
        digits.iter().fold(cell, |key, &(digit, base)| key * base as usize + digit as usize)
    }

    /// Adds the state if it is new.
    fn place(&mut self, state: State) -> usize {
        let key = self.key(state);
        self.places.resize(self.places.len().max(key + 1), None);
        *self.places[key].get_or_insert_with(|| {
            self.states.push(state);
            self.arrivals.push(Vec::new());
            self.states.len() as u32 - 1
        }) as usize
    }

    pub fn edges_from(&self, state: usize) -> &[Edge] {
        &self.edges[self.first_edges[state]..self.first_edges[state + 1]]
    }

    /// The states in which a route may start.
    pub fn starts(&self, cell: Cell, facing: Option<usize>) -> impl Iterator<Item = usize> {
        let keys = self.mover.law.allowed(facing).map(move |it| self.key(State::new(cell, it)));
        keys.filter_map(|key| Some((*self.places.get(key)?)? as usize))
    }

    /// The best of `scores` over the states in which a route may start.
    pub fn best(&self, scores: &Scores, cell: Cell, facing: Option<usize>) -> Option<Score> {
        self.starts(cell, facing).filter_map(|state| scores[state]).min()
    }

    /// The best score from every state to one of `goals`.
    pub fn to_go(&self, goals: &[Cell], arrive: Option<usize>) -> Scores {
        self.to_go_along(|_| true, |state| goals.contains(&state.cell), arrive)
    }

    /// The same, by some edges alone and to some states.
    pub fn to_go_along(
        &self,
        is_usable: impl Fn(&Edge) -> bool,
        is_goal: impl Fn(State) -> bool,
        arrive: Option<usize>,
    ) -> Scores {
        let stop = |&state: &State| is_goal(state).then(|| self.mover.stop(state, arrive))?;
        dijkstra(self.states.iter().map(stop).collect(), |state| {
            let edges = self.arrivals[state].iter().map(|&edge| &self.edges[edge as usize]);
            edges.filter(|edge| is_usable(edge)).map(|edge| (edge.from, edge))
        })
    }

    /// The best score with which every state is reached from `start`, after passing `stops`.
    pub fn so_far(&self, start: Cell, facing: Option<usize>, stops: &[Cell]) -> Scores {
        let onward = |state| self.edges_from(state).iter().map(|edge| (edge.to, edge));
        let mut scores = vec![None; self.states.len()];
        self.starts(start, facing).for_each(|state| scores[state] = Some((0, 0)));
        for &stop in stops {
            let is_there = |state: &State| state.cell == stop && !state.is_carried;
            let reached = dijkstra(scores, onward).into_iter().zip(&self.states);
            scores = reached.map(|(score, state)| score.filter(|_| is_there(state))).collect();
        }
        dijkstra(scores, onward)
    }

    /// For each cell, row by row, the best score of a route that ends there.
    pub fn endings(&self, so_far: &Scores, arrive: Option<usize>) -> Vec<Option<Score>> {
        let mut endings = vec![None; self.mover.board.cells().count()];
        for (&state, &score) in self.states.iter().zip(so_far) {
            let Some((score, last)) = score.zip(self.mover.stop(state, arrive)) else { continue };
            let best = &mut endings[self.mover.board.index(state.cell)];
            *best = best.iter().copied().chain([(score.0 + last.0, score.1 + last.1)]).min();
        }
        endings
    }

    /// The cells that lie on a cheapest route.
    pub fn best_cells(&self, to_go: &Scores, start: Cell, facing: Option<usize>) -> BTreeSet<Cell> {
        let best = self.best(to_go, start, facing).map(|score| score.0);
        let so_far = self.so_far(start, facing, &[]);
        let total = |state: usize| Some(so_far[state]?.0 + to_go[state]?.0);
        let on_best = (0..self.states.len()).filter(|&it| best.is_some() && total(it) == best);
        on_best.map(|state| self.states[state].cell).collect()
    }
}

fn dijkstra<'a, Steps: Iterator<Item = (usize, &'a Edge)>>(
    mut scores: Scores,
    steps: impl Fn(usize) -> Steps,
) -> Scores {
    let seeds = scores.iter().enumerate();
    let mut queue: BinaryHeap<_> =
        seeds.filter_map(|(state, &score)| Some(Reverse((score?, state)))).collect();
    while let Some(Reverse((score, state))) = queue.pop() {
        if scores[state] == Some(score) {
            for (next, edge) in steps(state) {
                let score = edge.added_to(score);
                if scores[next].is_none_or(|known| score < known) {
                    scores[next] = Some(score);
                    queue.push(Reverse((score, next)));
                }
            }
        }
    }
    scores
}
