//! One board, body and set of rules, on which the library is compared with the twin.
//!
//! A polygon's turn may keep a margin from walls, so the twin gives bounds on every answer: the
//! best with no margin, and the best with the widest. For any other body they are the same.

mod fields;
mod flows;
mod replay;
mod routes;
mod trips;

use std::fmt::Debug;

use gridwright::route::{Map, Router, Rules};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::convert::{map_of, rules_of};
use crate::plain::{Board, Body, Cell, Graph, Law, Mover, Outline, Score, real};
use crate::random::maybe_heading;

pub use replay::replay;

/// How much further from a wall than it has to a turn may keep.
const MARGIN: f64 = 0.1;

/// The lower bound and the upper.
pub type Bounds<T> = [T; 2];

pub struct Scene {
    pub board: Board,
    pub law: Law,
    body: Body,
    outlines: Bounds<Outline>,
}

impl Scene {
    pub fn new(board: Board, law: Law, body: Body) -> Self {
        Self { board, law, outlines: [body.outline(), body.outline_with(MARGIN)], body }
    }

    pub fn map(&self) -> Map {
        map_of(&self.board, &self.body, self.law)
    }

    fn side(&self) -> i32 {
        if let Body::Square(side) = self.body { side } else { 1 }
    }

    pub fn mover<'a>(&self, outline: &'a Outline) -> Mover<'a> {
        Mover { board: self.board.positions(self.side()), law: self.law, outline }
    }

    /// Whether the manual promises exact costs.
    fn is_whole(&self) -> bool {
        let Law { step, turn, reverse, backing, diagonal, .. } = self.law;
        let of_tiles = self.board.tiles().flat_map(|tile| {
            tile.factors.into_iter().chain([tile.weight]).chain(tile.links.values().copied())
        });
        let mut amounts = of_tiles.chain([step, turn]).chain(reverse).chain(backing);
        !diagonal && amounts.all(|amount| amount % 100 == 0)
    }
}

/// Shows what a failing test was about.
impl Drop for Scene {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self { board, law, body, .. } = self;
            eprintln!("{body:?} under {law:?} on {:?} cells:\n{board}", board.size());
        }
    }
}

/// The twin's graph, and a second one where the margin of a turn matters.
pub struct Twins<'a> {
    pub exact: Graph<'a>,
    wary: Option<Graph<'a>>,
}

impl<'a> Twins<'a> {
    fn new(scene: &'a Scene, prepare: impl Fn(Mover<'a>) -> Mover<'a>) -> Self {
        let graph = |outline| Graph::new(prepare(scene.mover(outline)));
        let [exact, wary] = &scene.outlines;
        Self { exact: graph(exact), wary: (exact != wary).then(|| graph(wary)) }
    }

    fn graphs(&self) -> Bounds<&Graph<'a>> {
        [&self.exact, self.wary.as_ref().unwrap_or(&self.exact)]
    }

    pub fn bounds<T: Clone>(&self, solve: impl Fn(&Graph) -> T) -> Bounds<T> {
        let low = solve(&self.exact);
        let high = self.wary.as_ref().map_or_else(|| low.clone(), solve);
        [low, high]
    }
}

pub struct Case<'a> {
    scene: &'a Scene,
    map: &'a Map,
    rules: Rules,
    pub twins: Twins<'a>,
    /// Where the body fits at some heading.
    pub cells: Vec<Cell>,
    /// None if the rules promise exact costs, and else far less than they allow.
    tolerance: f64,
}

impl<'a> Case<'a> {
    pub fn new(scene: &'a Scene, map: &'a Map) -> Self {
        let twins = Twins::new(scene, |mover| mover);
        let cells = scene.board.cells().filter(|&it| twins.exact.mover.fits(it, None)).collect();
        let tolerance = if scene.is_whole() { 0.0 } else { 3e-7 };
        Self { scene, map, rules: rules_of(scene.law), twins, cells, tolerance }
    }

    /// Some questions of every kind but best cells.
    pub fn check(&self, rng: &mut Pcg64, router: &mut Router) {
        self.check_routes(rng, router);
        self.check_fields(rng, router);
        self.check_field_from(rng, router);
        self.check_trips(rng, router, 2);
    }

    fn mover(&self) -> &Mover<'a> {
        &self.twins.exact.mover
    }

    /// One of `cells`, and maybe a heading at which the body fits there.
    pub fn end_among(&self, rng: &mut Pcg64, cells: &[Cell]) -> Option<(Cell, Option<usize>)> {
        let (&cell, heading) = (cells.choose(rng)?, maybe_heading(rng, self.scene.law));
        Some((cell, heading.filter(|_| self.mover().fits(cell, heading))))
    }

    fn is_at_most(&self, cost: f64, limit: f64) -> bool {
        cost <= limit * (1.0 + self.tolerance)
    }

    /// No route costs infinitely much.
    #[track_caller]
    fn assert_between(&self, got: f64, [low, high]: Bounds<f64>, what: impl Debug) {
        assert!(
            self.is_at_most(low, got) && self.is_at_most(got, high),
            "the cost is {got}, and not from {low} to {high}: {what:?}"
        );
    }
}

fn cost_of(score: Option<Score>) -> f64 {
    score.map_or(f64::INFINITY, |score| real(score.0))
}
