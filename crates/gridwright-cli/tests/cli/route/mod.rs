mod bodies;
mod ends;
mod moves;
mod robots;
mod stream;
mod warnings;

use std::fmt::Write;

use serde_json::{Value, json};

use crate::support::{Scratch, run_line};

const WAREHOUSE: &str = "examples/maps/warehouse.txt";
const OFFICE: &str = "examples/maps/office.yaml";

#[track_caller]
fn answer(map: &str, flags: &str) -> Value {
    let run = run_line(&format!("route - --json {flags}"), map);
    assert!(run.code < 2, "{}", run.stderr);
    let answer = run.json().remove(0);
    assert_eq!(run.code, i32::from(answer["cost"].is_null()));
    answer
}

#[test]
fn json_is_one_exact_line() {
    assert_eq!(
        run_line("route - --turn 5 --json", "S..\n##E\n").stdout,
        "{\"from\":[0,0],\"to\":[2,1],\"cost\":8,\"steps\":3,\"turns\":1,\"path\":[[0,0],[1,0],[2,0],[2,1]],\
         \"end\":[2,1],\"waypoints\":[[0,0],[2,0],[2,1]],\"length\":3}\n"
    );
    assert_eq!(
        answer("S#E", "--actions --all-best"),
        json!({"from": [0, 0], "to": [2, 0], "cost": null, "steps": null, "turns": null,
               "path": null, "actions": null, "best_cells": null,
               "end": null, "waypoints": null, "length": null})
    );
}

#[test]
fn every_rule_reaches_the_search() {
    for (map, flags, cost) in [
        ("S..\n##E", "--step 100 --turn 500", json!(800)),
        ("S..\n##E", "--step 0.5 --turn 0.25", json!(1.75)),
        ("S.E", "--turn 3 --facing w --arrive N", json!(11)),
        ("S.E", "--turn 3 --facing W --reverse 1", json!(3)),
        ("S.E", "--facing W --reverse never", json!(null)),
        ("S.\n.E", "--diagonal", json!(std::f64::consts::SQRT_2)),
        ("S..E\n....", "--max-run 2", json!(5)),
        ("S..\n..E", "--min-run 2", json!(null)),
        ("S##\n##E", "--jumps 1", json!(1)),
        ("S#.#E", "--breaks 1", json!(null)),
        ("S#.#E", "--breaks 2", json!(4)),
        ("191\n111", "--weights --from 0,0 --to 2,0", json!(4)),
        ("S.E", "--from 1,0", json!(1)),
        ("S.E", "--step 4503599627370496", json!(1u64 << 53)),
    ] {
        assert_eq!(answer(map, flags)["cost"], cost, "{flags}");
    }
    assert_eq!(answer("S...\n....\n.#.E", "--fewest-turns")["turns"], 1);
    assert_eq!(answer("S..\n##E", "--actions --facing W --arrive E")["actions"], "UFFRFL");
    assert_eq!(
        answer("S..\n.E.", "--all-best")["best_cells"],
        json!([[0, 0], [1, 0], [0, 1], [1, 1]])
    );
}

#[test]
fn a_small_map_is_drawn_without_colour_in_a_pipe() {
    assert_eq!(
        run_line("route - --turn 5", "S..#\n##.#\n.#.E\n").stdout,
        "S─┐#\n##│#\n.#└E\nFrom 0,0 to 3,2: cost 15, 5 steps, 2 turns\n"
    );
    assert_eq!(
        run_line("route - --jumps 1", "S.##\n###E\n").stdout,
        "SJ##\n###E\nJ  a jump starts\nFrom 0,0 to 3,1: cost 2, 2 steps, 0 turns\n"
    );
    assert_eq!(run_line("route -", "S#E").stdout, "S#E\nNo route from 0,0 to 2,0\n");
}

#[test]
fn a_large_map_gets_the_corners_and_a_long_path_is_whole() {
    let map = format!("S{}\n{}E\n", ".".repeat(2000), "#".repeat(2000));
    let report = run_line("route -", &map).stdout;
    assert_eq!(report, "From 0,0 to 2000,1: cost 2001, 2001 steps, 1 turn\ncorners: 2000,0\n");
    let path: Vec<_> = (0..=2000).map(|x| [x, 0]).chain([[2000, 1]]).collect();
    assert_eq!(answer(&map, "")["path"], json!(path));
}

#[test]
fn coordinates_of_six_digits_are_printed_whole() {
    let run = run_line("route - --from 99999,0 --to 100000,0 --json", ".".repeat(100_001));
    assert_eq!(run.json()[0]["path"], json!([[99999, 0], [100000, 0]]));
}

#[test]
fn bad_usage_names_the_cause() {
    for (map, flags, cause) in [
        ("..E", "", "standard input: the map marks no start (S); give --from X,Y"),
        ("SSE", "", "both 0,0 and 1,0 are marked as the start"),
        ("S#E", "--from 1,0", "the start 1,0 is on a wall"),
        ("S.E", "--to 3,0", "the goal 3,0 is off the map, which is 3 wide and 1 high"),
        ("S.E", "--to -1,0", "the goal -1,0 is off the map"),
        ("S.E", "--to 1", "\"1\" is not a position"),
        ("S.E", "--jumps 0.5", "--jumps is 0.5; it must be a whole number"),
        ("S.E", "--turn -1", "turn is -1"),
        ("S.E", "--step 0", "step is 0"),
        ("S.E", "--reverse no", "write a cost, or never"),
        ("S.E", "--facing NE", "--facing NE needs --diagonal"),
        ("S.E", "--jumps 1 --max-run 2", "--jumps cannot be combined with --max-run"),
        ("S.E", "--breaks 1 --diagonal", "--breaks cannot be combined with --diagonal"),
        ("S.E", "--metres", "--metres needs a ROS map"),
        ("S.E", "--queries -", "only one input can be standard input"),
        ("S.E", "--picture route.gif", "route.gif"),
        ("S\u{1B}E", "", "standard input: line 1, column 2: '\\u{1b}' is not a cell"),
    ] {
        run_line(&format!("route - {flags}"), map).assert_refused(cause);
    }
}

