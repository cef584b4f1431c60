//! Random questions for a point whose moves go both ways, on boards without links.

use std::f64::consts::SQRT_2;

use gridwright::Grid;
use gridwright::route::{FieldQuery, Map, Query, Router, Rules};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene};
use crate::convert::{pos, rules_of};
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
        if !law.has_budget() {
            case.check_best_cells(rng, &mut router);
        }
    });
}

/// A field that reaches so small a part of its map is kept as a list.
#[test]
fn a_small_flow_on_real_weights_drains_every_cell_that_has_a_cost() {
    for_seeds(4, |rng| {
        let map = Map::new(Grid::from_weights(200, 200, |_| rng.random_range(1.0..10.0)).unwrap());
        let (mut router, rules) = (Router::new(), Rules::new().turn(pick(rng, &[0.0, 0.7])));
        let query = FieldQuery::to((98, 98)).max_cost(30.0);
        let reached = router.field(&map, &query, &rules).unwrap().reached();
        let flow = router.flow(&map, &query, &rules).unwrap();
        assert!(reached > 20);
        assert_eq!(flow.nearest().iter().filter(|&&goal| goal == 0).count(), reached);
    });
}

#[test]
fn the_root_of_two_may_be_spelled_out_or_rounded() {
    let mut router = Router::new();
    for_seeds(20, |rng| {
        let scene = Scene::new(board(rng, (47, 33), &[100]), Law::default(), Body::Point);
        let (map, rules) = (scene.map(), Rules::new().diagonal(true).turn(pick(rng, &[0.0, 1.0])));
        let query = Query::new((0, 0), pos(pick(rng, &scene.board.open_cells())));
        let mut cost = |rules| router.route(&map, query, &rules).unwrap().map(|it| it.cost());
        assert_eq!(cost(rules.diagonal_cost(SQRT_2)), cost(rules));
        for factor in [1.414, 1.4143, 1.41433] {
            // A run limit that never binds sends diagonal routes to the general search.
            let general = rules.diagonal_cost(factor).max_run(99);
            let [fast, general] = [rules.diagonal_cost(factor), general].map(&mut cost);
            assert!(fast.zip(general).map_or(fast == general, |(a, b)| (a - b).abs() < 1e-9));
        }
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

/// Searches this long are bounded by the costs without limits, and 255 is the most that tiles take.
#[test]
fn kernel_with_run_limits_on_long_boards() {
    let mut router = Router::new();
    for_seeds(8, |rng| {
        let (size, min_run, max_run) = pick(
            rng,
            &[
                ((90, 62), 2, None),
                ((90, 62), 1, Some(3)),
                ((270, 2), 1, Some(255)),
                ((270, 2), 1, Some(256)),
            ],
        );
        let law = Law { min_run: Some(min_run), max_run, ..law(rng, &[100, 50_100], &[0, 500]) };
        let weights = pick(rng, &[&[100][..], &ONE_TO_NINE, &REALS]);
        let scene = Scene::new(board(rng, size, weights), law, Body::Point);
        Case::new(&scene, &scene.map()).check_routes(rng, &mut router);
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
