//! Directions, bodies, stops and loose ends show at the right cells.

use super::results::{FLOOR, GOAL, ROUTE, WHITE, is_hatched, still};
use super::still::{Colour, Still};
use crate::support::Scratch;

const ARROW: Colour = [0x5a, 0x65, 0x75];
const STOP: Colour = [0x00, 0x75, 0x5a];
const PASSAGE: Colour = [0x5b, 0x3a, 0x94];

fn open(width: usize, height: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height)
}

#[test]
fn an_arrow_points_the_way_out() {
    let still = still("S..E\n.><.\n", "route input");
    // The tip of the leading chevron lies ahead of the middle, and nothing as far behind.
    assert_eq!([1.23, 1.77].map(|x| still.colour(0, x, 1.0)), [ARROW; 2]);
    assert_eq!([0.77, 2.23].map(|x| still.colour(0, x, 1.0)), [FLOOR; 2]);
    still.assert_says(&["One-way cell"]);
}

#[test]
fn on_a_large_board_one_way_cells_are_tinted() {
    let map = open(200, 20) + &format!("{}\n", ">".repeat(200)).repeat(20);
    let still = still(&map, "route input --from 0,0 --to 199,0");
    assert!((5..39).all(|y| (still.colour(0, 100.0, f64::from(y)) == FLOOR) == (y < 20)));
    still.assert_says(&["One-way cell", "Has an arrow or a forbidden move"]);
}

#[test]
fn a_link_has_its_ends_and_leads_past_walls() {
    let files = Scratch::with(&[("map", "S.#..#.\n..#.E#.\n"), ("links.csv", "1,0,3,1,2\n")]);
    let taken = Still::draw(&files, "route map --links links.csv --smooth");
    assert_eq!([taken.colour(0, 1.0, 0.0), taken.colour(0, 3.0, 1.0)], [WHITE, PASSAGE]);
    assert_ne!(taken.colour(0, 2.0, 0.5), GOAL, "the smoothed line does not cross the wall");
    taken.assert_says(&["with 1 link", "Along a link"]);

    let lost = Still::draw(&files, "route map --links links.csv --to 6,0");
    assert_eq!([0, 4, 6].map(|x| is_hatched(&lost, x, 1)), [false, false, true]);
}

#[test]
fn with_no_route_the_hatching_follows_the_rules_and_the_body() {
    let hatched = |map: &str, flags: &str, cells: [(u32, u32); 2]| {
        let still = still(map, &format!("route input {flags}"));
        cells.map(|(x, y)| is_hatched(&still, x, y))
    };
    assert_eq!(hatched("S.<.E\n..#..\n", "", [(1, 0), (3, 0)]), [false, true]);
    let corner = "S#.#.E\n#..#..\n";
    assert_eq!(hatched(corner, "--diagonal --corners 2", [(2, 1), (4, 1)]), [false, true]);
    let door = "S.....E.\n....#...\n....#...\n....#...\n";
    assert_eq!(hatched(door, "--size 2", [(2, 2), (5, 2)]), [false, true]);
}

#[test]
fn with_no_route_the_body_stands_as_it_fits() {
    let bar = "--footprint [[1.4,0.3],[1.4,-0.3],[-1.4,-0.3],[-1.4,0.3]]";
    let still = still("#.#...\n#S#.E.\n#.#...\n", &format!("route input {bar}"));
    assert_eq!(still.colour(0, 2.0, 1.0), still.colour(0, 2.0, 2.0), "it is not over the wall");
    assert_eq!(still.colour(0, 1.3, 0.0), ROUTE);
}

#[test]
fn a_keepout_zone_does_not_look_like_a_wall() {
    let yaml = |image| {
        let keys = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\n";
        format!("image: {image}\n{keys}occupied_thresh: 0.65\nfree_thresh: 0.2\n")
    };
    let files = Scratch::with(&[
        ("map", &yaml("map.pgm")),
        ("map.pgm", "P2 5 2 1\n1 1 1 1 0\n1 1 1 1 0\n"),
        ("mask", &yaml("mask.pgm")),
        ("mask.pgm", "P2 5 2 1\n1 1 1 0 0\n1 1 1 0 0\n"),
        ("rows", "0,0,1,0\n"),
    ]);
    for question in
        ["route map --from 0,0 --to 1,0", "route map --queries rows", "field map --to 0,0"]
    {
        let still = Still::draw(&files, &format!("{question} --keepout mask"));
        assert_eq!([2, 3, 4].map(|x| is_hatched(&still, x, 0)), [false, true, false], "{question}");
        still.assert_says(&["Keepout zone", "Wall"]);
    }
}