#[test]
fn a_bad_query_gets_a_row_and_the_rest_are_answered() {
    let files = Scratch::with(&[("map", "..#.\n"), ("q.csv", "0,0,1,0\n0,0,2,0\noops\n0,0,3,0\n")]);
    let run = files.run("route map --queries q.csv --json");
    let rows = run.json();
    assert_eq!(rows[0], json!({"from": [0, 0], "to": [1, 0], "cost": 1, "steps": 1, "turns": 0}));
    assert_eq!(rows[1]["error"], "q.csv: line 2: the goal 2,0 is on a wall; choose an open cell");
    assert_eq!((&rows[1]["to"], &rows[2]["to"]), (&json!([2, 0]), &json!(null)));
    assert_eq!(
        rows[3],
        json!({"from": [0, 0], "to": [3, 0], "cost": null, "steps": null, "turns": null})
    );
    assert_eq!((run.code, rows.len()), (2, 4));
    assert!(run.stderr.contains("2 of 4 queries"), "{}", run.stderr);
    let table = files.run("route map --queries q.csv").stdout;
    assert!(
        table.contains("error: q.csv: line 3: ")
            && table.ends_with("no route\n1 of 4 have a route\n")
    );
}

#[test]
fn a_query_with_no_route_leaves_the_exit_at_0() {
    let files = Scratch::with(&[("map", "..#.\n"), ("q.csv", "0,0,3,0\n1,0,0,0\n")]);
    let run = files.run("route map --queries q.csv --json --paths");
    let paths: Vec<_> = run.json().iter().map(|row| row.get("path").cloned()).collect();
    assert_eq!((run.code, paths), (0, vec![Some(json!(null)), Some(json!([[1, 0], [0, 0]]))]));
}

#[test]
fn the_output_is_the_same_at_any_thread_count() {
    let mut queries = String::new();
    for n in 0..3000 {
        writeln!(queries, "{},{},{},{}", n % 43, n % 11, n % 41, 1 + n % 9).unwrap();
    }
    let on = |threads| {
        let flags = "--queries - --turn 2 --json --paths --actions --threads";
        run_line(&format!("route {WAREHOUSE} {flags} {threads}"), &queries).stdout
    };
    let alone = on(1);
    assert_eq!(alone.lines().count(), 3000);
    for threads in [2, 7, 100_000] {
        assert!(on(threads) == alone, "{threads} threads");
    }
}

#[test]
fn metres_go_in_and_come_out() {
    let route =
        |flags: &str, stdin: &str| run_line(&format!("route {OFFICE} --json {flags}"), stdin);
    let short = route("--metres --from -1.52,-0.5 --to -1.5,-0.27", "").json().remove(0);
    assert_eq!(short["path"], json!([[-1.5, -0.5], [-1.5, -0.4], [-1.5, -0.3]]));
    assert_eq!((&short["from"], &short["cost"]), (&json!([-1.5, -0.5]), &json!(2)));
    assert_eq!(route("--from 5,15 --to 5,13", "").json()[0]["cost"], 2);

    // The near door is two cells wide, so a robot of any size has to take the far one.
    let across = "-1.5,-0.5,1.5,-0.5";
    assert_eq!(route("--metres --queries -", across).json()[0]["cost"], 30);
    assert_eq!(route("--metres --queries - --radius 0.15", across).json()[0]["cost"], 48);

    route("--metres --from -1.9,0 --to 1,0 --radius 0.1", "")
        .assert_refused("-1.9,0 is on a wall or in unknown space, or within --radius");
    route("--metres --from 9,0 --to 1,0", "").assert_refused("x is from -2.05 to 2.05 metres");
    route("--from 0.5,0 --to 1,0", "").assert_refused("or add --metres");
}

#[test]
fn an_editors_file_is_read_through_rules() {
    let crypt = "route examples/levels/crypt.tmx --json";
    let answer =
        run_line(&format!("{crypt} --rules examples/rules/game.toml"), "").json().remove(0);
    assert_eq!(
        [&answer["from"], &answer["to"], &answer["cost"]],
        [&json!([1, 1]), &json!([12, 8]), &json!(18)]
    );
    run_line(crypt, "").assert_refused("needs --rules");
    let keep = "field examples/levels/keep.ldtk --rules examples/rules/game.toml --json";
    assert!(run_line(keep, "").json()[0]["reached"].as_u64().unwrap() > 1);
    run_line(&format!("{keep} --level Attic"), "").assert_refused("no level called \"Attic\"");
    run_line("route - --rules examples/rules/game.toml", "S.E").assert_refused("--rules is for");
}

#[test]
fn one_route_and_many_are_drawn() {
    let files = Scratch::with(&[("map", "S..\n..E\n"), ("q.csv", "0,0,1,1\n9,9,9,9\n")]);
    assert_eq!(files.run("route map --all-best --picture one.PNG").code, 0);
    assert!(files.read("one.PNG").starts_with(b"\x89PNG"));
    assert_eq!(files.run("route map --queries q.csv --picture many.svg").code, 2);
    assert!(String::from_utf8(files.read("many.svg")).unwrap().contains("Of 2 queries"));
}
