//! Squares and footprints.

use serde_json::json;

use super::answer;
use crate::support::{Scratch, run_line};

/// Three cells long and one wide.
const BAR: &str = "--footprint [[1.5,0.5],[1.5,-0.5],[-1.5,-0.5],[-1.5,0.5]]";
const TWO_DOORS: &str = "\
S.#E.
.....
..#..
.....
.....";

#[test]
fn a_square_takes_the_door_that_is_wide_enough() {
    assert_eq!(answer(TWO_DOORS, "")["cost"], 5);
    assert_eq!(answer(TWO_DOORS, "--size 1")["cost"], 5);
    assert_eq!(answer(TWO_DOORS, "--size 2")["cost"], 9);
    let field = run_line("field - --size 2 --json", TWO_DOORS).json();
    assert_eq!(field, [json!({"to": [[3, 0]], "reached": 10, "max": 9})]);
}

#[test]
fn a_long_body_cannot_turn_in_a_corridor_and_has_to_back() {
    assert_eq!(answer(".S..E.", &format!("{BAR} --facing E"))["cost"], 3);
    assert_eq!(answer(".S..E.", &format!("{BAR} --facing W"))["cost"], json!(null));
    let backing = answer(".S..E.", &format!("{BAR} --facing W --backing 2 --actions"));
    assert_eq!((&backing["cost"], &backing["actions"]), (&json!(6), &json!("BBB")));
    assert_eq!(answer(".S..E.", "--footprint 0.5 --facing W")["cost"], 3);
}

#[test]
fn a_half_turn_goes_the_way_that_is_clear() {
    let nose = "--footprint [[1.2,0],[0,0.2],[0,-0.2]] --facing W --reverse 1 --actions";
    assert_eq!(answer("....\n.SE.\n####", nose)["actions"], "RRF");
    assert_eq!(answer("####\n.SE.\n....", nose)["actions"], "LLF");
}

#[test]
fn each_row_of_a_batch_is_for_the_body() {
    let rows = "0,0,3,0\n".repeat(150) + "1,0,3,0\n";
    let files = Scratch::with(&[("map", TWO_DOORS), ("rows", &rows)]);
    let run = files.run("route map --queries rows --size 2 --json");
    let rows = run.json();
    assert!(rows[..150].iter().all(|row| row["cost"] == 9) && run.code == 2);
    let error = rows[150]["error"].as_str().unwrap();
    assert!(error.starts_with("rows: line 151: the body does not fit at the start 1,0"), "{error}");
}

#[test]
fn a_bad_body_or_an_end_with_no_room_is_refused() {
    for (flags, cause) in [
        ("--size 0", "--size must be at least 1"),
        ("--size 1.5", "--size is 1.5"),
        ("--size 100000", "over the limit"),
        ("--size 2 --footprint 1", "--size cannot be combined with --footprint"),
        ("--size 2", "the body does not fit at the start 1,0"),
        ("--footprint 0.4 --jumps 1", "--jumps"),
        ("--footprint -1", "--footprint"),
        ("--footprint square", "--footprint"),
        ("--footprint [[0,0],[1,1]]", "--footprint"),
        ("--footprint [[1,1],[-1,-1],[1,-1],[-1,1]]", "crosses itself"),
        ("--footprint 0.6", "the body does not fit at the start 1,0"),
        (&format!("{BAR} --facing N"), "does not fit at the start 1,0 facing N"),
        (&format!("{BAR} --arrive S"), "does not fit at the goal 4,0 facing S"),
        (&format!("{BAR} --via 5,0"), "does not fit at the stop 5,0"),
    ] {
        run_line(&format!("route - {flags}"), ".S..E.").assert_refused(cause);
    }
    run_line("route - --size 2 --breaks 1", TWO_DOORS).assert_refused("--breaks");
}
