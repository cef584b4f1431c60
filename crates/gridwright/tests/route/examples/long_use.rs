//! What shows only on large maps, at large costs, or after many questions.

use std::f64::consts::SQRT_2;

use gridwright::route::{Body, FieldQuery, Map, Router, Rules, Trip};
use gridwright::{ErrorKind, Grid, Interrupt, Pos};

use super::{ask, at, map};

fn hall(side: u32) -> Grid {
    Grid::from_walls(side, side, |_| false).unwrap()
}

#[test]
fn many_short_searches_are_interrupted_as_one_long_one_is() {
    let stops = (1..=12).map(|stop| at(stop * 20, stop * 97 % 250));
    let trip = stops.fold(Trip::new((0, 0), (249, 249)).any_order(true), Trip::via);
    let mut router = Router::new().interrupt(Interrupt::when(|| true));
    let error = router.trip(&Map::new(hall(250)), &trip, &Rules::new().turn(1.0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn open_ends_give_the_same_route_whatever_came_before() {
    let yard = map(&["##..#..", ".#.....", "#......", "##.#...", "#.#...."]);
    let first = Trip::new((5, 3), (4, 2)).or_to((0, 2)).open_ends(true);
    let second = Trip::new((1, 0), (0, 1)).or_to((4, 1)).open_ends(true);
    let (mut router, rules) = (Router::new(), Rules::new());
    router.trip(&yard, &first, &rules).unwrap();
    assert_eq!(router.trip(&yard, &second, &rules), ask(&yard, second, rules));
}

#[test]
fn open_ends_follow_edits_however_many_there_were() {
    let (mut floor, mut router) = (Map::new(hall(80)), Router::new());
    floor.close((0, 0)).unwrap();
    let trip = Trip::new((0, 0), (2, 0)).open_ends(true);
    let mut cost = |map: &Map| router.trip(map, &trip, &Rules::new()).unwrap().unwrap().cost();
    assert_eq!(cost(&floor), 2.0);
    let mut other = floor.clone();
    floor.close((1, 0)).unwrap();
    assert_eq!(cost(&floor), 4.0);
    other.set_weight((2, 0), 3.0).unwrap();
    assert_eq!(cost(&other), 4.0);
    other.set_weights((1..6400).map(|cell| (at(cell % 80, cell / 80), 5.0))).unwrap();
    assert_eq!(cost(&other), 10.0);
}

#[test]
fn a_clone_keeps_its_body_whenever_it_is_taken() {
    let (body, rules) = (Body::circle(0.9).unwrap(), Rules::new());
    for _ in 0..200 {
        let floor = Map::with_body(hall(20), body.clone());
        let mut clone = std::thread::scope(|scope| {
            scope.spawn(|| floor.route((at(2, 2), at(9, 9)), &rules));
            floor.clone()
        });
        clone.close((3, 2)).unwrap();
        assert_eq!(clone.route((at(1, 2), at(5, 2)), &rules).unwrap().unwrap().cost(), 8.0);
    }
}

#[test]
fn kernel_counts_long_diagonals_over_fractional_weights() {
    let weight = |cell: Pos| if cell.y == 0 { 4.98 } else { 5.02 };
    let strip = Map::new(Grid::from_weights(1500, 3, weight).unwrap());
    let (trip, rules) = (Trip::new((0, 2), (1499, 0)), Rules::new().diagonal(true).corners(1));
    let expected = (5.02 + 4.98) * SQRT_2 + 1497.0 * 4.98;
    let route = ask(&strip, trip, rules.backing(1.5)).unwrap().unwrap();
    assert!((route.cost() - expected).abs() < 1e-6 * expected, "{}", route.cost());
}

#[test]
fn many_stops_and_a_wide_tolerance_can_prove_that_there_is_no_route() {
    let split = Map::new(Grid::from_walls(150, 150, |cell| cell.x == 3).unwrap());
    let trip = (0..13).map(|y| at(1, y)).fold(Trip::new((0, 0), (140, 140)), Trip::via);
    assert_eq!(ask(&split, trip.any_order(true).within(60.0), Rules::new()), Ok(None));
}

#[test]
fn a_flow_tells_whole_costs_apart_however_large() {
    let weights = [[1e13, 5.0, 5.0, 1.0], [1.0; 4]];
    let grid = Grid::from_weights(4, 2, |cell| weights[cell.y as usize][cell.x as usize]);
    let flow = Router::new().flow(&Map::new(grid.unwrap()), &FieldQuery::to((0, 0)), &Rules::new());
    assert_eq!(flow.unwrap().directions()[2], 2);
}

#[test]
fn a_flow_reaches_cells_whose_whole_costs_are_rounded() {
    let weights = [[3.0, 1e17, 1e17], [1e16, 1.0, 3.0]];
    let grid = Grid::from_weights(3, 2, |cell| weights[cell.y as usize][cell.x as usize]);
    let (map, rules) = (Map::new(grid.unwrap()), Rules::new().turn(9.0));
    assert_eq!(
        Router::new().flow(&map, &FieldQuery::to((0, 0)), &rules).unwrap().nearest(),
        [0; 6]
    );
}

/// A robot three cells long fits into the bay, but can turn into it only if its mouth is wide.
#[test]
fn kernel_tells_a_pocket_that_is_shut_from_one_that_is_not() {
    let body = Body::polygon(&[(1.3, 0.4), (1.3, -0.4), (-1.3, -0.4), (-1.3, 0.4)]).unwrap();
    let is_wall = |Pos { x, y }| y >= 290 && x != 150 || y == 288 && x == 150 || x == 100 && y > 5;
    let mut yard = Map::with_body(Grid::from_walls(300, 300, is_wall).unwrap(), body);
    let cost = |map: &Map| map.route((at(5, 280), at(150, 295)), &Rules::new()).unwrap();
    assert_eq!(cost(&yard), None);
    yard.open((150, 288)).unwrap();
    assert_eq!(cost(&yard).unwrap().cost(), 275.0 + 145.0 + 290.0);
}
