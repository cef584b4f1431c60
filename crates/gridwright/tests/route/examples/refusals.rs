//! Rules that do not combine, and ends that cannot be.

use std::fmt::Debug;

use gridwright::Heading::{E, N};
use gridwright::route::{Body, FieldQuery, Map, Router, Rules, Trip};
use gridwright::{Grid, Result};

use super::{ask, at, drive, grid, map, map_for};

const HALL: [&str; 3] = ["....", "....", "...#"];

#[track_caller]
fn assert_refused(answer: Result<impl Debug>, causes: &[&str]) {
    let message = answer.expect_err(causes[0]).to_string();
    assert!(causes.iter().all(|cause| message.contains(cause)), "no {causes:?} in: {message}");
}

fn hall_with(edit: impl Fn(&mut Grid) -> Result<()>) -> Map {
    let mut hall = grid(&HALL);
    edit(&mut hall).unwrap();
    Map::new(hall)
}

#[test]
fn what_does_not_combine_with_a_budget_is_refused_by_name() {
    let (hall, trip, plain) = (map(&HALL), Trip::new((0, 0), (1, 1)), Rules::new());
    let maps = [
        (hall_with(|hall| hall.set_arrow(at(1, 0), Some(E))), "one-way"),
        (hall_with(|hall| hall.set_moves(false, |_, _| 2.0)), "moves"),
        (hall_with(|hall| hall.add_link(at(1, 0), at(2, 2), 1.0)), "link"),
        (hall_with(|hall| hall.add_teleporter(at(1, 0), at(2, 2))), "teleporter"),
        (map_for(Body::circle(0.4), &HALL), "footprint"),
    ];
    for (rules, budget) in [
        (plain.jumps(1), "jumps"),
        (plain.breaks(1), "breaks"),
        (plain.min_run(2), "min-run"),
        (plain.max_run(2), "max-run"),
    ] {
        let field = FieldQuery::to((0, 0));
        for (map, cause) in &maps {
            assert_refused(ask(map, trip.clone(), rules), &[cause, budget]);
            assert_refused(Router::new().field(map, &field, &rules), &[cause, budget]);
        }
        assert_refused(ask(&hall, trip.clone(), rules.backing(2.0)), &["backing", budget]);
        assert_refused(ask(&hall, trip.clone().via((2, 0)), rules), &["via", budget]);
        assert_refused(Router::new().flow(&hall, &field, &rules), &["flow", budget]);
    }
    assert_refused(
        ask(&map_for(Body::square(2), &HALL), trip, plain.breaks(1)),
        &["size", "breaks"],
    );
}

#[test]
fn bad_rules_name_their_cause() {
    let (hall, trip, plain) = (map(&HALL), Trip::new((0, 0), (1, 1)), Rules::new());
    let diagonal = plain.diagonal(true);
    for (rules, causes) in [
        (plain.corners(1), ["corners", "--diagonal"]),
        (plain.diagonal_cost(1.5), ["diagonal-cost", "--diagonal"]),
        (diagonal.corners(3), ["corners", "3"]),
        (diagonal.diagonal_cost(0.0), ["diagonal-cost", "0"]),
        (plain.backing(-1.0), ["backing", "-1"]),
        (plain.backing(f64::NAN), ["backing", "NaN"]),
    ] {
        assert_refused(ask(&hall, trip.clone(), rules), &causes);
    }
    for (has_eight, rules) in [(true, plain), (false, diagonal)] {
        let hall = hall_with(|hall| hall.set_moves(has_eight, |_, _| 2.0));
        assert_refused(ask(&hall, trip.clone(), rules), &["moves", "diagonal"]);
    }
    let tour = trip.via((2, 0)).via((0, 2)).any_order(true);
    assert_refused(ask(&hall, tour, plain.fewest_turns(true)), &["any-order", "fewest-turns"]);
}

#[test]
fn bad_ends_name_their_cause() {
    let (hall, trip) = (map(&HALL), || Trip::new((0, 0), (1, 1)));
    for (trip, causes) in [
        (trip().or_to((3, 2)), ["3,2", "wall"]),
        (trip().via((3, 2)).open_ends(true), ["3,2", "wall"]),
        (trip().via((4, 0)), ["4,0", "off the map"]),
        (trip().or_to((4, 0)).near(true), ["4,0", "off the map"]),
        (trip().or_to((4, 0)).within(2.0), ["4,0", "off the map"]),
        (trip().or_to((4, 0)).open_ends(true), ["4,0", "off the map"]),
        (trip().within(-1.0), ["within", "-1"]),
        (trip().within(f64::NAN), ["within", "NaN"]),
    ] {
        assert_refused(ask(&hall, trip, Rules::new()), &causes);
    }
}

#[test]
fn bad_fields_name_their_cause() {
    let (hall, rules, mut router) = (map(&HALL), Rules::new(), Router::new());
    let from = FieldQuery::from(at(0, 0));
    assert_refused(router.flow(&hall, &from, &rules), &["flow", "from"]);
    for (query, causes) in [
        (from.clone().by_heading(true).arrive(N), ["by-heading", "arrive"]),
        (from.clone().max_cost(-1.0), ["max-cost", "-1"]),
        (from.max_cost(f64::NAN), ["max-cost", "NaN"]),
        (FieldQuery::from(at(3, 2)), ["3,2", "wall"]),
    ] {
        assert_refused(router.field(&hall, &query, &rules), &causes);
    }
    let wide = map_for(Body::square(2), &HALL);
    assert_refused(router.field(&wide, &FieldQuery::to((2, 1)), &rules), &["2,1"]);
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    let mut lane = map(&["...#"]);
    assert_refused(lane.set_weights([(at(1, 0), 0.0), (at(4, 0), 1.0)]), &["4,0"]);
    assert_refused(lane.set_weights([(at(1, 0), 0.0), (at(2, 0), -1.0)]), &["-1"]);
    assert_refused(lane.add_link(at(0, 0), at(3, 0), 1.0), &["3,0", "wall"]);
    assert_refused(lane.add_link(at(0, 0), at(2, 0), -1.0), &["-1"]);
    assert_refused(lane.set_move(at(0, 0), E, f64::NAN), &["NaN"]);
    assert_eq!(drive(&lane, Trip::new((0, 0), (2, 0)), Rules::new()), "2 FF");
}
