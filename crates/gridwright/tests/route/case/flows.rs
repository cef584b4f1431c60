//! The next move from every cell, and the goal that it leads to.

use gridwright::route::{FieldQuery, Flow};

use super::{Case, cost_of};
use crate::plain::{Cell, Edge, Gait, Scores, State};

const STOP: i8 = -1;
const LINK: i8 = -2;

impl Case<'_> {
    /// `costs` is the field of the same query, and `to_go` is the twin's.
    pub(super) fn check_flow(
        &self,
        flow: &Flow,
        query: &FieldQuery,
        (goals, arrive): (&[Cell], Option<usize>),
        layers: &[Option<usize>],
        costs: &[f64],
        to_go: &Scores,
    ) {
        let (graph, law, board) = (&self.twins.exact, self.scene.law, &self.scene.board);
        let (directions, nearest) = (flow.directions(), flow.nearest());
        assert_eq!((directions.len(), nearest.len()), (costs.len(), costs.len()));
        if layers == [None] {
            self.check_flow_ends(directions, costs, query);
        }
        let area = costs.len() / layers.len();

        // One layer says all that a mover needs only if its heading never matters.
        let turns_freely =
            law.turn == 0 && law.reverse == Some(0) && !self.scene.body.is_footprint();
        let can_follow = layers.len() > 1 || turns_freely;
        let entry =
            |state: State| state.heading * layers.len() / 8 * area + board.index(state.cell);
        let to_each = goals.iter().zip(0..).map(|(&goal, index)| {
            let says =
                |state, way| (directions[entry(state)], nearest[entry(state)]) == (way, index);
            let follows = |edge: &Edge| {
                edge.gait == Gait::Teleport || says(graph.states[edge.from], self.direction(edge))
            };
            match can_follow {
                true => graph.to_go_along(follows, |it| it.cell == goal && says(it, STOP), arrive),
                false if goals.len() == 1 => to_go.clone(),
                false => graph.to_go(&[goal], arrive),
            }
        });
        let to_each: Vec<Scores> = to_each.collect();

        let entries = layers.iter().flat_map(|&facing| board.cells().map(move |it| (it, facing)));
        for (index, (cell, facing)) in entries.enumerate() {
            let (direction, goal, cost) = (directions[index], nearest[index], costs[index]);
            let what = (cell, facing, "flows", direction, "to goal", goal, query);
            assert_eq!(goal == -1, cost.is_infinite(), "{what:?}");
            if goal == -1 {
                assert_eq!(direction, STOP, "{what:?}");
                continue;
            }
            let to_goal = &to_each[goal as usize];
            let starts = || graph.starts(cell, facing);
            let stop = starts().filter_map(|it| graph.mover.stop(graph.states[it], arrive)).min();
            let score = if direction == STOP {
                stop.filter(|_| cell == goals[goal as usize])
            } else {
                let has_arrived = goals.contains(&cell) && cost_of(stop) == 0.0 && cost == 0.0;
                assert!(!has_arrived || self.twins.wary.is_some(), "it goes on: {what:?}");
                let edges = starts().flat_map(|state| graph.edges_from(state));
                let edges = edges.filter(|edge| self.direction(edge) == direction);
                edges.filter_map(|edge| Some(edge.added_to(to_goal[edge.to]?))).min()
            };
            self.assert_between(cost_of(score), [0.0, cost], ("by the flow", what));
        }
    }

    /// Whoever ignores headings and follows the one layer comes to a stop, and does not circle.
    fn check_flow_ends(&self, directions: &[i8], costs: &[f64], query: &FieldQuery) {
        let (graph, board) = (&self.twins.exact, &self.scene.board);
        let mut sources = vec![Vec::new(); costs.len()];
        for (place, state) in graph.states.iter().enumerate().filter(|(_, it)| !it.is_carried) {
            let from = board.index(state.cell);
            for edge in graph.edges_from(place) {
                let State { cell, is_carried, .. } = graph.states[edge.to];
                let to = board.index(board[cell].teleporter.filter(|_| is_carried).unwrap_or(cell));
                if self.direction(edge) == directions[from]
                    && self.is_at_most(costs[to], costs[from])
                {
                    sources[to].push(from);
                }
            }
        }
        let mut circles = vec![true; costs.len()];
        let mut open: Vec<usize> = (0..costs.len()).filter(|&it| directions[it] == STOP).collect();
        while let Some(cell) = open.pop() {
            circles[cell] = false;
            open.append(&mut sources[cell]);
        }
        let circling = board.cells().find(|&cell| circles[board.index(cell)]);
        assert_eq!(circling, None, "the flow circles: {directions:?} {query:?}");
    }

    /// As a flow numbers it.
    fn direction(&self, edge: &Edge) -> i8 {
        let heading = self.twins.exact.states[edge.to].heading as i8;
        let eighths = match edge.gait {
            Gait::Forward => heading,
            Gait::Backward => (heading + 4) % 8,
            _ => return LINK,
        };
        if self.scene.law.diagonal { eighths } else { eighths / 2 }
    }
}
