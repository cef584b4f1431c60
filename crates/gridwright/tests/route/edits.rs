//! Cells that change between queries.

use std::f64::consts::SQRT_2;

use gridwright::Grid;
use gridwright::route::{Map, Query, Router, Rules};
use rand::RngExt;

use crate::cases::{Case, board, for_seeds, hundredths, law, map_of, pick, pos, rules_of};
use crate::plain::Law;

#[test]
fn kernel_follows_edits() {
    let mut router = Router::new();
    for_seeds(60, |rng| {
        let (size, weights) =
            ((33, pick(rng, &[5, 17, 32])), pick(rng, &[&[100][..], &[200, 500], &[50, 250]]));
        let original = board(rng, size, weights);
        let law = Law { diagonal: rng.random_bool(0.3), ..law(rng, &[100], &[0, 500]) };
        let (mut board, mut map) = (original.clone(), map_of(&original));
        // Some runs only shut and reopen doors, which leaves the map's optimisation in use.
        let new_weights =
            pick(rng, &[&[0][..], &[0, 100], &[0, 100, 900], &[0, 100, 50, 7_000_000]]);
        for _ in 0..4 {
            if rng.random_bool(0.5) {
                map.optimize_for(&rules_of(law)).unwrap();
            }
            for _ in 0..rng.random_range(1..40) {
                let (x, y) = (rng.random_range(1..size.0), pick(rng, &[0, 3, 15, 16, 30]) % size.1);
                let restored = original.0[y as usize][x as usize];
                let weight = if rng.random_bool(0.3) { restored } else { pick(rng, new_weights) };
                board.0[y as usize][x as usize] = weight;
                map.set_weight(pos((x, y)), hundredths(weight)).unwrap();
            }
            Case { board: &board, map: &map, law }.check(rng, &mut router, false);
        }
    });
}

/// Around the corner of four tiles, where a bound that is too high ends the search too soon.
#[test]
fn kernel_keeps_diagonal_routes_cheapest_when_an_optimised_map_gains_weights() {
    let rules = Rules::new().diagonal(true);
    let mut map = Map::new(Grid::from_walls(46, 46, |_| false).unwrap());
    map.optimize_for(&rules).unwrap();
    for (y, columns) in [(16, 13..=15), (17, 12..=15), (18, 15..=15), (19, 15..=15)] {
        columns.for_each(|x| map.set_weight((x, y), 3.0).unwrap());
    }
    let route = map.route(Query::new((15, 15), (14, 18)), &rules).unwrap().unwrap();
    assert_eq!(route.cost(), 4.0 + 2.0 * SQRT_2);
}
