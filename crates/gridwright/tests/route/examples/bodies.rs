//! Squares and footprints.

use gridwright::Heading::{E, N, S, W};
use gridwright::route::{Body, Rules, Trip};

use super::{ask, at, drive, map_for};

fn rectangle(ahead: f64, behind: f64, side: f64) -> gridwright::Result<Body> {
    Body::polygon(&[(ahead, side), (ahead, -side), (-behind, -side), (-behind, side)])
}

#[test]
fn a_square_needs_all_its_cells_and_reads_only_the_top_left_one() {
    let (trip, rules) = (Trip::new((0, 0), (2, 0)), Rules::new());
    let drive = |rows: &[&str]| drive(&map_for(Body::square(2), rows), trip.clone(), rules);
    assert_eq!(drive(&[".3.9", "9<99"]), "4 FF");
    assert_eq!(drive(&[".<..", "...."]), "none");
    let door = ["..#..", ".....", "..#.."];
    assert_eq!(
        ask(&map_for(Body::square(2), &door), Trip::new((0, 0), (3, 0)), rules).unwrap(),
        None
    );
}

#[test]
fn a_footprint_may_touch_walls_but_not_enter_them_or_leave_the_map() {
    let (lane, rules) = (["#####", ".....", "#####"], Rules::new());
    let snug = map_for(rectangle(1.5, 1.5, 0.5), &lane);
    assert_eq!(drive(&snug, Trip::new((1, 1), (3, 1)), rules), "2 FF");
    assert!(!snug.fits(at(0, 1), None, &rules) && !snug.fits(at(2, 1), Some(N), &rules));
    assert!(!map_for(rectangle(1.5, 1.5, 0.501), &lane).fits(at(2, 1), None, &rules));
}

#[test]
fn x_is_forward_and_y_is_to_the_left() {
    let arm = Body::polygon(&[(0.0, 0.0), (1.2, 0.0), (0.0, 1.2)]);
    let corner = map_for(arm, &["..", ".."]);
    let fits = |cell| [N, E, S, W].map(|way| corner.fits(cell, Some(way), &Rules::new()));
    assert_eq!(fits(at(0, 1)), [false, true, false, false]);
    assert_eq!(fits(at(1, 1)), [true, false, false, false]);
}

#[test]
fn the_rule_for_corners_holds_even_where_the_body_is_clear() {
    let sidecar = Body::polygon(&[(0.1, 0.8), (0.1, 1.2), (-0.1, 1.2), (-0.1, 0.8)]);
    let (yard, trip) = (map_for(sidecar, &["...", "...", "..#"]), Trip::new((1, 2), (2, 1)));
    let rules = Rules::new().diagonal(true).diagonal_cost(1.5);
    let cost = |rules| ask(&yard, trip.clone(), rules).unwrap().unwrap().cost();
    assert_eq!([cost(rules), cost(rules.corners(1))], [2.0, 1.5]);
}

#[test]
fn a_circle_turns_wherever_it_fits() {
    let bend = map_for(Body::circle(0.5), &["..", "#."]);
    assert_eq!(drive(&bend, Trip::new((0, 0), (1, 1)), Rules::new()), "2 FRF");
}

#[test]
fn a_long_robot_cannot_turn_at_a_crossing_though_it_fits_both_ways() {
    let crossing = map_for(rectangle(1.4, 1.4, 0.4), &["#.#", "...", "#.#"]);
    let trip = Trip::new((1, 1), (1, 1)).facing(N).arrive(E);
    assert_eq!(drive(&crossing, trip, Rules::new()), "none");
}

#[test]
fn a_robot_backs_out_of_a_dead_end_to_turn() {
    let dock = map_for(rectangle(1.2, 1.2, 0.4), &["...###", "......", "...###"]);
    let (trip, rules) = (Trip::new((4, 1), (1, 1)).facing(E).arrive(S), Rules::new().turn(1.0));
    assert_eq!(drive(&dock, trip.clone(), rules), "none");
    assert_eq!(drive(&dock, trip, rules.backing(2.0)), "7 BBBR");
}

#[test]
fn a_half_turn_goes_the_way_that_is_clear_and_is_one_change() {
    let trip = Trip::new((1, 1), (1, 1)).facing(N).arrive(S);
    let rules = Rules::new().turn(5.0).reverse(3.0);
    for (row, expected) in [("#..", "3 RR"), ("..#", "3 LL"), ("#.#", "none")] {
        let room = map_for(rectangle(1.2, 0.2, 0.2), &["...", row, "..."]);
        assert_eq!(drive(&room, trip.clone(), rules), expected);
        assert!(ask(&room, trip.clone(), rules).unwrap().is_none_or(|route| route.turns() == 1));
    }
}

#[test]
fn a_quarter_turn_does_not_go_the_long_way_round() {
    let room = map_for(rectangle(1.2, 0.2, 0.2), &["#.#", "...", "..."]);
    let trip = Trip::new((1, 1), (1, 1)).facing(E);
    assert_eq!(drive(&room, trip.clone().arrive(S), Rules::new()), "0 R");
    let room = map_for(rectangle(1.2, 0.2, 0.2), &["...", "...", "..#"]);
    assert_eq!(drive(&room, trip.arrive(S), Rules::new()), "none");
}
