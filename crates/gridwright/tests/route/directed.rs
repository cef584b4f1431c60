//! Random questions in which a move and its opposite differ, or links join distant cells.

use gridwright::route::Router;
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene};
use crate::convert::rules_of;
use crate::plain::{Body, Law};
use crate::random::{
    AWKWARD, FRACTIONS, ONE_TO_NINE, TILE_EDGES, board, cramped_board, for_seeds, law, pick, up_to,
    with_backing, with_diagonals,
};
use crate::ways::{self, Addition};

const WEIGHTS: [&[u64]; 6] = [&[100], &[100], &[100], &ONE_TO_NINE, &FRACTIONS, &AWKWARD];

/// Ordinary prices, with backing as often as `backing` says.
fn driving(rng: &mut Pcg64, backing: f64) -> Law {
    let law = law(rng, &[100, 100, 300, 50], &[0, 0, 100, 500, 30]);
    let law = with_diagonals(rng, law, 0.25);
    with_backing(rng, law, backing)
}

/// Gives the number of routes that back up.
fn check_around_tile_edges(
    count: u64,
    weights: &[&[u64]],
    add: Addition,
    law: impl Fn(&mut Pcg64) -> Law,
) -> usize {
    let (mut router, mut backed) = (Router::new(), 0);
    for_seeds(count, |rng| {
        let mut size = [pick(rng, &TILE_EDGES), pick(rng, &TILE_EDGES[..10])];
        size.rotate_left(rng.random_range(0..2));
        let (weights, law) = (pick(rng, weights), law(rng));
        let mut scene = Scene::new(board(rng, size.into(), weights), law, Body::Point);
        add(rng, &mut scene.board, law);
        let mut map = scene.map();
        if rng.random_bool(0.5) {
            map.optimize_for(&rules_of(law)).unwrap();
        }
        let case = Case::new(&scene, &map);
        let routes = case.check_routes(rng, &mut router);
        backed += routes.iter().filter(|route| route.actions().contains('B')).count();
        case.check_fields(rng, &mut router);
        case.check_field_from(rng, &mut router);
        case.check_trips(rng, &mut router, 2);
    });
    backed
}

#[test]
fn kernel_with_arrows() {
    check_around_tile_edges(30, &WEIGHTS, ways::arrows, |rng| driving(rng, 0.2));
}

#[test]
fn kernel_with_factors() {
    check_around_tile_edges(30, &WEIGHTS, ways::factors, |rng| driving(rng, 0.2));
}

#[test]
fn kernel_with_links() {
    check_around_tile_edges(30, &WEIGHTS, ways::links, |rng| driving(rng, 0.2));
}

#[test]
fn kernel_with_teleporters() {
    check_around_tile_edges(30, &WEIGHTS, ways::teleporters, |rng| driving(rng, 0.2));
}

#[test]
fn kernel_with_backing() {
    let backed = check_around_tile_edges(30, &WEIGHTS, |_, _, _| (), |rng| driving(rng, 1.0));
    assert!(backed > 50, "only {backed} routes back up");
}

/// Prices just under and just over what 16 and 32 bits can add up along a route.
#[test]
fn kernel_with_a_mix_whose_costs_outgrow_its_lanes() {
    let steps = [100, 50_100, 100_100, 300_100, 3_000_000_100, 9_000_000_100];
    let turns = [100, 100_000, 400_000, 6_500_000, 4_000_000_000, 100_000_000_000];
    check_around_tile_edges(40, &[&[100], &[100], &ONE_TO_NINE], ways::mixed, |rng| {
        let law = law(rng, &steps, &turns);
        with_backing(rng, law, 0.5)
    });
}

/// On boards so small that a failure can be read, and that the rules meet in every cell.
#[test]
fn every_mix_of_ways() {
    let mut router = Router::new();
    for_seeds(1000, |rng| {
        let (most, weights) = (pick(rng, &[2, 4, 8]), pick(rng, &WEIGHTS));
        let (size, law) = (up_to(rng, most), driving(rng, 0.4));
        let (board, body) = match pick(rng, &[1, 1, 1, 1, 1, 2, 3]) {
            1 => (board(rng, size, weights), Body::Point),
            side => {
                (cramped_board(rng, (size.0 + 3, size.1 + 3), weights, side), Body::Square(side))
            }
        };
        let mut scene = Scene::new(board, law, body);
        ways::mixed(rng, &mut scene.board, law);
        let map = scene.map();
        let case = Case::new(&scene, &map);
        case.check_fits(rng, &mut router);
        case.check(rng, &mut router);
        case.check_trips(rng, &mut router, 4);
        // Between far larger costs, the library takes those a hair apart to be equal.
        if weights != AWKWARD {
            case.check_best_cells(rng, &mut router);
        }
    });
}

#[test]
fn many_stops_in_any_order() {
    let mut router = Router::new();
    for_seeds(40, |rng| {
        let law = driving(rng, 0.3);
        let law = Law { reverse: Some(2 * law.turn), ..law };
        let mut scene = Scene::new(board(rng, (9, 7), &ONE_TO_NINE), law, Body::Point);
        ways::mixed(rng, &mut scene.board, law);
        let count = pick(rng, &[6, 9, 12, 13, 13, 30]);
        Case::new(&scene, &scene.map()).check_many_stops(rng, &mut router, count);
    });
}
