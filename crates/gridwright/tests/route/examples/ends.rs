//! Several goals, loose and occupied ends, stops, and what a route says of itself.

use std::f64::consts::SQRT_2;

use gridwright::Heading::{E, N, S, SE};
use gridwright::route::{Rules, Trip};

use super::{ask, at, drive, map};

#[test]
fn of_several_goals_the_cheapest_is_chosen() {
    let trip = Trip::new((2, 0), (0, 0)).or_to((5, 0));
    let route = ask(&map(&[".9...."]), trip, Rules::new()).unwrap().unwrap();
    assert_eq!((route.cost(), route.goal(), route.end()), (3.0, at(5, 0), at(5, 0)));
}

#[test]
fn a_route_may_end_within_a_radius_of_a_goal_on_a_wall() {
    let shelf = map(&["....#"]);
    let end = |radius| {
        let route = ask(&shelf, Trip::new((0, 0), (4, 0)).within(radius), Rules::new()).unwrap();
        route.inspect(|route| assert_eq!(route.goal(), at(4, 0))).map(|route| route.end().x)
    };
    assert_eq!([0.9, 1.0, 1.9, 2.0, 9.0].map(end), [None, Some(3), Some(3), Some(2), Some(0)]);
}

#[test]
fn near_goes_as_close_as_it_can_and_then_as_cheaply() {
    let trip = Trip::new((0, 1), (3, 1)).near(true);
    let route = ask(&map(&["..9#", ".##.", "...#"]), trip.clone(), Rules::new()).unwrap().unwrap();
    assert_eq!((route.cost(), route.end(), route.goal()), (3.0, at(2, 2), at(3, 1)));
    assert_eq!(drive(&map(&["####", "...9"]), trip, Rules::new()), "11 FFF");
}

#[test]
fn open_ends_hold_for_one_query() {
    let (docks, trip) = (map(&["#3#"]), Trip::new((0, 0), (2, 0)));
    assert_eq!(drive(&docks, trip.clone().open_ends(true), Rules::new()), "4 FF");
    assert!(ask(&docks, trip, Rules::new()).is_err());
}

#[test]
fn the_heading_carries_through_a_stop() {
    // Of the two ways to the stop, the dearer arrives facing the goal.
    let (yard, rules) = (map(&["..#", "2.."]), Rules::new().turn(5.0));
    assert_eq!(drive(&yard, Trip::new((0, 0), (1, 1)), rules), "7 FRF");
    assert_eq!(drive(&yard, Trip::new((0, 0), (2, 1)).via((1, 1)), rules), "9 FLFF");
}

#[test]
fn a_stop_gives_no_second_change_of_heading() {
    let (lane, rules) = (map(&["..."]), Rules::new().turn(1.0).reverse(9.0));
    let trip = Trip::new((0, 0), (0, 0)).via((2, 0)).via((2, 0));
    assert_eq!(drive(&lane, trip.clone(), rules), "13 FFUFF");
    assert_eq!(drive(&lane, trip, rules.never_reverse()), "none");
    assert_eq!(
        drive(&lane, Trip::new((0, 0), (0, 0)).via((0, 0)).facing(N).arrive(S), rules),
        "9 U"
    );
}

#[test]
fn up_to_twelve_stops_are_passed_in_the_best_order_and_more_in_some_order() {
    let lane = map(&[&".".repeat(202)]);
    let shuffled = |count: u32| {
        let stops = (0..count).map(|index| (1 + index * 7 % count, 0));
        let trip = stops.fold(Trip::new((0, 0), (201, 0)), |trip, stop| trip.via(stop));
        ask(&lane, trip.any_order(true), Rules::new())
    };
    let route = shuffled(12).unwrap().unwrap();
    assert_eq!((route.cost(), route.is_best_order()), (201.0, true));
    assert_eq!(route.order(), [0, 7, 2, 9, 4, 11, 6, 1, 8, 3, 10, 5]);
    for count in [13, 200] {
        let route = shuffled(count).unwrap().unwrap();
        assert_eq!((route.order().len(), route.is_best_order()), (count as usize, false));
    }
    let message = shuffled(201).unwrap_err().to_string();
    assert!(message.contains("200"), "{message}");
}

#[test]
fn a_route_has_waypoints_a_length_and_a_heading_in_each_cell() {
    let (bend, rules) = (map(&["...#", "###."]), Rules::new().diagonal(true).corners(2));
    let route = ask(&bend, Trip::new((0, 0), (3, 1)).facing(N), rules).unwrap().unwrap();
    assert_eq!(route.waypoints(), [at(0, 0), at(2, 0), at(3, 1)]);
    assert_eq!(route.length(), 2.0 + SQRT_2);
    assert_eq!(route.headings(), [N, E, E, SE].map(Some));
}
