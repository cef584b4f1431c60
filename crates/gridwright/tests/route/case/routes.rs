//! Routes from one cell to another.

use std::collections::BTreeSet;

use gridwright::route::{Query, Route, Router};
use rand::RngExt;
use rand_pcg::Pcg64;

use super::{Bounds, Case, cost_of, replay};
use crate::convert::{cell_of, heading_of, pos};
use crate::plain::{Cell, Errand, Mover, Score, squared_distance};
use crate::random::maybe_heading;

impl Case<'_> {
    /// Routes to one goal, from close by, from where there is one, and from anywhere.
    pub fn check_routes(&self, rng: &mut Pcg64, router: &mut Router) -> Vec<Route> {
        let Some((goal, arrive)) = self.end_among(rng, &self.cells) else { return Vec::new() };
        let (graphs, to_go) =
            (self.twins.graphs(), self.twins.bounds(|it| it.to_go(&[goal], arrive)));
        let cells = || self.cells.iter().copied();
        let close: Vec<Cell> = cells().filter(|&it| squared_distance(it, goal) <= 4).collect();
        let joined: Vec<Cell> =
            cells().filter(|&it| graphs[0].best(&to_go[0], it, None).is_some()).collect();
        let mut routes = Vec::new();
        for starts in [[&close; 3].as_slice(), &[&joined; 6], &[&self.cells; 7]].concat() {
            let (start, facing) = self.end_among(rng, starts).unwrap();
            let errand = Errand { start, goals: vec![goal], facing, arrive, ..Errand::default() };
            let fewest_turns = rng.random_bool(0.3);
            let rules = self.rules.fewest_turns(fewest_turns);
            let route = router.route(self.map, query_of(&errand), &rules).unwrap();
            let best = [0, 1].map(|it| Some((0, graphs[it].best(&to_go[it], start, facing)?)));
            self.judge(self.mover(), &errand, fewest_turns, route.as_ref(), best);
            routes.extend(route);
        }
        routes
    }

    /// Holds an answer to the bounds on its miss and its score, and replays it.
    pub(super) fn judge(
        &self,
        mover: &Mover,
        errand: &Errand,
        fewest_turns: bool,
        route: Option<&Route>,
        [low, high]: Bounds<Option<(i32, Score)>>,
    ) {
        let Some(route) = route else {
            let cost = cost_of(high.map(|(_, score)| score));
            return assert!(high.is_none(), "no route, though one costs {cost}: {errand:?}");
        };
        let score = replay(mover, self.scene.body.is_footprint(), errand, route);
        self.assert_between(route.cost(), [cost_of(Some(score)); 2], ("as replayed", route));
        let miss = errand.miss(cell_of(route.goal()), cell_of(route.end()));
        assert!(low.is_some_and(|low| low <= (miss, score)), "the twin misses {route:?}");
        let Some((least_miss, best)) = high.filter(|high| high.0 <= miss) else { return };
        assert_eq!(miss, least_miss, "it could end nearer: {errand:?} {route:?}");
        self.assert_between(route.cost(), [0.0, cost_of(Some(best))], (errand, route));
        let has_fewest = score.0 != best.0 || score.1 <= best.1;
        assert!(!fewest_turns || has_fewest, "{} turns would do: {errand:?} {route:?}", best.1);
    }

    pub fn check_best_cells(&self, rng: &mut Pcg64, router: &mut Router) {
        let Some((goal, arrive)) = self.end_among(rng, &self.cells) else { return };
        let (graphs, to_go) =
            (self.twins.graphs(), self.twins.bounds(|it| it.to_go(&[goal], arrive)));
        for _ in 0..6 {
            let (start, facing) = self.end_among(rng, &self.cells).unwrap();
            let errand = Errand { start, goals: vec![goal], facing, arrive, ..Errand::default() };
            let rules = self.rules.fewest_turns(rng.random_bool(0.3));
            let got = router.best_cells(self.map, query_of(&errand), &rules).unwrap();
            assert!(got.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)), "not row by row: {got:?}");
            let got: BTreeSet<Cell> = got.into_iter().map(cell_of).collect();
            let [low, high] = [0, 1].map(|it| Some(graphs[it].best(&to_go[it], start, facing)?.0));
            if low == high {
                let [most, least] =
                    [0, 1].map(|it| graphs[it].best_cells(&to_go[it], start, facing));
                let agrees = least.is_subset(&got) && got.is_subset(&most);
                assert!(agrees, "the best cells are {most:?}, and not {got:?}: {errand:?}");
            }
        }
    }

    /// The body fits where the twin says, and any other end is an error.
    pub fn check_fits(&self, rng: &mut Pcg64, router: &mut Router) {
        for cell in self.scene.board.cells() {
            let heading = maybe_heading(rng, self.scene.law);
            let (fits, faced) = (self.mover().fits(cell, heading), heading_of(heading));
            assert_eq!(self.map.fits(pos(cell), faced, &self.rules), fits, "{cell:?} {faced:?}");
            if let Some(&other) = self.cells.first().filter(|_| !fits) {
                let leaving = Query::new(pos(cell), pos(other)).facing(faced);
                for query in [leaving, Query::new(pos(other), pos(cell)).arrive(faced)] {
                    let message =
                        router.route(self.map, query, &self.rules).unwrap_err().to_string();
                    assert!(message.contains(&pos(cell).to_string()), "{query:?}: {message}");
                }
            }
        }
    }
}

fn query_of(errand: &Errand) -> Query {
    let query = Query::new(pos(errand.start), pos(errand.goals[0]));
    query.facing(heading_of(errand.facing)).arrive(heading_of(errand.arrive))
}