#[test]
fn a_tolerance_is_a_dotted_circle() {
    let still = still(&open(9, 7), "route input --from 0,3 --to 5,3 --within 2.5");
    let is_dotted = |radius: f64| {
        let mut arc = (0..50).map(|piece| (f64::from(piece) / 50.0).sin_cos());
        arc.any(|(sin, cos)| still.colour(0, 5.0 + radius * cos, 3.0 + radius * sin) == GOAL)
    };
    assert_eq!([2.2, 2.5, 2.8].map(is_dotted), [false, true, false]);
    still.assert_says(&["Near enough to the goal"]);
}

#[test]
fn a_batch_marks_its_stops() {
    let files = Scratch::with(&[("map", &open(5, 3)), ("rows", "0,0,4,0\n0,2,4,2\n")]);
    let still = Still::draw(&files, "route map --queries rows --via 2,1");
    assert_eq!(still.colour(0, 2.0, 1.0), STOP);
}

#[test]
fn backing_is_a_hollow_line() {
    let still = still("S....E\n......\n", "route input --facing W --arrive W --backing 1 --turn 9");
    assert_eq!([0.0, 0.09].map(|y| still.colour(0, 1.0, y)), [WHITE, ROUTE]);
    still.assert_says(&["0 turns, with 5 steps backing", "Backing"]);
}

#[test]
fn stops_are_numbered_as_they_are_passed() {
    let still = still("S......E\n........\n", "route input --via 5,0 --via 2,0 --any-order");
    assert_eq!([2, 5].map(|x| still.label(0, x, 0)), ["1", "2"]);
    still.assert_says(&["by way of 2 stops", "Stop, in order"]);
}

#[test]
fn the_chosen_goal_stands_out_and_a_short_end_is_ringed() {
    let still = still(&open(9, 3), "route input --from 0,0 --to 8,2 --to 5,0 --within 2");
    assert_eq!([still.label(0, 5, 0), still.label(0, 8, 2)], ["G", "G"]);
    assert_eq!(still.colour(0, 5.0, 0.28), GOAL);
    assert!(![GOAL, FLOOR].contains(&still.colour(0, 8.0, 2.28)));
    assert_eq!([0.25, 0.34].map(|y| still.colour(0, 3.0, y)), [WHITE, GOAL]);
    still.assert_says(&["to 3,0, near 5,0", "Other goal", "Where the route ends"]);
}

#[test]
fn a_smoothed_way_cuts_across_the_corner() {
    let still = still(&open(9, 5), "route input --from 0,0 --to 8,4 --turn 5 --smooth");
    assert_eq!([2.0, 4.0, 6.0].map(|x| still.colour(0, x, x / 2.0)), [GOAL; 3]);
    still.assert_says(&["Smoothed"]);
}

#[test]
fn a_body_is_outlined_as_it_stands_at_both_ends() {
    let is_covered = |still: &Still, (x, y): (f64, f64)| still.colour(0, x, y) != FLOOR;
    let ends = "route input --from 3,3 --to 11,3 --facing E --arrive E";
    let flag =
        still(&open(15, 7), &format!("{ends} --footprint [[0,0],[2.4,0],[2.4,2.4],[0,2.4]]"));
    let places = [(4.2, 1.8), (12.2, 1.8), (4.2, 4.2), (1.8, 1.8)];
    assert_eq!(places.map(|at| is_covered(&flag, at)), [true, true, false, false]);

    let square = still(&open(15, 7), &format!("{ends} --size 3"));
    let places = [(5.2, 5.2), (13.2, 5.2), (2.2, 2.2)];
    assert_eq!(places.map(|at| is_covered(&square, at)), [true, true, false]);
    square.assert_says(&["The body"]);
}

#[test]
fn a_field_from_a_cell_is_hatched_beyond_its_budget() {
    let still = still(&open(6, 2), "field input --from 0,0 --max-cost 3");
    assert_eq!([0, 3, 4].map(|x| still.label(0, x, 0)), ["S", "3", ""]);
    assert_eq!([3, 4].map(|x| is_hatched(&still, x, 0)), [false, true]);
    still.assert_says(&["The cost from 0,0.", "No route from the start within cost 3"]);
}
