//! After any edits, a map answers and refuses as a fresh one with the same cells does.

use gridwright::route::{FieldQuery, Map, Query, Router, Rules};
use gridwright::{Grid, Heading, Pos};
use rand::RngExt;

use crate::case::{Case, Scene};
use crate::convert::{hundredths, pos, rules_of};
use crate::plain::{Body, Law};
use crate::random::{FRACTIONS, ONE_TO_NINE, REALS, board, for_seeds, law, maze, pick};

fn fresh(map: &Map) -> Map {
    let grid = map.grid();
    Map::new(Grid::from_weights(grid.width(), grid.height(), |cell| grid.weight(cell)).unwrap())
}

/// Costs that were rounded to another unit would differ in their last digits.
#[test]
fn kernel_counts_weights_as_on_a_fresh_map() {
    let mut router = Router::new();
    for_seeds(60, |rng| {
        let weights: [&[u64]; 5] = [&[100], &ONE_TO_NINE, &FRACTIONS, &REALS, &[10_000, 500_000]];
        let (size, weights) = ((pick(rng, &[9, 33, 70]), 18), pick(rng, &weights));
        let scene = Scene::new(board(rng, size, weights), Law::default(), Body::Point);
        let (mut map, cells) = (scene.map(), scene.board.open_cells());
        let rules = Rules::new().turn(pick(rng, &[0.0, 5.0, 0.3])).diagonal(rng.random_bool(0.3));
        let rules = pick(rng, &[rules, rules, rules.backing(0.5), rules.max_run(3)]);
        let mut edited = Vec::new();
        for _ in 0..12 {
            if let Some(cell) = edited.pop_if(|_| rng.random_bool(0.6)) {
                map.set_weight(pos(cell), hundredths(scene.board[cell].weight)).unwrap();
            } else {
                edited.push(pick(rng, &cells));
                let weight =
                    pick(rng, &[1.5, 1.0, 3.0, 1.2f32.into(), 2f64.sqrt(), 1e-7, 300.0, 1e300]);
                map.set_weight(pos(edited[edited.len() - 1]), weight).unwrap();
            }
            let query = FieldQuery::to(pos(pick(rng, &cells)));
            let mut costs = |map| router.field(map, &query, &rules).map(|field| field.to_vec());
            assert_eq!(costs(&map), costs(&fresh(&map)), "{rules:?} after edits to {edited:?}");
        }
    });
}

#[test]
fn kernel_follows_walls_that_open_and_close_in_a_maze() {
    let mut router = Router::new();
    for_seeds(30, |rng| {
        let (size, weights) = ((pick(rng, &[21, 47]), 33), pick(rng, &[&[100][..], &ONE_TO_NINE]));
        let mut scene =
            Scene::new(maze(rng, size, weights), law(rng, &[100], &[0, 500]), Body::Point);
        let (mut map, cells) = (scene.map(), scene.board.cells().collect::<Vec<_>>());
        if rng.random_bool(0.5) {
            map.optimize_for(&rules_of(scene.law)).unwrap();
        }
        let mut toggled = Vec::new();
        for _ in 0..6 {
            for _ in 0..pick(rng, &[1, 1, 2, 9]) {
                let undone = toggled.pop_if(|_| rng.random_bool(0.4));
                let cell = undone.unwrap_or_else(|| pick(rng, &cells));
                toggled.extend(undone.is_none().then_some(cell));
                scene.board[cell].weight =
                    if scene.board.is_open(cell) { 0 } else { pick(rng, weights) };
                map.set_weight(pos(cell), hundredths(scene.board[cell].weight)).unwrap();
            }
            let case = Case::new(&scene, &map);
            case.check_routes(rng, &mut router);
            case.check_fields(rng, &mut router);
            case.check_best_cells(rng, &mut router);
        }
    });
}

#[test]
fn a_door_that_shuts_and_opens_parts_and_joins_two_halls() {
    let door = Pos::new(100, 50);
    let mut map = Map::new(Grid::from_walls(201, 200, |it| it.x == 100 && it != door).unwrap());
    let (mut router, across) = (Router::new(), Query::new((0, 0), (200, 0)));
    for is_open in [false, true, false, true] {
        map.set_weight(door, f64::from(u8::from(is_open))).unwrap();
        for _ in 0..20 {
            let mut cost =
                |query, rules| router.route(&map, query, &rules).unwrap().map(|it| it.cost());
            assert_eq!(cost(across, Rules::new()), is_open.then_some(300.0));
            assert_eq!(cost(across, Rules::new().breaks(1)), Some(200.0));
            assert_eq!(cost(Query::new((0, 0), (99, 1)), Rules::new()), Some(100.0));
        }
    }
}

#[test]
fn a_move_that_is_put_back_no_longer_refuses_jumps() {
    let mut map = Map::new(Grid::from_walls(5, 5, |_| false).unwrap());
    let (query, rules) = (Query::new((0, 0), (1, 2)), Rules::new().jumps(1));
    map.set_move((3, 3), Heading::E, 0.5).unwrap();
    assert!(map.route(query, &rules).is_err());
    map.set_move((3, 3), Heading::E, 1.0).unwrap();
    assert_eq!(map.route(query, &rules).unwrap().unwrap().cost(), 1.0);
}
