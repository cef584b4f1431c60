//! Loose ends, stops, and what a controller is told.

use serde_json::{Value, json};

use super::answer;
use crate::support::{Scratch, run_line};

#[track_caller]
fn to_end_and_cost(map: &str, flags: &str) -> Value {
    let answer = answer(map, flags);
    json!([answer["to"][0], answer["end"][0], answer["cost"]])
}

#[test]
fn the_route_ends_where_the_flags_allow() {
    for (map, flags, expected) in [
        ("E...S.E", "", json!([6, 6, 2])),
        ("E...S#E", "", json!([0, 0, 4])),
        ("E...S.E", "--to 1,0 --to 3,0", json!([3, 3, 1])),
        ("E#S#E", "", json!([0, null, null])),
        ("S....E", "--within 2.5", json!([5, 3, 3])),
        ("S....E", "--within 0", json!([5, 5, 5])),
        ("S..#.", "--to 3,0 --within 1", json!([3, 2, 2])),
        ("S.##E", "--within 2", json!([4, null, null])),
        ("S.##E", "--near", json!([4, 1, 1])),
        ("S.##E", "--near --to 3,0", json!([3, 1, 1])),
        ("S...E", "--near", json!([4, 4, 4])),
        ("#...#", "--from 0,0 --to 4,0 --open-ends", json!([4, 4, 4])),
        ("#.#.#", "--from 0,0 --to 4,0 --open-ends", json!([4, null, null])),
        ("S.##..E", "--within 1 --breaks 2", json!([6, 5, 5])),
    ] {
        assert_eq!(to_end_and_cost(map, flags), expected, "{map} {flags}");
    }
}

#[test]
fn stops_are_passed_in_the_given_order_or_the_best() {
    let given = answer("S.....E", "--via 4,0 --via 2,0 --turn 1");
    assert_eq!((&given["cost"], given.get("order")), (&json!(14), None));
    let best = answer("S.....E", "--via 4,0 --via 2,0 --turn 1 --any-order");
    assert_eq!(
        json!([best["cost"], best["order"], best["is_best_order"]]),
        json!([6, [1, 0], true])
    );
    let none = answer("S.E#.", "--via 4,0 --any-order");
    assert_eq!([none.get("order"), none.get("is_best_order")], [Some(&json!(null)); 2]);

    let row = format!("S{}E", ".".repeat(201));
    let stops = |count| String::from_iter((1..=count).rev().map(|x| format!(" --via {x},0")));
    for (count, is_best) in [(12, true), (13, false)] {
        let many = answer(&row, &format!("--any-order {}", stops(count)));
        assert_eq!((&many["cost"], &many["is_best_order"]), (&json!(202), &json!(is_best)));
        assert_eq!(many["order"], json!(Vec::from_iter((0..count).rev())));
    }
    run_line(&format!("route - --any-order {}", stops(201)), row).assert_refused("200");
}

#[test]
fn smoothing_changes_the_waypoints_alone() {
    let mut plain = answer("S...\n....\n...E", "--turn 1 --facing E");
    assert_eq!(
        (&plain["waypoints"], &plain["length"]),
        (&json!([[0, 0], [3, 0], [3, 2]]), &json!(5))
    );
    plain["waypoints"] = json!([[0, 0], [3, 2]]);
    assert_eq!(answer("S...\n....\n...E", "--turn 1 --facing E --smooth"), plain);
    assert_eq!(answer("S.\n.E", "--diagonal")["length"], std::f64::consts::SQRT_2);
}

#[test]
fn a_batch_without_paths_tells_only_of_an_end_that_is_not_the_goal() {
    let files = Scratch::with(&[("map", "...#.\n"), ("rows", "0,0,2,0\n0,0,4,0\n")]);
    let rows = |flags| files.run(&format!("route map --queries rows --json {flags}")).json();
    assert_eq!(
        rows("--near"),
        [
            json!({"from": [0, 0], "to": [2, 0], "cost": 2, "steps": 2, "turns": 0}),
            json!({"from": [0, 0], "to": [4, 0], "cost": 2, "steps": 2, "turns": 0, "end": [2, 0]})
        ]
    );
    assert_eq!(rows("--smooth")[0]["waypoints"], json!([[0, 0], [2, 0]]));
    assert_eq!(rows("--via 2,0 --via 1,0")[0]["cost"], 4);
    assert_eq!(rows("--via 2,0 --via 1,0 --any-order")[0]["order"], json!([1, 0]));
    assert_eq!(
        rows("--paths")[1],
        json!({"from": [0, 0], "to": [4, 0], "cost": null, "steps": null, "turns": null,
               "path": null, "end": null, "waypoints": null, "length": null})
    );
}

#[test]
fn people_are_told_of_the_end_the_stops_and_the_waypoints() {
    assert_eq!(
        run_line("route - --via 3,0 --via 1,0 --any-order --near --smooth", "S....#E").stdout,
        "S*─*@#E\n@  the route ends\n*  a stop\nFrom 0,0 to 6,0: cost 4, 4 steps, 0 turns\n\
         ends at 4,0, 2 cells from the goal\nstops in the best order: 1,0 3,0\n\
         waypoints: 0,0 1,0 3,0 4,0\n"
    );
    assert_eq!(run_line("route -", "E#S#E").stdout, "E#S#E\nNo route from 2,0 to any of 2 goals\n");
}

#[test]
fn bad_ends_are_refused_by_their_cause() {
    for (flags, cause) in [
        ("--to 1,0 --to 2,0", "the goal 2,0 is on a wall"),
        ("--within -1", "--within is -1"),
        ("--within nan", "--within is NaN"),
        ("--near --to 9,0", "the goal 9,0 is off the map"),
        ("--near --from 2,0", "the start 2,0 is on a wall"),
        ("--open-ends --from 9,0", "the start 9,0 is off the map"),
        ("--open-ends --via 2,0", "the stop 2,0 is on a wall"),
        ("--via 1,0 --jumps 1", "--jumps"),
        ("--via 1,0 --any-order --fewest-turns", "--fewest-turns"),
        ("--all-best --near", "--all-best cannot be combined with --near"),
        ("--all-best --via 1,0", "--all-best cannot be combined with --via"),
        ("--all-best --to 0,0 --to 1,0", "--all-best needs a single goal"),
    ] {
        run_line(&format!("route - {flags}"), "S.#E").assert_refused(cause);
    }
    let files = Scratch::with(&[("map", "S.#E"), ("rows", "0,0,1,0\n")]);
    files.run("route map --queries rows --via 2,0").assert_refused("the stop 2,0 is on a wall");
    files.run("route map --queries rows --via 1,0 --jumps 1").assert_refused("--jumps");
}
