//! Arrows, factors, backing, links, teleporters and diagonals.

use gridwright::Heading::{E, N, NE, S, W};
use gridwright::route::{Map, Rules, Trip};

use super::{ask, at, drive, grid, map};

#[test]
fn an_arrow_is_entered_from_any_side_and_left_only_its_way() {
    let (aisle, rules) = (map(&[".>.", "..."]), Rules::new());
    assert_eq!(drive(&aisle, Trip::new((0, 0), (2, 0)), rules), "2 FF");
    assert_eq!(drive(&aisle, Trip::new((2, 0), (1, 0)), rules), "1 F");
    assert_eq!(drive(&aisle, Trip::new((2, 0), (0, 0)), rules.turn(1.0)), "6 FRFFRF");
    assert_eq!(drive(&map(&[".>."]), Trip::new((2, 0), (0, 0)), rules), "none");
}

#[test]
fn a_diagonal_arrow_is_left_only_with_diagonals() {
    let mut yard = map(&["..", ".."]);
    yard.set_arrow(at(0, 1), Some(NE)).unwrap();
    let (trip, rules) = (Trip::new((0, 1), (1, 0)), Rules::new());
    assert_eq!(drive(&yard, trip.clone(), rules), "none");
    assert_eq!(drive(&yard, trip, rules.diagonal(true).diagonal_cost(3.0)), "3 F");
}

#[test]
fn a_factor_belongs_to_the_cell_that_is_left_and_zero_forbids() {
    let mut slope = grid(&[".5."]);
    let factor = |x, way| match (x, way) {
        (0, E) => 3.0,
        (1, W) => 0.0,
        _ => 1.0,
    };
    slope.set_moves(false, |cell, way| factor(cell.x, way)).unwrap();
    let (slope, rules) = (Map::new(slope), Rules::new().step(2.0));
    assert_eq!(drive(&slope, Trip::new((0, 0), (2, 0)), rules), "32 FF");
    assert_eq!(drive(&slope, Trip::new((2, 0), (1, 0)), rules), "10 F");
    assert_eq!(drive(&slope, Trip::new((2, 0), (0, 0)), rules), "none");
}

#[test]
fn backing_keeps_the_heading_and_goes_by_the_direction_of_travel() {
    let (trip, rules) = (Trip::new((2, 0), (0, 0)).facing(E), Rules::new().turn(5.0).backing(3.0));
    let mut lane = map(&[".<."]);
    assert_eq!(drive(&lane, trip.clone(), rules), "6 BB");
    assert_eq!(ask(&lane, trip.clone(), rules).unwrap().unwrap().headings(), [Some(E); 3]);
    assert_eq!(drive(&lane, trip.clone(), rules.backing(7.0)), "12 UFF");
    lane.set_move(at(2, 0), W, 2.0).unwrap();
    assert_eq!(drive(&lane, trip.clone(), rules), "9 BB");
    assert_eq!(drive(&map(&[".>."]), trip, rules), "none");
}

#[test]
fn a_link_goes_one_way_at_its_own_cost_and_ignores_arrows() {
    let (mut floors, rules) = (map(&[".<#9."]), Rules::new().step(2.0).turn(1.0));
    floors.add_link(at(1, 0), at(3, 0), 0.5).unwrap();
    let trip = Trip::new((0, 0), (4, 0));
    assert_eq!(drive(&floors, trip.clone(), rules), "4.5 FTF");
    assert_eq!(drive(&floors, Trip::new((4, 0), (0, 0)), rules), "none");
    let route = ask(&floors, trip.clone(), rules).unwrap().unwrap();
    assert_eq!((route.steps(), route.length()), (3, 2.0));
    assert_eq!(route.waypoints(), [at(0, 0), at(1, 0), at(3, 0), at(4, 0)]);
    floors.close((3, 0)).unwrap();
    assert_eq!(drive(&floors, trip, rules), "none");
}

#[test]
fn a_link_is_a_move_so_the_heading_may_change_on_both_sides() {
    let (mut cell, rules) = (map(&["."]), Rules::new().turn(1.0).never_reverse());
    let trip = Trip::new((0, 0), (0, 0)).facing(N).arrive(S);
    assert_eq!(drive(&cell, trip.clone(), rules), "none");
    cell.add_link(at(0, 0), at(0, 0), 0.0).unwrap();
    assert!(["2 RTR", "2 LTL"].contains(&drive(&cell, trip, rules).as_str()));
}

#[test]
fn a_teleporter_moves_whoever_steps_onto_it_but_not_who_starts_or_arrives_there() {
    let mut hall = grid(&["...#9."]);
    hall.add_teleporter(at(1, 0), at(4, 0)).unwrap();
    let (one_way, rules) = (Map::new(hall.clone()), Rules::new().step(2.0));
    assert_eq!(drive(&one_way, Trip::new((0, 0), (5, 0)), rules), "6 FTF");
    assert_eq!(drive(&one_way, Trip::new((0, 0), (2, 0)), rules), "none");
    assert_eq!(drive(&one_way, Trip::new((0, 0), (1, 0)), rules), "none");
    assert_eq!(drive(&one_way, Trip::new((1, 0), (2, 0)), rules), "2 F");
    hall.add_teleporter(at(4, 0), at(1, 0)).unwrap();
    assert_eq!(drive(&Map::new(hall), Trip::new((0, 0), (1, 0)), rules), "26 FTFUFT");
}

#[test]
fn corners_say_how_many_walls_a_diagonal_may_pass() {
    let costs = |rows: &[&str]| {
        [0, 1, 2].map(|corners| {
            let rules = Rules::new().diagonal(true).diagonal_cost(1.5).corners(corners);
            ask(&map(rows), Trip::new((0, 0), (1, 1)), rules).unwrap().map(|route| route.cost())
        })
    };
    assert_eq!(costs(&["..", ".."]), [Some(1.5); 3]);
    assert_eq!(costs(&[".#", ".."]), [Some(2.0), Some(1.5), Some(1.5)]);
    assert_eq!(costs(&[".#", "#."]), [None, None, Some(1.5)]);
}

#[test]
fn cheap_diagonals_zigzag_and_dear_ones_are_avoided() {
    let (hall, rules) = (map(&["...", "..."]), Rules::new().diagonal(true));
    assert_eq!(drive(&hall, Trip::new((0, 0), (2, 0)), rules.diagonal_cost(0.25)), "0.5 FLF");
    let route = ask(&hall, Trip::new((0, 0), (2, 1)), rules.diagonal_cost(2.5)).unwrap().unwrap();
    assert_eq!((route.cost(), route.length()), (3.0, 3.0));
}
