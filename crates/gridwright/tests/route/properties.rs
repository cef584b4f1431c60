//! Random questions for a point whose moves go both ways, on boards without links.

use gridwright::Grid;
use gridwright::route::{Map, Router};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene};
use crate::convert::rules_of;
use crate::plain::{Body, Law};
use crate::random::{
    AWKWARD, FRACTIONS, HEAVY, ONE_TO_NINE, REALS, TILE_EDGES, board, for_seeds, law, pick, up_to,
    with_budgets, with_diagonals,
};

/// One router serves every board, so that anything left over from a search would show.
fn check_around_tile_edges(count: u64, weights: &[&[u64]], law: impl Fn(&mut Pcg64) -> Law) {
    let mut router = Router::new();
    for_seeds(count, |rng| {
        let (size, weights) =
            ((pick(rng, &TILE_EDGES), pick(rng, &TILE_EDGES)), pick(rng, weights));
        let scene = Scene::new(board(rng, size, weights), law(rng), Body::Point);
        let mut map = scene.map();
        if rng.random_bool(0.5) {
            map.optimize_for(&rules_of(scene.law)).unwrap();
        }
        let case = Case::new(&scene, &map);
        case.check_routes(rng, &mut router);
        case.check_fields(rng, &mut router);
        if rng.random_bool(0.25) {
            case.check_field_from(rng, &mut router);
            case.check_trips(rng, &mut router, 2);
            case.check_best_cells(rng, &mut router);
        }
    });
}

#[test]
fn kernel_with_turn_costs() {
    check_around_tile_edges(250, &[&[100]], |rng| {
        law(rng, &[100, 100, 300, 10], &[0, 100, 500, 500, 4_000, 25])
    });
}

#[test]
fn kernel_with_weights() {
    let weights: [&[u64]; 5] =
        [&ONE_TO_NINE, &[300, 400], &[100, 25_500], &FRACTIONS, &[100_000, 7_000_000]];
    check_around_tile_edges(150, &weights, |rng| law(rng, &[100, 700], &[0, 100, 500]));
}

#[test]
fn kernel_with_real_weights() {
    check_around_tile_edges(90, &[&REALS, &REALS, &HEAVY, &AWKWARD], |rng| {
        let law = law(rng, &[100, 100, 30], &[0, 0, 157, 100_000, 314_159]);
        let law = with_diagonals(rng, law, 0.2);
        Law { diagonal: law.diagonal || rng.random_bool(0.2), ..law }
    });
}

/// The twin has the decimals, which are within the tolerance.
#[test]
fn kernel_with_weights_stored_as_float32() {
    let mut router = Router::new();
    for_seeds(25, |rng| {
        let (size, law) = ((pick(rng, &TILE_EDGES), 17), law(rng, &[100], &[0, 100, 500]));
        let law = pick(rng, &[law, law, Law { diagonal: true, ..law }, Law { jumps: 1, ..law }]);
        let scene = Scene::new(board(rng, size, &[100, 120, 150, 70]), law, Body::Point);
        let exact = scene.map();
        let stored = |cell| f64::from(exact.grid().weight(cell) as f32);
        let map = Map::new(Grid::from_weights(size.0 as u32, size.1 as u32, stored).unwrap());
        let case = Case::new(&scene, &map);
        case.check_fields(rng, &mut router);
        case.check_field_from(rng, &mut router);
    });
}

#[test]
fn kernel_with_diagonals() {
    check_around_tile_edges(60, &[&[100], &[100], &ONE_TO_NINE], |rng| Law {
        diagonal: true,
        ..law(rng, &[100, 250], &[0])
    });
}

#[test]
fn kernel_with_diagonals_and_turn_costs() {
    let weights: [&[u64]; 5] = [&[100], &[100], &ONE_TO_NINE, &[100, 25_500], &FRACTIONS];
    check_around_tile_edges(80, &weights, |rng| Law {
        diagonal: true,
        ..law(rng, &[100, 100, 250], &[10, 25, 100, 500, 500, 4_000, 900_000])
    });
}

#[test]
fn kernel_with_corners_and_the_cost_of_a_diagonal() {
    check_around_tile_edges(40, &[&[100], &[100], &ONE_TO_NINE], |rng| {
        let law = law(rng, &[100, 200], &[0, 0, 100, 500]);
        with_diagonals(rng, law, 1.0)
    });
}

/// Prices just under and just over what 16 and 32 bits can add up along a route.
#[test]
fn kernel_with_costs_that_outgrow_its_lanes() {
    let steps = [100, 50_100, 100_100, 300_100, 3_000_000_100, 9_000_000_100];
    let turns = [100, 100_000, 400_000, 6_500_000, 4_000_000_000, 100_000_000_000];
    check_around_tile_edges(120, &[&[100], &[100], &[100, 200]], |rng| law(rng, &steps, &turns));
}

#[test]
fn kernel_with_jumps_or_breaks() {
    let weights: [&[u64]; 7] =
        [&[100], &[100], &[100], &ONE_TO_NINE, &[200, 500], &REALS, &FRACTIONS];
    check_around_tile_edges(70, &weights, |rng| {
        let (count, law) =
            (pick(rng, &[1, 1, 2, 3]), law(rng, &[100, 100, 900_100], &[0, 0, 100, 500]));
        if rng.random_bool(0.5) {
            Law { jumps: count, ..law }
        } else {
            Law { breaks: count, ..law }
        }
    });
}

#[test]
fn kernel_with_run_limits() {
    let weights: [&[u64]; 5] = [&[100], &[100], &ONE_TO_NINE, &[100, 25_500], &REALS];
    check_around_tile_edges(70, &weights, |rng| {
        let min_run = pick(rng, &[1, 1, 2, 2, 3, 4, 15, 17]);
        let max_run = pick(rng, &[None, Some(0), Some(1), Some(2), Some(6), Some(14), Some(20)]);
        let law = law(rng, &[100], &[0, 100, 500]);
        Law { min_run: Some(min_run), max_run: max_run.map(|more| min_run + more), ..law }
    });
}

#[test]
fn every_mix_of_rules() {
    let weights: [&[u64]; 6] =
        [&[100], &[100], &[100], &ONE_TO_NINE, &[100, 7_000_000], &[10, 20, 30, 125]];
    let mut router = Router::new();
    for_seeds(600, |rng| {
        let (size, weights) = (up_to(rng, 8), pick(rng, &weights));
        let law = law(rng, &[100, 100, 10, 300], &[0, 100, 500, 30, 100_000_000_000]);
        let law = with_diagonals(rng, law, 0.3);
        let law = with_budgets(rng, law);
        let body =
            if law.breaks == 0 && rng.random_bool(0.15) { Body::Square(2) } else { Body::Point };
        let scene = Scene::new(board(rng, size, weights), law, body);
        let map = scene.map();
        let case = Case::new(&scene, &map);
        case.check(rng, &mut router);
        case.check_best_cells(rng, &mut router);
    });
}

/// A budget that is large enough to be ignored at first, and yet binds.
#[test]
fn large_budgets_that_run_out() {
    let mut router = Router::new();
    for_seeds(16, |rng| {
        let (jumps, breaks) = pick(rng, &[(8, 0), (0, 8), (8, 1), (31, 0), (32, 0), (0, 32)]);
        let law = Law { jumps, breaks, ..law(rng, &[100], &[0, 100]) };
        let scene = Scene::new(board(rng, (44, 3), &[100, 900]), law, Body::Point);
        let map = scene.map();
        let case = Case::new(&scene, &map);
        case.check(rng, &mut router);
        case.check_best_cells(rng, &mut router);
    });
}
