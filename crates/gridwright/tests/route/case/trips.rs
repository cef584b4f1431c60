//! Routes with loose ends and stops.

use gridwright::route::Router;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::{Case, Twins, cost_of, replay};
use crate::convert::trip_of;
use crate::plain::{Cell, Errand};
use crate::random::{maybe_heading, pick};

impl Case<'_> {
    pub fn check_trips(&self, rng: &mut Pcg64, router: &mut Router, count: usize) {
        for _ in 0..if self.cells.is_empty() { 0 } else { count } {
            let errand = self.errand(rng);
            let fewest_turns = !errand.any_order && rng.random_bool(0.3);
            let opened = errand.open_ends.then(|| Twins::new(self.scene, |it| errand.prepare(it)));
            let twins = opened.as_ref().unwrap_or(&self.twins);
            let rules = self.rules.fewest_turns(fewest_turns);
            let answer = router.trip(self.map, &trip_of(&errand), &rules);
            let is_bad = errand.is_bad_input(&twins.exact.mover);
            assert_eq!(answer.is_err(), is_bad, "{errand:?} gives {answer:?}");
            if let Ok(route) = answer {
                let best = twins.bounds(|graph| errand.solve(graph));
                self.judge(&twins.exact.mover, &errand, fewest_turns, route.as_ref(), best);
            }
        }
    }

    /// Any mix of loose ends and stops, which may repeat or be ends too. A few are bad input.
    fn errand(&self, rng: &mut Pcg64) -> Errand {
        let (board, law, side) = (&self.scene.board, self.scene.law, self.scene.side());
        let within = rng.random_bool(0.3).then(|| pick(rng, &[0.0, 0.9, 1.0, 1.5, 2.0, 5.0, 1e3]));
        let (near, open_ends) = (rng.random_bool(0.3), rng.random_bool(0.2));
        let is_on_map = |&(x, y): &Cell| board.get((x + side - 1, y + side - 1)).is_some();
        let all: Vec<Cell> = board.cells().filter(is_on_map).collect();
        let end = |rng: &mut Pcg64, may_be_wall: bool| {
            let is_anywhere = rng.random_bool(if may_be_wall { 0.6 } else { 0.02 });
            pick(rng, if is_anywhere { &all } else { &self.cells })
        };
        let start = end(rng, open_ends);
        let is_loose = open_ends || near || within.is_some();
        let goals: Vec<Cell> = (0..pick(rng, &[1, 1, 2, 4])).map(|_| end(rng, is_loose)).collect();

        let mut stops = Vec::new();
        if !law.has_budget() && rng.random_bool(0.5) {
            // Every order is tried, which takes too long on a large board.
            let most = if self.twins.exact.states.len() < 300 { 5 } else { 2 };
            for _ in 0..rng.random_range(1..=most) {
                let again = pick(rng, &[&stops[..], &goals, &[start]].concat());
                let repeats = rng.random_bool(0.25) && self.mover().fits(again, None);
                stops.push(if repeats { again } else { pick(rng, &self.cells) });
            }
        }
        let any_order = !stops.is_empty() && rng.random_bool(0.4);
        let [facing, arrive] = [start, goals[0]].map(|cell| {
            let heading = maybe_heading(rng, law);
            heading.filter(|_| self.mover().fits(cell, heading) || rng.random_bool(0.3))
        });
        Errand { start, goals, facing, arrive, within, near, open_ends, stops, any_order }
    }

    /// More stops than every order can be tried of. They lie on a random walk, so there is a route.
    pub fn check_many_stops(&self, rng: &mut Pcg64, router: &mut Router, count: usize) {
        let (graph, Some((start, facing))) = (&self.twins.exact, self.end_among(rng, &self.cells))
        else {
            return;
        };
        let mut state = graph.starts(start, facing).next().unwrap();
        let mut walk = vec![start];
        while walk.len() <= 8 * count && !graph.edges_from(state).is_empty() {
            state = pick(rng, graph.edges_from(state)).to;
            walk.extend(Some(graph.states[state]).filter(|it| !it.is_carried).map(|it| it.cell));
        }
        let stops: Vec<Cell> = (0..count).map(|index| walk[index * walk.len() / count]).collect();
        let goals = walk.split_off(walk.len() - 1);
        let as_walked = Errand { start, goals, facing, stops, ..Errand::default() };
        let mut errand = Errand { any_order: true, ..as_walked.clone() };
        errand.stops.shuffle(rng);

        let route = router.trip(self.map, &trip_of(&errand), &self.rules).unwrap();
        let route = route.unwrap_or_else(|| panic!("no route, though {as_walked:?} has one"));
        let score = replay(self.mover(), self.scene.body.is_footprint(), &errand, &route);
        let cost_by = |stops: Vec<Cell>| {
            cost_of(Errand { stops, ..as_walked.clone() }.solve(graph).map(|(_, score)| score))
        };
        let chosen: Vec<Cell> = route.order().iter().map(|&index| errand.stops[index]).collect();
        for cost in [cost_of(Some(score)), cost_by(chosen.clone())] {
            self.assert_between(route.cost(), [cost; 2], (&errand, &route));
        }
        if route.is_best_order() {
            let swapped = (1..count).map(|index| {
                let mut stops = chosen.clone();
                stops.swap(index, rng.random_range(0..index));
                stops
            });
            let rival = swapped.chain([as_walked.stops.clone()]).map(cost_by).reduce(f64::min);
            self.assert_between(route.cost(), [0.0, rival.unwrap()], (&errand, &route));
        }
    }
}
