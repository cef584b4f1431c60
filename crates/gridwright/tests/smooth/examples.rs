//! Small maps on which the smoothed way is known.

use gridwright::route::{Body, Map, Query, Router, Rules, Trip};
use gridwright::{Grid, Heading, Pos};

/// `#` is a wall, and a digit a weight.
fn grid(rows: &[&str]) -> Grid {
    let weight = |at: Pos| match rows[at.y as usize].as_bytes()[at.x as usize] {
        b'#' => 0.0,
        b'.' => 1.0,
        digit => f64::from(digit - b'0'),
    };
    Grid::from_weights(rows[0].len() as u32, rows.len() as u32, weight).unwrap()
}

fn open(width: u32, height: u32) -> Grid {
    Grid::from_walls(width, height, |_| false).unwrap()
}

fn smoothed(map: &Map, trip: &Trip, rules: Rules) -> Vec<(u32, u32)> {
    let route = Router::new().trip(map, trip, &rules).unwrap().unwrap();
    map.smooth(&route).into_iter().map(|at| (at.x, at.y)).collect()
}

#[test]
fn open_ground_takes_one_segment_for_every_body() {
    let robot = Body::polygon(&[(2.0, 1.0), (2.0, -1.0), (-2.0, -1.0), (-2.0, 1.0)]);
    for body in [Ok(Body::point()), Body::square(3), Body::circle(2.5), robot] {
        let map = Map::with_body(open(40, 20), body.unwrap());
        let trip = Trip::new((4, 4), (35, 15)).facing(Heading::N).arrive(Heading::W);
        assert_eq!(smoothed(&map, &trip, Rules::new().turn(3.0)), [(4, 4), (35, 15)]);
        assert_eq!(smoothed(&map, &Trip::new((4, 4), (4, 4)), Rules::new()), [(4, 4)]);
    }
}

#[test]
fn a_corner_is_cut_from_the_mouth_of_a_corridor() {
    let room = "######......";
    let map = Map::new(grid(&["............", room, room, room, room, room, room]));
    let waypoints = smoothed(&map, &Trip::new((0, 0), (11, 6)), Rules::new().turn(9.0));
    assert_eq!(waypoints, [(0, 0), (5, 0), (11, 6)]);
}

#[test]
fn a_point_does_not_slip_between_walls_that_meet_at_a_corner() {
    let map = Map::new(grid(&["....", "..#.", ".#..", "...."]));
    assert_eq!(smoothed(&map, &Trip::new((0, 0), (3, 3)), Rules::new()).len(), 3);
    let squeezing = Rules::new().diagonal(true).corners(2);
    assert_eq!(smoothed(&map, &Trip::new((0, 0), (3, 3)), squeezing), [(0, 0), (3, 3)]);
}

#[test]
fn dear_ground_is_not_cut_across() {
    let map = Map::new(grid(&[".....", ".222.", ".222.", ".222.", "2222."]));
    assert_eq!(smoothed(&map, &Trip::new((0, 0), (4, 4)), Rules::new()), [(0, 0), (4, 0), (4, 4)]);

    let mut toll_road = open(5, 5);
    toll_road.set_moves(false, |at, _| if at.y == 0 || at.x == 4 { 1.0 } else { 1.2 }).unwrap();
    let waypoints = smoothed(&Map::new(toll_road), &Trip::new((0, 0), (4, 4)), Rules::new());
    assert_eq!(waypoints, [(0, 0), (4, 0), (4, 4)]);
}

#[test]
fn stops_and_links_stay() {
    let mut grid = open(30, 6);
    grid.add_link(Pos::new(5, 1), Pos::new(24, 4), 0.0).unwrap();
    let trip = Trip::new((0, 0), (29, 0)).via((3, 5)).via((3, 5));
    let expected = [(0, 0), (3, 5), (5, 1), (24, 4), (29, 0)];
    assert_eq!(smoothed(&Map::new(grid), &trip, Rules::new()), expected);
}

#[test]
fn an_opened_end_needs_no_waypoint_beside_it() {
    let map = Map::new(grid(&["#.....", "......", ".....#"]));
    let trip = Trip::new((0, 0), (5, 2)).open_ends(true);
    assert_eq!(smoothed(&map, &trip, Rules::new()), [(0, 0), (5, 2)]);
}

#[test]
fn a_route_of_another_map_keeps_its_ends() {
    let route = Map::new(open(50, 50)).route(Query::new((0, 49), (49, 0)), &Rules::new());
    let route = route.unwrap().unwrap();
    let waypoints = Map::new(grid(&["12"])).smooth(&route);
    assert_eq!([waypoints[0], waypoints[waypoints.len() - 1]], [route.start(), route.end()]);
}

#[test]
fn a_route_of_a_hundred_thousand_corners_is_smoothed() {
    // Diagonal corridors, joined at alternate ends, in which every move is a turn.
    let side = 500;
    let is_wall = |at: Pos| {
        let (line, is_even) = ((at.x + at.y) % 3 == 2, ((at.x + at.y) / 3).is_multiple_of(2));
        let is_gap =
            if is_even { at.y == 0 || at.x == side - 1 } else { at.x == 0 || at.y == side - 1 };
        line && !is_gap
    };
    let map = Map::new(Grid::from_walls(side, side, is_wall).unwrap());
    let route =
        map.route(Query::new((0, 0), (side - 1, side - 1)), &Rules::new()).unwrap().unwrap();
    assert!(route.turns() > 100_000);
    assert!(map.smooth(&route).len() < 1000);
}
